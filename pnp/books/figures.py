"""Pictures and cards in rows, with their captions."""

import math
from collections.abc import Sequence

from pnp.assets.art import Picture, Stroke, art_findings
from pnp.books.flow import FlowBox, KeepWith, TextArea, draw_rectangle, keep_with_previous, stack
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown.blocks import Figure, FigureImage, InlineText
from pnp.books.markdown.inlines import PIXEL
from pnp.books.theme import ERROR_COLOR
from pnp.colors import Color
from pnp.faces import Face, Flaw, Image, Item, Shape
from pnp.findings import Place
from pnp.geometry import Box, rectangle
from pnp.units import INCH, MM, Size

_MAX_HEIGHT = 0.6  # of the column
_PICTURE_DPI = 200  # at which a picture without a width is placed, if it fits
_CARD_SCALE = 0.72
_GAP = 0.7  # em, between the images of a figure
_MIN_TEXT_WIDTH = 11  # em, beside a floated picture
_EDGE = Stroke(Color(0.35, 0.35, 0.35), 0.35)


def trim_card(face: Face) -> Face:
    """Draw the card as it looks once cut: no bleed, round corners and a fine edge."""
    outline = face.die or rectangle(face.trim, min(3 * MM, min(face.size) / 16))
    items = Item(face, face.trim, clips=(outline,)), Item(Shape(outline, None, _EDGE), face.trim)
    return Face(face.size, items, bleed=1)


def natural_size(image: FigureImage, area: TextArea) -> Size:
    """The size of a figure's image where there is room for it."""
    if image.face:
        return Size(*(side * _CARD_SCALE for side in image.face.size))
    if not image.art:
        return Size(min(area.width, 16 * area.style.size), 5 * area.style.size)
    art = image.art
    raster = isinstance(art, Picture) and not art.is_vector
    width = art.width * (INCH / _PICTURE_DPI if raster else PIXEL)
    width = image.share * area.width if image.share else image.width or max(width, 12 * MM)
    return Size(width, width * art.height / art.width)


def shrink_to_fit(size: Size, width: float, height: float) -> Size:
    scale = min(1, width / size.width, height / size.height)
    return Size(size.width * scale, size.height * scale)


def lay_out_caption(inlines: InlineText, area: TextArea, layout: InlineLayout) -> list[FlowBox]:
    theme = layout.theme
    style = theme.small_style()._replace(italic=not theme.rtl, color=theme.muted)
    if all(inline.italic for inline in inlines):  # or they would cancel the caption's own
        inlines = tuple(inline._replace(italic=False) for inline in inlines)
    lines = layout.lay_out_lines(inlines, area._replace(style=style), "center", leading=0.9)
    if lines:
        lines[0].space = theme.em * 0.45
    keep_with_previous(lines, KeepWith.ALWAYS)
    return lines


def lay_out_image(image: FigureImage, box: Box, layout: InlineLayout) -> FlowBox:
    """Place one picture or card in the box, or a marked gap if it is missing."""
    place, flow_box = Place(layout.file, line=image.line), FlowBox(box.bottom)
    if image.face:
        flow_box.items.append(Item(trim_card(image.face), box, place=place))
    elif image.art:
        flow_box.items.append(Item(Image(image.art), box, place=place))
        flow_box.flaws += [Flaw(finding, box) for finding in art_findings(image.art)]
    else:
        gap = draw_rectangle(box, None, Stroke(ERROR_COLOR, 0.6, (3, 2)))
        flow_box.items.append(gap._replace(place=place))
        style = layout.theme.small_style()._replace(color=ERROR_COLOR)
        name = image.name if len(image.name) < 60 else f"…{image.name[-50:]}"
        spot = Box(box.x + 2, box.y, max(1, box.width - 4), box.height / 2 + style.size / 3)
        flow_box.items.append(layout.draw_label(name or "?", spot, style, "center", image.line))
    if image.finding:
        flow_box.flaws.append(Flaw(image.finding, box))
    return flow_box


def lay_out_figure(figure: Figure, area: TextArea, layout: InlineLayout) -> list[FlowBox]:
    """Place images side by side, shrunk a little to share a row, and in even rows beyond that."""
    gap, tallest = area.style.size * _GAP, layout.theme.area.height * _MAX_HEIGHT
    sizes = [shrink_to_fit(natural_size(p, area), area.width, tallest) for p in figure.images]
    least = max(min(size.width * 0.7, 32 * MM) for size in sizes)
    rows = math.ceil(len(sizes) / max(1, int((area.width + gap) / (least + gap))))
    across = math.ceil(len(sizes) / rows)
    cuts = [slice(at, at + across) for at in range(0, len(sizes), across)]
    fits = ((area.width - gap * (len(sizes[c]) - 1)) / sum(s.width for s in sizes[c]) for c in cuts)
    scale = min(1, *fits)
    sizes = [Size(size.width * scale, size.height * scale) for size in sizes]
    boxes = [x for c in cuts for x in _lay_out_image_row(figure.images[c], sizes[c], area, layout)]
    captioned = len(sizes) > 1 and any(image.caption for image in figure.images)
    if rows == 1 and not captioned and not any(p.width or p.finding for p in figure.images):
        boxes[0].max_shrink = boxes[0].height * (0.15 if figure.images[0].face else 0.25)
    for image in figure.images:
        if (image.width or 0) > layout.theme.area.width + 1:
            message = f"{image.name} is given more width than the page has, so it is shrunk"
            layout.warn_too_wide(boxes[0], area, f"{message}; lower its width", image.line)
    return boxes + lay_out_caption(figure.caption, area, layout)


def _lay_out_image_row(
    images: Sequence[FigureImage], sizes: Sequence[Size], area: TextArea, layout: InlineLayout
) -> list[FlowBox]:
    gap, height = area.style.size * _GAP, max(size.height for size in sizes)
    spare = area.width - sum(size.width for size in sizes) - gap * (len(sizes) - 1)
    slack = spare / len(sizes) if any(image.caption for image in images) else 0
    x = area.x + (spare - slack * len(sizes)) / 2
    pictures = FlowBox(height, panels=area.panels, space=gap)
    under: list[FlowBox] = []
    for image, size in zip(images, sizes, strict=True):
        pictures.add(lay_out_image(image, Box(x + slack / 2, height - size.height, *size), layout))
        lines = lay_out_caption(image.caption, area._replace(x=x, width=size.width + slack), layout)
        for line, shared in zip(lines, under, strict=False):
            shared.add(line)
        under += lines[len(under) :]
        x += size.width + slack + gap
    return [pictures, *under]


def lay_out_side_figure(
    figure: Figure, area: TextArea, layout: InlineLayout
) -> tuple[FlowBox, TextArea | None]:
    """Place a lone card or a floated picture at one side. Also gives the room left for text."""
    image, em, tallest = figure.images[0], layout.theme.em, layout.theme.area.height * 0.45
    share = 0.6 if image.width or image.share else 0.38
    widest = max(area.width * 0.38, min(area.width * share, area.width - _MIN_TEXT_WIDTH * em))
    size = shrink_to_fit(natural_size(image, area), widest, tallest)
    is_first = image.side == ("right" if layout.theme.rtl else "left")  # the page will be mirrored
    side = TextArea(area.x + (0 if is_first else area.width - size.width), size.width, area.style)
    picture = lay_out_image(image, Box(side.x, 0, *size), layout)
    whole = stack([picture, *lay_out_caption(figure.caption or image.caption, side, layout)])
    taken = size.width + em * 1.2
    rest = area.inset(taken) if is_first else area.inset(0, taken)
    return whole, None if rest is area else rest
