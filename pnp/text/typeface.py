"""Read the faces in a font file: what they are called, and whether they can be printed."""

import io
import struct
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from pnp.files.cache import cached, digest

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff2", ".woff")
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_COLOR_TABLES = {"COLR", "CBDT", "sbix"}
_MAX_UNPACKED_BYTES = 256 * 2**20  # of a web font


class DamagedFontError(ValueError):
    """The bytes are not a whole font."""


@dataclass(frozen=True, eq=False)
class Typeface:
    """One face of a font file. Only a variable face covers a range of weights."""

    source: Path | bytes = field(repr=False)
    index: int
    family: str
    names: tuple[str, ...]  # what else a font menu may call this face
    min_weight: float
    max_weight: float
    width: float
    italic: bool
    has_outlines: bool
    has_color: bool

    @cached_property
    def hb_face(self) -> hb.Face:
        return hb.Face(_open_blob(self.source), self.index)

    @cached_property
    def digest(self) -> str:
        data = self.source if isinstance(self.source, bytes) else self.source.read_bytes()
        return digest(data, self.index)

    @cached_property
    def _hb_font(self) -> hb.Font:
        return hb.Font(self.hb_face)

    def has_glyph(self, character: str) -> bool:
        return bool(self._hb_font.get_nominal_glyph(ord(character)))


def read_typefaces(source: Path | bytes) -> list[Typeface]:
    """Read a file's faces, or raise `DamagedFontError`. A path is mapped: give users' as bytes."""
    if isinstance(source, bytes):
        if source[:4] in (b"wOFF", b"wOF2"):
            packed = source
            source = cached("fonts", digest("unpacked", packed), lambda: _unpack_woff(packed))
        _check_length(source)
    blob = _open_blob(source)
    faces = enumerate(hb.Face(blob, index) for index in range(hb.Face(blob).count))
    try:
        found = [_describe(source, n, face) for n, face in faces if _has_required_tables(face)]
    except UnicodeError:  # in the tag of a table or an axis
        raise DamagedFontError from None
    if not found:
        raise DamagedFontError
    return found


def _open_blob(source: Path | bytes) -> hb.Blob:
    if isinstance(source, bytes):
        return hb.Blob(source)
    try:
        return hb.Blob.from_file_path(str(source))
    except (hb.HarfBuzzError, UnicodeError):
        return hb.Blob(source.read_bytes())


def _has_required_tables(face: hb.Face) -> bool:
    tables = set(face.table_tags)
    required = {"cmap", "head", "hhea", "hmtx"} | ({"loca"} if "glyf" in tables else set())
    drawn = tables & (_OUTLINE_TABLES | _COLOR_TABLES)
    return bool(drawn and required <= tables and face.glyph_count)


def _check_length(data: bytes) -> None:
    """Refuse a file that was cut short, which HarfBuzz would read and draw as blanks."""
    try:
        starts: tuple[int, ...] = (0,)
        if data[:4] == b"ttcf":
            starts = struct.unpack_from(f">{min(int.from_bytes(data[8:12]), 999)}I", data, 12)
        for start in starts:
            for table in range(struct.unpack_from(">H", data, start + 4)[0]):
                offset, length = struct.unpack_from(">II", data, start + 20 + 16 * table)
                if offset + length > len(data) + 3:  # the last table's padding is often left off
                    raise DamagedFontError
    except struct.error:
        raise DamagedFontError from None


def _unpack_woff(data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    if int.from_bytes(data[16:20]) > _MAX_UNPACKED_BYTES:
        raise DamagedFontError
    unpacked = io.BytesIO()
    try:
        font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(unpacked)
    except Exception as failure:  # fontTools raises whatever its parser trips on
        raise DamagedFontError from failure
    return unpacked.getvalue()


def _describe(source: Path | bytes, index: int, face: hb.Face) -> Typeface:
    font = hb.Font(face)
    axes = {axis.tag: axis for axis in face.axis_infos}
    legacy, full, postscript, family = (_read_name(face, number) for number in (1, 4, 6, 16))
    min_weight = max_weight = font.get_style_value(hb.StyleTag.WEIGHT)
    if "wght" in axes:
        min_weight, max_weight = axes["wght"].min_value, axes["wght"].max_value
    elif min_weight < 10:  # some old fonts count weights from 1 to 9
        min_weight = max_weight = min_weight * 100 or 400
    width = font.get_style_value(hb.StyleTag.WIDTH)
    if "wdth" in axes:
        width = min(max(100, axes["wdth"].min_value), axes["wdth"].max_value)
    slanted = abs(font.get_style_value(hb.StyleTag.SLANT_ANGLE)) > 4
    tables = set(face.table_tags)
    italic = bool(font.get_style_value(hb.StyleTag.ITALIC)) or slanted
    family = family or legacy or full or postscript or "Unnamed"
    names = tuple(dict.fromkeys(filter(None, (legacy, full, postscript))))
    drawn = bool(tables & _OUTLINE_TABLES), bool(tables & _COLOR_TABLES)
    return Typeface(source, index, family, names, min_weight, max_weight, width, italic, *drawn)


def _read_name(face: hb.Face, number: int) -> str:
    name = face.get_name(number)
    if not name:  # a font may be named in one language only, and that not English
        languages = (entry.language for entry in face.list_names() if entry.name_id == number)
        name = face.get_name(number, language) if (language := next(languages, None)) else ""
    return "".join(filter(str.isprintable, name or "")).strip()
