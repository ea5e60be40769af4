"""The page's requests to show one card's cells, and to change the cards."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import Field

from pnp.cards.card import Card
from pnp.editing.bindings import has_expression
from pnp.editing.card_edits import CardEditor, CardRow, editable_text, find_row, why_fixed
from pnp.editing.layer_edits import LayerEditor
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.project_editor import conflict_error
from pnp.editing.template_source import SourceLayer
from pnp.faces import Image
from pnp.findings import PnpError, job_error
from pnp.preview.card_choice import CardRequest, find_card
from pnp.preview.handlers import JsonObject
from pnp.preview.snapshot import Snapshot
from pnp.preview.studio.game_studio import EditRequest, GameStudio
from pnp.preview.studio.template_drawer import DrawnFace, TemplateDrawer
from pnp.project.game import Game

MAX_CELL = 32_000  # characters; Excel holds little more
_CONTROLS = {"image": "picture", "color": "color", "integer": "number", "number": "number"}


class CellEdit(EditRequest, CardRequest):
    column: str
    value: str = Field(max_length=MAX_CELL)
    was: str


class RowEdit(EditRequest, CardRequest):
    is_copy: bool = False


class ColumnEdit(EditRequest):
    header: str = Field(max_length=100)
    type: Literal["text", "integer", "number", "boolean", "color", "image"] = "text"


class ArtEdit(EditRequest, CardRequest):
    picture: str | None = None
    focus: tuple[float, float] | None = None
    zoom: float | None = Field(None, ge=1, le=20)


def current_snapshot(studio: GameStudio) -> Snapshot:
    """Give the game as its files are. Cards that were read before a broken save may have moved."""
    if studio.session.errors:
        raise PnpError(*studio.session.errors)
    return studio.snapshot


def _describe_cells(studio: GameStudio, game: Game, card: Card) -> list[JsonObject]:
    row = find_row(game, card)
    fixed = why_fixed(game, row, CardEditor(PendingEdit(studio.editor), game).read(row.table))
    names = {place: name for name, place in card.places.items()}
    cells: list[JsonObject] = []
    for column, cell, reason in zip(row.table.columns, row.cells, fixed, strict=True):
        name = names.get(cell.place, "")
        field = game.ruleset.fields.get(name)
        kind, choices = field and field.type, field and field.choices(game.ruleset.tables)
        control = _CONTROLS.get(
            kind or "", "number" if column.name == row.table.quantity_column else "words"
        )
        if kind == "boolean":
            control, choices = "choice", ("yes", "no")
        elif kind == "choice" and choices:
            control = "choice"
        elif name == "icon":
            control = "icon"
        cells.append(
            {
                "column": column.name,
                "text": editable_text(cell),
                "cell": cell.place.cell,
                "fixed": reason,
                "control": control,
                "options": choices or (),
                "required": bool(field and field.required),
            }
        )
    return cells


def _draw_front(drawer: TemplateDrawer, position: int, edit: PendingEdit) -> DrawnFace:
    fronts = (target for target in drawer.targets.values() if target.side == "front")
    target = next((t for t in fronts if position in drawer.cards_for(t)[0]), None)
    if target is None:
        raise job_error("no-template", "these cards have no template of their own yet")
    return drawer.draw(target, position, edit.read)


def _find_art_layer(drawn: DrawnFace, game: Game) -> tuple[SourceLayer, str | None]:
    """Find the layer that shows each card's own picture, and the field that names it."""
    lets = drawn.source.template.let
    for layer in drawn.source.layers.values():
        found = re.fullmatch(r"\{\{\s*(\w+)\s*\}\}", str(layer.value("src")))
        if layer.kind == "image" and found:
            names = lets[found[1]].names if found[1] in lets else {found[1]}
            fields = sorted(names & game.cards.labels.keys())
            if fields or not names:
                return layer, next(iter(fields), None)
    message = (
        "the design has no place for a card's own picture; drag a picture column onto it in Design"
    )
    raise job_error("cannot-edit", message)


def _describe_art(drawn: DrawnFace, game: Game) -> JsonObject:
    layer, _ = _find_art_layer(drawn, game)
    traced = drawn.first_copies.get(layer.id)
    origin = traced and traced.layer.origin
    for item in drawn.face.items:
        if isinstance(item.content, Image) and item.origin == origin:
            crop = item.content.crop
            return {"box": item.bounds, "crop": crop, "zoom": round(1 / max(crop[2:]), 2)}
    return {}


def show_card(studio: GameStudio, asked: CardRequest) -> JsonObject:
    with studio.session.locked_snapshot() as snapshot:
        position, card = find_card(snapshot, asked)
        cells = _describe_cells(studio, snapshot.game, card)
    art, shared = None, studio.find_shared(card.place.file)
    with suppress(PnpError), studio.drawer() as drawer:
        art = _describe_art(_draw_front(drawer, position, PendingEdit(studio.editor)), drawer.game)
    return {"cells": cells, "art": art, "shared": shared and shared.describe(card.place)}


