"""Icon sets that a designer adds: the zip from game-icons.net, or an Iconify JSON file."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from pnp.findings import InputError

_MAX_ICON_BYTES = 5_000_000
_MAX_ALIAS_DEPTH = 20
_BACKGROUND = re.compile(rb'<path\b[^>]*\bd="M0[ ,]0h512v512H0V?0?z"[^>]*?(?:/>|>\s*</path>)', re.I)
_FILL = re.compile(rb'\bfill="(?!none)[^"]*"')


class IconCredit(NamedTuple):
    """Who made an icon, the set that it is from, and the terms of its use. Any may be unknown."""

    author: str
    source: str
    licence: str
    url: str = ""


class PackedIcon(NamedTuple):
    """An icon in a set. `name` is the one that finds it alone; `read` gives its file's bytes."""

    name: str
    credit: IconCredit
    read: Callable[[], bytes]


IconPack = dict[str, list[PackedIcon]]  # by every name that may find them, in lower case


def read_game_icons(data: bytes, label: str) -> IconPack:
    """Read a zip that has a folder for each author, as game-icons.net's has."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise InputError("damaged-file", f"{label} is damaged; download it again") from None
    paths = {PurePosixPath(e.filename.replace("\\", "/")): e for e in archive.infolist()}
    paths = {path: e for path, e in paths.items() if not path.name.startswith(".")}
    drawn = [path for path in paths if path.suffix.lower() == ".svg" and path.parent.name]
    if not any(path.name.lower() == "license.txt" or "1x1" in path.parts for path in paths):
        message = f"{label} isn't the zip from game-icons.net; unzip its pictures beside it"
        raise InputError("bad-picture", message)
    if not drawn:
        raise InputError("bad-picture", f"{label} has no SVG icons; download the SVG zip instead")
    pack: IconPack = {}
    for path in drawn:
        author, name = path.parent.name.lower(), path.stem.lower()
        if f"{author}:{name}" not in pack:  # the same icon in other colours
            who = author.replace("-", " ").title()
            credit = IconCredit(who, "game-icons.net", "CC BY 3.0", "https://game-icons.net")
            read = partial(_read_game_icon, archive, paths[path], label)
            for key in name, f"game-icons:{name}", f"{author}:{name}":
                pack.setdefault(key, []).append(PackedIcon(f"{author}:{name}", credit, read))
    return pack


def _read_game_icon(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, label: str) -> bytes:
    """Read an icon as black on nothing, whichever colours it was downloaded in."""
    if entry.file_size > _MAX_ICON_BYTES:
        raise InputError("too-large", f"{entry.filename} in {label} is too large for an icon")
    try:
        data = archive.read(entry)
    except Exception:  # zipfile and zlib fail on damaged bytes in many ways
        raise InputError("damaged-file", f"{label} is damaged; download it again") from None
    if "badges" in PurePosixPath(entry.filename).parts:  # these have two colours
        return data
    return _FILL.sub(b'fill="#000"', _BACKGROUND.sub(b"", data))


class _IconifyShape(BaseModel):
    body: str = ""
    parent: str = ""
    left: float = 0
    top: float = 0
    width: float = Field(16, gt=0)
    height: float = Field(16, gt=0)
    rotate: int = 0  # in quarter turns
    is_mirrored: bool = Field(False, alias="hFlip")
    is_upside_down: bool = Field(False, alias="vFlip")


class _IconifyLink(BaseModel):
    name: str = ""
    title: str = ""
    url: str = ""


class _IconifyInfo(BaseModel):
    name: str = ""
    author: _IconifyLink = _IconifyLink()
    license: _IconifyLink = _IconifyLink()


class _IconifySet(_IconifyShape):
    prefix: str
    icons: dict[str, _IconifyShape]
    aliases: dict[str, _IconifyShape] = {}
    info: _IconifyInfo = _IconifyInfo()


def read_iconify(data: bytes, label: str) -> IconPack:
    """Read an icon set in Iconify's JSON format."""
    try:
        found = _IconifySet.model_validate_json(data.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as failure:
        first = failure.errors()[0]
        where = ".".join(map(str, first["loc"]))
        why = f"{where}: {first['msg']}" if where else first["msg"]
        message = f"{label} isn't an Iconify icon set ({why}); download it again"
        raise InputError("damaged-file", message) from None
    info, pack = found.info, IconPack()
    credit = IconCredit(
        info.author.name, info.name or found.prefix, info.license.title, info.author.url
    )
    for name in found.aliases | found.icons:
        full = f"{found.prefix}:{name}".lower()
        icon = PackedIcon(full, credit, partial(_write_iconify_svg, found, name, label))
        pack[full], pack[name.lower()] = [icon], [icon]
    return pack


def _write_iconify_svg(found: _IconifySet, name: str, label: str) -> bytes:
    chain: list[_IconifyShape] = []
    while name not in found.icons:
        if name not in found.aliases or len(chain) > _MAX_ALIAS_DEPTH:
            raise InputError("damaged-file", f"{label} lacks the icon {name!r}; download it again")
        chain.append(found.aliases[name])
        name = chain[-1].parent
    chain.append(found.icons[name])
    left, top, width, height = (
        getattr(next((shape for shape in chain if key in shape.model_fields_set), found), key)
        for key in ("left", "top", "width", "height")
    )
    turns = sum(shape.rotate for shape in chain)
    across = (-1) ** sum(shape.is_mirrored for shape in chain)
    down = (-1) ** sum(shape.is_upside_down for shape in chain)
    centre = f"translate({-left - width / 2} {-top - height / 2})"
    width, height = (height, width) if turns % 2 else (width, height)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="{-width / 2} {-height / 2} {width} {height}" color="#000">'
        f'<g transform="rotate({90 * turns}) scale({across} {down}) {centre}">'
        f"{chain[-1].body}</g></svg>"
    ).encode()
