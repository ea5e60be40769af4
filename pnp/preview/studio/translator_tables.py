"""The page's requests to add a language, and to update, hand out and take back its table."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from pnp.files.cache import digest
from pnp.findings import InputError, Place, PnpError, failing_at, job_error, make_finding, suggest
from pnp.languages.codes import find_locale, language_names
from pnp.preview.handlers import JsonObject, findings_json
from pnp.preview.languages import describe_language
from pnp.preview.studio.assets import safe_file_name
from pnp.preview.studio.edition_studio import EditionStudio
from pnp.preview.studio.game_forms import own_label
from pnp.preview.studio.game_studio import EditRequest, GameStudio
from pnp.project.card_source import RULESET, GameFolder
from pnp.project.editions import find_table, read_sheets
from pnp.translations.codes import check_code, find_code, fold_code
from pnp.translations.columns import COMMON_CODES
from pnp.translations.table import TranslationTable

_SUGGESTED = (*COMMON_CODES, "ca", "en", "no")
_MOST_NAMED = 5


class NewLanguage(EditRequest):
    name: str = Field(max_length=80)


class TableReturn(EditRequest):
    """`upload` names the file that was checked."""

    upload: str


class _OwnTable(NamedTuple):
    """Where a language's own table is."""

    source: GameFolder
    code: str
    path: Path

    @property
    def label(self) -> str:
        return self.source.files.label(self.path)

    def parse(self, data: bytes, label: str) -> TranslationTable:
        ruleset = self.source.ruleset
        settings = ruleset.translations[self.code]
        with failing_at(Place(label)):
            return TranslationTable(read_sheets(data, label, settings, ruleset, self.code))


def _open_source(studio: GameStudio) -> GameFolder:
    """Read the ruleset afresh, which works whatever state the tables are in."""
    own_label(studio, RULESET)
    source = studio.session.open_afresh().source
    assert isinstance(source, GameFolder)
    return source


def _find_table(source: GameFolder, code: str) -> _OwnTable | None:
    path = find_table(source.files, source.table_homes(code)[0], code)
    return _OwnTable(source, code, path) if path else None


def _require_table(studio: EditionStudio) -> _OwnTable:
    if table := _find_table(_open_source(studio.game), studio.require_code()):
        return table
    raise job_error("missing-spreadsheet", "this language has no table yet; write it first")


def list_tables(studio: GameStudio) -> JsonObject:
    source, listed = _open_source(studio), []
    taken = source.ruleset.languages
    for code in taken[1:]:
        table = _find_table(source, code)
        shared = table and studio.find_shared(table.label)
        about = {"file": table and table.path.name, "shared": shared and shared.describe()}
        listed.append(describe_language(code, taken) | {"code": code} | about)
    return {"languages": listed, "suggested": [n for n, c in _suggest().items() if c not in taken]}


@cache
def _suggest() -> dict[str, str]:
    return dict(sorted((language_names(code).english, code) for code in _SUGGESTED))


def _read_language(typed: str) -> str:
    """Give the code of a language that is typed by its name or its code."""
    english, typed = find_locale("en"), " ".join(typed.split())
    assert english
    codes = {str(name): str(code).replace("_", "-") for code, name in english.languages.items()}
    codes |= _suggest() | {language_names(code).native: code for code in _suggest().values()}
    if code := next((c for name, c in codes.items() if name.casefold() == typed.casefold()), None):
        return code
    with suppress(InputError):
        return check_code(typed)
    hint = suggest(typed, codes, 0) or "; type its name in English, or a code such as fr or pt-BR"
    raise job_error("unknown-language", f"pnp knows no language {typed!r}{hint}")


def _translate(studio: GameStudio, code: str, asked: EditRequest) -> JsonObject:
    """Run `pnp translate`, with its changes as one step of the history."""
    from pnp.jobs.translate import translate_game

    with studio.editing(asked) as edit:
        label = _open_source(studio).files.label
        report = translate_game(
            studio.workspace, studio.name, code, lambda path, data: edit.put(label(path), data)
        )
    home = re.compile(r"^.*[/\\](?=[^/\\]+: )")
    return {
        **report.data,
        "summary": [home.sub("", line).replace("`", "") for line in report.summary],
        "findings": findings_json(report.findings),
        "history": studio.editor.titles(),
    }


def add_language(studio: GameStudio, asked: NewLanguage) -> JsonObject:
    code, ruleset = _read_language(asked.name), _open_source(studio).ruleset
    if known := find_code(code, ruleset.languages):
        message = f"the game is in {language_names(known).english} already; name another language"
        raise job_error("bad-name", message)
    return _translate(studio, code, asked)


