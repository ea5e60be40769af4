"""Paint text blocks as PDF operators, in fonts that are embedded once the document is complete."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import repeat

from pnp.colors import Color
from pnp.geometry import IDENTITY, Matrix, Outline
from pnp.paint.fonts import EmbeddedFont
from pnp.paint.operators import PATH_OPERATORS
from pnp.paint.reportlab_adapter import PdfCanvas
from pnp.text.font import Font
from pnp.text.model import InlineIcon, Line, Run, TextBlock
from pnp.text.placed_runs import bend_line

AlphaOperator = Callable[[float], str]

_MAX_CODES = 50_000  # codes have two bytes, so a font this full goes on under a second name


class TextPainter:
    """Paints the text of one document. Call `finish` before saving it."""

    def __init__(self, canvas: PdfCanvas) -> None:
        self._canvas = canvas
        self._fonts: dict[str, EmbeddedFont] = {}
        self._fonts_by_name: dict[str, EmbeddedFont] = {}
        self._paths: dict[tuple[str, int], str] = {}

    def draw(
        self, block: TextBlock, x: float, y: float, alpha: AlphaOperator, opacity: float = 1.0
    ) -> tuple[str, set[str]]:
        """Return operators for the block with its top left at (x, y), and the fonts they name.

        The y axis must run down. `alpha(a)` gives the operator that sets the opacity of fills and
        strokes; it is asked only for text that isn't opaque. The graphics state is left as it was.
        """
        behind: list[str] = []
        text: list[str] = []
        names: set[str] = set()
        font = size = color = None
        level = 1.0
        for number, (baseline, line) in enumerate(block.lines):
            runs: Iterable[tuple[Matrix | None, Run | InlineIcon]] = zip(repeat(None), line.runs)
            if block.tracks:  # letters that each stand at their own angle are still one line
                runs = bend_line(line, block.tracks[number])
                text.append(f"/Span << /ActualText <FEFF{_search_text(line)}> >> BDC")
            for turn, run in runs:
                if not isinstance(run, Run) or run.style.size <= 0:
                    continue
                style = run.style
                run_x, run_y = (x + turn.e, y + turn.f) if turn else (x + run.x, y + baseline)
                if style.outline and style.outline_width > 0 and style.outline.alpha > 0:
                    spot = (turn or IDENTITY)._replace(e=run_x, f=run_y)
                    behind.append(self._stroke_outline(run, spot, style.outline, alpha, opacity))
                embedded = self._fonts.get(run.font.key)
                if embedded is None or len(embedded.codes) > _MAX_CODES:
                    embedded = self._add_font(run.font)
                if embedded is not font or style.size != size:
                    font, size = embedded, style.size
                    names.add(font.name)
                    text.append(f"/{font.name} {size:.3f} Tf")
                if style.color != color:
                    color = style.color
                    text.append(f"{_rgb(color)} rg")
                    if color.alpha * opacity != level:
                        level = color.alpha * opacity
                        text.append(alpha(level))
                axes = _flipped_axes(turn, 1) if turn else "1 0 0 -1"
                text.append(f"{axes} {run_x:.2f} {run_y:.2f} Tm[{embedded.encode_run(run)}]TJ")
            if block.tracks:
                text.append("EMC")
        if not text:
            return "", names
        return "\n".join([*behind, "q BT", *text, "ET Q"]), names

    def reference(self, name: str) -> str:
        """The font's `12 0 R`, for a resource dictionary."""
        return f"{self._fonts_by_name[name].number} 0 R"

    def finish(self) -> None:
        """Embed the part of each font that was used."""
        for font in self._fonts_by_name.values():
            font.embed()

    def _add_font(self, font: Font) -> EmbeddedFont:
        embedded = EmbeddedFont(self._canvas, font, f"T{len(self._fonts_by_name) + 1}")
        self._fonts[font.key] = self._fonts_by_name[embedded.name] = embedded
        return embedded

    def _stroke_outline(
        self, run: Run, spot: Matrix, color: Color, alpha: AlphaOperator, opacity: float
    ) -> str:
        """Stroke the letters' outline as paths: set as type, its words would be found twice."""
        font, style = run.font, run.style
        unit, level = style.size / font.units, color.alpha * opacity
        parts = [
            f"q {_rgb(color)} RG 1 j 1 J [] 0 d",
            f"{_flipped_axes(spot, unit)} {spot.e:.2f} {spot.f:.2f} cm",
            f"{2 * style.outline_width / unit:.1f} w",
        ]
        if level < 1:
            parts.append(alpha(level))
        offset = 0.0
        for word in run.words:
            for glyph in word.glyphs:
                dx, dy = (offset + glyph.dx) * font.units, glyph.dy * font.units
                offset += glyph.advance
                if level < 1:  # one stroke for the run, or it would darken where letters meet
                    parts.append(_path(font.outline(glyph.id), dx, dy))
                elif path := self._glyph_path(font, glyph.id):
                    parts.append(f"q 1 0 0 1 {dx:.0f} {dy:.0f} cm {path} S Q")
            if word.text == " ":
                offset += run.stretch / style.size
        return "\n".join([*parts, "S Q" if level < 1 and any(parts[4:]) else "Q"])

    def _glyph_path(self, font: Font, glyph: int) -> str:
        key = font.key, glyph
        if key not in self._paths:
            self._paths[key] = _path(font.outline(glyph), 0, 0)
        return self._paths[key]


def _flipped_axes(matrix: Matrix, scale: float) -> str:
    """Write the turning part of a matrix, for letters whose y runs up."""
    a, b, c, d = (part * scale for part in matrix[:4])
    return f"{a:.8f} {b:.8f} {-c:.8f} {-d:.8f}"


def _search_text(line: Line) -> str:
    return line.text.encode("utf-16-be", "replace").hex()


@lru_cache(maxsize=1024)
def _rgb(color: Color) -> str:
    return " ".join(f"{round(part, 4):g}" for part in color[:3])


def _path(outline: Outline, dx: float, dy: float) -> str:
    parts = []
    for segment in outline:
        numbers = segment[1:]
        parts += [f"{number + (dy if n % 2 else dx):.0f}" for n, number in enumerate(numbers)]
        parts.append(PATH_OPERATORS[segment[0]])
    return " ".join(parts)
