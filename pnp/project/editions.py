"""Opening one of a game's editions: its table, and the ruleset as that language has it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from pnp.files.lookup import Files
from pnp.findings import Place, failing_at, make_finding
from pnp.project.ruleset import Ruleset
from pnp.project.translation_settings import Translation
from pnp.settings.model import Model
from pnp.spreadsheets.cell_text import make_substituter
from pnp.translations.edition import Edition
from pnp.translations.table import TEXT_COLUMNS, TableSheet, TranslationTable, read_table_sheets
from pnp.values import printed

M = TypeVar("M", bound=Model)


class TableHome(NamedTuple):
    """A game's folder, and what its own ruleset says of a language."""

    folder: Path
    settings: Translation


def usual_table_name(code: str) -> str:
    return f"translation.{code}.xlsx"


def find_table(files: Files, home: TableHome, code: str) -> Path | None:
    """Find a language's table: the `file` that it names, or else one in the game's folder."""
    with failing_at(home.settings.place_of("file")):
        if home.settings.file:
            return files.find_optional(home.settings.file, ("", home.folder))
        return files.find_optional(usual_table_name(code), (home.folder,))


def read_sheets(
    data: bytes, label: str, settings: Translation, ruleset: Ruleset, code: str
) -> list[TableSheet]:
    """Read the sheets of one table, or raise `PnpError`."""
    languages = [code, *ruleset.languages]
    keys = [settings.name_column or "key", *filter(None, [ruleset.key])]
    substitute = make_substituter(ruleset.substitutions) if ruleset.substitutions else None
    with failing_at(Place(label)):
        return read_table_sheets(data, label, settings, languages, keys, substitute)


def read_table(
    files: Files, homes: Sequence[TableHome], ruleset: Ruleset, code: str
) -> TranslationTable:
    """Read the table of the first of `homes`, and those of the games that it extends."""
    sheets, missing = list[TableSheet](), []
    for home in homes:
        settings = home.settings
        if path := find_table(files, home, code):
            with failing_at(settings.place_of("file")):
                data, label = files.read(path), files.label(path)
            own = read_sheets(data, label, settings, ruleset, code)
            for sheet in own:
                sheet.is_inherited = home is not homes[0]
            sheets += own
        elif settings.file:
            fix = (
                f"mend the name, or make it with pnp translate {home.folder.name} --language {code}"
            )
            fix = "run pnp fetch" if settings.url else fix
            message, place = (
                f"there is no table {settings.file!r}; {fix}",
                settings.place_of("file"),
            )
            missing.append(make_finding("missing-spreadsheet", message, place, "warning"))
    table = TranslationTable(sheets)
    table.findings += missing
    return table


def _changed(model: M, changes: Mapping[str, object]) -> M:
    """Copy settings with these changes. A key that stays as it is doesn't count as written."""
    different = {key: new for key, new in changes.items() if new is not getattr(model, key)}
    return model.model_copy(update=different) if different else model


def _overlay(model: M, own: Model, swap: Callable[[str], str]) -> M:
    changes = {key: getattr(own, key) for key in own.model_fields_set}
    for key in {"font", "heading_font"} - changes.keys():
        if fonts := getattr(model, key, None):
            changes[key] = swap(fonts) if isinstance(fonts, str) else tuple(map(swap, fonts))
    return _changed(model, changes)


def translate_ruleset(ruleset: Ruleset, edition: Edition) -> Ruleset:
    """Give the ruleset of an edition. Its names and tables are translated values."""
    own = ruleset.translations[edition.code]
    swap = own.swap_font
    book = _changed(ruleset.rulebook, {"language": None})
    if book.subtitle and not own.rulebook.subtitle:
        place = book.place_of("subtitle")
        subtitle = edition.translate_text(
            book.subtitle, "ruleset: subtitle", place, "the rulebook's cover"
        )
        book = _changed(book, {"subtitle": printed(subtitle)})
    proof = _overlay(ruleset.proof, own.proof, swap)
    title = ruleset.title and edition.translate_text(
        ruleset.title, "ruleset: title", ruleset.place_of("title"), "the game's title"
    )
    changes = {
        "language": edition.code,
        "title": title or None,
        "font": (*own.font, *map(swap, ruleset.font)),
        "icons": {**ruleset.icons, **own.icons},
        "tables": _translate_tables(ruleset, edition),
        "components": tuple(_translate_components(ruleset, edition)),
        "rulebook": _overlay(book, own.rulebook, swap),
        "reference": _overlay(ruleset.reference, own.reference, swap),
        "box": _overlay(ruleset.box, own.box, swap),
        "proof": _changed(proof, {"words": (*ruleset.proof.words, *own.proof.words)}),
    }
    return _changed(ruleset, changes)


def _translate_tables(ruleset: Ruleset, edition: Edition) -> dict[str, object]:
    _learn_reminders(ruleset, edition)
    tables = {
        name: edition.words_in(table, name, ruleset.place_of("tables", name))
        for name, table in ruleset.tables.items()
    }
    glossary, keywords = tables.get(ruleset.glossary or ""), {}
    for keyword, row in glossary.items() if isinstance(glossary, Mapping) else ():
        keywords[str(keyword)] = printed(keyword)
        edition.require_in(keyword, "a keyword")
        reminder = row.get("reminder") if isinstance(row, Mapping) else row
        edition.require_in(reminder, f"the reminder of {keyword}")
    edition.keywords = keywords
    return tables


def _learn_reminders(ruleset: Ruleset, edition: Edition) -> None:
    """Take a row that has a keyword as its key for that keyword and then its reminder."""
    for keyword, reminder in ruleset.keywords().items():
        for row in edition.table.find(keyword):
            cells = list(row.filled().values())
            if len(cells) > 1 and not row.original_digest(TEXT_COLUMNS):
                edition.learned.setdefault(("", reminder), cells[1])


def _translate_components(ruleset: Ruleset, edition: Edition) -> list[object]:
    translated = list[object]()
    for number, part in enumerate(ruleset.components):
        place = ruleset.place_of("components", number)
        name = edition.word(part.name, place, "a component's name" * bool(part.count))
        values = edition.words_in(part.values, part.name, place)
        translated.append(part.model_copy(update={"name": name, "values": values}))
    return translated
