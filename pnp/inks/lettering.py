"""Lift a face's text off the rest, so that it stays vector while the rest becomes one picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import ImageChops

from pnp.assets.art import Drawing
from pnp.colors import CLEAR, Color
from pnp.faces import Face, Item
from pnp.geometry import Box, Matrix, bounds, rectangle, translation
from pnp.inks.palette import BLACK_INK, InkPalette, lettering_inks
from pnp.inks.profiles import Pixels, PressProfile
from pnp.paint.raster import rasterize
from pnp.text.model import InlineIcon, Run, TextBlock
from pnp.text.placed_runs import letter_outlines, line_areas

_TEST_DPI = 100
_MAX_CHANGE = 16  # levels of 255, by which lifting text over a faint veil may change it


class SplitFace(NamedTuple):
    """A face in two layers. `kept` is the text that had to stay in the `ground`."""

    ground: Face
    lettering: tuple[Item, ...]
    kept: tuple[Item, ...]


def unnest(face: Face) -> Iterator[Item]:
    """Yield the items, with those of each opaque face that is placed on this one in its stead."""
    for item in face.items:
        inner, box = item.content, item.box
        if not isinstance(inner, Face) or item.opacity < 1 or item.groups:
            yield item
            continue
        across, down = box.width / inner.size.width, box.height / inner.size.height
        matrix = Matrix(across, 0, 0, down, box.x, box.y).then(item.matrix)
        clips = (*item.clips, matrix.outline(rectangle(inner.trim.grow(inner.bleed))))
        for moved in (each.moved(matrix) for each in unnest(inner)):
            yield moved._replace(clips=(*clips, *moved.clips))


def split_faces(faces: Sequence[Face]) -> list[SplitFace]:
    """Split each face. Text is lifted if it is opaque, and if the face then looks the same."""
    faces = [replace(face, items=tuple(unnest(face))) for face in faces]
    lifted = [{n for n, item in enumerate(face.items) if _can_lift(item)} for face in faces]
    doubtful = [number for number in range(len(faces)) if lifted[number]]
    while doubtful:
        pairs = []
        for number in doubtful:
            ground, lettering, _ = _split(faces[number], lifted[number])
            pairs += [faces[number], replace(ground, items=(*ground.items, *lettering))]
        images, again = rasterize(pairs, _TEST_DPI), []
        for number, before, after in zip(doubtful, images, images, strict=True):
            face, change = faces[number], np.asarray(ImageChops.difference(before, after))
            covered = {
                n
                for n in lifted[number]
                if any(
                    part.max() > _MAX_CHANGE for part in _under(_areas(face.items[n]), face, change)
                )
            }
            lifted[number] -= covered
            again += [number] if covered and lifted[number] else []
        doubtful = again
    return list(map(_split, faces, lifted))


def _runs(item: Item) -> list[Run | InlineIcon]:
    block = item.content
    return [r for _, line in block.lines for r in line.runs] if isinstance(block, TextBlock) else []


def _letter_colors(item: Item) -> set[Color]:
    styles = [run.style for run in _runs(item) if isinstance(run, Run)]
    return {s.color for s in styles} | {s.outline for s in styles if s.outline and s.outline_width}


def _can_lift(item: Item) -> bool:
    is_plain = all(group[1:] == (1, "normal") for group in item.groups) and item.opacity == 1
    return is_plain and bool(_runs(item)) and all(c.alpha == 1 for c in _letter_colors(item))


def _areas(item: Item) -> Iterator[Box]:
    assert isinstance(item.content, TextBlock)
    to_face = translation(item.box.x, item.box.y).then(item.matrix)
    return (matrix.then(to_face).box(box) for matrix, box in line_areas(item.content))


def _under(areas: Iterable[Box], face: Face, pixels: Pixels) -> Iterator[Pixels]:
    """Yield the part of a face's picture that each area touches."""
    across, down = pixels.shape[1] / face.size.width, pixels.shape[0] / face.size.height
    for area in areas:
        x, y = max(0, int(area.x * across)), max(0, int(area.y * down))
        right, bottom = max(0, int(area.right * across) + 1), max(0, int(area.bottom * down) + 1)
        if (part := pixels[y:bottom, x:right]).size:
            yield part


