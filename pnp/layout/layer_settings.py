"""The settings of a layer that have parts of their own: a loop, a texture, a bevel, a shadow."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import (
    Field,
    PlainValidator,
    WithJsonSchema,
)

from pnp.expressions.language import Expression, ExpressionSetting, Template
from pnp.layout import length_values as lengths
from pnp.layout import values as v
from pnp.settings.model import Model


class LayerSettings(Model):
    """Settings that may hold expressions."""

    def expressions(self) -> Iterator[Expression | Template]:
        """Yield every expression in these settings, but not those of inner layers or paragraphs."""
        for name in self.model_fields_set:
            value = getattr(self, name)
            if isinstance(value, v.SettingValue):
                yield from value.templates
            elif isinstance(value, LayerSettings):
                yield from value.expressions()
            elif isinstance(value, Expression | Template):
                yield value


def _parse_each(value: object) -> Expression | v.SettingValue[object]:
    return Expression(value) if isinstance(value, str) else v.SettingValue(value, lambda x: x)


Each = Annotated[
    Expression | v.SettingValue[object],
    PlainValidator(_parse_each),
    WithJsonSchema({"type": ["string", "integer", "array"]}),
]


class LoopSetting(LayerSettings):
    """A loop over the items of a list, or from 1 up to a number."""

    each: Each
    alias: str = Field("item", alias="as")
    where: ExpressionSetting | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return data if isinstance(data, dict) else {"each": data}


class RepeatSetting(LoopSetting):
    step: lengths.PointValue | None = None
    columns: int | None = Field(None, ge=1)
    align: Literal["start", "center", "end"] = "start"


class GridSetting(LayerSettings):
    """Cells in a group's box, in each of which its layers are drawn."""

    columns: int = Field(ge=1, le=100)
    rows: int = Field(ge=1, le=100)
    shape: Literal["square", "hexagon", "pointed-hexagon"] = "square"
    gap: lengths.ExtentValue | None = None
    cells: ExpressionSetting | None = None
    stroke: v.ColorValue | None = None
    stroke_width: lengths.ExtentValue | None = None


class TextureSetting(LayerSettings):
    src: v.NameValue
    strength: v.ShareValue | None = None
    scale: v.FactorValue | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return data if isinstance(data, dict) else {"src": data}


class BevelSetting(LayerSettings):
    width: lengths.ExtentValue
    strength: v.SignedValue | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return data if isinstance(data, dict) else {"width": data}


class ShadowSetting(LayerSettings):
    color: v.ColorValue | None = None
    blur: lengths.ExtentValue | None = None
    offset: lengths.OffsetValue | None = None
    inside: bool = False

    @classmethod
    def expand(cls, data: object) -> object:
        return {True: {}, False: {"color": "none"}}[data] if isinstance(data, bool) else data