def update_table(studio: EditionStudio, asked: EditRequest) -> JsonObject:
    return _translate(studio.game, studio.require_code(), asked)


def read_table_file(studio: EditionStudio) -> tuple[str, bytes]:
    """Give the name and the bytes of the table, to send to a translator."""
    table = _require_table(studio)
    with failing_at(Place(table.label)):
        return table.path.name, table.source.files.read(table.path)


def _list_translations(table: TranslationTable) -> dict[tuple[str, int, str], str]:
    """Give each translation by its row's key, the count of that key so far, and its column."""
    found, repeats = dict[tuple[str, int, str], str](), Counter[str]()
    for row in table.rows:
        repeats[row.key] += 1
        found |= {(row.key, repeats[row.key], n): cell.text for n, cell in row.filled().items()}
    return found


def _require_replaceable(studio: GameStudio, table: _OwnTable, name: str) -> None:
    studio.require_unlinked([table.label])
    source, suffix = table.source, table.path.suffix.lower()
    own = source.ruleset.translations[table.code]
    for other in (each for each in source.ruleset.list_sources() if each is not own):
        with suppress(InputError):  # a file that isn't there is no loss
            if source.find_spreadsheet(other) == table.path:
                message = "this file holds more than this language; copy the translations into it"
                raise job_error("cannot-edit", message, Place(table.label))
    if Path(name).suffix != suffix:
        message = f"the table is {table.path.name}; save this as a {suffix} file too"
        raise job_error("cannot-edit", message, Place(name))


def _require_same_game(studio: GameStudio, old: TranslationTable, new: TranslationTable) -> None:
    snapshot, keys = studio.session.snapshot, [row.key for row in new.rows if row.filled()]
    place = Place(new.sheets[0].grid.place.file)
    if not keys:
        message = "this holds no translation; choose the file that the translator filled in"
        raise job_error("cannot-edit", message, place)
    known = [row.key for row in old.rows]
    known += (card.key for card in (snapshot.listed if snapshot else ()))
    cards = [row.key for row in new.rows if ": " not in row.key] or keys
    if known and set(map(str.casefold, known)).isdisjoint(map(str.casefold, cards)):
        message = "none of its cards is in this game; choose the table of this one"
        raise job_error("cannot-edit", message, place)


def check_returned(studio: EditionStudio, typed: str, data: bytes) -> JsonObject:
    """Say what a table from a translator would change, and hold it until the user has decided."""
    game, name, table = studio.game, safe_file_name(typed), _require_table(studio)
    _require_replaceable(game, table, name)
    new, old, present = table.parse(data, name), TranslationTable(), game.editor.read(table.label)
    with suppress(PnpError):  # a broken table is there to be replaced
        old = table.parse(present or b"", table.label)
    _require_same_game(game, old, new)
    before, after = _list_translations(old), _list_translations(new)
    lost, findings = [spot for spot in before if spot not in after], list(new.findings)
    if lost:
        keys = list(dict.fromkeys(key for key, *_ in lost))
        named = ", ".join(keys[:_MOST_NAMED]) + ", …" * (len(keys) > _MOST_NAMED)
        message = f"this lacks translations that {table.path.name} has now: {named}"
        findings.append(make_finding("untranslated", message, Place(name), "warning"))
    words = re.split(r"[. ()]", fold_code(typed))
    for other in table.source.ruleset.translations:
        if other != table.code and fold_code(other) in words:
            message = f"by its name, this is the {language_names(other).english} table"
            findings.append(make_finding("unknown-language", message, Place(name), "warning"))
    game.returned = {(upload := digest(table.code, data)): data}
    return {
        "upload": upload,
        "seen": {table.label: game.editor.remember(present or b"")},
        "added": len(after.keys() - before.keys()),
        "changed": sum(after.get(spot, text) != text for spot, text in before.items()),
        "lost": len(lost),
        "findings": findings_json(findings),
    }


def take_returned(studio: EditionStudio, asked: TableReturn) -> JsonObject:
    """Put the table that was checked in its place. The history keeps the one before it."""
    game, table = studio.game, _require_table(studio)
    data = game.returned.get(asked.upload)
    if data is None or digest(table.code, data) != asked.upload:
        raise job_error("cannot-edit", "another file has been chosen since; choose this one again")
    with game.editing(asked) as edit:
        edit.put(table.label, data)
    return {"history": game.editor.titles()}
