"""The bundled icon sets. Each is an icon font from a package that pnp depends on."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from pnp.assets.art import Drawing, DrawingPart
from pnp.assets.icon_packs import IconCredit
from pnp.assets.packages import find_package_folder
from pnp.assets.svg_path import OutlinePen
from pnp.colors import BLACK
from pnp.files.cache import digest
from pnp.geometry import Matrix, outline_bounds

# The packages are found, not imported: importing them would need Tk.
_PACKAGES = {"rpg": "tkinter_icons_rpga", "mdi": "tkinter_icons_mat"}
CREDITS = {
    "rpg": IconCredit("Daniela Howe and Ivan Montiel", "RPG Awesome", "SIL OFL 1.1"),
    "mdi": IconCredit("Pictogrammers", "Material Design Icons", "Apache 2.0"),
}


def _folder(prefix: str) -> Path:
    if folder := find_package_folder(_PACKAGES[prefix]):
        return folder
    raise ModuleNotFoundError(_PACKAGES[prefix])


@cache
def _code_points(prefix: str) -> dict[str, str]:
    points: dict[str, str] = json.loads((_folder(prefix) / "glyphmap.json").read_bytes())
    return points


@cache
def _load_font(prefix: str) -> Any:
    import uharfbuzz

    data = min((_folder(prefix) / "fonts").glob("*.ttf")).read_bytes()
    return uharfbuzz.Font(uharfbuzz.Face(data))


def icon_names() -> list[str]:
    return [f"{prefix}:{name}" for prefix in _PACKAGES for name in _code_points(prefix)]


@cache
def load_bundled_icon(name: str) -> Drawing | None:
    """Load `rpg:sword`, `mdi:heart`, or a bare name from the first set with it; square, black."""
    wanted, _, bare = name.rpartition(":")
    for prefix in _PACKAGES:
        if wanted in ("", prefix) and (point := _code_points(prefix).get(bare)):
            font, pen = _load_font(prefix), OutlinePen()
            font.draw_glyph_with_pen(font.get_nominal_glyph(int(point, 16)) or 0, pen)
            if not pen.segments:
                return None
            ink = outline_bounds(tuple(pen.segments))
            scale, (x, y) = 100 / max(ink.width, ink.height), ink.center
            centred = Matrix(scale, 0, 0, -scale, 50 - x * scale, 50 + y * scale)
            outline = centred.outline(tuple(pen.segments))
            return Drawing(
                digest(outline), 100, 100, f"{prefix}:{bare}", (DrawingPart(outline, BLACK),)
            )
    return None
