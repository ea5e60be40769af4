"""The layers of a face template, as written in YAML."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    model_validator,
)

from pnp.expressions.language import ExpressionSetting, Template, TemplateSetting
from pnp.findings import InputError, Place
from pnp.layout import length_values as lengths
from pnp.layout import values as v
from pnp.layout.layer_settings import (
    BevelSetting,
    GridSetting,
    LayerSettings,
    LoopSetting,
    RepeatSetting,
    ShadowSetting,
    TextureSetting,
)
from pnp.settings.model import one_or_more
from pnp.values import BOLD_OFF, BOLD_ON, ITALIC_OFF, ITALIC_ON

TEXTURES = ("grain", "paper", "parchment", "linen", "stone", "metal", "wood")


class Layer(LayerSettings):
    name: str | None = None
    style: str | list[str] | None = None
    before: str | None = None
    when: ExpressionSetting | None = None
    repeat: RepeatSetting | None = None
    rotate: v.AngleValue | None = None
    flip: Literal["horizontal", "vertical", "both"] | None = None
    opacity: v.ShareValue | None = None
    blend: v.BlendValue | None = None
    width: lengths.WidthValue | None = None
    height: lengths.HeightValue | None = None
    min_width: lengths.LeastWidthValue | None = None
    min_height: lengths.LeastHeightValue | None = None

    def children(self) -> "tuple[AnyLayer | TextParagraph, ...]":
        return ()

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that this layer's expressions read. With none, it is the same on every card."""
        own = frozenset(name for source in self.expressions() for name in source.names)
        return own.union(*(part.names for part in self.children()))

    @cached_property
    def origin(self) -> Place:
        return self.place_of()

    @cached_property
    def position_names(self) -> frozenset[str]:
        """The names that decide where the layer lies."""
        values = filter(None, (getattr(self, "box", None), self.rotate))
        return frozenset(name for value in values for name in value.names)


class PlacedLayer(Layer):
    """A layer that lies in a box: its own, or the one that a stack gives it."""

    box: lengths.AreaValue | None = None
    anchor: v.FocusValue | None = None
    inset: lengths.InsetValue | None = None


class BoxedLayer(PlacedLayer):
    """A layer that draws something in its box, and needs one unless it is in a stack."""

    bleed: bool = False


class ClipSettings(LayerSettings):
    """The outline that a frame, picture or group is cut to; by default, its box."""

    radius: lengths.RadiusValue | None = None
    sides: v.SidesValue | None = None
    star: v.ShareValue | None = None
    path: v.PathValue | None = None
    stretch_path: bool = False


class FrameLayer(BoxedLayer, ClipSettings):
    kind: Literal["frame"]
    fill: v.FillValue | None = None
    src: v.NameValue | None = None
    slice: v.ShareValue | None = None
    texture: TextureSetting | None = None
    border: v.FillValue | None = None
    border_width: lengths.ExtentValue | None = None
    bevel: BevelSetting | None = None
    shadow: ShadowSetting | None = None
    mask: v.NameValue | None = None
    extend_edges: bool = False


class ImageLayer(BoxedLayer, ClipSettings):
    kind: Literal["image"]
    src: v.NameValue
    fit: v.FitValue | None = None
    focus: v.FocusValue | None = None
    zoom: v.ZoomValue | None = None
    extend_edges: bool = False
    color: v.FillValue | None = None
    hide: v.NamesValue | None = None
    mirror: bool | None = None


class IconLayer(BoxedLayer):
    kind: Literal["icon"]
    src: v.NameValue
    color: v.FillValue | None = None
    mirror: bool | None = None


class StrokeSettings(LayerSettings):
    stroke: v.ColorValue | None = None
    stroke_width: lengths.ExtentValue | None = None
    dash: lengths.DashValue | None = None


class RectangleLayer(BoxedLayer, StrokeSettings):
    kind: Literal["rectangle"]
    fill: v.FillValue | None = None
    radius: lengths.RadiusValue | None = None


class EllipseLayer(BoxedLayer, StrokeSettings):
    kind: Literal["ellipse"]
    fill: v.FillValue | None = None


class PolygonLayer(BoxedLayer, StrokeSettings):
    kind: Literal["polygon"]
    fill: v.FillValue | None = None
    sides: v.SidesValue
    star: v.ShareValue | None = None


class PathLayer(BoxedLayer, StrokeSettings):
    kind: Literal["path"]
    fill: v.FillValue | None = None
    path: v.PathValue
    stretch_path: bool = False


class QrLayer(BoxedLayer):
    kind: Literal["qr"]
    text: TemplateSetting
    color: v.ColorValue | None = None
    fill: v.ColorValue | None = None


