"""Find font files: in the project, in installed packages and on the system."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from pnp.files.cache import cached, digest
from pnp.files.lookup import Files
from pnp.text.typeface import FONT_SUFFIXES, DamagedFontError, Typeface, read_typefaces

_PACKAGE_PREFIX = "fontpkg_"
_DESKTOP_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_MAX_FOLDER_DEPTH = 3  # folders below art/fonts/, enough for an unzipped download


def fold_font_name(name: str) -> str:
    """A font's name without its case, spaces and punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def find_project_fonts(files: Files) -> list[Path]:
    """Find the font files in art/, and in art/fonts/ and the folders below that."""

    def inside(folder: Path, depth: int) -> Iterator[Path]:
        for name in files.names(folder):
            if name.startswith((".", "__MACOSX")):
                continue
            if name.lower().endswith(FONT_SUFFIXES):
                yield folder / name
            elif depth <= _MAX_FOLDER_DEPTH and (depth or name.lower() == "fonts"):
                yield from inside(folder / name, depth + 1)

    homes = [name for name in files.names(files.root) if name.lower() == "art"]
    return [path for home in homes for path in inside(files.root / home, 0)]


def find_font_packages() -> dict[str, Path]:
    """Find the folders of the installed `fontpkg` families, by folded name."""
    found: dict[str, Path] = {}
    for home in filter(os.path.isabs, sys.path):
        with suppress(OSError), os.scandir(home) as entries:
            for name in sorted(entry.name for entry in entries):
                if name.startswith(_PACKAGE_PREFIX) and name.isidentifier():
                    family = fold_font_name(name.removeprefix(_PACKAGE_PREFIX))
                    found.setdefault(family, Path(home, name))
    return found


def read_folder_typefaces(folder: Path | None) -> tuple[Typeface, ...]:
    paths = _find_font_files(folder) if folder else []
    return tuple(face for path in paths for face in _read_typefaces_or_skip(path))


def system_font_folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home raises where there is none
    platform: str = sys.platform
    if platform == "win32":
        local = Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local")
        windows = Path(os.environ.get("WINDIR") or "C:/Windows")
        return [local / "Microsoft" / "Windows" / "Fonts", windows / "Fonts"]
    if platform == "darwin":
        downloaded = Path("/System/Library").glob("Assets*/com_apple_MobileAsset_Font*")
        shared = [Path("/Library/Fonts"), Path("/System/Library/Fonts")]
        return [home / "Library" / "Fonts", *shared, *sorted(downloaded)]
    own = os.environ.get("XDG_DATA_HOME") or home / ".local" / "share"
    shares = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [home / ".fonts", *(Path(folder, "fonts") for folder in (own, *shares) if folder)]


def stat_system_fonts() -> dict[str, tuple[int, int]]:
    """The size and time of each installed font file."""
    stamps: dict[str, tuple[int, int]] = {}
    for folder in system_font_folders():
        for path in _find_font_files(folder):
            with suppress(OSError):
                info = path.stat()
                stamps[str(path)] = info.st_size, info.st_mtime_ns
    return stamps


def index_system_typefaces() -> list[Typeface]:
    """List every installed face, from an index that is kept until a font file changes."""
    stamps = stat_system_fonts()
    columns = [field.name for field in fields(Typeface)][1:]

    def index() -> bytes:
        rows = [
            [path, *(getattr(face, column) for column in columns)]
            for path in stamps
            for face in _read_typefaces_or_skip(Path(path))
            if not face.family.startswith((".", "LastResort", "Last Resort"))  # macOS's own
        ]
        return json.dumps(rows).encode("ascii")

    rows = json.loads(cached("fonts", digest("system", stamps), index))
    return [Typeface(Path(p), n, name, tuple(names), *rest) for p, n, name, names, *rest in rows]


def _find_font_files(folder: Path) -> list[Path]:
    paths = (f"{home}{os.sep}{name}" for home, _, names in os.walk(folder) for name in names)
    return [Path(path) for path in sorted(paths) if path.lower().endswith(_DESKTOP_SUFFIXES)]


def _read_typefaces_or_skip(path: Path) -> list[Typeface]:
    with suppress(OSError, DamagedFontError):
        return read_typefaces(path)
    return []
