"""The form for a settings model, made from the model itself so that it has every key."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, WithJsonSchema

from pnp.expressions.language import ExpressionSetting, Template, TemplateSetting
from pnp.findings import InputError
from pnp.layout import layers
from pnp.layout import length_values as lengths
from pnp.layout import values as v
from pnp.layout.layer_settings import Each
from pnp.project.ruleset import PaperSize
from pnp.settings.model import CardSize, ColorSetting
from pnp.units import CARD_SIZES, PAPERS

FormEntry = dict[str, Any]

_CONTROLS: dict[str, tuple[Any, ...]] = {
    "color": (v.ColorValue, ColorSetting),
    "fill": (v.FillValue,),
    "box": (lengths.AreaValue,),
    "switch": (v.BoolValue,),
    "number": (v.AngleValue, v.ShareValue, v.SignedValue, v.FactorValue, v.ZoomValue, v.SidesValue),
    "length": (
        *(lengths.ExtentValue, lengths.CurveValue, lengths.TypeSizeValue),
        *(lengths.LeastWidthValue, lengths.LeastHeightValue),
    ),
    "list": (
        *(lengths.PointValue, lengths.OffsetValue, lengths.RadiusValue, lengths.DashValue),
        *(lengths.PaddingValue, lengths.InsetValue, v.FocusValue, v.NamesValue),
    ),
    "words": (TemplateSetting,),
    "expression": (ExpressionSetting, Each),
    "size": (CardSize, PaperSize),
}
_BY_KEY = {"font": "font", "heading_font": "font", "mask": "picture", "when": "condition"}
_BY_OWNER: dict[tuple[str, str], FormEntry] = {
    ("ImageLayer", "src"): {"control": "picture"},
    ("FrameLayer", "src"): {"control": "picture"},
    ("IconLayer", "src"): {"control": "icon"},
    ("TextureSetting", "src"): {"control": "text", "options": layers.TEXTURES},
}
_CORNERS = ("top left", "top", "top right", "left", "center", "right", "bottom left", "bottom")
_SUGGESTED = {
    "weight": ("light", "regular", "medium", "semibold", "bold", "black"),
    "anchor": (*_CORNERS, "bottom right"),
    "focus": (*_CORNERS, "bottom right"),
}


def _describe_type(hint: Any) -> FormEntry:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        for control, aliases in _CONTROLS.items():
            if any(get_args(alias)[1] is part for alias in aliases for part in parts[1:]):
                sizes = {"options": [*CARD_SIZES, *PAPERS]} if control == "size" else {}
                return {"control": control, **sizes}
        schemas = [part.json_schema or {} for part in parts if isinstance(part, WithJsonSchema)]
        if named := [s["anyOf"][0]["enum"] for s in schemas if "enum" in s.get("anyOf", [{}])[0]]:
            return {"control": "size", "options": named[0]}  # one of these, or typed freely
        if schema := next((schema for schema in schemas if "examples" in schema), None):
            is_closed = schema["type"] == ["string"]
            return {"control": "choice" if is_closed else "length", "options": schema["examples"]}
        return _describe_type(parts[0])
    if origin in (Union, UnionType):
        kinds = [_describe_type(part) for part in parts if part is not NoneType]
        return kinds[0] if len(kinds) == 1 else {"control": "text"}
    if origin is Literal:
        return {"control": "choice", "options": list(parts)}
    if origin in (tuple, list) and _is_model(parts[0]):
        return {"control": "parts", "entries": describe_model(parts[0])}
    if _is_model(hint):
        return {"control": "part", "entries": describe_model(hint), "short": _short_key(hint)}
    simple = {bool: "switch", int: "number", float: "number", tuple: "list", list: "list"}
    return {"control": simple.get(origin or hint, "text")}


def _takes_expression(hint: Any) -> bool:
    if get_origin(hint) is v.SettingValue or hint is Template:
        return True
    return get_origin(hint) in (Annotated, Union, UnionType) and any(
        map(_takes_expression, get_args(hint))
    )


def _is_model(hint: Any) -> bool:
    return get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, BaseModel)


def _short_key(model: Any) -> str | None:
    """Give the key that a lone value stands for, as in `texture: paper`."""
    try:
        expanded = model.expand("\0")
    except InputError:  # its short form isn't text
        return None
    return (
        next((k for k in expanded if expanded[k] == "\0"), None)
        if isinstance(expanded, dict)
        else None
    )


@cache
def describe_model(model: type[BaseModel]) -> list[FormEntry]:
    """List a model's keys, but for inner layers, each with the `control` that edits it."""
    hints, entries = get_type_hints(model, include_extras=True), []
    for name, field in model.model_fields.items():
        key = field.alias or name
        if key not in ("kind", "layers", "panel", "format"):
            entry = {"key": key, **_describe_type(hints[name])}
            entry |= {"control": _BY_KEY[key]} if key in _BY_KEY else {}
            entry |= {"options": _SUGGESTED[key]} if key in _SUGGESTED else {}
            entry |= _BY_OWNER.get((model.__name__, key), {})
            usual = field.default if isinstance(field.default, bool | int | float | str) else None
            entry["bindable"] = _takes_expression(hints[name]) and key != "box"
            entries.append(entry | {"usual": usual, "required": field.is_required()})
    return entries


def layer_forms() -> dict[str, list[FormEntry]]:
    """Give the form for each kind of layer."""
    models = get_args(get_args(layers.AnyLayer)[0])
    return {get_args(m.model_fields["kind"].annotation)[0]: describe_model(m) for m in models}
