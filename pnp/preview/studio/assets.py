"""The pictures, fonts and icons that the page offers, and the files that are dropped on it."""

import re
import unicodedata
from contextlib import suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from pydantic import BaseModel, Field

from pnp.assets.art import ALL_PICTURE_SUFFIXES, Drawing
from pnp.assets.icon_sets import icon_names
from pnp.editing.project_editor import FileChange
from pnp.files.lookup import Files
from pnp.findings import InputError, Place, failing_at, job_error
from pnp.layout.art_library import ArtLibrary
from pnp.preview.handlers import JsonObject
from pnp.preview.studio.game_studio import GameStudio
from pnp.text.library import FontLibrary
from pnp.text.typeface import FONT_SUFFIXES

MAX_UPLOAD_BYTES = 40 * 2**20

_MAX_LISTED = 3000
_MAX_ICONS = 96
_MAX_NAME_BYTES = 180
_WINDOWS_DEVICES = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")


class IconSearch(BaseModel):
    words: str = Field("", max_length=100)


def list_assets(studio: GameStudio) -> JsonObject:
    home = studio.editor.root / "art"
    paths = (p for p in home.rglob("*") if p.suffix.lower() in ALL_PICTURE_SUFFIXES)
    pictures = sorted(p.relative_to(home).as_posix() for p in islice(paths, _MAX_LISTED))
    with studio.drawer() as drawer:
        return {"pictures": pictures, "fonts": drawer.resources.fonts.portable_families()}


def search_icons(studio: GameStudio, asked: IconSearch) -> JsonObject:
    """Find icons by name, each as SVG paths for the page to draw itself."""
    words, found = asked.words.casefold().replace(":", " ").split(), list[JsonObject]()
    with studio.drawer() as drawer:
        art = drawer.resources.art
        own = [*art.icon_settings, *art.own_icon_names()]
        names = [name for name in (*own, *icon_names()) if all(w in name for w in words)]
        if words:
            names.sort(key=lambda name: (name not in own, len(name)))
        for name in names[:_MAX_ICONS]:
            with suppress(InputError):
                shape = art.icon(name).art
                parts = shape.parts if isinstance(shape, Drawing) else ()
                paths = [
                    " ".join(f"{s[0]}{' '.join(f'{n:.1f}' for n in s[1:])}" for s in p.outline)
                    for p in parts
                ]
                found.append({"name": name, "size": (shape.width, shape.height), "paths": paths})
    return {"icons": found, "more": max(len(names) - _MAX_ICONS, 0)}


def safe_file_name(typed: str) -> str:
    """Make a name for an uploaded file that is the same on every system, and no markup."""
    path = PurePosixPath(typed.replace("\\", "/"))
    kept = (c if c in " -_" or unicodedata.category(c)[0] in "LMN" else "/" for c in path.stem)
    stem = re.sub("/+", "-", unicodedata.normalize("NFC", "".join(kept)))
    stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")[:80].strip(" -") or "file"
    suffix = re.sub(r"[^\w.]", "", path.suffix.lower())[:10]
    return (f"{stem}-1" if _WINDOWS_DEVICES.fullmatch(stem) else stem) + suffix


def _try_out(name: str, data: bytes) -> str | None:
    """Raise `InputError` unless the file can be used. Gives the family of a font."""
    with TemporaryDirectory() as folder:
        (home := Path(folder, "art", "fonts")).mkdir(parents=True)
        (home / name).write_bytes(data)
        files = Files(Path(folder))
        if name.endswith(FONT_SUFFIXES):
            (fonts := FontLibrary(files)).require(name)
            return fonts.project_families()[0]
        ArtLibrary(files, ("art/fonts",)).picture(
            name + ("#1" if name.endswith((".pdf", ".ai")) else "")
        )
        return None


def take_upload(studio: GameStudio, typed: str, data: bytes) -> JsonObject:
    """Put a picture or a font in the project, beside any other of the same name."""
    name, editor = Path(safe_file_name(typed)), studio.editor
    is_font = name.suffix in FONT_SUFFIXES
    if not is_font and name.suffix not in ALL_PICTURE_SUFFIXES:
        message = (
            "this is neither a picture nor a font; drop a PNG, JPEG, SVG, PDF, TTF or OTF file"
        )
        raise job_error("bad-picture", message, Place(name.name))
    try:
        family = _try_out(name.name, data)
    except InputError as problem:
        message = problem.message.replace("art/fonts/" + name.name, name.name)
        raise job_error(problem.code, message, Place(name.name)) from None
    home = "art/fonts" if is_font else "art"
    with editor.lock, failing_at(Place(name.name)):
        files = (f"{name.stem}{f'-{n}' if n > 1 else ''}{name.suffix}" for n in count(1))
        file = next(f for f in files if editor.read(f"{home}/{f}") in (None, data))
        editor.save(f"Add {file}", {f"{home}/{file}": FileChange(None, data)})
    studio.session.refresh()
    return {"font": family} if is_font else {"picture": file}
