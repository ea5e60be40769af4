"""The text engine's input and output types. Lengths are points, and y runs down."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from pnp.assets.art import Icon
from pnp.colors import BLACK, Color
from pnp.geometry import Box
from pnp.text.glyphs import Word
from pnp.text.track import Track

if TYPE_CHECKING:  # commands that set no type start sooner without HarfBuzz
    from pnp.text.font import Font

Align = Literal["start", "left", "center", "right", "justify"]
VAlign = Literal["top", "middle", "bottom"]


class Style(NamedTuple):
    """How text looks. `fonts` are families or files, tried in turn before the defaults."""

    fonts: tuple[str, ...] = ()
    size: float = 9
    weight: int = 400
    italic: bool = False
    color: Color = BLACK
    tracking: float = 0  # extra space after each letter, in em
    features: tuple[str, ...] = ()  # OpenType tags; "-liga" turns one off
    outline: Color | None = None
    outline_width: float = 0  # how far the outline reaches outside the letters
    language: str | None = None


class Span(NamedTuple):
    """Text in one style, or one icon. A newline in the text breaks the line."""

    content: str | Icon
    style: Style
    link: str | None = None  # carried through to the runs untouched


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Spans that wrap together, with their alignment and spacing."""

    spans: tuple[Span, ...]
    align: Align = "start"  # start is left, or right in a right-to-left paragraph
    leading: float = 1.2  # from baseline to baseline, in times the type size
    space_before: float = 0  # ignored at the top of a box
    hyphenate: bool = False  # in the language of the span's style


class Run(NamedTuple):
    """Words (spaces are words too) set end to end from `x`, in one font and style.

    `style.size` is the size as set, after any shrinking. Each space is widened by `stretch` points.
    """

    x: float
    width: float
    font: "Font"
    style: Style
    words: tuple[Word, ...]
    stretch: float = 0
    link: str | None = None


class InlineIcon(NamedTuple):
    """An icon in a line. `box` is from the line's origin on the baseline; `style` is the text's."""

    box: Box
    icon: Icon
    style: Style
    link: str | None = None


class TextShadow(NamedTuple):
    color: Color
    blur: float
    dx: float
    dy: float


class Line(NamedTuple):
    """Runs in order from left to right, with alignment already in their `x`.

    The line takes `ascent` above its baseline and `descent` below, leading included. `x` and
    `width` span its content.
    """

    runs: tuple[Run | InlineIcon, ...]
    x: float
    width: float
    ascent: float
    descent: float
    text: str  # in reading order
    missing: str = ""  # characters that no font has


@dataclass(frozen=True, slots=True)
class TextBlock:
    """Lines, each with the y of its baseline, measured from the top left of their box."""

    lines: tuple[tuple[float, Line], ...]
    scale: float = 1  # how far the type was shrunk
    overflow: bool = False  # too tall, or a word too wide, even at the smallest size
    missing: str = ""  # characters that no font has
    tracks: tuple[Track, ...] = ()  # one for each line of curved text, whose `x` runs along it
    shadow: TextShadow | None = None

    @property
    def text(self) -> str:
        return "\n".join(line.text for _, line in self.lines)
