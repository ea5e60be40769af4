"""Follow a page's drawing operators, and list each mark with the way that it is painted."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import pikepdf

from pnp.findings import InputError
from pnp.geometry import IDENTITY, Box, Matrix, Point, bounds, translation
from pnp.proof.pdf.inks import Paint, read_gradient, read_space

_MAX_OPERATORS = 2_000_000  # on one page
_MAX_CONTENT_BYTES = 30 * 10**6
_MAX_DEPTH = 40
_FILLS = {"f", "F", "f*", "B", "B*", "b", "b*"}
_STROKES = {"S", "s", "B", "B*", "b", "b*"}
_PATH_ENDS = _FILLS | _STROKES | {"n"}
_DEVICE_COLORS = {"g": "grey", "rg": "rgb", "k": "cmyk"}
_TOO_DETAILED = "this page has too much detail to proof; export its art as a picture"
UNIT_SQUARE = Box(0, 0, 1, 1)

MarkKind = Literal["text", "shape", "line", "picture", "gradient", "group"]


class PageMark(NamedTuple):
    """Something painted. Text has only a box round its start, as PDFium measures the words.

    `size` is a line's width, a shape's shorter side or the type's size. `source` is a font's or
    a picture's dictionary.
    """

    kind: MarkKind
    box: Box
    paint: Paint
    is_transparent: bool
    size: float = 0
    source: Any = None
    matrix: Matrix = IDENTITY


@dataclass(slots=True)
class _DrawingState:
    matrix: Matrix
    clip: Box | None
    fill: Paint
    stroke: Paint
    line_width: float = 1
    fill_alpha: float = 1
    stroke_alpha: float = 1
    is_blended: bool = False
    is_masked: bool = False
    font: Any = None
    font_size: float = 0
    leading: float = 0
    text_mode: int = 0

    def is_transparent(self, stroking: bool = False) -> bool:
        alpha = self.stroke_alpha if stroking else self.fill_alpha
        return alpha < 1 or self.is_blended or self.is_masked


def read_marks(page: pikepdf.Page, onto: Matrix, box: Box) -> Iterator[PageMark]:
    """List the marks that show within `box`. `onto` maps the PDF's coordinates to the page's."""
    state = _DrawingState(onto, box, Paint(), Paint())
    return _MarkReader().read(page, page.obj.get("/Resources", {}), state, 0)


def _matrix(numbers: Any) -> Matrix:
    return Matrix(*map(float, numbers))


def _clipped(box: Box, clip: Box | None) -> Box | None:
    return box.overlap(clip) if clip else None


def _scale(matrix: Matrix) -> float:
    return max(math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d))


class _MarkReader:
    """Reads one page, within a limit on the work."""

    def __init__(self) -> None:
        self._operators = 0

    def _parse(self, content: Any, depth: int) -> list[Any]:
        found = content.obj.get("/Contents", []) if isinstance(content, pikepdf.Page) else content
        streams = [found] if isinstance(found, pikepdf.Stream) else found
        if sum(len(stream.read_bytes()) for stream in streams) > _MAX_CONTENT_BYTES:
            raise InputError("too-large", _TOO_DETAILED)
        instructions = pikepdf.parse_content_stream(content)
        self._operators += len(instructions) + 20
        if self._operators > _MAX_OPERATORS or depth > _MAX_DEPTH:
            raise InputError("too-large", _TOO_DETAILED)
        return instructions

    def read(
        self, content: Any, resources: Any, state: _DrawingState, depth: int
    ) -> Iterator[PageMark]:
        saved: list[_DrawingState] = []
        path: list[Point] = []
        line, clips, base = IDENTITY, False, state.matrix
        for instruction in self._parse(content, depth):
            name, operands = str(instruction.operator), instruction.operands
            if name in ("m", "l", "c", "v", "y"):
                numbers = [float(number) for number in operands]
                path += map(state.matrix.point, numbers[::2], numbers[1::2])
            elif name == "re":
                path += state.matrix.box(Box(*map(float, operands))).corners
            elif name in _PATH_ENDS:
                if path:
                    box = bounds(path)
                    yield from self._paint_path(name, box, state, resources, base, depth)
                    state.clip = _clipped(box, state.clip) if clips else state.clip
                path, clips = [], False
            elif name in ("W", "W*"):
                clips = True
            elif name == "q":
                saved.append(replace(state))
            elif name == "Q":
                state = saved.pop() if saved else state
            elif name in ("BT", "Tm"):
                line = _matrix(operands)
            elif name in ("Td", "TD"):
                line = translation(*map(float, operands)).then(line)
                state.leading = -float(operands[1]) if name == "TD" else state.leading
            elif name in ("Tj", "TJ", "T*", "'", '"'):
                line = line if name in ("Tj", "TJ") else translation(0, -state.leading).then(line)
                if name != "T*" and state.text_mode not in (3, 7):
                    yield from _paint_text(line.then(state.matrix), state)
            elif name == "Do":
                drawn = resources["/XObject"][str(operands[0])]
                if drawn.get("/Subtype") == "/Image":
                    yield from _paint_picture(drawn, state, resources)
                else:
                    yield from self._paint_form(drawn, state, resources, depth)
            elif name == "INLINE IMAGE":
                yield from _paint_picture(instruction.iimage.obj, state, resources)
            elif name == "sh" and state.clip:
                paint = read_gradient(resources["/Shading"][str(operands[0])], resources)
                yield PageMark("gradient", state.clip, paint, state.is_transparent())
            else:
                _change_state(state, name, operands, resources)

    def _paint_path(
        self, name: str, box: Box, state: _DrawingState, resources: Any, base: Matrix, depth: int
    ) -> Iterator[PageMark]:
        if name in _FILLS and state.fill_alpha and (shown := _clipped(box, state.clip)):
            yield PageMark("shape", shown, state.fill, state.is_transparent(), min(box[2:]))
            if (tile := state.fill.tile) is not None:
                matrix = _matrix(tile.get("/Matrix", ())).then(base)
                inner = _DrawingState(matrix, Box(-1e6, -1e6, 2e6, 2e6), Paint(), Paint())
                marks = self.read(tile, tile.get("/Resources", resources), inner, depth + 1)
                yield from (mark._replace(box=shown) for mark in marks)
        width = state.line_width * _scale(state.matrix)
        shown = _clipped(box.grow(width / 2 + 0.01), state.clip)
        if name in _STROKES and state.stroke_alpha and shown:
            yield PageMark("line", shown, state.stroke, state.is_transparent(True), width)

    def _paint_form(
        self, form: Any, state: _DrawingState, resources: Any, depth: int
    ) -> Iterator[PageMark]:
        matrix = _matrix(form.get("/Matrix", ())).then(state.matrix)
        left, bottom, right, top = map(float, form.BBox)
        box = matrix.box(Box(left, bottom, right - left, top - bottom))
        if shown := _clipped(box, state.clip):
            inner = replace(state, matrix=matrix, clip=shown)
            yield from self.read(form, form.get("/Resources", resources), inner, depth + 1)
            if state.is_transparent() and "/Group" in form:
                yield PageMark("group", shown, Paint(), True)


def _paint_text(matrix: Matrix, state: _DrawingState) -> Iterator[PageMark]:
    size, stroking = abs(state.font_size) * _scale(matrix), state.text_mode in (1, 5)
    if shown := _clipped(Box(matrix.e, matrix.f, 0, 0).grow(size / 2 + 0.01), state.clip):
        paint = state.stroke if stroking else state.fill
        yield PageMark("text", shown, paint, state.is_transparent(stroking), size, state.font)


def _paint_picture(picture: Any, state: _DrawingState, resources: Any) -> Iterator[PageMark]:
    if shown := _clipped(state.matrix.box(UNIT_SQUARE), state.clip):
        is_stencil = bool(picture.get("/ImageMask", False))
        paint = state.fill if is_stencil else read_space(picture.get("/ColorSpace"), resources)
        is_transparent = state.is_transparent() or "/SMask" in picture
        yield PageMark("picture", shown, paint, is_transparent, 0, picture, state.matrix)


def _change_state(state: _DrawingState, name: str, operands: Any, resources: Any) -> None:
    side, lower = "fill" if name.islower() else "stroke", name.lower()
    if name == "cm":
        state.matrix = _matrix(operands).then(state.matrix)
    elif name == "w":
        state.line_width = float(operands[0])
    elif name == "Tf":
        state.font = resources.get("/Font", {}).get(str(operands[0]))
        state.font_size = float(operands[1])
    elif name == "TL":
        state.leading = float(operands[0])
    elif name == "Tr":
        state.text_mode = int(operands[0])
    elif name == "gs":
        _apply_settings(state, resources.get("/ExtGState", {}).get(str(operands[0]), {}))
    elif lower in _DEVICE_COLORS:
        setattr(state, side, Paint(_DEVICE_COLORS[lower], tuple(map(float, operands))))
    elif lower == "cs":
        setattr(state, side, read_space(operands[0], resources))
    elif lower in ("sc", "scn") and isinstance(operands[-1], pikepdf.Name):
        pattern = resources["/Pattern"][str(operands[-1])]
        shading = pattern.get("/Shading")
        tiled = Paint("pattern", tile=pattern)
        setattr(state, side, tiled if shading is None else read_gradient(shading, resources))
    elif lower in ("sc", "scn"):
        setattr(state, side, getattr(state, side)._replace(values=tuple(map(float, operands))))


def _apply_settings(state: _DrawingState, settings: Any) -> None:
    state.line_width = float(settings.get("/LW", state.line_width))
    state.fill_alpha = float(settings.get("/ca", state.fill_alpha))
    state.stroke_alpha = float(settings.get("/CA", state.stroke_alpha))
    if "/BM" in settings:
        state.is_blended = settings["/BM"] not in ("/Normal", "/Compatible")
    if "/SMask" in settings:
        state.is_masked = settings["/SMask"] != "/None"
