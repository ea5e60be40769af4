"""The handlers of the page's requests about a game. Each returns JSON, or raises `PnpError`."""

import re
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase, digits
from tempfile import TemporaryDirectory
from typing import Any, get_args

from pydantic import BaseModel

from pnp.cards.card import Card
from pnp.cards.stats import countable_items, grouping_fields
from pnp.decks.names import section_title
from pnp.faces import Face
from pnp.findings import Finding, InputError, PnpError, make_finding, suggest, unique_findings
from pnp.jobs.options import PrintOptions
from pnp.jobs.printing import print_pieces
from pnp.jobs.stats import StatsQuery, compute_stats
from pnp.press.options import Layout
from pnp.preview.card_choice import (
    PILE_FILTER,
    CardChoice,
    DeckRequest,
    choose_cards,
    choose_pieces,
    filter_items,
    name_card,
    translate_items,
)
from pnp.preview.other_parts import has_book, lay_out_other_pieces
from pnp.preview.pictures import RESOLUTIONS, face_json, picture_name
from pnp.preview.session import Session
from pnp.project import books
from pnp.project.decks import errors_blocking_decks, find_game_lists
from pnp.project.game import Game
from pnp.spreadsheets.encoding import decode
from pnp.spreadsheets.headers import fold_header
from pnp.values import printed, show

JsonObject = dict[str, object]

_FLAG_WORDS = {
    "--draft": "Draft",
    "--paper": "Paper",
    "--layout": "Layout",
    "--margin": "Margin",
    "--bleed": "Bleed",
    "--gap": "Gap",
    "--base-url": "Web address",
    "--draws": "the number of draws",
    "--at-least": "At least",
}
_FLAGS = re.compile("|".join(_FLAG_WORDS))
_MAX_WAIT = 15  # seconds
_MOST_ROWS = 100  # of one component, in the view of the pieces
_MISFITS = ("text-overflow", "text-cut", "no-room")


class PollRequest(BaseModel):
    revision: str = ""


class FacesRequest(BaseModel):
    recipes: list[str]


class StatsRequest(BaseModel):
    question: StatsQuery
    deck: DeckRequest | None = None


class SheetsRequest(BaseModel):
    choice: CardChoice = CardChoice()
    paper: str | None = None
    layout: Layout = "fronts"
    draft: bool = False


def findings_json(findings: Iterable[Finding]) -> list[JsonObject]:
    return [
        {**f.as_json(), "message": _in_page_terms(f.message), "place": str(f.place)}
        for f in findings
    ]


def _in_page_terms(message: str) -> str:
    """Reword the advice that is meant for a command line."""
    return _FLAGS.sub(lambda flag: _FLAG_WORDS[flag[0]], message)


def poll(session: Session, seen: PollRequest) -> JsonObject:
    """Wait for something that the page hasn't seen, and return the findings."""
    session.follow(seen.revision, _MAX_WAIT)
    revision, snapshot = session.revision, session.snapshot
    checked = bool(snapshot and snapshot.checked)
    found = snapshot.findings() if snapshot else {}
    described = zip(findings_json(found), found.values(), strict=True)
    unread = [{**finding, "cards": []} for finding in findings_json(session.errors)]
    return {
        "revision": revision,
        "edition": snapshot and snapshot.name,
        "progress": [len(snapshot.laid_out), len(snapshot.cards)] if snapshot else None,
        "errors": findings_json(session.errors),
        "checked": checked,
        "findings": unread + [{**finding, "cards": cards} for finding, cards in described],
        "misfits": len({at for f, cards in found.items() if f.code in _MISFITS for at in cards}),
    }


