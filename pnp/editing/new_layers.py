"""The settings that a new layer starts with."""

from typing import Any

from pnp.editing.dragging import tidy
from pnp.geometry import Point
from pnp.units import Size

_GREY = "#8a97a3"
_SAMPLE_TEXT = {"kind": "text", "text": "Text", "size": 10, "min_size": 6}

# Each kind's width and height, in shares of the face's shorter side, and its settings.
_KINDS: dict[str, tuple[float, float, dict[str, Any]]] = {
    "text": (0.6, 0.14, _SAMPLE_TEXT | {"align": "center", "valign": "middle"}),
    "image": (0.6, 0.45, {"src": ""}),
    "icon": (0.2, 0.2, {"src": "mdi:star"}),
    "frame": (0.6, 0.3, {"fill": "#f5eedc", "radius": 2, "shadow": True}),
    "rectangle": (0.4, 0.2, {"fill": _GREY}),
    "ellipse": (0.25, 0.25, {"fill": _GREY}),
    "polygon": (0.25, 0.25, {"sides": 6, "fill": _GREY}),
    "path": (0.25, 0.25, {"path": "M0 0 H10 V7 L5 10 L0 7 Z", "stretch_path": True, "fill": _GREY}),
    "line": (0.6, 0, {"stroke_width": 0.35}),
    "qr": (0.3, 0.3, {"text": "https://example.com"}),
    "group": (0.6, 0.3, {"layers": []}),
    "stack": (0.6, 0.3, {"gap": 1, "layers": [_SAMPLE_TEXT, _SAMPLE_TEXT]}),
}
NEW_KINDS = tuple(_KINDS)


def make_layer(kind: str, design: Size, at: Point, settings: dict[str, Any]) -> dict[str, Any]:
    """Make a layer whose middle is as near `at` as the face allows. Both are in the design's mm."""
    across, down, usual = _KINDS[kind]
    width, height = round(across * min(design)), round(down * min(design))
    margin = 0.07 * min(design)
    x, y = (
        tidy(max(min(middle - side / 2, whole - side - margin), margin), 1)
        for middle, side, whole in zip(at, (width, height), design, strict=True)
    )
    place = (
        {"from": [x, y], "to": [tidy(x + width), y]}
        if kind == "line"
        else {"box": [x, y, width, height]}
    )
    named = {"name": settings["name"]} if "name" in settings else {}
    return named | {"kind": kind} | place | usual | settings
