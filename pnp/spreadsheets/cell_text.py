"""Tidy a cell's text, mark its bold and italic parts, and make substitutions in it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pnp.spreadsheets.grid import CellValue
from pnp.spreadsheets.limits import check_length
from pnp.spreadsheets.table import Cell
from pnp.values import BOLD_OFF, BOLD_ON, ITALIC_OFF, ITALIC_ON

_SWITCHES = BOLD_ON + BOLD_OFF + ITALIC_ON + ITALIC_OFF
_INVISIBLE = re.compile(f"[\0\ufeff{_SWITCHES}]")
_SWITCH = re.compile(f"[{_SWITCHES}]")
_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_PADDING = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\u200b\u2060"
_ERROR = re.compile(
    r"#(?:REF!|DIV/0!|VALUE!|NAME\?|N/A|NUM!|NULL!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|NV|ZAHL!"
    r"|VALEUR!|NOM\?|NOMBRE!|¡REF!|¡VALOR!|¡DIV/0!|¿NOMBRE\?|RIF!|VALORE!|NOME\?|N/D)|Err:5\d\d"
)
_PICTURE = re.compile(
    r"\.(?:png|jpe?g|webp|svg|gif|bmp|tiff?|avif|hei[cf]|psd|ai|pdf)$", re.IGNORECASE
)
_PICTURE_FORMULA = re.compile(r"(?:of:)?=\s*(?:_xlfn\.|com\.microsoft\.)?(?:image|dispimg)\(", re.I)
_PICTURE_CALL = re.compile(r"\b(?:image|dispimg)\(", re.IGNORECASE)


class CellFont(NamedTuple):
    """Whether a cell, or a run of its text, is bold and italic."""

    bold: bool = False
    italic: bool = False


PLAIN = CellFont()
CellRun = tuple[str, CellFont]


def _normalize(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _BREAK.sub("\n", _INVISIBLE.sub("", text)))


def text_value(raw: str) -> CellValue | None:
    """The text trimmed, with one kind of line break. Nothing but spaces is None."""
    check_length(len(raw))
    text = _normalize(raw).strip(_PADDING)
    if not text:
        return None
    return CellValue(text, "error" if text[0] in "#E" and _ERROR.fullmatch(text) else "text")


def rich_value(runs: Sequence[CellRun], base: CellFont) -> CellValue | None:
    """Text in several styles. A style that all of it shares with the `base` font is dropped."""
    value = text_value("".join(text for text, _ in runs))
    if value is None:
        return None
    fonts = [style for text, style in runs if text.strip()]
    bold = not (base.bold and all(style.bold for style in fonts))
    italic = not (base.italic and all(style.italic for style in fonts))
    parts = [_normalize(text) for text, _ in runs]
    whole = "".join(parts)
    start, end = len(whole) - len(whole.lstrip(_PADDING)), len(whole.rstrip(_PADDING))
    styled, offset, before = "", 0, PLAIN
    for part, (_, style) in zip(parts, runs, strict=True):
        if kept := part[max(start - offset, 0) : max(end - offset, 0)]:
            now = CellFont(bold and style.bold, italic and style.italic)
            styled += _style_switches(before, now) + kept
            before = now
        offset += len(part)
    styled += _style_switches(before, PLAIN)
    return value._replace(styled=styled) if _SWITCH.search(styled) else value


def _style_switches(before: CellFont, after: CellFont) -> str:
    return (
        ITALIC_OFF * (before.italic > after.italic)
        + BOLD_OFF * (before.bold > after.bold)
        + BOLD_ON * (before.bold < after.bold)
        + ITALIC_ON * (before.italic < after.italic)
    )


def is_picture_path(text: str) -> bool:
    return "\n" not in text and bool(_PICTURE.search(text[-6:]))


def is_picture_formula(formula: str | None, is_blank: bool) -> bool:
    """Whether the formula shows a picture, as in Google Sheets, Excel and WPS.

    Inside `IF` or `IFERROR`, a picture shows only where the cell's saved value `is_blank`.
    """
    if not formula:
        return False
    return bool(_PICTURE_FORMULA.match(formula) or (is_blank and _PICTURE_CALL.search(formula)))


class Substitutions:
    """A ruleset's `substitutions`, which apply in one pass and the longest match first."""

    def __init__(self, pairs: Mapping[str, str]) -> None:
        # Keyboards differ on whether an emoji is followed by U+FE0F.
        self._new = {_normalize(o).replace("\ufe0f", ""): _normalize(n) for o, n in pairs.items()}
        olds = sorted(filter(None, self._new), key=len, reverse=True)
        gap = f"[\ufe0f{_SWITCHES}]*"
        either = "|".join(gap.join(map(re.escape, old)) + "\ufe0f?" for old in olds)
        self.pattern = re.compile(f"({either or '(?!)'})")

    def split(self, text: str) -> Iterator[tuple[str, bool]]:
        """Yield the stretches of the new text, and whether each is a substitute."""
        for index, part in enumerate(self.pattern.split(text)):
            if index % 2:
                old = _SWITCH.sub("", part).replace("\ufe0f", "")
                yield self._new[old] + "".join(_SWITCH.findall(part)), True
            elif part:
                yield part, False


def make_substituter(pairs: Mapping[str, str]) -> Callable[[Cell], Cell]:
    """Make a function that substitutes in a cell."""
    substitutions = Substitutions(pairs)

    @cache
    def replace(text: str) -> str:
        return "".join(part for part, _ in substitutions.split(text)).strip(_PADDING)

    def substitute(cell: Cell) -> Cell:
        if cell.kind != "text" or is_picture_path(cell.text):
            return cell
        text = replace(cell.text)
        if text == cell.text:
            return cell
        if not text:
            return Cell("", cell.place, "blank")
        styled, items = cell.styled and replace(cell.styled), map(replace, cell.items)
        return Cell(text, cell.place, styled=styled, items=tuple(filter(None, items)))

    return substitute