def list_cards(session: Session) -> JsonObject:
    with session.locked_snapshot() as snapshot:
        game, cards = snapshot.game, list(snapshot.cards.values())
        ruleset, labels = game.ruleset, game.cards.labels
        groups = {name: labels[name] for name in grouping_fields(game.cards, ruleset.fields)}
        if len({card.pile for card in cards}) > 1:
            columns = {fold_header(entry.pile_column or "") for entry in ruleset.cards}
            others = {n: label for n, label in groups.items() if fold_header(label) not in columns}
            groups = {PILE_FILTER: "Pile", **others}
        quantity_cell = _find_quantity_cells(game)
        return {
            "edition": snapshot.name,
            "language": session.language or "",
            "title": game.title,
            "size": ruleset.size,
            "safe": ruleset.proof.safe_zone,
            "resolutions": RESOLUTIONS,
            "backs": game.source.has_backs,
            "in_project": game.in_project,
            "layouts": usable_layouts(game),
            "rulebook": has_book(game, books.RULEBOOK),
            "pieces": bool(ruleset.components) or has_book(game, books.REFERENCE),
            "formats": list(ruleset.decks),
            "fields": [(name, printed(label)) for name, label in labels.items()],
            "filters": [
                {
                    "field": n,
                    "label": printed(label),
                    "values": _filter_values(game, cards, n),
                    "words": list(translate_items(game, n).items()),
                }
                for n, label in groups.items()
            ],
            "cards": [
                {
                    "recipe": key,
                    "key": card.key,
                    "name": printed(card.name),
                    "count": card.count,
                    "place": str(card.place),
                    "texts": [printed(card.fields.get(name)) for name in labels],
                    "cells": [_name_cell(card, name) for name in labels],
                    "quantity": quantity_cell(card),
                }
                for key, card in session.paced(snapshot.cards.items())
            ],
        }


def _name_cell(card: Card, field: str) -> str | None:
    """Name a field's cell, and say so if that is in the translator's table."""
    if (place := card.places.get(field)) is None:
        return None
    is_in_row = (place.file, place.sheet) == (card.place.file, card.place.sheet)
    return place.cell if is_in_row else f"table {place.cell}"


def _filter_values(game: Game, cards: Sequence[Card], name: str) -> list[str]:
    """List a field's values, in an order that an edit to one card doesn't shuffle."""
    field = game.ruleset.fields.get(name)
    declared = (field and field.choices(game.ruleset.tables)) or ()
    items = {show(item): item for card in cards for item in filter_items(card, name)}
    numbers = {text: item for text, item in items.items() if isinstance(item, int | float)}
    order = (*sorted(numbers, key=numbers.__getitem__), *declared, *sorted(items, key=str.casefold))
    return [text for text in dict.fromkeys(order) if text in items]


def _find_quantity_cells(game: Game) -> Callable[[Card], tuple[str, str] | None]:
    """Make the function that gives the header and the cell of a card's quantity."""
    columns = {
        (table.place.file, table.place.sheet): (
            column.name,
            (column.place.cell or "").rstrip(digits),
        )
        for table in game.source.tables
        for column in table.columns
        if column.name == table.quantity_column
    }

    def find(card: Card) -> tuple[str, str] | None:
        found = columns.get((card.place.file, card.place.sheet))
        return found and (found[0], found[1] + (card.place.cell or "").lstrip(ascii_uppercase))

    return find


def usable_layouts(game: Game) -> list[str]:
    return list(get_args(Layout)) if game.source.has_backs else ["fronts", "single"]


def choose(session: Session, choice: CardChoice) -> JsonObject:
    """Say which cards a search, filters and a deck come to: each one's position and copies."""
    with session.locked_snapshot() as snapshot:
        copies, findings = choose_cards(snapshot, choice)
        shown = [(at, copies[c]) for at, c in enumerate(snapshot.cards.values()) if c in copies]
    errors = [finding for finding in findings if finding.severity == "error"]
    return {"edition": snapshot.name, "shown": shown, "findings": findings_json(errors)}


def lay_out_cards(session: Session, wanted: FacesRequest) -> JsonObject:
    """Lay out those of the wanted cards that are still in the game."""
    with session.locked_snapshot() as snapshot:
        return {r: snapshot.faces_json(r) for r in wanted.recipes if r in snapshot.cards}


def _register_faces(session: Session, group: str, faces: Sequence[Face]) -> list[JsonObject]:
    names, layers = [picture_name(face) for face in faces], group != "rulebook"
    session.other_faces[group] = dict(zip(names, faces, strict=True))
    return [face_json(face, name, layers) for face, name in zip(faces, names, strict=True)]


def typeset_book(session: Session) -> JsonObject:
    with session.locked_snapshot() as snapshot:
        book = books.typeset_rulebook(snapshot.game)
    pages = _register_faces(session, "rulebook", book.faces)
    return {"pages": pages, "rtl": book.rtl, "findings": findings_json(book.findings)}


