"""The colours and type styles of the proof PDF, and drawing on one of its pages."""

from dataclasses import dataclass, field

from pnp.assets.art import Stroke
from pnp.colors import WHITE, Color, parse_color
from pnp.faces import Face, Item, Shape
from pnp.findings import Severity
from pnp.geometry import Box, Outline, outline_bounds, polyline, rectangle
from pnp.paint.document import Link, Page
from pnp.text.fit import fit_text
from pnp.text.library import FontLibrary
from pnp.text.lines import break_lines, measure_paragraph
from pnp.text.model import Align, Paragraph, Span, Style, TextBlock
from pnp.units import MM, Size

TEXT_COLOR, MUTED_COLOR = parse_color("#1d2129"), parse_color("#667085")
PASSED_COLOR = parse_color("#1a7f4b")
SEVERITY_COLORS: dict[Severity, Color] = {
    "error": parse_color("#d92d20"),
    "warning": parse_color("#d96b00"),
    "note": parse_color("#3b6fb6"),
}
BODY = Style(size=9, color=TEXT_COLOR)
SMALL = Style(size=7.5, color=MUTED_COLOR)
HEADING = Style(size=13, weight=700, color=TEXT_COLOR)
GUIDES = {
    "Trim": Stroke(parse_color("#e6007e"), 0.5),
    "Bleed": Stroke(parse_color("#98a2b3"), 0.4),
    "Safe zone": Stroke(parse_color("#00a0e0"), 0.5, (2, 1.5)),
}
BADGE_HEIGHT = 11.0  # the height of a finding's number

_MARGIN = 13 * MM
_RULE = Stroke(parse_color("#d5d9e0"), 0.5)


@dataclass(eq=False)
class PageBuilder:
    """A page of the proof while it is drawn on. `index` counts the pages from 0."""

    paper: Size
    fonts: FontLibrary
    index: int
    items: list[Item] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)

    @property
    def area(self) -> Box:
        inner = Box(0, 0, *self.paper).grow(-_MARGIN)
        return inner._replace(height=inner.height - 4 * MM)

    def draw(self, outline: Outline, fill: Color | None, stroke: Stroke | None = None) -> None:
        self.items.append(Item(Shape(outline, fill, stroke), outline_bounds(outline)))

    def draw_rule(self, x: float, y: float, width: float, stroke: Stroke = _RULE) -> None:
        self.draw(polyline(((x, y), (x + width, y))), None, stroke)

    def draw_text(self, text: str, box: Box, style: Style = BODY, align: Align = "left") -> None:
        """Draw one line in the middle of the box's height, cut short if it is too long."""
        text = " ".join(text.split())
        while len(text) > 1 and (width := self.text_width(text, style)) > box.width:
            text = text[: min(len(text) - 2, int(len(text) * box.width / width))].rstrip() + "…"
        line = [Paragraph((Span(text, style),), align)]
        block = fit_text(line, box.width, box.height, self.fonts, valign="middle", wrap=False)
        self.items.append(Item(block, box))

    def text_width(self, text: str, style: Style) -> float:
        return measure_paragraph(Paragraph((Span(text, style),)), self.fonts).max_width

    def wrap_text(self, text: str, width: float) -> tuple[TextBlock, float]:
        """Break body text into lines without drawing it. Returns the block and its height."""
        paragraph = Paragraph((Span(" ".join(text.split()), BODY),), "left")
        lines = break_lines(paragraph, width, self.fonts, break_words=True)
        step = BODY.size * 1.3
        placed = tuple((BODY.size + n * step, line) for n, line in enumerate(lines))
        return TextBlock(placed), len(lines) * step

    def draw_badge(self, number: int, severity: Severity, x: float, y: float) -> Box:
        """Draw a finding's number on the colour of its severity, and return its box."""
        box = Box(x, y, badge_width(number), BADGE_HEIGHT)
        self.draw(rectangle(box, BADGE_HEIGHT / 2), SEVERITY_COLORS[severity], Stroke(WHITE, 0.7))
        self.draw_text(str(number), box, Style(size=7.5, weight=700, color=WHITE), "center")
        return box

    def finish(self, title: str, page_count: int) -> Page:
        """Draw the footer, and return the page."""
        area = self.area
        foot = Box(area.x, area.bottom + 4 * MM, area.width, 4 * MM)
        left = foot._replace(width=foot.width - 60)
        self.draw_text(f"{title}  ·  Proof, not for printing", left, SMALL)
        self.draw_text(f"{self.index + 1} / {page_count}", foot, SMALL, "right")
        return Page(Face(self.paper, tuple(self.items)), links=tuple(self.links))


def badge_width(number: int) -> float:
    return max(BADGE_HEIGHT, 5 + 4.2 * len(str(number)))
