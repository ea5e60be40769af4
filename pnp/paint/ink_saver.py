"""Redraw a face with little ink: panels as outlines, pale art, and dark type for light."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from pnp.assets.art import Art, Drawing, Stroke
from pnp.colors import BLACK, WHITE, Color, Fill, Gradient
from pnp.faces import EXTENDED_EDGES, Face, Frame, Image, Item, Shape
from pnp.findings import InputError, PnpError
from pnp.geometry import Box, Outline, rectangle, translation
from pnp.paint.line_art import is_light, to_line_art
from pnp.text.model import InlineIcon, Run, Style, TextBlock
from pnp.text.placed_runs import line_areas
from pnp.units import MM

_ART_INK_SHARE = 0.18  # the share of its ink that art keeps
_MIN_OPACITY = 0.4  # what is less opaque than this is only decoration
_MAX_ICON_SIZE = 15 * MM  # anything larger is art
_MAX_PIP_SIZE = 4.5 * MM  # a shape this small says something by being filled
_LINE_WIDTH = 0.5
_CUT_LINE = Stroke(Color(0.5, 0.5, 0.5), 0.4)


def save_ink(face: Face) -> Face:
    """Redraw the face for `--ink-saver`, with a hairline on its cut. Text stays in place."""
    edge = Item(Shape(face.die or rectangle(face.trim), None, _CUT_LINE), face.trim)
    return replace(face, items=(*_lighten_items(face), edge))


def _lighten_items(face: Face) -> Iterator[Item]:
    foreground = [_text_and_icon_boxes(item) for item in face.items]
    has_text = any(isinstance(item.content, TextBlock) for item in face.walk())
    for number, item in enumerate(face.items):
        content = item.content
        if item.layer == EXTENDED_EDGES:
            continue
        if isinstance(content, TextBlock):
            yield item._replace(content=_darken_text(content))
        elif isinstance(content, Face):
            yield item._replace(content=replace(content, items=tuple(_lighten_items(content))))
        else:
            above = [box for boxes in foreground[number + 1 :] for box in boxes]
            try:
                yield from _lighten_graphic(item, face, _is_behind(item.bounds, above), has_text)
            except InputError as failure:
                raise PnpError(failure.at(item.place)) from None


def _text_and_icon_boxes(item: Item) -> list[Box]:
    """Where the item has words or an icon, which need paper behind them."""
    if isinstance(item.content, TextBlock):
        lines = (matrix.box(area) for matrix, area in line_areas(item.content))
        return [item.matrix.box(line.move(item.box.x, item.box.y)) for line in lines]
    return [item.bounds] if isinstance(item.content, Image) and _is_icon_sized(item.bounds) else []


def _is_icon_sized(box: Box) -> bool:
    return max(box.width, box.height) <= _MAX_ICON_SIZE


def _is_behind(box: Box, foreground: Sequence[Box]) -> bool:
    middle = box.grow(-0.3 * min(box.width, box.height))
    return any(middle.overlap(other) for other in foreground)


def _lighten_graphic(item: Item, face: Face, behind: bool, has_text: bool) -> Iterator[Item]:
    content, box = item.content, item.box
    if isinstance(content, Shape):
        yield from _lighten_panel(item, content, face, behind)
    elif isinstance(content, Frame):
        outline = translation(box.x, box.y).outline(content.outline)
        color = content.border and _average_color(content.border)
        border = Stroke(color, content.border_width) if color else None
        if content.fill or border:
            fill = None if content.mask else content.fill
            yield from _lighten_panel(item, Shape(outline, fill, border), face, behind)
        if (picture := content.picture or content.mask) and item.opacity >= _MIN_OPACITY:
            lines = to_line_art(picture, round(box.width), 0.6)
            bare = Frame(content.size, content.outline, picture=lines, slice=content.slice)
            yield item._replace(content=bare._replace(mask=content.picture and content.mask))
    elif isinstance(content, Image):
        yield from _lighten_image(item, content, face, behind, has_text)


def _lighten_panel(item: Item, shape: Shape, face: Face, behind: bool) -> Iterator[Item]:
    bounds, stroke = item.bounds, shape.stroke
    if stroke and stroke.color.alpha * item.opacity >= _MIN_OPACITY:
        width = stroke.width if stroke.width < MM and not shape.fill else _LINE_WIDTH
        stroke = replace(stroke, color=_darken(stroke.color, 0.3), width=width)
    else:
        stroke = None
    if not shape.fill:
        yield item._replace(content=Shape(shape.outline, None, stroke))
        return
    color = _average_color(shape.fill)
    paper = WHITE.fade(color.alpha)
    stops = shape.fill.stops if isinstance(shape.fill, Gradient) else ()
    fades = any(stop.alpha < _MIN_OPACITY for _, stop in stops)
    line = Stroke(_darken(color._replace(alpha=1), 0.3), _LINE_WIDTH)
    if fades or color.alpha * item.opacity < _MIN_OPACITY:
        yield item._replace(content=Shape(shape.outline, paper if behind else None, stroke))
    elif bounds.contains(face.trim, 0.5):
        # A background's colour often tells a card's kind, so a line of it runs round the card.
        yield item._replace(content=Shape(shape.outline, paper))
        if color.luminance < 0.85:
            yield Item(Shape(_inset_outline(face), None, replace(line, width=1)), face.trim)
    elif not behind and color.luminance < 0.85 and _is_pip(bounds):
        yield item._replace(content=Shape(shape.outline, _darken(color, 0.5), stroke))
    else:
        yield item._replace(content=Shape(shape.outline, paper, stroke or line))


def _is_pip(box: Box) -> bool:
    return max(box.width, box.height) <= _MAX_PIP_SIZE or min(box.width, box.height) <= 0.6 * MM


def _inset_outline(face: Face) -> Outline:
    inner = face.trim.grow(-min(1.2 * MM, min(face.size) / 20))
    if not face.die:
        return rectangle(inner, 2 * MM)
    shrink = translation(inner.x, inner.y)
    across, down = inner.width / face.size.width, inner.height / face.size.height
    return shrink._replace(a=across, d=down).outline(face.die)


def _lighten_image(
    item: Item, image: Image, face: Face, behind: bool, has_text: bool
) -> Iterator[Item]:
    art, bounds = image.art, item.bounds
    tint = _average_color(image.tint) if image.tint else None
    width = round(item.box.width / image.crop.width)
    if item.opacity * (tint.alpha if tint else 1) < _MIN_OPACITY:
        if _is_icon_sized(bounds):  # a faded icon may stand for an empty slot
            yield item._replace(content=image._replace(tint=tint and _darken(tint)))
    elif _is_icon_sized(bounds) and not behind:
        icon = image._replace(tint=_darken(tint)) if tint else None
        yield item._replace(content=icon or image._replace(art=_make_visible_on_white(art, width)))
    elif tint:
        yield item._replace(content=image._replace(tint=_lighten(_darken(tint, 0.45))))
    elif _is_icon_sized(bounds) or bounds.contains(face.trim.grow(-6 * MM)):
        # A badge, a frame or a whole card: its lines are the card's structure.
        if isinstance(art, Drawing):
            lines: Art = _outline_drawing(art, round(_LINE_WIDTH * art.width / max(width, 1), 3))
        else:
            lines = to_line_art(art, width, 0.6 if has_text else 1)
        yield item._replace(content=image._replace(art=lines))
    elif isinstance(art, Drawing):
        yield item._replace(content=image._replace(art=_recolor_drawing(art, _lighten)))
    else:
        yield item._replace(opacity=item.opacity * _ART_INK_SHARE)


def _darken_text(block: TextBlock) -> TextBlock:
    lines = ((y, line._replace(runs=tuple(map(_darken_run, line.runs)))) for y, line in block.lines)
    return replace(block, lines=tuple(lines), shadow=None)


def _darken_run(run: Run | InlineIcon) -> Run | InlineIcon:
    if isinstance(run, Run):
        return run._replace(style=_darken_style(run.style))
    if run.icon.color:
        icon = replace(run.icon, color=_darken(run.icon.color))
    else:
        icon = replace(run.icon, art=_make_visible_on_white(run.icon.art, round(run.box.width)))
    return run._replace(icon=icon, style=_darken_style(run.style))


@lru_cache(maxsize=1024)
def _darken_style(style: Style) -> Style:
    return style._replace(color=_darken(style.color), outline=style.outline and WHITE)


def _make_visible_on_white(art: Art, width: int) -> Art:
    """Darken or outline an icon that needed a dark background, and leave any other as it is."""
    if not isinstance(art, Drawing):
        return to_line_art(art, width, 0.95) if is_light(art) else art
    colors = {c for part in art.parts for c in (part.fill, part.stroke and part.stroke.color) if c}
    if any(color.luminance < 0.4 for color in colors):
        return art
    if len({color[:3] for color in colors}) > 1:
        return _outline_drawing(art, art.width / 30)
    return _recolor_drawing(art, _darken)


@lru_cache(maxsize=256)
def _recolor_drawing(art: Drawing, change: Callable[[Color], Color]) -> Drawing:
    parts = tuple(part.recolor(change) for part in art.parts)
    return replace(art, digest=f"{art.digest} {change.__name__}", parts=parts)


@lru_cache(maxsize=256)
def _outline_drawing(art: Drawing, width: float) -> Drawing:
    parts = []
    for part in art.parts:
        color = part.stroke.color if part.stroke else part.fill
        if color and color.alpha >= _MIN_OPACITY:
            stroke = replace(
                part.stroke or Stroke(color, 0), color=_darken(color, 0.3), width=width
            )
            parts.append(replace(part, fill=part.fill and _lighten(part.fill, 0.07), stroke=stroke))
    return replace(art, digest=f"{art.digest} outlined {width}", parts=tuple(parts))


def _average_color(fill: Fill) -> Color:
    """One colour to stand for a fill."""
    if isinstance(fill, Color):
        return fill
    colors = [color for _, color in fill.stops]
    return Color(*(sum(parts) / len(colors) for parts in zip(*colors, strict=True)))


def _lighten(color: Color, share: float = _ART_INK_SHARE) -> Color:
    return WHITE.mix(color, share)._replace(alpha=color.alpha)


@lru_cache(maxsize=1024)
def _darken(color: Color, max_luminance: float = 0.13) -> Color:
    """Darken a colour, in its own hue, to `max_luminance`. White type turns black."""
    if max_luminance < 0.2 and min(color[:3]) > 0.7:
        return BLACK.fade(color.alpha)
    while color.luminance > max_luminance:
        color = color.mix(BLACK.fade(color.alpha), 0.05)
    return color
