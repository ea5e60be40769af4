"""Faces as PDF content. Each distinct face and drawing is one form, each picture one image."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pnp.assets.art import Drawing, DrawingPart, Stroke
from pnp.colors import Color, Fill, Gradient
from pnp.faces import Face, Frame, Image, Item, Shape
from pnp.geometry import IDENTITY, Box, Outline, rectangle, translation
from pnp.paint import operators as op
from pnp.paint.bitmaps import Bitmap, BitmapSource, FrameSurface, TintedPicture
from pnp.paint.objects import PdfStream, add_compressed_stream, fill_image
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

    def draw(self, stream: PdfStream, *matrix: float, opacity: float = 1) -> None:
        name = f"X{stream.reference.split()[0]}"
        self.objects[name] = stream.reference
        fade = self.alpha(opacity) + " " if opacity < 1 else ""
        self.add(f"q {fade}{op.transform(*matrix)} /{name} Do Q")

    def extend(self, other: "ContentStream") -> None:
        self.operators += other.operators
        self.fonts |= other.fonts
        self.objects |= other.objects
        self.states |= other.states

    def to_bytes(self) -> bytes:
        return "\n".join(self.operators).encode("latin-1")


class Painter:
    """Paints into one ReportLab document. Call `finish` before saving it.

    `widths` has the greatest width, in points, that each bitmap's subject is placed at.
    """

    def __init__(self, doc: Any) -> None:
        self.doc = doc
        self.text_painter = TextPainter(doc)
        self._faces: dict[tuple[Face, bool, float], PdfStream] = {}
        self._forms: dict[bytes, PdfStream] = {}
        self._drawings: dict[tuple[Drawing, Color | None, bool], PdfStream] = {}
        self._frames: dict[tuple[Frame, Box, float], ContentStream] = {}
        self._images: dict[BitmapSource, PdfStream] = {}
        self.widths: dict[BitmapSource, float] = {}

    def paint_face(self, face: Face, zoom: float = 1) -> ContentStream:
        """The face's operators. `zoom` is how much larger it is printed, for its pictures' sake."""
        content = ContentStream()
        for item in face.items:
            framed = item.clips or item.matrix != IDENTITY
            if framed:
                content.add("q", *map(op.clip, item.clips), op.transform(*item.matrix))
            self._paint_item(content, item, zoom * math.hypot(*item.matrix[:2]))
            if framed:
                content.add("Q")
        return content

    def resources(self, content: ContentStream) -> str:
        fonts = {name: self.text_painter.reference(name).decode() for name in sorted(content.fonts)}
        kinds = {"Font": fonts, "XObject": content.objects, "ExtGState": content.states}
        entries = (
            f"/{kind} << {' '.join(f'/{name} {value}' for name, value in named.items())} >>"
            for kind, named in kinds.items()
            if named
        )
        return f"<< {' '.join(entries)} >>"

    def finish(self, bitmaps: Iterable[Bitmap]) -> None:
        """Embed the fonts, and a bitmap for each subject in `widths`."""
        profiles: dict[bytes, PdfStream] = {}
        for stream, bitmap in zip(self._images.values(), bitmaps, strict=True):
            fill_image(self.doc, stream, bitmap, profiles)
        self.text_painter.finish()

    def _add_form(self, content: ContentStream, box: Box, grouped: bool) -> PdfStream:
        group = "/Group << /S /Transparency >> " if grouped else ""
        corners = op.numbers(box.x, box.y, box.right, box.bottom)
        entries = (
            f"/Type /XObject /Subtype /Form /BBox [{corners}] "
            f"{group}/Resources {self.resources(content)}"
        )
        data = content.to_bytes()
        key = hashlib.sha256(entries.encode() + data).digest()
        if key not in self._forms:
            self._forms[key] = add_compressed_stream(self.doc, entries, data)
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
                    inked = isinstance(art, Drawing) and art.is_all_black
                    tint = run.icon.color or (run.style.color if inked else None)
                    spot = run.box.move(box.x, box.y + baseline)
                    self._paint_image(content, Image(art, tint=tint), spot, opacity, zoom)

    def _paint_part(self, content: ContentStream, part: DrawingPart, opacity: float = 1) -> None:
        fill = part.fill if part.fill and part.fill.alpha else None
        stroke = (
            part.stroke if part.stroke and part.stroke.color.alpha and part.stroke.width else None
        )
        if not part.outline or not (fill or stroke):
            return
        alphas = [opacity * (c.alpha if c else 1) for c in (fill, stroke.color if stroke else None)]
        verb = ("B" if stroke else "f") + "*" * part.even_odd if fill else "S"
        parts = (
            content.alpha(*alphas) if min(alphas) < 1 else "",
            op.fill_color(fill) if fill else "",
            op.stroke_style(stroke) if stroke else "",
        )
        content.add(f"q {' '.join(parts)} {op.path(part.outline)} {verb} Q")

    def _paint_shape(self, content: ContentStream, shape: Shape, box: Box, opacity: float) -> None:
        fill = shape.fill
        if isinstance(fill, Gradient):
            self._paint_gradient(content, op.clip(shape.outline), fill, box, opacity)
            fill = None
        self._paint_part(
            content, DrawingPart(shape.outline, fill, shape.stroke, even_odd=True), opacity
        )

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
        subject: BitmapSource,
        box: Box,
        opacity: float,
        zoom: float = 1,
    ) -> None:
        if subject not in self._images:
            self._images[subject] = PdfStream(self.doc)
        width = box.width
        if isinstance(subject, TintedPicture):
            width = max(width, box.height * subject.picture.width / subject.picture.height)
        self.widths[subject] = max(self.widths.get(subject, 0), round(width * zoom, 1))
        content.draw(
            self._images[subject], box.width, 0, 0, -box.height, box.x, box.bottom, opacity=opacity
        )

    def _paint_frame(self, content: ContentStream, frame: Frame, box: Box, opacity: float) -> None:
        edge = translation(box.x, box.y).outline(frame.outline)
        shadow, border = frame.shadow, frame.border
        if shadow and not shadow.inside:
            self._paint_shadow(content, frame, edge, box, opacity)
            shadow = None
        ornate = border if isinstance(border, Gradient) else None
        surface = frame._replace(
            shadow=shadow, border=ornate, border_width=frame.border_width if ornate else 0
        )
        content.add("q", op.clip(edge))
        if isinstance(frame.fill, Gradient) or surface != Frame(
            frame.size, frame.outline, frame.fill
        ):
            self._place_bitmap(content, FrameSurface(surface), box, opacity)
        else:
            self._paint_part(content, DrawingPart(rectangle(box.grow(1)), frame.fill), opacity)
        if isinstance(border, Color):  # twice as wide, as the clip hides its outer half
            self._paint_part(
                content, DrawingPart(edge, None, Stroke(border, 2 * frame.border_width)), opacity
            )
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
            matrix = IDENTITY._replace(
                a=width / art.width, d=height / art.height, e=whole.x, f=whole.y
            )
            if isinstance(tint, Gradient):
                for part in art.parts:
                    if part.fill:
                        clip = op.clip(matrix.outline(part.outline), part.even_odd)
                        self._paint_gradient(content, clip, tint, whole, opacity)
                strokes = tuple(replace(part, fill=None) for part in art.parts if part.stroke)
                art, tint = (
                    replace(art, digest=f"{art.digest} strokes", parts=strokes),
                    tint.stops[0][1],
                )
            opacity *= tint.alpha if tint else 1
            content.draw(self._drawing_form(art, tint, opacity < 1), *matrix, opacity=opacity)
        if crop != _UNCROPPED:
            content.add("Q")

    def _drawing_form(self, drawing: Drawing, tint: Color | None, grouped: bool) -> PdfStream:
        key = drawing, tint and tint._replace(alpha=1), grouped
        if key not in self._drawings:
            content = ContentStream()
            for part in drawing.parts:
                self._paint_part(content, _tint_part(part, tint) if tint else part)
            box = Box(0, 0, drawing.width, drawing.height)
            self._drawings[key] = self._add_form(content, box, grouped)
        return self._drawings[key]


def _is_opaque(fill: Fill | None) -> bool:
    colors = [color for _, color in fill.stops] if isinstance(fill, Gradient) else [fill]
    return all(color and color.alpha == 1 for color in colors)


def _tint_part(part: DrawingPart, tint: Color) -> DrawingPart:
    fill = part.fill and tint._replace(alpha=part.fill.alpha)
    stroke = part.stroke and replace(
        part.stroke, color=tint._replace(alpha=part.stroke.color.alpha)
    )
    return DrawingPart(part.outline, fill, stroke, part.even_odd)
