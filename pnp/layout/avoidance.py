"""Text that flows round other layers: finding the room that they leave in its box."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image as Pillow
from PIL import ImageChops, ImageDraw

from pnp.assets.art import Drawing, Picture, Stroke
from pnp.assets.pictures import render_picture
from pnp.faces import Frame, Image, Item, Shape
from pnp.findings import InputError, suggest
from pnp.geometry import Box, Matrix, Outline, flatten, rectangle, scaling, translation
from pnp.layout.layers import TextLayer
from pnp.layout.ruler import ruler_of
from pnp.layout.state import LayoutState, SettingError, value_or
from pnp.layout.typesetting import read_text
from pnp.layout.values import Scope
from pnp.text.flow import flow_text
from pnp.text.model import TextBlock
from pnp.text.placed_runs import line_areas
from pnp.units import MM, Size

_PIXELS_PER_POINT = 3
_MAX_PIXELS = 1200  # along a side of the map
_PICTURE_PIXELS = 256
_MIN_ALPHA = 24  # of 255; a fainter part of a picture isn't in the way


class FreeRoom:
    """A map of what the obstacles take of a box, and of `gap` round it."""

    def __init__(self, size: Size, gap: float, obstacles: Sequence[Item], into_box: Matrix) -> None:
        self._size = size
        self._zoom = zoom = min(_PIXELS_PER_POINT, _MAX_PIXELS / (max(size) + 2 * gap + 1))
        self._reach = reach = math.ceil(gap * zoom) + 1
        pixels = [math.ceil(side * zoom) + 2 * reach + 1 for side in size]
        taken = Pillow.new("1", (pixels[0], pixels[1]))
        onto_map = into_box.then(scaling(zoom)).then(translation(reach, reach))
        for item in obstacles:
            taken = ImageChops.logical_or(taken, _draw_item(item, onto_map, taken.size))
        self._rows = np.asarray(taken)

    def find(self, top: float, bottom: float) -> tuple[float, float]:
        """Give the left end and the width of the widest free stretch between two heights."""
        zoom, reach, width = self._zoom, self._reach, self._size.width
        first, last = math.floor(top * zoom), math.ceil(bottom * zoom) + 2 * reach + 1
        taken = np.flatnonzero(self._rows[max(first, 0) : max(last, 0)].any(axis=0))
        lefts = np.clip(np.append(0, (taken + 1) / zoom), 0, width)
        rights = np.clip(np.append((taken - 2 * reach) / zoom, width), 0, width)
        widest = np.argmax(rights - lefts)
        return float(lefts[widest]), max(float(rights[widest] - lefts[widest]), 0)


def _draw_item(item: Item, onto_map: Matrix, size: tuple[int, int]) -> Pillow.Image:
    shape, content, box = Pillow.new("1", size), item.content, item.box
    matrix = item.matrix.then(onto_map)
    clips = [onto_map.outline(clip) for clip in item.clips]
    if isinstance(content, Shape):
        _draw_outline(shape, content.outline, matrix, content.stroke)
    elif isinstance(content, TextBlock):
        for inner, area in line_areas(content):
            _draw_outline(shape, rectangle(area), inner.then(translation(*box[:2])).then(matrix))
    elif isinstance(content, Image):
        art, whole = content.art, content.uncropped_box(box)
        clips.append(matrix.outline(rectangle(box)))
        if isinstance(art, Drawing):
            placed = scaling(whole.width / art.width, whole.height / art.height)
            placed = placed.then(translation(whole.x, whole.y)).then(matrix)
            for part in art.parts:
                _draw_outline(shape, part.outline, placed, part.stroke)
        else:
            shape = _draw_picture(art, whole, matrix, size)
    elif isinstance(content, Frame):
        edge = translation(box.x, box.y).then(matrix).outline(content.outline)
        if content.picture and not (content.fill or content.border or content.slice):
            shape, clips = _draw_picture(content.picture, box, matrix, size), [*clips, edge]
        else:
            _draw_outline(shape, edge, Matrix())
    for clip in clips:
        _draw_outline(inside := Pillow.new("1", size), clip, Matrix())
        shape = ImageChops.logical_and(shape, inside)
    return shape


def _draw_outline(
    image: Pillow.Image, outline: Outline, matrix: Matrix, stroke: Stroke | None = None
) -> None:
    """Draw the outline solid, so that no text lands inside a ring."""
    draw = ImageDraw.Draw(image)
    thickness = math.ceil(stroke.width * math.hypot(matrix.a, matrix.b)) if stroke else 0
    for contour in flatten(matrix.outline(outline)):
        if len(contour) > 1:
            draw.polygon(contour, fill=1)
            if thickness:  # half as wide again, for the points of its corners
                draw.line(contour, fill=1, width=round(1.5 * thickness) + 1, joint="curve")


def _draw_picture(
    picture: Picture, box: Box, matrix: Matrix, size: tuple[int, int]
) -> Pillow.Image:
    side = _PICTURE_PIXELS
    alpha = render_picture(picture, (side, side), rough=True).convert("RGBA").getchannel("A")
    placed = Matrix(box.width / side, 0, 0, box.height / side, box.x, box.y).then(matrix)
    a, b, c, d, e, f = placed.inverse()
    moved = alpha.transform(size, Pillow.Transform.AFFINE, (a, c, e, b, d, f))
    return moved.point(lambda level: 255 * (level >= _MIN_ALPHA)).convert("1")


def make_flowed_text(
    layer: TextLayer, box: Box, onto_face: Matrix, scope: Scope, state: LayoutState, in_stack: bool
) -> list[Item]:
    """Lay out a text layer that has `avoid`. `onto_face` maps its box onto the face."""
    obstacles: list[Item] = []
    for name in value_or(layer, layer.avoid, scope, ()):
        if name not in state.named.wanted:
            message = f"no layer is named {name!r}{suggest(name, state.named.wanted)}"
            raise SettingError(InputError("unknown-layer", message), layer, layer.avoid)
        obstacles += [item for copy in state.named.find(name) for item in copy.items]
    text = read_text(layer, scope, state, box)
    if text is None:
        return []
    inner = text.padding.shrink(box)
    gap = value_or(layer, layer.avoid_gap, scope, MM * ruler_of(scope).even) + text.outline_width
    near = onto_face.box(inner.grow(gap + 5 * MM))
    obstacles = [
        item
        for item in obstacles
        if item.opacity and (isinstance(item.content, Shape) or item.bounds.overlap(near))
    ]
    if not obstacles:
        return [text.make_item(text.fit(inner), inner)]
    size = Size(inner.width, inner.height)
    into_box = onto_face.inverse().then(translation(-inner.x, -inner.y))
    block, needed = flow_text(
        text.paragraphs,
        size,
        FreeRoom(size, gap, obstacles, into_box).find,
        state.resources.fonts,
        min_scale=text.min_scale,
        valign=text.valign or "top",
        wrap=layer.wrap,
    )
    if in_stack and needed > inner.height + 0.01:
        state.named.need_height(layer, needed + box.height - inner.height)
    return [text.make_item(block, inner)]
