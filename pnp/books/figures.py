"""Pictures and cards in rows, with their captions."""

import math
from collections.abc import Sequence

from pnp.assets.art import Picture, Stroke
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
_EDGE = Stroke(Color(0.35, 0.35, 0.35), 0.35)


def trim_card(face: Face) -> Face:
    """The card as it looks once cut: no bleed, round corners and a fine edge."""
    outline = face.die or rectangle(face.trim, min(3 * MM, min(face.size) / 16))
    items = Item(face, face.trim, clips=(outline,)), Item(Shape(outline, None, _EDGE), face.trim)
    return Face(face.size, items, bleed=1)


def natural_size(plate: FigureImage, bed: TextArea) -> Size:
    if plate.face:
        return Size(*(side * _CARD_SCALE for side in plate.face.size))
    if not plate.art:
        return Size(min(bed.width, 16 * bed.style.size), 5 * bed.style.size)
    art = plate.art
    raster = isinstance(art, Picture) and art.format != "svg"
    width = art.width * (INCH / _PICTURE_DPI if raster else PIXEL)
    width = plate.share * bed.width if plate.share else plate.width or max(width, 12 * MM)
    return Size(width, width * art.height / art.width)


def shrink_to_fit(size: Size, width: float, height: float) -> Size:
    scale = min(1, width / size.width, height / size.height)
    return Size(size.width * scale, size.height * scale)


def lay_out_caption(phrases: InlineText, bed: TextArea, setter: InlineLayout) -> list[FlowBox]:
    design = setter.theme
    style = design.small_style()._replace(italic=not design.rtl, color=design.muted)
    if all(phrase.italic for phrase in phrases):  # or they would cancel the caption's own
        phrases = tuple(phrase._replace(italic=False) for phrase in phrases)
    lines = setter.lay_out_lines(
        phrases, bed._replace(style=style), "center", leading=design.leading * 0.9
    )
    if lines:
        lines[0].space = design.em * 0.45
    keep_with_previous(lines, KeepWith.ALWAYS)
    return lines


def lay_out_image(plate: FigureImage, box: Box, setter: InlineLayout) -> FlowBox:
    place, strip = Place(setter.file, line=plate.line), FlowBox(box.bottom)
    if plate.face:
        strip.items.append(Item(trim_card(plate.face), box, place=place))
    elif plate.art:
        strip.items.append(Item(Image(plate.art), box, place=place))
    else:
        strip.items.append(
            draw_rectangle(box, None, Stroke(ERROR_COLOR, 0.6, (3, 2)))._replace(place=place)
        )
        style = setter.theme.small_style()._replace(color=ERROR_COLOR)
        name = plate.name if len(plate.name) < 60 else f"…{plate.name[-50:]}"
        spot = Box(box.x + 2, box.y, max(1, box.width - 4), box.height / 2 + style.size / 3)
        strip.items.append(setter.draw_label(name or "?", spot, style, "center", plate.line))
    if plate.finding:
        strip.flaws.append(Flaw(plate.finding, box))
    return strip


def lay_out_figure(figure: Figure, bed: TextArea, setter: InlineLayout) -> list[FlowBox]:
    """Plates side by side, shrunk a little to share a row, and in even rows beyond that."""
    gap, tallest = bed.style.size * 0.7, setter.theme.area.height * _MAX_HEIGHT
    sizes = [shrink_to_fit(natural_size(plate, bed), bed.width, tallest) for plate in figure.images]
    least = max(min(size.width * 0.7, 32 * MM) for size in sizes)
    rows = math.ceil(len(sizes) / max(1, int((bed.width + gap) / (least + gap))))
    across = math.ceil(len(sizes) / rows)
    cuts = [slice(at, at + across) for at in range(0, len(sizes), across)]
    scale = min(
        1, *((bed.width - gap * (len(sizes[c]) - 1)) / sum(s.width for s in sizes[c]) for c in cuts)
    )
    sizes = [Size(size.width * scale, size.height * scale) for size in sizes]
    strips = []
    for cut in cuts:
        row = _lay_out_image_row(figure.images[cut], sizes[cut], gap, bed, setter)
        row[0].space = gap
        strips += row
    captioned = len(sizes) > 1 and any(plate.caption for plate in figure.images)
    if rows == 1 and not captioned and not any(p.width or p.finding for p in figure.images):
        strips[0].max_shrink = strips[0].height * (0.15 if figure.images[0].face else 0.25)
    for plate in figure.images:
        if (plate.width or 0) > setter.theme.area.width + 1:
            message = f"{plate.name} is given more width than the page has, so it is shrunk"
            fault = setter.finding("too-wide", f"{message}; lower its width", plate.line, "warning")
            strips[0].flaws.append(Flaw(fault, Box(bed.x, 0, bed.width, strips[0].height)))
    return strips + lay_out_caption(figure.caption, bed, setter)


def _lay_out_image_row(
    plates: Sequence[FigureImage],
    sizes: Sequence[Size],
    gap: float,
    bed: TextArea,
    setter: InlineLayout,
) -> list[FlowBox]:
    height = max(size.height for size in sizes)
    spare = bed.width - sum(size.width for size in sizes) - gap * (len(sizes) - 1)
    slack = spare / len(sizes) if any(plate.caption for plate in plates) else 0
    x = bed.x + (spare - slack * len(sizes)) / 2
    pictures = FlowBox(height, panels=bed.panels)
    under: list[FlowBox] = []
    for plate, size in zip(plates, sizes, strict=True):
        pictures.add(lay_out_image(plate, Box(x + slack / 2, height - size.height, *size), setter))
        lines = lay_out_caption(plate.caption, bed._replace(x=x, width=size.width + slack), setter)
        for line, shared in zip(lines, under, strict=False):
            shared.add(line)
        under += lines[len(under) :]
        x += size.width + slack + gap
    return [pictures, *under]


def lay_out_side_figure(
    figure: Figure, bed: TextArea, setter: InlineLayout
) -> tuple[FlowBox, float]:
    """A lone card at the end of the lines, for text to run beside; and its width."""
    plate = figure.images[0]
    size = shrink_to_fit(
        natural_size(plate, bed), bed.width * 0.38, setter.theme.area.height * 0.45
    )
    side = TextArea(bed.x + bed.width - size.width, size.width, bed.style)
    card = lay_out_image(plate, Box(side.x, 0, *size), setter)
    return stack([card, *lay_out_caption(figure.caption, side, setter)]), size.width
