"""The page's requests to show and change the sheet that a component's rows or cells are in."""

from itertools import islice
from typing import Literal

from pydantic import BaseModel, Field

from pnp.editing.card_edits import CardEditor, CardRow, editable_text, why_fixed
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.project_editor import conflict_error
from pnp.findings import NOWHERE, job_error
from pnp.preview.handlers import JsonObject
from pnp.preview.studio.card_forms import MAX_CELL, current_snapshot, require_editable
from pnp.preview.studio.game_studio import EditRequest, GameStudio
from pnp.project.card_source import GameFolder
from pnp.project.game import Game

_PAGE_ROWS = 40


class SheetRequest(BaseModel):
    """A component's sheet, from the row at `start`."""

    component: str
    sheet: Literal["rows", "cells"]
    start: int = Field(0, ge=0)


class SheetCellEdit(EditRequest, SheetRequest):
    place: str
    value: str = Field(max_length=MAX_CELL)
    was: str


class SheetRowEdit(EditRequest, SheetRequest):
    pass


def _list_rows(game: Game, asked: SheetRequest) -> list[CardRow]:
    for component in game.ruleset.components:
        is_named = component.name == asked.component and getattr(component, asked.sheet)
        if is_named and isinstance(game.source, GameFolder):
            tables = game.source.component_tables(component, asked.sheet)
            return [CardRow(table, tuple(cells)) for table in tables for cells, _ in table.rows()]
    raise job_error("unknown-component", f"{asked.component} has no such sheet any more")


def show_sheet(studio: GameStudio, asked: SheetRequest) -> JsonObject:
    with studio.session.locked_snapshot() as snapshot:
        game = snapshot.game
        rows, editor = _list_rows(game, asked), CardEditor(PendingEdit(studio.editor), game)
        shown = [
            [
                {"column": column.name, "place": str(c.place), "text": editable_text(c), "fixed": f}
                for column, c, f in zip(
                    row.table.columns,
                    row.cells,
                    why_fixed(game, row, editor.read(row.table)),
                    strict=True,
                )
            ]
            for row in islice(rows, asked.start, asked.start + _PAGE_ROWS)
        ]
    place = rows[min(asked.start, len(rows) - 1)].cells[0].place if rows else NOWHERE
    shared = studio.find_shared(place.file)
    return {
        "rows": shown,
        "total": len(rows),
        "page": _PAGE_ROWS,
        "shared": shared and shared.describe(place),
    }


def change_sheet_cell(studio: GameStudio, asked: SheetCellEdit) -> JsonObject:
    with studio.editing(asked) as edit:
        game = current_snapshot(studio).game
        found = (
            (row, column.name, cell)
            for row in _list_rows(game, asked)
            for column, cell in zip(row.table.columns, row.cells, strict=True)
            if str(cell.place) == asked.place
        )
        if not (spot := next(found, None)):
            raise job_error("cannot-edit", f"{asked.place} is no longer in the table")
        (row, header, cell), editor = spot, CardEditor(edit, game)
        require_editable(editor, game, row, {header})
        if (now := editable_text(cell)) not in (asked.was, asked.value) and not asked.force:
            raise conflict_error(f"another program has changed this to “{now}”", cell.place)
        editor.set_cells(row, {header: asked.value.strip()})
    return {"history": studio.editor.titles()}


def add_sheet_row(studio: GameStudio, asked: SheetRowEdit) -> JsonObject:
    """Add a copy of the last row."""
    with studio.editing(asked) as edit:
        game = current_snapshot(studio).game
        if not (rows := _list_rows(game, asked)):
            raise job_error("cannot-edit", "type the first row in your spreadsheet program")
        CardEditor(edit, game).add_row(rows[-1], True, {"Cell"} & set(rows[-1].table.cells))
    return {"history": studio.editor.titles()}
