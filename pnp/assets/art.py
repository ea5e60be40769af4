"""The art that a face can show: pictures, vector drawings and icons. They compare by content."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from pnp.colors import Color
from pnp.findings import Finding, Place
from pnp.geometry import Outline

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp", ".tif", ".tiff")
# These are often a picture's master copy or a document, so they count only where none above does.
OTHER_PICTURE_SUFFIXES = (".avif", ".heic", ".heif", ".psd", ".pdf", ".ai")
ALL_PICTURE_SUFFIXES = PICTURE_SUFFIXES + OTHER_PICTURE_SUFFIXES

ArtWarning = tuple[str, str]  # a finding's code and its message


class SvgOrigin(NamedTuple):
    """An SVG as it was saved, for print records, which mustn't depend on how it is drawn.

    `uses` hashes the pictures and letters that it takes from outside. `open_link` opens a picture
    that it names, and is None for an SVG that pnp itself provides.
    """

    data: bytes
    uses: str = ""
    open_link: "Callable[[str], Picture] | None" = None


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture from a file. Its size is in pixels and as seen, after any EXIF rotation.

    `source` is the file, or its bytes. For vector art that is a PDF, of which it is a `page`: an
    SVG is converted when it is opened. `detail` is then the pixels that the coarsest picture
    within it would have across the whole.
    """

    digest: str
    format: Literal["jpeg", "raster", "svg", "pdf"] = field(compare=False)
    width: float = field(compare=False)
    height: float = field(compare=False)
    name: str = field(compare=False, repr=False)
    source: Path | bytes = field(compare=False, repr=False)
    page: int = 0
    detail: float | None = field(default=None, compare=False, repr=False)
    warnings: tuple[ArtWarning, ...] = field(default=(), compare=False, repr=False)
    svg: SvgOrigin | None = field(default=None, compare=False, repr=False)

    @property
    def is_vector(self) -> bool:
        return self.format in ("svg", "pdf")

    @property
    def pixels_across(self) -> float | None:
        """How many pixels span its width, or None if it has none."""
        return self.detail if self.is_vector else self.width

    def read(self) -> bytes:
        return self.source if isinstance(self.source, bytes) else self.source.read_bytes()


@dataclass(frozen=True, slots=True)
class Stroke:
    """How a line is drawn."""

    color: Color
    width: float
    dash: tuple[float, ...] = ()
    cap: Literal["butt", "round", "square"] = "butt"
    join: Literal["miter", "round", "bevel"] = "miter"
    miter_limit: float = 4


@dataclass(frozen=True, slots=True)
class DrawingPart:
    """One path of a drawing, with its fill and stroke."""

    outline: Outline
    fill: Color | None
    stroke: Stroke | None = None
    even_odd: bool = False

    def recolor(self, change: Callable[[Color], Color]) -> "DrawingPart":
        stroke = self.stroke and replace(self.stroke, color=change(self.stroke.color))
        return replace(self, fill=self.fill and change(self.fill), stroke=stroke)


@dataclass(frozen=True, slots=True)
class Drawing:
    """Flat vector art in a box from (0, 0) to (width, height), y down."""

    digest: str
    width: float = field(compare=False)
    height: float = field(compare=False)
    name: str = field(compare=False, repr=False)
    parts: tuple[DrawingPart, ...] = field(compare=False, repr=False)
    warnings: tuple[ArtWarning, ...] = field(default=(), compare=False, repr=False)
    svg: SvgOrigin | None = field(default=None, compare=False, repr=False)

    @property
    def is_all_black(self) -> bool:
        """Whether it is all black, and so takes the colour of the text round it."""
        fills = [part.fill for part in self.parts if part.fill]
        strokes = [part.stroke.color for part in self.parts if part.stroke]
        return all(color[:3] == (0, 0, 0) for color in fills + strokes)


Art = Picture | Drawing


def art_findings(art: Art) -> list[Finding]:
    """The art's warnings, as findings at its own file."""
    return [Finding("warning", code, message, Place(art.name)) for code, message in art.warnings]


@dataclass(frozen=True, slots=True)
class Icon:
    """Art with a name. With a `color` it is a silhouette in that colour."""

    name: str
    art: Art
    color: Color | None = None

    @property
    def aspect(self) -> float:
        return self.art.width / self.art.height
