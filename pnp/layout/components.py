"""A game's pieces other than its cards: tokens, trackers, larger cards."""

import math
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from pnp.findings import InputError
from pnp.geometry import Box, Outline, ellipse, polyline
from pnp.settings.model import CardSize, Model
from pnp.units import parse_length

# What a build writes itself, and what Windows won't have as a file's name.
_RESERVED_NAMES = re.compile(
    r"cards.*|deck-.*|rulebook|booklet|reference|box|proof|sheets|con|prn|aux|nul|com\d|lpt\d"
)


def _check_file_name(value: str) -> str:
    name = value.removesuffix(".pdf")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", name) or _RESERVED_NAMES.fullmatch(name):
        hint = "use small letters and hyphens, like tokens"
        raise InputError("bad-value", f"{value!r} can't name a file of components; {hint}")
    return name


class Component(Model):
    """A piece that isn't a card. `values` are names for its templates, which others may share."""

    name: str
    size: CardSize
    shape: Literal["rectangle", "square", "round", "hexagon"] = "rectangle"
    front: str
    back: str | None = None
    count: int = Field(1, ge=0, le=10_000)
    file: Annotated[str, AfterValidator(_check_file_name)] = "tokens"
    values: dict[str, object] = Field(default_factory=dict)

    @classmethod
    def expand(cls, data: object) -> object:
        """Take one length as a diameter, a side, or a hexagon's width across its corners."""
        size = data.get("size") if isinstance(data, dict) else None
        lone = isinstance(size, int | float) or (
            isinstance(size, str) and re.fullmatch(r"[\d./]+\s*(mm|cm|in|pt)?", size)
        )
        if isinstance(data, dict) and lone:
            width = parse_length(size)
            height = width * math.sqrt(3) / 2 if data.get("shape") == "hexagon" else width
            return {**data, "size": [f"{width}pt", f"{height}pt"]}
        return data

    @property
    def die(self) -> Outline | None:
        """The cut line, unless it is the trim's rectangle."""
        width, height = self.size
        if self.shape == "round":
            return ellipse(Box(0, 0, width, height))
        if self.shape != "hexagon":
            return None
        corners = (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)
        upright = [(y, x) for x, y in corners] if height > width else corners
        return polyline([(x * width, y * height) for x, y in upright], closed=True)
