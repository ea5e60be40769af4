"""Paint faces as PDF content: one form for each distinct face or drawing, one image a picture."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from pnp.assets.art import Drawing, DrawingPart, Stroke
from pnp.colors import Color, Fill, Gradient
from pnp.faces import Face, Frame, Image, Item, Shape
from pnp.geometry import IDENTITY, Box, Matrix, Outline, rectangle, translation
from pnp.paint import operators as op
from pnp.paint.bitmaps import Bitmap, BitmapSource, FrameSurface, TintedPicture
from pnp.paint.reportlab_adapter import PdfCanvas, RawObject
from pnp.paint.text import TextPainter
from pnp.text.model import InlineIcon, TextBlock
from pnp.units import Size

_UNCROPPED = Box(0, 0, 1, 1)


class ContentStream:
    """Operators in coordinates whose y runs down, and the resources that they name."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.fonts: set[str] = set()
        self.objects: dict[str, str] = {}
        self.states: dict[str, str] = {}

    def add(self, *operators: str) -> None:
        self.operators.extend(operators)

    def alpha(self, fill: float, stroke: float | None = None) -> str:
        """The operator that sets these opacities."""
        shares = round(fill * 1000), round((fill if stroke is None else stroke) * 1000)
        name = f"A{shares[0]}_{shares[1]}"
        self.states[name] = f"<< /ca {shares[0] / 1000} /CA {shares[1] / 1000} >>"
        return f"/{name} gs"

    def draw(self, stream: RawObject, *matrix: float, opacity: float = 1) -> None:
        """Draw a form or an image, transformed by `matrix`."""
        name = f"X{stream.reference.split()[0]}"
        self.objects[name] = stream.reference
        fade = self.alpha(opacity) + " " if opacity < 1 else ""
        self.add(f"q {fade}{op.transform(*matrix)} /{name} Do Q")

    def add_path(self, part: DrawingPart, opacity: float = 1) -> None:
        fill = part.fill if part.fill and part.fill.alpha else None
        stroke = part.stroke
        if stroke and not (stroke.color.alpha and stroke.width):
            stroke = None
        if not part.outline or not (fill or stroke):
            return
        alphas = [opacity * (c.alpha if c else 1) for c in (fill, stroke.color if stroke else None)]
        verb = ("B" if stroke else "f") + "*" * part.even_odd if fill else "S"
        parts = (
            self.alpha(*alphas) if min(alphas) < 1 else "",
            op.fill_color(fill) if fill else "",
            op.stroke_style(stroke) if stroke else "",
        )
        self.add(f"q {' '.join(parts)} {op.path(part.outline)} {verb} Q")

    def extend(self, other: "ContentStream") -> None:
        self.operators += other.operators
        self.fonts |= other.fonts
        self.objects |= other.objects
        self.states |= other.states

    def to_bytes(self) -> bytes:
        return "\n".join(self.operators).encode("latin-1")


class Painter:
    """Paints faces into one document. Call `finish` before saving it.

    `widths` has the greatest width, in points, that each bitmap's source is placed at.
    """

    def __init__(self, canvas: PdfCanvas) -> None:
        self._canvas = canvas
        self.text_painter = TextPainter(canvas)
        self._faces: dict[tuple[Face, bool, float], RawObject] = {}
        self._forms: dict[bytes, RawObject] = {}
        self._drawings: dict[tuple[Drawing, Color | None, bool], RawObject] = {}
        self._frames: dict[tuple[Frame, Box, float], ContentStream] = {}
        self._images: dict[BitmapSource, RawObject] = {}
        self.widths: dict[BitmapSource, float] = {}

    def paint_face(self, face: Face, zoom: float = 1) -> ContentStream:
        """Paint a face. `zoom` is how much larger it is printed, for its pictures' sake."""
        content = ContentStream()
        for item in face.items:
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
        for stream, bitmap in zip(self._images.values(), bitmaps, strict=True):
            self._canvas.fill_image(stream, bitmap)
        self.text_painter.finish()

    def _add_form(self, content: ContentStream, box: Box, grouped: bool) -> RawObject:
        group = "/Group << /S /Transparency >> " if grouped else ""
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
        operators, fonts = self.text_painter.draw(block, box.x, box.y, content.alpha, opacity)
        content.add(operators)
        content.fonts |= fonts
        for baseline, line in block.lines:
            for run in line.runs:
                if isinstance(run, InlineIcon):
                    art = run.icon.art
                    black = isinstance(art, Drawing) and art.is_all_black
                    tint = run.icon.color or (run.style.color if black else None)
                    spot = run.box.move(box.x, box.y + baseline)
                    self._paint_image(content, Image(art, tint=tint), spot, opacity, zoom)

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
            self._images[source] = self._canvas.add_object()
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
        plain = surface == Frame(frame.size, frame.outline, frame.fill)
        if isinstance(frame.fill, Gradient) or not plain:
            self._place_bitmap(content, FrameSurface(surface), box, opacity)
        else:
            content.add_path(DrawingPart(rectangle(box.grow(1)), frame.fill), opacity)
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
        width, height = box.width / crop.width, box.height / crop.height
        whole = Box(box.x - crop.x * width, box.y - crop.y * height, width, height)
        if crop != _UNCROPPED:
            content.add(f"q {op.numbers(*box)} re W n")
        if not isinstance(art, Drawing):
            self._place_bitmap(content, TintedPicture(art, tint), whole, opacity, zoom)
        else:
            matrix = Matrix(width / art.width, 0, 0, height / art.height, whole.x, whole.y)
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

    def _drawing_form(self, drawing: Drawing, tint: Color | None, grouped: bool) -> RawObject:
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
