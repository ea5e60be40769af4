"""Rewrite any CSS colour as one that the converter knows."""

import re
from functools import lru_cache

from PIL import ImageColor

COLOR_PROPERTIES = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"}

_KEYWORDS = ("none", "inherit", "transparent", "context-fill", "context-stroke")
_HEX = re.compile("#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_PRESS_COLOR = re.compile(r"\s+(?:icc-color|icc-named-color|device-cmyk|cielab|cielchab)\(.*")
_SERVER = re.compile(r"(url\([^)]*\))\s*(.*)", re.DOTALL)
_MIX = re.compile(
    r"color-mix\(in ([\w-]+), ?((?:[^,()]|\([^()]*\))+?)(?: ([\d.]+)%)?, ?(.+?)(?: ([\d.]+)%)?\)"
)


@lru_cache(maxsize=4096)
def plain_paint(value: str) -> str | None:
    """Rewrite a colour or a paint, or give None if it is neither."""
    if server := _SERVER.fullmatch(value):
        return f"{server[1]} {plain_paint(server[2]) or ''}".strip() if server[2] else value
    color = _PRESS_COLOR.sub("", " ".join(value.lower().split()))  # its sRGB twin comes first
    if color == "currentcolor":
        return "currentColor"
    if color == "rebeccapurple":
        return "#663399"
    if color in _KEYWORDS or color in ImageColor.colormap or _HEX.fullmatch(color):
        return color
    from coloraide import Color  # slow to import, and few files need it

    try:
        if mix := _MIX.fullmatch(color):
            space, first, share, second, other = mix.groups()
            part = float(other) / 100 if other else 1 - float(share or 50) / 100
            parsed = Color(first).mix(second, part, space=space)
        else:
            parsed = Color(color)
    except (ValueError, ArithmeticError):
        return None
    return parsed.convert("srgb").clip().to_string(hex=True)