def _answer(studio: GameStudio, near: Card | None, row: int | None = None) -> JsonObject:
    """Say where the card in this row of the sheet now is."""
    snapshot, position = studio.snapshot, None
    if near:
        place = replace(near.place, cell=f"A{row}") if row else near.place
        position = snapshot.position_of(place)
    return {
        "card": position,
        "key": None if position is None else snapshot.listed[position].key,
        "is_left_out": bool(near) and position is None and not studio.session.errors,
        "edition": snapshot.name,
        "history": studio.editor.titles(),
    }


def require_editable(editor: CardEditor, game: Game, row: CardRow, headers: set[str]) -> None:
    reasons = why_fixed(game, row, editor.read(row.table))
    for column, cell, reason in zip(row.table.columns, row.cells, reasons, strict=True):
        if reason and column.name in headers:
            raise job_error("cannot-edit", reason, cell.place)


def change_cell(studio: GameStudio, asked: CellEdit) -> JsonObject:
    with studio.editing(asked) as edit:
        game, (_, card) = current_snapshot(studio).game, find_card(studio.snapshot, asked)
        row, editor = find_row(game, card), CardEditor(edit, game)
        require_editable(editor, game, row, {asked.column})
        if asked.column == row.table.name_column and not asked.value.strip():
            raise job_error("cannot-edit", "a card needs a name; type one", card.place)
        for column, cell in zip(row.table.columns, row.cells, strict=True):
            now = editable_text(cell)
            if (
                column.name == asked.column
                and now not in (asked.was, asked.value)
                and not asked.force
            ):
                raise conflict_error(f"another program has changed this to “{now}”", cell.place)
        editor.set_cells(row, {asked.column: asked.value.strip().replace("\r\n", "\n")})
    return _answer(studio, card)


def add_card(studio: GameStudio, asked: RowEdit) -> JsonObject:
    with studio.editing(asked) as edit:
        game, (_, card) = current_snapshot(studio).game, find_card(studio.snapshot, asked)
        row = CardEditor(edit, game).add_row(find_row(game, card), asked.is_copy)
    return _answer(studio, card, row)


def add_column(studio: GameStudio, asked: ColumnEdit) -> JsonObject:
    with studio.editing(asked) as edit:
        CardEditor(edit, current_snapshot(studio).game).add_column(
            asked.header, {"type": asked.type}
        )
    return _answer(studio, None)


def change_art(studio: GameStudio, asked: ArtEdit) -> JsonObject:
    """Set a card's picture, focus or zoom, adding the column for it where there is none yet."""
    with studio.editing(asked) as edit, studio.drawer() as drawer:
        game, (position, card) = current_snapshot(studio).game, find_card(studio.snapshot, asked)
        drawn, cards, values = _draw_front(drawer, position, edit), CardEditor(edit, game), {}
        layer, field = _find_art_layer(drawn, game)
        layers = LayerEditor(edit, drawn.source, drawn.first_copies)
        if asked.picture is not None:
            if field is None:
                let = str(layer.value("src")).strip("{} ")
                label = drawn.source.template.place_of("let", let).file or drawn.source.files[0]
                edit.yaml(label).set(["let", let], cards.add_column("Picture", {"type": "image"}))
            values[game.cards.labels[field] if field else "Picture"] = asked.picture
        focus = asked.focus and " ".join(f"{min(max(n, 0), 1):.0%}" for n in asked.focus)
        zoom = asked.zoom and f"{round(asked.zoom, 2):g}"
        for key, value, kind in ("focus", focus, "text"), ("zoom", zoom, "number"):
            if value:
                values[_framing_column(layer, key, kind, game, cards, layers)] = value
        row = find_row(game, card)
        require_editable(cards, game, row, set(values))
        cards.set_cells(row, values)
    return _answer(studio, card)


def _framing_column(
    layer: SourceLayer, key: str, kind: str, game: Game, cards: CardEditor, layers: LayerEditor
) -> str:
    """Give the header of the column for the layer's `focus` or `zoom`, made if need be."""
    written = layer.value(key)
    found = re.fullmatch(r"\{\{\s*(\w+)(?: or .*)?\s*\}\}", str(written))
    if found and found[1] in game.cards.labels:
        return game.cards.labels[found[1]]
    if has_expression(written):
        raise job_error(
            "cannot-edit", f"the picture's {key} is the expression {written}; change that"
        )
    header = f"Art {key}"
    known = (name for name, label in game.cards.labels.items() if label == header)
    name = next(known, None) or cards.add_column(header, {"type": kind})
    usual = "" if written is None else f" or {json.dumps(written)}"
    layers.set(layer, key, f"{{{{ {name}{usual} }}}}")
    return header