def _icon_tint(run: InlineIcon) -> Color | None:
    """The one opaque colour of an icon that can be lifted with its text."""
    art = run.icon.art
    if not isinstance(art, Drawing):
        return None
    tint = run.icon.color or (run.style.color if art.is_all_black else None)
    colors = [c for p in art.parts for c in (p.fill, p.stroke and p.stroke.color, tint) if c]
    return tint if all(color.alpha == 1 for color in colors) else None


def _change_runs(item: Item, change: Callable[[Run | InlineIcon], Run | InlineIcon | None]) -> Item:
    block = item.content
    assert isinstance(block, TextBlock)
    lines = tuple(
        (y, line._replace(runs=tuple(filter(None, map(change, line.runs)))))
        for y, line in block.lines
    )
    return item._replace(content=replace(block, lines=lines))


def recolor_text(item: Item, change: Callable[[Color], Color]) -> Item:
    """Change the colours of a text item's letters, their outlines, and its tinted icons."""

    def recolor(run: Run | InlineIcon) -> Run | InlineIcon:
        if isinstance(run, InlineIcon):
            tint = _icon_tint(run) or run.icon.color
            return run._replace(icon=replace(run.icon, color=tint and change(tint)))
        color, outline = run.style.color, run.style.outline
        style = run.style._replace(color=change(color), outline=outline and change(outline))
        return run._replace(style=style)

    return _change_runs(item, recolor)


def _split(face: Face, lifted: set[int]) -> SplitFace:
    def left_behind(run: Run | InlineIcon) -> Run | InlineIcon | None:
        if isinstance(run, InlineIcon):
            return None if _icon_tint(run) else run
        return run._replace(style=run.style._replace(color=CLEAR, outline=None))  # for its shadow

    ground, lettering, kept = [], [], []
    for number, item in enumerate(face.items):
        if number not in lifted:
            ground.append(item)
            inner = item.content.walk() if isinstance(item.content, Face) else [item]
            kept += [each for each in inner if _runs(each) and item.opacity]
            continue
        ground.append(_change_runs(item, left_behind))
        top = _change_runs(item, lambda r: r if isinstance(r, Run) or _icon_tint(r) else None)
        assert isinstance(top.content, TextBlock)
        lettering.append(top._replace(content=replace(top.content, shadow=None), groups=()))
    return SplitFace(replace(face, items=tuple(ground)), tuple(lettering), tuple(kept))


def ink_lettering(
    split: SplitFace, ground: Pixels, profile: PressProfile, palette: InkPalette
) -> tuple[list[Item], list[Item]]:
    """Give the lettering in the palette's colours, and the items whose black can't overprint.

    Black overprints unless, with the inks under it, that would pass the ink limit.
    """
    inked, knocked_out = [], []
    room = (profile.ink_limit - 100) * 255 // 100 - 1
    for number, item in enumerate(split.lettering):
        colors = _letter_colors(item)
        has_black = any(lettering_inks(color, profile) == BLACK_INK for color in colors)
        fits = has_black and _most_color_under(split, number, ground, profile) <= room
        knocked_out += [item] if has_black and not fits else []

        def stand_in(color: Color, fits: bool = fits) -> Color:
            inks = lettering_inks(color, profile)
            return palette.process(inks, fits and inks == BLACK_INK)

        inked.append(recolor_text(item, stand_in))
    return inked, knocked_out


def _letter_boxes(item: Item) -> Iterator[Box]:
    """Yield the box round each run's letters. Unlike a line's, it leaves the icons out."""
    assert isinstance(item.content, TextBlock)
    to_face = translation(item.box.x, item.box.y).then(item.matrix)
    for outline, _ in letter_outlines(item.content):
        if points := [xy for _, *xys in outline for xy in zip(xys[::2], xys[1::2], strict=True)]:
            yield to_face.box(bounds(points))


def _most_color_under(split: SplitFace, number: int, ground: Pixels, profile: PressProfile) -> int:
    """The most cyan, magenta and yellow together under a text item, in its picture or in text."""
    item = split.lettering[number]
    boxes = list(_letter_boxes(item))
    totals = [int(part[..., :3].sum(2).max()) for part in _under(boxes, split.ground, ground)]
    styles = (run.style for run in _runs(item))
    colors = {style.outline for style in styles if style.outline and style.outline_width}
    for other in split.lettering[:number]:
        if any(area.overlap(box) for area in _areas(other) for box in boxes):
            colors |= _letter_colors(other)
    return max([0, *totals, *(sum(lettering_inks(color, profile)[:3]) for color in colors)])
