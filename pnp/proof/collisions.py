"""Words of two text boxes that print on top of each other. Boxes may overlap; letters may not."""

from collections.abc import Iterator, Sequence
from itertools import combinations, compress, pairwise

import numpy as np
from PIL import Image, ImageDraw

from pnp.geometry import Box, flatten, scaling, translation
from pnp.proof.faults import Fault, origin_of, quoted
from pnp.proof.ink import Flags, Ink, box_round

_FINE = 10  # pixels to the point
_MOST_PIXELS = 1500  # along a side


def collisions(words: Sequence[Ink]) -> Iterator[Fault]:
    for lower, upper in combinations(words, 2):
        if not (shared := lower.bounds.overlap(upper.bounds)):
            continue
        near, far = lower.corners[:, None], upper.corners[None]
        meet = np.all((near[..., :2] < far[..., 2:]) & (far[..., :2] < near[..., 2:]), axis=2)
        if not meet.any():
            continue
        scale = min(_FINE, _MOST_PIXELS / max(shared[2:]))
        both = _stencil(lower, np.any(meet, axis=1), shared, scale)
        both &= _stencil(upper, np.any(meet, axis=0), shared, scale)
        if both.any():
            spot = box_round(np.argwhere(both)[:, ::-1] / scale + shared[:2]).grown(1 / scale)
            yield _fault(lower, upper, spot)


def _stencil(ink: Ink, letters: Flags, area: Box, scale: float) -> Flags:
    size = int(area.width * scale) + 1, int(area.height * scale) + 1
    onto = translation(-area.x, -area.y).then(scaling(scale))
    image = Image.new("1", size)
    draw = ImageDraw.Draw(image)
    for outline, matrix in compress(ink.outlines(), letters):
        contours = [c for c in flatten(matrix.then(onto).outline(outline), 4) if len(c) > 2]
        # The largest contour is solid; those that run the other way round are its holes.
        areas = [_area(contour) for contour in contours]
        ranked = sorted(zip(areas, contours, strict=True), key=lambda pair: -abs(pair[0]))
        for signed, contour in ranked:
            draw.polygon(contour, fill=int(signed * ranked[0][0] > 0))
    return np.array(image)


def _area(contour: Sequence[tuple[float, float]]) -> float:
    return sum(x * v - y * u for (x, y), (u, v) in pairwise(contour))


def _within(ink: Ink, spot: Box) -> tuple[str, Box]:
    starts, ends = ink.corners[:, :2], ink.corners[:, 2:]
    room = spot.grown(0.5)
    touched = np.all((starts < (room.right, room.bottom)) & (ends > room[:2]), axis=1)
    return ink.spot(touched if touched.any() else ~touched)


def _fault(lower: Ink, upper: Ink, spot: Box) -> Fault:
    # The longer text from a cell is the likelier to have outgrown its room.
    other, blamed = sorted((lower, upper), key=lambda i: (bool(i.item.place.cell), len(i.text)))
    (words, box), (others, other_box) = _within(blamed, spot), _within(other, spot)
    message = f"{quoted(words)} runs into {quoted(others)}; shorten it, or move their boxes apart"
    both = box_round(np.array([*box.corners, *other_box.corners]))
    return Fault("text-collision", message, blamed.item, both, origin_of(other.item))
