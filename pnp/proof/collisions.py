"""The collision check: find letters of two texts that touch. Their boxes may overlap."""

from collections.abc import Iterator, Sequence
from itertools import combinations, compress, pairwise

import numpy as np
from PIL import Image, ImageDraw

from pnp.geometry import Box, flatten, scaling, translation
from pnp.proof.glyph_outlines import Flags, GlyphOutlines, bounding_box
from pnp.proof.model import CheckResult, origin_of, quote_excerpt
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import TextLayers

_PIXELS_PER_POINT = 10
_MAX_PIXELS = 1500  # along a side


def check_collisions(layers: TextLayers, _: ProofSettings) -> Iterator[CheckResult]:
    for lower, upper in combinations(layers.fitting_texts, 2):
        if not (shared := lower.bounds.overlap(upper.bounds)):
            continue
        near, far = lower.letter_boxes[:, None], upper.letter_boxes[None]
        meet = np.all((near[..., :2] < far[..., 2:]) & (far[..., :2] < near[..., 2:]), axis=2)
        if not meet.any():
            continue
        scale = min(_PIXELS_PER_POINT, _MAX_PIXELS / max(shared[2:]))
        both = _draw_mask(lower, np.any(meet, axis=1), shared, scale)
        both &= _draw_mask(upper, np.any(meet, axis=0), shared, scale)
        if both.any():
            spot = bounding_box(np.argwhere(both)[:, ::-1] / scale + shared[:2]).grow(1 / scale)
            yield _describe_collision(lower, upper, spot)


def _draw_mask(text: GlyphOutlines, letters: Flags, area: Box, scale: float) -> Flags:
    size = int(area.width * scale) + 1, int(area.height * scale) + 1
    onto = translation(-area.x, -area.y).then(scaling(scale))
    image = Image.new("1", size)
    draw = ImageDraw.Draw(image)
    for outline, matrix in compress(text.outlines(), letters):
        contours = [c for c in flatten(matrix.then(onto).outline(outline), 4) if len(c) > 2]
        # The largest contour is solid; those that run the other way round are its holes.
        ranked = sorted(((_signed_area(c), c) for c in contours), key=lambda pair: -abs(pair[0]))
        for signed, contour in ranked:
            draw.polygon(contour, fill=int(signed * ranked[0][0] > 0))
    return np.array(image)


def _signed_area(contour: Sequence[tuple[float, float]]) -> float:
    return sum(x * v - y * u for (x, y), (u, v) in pairwise(contour))


def _words_in(text: GlyphOutlines, spot: Box) -> tuple[str, Box]:
    starts, ends = text.letter_boxes[:, :2], text.letter_boxes[:, 2:]
    room = spot.grow(0.5)
    touched = np.all((starts < (room.right, room.bottom)) & (ends > room[:2]), axis=1)
    return text.locate_words(touched if touched.any() else ~touched)


def _describe_collision(lower: GlyphOutlines, upper: GlyphOutlines, spot: Box) -> CheckResult:
    # The longer text from a cell is the likelier to have outgrown its room.
    other, blamed = sorted((lower, upper), key=lambda i: (bool(i.item.place.cell), len(i.text)))
    (words, box), (others, other_box) = _words_in(blamed, spot), _words_in(other, spot)
    hint = "shorten it, or move their boxes apart"
    message = f"{quote_excerpt(words)} runs into {quote_excerpt(others)}; {hint}"
    both = bounding_box(np.array([*box.corners, *other_box.corners]))
    return CheckResult("text-collision", message, blamed.item, both, origin_of(other.item))
