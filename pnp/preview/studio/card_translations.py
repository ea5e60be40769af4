"""The card form in an edition: each text's translation, and the cell that it is saved to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import Field

from pnp.cards.stats import countable_items
from pnp.editing.card_edits import CardEditor, CardRow, editable_text, find_row, why_fixed
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.project_editor import conflict_error
from pnp.findings import job_error
from pnp.preview.card_choice import CardRequest, find_card
from pnp.preview.handlers import JsonObject
from pnp.preview.snapshot import Snapshot
from pnp.preview.studio import card_forms
from pnp.preview.studio.edition_studio import EditionStudio
from pnp.preview.studio.game_studio import EditRequest
from pnp.preview.studio.table_cells import set_table_cell, why_table_fixed
from pnp.project.game import Game
from pnp.spreadsheets.table import Cell, Column, Table
from pnp.translations.edition import WORD, make_key
from pnp.translations.phrases import CARDS, WORDS, Phrase
from pnp.values import as_markup, show


class TranslationEdit(EditRequest, CardRequest):
    """The translation of the text `original`, which the card has in its cell `cell`."""

    cell: str
    original: str
    value: str = Field(max_length=card_forms.MAX_CELL)
    was: str


def _list_phrases(snapshot: Snapshot, asked: CardRequest) -> Iterator[tuple[Table, Cell, Phrase]]:
    """Yield what there is to translate in each of the card's cells."""
    game, (position, card) = snapshot.game, find_card(snapshot, asked)
    assert game.edition
    snapshot.lay_out(list(snapshot.cards)[position])  # which tells what is printed
    row, phrases = find_row(game, card), game.edition.phrases
    by_place = {p.original.place: p for p in phrases if p.original.sheet == CARDS}
    words = {(p.original.key, p.original.text): p for p in phrases if p.original.sheet == WORDS}
    for cell in row.cells:
        if (own := by_place.get(cell.place)) is None:
            continue
        is_wanted = own.uses and not own.original.is_optional
        if (own.beside and cell.text) or (own.source and not own.is_shared) or is_wanted:
            yield row.table, cell, own
            continue
        field = game.ruleset.fields.get(own.original.field)
        if field and field.type in ("choice", "list"):  # each is translated once, for all cards
            items = map(show, countable_items(card.fields.get(own.original.field)))
            found = (words.get((make_key(WORD, item), item)) for item in items)
            yield from ((row.table, cell, p) for p in found if p and (p.uses or p.in_table))


def _find_home(phrase: Phrase) -> Cell | None:
    """Find the cell that the edition reads, or would read if it were filled."""
    own = None if phrase.is_shared else phrase.source
    return own or phrase.beside or phrase.in_table


def _as_row(table: Table, beside: Cell) -> CardRow:
    """Give a cell of a `Name (fr)` column as a row of its own, as the table leaves those out."""
    return CardRow(replace(table, columns=(Column("", beside.place),)), (beside,))


def _why_fixed(studio: EditionStudio, game: Game, table: Table, phrase: Phrase) -> str | None:
    if (home := _find_home(phrase)) is None:
        return None
    if shared := studio.game.find_shared(home.place.file):
        return f"This is a copy of a shared spreadsheet; change {home.place.cell} {shared.where}."
    edit = PendingEdit(studio.game.editor)
    if home is phrase.beside:
        return why_fixed(game, _as_row(table, home), CardEditor(edit, game).read(table))[0]
    return why_table_fixed(edit, phrase)


def _describe(studio: EditionStudio, game: Game, table: Table, phrase: Phrase) -> JsonObject:
    home, fixed = _find_home(phrase), _why_fixed(studio, game, table, phrase)
    return {
        "original": phrase.original.text,
        "text": editable_text(home) if home else "",
        "place": home and str(home.place),
        "cell": home and home.place.cell,
        "fixed": fixed,
        "usual": as_markup(phrase.translation) if phrase.is_shared else "",
        "is_word": phrase.original.sheet == WORDS,
        "can_confirm": phrase.earlier is not None and not (fixed or phrase.is_beside),
    }


def show_card(studio: EditionStudio, asked: CardRequest) -> JsonObject:
    """Give the card's originals and, in an edition that can be read, their translations."""
    form = card_forms.show_card(studio.game, asked)
    if studio.session.language is None or studio.session.errors:
        return form
    found: dict[str | None, list[Any]] = {}
    with studio.session.locked_snapshot() as snapshot:
        for table, cell, phrase in _list_phrases(snapshot, asked):
            described = _describe(studio, snapshot.game, table, phrase)
            found.setdefault(cell.place.cell, []).append(described)
    return form | {"language": studio.session.language, "translations": found}


def add_card(studio: EditionStudio, asked: card_forms.RowEdit) -> JsonObject:
    """Add a card to the originals, and name the edition's first reading that has it."""
    answer = card_forms.add_card(studio.game, asked)
    studio.session.refresh()
    return answer | {"edition": studio.session.snapshot and studio.session.snapshot.name}


def change_translation(studio: EditionStudio, asked: TranslationEdit) -> JsonObject:
    code, value = studio.require_code(), asked.value.strip().replace("\r\n", "\n")
    with studio.game.editing(asked) as edit:
        studio.current_snapshot()
        with studio.session.locked_snapshot() as snapshot:
            game, listed = snapshot.game, list(_list_phrases(snapshot, asked))
        wanted = asked.cell, asked.original
        found = [(t, p) for t, cell, p in listed if (cell.place.cell, p.original.text) == wanted]
        if not found:
            message = "the original has just changed; read it, and type the translation again"
            raise job_error("cannot-edit", message)
        table, phrase = found[0]
        if (home := _find_home(phrase)) is None:
            message = "the translator's table has no cell for this yet; update the table"
            raise job_error("cannot-edit", message, phrase.original.place)
        if reason := _why_fixed(studio, game, table, phrase):
            raise job_error("cannot-edit", reason, home.place)
        if (now := editable_text(home)) not in (asked.was, value) and not asked.force:
            raise conflict_error(f"another program has changed this to “{now}”", home.place)
        if home is phrase.beside:
            CardEditor(edit, game).set_cells(_as_row(table, home), {"": value})
        else:
            set_table_cell(edit, phrase, value, game.ruleset.translations[code].encoding)
    studio.session.refresh()
    return {"history": studio.game.editor.titles()}
