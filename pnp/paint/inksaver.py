"""Any face with little ink: panels as outlines, pale art, and dark type for light."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from pnp.assets.art import Art, Drawing, Icon, Part, Stroke
from pnp.colors import BLACK, WHITE, Color, Fill, Gradient
from pnp.findings import PnpError, Problem
from pnp.geometry import Box, Outline, rectangle, translation
from pnp.layout.face import Face, Frame, Image, Item, Shape
from pnp.paint.tracing import is_light, traced
from pnp.text.model import InlineIcon, Run, Style, TextBlock
from pnp.units import MM

_ART = 0.18  # the share of its ink that art keeps
_FAINT = 0.4  # what is less opaque than this is only decoration
_ICON = 15 * MM  # anything larger is art
_PIP = 4.5 * MM  # a shape this small says something by being filled
_LINE = 0.5
_EDGE = Stroke(Color(0.5, 0.5, 0.5), 0.4)


def lightened(face: Face) -> Face:
    """The face for `--ink-saver`, with a hairline on its cut. All text stays where it was."""
    edge = Item(Shape(face.die or rectangle(face.trim), None, _EDGE), face.trim)
    return replace(face, items=(*_items(face), edge))


def _items(face: Face) -> Iterator[Item]:
    marks = [_marks(item) for item in face.items]
    lettered = any(isinstance(item.content, TextBlock) for item in face.walk())
    for number, item in enumerate(face.items):
        content = item.content
        if isinstance(content, TextBlock):
            yield item._replace(content=_text(content))
        elif isinstance(content, Face):
            yield item._replace(content=replace(content, items=tuple(_items(content))))
        else:
            above = [box for boxes in marks[number + 1 :] for box in boxes]
            try:
                yield from _graphic(item, face, _carries(item.bounds, above), lettered)
            except Problem as problem:
                raise PnpError(problem.at(item.place)) from None


def _marks(item: Item) -> list[Box]:
    """Where the item has words or an icon, which need paper behind them."""
    if isinstance(item.content, TextBlock):
        lines = (
            Box(line.x, baseline - line.ascent, line.width, line.ascent + line.descent)
            for baseline, line in item.content.lines
        )
        return [item.matrix.box(line.moved(item.box.x, item.box.y)) for line in lines]
    return [item.bounds] if isinstance(item.content, Image) and _small(item.bounds) else []


def _small(box: Box) -> bool:
    return max(box.width, box.height) <= _ICON


def _carries(box: Box, marks: Sequence[Box]) -> bool:
    middle = box.grown(-0.3 * min(box.width, box.height))
    return any(middle.overlap(mark) for mark in marks)


def _graphic(item: Item, face: Face, carries: bool, lettered: bool) -> Iterator[Item]:
    content, box = item.content, item.box
    if isinstance(content, Shape):
        yield from _panel(item, content, face, carries)
    elif isinstance(content, Frame):
        outline = translation(box.x, box.y).outline(content.outline)
        border = Stroke(_plain(content.border), content.border_width) if content.border else None
        if content.fill or border:
            fill = None if content.mask else content.fill
            yield from _panel(item, Shape(outline, fill, border), face, carries)
        if (picture := content.picture or content.mask) and item.opacity >= _FAINT:
            lines = traced(picture, round(box.width), 0.6)
            bare = Frame(content.size, content.outline, picture=lines, slice=content.slice)
            yield item._replace(content=bare._replace(mask=content.picture and content.mask))
    elif isinstance(content, Image) and item.layer != "bleed":
        yield from _image(item, content, face, carries, lettered)


def _panel(item: Item, shape: Shape, face: Face, carries: bool) -> Iterator[Item]:
    bounds, stroke = item.bounds, shape.stroke
    if stroke and stroke.color.alpha * item.opacity >= _FAINT:
        width = stroke.width if stroke.width < MM and not shape.fill else _LINE
        stroke = replace(stroke, color=_dark(stroke.color, 0.3), width=width)
    else:
        stroke = None
    if not shape.fill:
        yield item._replace(content=Shape(shape.outline, None, stroke))
        return
    color = _plain(shape.fill)
    paper = WHITE.faded(color.alpha)
    fades = isinstance(shape.fill, Gradient) and min(c.alpha for _, c in shape.fill.stops) < _FAINT
    line = Stroke(_dark(color._replace(alpha=1), 0.3), _LINE)
    if fades or color.alpha * item.opacity < _FAINT:
        yield item._replace(content=Shape(shape.outline, paper if carries else None, stroke))
    elif bounds.contains(face.trim, 0.5):
        # A background's colour often tells a card's kind, so a line of it runs round the card.
        yield item._replace(content=Shape(shape.outline, paper))
        if color.luminance < 0.85:
            yield Item(Shape(_inside(face), None, replace(line, width=1)), face.trim)
    elif not carries and color.luminance < 0.85 and _is_pip(bounds):
        yield item._replace(content=Shape(shape.outline, _dark(color, 0.5), stroke))
    else:
        yield item._replace(content=Shape(shape.outline, paper, stroke or line))


def _is_pip(box: Box) -> bool:
    return max(box.width, box.height) <= _PIP or min(box.width, box.height) <= 0.6 * MM


def _inside(face: Face) -> Outline:
    inner = face.trim.grown(-min(1.2 * MM, min(face.size) / 20))
    if not face.die:
        return rectangle(inner, 2 * MM)
    shrink = translation(inner.x, inner.y)
    across, down = inner.width / face.size.width, inner.height / face.size.height
    return shrink._replace(a=across, d=down).outline(face.die)


def _image(item: Item, image: Image, face: Face, carries: bool, lettered: bool) -> Iterator[Item]:
    art, bounds = image.art, item.bounds
    tint = _plain(image.tint) if image.tint else None
    width = round(item.box.width / image.crop.width)
    if item.opacity * (tint.alpha if tint else 1) < _FAINT:
        if _small(bounds):  # a faded icon may stand for an empty slot
            yield item._replace(content=image._replace(tint=tint and _dark(tint)))
    elif _small(bounds) and not carries:
        icon = image._replace(tint=_dark(tint)) if tint else image._replace(art=_seen(art, width))
        yield item._replace(content=icon)
    elif tint:
        yield item._replace(content=image._replace(tint=_pale(_dark(tint, 0.45))))
    elif _small(bounds) or bounds.contains(face.trim.grown(-6 * MM)):
        # A badge, a frame or a whole card: its lines are the card's structure.
        if isinstance(art, Drawing):
            lines: Art = _outlined(art, round(_LINE * art.width / max(width, 1), 3))
        else:
            lines = traced(art, width, 0.6 if lettered else 1)
        yield item._replace(content=image._replace(art=lines))
    elif isinstance(art, Drawing):
        yield item._replace(content=image._replace(art=_paled(art)))
    else:
        yield item._replace(opacity=item.opacity * _ART)


def _text(block: TextBlock) -> TextBlock:
    lines = ((y, line._replace(runs=tuple(map(_run, line.runs)))) for y, line in block.lines)
    return replace(block, lines=tuple(lines))


def _run(run: Run | InlineIcon) -> Run | InlineIcon:
    if isinstance(run, Run):
        return run._replace(style=_style(run.style))
    name, art, color = run.icon.name, run.icon.art, run.icon.color
    icon = Icon(name, art, _dark(color)) if color else Icon(name, _seen(art, round(run.box.width)))
    return run._replace(icon=icon, style=_style(run.style))


@lru_cache(maxsize=1024)
def _style(style: Style) -> Style:
    return style._replace(color=_dark(style.color), outline=style.outline and WHITE)


def _seen(art: Art, width: int) -> Art:
    """An icon as it is, unless it needed a dark ground."""
    if not isinstance(art, Drawing):
        return traced(art, width, 0.95) if is_light(art) else art
    colors = {c for part in art.parts for c in (part.fill, part.stroke and part.stroke.color) if c}
    if any(color.luminance < 0.4 for color in colors):
        return art
    if len({color[:3] for color in colors}) > 1:
        return _outlined(art, art.width / 30)
    parts = tuple(_recolored(part, _dark) for part in art.parts)
    return replace(art, digest=f"{art.digest} dark", parts=parts)


@lru_cache(maxsize=256)
def _paled(art: Drawing) -> Drawing:
    parts = tuple(_recolored(part, _pale) for part in art.parts)
    return replace(art, digest=f"{art.digest} pale", parts=parts)


@lru_cache(maxsize=256)
def _outlined(art: Drawing, width: float) -> Drawing:
    parts = []
    for part in art.parts:
        color = part.stroke.color if part.stroke else part.fill
        if color and color.alpha >= _FAINT:
            pen = replace(part.stroke or Stroke(color, 0), color=_dark(color, 0.3), width=width)
            parts.append(replace(part, fill=part.fill and _pale(part.fill, 0.07), stroke=pen))
    return replace(art, digest=f"{art.digest} outlined {width}", parts=tuple(parts))


def _recolored(part: Part, change: Callable[[Color], Color]) -> Part:
    stroke = part.stroke and replace(part.stroke, color=change(part.stroke.color))
    return replace(part, fill=part.fill and change(part.fill), stroke=stroke)


def _plain(fill: Fill) -> Color:
    """One colour to stand for a fill."""
    if isinstance(fill, Color):
        return fill
    colors = [color for _, color in fill.stops]
    return Color(*(sum(parts) / len(colors) for parts in zip(*colors, strict=True)))


def _pale(color: Color, share: float = _ART) -> Color:
    return WHITE.mixed(color, share)._replace(alpha=color.alpha)


@lru_cache(maxsize=1024)
def _dark(color: Color, most: float = 0.13) -> Color:
    """The colour in its own hue, with no more luminance than `most`. White type turns black."""
    if most < 0.2 and min(color[:3]) > 0.7:
        return BLACK.faded(color.alpha)
    while color.luminance > most:
        color = color.mixed(BLACK.faded(color.alpha), 0.05)
    return color
