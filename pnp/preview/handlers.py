"""The handlers of the page's requests about a game. Each returns JSON, or raises `PnpError`."""

import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from pnp.cards.card import Card
from pnp.cards.stats import countable_items, grouping_fields
from pnp.cards.validate import MAX_TOTAL_COPIES
from pnp.decks.legality import Verdict
from pnp.decks.names import section_title
from pnp.decks.read import read_deck
from pnp.faces import Face, Piece
from pnp.findings import Finding, InputError, PnpError, job_error, unique_findings
from pnp.jobs.options import PrintOptions
from pnp.jobs.printing import print_pieces
from pnp.jobs.stats import StatsQuery, compute_stats
from pnp.pieces import piece_findings
from pnp.press.options import Layout
from pnp.preview.pictures import RESOLUTIONS, face_json, picture_name
from pnp.preview.session import Session
from pnp.preview.snapshot import Snapshot
from pnp.project import books
from pnp.project.decks import errors_blocking_decks, find_game_lists, make_deck_checker
from pnp.project.game import Game
from pnp.spreadsheets.encoding import decode
from pnp.values import show

JsonObject = dict[str, object]

_MAX_WAIT = 15  # seconds
_PASTED_LABEL = "Deck list"


class PollRequest(BaseModel):
    revision: str = ""


class FacesRequest(BaseModel):
    recipes: list[str]


class DeckRequest(BaseModel):
    text: str
    format: str | None = None


class StatsRequest(BaseModel):
    question: StatsQuery
    deck: DeckRequest | None = None


class SheetsRequest(BaseModel):
    copies: dict[str, int]  # by recipe
    paper: str | None = None
    layout: Layout = "fronts"
    draft: bool = False


def findings_json(findings: Iterable[Finding]) -> list[JsonObject]:
    return [{**finding.as_json(), "place": str(finding.place)} for finding in findings]


def poll(session: Session, seen: PollRequest) -> JsonObject:
    """Wait for something that the page hasn't seen, and return the findings."""
    session.wait(seen.revision, _MAX_WAIT)
    revision, snapshot = session.revision, session.snapshot
    checked = bool(snapshot and snapshot.checked)
    found = snapshot.findings() if snapshot else {}
    described = zip(findings_json(found), found.values(), strict=True)
    return {
        "revision": revision,
        "edition": snapshot and snapshot.name,
        "errors": findings_json(session.errors),
        "checked": checked,
        "findings": [{**finding, "cards": cards} for finding, cards in described],
    }


def list_cards(session: Session) -> JsonObject:
    with session.locked_snapshot() as snapshot:
        game, cards = snapshot.game, list(snapshot.cards.values())
        ruleset, labels = game.ruleset, game.cards.labels
        groups = grouping_fields(game.cards, ruleset.fields)
        return {
            "edition": snapshot.name,
            "title": game.title,
            "size": ruleset.size,
            "safe": ruleset.proof.safe_zone,
            "resolutions": RESOLUTIONS,
            "backs": game.source.has_backs,
            "rulebook": _has_manuscript(game, books.RULEBOOK),
            "pieces": bool(ruleset.components) or _has_manuscript(game, books.REFERENCE),
            "formats": list(ruleset.decks),
            "fields": list(labels.items()),
            "filters": [
                {"field": n, "label": labels[n], "values": _filter_values(game, cards, n)}
                for n in groups
            ],
            "cards": [
                {
                    "recipe": key,
                    "key": card.key,
                    "name": card.name,
                    "count": card.count,
                    "place": str(card.place),
                    "texts": [show(card.fields.get(name)) for name in labels],
                    "cells": [card.places[n].cell if n in card.places else None for n in labels],
                    "groups": [[*map(show, countable_items(card.fields.get(n)))] for n in groups],
                }
                for key, card in snapshot.cards.items()
            ],
        }


def _filter_values(game: Game, cards: Sequence[Card], name: str) -> list[str]:
    """List a field's values, in an order that an edit to one card doesn't shuffle."""
    field = game.ruleset.fields.get(name)
    declared = (field and field.choices(game.ruleset.tables)) or ()
    items = {show(item): item for card in cards for item in countable_items(card.fields.get(name))}
    numbers = {text: item for text, item in items.items() if isinstance(item, int | float)}
    order = (*sorted(numbers, key=numbers.__getitem__), *declared, *sorted(items, key=str.casefold))
    return [text for text in dict.fromkeys(order) if text in items]