class LineLayer(Layer, StrokeSettings):
    kind: Literal["line"]
    start: lengths.PointValue = Field(alias="from")
    end: lengths.PointValue = Field(alias="to")


_STARRED_EXPRESSION = re.compile(r"(?<![\w*}\\])(\*{1,3})(\{\{[^{}]*\}\})\1(?![\w*{])")
_SWITCHES = {"*": ITALIC_ON + ITALIC_OFF, "**": BOLD_ON + BOLD_OFF}
_SWITCHES["***"] = BOLD_ON + ITALIC_ON + ITALIC_OFF + BOLD_OFF


def replace_stars(text: Template) -> Template:
    """Make stars round a lone `{{ }}` a style: left as stars, they would print round a blank."""

    def switch(match: re.Match[str]) -> str:
        marks = _SWITCHES[match[1]]
        return marks[: len(marks) // 2] + match[2] + marks[len(marks) // 2 :]

    source = _STARRED_EXPRESSION.sub(switch, text.source)
    return text if source == text.source else Template(source, text.place)


MarkupTemplate = Annotated[TemplateSetting, AfterValidator(replace_stars)]


class TextSettings(LayerSettings):
    """The settings of type. A paragraph takes from its layer whatever it doesn't say."""

    font: v.NamesValue | None = None
    size: lengths.TypeSizeValue | None = None
    weight: v.WeightValue | None = None
    bold: v.BoolValue | None = None
    italic: v.BoolValue | None = None
    color: v.ColorValue | None = None
    tracking: v.SignedValue | None = None
    features: v.NamesValue | None = None
    outline: v.ColorValue | None = None
    outline_width: lengths.ExtentValue | None = None
    align: v.AlignValue | None = None
    leading: v.FactorValue | None = None
    spacing: lengths.ExtentValue | None = None
    hyphenate: bool | None = None
    keywords: Literal["plain", "bold", "explained"] | None = None
    quotes: Literal["typed", "typographic"] | None = None


class TextParagraph(TextSettings):
    text: MarkupTemplate
    style: str | list[str] | None = None
    when: ExpressionSetting | None = None
    repeat: LoopSetting | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return data if isinstance(data, dict) else {"text": data}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for source in self.expressions() for name in source.names)


class TextLayer(BoxedLayer, TextSettings):
    kind: Literal["text"]
    text: MarkupTemplate | None = None
    paragraphs: tuple[TextParagraph, ...] = ()
    min_size: lengths.TypeSizeValue | None = None
    valign: v.VAlignValue | None = None
    padding: lengths.InsetValue | None = None
    wrap: bool = True
    shadow: ShadowSetting | None = None
    curve: lengths.CurveValue | None = None
    path: v.PathValue | None = None
    avoid: v.NamesValue | None = None
    avoid_gap: lengths.ExtentValue | None = None

    def children(self) -> tuple[TextParagraph, ...]:
        return self.paragraphs

    @model_validator(mode="after")
    def _check_has_text(self) -> Self:
        if (self.text is None) == (not self.paragraphs):
            raise InputError("missing-key", "a text layer needs either `text` or `paragraphs`")
        if len(shapes := [key for key in ("curve", "path", "avoid") if getattr(self, key)]) > 1:
            message = f"text can't have both `{shapes[0]}` and `{shapes[1]}`; remove one"
            raise InputError("bad-value", message)
        if self.shadow and self.shadow.inside:
            raise InputError("bad-value", "a text's shadow can't be `inside`; remove that")
        return self


class GroupLayer(PlacedLayer, ClipSettings):
    kind: Literal["group"]
    clip: bool = False
    grid: GridSetting | None = None
    as_one: bool = False
    layers: "tuple[AnyLayer, ...]"

    def children(self) -> "tuple[AnyLayer, ...]":
        return self.layers


class StackLayer(PlacedLayer):
    kind: Literal["stack"]
    direction: Literal["column", "row"] = "column"
    gap: lengths.ExtentValue | None = None
    padding: lengths.PaddingValue | None = None
    align: v.AlignValue | None = None
    valign: v.SpreadValue | None = None
    as_one: bool = False
    panel: "Annotated[tuple[AnyLayer, ...], BeforeValidator(one_or_more)]" = ()
    layers: "tuple[AnyLayer, ...]"

    def children(self) -> "tuple[AnyLayer, ...]":
        return self.panel + self.layers


ShapeLayer = RectangleLayer | EllipseLayer | PolygonLayer | PathLayer
AnyLayer = Annotated[
    FrameLayer
    | ImageLayer
    | IconLayer
    | ShapeLayer
    | LineLayer
    | TextLayer
    | GroupLayer
    | StackLayer
    | QrLayer,
    Field(discriminator="kind"),
]
