"""The art that a face can show: pictures, vector drawings and icons. They compare by content."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from pnp.colors import Color
from pnp.geometry import Outline


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture that is placed as pixels. Its size is as seen, after any EXIF rotation.

    `source` is the file, or its bytes. An SVG has no resolution: it is drawn at the size needed.
    """

    digest: str
    format: Literal["jpeg", "raster", "svg"] = field(compare=False)
    width: float = field(compare=False)
    height: float = field(compare=False)
    name: str = field(compare=False, repr=False)
    source: Path | bytes = field(compare=False, repr=False)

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

    @property
    def is_all_black(self) -> bool:
        """Whether it is all black, and so takes the colour of the text round it."""
        fills = [part.fill for part in self.parts if part.fill]
        strokes = [part.stroke.color for part in self.parts if part.stroke]
        return all(color[:3] == (0, 0, 0) for color in fills + strokes)


Art = Picture | Drawing


@dataclass(frozen=True, slots=True)
class Icon:
    """Art with a name. With a `color` it is a silhouette in that colour."""

    name: str
    art: Art
    color: Color | None = None

    @property
    def aspect(self) -> float:
        return self.art.width / self.art.height