def _has_manuscript(game: Game, manuscript: str) -> bool:
    """Whether the game has this book. A lone spreadsheet has none, whatever lies beside it."""
    return game.in_project and books.has_manuscript(game, manuscript)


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
        game = snapshot.game
        has_reference = _has_manuscript(game, books.REFERENCE)
        found = books.typeset_reference_cards(game) if has_reference else []
        found += [piece for group in game.faces.components().values() for piece in group]
    sides = [(p, face) for p in found for face in (p.front, p.back) if face]
    faces = _register_faces(session, "pieces", [face for _, face in sides])
    pieces = [
        {"name": piece.name, "count": piece.count, "back": face is not piece.front, "face": shown}
        for (piece, face), shown in zip(sides, faces, strict=True)
    ]
    return {"pieces": pieces, "findings": findings_json(unique_findings(piece_findings(found)))}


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


def _check_pasted(game: Game, deck: DeckRequest) -> Verdict:
    data = deck.text.encode("utf-8", "replace")
    return make_deck_checker(game, deck.format).check(read_deck(data, _PASTED_LABEL))


def check_deck(session: Session, deck: DeckRequest) -> JsonObject:
    with session.locked_snapshot() as snapshot:
        if faults := errors_blocking_decks(snapshot.game):
            raise PnpError(*faults)
        found = _check_pasted(snapshot.game, deck)
        recipes = {card: key for key, card in snapshot.cards.items()}
    sizes, copies = found.sections.items(), Counter[str]()
    for card, count in (entry for section in found.cards.values() for entry in section):
        copies.update({recipes[card]: count} if card in recipes else {})
    return {
        "legal": found.legal,
        "complete": found.complete,
        "sections": [{"name": n, "title": section_title(n), "size": size} for n, size in sizes],
        "copies": copies,
        "findings": findings_json(found.findings),
    }


def stats(session: Session, asked: StatsRequest) -> JsonObject:
    """Compute the charts. A mistake in the question of odds leaves the others standing."""
    with session.locked_snapshot() as snapshot:
        game, cards = snapshot.game, list(snapshot.cards.values())
        deck = _check_pasted(game, asked.deck) if asked.deck else None
        faults: tuple[Finding, ...] = ()
        try:
            report = compute_stats(game, cards, asked.question, deck)
        except PnpError as failure:
            faults = failure.findings
            report = compute_stats(game, cards, StatsQuery(section=asked.question.section), deck)
    errors = [finding for finding in report.findings if finding.severity == "error"]
    return {**report.data, "faults": findings_json(faults), "findings": findings_json(errors)}


def make_sheets(session: Session, request: SheetsRequest) -> JsonObject:
    """Print as `pnp sheets` does, but keep the PDF for the page to fetch."""
    with session.locked_snapshot() as snapshot, TemporaryDirectory() as folder:
        if session.errors:  # or the sheets would be of cards as they no longer are
            raise PnpError(*session.errors)
        chosen, findings = _choose_pieces(snapshot, request.copies)
        printing = PrintOptions(request.paper, request.layout, draft=request.draft)
        path, game = Path(folder, "sheets.pdf"), snapshot.game
        findings = [*game.cards.findings, *findings, *game.fonts.findings]
        report = print_pieces(game, chosen, findings, printing, path)
        name = uuid.uuid4().hex if report.files else None
        session.sheets = {name: path.read_bytes()} if name else {}
    return {"file": name, "findings": findings_json(report.findings)}


def _choose_pieces(snapshot: Snapshot, copies: dict[str, int]) -> tuple[list[Piece], list[Finding]]:
    if not copies.keys() <= snapshot.cards.keys():
        raise job_error("unknown-card", "the cards have just changed; ask again")
    if not copies or min(copies.values()) < 1:
        raise job_error("no-cards", "no card is shown; clear the search or a filter")
    if sum(copies.values()) > MAX_TOTAL_COPIES:
        raise job_error("too-many-cards", f"the most that can be printed is {MAX_TOTAL_COPIES:,}")
    laid = [(snapshot.lay_out(key), count) for key, count in copies.items()]
    chosen = [replace(card.piece, count=count) for card, count in laid if card.piece]
    unlaid = [finding for card, _ in laid if not card.piece for finding in card.findings]
    return chosen, [*unlaid, *piece_findings(chosen)]
