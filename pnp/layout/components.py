"""A game's pieces other than its cards: tokens, tiles, boards, standees and dice."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field, WithJsonSchema, model_validator

from pnp.cards.fields import Field as CardField
from pnp.cards.rules import CardRule
from pnp.faces import DIE_SHAPES
from pnp.findings import InputError, suggest
from pnp.geometry import Box, Outline, ellipse, hexagon, is_regular_hexagon
from pnp.settings.model import CardSize, Model
from pnp.spreadsheets.source import Source
from pnp.units import parse_length

SHAPES = ("rectangle", "square", "round", "hexagon", "standee", *DIE_SHAPES)

_SHAPE_SCHEMA = WithJsonSchema(
    {"anyOf": [{"enum": list(SHAPES)}, {"type": "string", "pattern": r"\.[Ss][Vv][Gg]$"}]}
)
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


def _check_shape(shape: str) -> str:
    if shape.lower() not in SHAPES and not shape.lower().endswith(".svg"):
        hint = suggest(shape, SHAPES)
        raise InputError(
            "bad-value", f"there is no shape {shape!r}, and it names no .svg file{hint}"
        )
    return shape.lower() if shape.lower() in SHAPES else shape


class Component(Model):
    """A piece that isn't a card. `values` are names for its templates, which others may share."""

    name: str
    size: CardSize
    shape: Annotated[str, AfterValidator(_check_shape), _SHAPE_SCHEMA] = "rectangle"
    front: str
    back: str | None = None
    count: int = Field(1, ge=0, le=10_000)
    file: Annotated[str, AfterValidator(_check_file_name)] = "tokens"
    values: dict[str, object] = Field(default_factory=dict)
    rows: Source | None = None
    cells: Source | None = None
    fields: Mapping[str, CardField] = {}
    rules: tuple[CardRule, ...] = ()
    share_cuts: bool = False

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        faults = {
            "a die's sides are square; give its `size` as one length": self.is_die
            and self.size.width != self.size.height,
            "a die has no `back`; its sheet has a row for each side": self.is_die and self.back,
            "`fields` and `rules` check a sheet; name one as `rows` or `cells`": (
                self.fields or self.rules
            )
            and not (self.rows or self.cells),
            "only regular hexagons can `share_cuts`; give `size` as one length": self.share_cuts
            and not (self.shape == "hexagon" and is_regular_hexagon(self.size)),
        }
        if message := next((message for message, fault in faults.items() if fault), None):
            raise InputError("bad-value", message)
        return self

    @property
    def is_die(self) -> bool:
        return self.shape in DIE_SHAPES

    @property
    def is_drawn(self) -> bool:
        return self.shape not in SHAPES

    @classmethod
    def expand(cls, data: object) -> object:
        """Take one length as a diameter, a side, or a hexagon's width across its corners."""
        size = data.get("size") if isinstance(data, dict) else None
        lone = isinstance(size, int | float) or (
            isinstance(size, str) and re.fullmatch(r"[\d./]+\s*(mm|cm|in|pt)?", size)
        )
        if isinstance(data, dict) and lone:
            width, is_hexagon = parse_length(size), str(data.get("shape")).lower() == "hexagon"
            height = width * math.sqrt(3) / 2 if is_hexagon else width
            return {**data, "size": [f"{width}pt", f"{height}pt"]}
        return data

    @property
    def die(self) -> Outline | None:
        """The cut line, of a round or hexagonal one."""
        width, height = self.size
        if self.shape == "round":
            return ellipse(Box(0, 0, width, height))
        return hexagon(Box(0, 0, width, height)) if self.shape == "hexagon" else None