def lay_out_pieces(session: Session) -> JsonObject:
    """Lay out the reference cards and the components."""
    with session.locked_snapshot() as snapshot:
        found, findings = lay_out_other_pieces(snapshot.game)
    shown_of, sides = Counter[str](), []
    for piece in found:
        shown_of[piece.component] += 1
        if shown_of[piece.component] <= _MOST_ROWS:
            sides += [(piece, n, face) for n, face in enumerate((piece.front, piece.back)) if face]
    findings += [
        make_finding("left-out", f"this page shows {_MOST_ROWS} of the {rows:,} rows of {name}")
        for name, rows in shown_of.items()
        if rows > _MOST_ROWS
    ]
    faces = _register_faces(session, "pieces", [face for *_, face in sides])
    pieces = [
        {"name": piece.name, "count": piece.count, "back": side > 0, "face": shown}
        for (piece, side, _), shown in zip(sides, faces, strict=True)
    ]
    return {"pieces": pieces, "findings": findings_json(findings)}


def list_decks(session: Session) -> JsonObject:
    """List the game's own deck lists that are plain text, to start from."""
    found = []
    with session.locked_snapshot() as snapshot:
        for path, deck_format in find_game_lists(snapshot.game):
            with suppress(InputError):  # pnp check says why
                if path.suffix.lower() == ".txt":
                    text = decode(snapshot.game.files.read(path, 2**20)).text
                    found.append({"name": path.stem, "text": text, "format": deck_format})
    return {"lists": found}


def check_deck(session: Session, deck: DeckRequest) -> JsonObject:
    with session.locked_snapshot() as snapshot:
        if faults := errors_blocking_decks(snapshot.game):
            raise PnpError(*faults)
        found = deck.check(snapshot.game)
    sizes = found.sections.items()
    return {
        "legal": found.legal,
        "complete": found.complete,
        "sections": [{"name": n, "title": section_title(n), "size": size} for n, size in sizes],
        "findings": findings_json(found.findings),
    }


def stats(session: Session, asked: StatsRequest) -> JsonObject:
    """Compute the charts. A mistake in one part of the question leaves the other standing."""
    with session.locked_snapshot() as snapshot:
        game, cards, question = snapshot.game, list(snapshot.cards.values()), asked.question
        deck = asked.deck.check(game) if asked.deck else None
        faults: list[Finding] = []
        counts = StatsQuery(question.by, section=question.section)
        odds, bare = replace(question, by=()), StatsQuery(section=question.section)
        for tried in question, counts, odds, bare:
            try:
                report = compute_stats(game, cards, tried, deck)
                break
            except PnpError as failure:
                if tried is bare:
                    raise
                faults += failure.findings
        hint = _near_miss(cards, question.odds or "")
        _translate_charts(game, report.data["stats"])
    errors = [finding for finding in report.findings if finding.severity == "error"]
    answer = {
        "faults": findings_json(unique_findings(faults)),
        "findings": findings_json(errors),
        "hint": hint,
    }
    return {**report.data, **answer}


def _translate_charts(game: Game, figures: Any) -> None:
    for chart in filter(None, [figures["curve"], *figures["counts"]]) if figures else ():
        words, chart["label"] = translate_items(game, chart["field"]), printed(chart["label"])
        for bar in chart["bars"]:
            bar["value"] = words.get(bar["value"], bar["value"])


def _near_miss(cards: Sequence[Card], test: str) -> str | None:
    """Say so if a word in quotes is on no card, but one very like it is."""
    for field, word in re.findall(r"""(\w+)\s*[=!]=\s*["']([^"']+)["']""", test):
        values = {show(item) for card in cards for item in countable_items(card.fields.get(field))}
        if values and word not in values:
            return f"No card's {field} is {word!r}{suggest(word, sorted(values))}"
    return None


def make_sheets(session: Session, request: SheetsRequest) -> JsonObject:
    """Print as `pnp sheets` does, but keep the PDF for the page to fetch."""
    session.refresh()
    with session.locked_snapshot() as snapshot, TemporaryDirectory() as folder:
        if session.errors:  # or the sheets would be of cards as they no longer are
            raise PnpError(*session.errors)
        printing = PrintOptions(request.paper, request.layout, draft=request.draft)
        path, game = Path(folder, "sheets.pdf"), snapshot.game
        report = print_pieces(game, *choose_pieces(snapshot, request.choice), printing, path)
        name = uuid.uuid4().hex if report.files else None
        session.sheets = {name: path.read_bytes()} if name else {}
        findings = [name_card(snapshot, finding) for finding in report.findings]
    return {"file": name, "edition": snapshot.name, "findings": findings_json(findings)}
