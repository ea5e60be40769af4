"""Paint faces as PDF content: one form for each distinct face or drawing, one image a picture."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import groupby

from pnp.assets.art import Drawing, DrawingPart, Picture, Stroke
from pnp.colors import Color, Fill, Gradient
from pnp.faces import Face, Frame, Image, Item, Shadow, Shape
from pnp.geometry import IDENTITY, Box, Matrix, Outline, outline_bounds, rectangle, translation
from pnp.paint import operators as op
from pnp.paint.bitmaps import Bitmap, BitmapSource, FrameSurface, TintedPicture
from pnp.paint.content_stream import ContentStream
from pnp.paint.reportlab_adapter import PdfCanvas
from pnp.paint.text import TextPainter
from pnp.paint.vector_art import FormCopier, is_heavy, is_opaque
from pnp.text.model import TextBlock
from pnp.text.placed_runs import letter_outlines, place_icons
from pnp.units import Size

_UNCROPPED = Box(0, 0, 1, 1)


class Painter:
    """Paints faces into one document. Call `finish` before saving it.

    `widths` has the greatest width, in points, that each bitmap's source is placed at. In a
    `compact` document, vector art that takes many bytes is a bitmap too.
    """

    def __init__(self, canvas: PdfCanvas, compact: bool = False) -> None:
        self._canvas, self._compact = canvas, compact
        self._copier = FormCopier(canvas)
        self.text_painter = TextPainter(canvas)
        self._faces: dict[tuple[Face, bool, float], int] = {}
        self._forms: dict[bytes, int] = {}
        self._drawings: dict[tuple[Drawing, Color | None, bool], int] = {}
        self._frames: dict[tuple[Frame, Box, float], ContentStream] = {}
        self._images: dict[BitmapSource, int] = {}
        self.widths: dict[BitmapSource, float] = {}

    def paint_face(self, face: Face, zoom: float = 1) -> ContentStream:
        """Paint a face. `zoom` is how much larger it is printed, for its pictures' sake."""
        return self._paint_items(face.items, face.trim.grow(face.bleed + 1), zoom)

    def _paint_items(
        self, items: Iterable[Item], area: Box, zoom: float, depth: int = 0
    ) -> ContentStream:
        """Paint items that lie in the same `depth` groups."""
        content = ContentStream()
        for groups, together in groupby(items, lambda item: item.groups[depth : depth + 1]):
            if groups:
                inner = self._paint_items(together, area, zoom, depth + 1)
                content.add("q", content.blend(groups[0].blend))
                form = self._add_form(inner, area, grouped=True)
                content.draw(form, *IDENTITY, opacity=groups[0].opacity)
                content.add("Q")
                continue
            for item in together:
                transformed = item.clips or item.matrix != IDENTITY
                if transformed:
                    content.add("q", *map(op.clip, item.clips), op.transform(*item.matrix))
                self._paint_item(content, item, zoom * math.hypot(*item.matrix[:2]))
                if transformed:
                    content.add("Q")
        return content

    def resources(self, content: ContentStream) -> str:
        """The PDF resource dictionary for a content stream."""
        fonts = {name: self.text_painter.reference(name) for name in sorted(content.fonts)}
        kinds = {"Font": fonts, "XObject": content.objects, "ExtGState": content.states}
        entries = (
            f"/{kind} << {' '.join(f'/{name} {value}' for name, value in named.items())} >>"
            for kind, named in kinds.items()
            if named
        )
        return f"<< {' '.join(entries)} >>"

    def finish(self, bitmaps: Iterable[Bitmap]) -> None:
        """Embed the fonts, and a bitmap for each source in `widths`."""
        self.text_painter.finish()
        self._canvas.hide_layers(self._copier.hidden_layers)
        for number, bitmap in zip(self._images.values(), bitmaps, strict=True):
            self._canvas.add_image(bitmap, number)

    def _add_form(self, content: ContentStream, box: Box, grouped: bool) -> int:
        group = "/Group << /S /Transparency /I true >> " if grouped else ""
        corners = op.numbers(box.x, box.y, box.right, box.bottom)
        entries = (
            f"/Type /XObject /Subtype /Form /BBox [{corners}] "
            f"{group}/Resources {self.resources(content)}"
        )
        data = content.to_bytes()
        key = hashlib.sha256(entries.encode() + data).digest()
        if key not in self._forms:
            self._forms[key] = self._canvas.add_compressed(entries, data)
        return self._forms[key]

    def _paint_item(self, content: ContentStream, item: Item, zoom: float) -> None:
        thing, box, opacity = item.content, item.box, item.opacity
        if isinstance(thing, TextBlock):
            self._paint_text(content, thing, box, opacity, zoom)
        elif isinstance(thing, Shape):
            self._paint_shape(content, thing, box, opacity)
        elif isinstance(thing, Image):
            self._paint_image(content, thing, box, opacity, zoom)
        elif isinstance(thing, Frame):
            if (panel := self._frames.get((thing, box, opacity))) is None:
                panel = self._frames[thing, box, opacity] = ContentStream()
                self._paint_frame(panel, thing, box, opacity)
            content.extend(panel)
        else:
            across, down = box.width / thing.size.width, box.height / thing.size.height
            key = thing, opacity < 1, round(max(1, zoom * across), 2)
            if key not in self._faces:
                inner = self.paint_face(thing, key[2])
                self._faces[key] = self._add_form(inner, thing.trim.grow(thing.bleed), opacity < 1)
            content.draw(self._faces[key], across, 0, 0, down, box.x, box.y, opacity=opacity)

    def _paint_text(
        self, content: ContentStream, block: TextBlock, box: Box, opacity: float, zoom: float
    ) -> None:
        if block.shadow:
            self._paint_text_shadow(content, block, box, opacity)
        operators, fonts = self.text_painter.draw(block, box.x, box.y, content.alpha, opacity)
        content.add(operators)
        content.fonts |= fonts
        for matrix, run in place_icons(block):
            art = run.icon.art
            black = isinstance(art, Drawing) and art.is_all_black
            image = Image(art, tint=run.icon.color or (run.style.color if black else None))
            matrix = matrix.then(translation(box.x, box.y))
            if block.tracks:
                content.add("q", op.transform(*matrix))
                self._paint_image(content, image, run.box, opacity, zoom)
                content.add("Q")
            else:
                self._paint_image(content, image, run.box.move(*matrix[4:]), opacity, zoom)

    def _paint_text_shadow(
        self, content: ContentStream, block: TextBlock, box: Box, opacity: float
    ) -> None:
        """Paint the letters' shapes: set as type, its words would be found twice."""
        from pnp.paint.frames import shadow_box

        assert block.shadow
        shadow, runs = Shadow(*block.shadow), list(letter_outlines(block))
        outline = tuple(segment for letters, _ in runs for segment in letters)
        if not outline:
            return
        rim = max(width for _, width in runs)
        area = outline_bounds(outline).grow(rim)
        if shadow.blur:
            size, own = Size(area.width, area.height), translation(-area.x, -area.y)
            caster = Frame(size, own.outline(outline), border_width=rim, shadow=shadow)
            spot = shadow_box(size, shadow).move(box.x + area.x, box.y + area.y)
            self._place_bitmap(content, FrameSurface(caster, True, True), spot, opacity)
            return
        solid, inner = shadow.color._replace(alpha=1), ContentStream()
        inner.add_path(
            DrawingPart(outline, solid, Stroke(solid, 2 * rim, join="round") if rim else None)
        )
        shift = translation(box.x + shadow.dx, box.y + shadow.dy)
        form = self._add_form(inner, area.grow(1), grouped=True)
        content.draw(form, *shift, opacity=opacity * shadow.color.alpha)

    def _paint_shape(self, content: ContentStream, shape: Shape, box: Box, opacity: float) -> None:
        fill = shape.fill
        if isinstance(fill, Gradient):
            self._paint_gradient(content, op.clip(shape.outline), fill, box, opacity)
            fill = None
        content.add_path(DrawingPart(shape.outline, fill, shape.stroke, even_odd=True), opacity)

    def _paint_gradient(
        self, content: ContentStream, clip: str, fill: Gradient, box: Box, opacity: float
    ) -> None:
        if box.width > 0 and box.height > 0:
            content.add("q", clip)
            surface = FrameSurface(Frame(Size(box.width, box.height), (), fill))
            self._place_bitmap(content, surface, box, opacity)
            content.add("Q")

    def _place_bitmap(
        self,
        content: ContentStream,
        source: BitmapSource,
        box: Box,
        opacity: float,
        zoom: float = 1,
    ) -> None:
        if source not in self._images:
            self._images[source] = self._canvas.reserve()
        width = box.width
        if isinstance(source, TintedPicture):
            width = max(width, box.height * source.picture.width / source.picture.height)
        self.widths[source] = max(self.widths.get(source, 0), round(width * zoom, 1))
        content.draw(
            self._images[source], box.width, 0, 0, -box.height, box.x, box.bottom, opacity=opacity
        )

    def _paint_frame(self, content: ContentStream, frame: Frame, box: Box, opacity: float) -> None:
        edge = translation(box.x, box.y).outline(frame.outline)
        shadow, border = frame.shadow, frame.border
        if shadow and not shadow.inside:
            self._paint_shadow(content, frame, edge, box, opacity)
            shadow = None
        gradient = border if isinstance(border, Gradient) else None
        surface = frame._replace(
            shadow=shadow, border=gradient, border_width=frame.border_width if gradient else 0
        )
        content.add("q", op.clip(edge))
        bare = Frame(frame.size, frame.outline, frame.fill)
        on_top = frame.picture if surface == bare._replace(picture=frame.picture) else None
        on_top = on_top if on_top and self._stays_vector(on_top) and opacity == 1 else None
        surface = bare if on_top else surface
        plain = surface == bare
        if isinstance(frame.fill, Gradient) or not plain:
            self._place_bitmap(content, FrameSurface(surface), box, opacity)
        else:
            content.add_path(DrawingPart(rectangle(box.grow(1)), frame.fill), opacity)
        if on_top:
            self._paint_vector(content, on_top, None, box, opacity)
        if isinstance(border, Color):  # twice as wide, as the clip hides its outer half
            stroke = Stroke(border, 2 * frame.border_width)
            content.add_path(DrawingPart(edge, None, stroke), opacity)
        content.add("Q")

    def _paint_shadow(
        self, content: ContentStream, frame: Frame, edge: Outline, box: Box, opacity: float
    ) -> None:
        from pnp.paint.frames import shadow_box

        assert frame.shadow
        cutout = None if frame.fill else frame.picture
        caster = Frame(
            frame.size, frame.outline, picture=cutout, shadow=frame.shadow, mask=frame.mask
        )
        spot = shadow_box(frame.size, frame.shadow).move(box.x, box.y)
        content.add("q")
        if not (cutout or frame.mask or _is_opaque(frame.fill)):
            content.add(op.clip(rectangle(spot.grow(1000)) + edge))  # no shadow through the panel
        self._place_bitmap(content, FrameSurface(caster, is_shadow=True), spot, opacity)
        content.add("Q")

    def _paint_image(
        self, content: ContentStream, image: Image, box: Box, opacity: float, zoom: float
    ) -> None:
        art, crop, tint = image
        whole = image.uncropped_box(box)
        if crop != _UNCROPPED:
            content.add(f"q {op.numbers(*box)} re W n")
        if isinstance(art, Picture) and self._stays_vector(art) and not (tint and is_opaque(art)):
            self._paint_vector(content, art, tint, whole, opacity)
        elif not isinstance(art, Drawing):
            self._place_bitmap(content, TintedPicture(art, tint), whole, opacity, zoom)
        else:
            matrix = Matrix(
                whole.width / art.width, 0, 0, whole.height / art.height, whole.x, whole.y
            )
            if isinstance(tint, Gradient):
                for part in art.parts:
                    if part.fill:
                        clip = op.clip(matrix.outline(part.outline), part.even_odd)
                        self._paint_gradient(content, clip, tint, whole, opacity)
                strokes = tuple(replace(part, fill=None) for part in art.parts if part.stroke)
                art = replace(art, digest=f"{art.digest} strokes", parts=strokes)
                tint = tint.stops[0][1]
            opacity *= tint.alpha if tint else 1
            content.draw(self._drawing_form(art, tint, opacity < 1), *matrix, opacity=opacity)
        if crop != _UNCROPPED:
            content.add("Q")

    def _stays_vector(self, picture: Picture) -> bool:
        return picture.is_vector and not (self._compact and is_heavy(picture))

    def _paint_vector(
        self, content: ContentStream, picture: Picture, tint: Fill | None, box: Box, opacity: float
    ) -> None:
        """Paint vector art or, through its shape, a `tint`."""
        form = self._copier.copy(picture)
        number, (width, height) = form.number, form.size
        if tint or opacity < 1 or form.blends:
            (inner := ContentStream()).draw(number, *IDENTITY)
            number = self._add_form(inner, Box(0, 0, width, height), grouped=True)
        if tint:
            (inner := ContentStream()).add(inner.mask(number), op.transform(1, 0, 0, -1, 0, height))
            whole = Box(0, 0, width, height)
            self._paint_shape(inner, Shape(rectangle(whole), tint), whole, 1)
            number = self._add_form(inner, whole, grouped=True)
        matrix = box.width / width, 0, 0, -box.height / height, box.x, box.bottom
        content.draw(number, *matrix, opacity=opacity)

    def _drawing_form(self, drawing: Drawing, tint: Color | None, grouped: bool) -> int:
        key = drawing, tint and tint._replace(alpha=1), grouped
        if key not in self._drawings:
            content = ContentStream()
            for part in drawing.parts:
                content.add_path(part.recolor(partial(_tint, tint)) if tint else part)
            box = Box(0, 0, drawing.width, drawing.height)
            self._drawings[key] = self._add_form(content, box, grouped)
        return self._drawings[key]


def _is_opaque(fill: Fill | None) -> bool:
    colors = [color for _, color in fill.stops] if isinstance(fill, Gradient) else [fill]
    return all(color and color.alpha == 1 for color in colors)


def _tint(tint: Color, color: Color) -> Color:
    return tint._replace(alpha=color.alpha)
