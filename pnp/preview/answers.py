"""What the page asks about a game, answered as plain data. Any answer may raise `PnpError`."""

import uuid
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from pnp.build.decks import card_faults
from pnp.build.sheets import Printing, print_pieces
from pnp.build.stats import Question, balance
from pnp.cards.card import Card
from pnp.cards.reading.decoding import decode
from pnp.cards.stats import grouping_fields, items_of
from pnp.cards.validate import MOST_COPIES
from pnp.decks.judge import Verdict
from pnp.decks.names import section_title
from pnp.decks.read import read_deck
from pnp.expressions.values import show
from pnp.findings import Finding, PnpError, Problem, distinct, error
from pnp.layout.face import Face, Piece
from pnp.press.options import Layout
from pnp.preview.edition import Edition
from pnp.preview.live import Live
from pnp.preview.pictures import RESOLUTIONS, described, fingerprint
from pnp.project import books
from pnp.project.decks import judge_for, own_lists
from pnp.project.faces import flaws_of
from pnp.project.game import Game

Answer = dict[str, object]

_LONGEST_WAIT = 15  # seconds
_PASTED = "Deck list"


class Seen(BaseModel):
    revision: str = ""


class Recipes(BaseModel):
    recipes: list[str]


class Deck(BaseModel):
    text: str
    format: str | None = None


class Balance(BaseModel):
    question: Question
    deck: Deck | None = None


class Sheets(BaseModel):
    copies: dict[str, int]  # by recipe
    paper: str | None = None
    layout: Layout = "fronts"
    draft: bool = False


def listed(findings: Iterable[Finding]) -> list[Answer]:
    return [{**finding.as_json(), "place": str(finding.place)} for finding in findings]


def news(live: Live, seen: Seen) -> Answer:
    """Waits for something that the page hasn't seen."""
    live.wait(seen.revision, _LONGEST_WAIT)
    revision, edition = live.revision, live.edition
    checked = bool(edition and edition.checked)
    found = edition.findings() if edition else {}
    return {
        "revision": revision,
        "edition": edition and edition.name,
        "errors": listed(live.errors),
        "checked": checked,
        "findings": [
            {**finding, "cards": cards}
            for finding, cards in zip(listed(found), found.values(), strict=True)
        ],
    }


def catalogue(live: Live) -> Answer:
    with live.working() as edition:
        game, cards = edition.game, list(edition.cards.values())
        ruleset, labels = game.ruleset, game.cards.labels
        groups = grouping_fields(game.cards, ruleset.fields)
        return {
            "edition": edition.name,
            "title": game.title,
            "size": ruleset.size,
            "safe": ruleset.proof.safe_zone,
            "resolutions": RESOLUTIONS,
            "backs": bool(ruleset.back),
            "rulebook": _has(game, books.RULEBOOK),
            "pieces": bool(ruleset.components) or _has(game, books.REFERENCE),
            "formats": list(ruleset.decks),
            "fields": list(labels.items()),
            "filters": [
                {"field": n, "label": labels[n], "values": _kinds(game, cards, n)} for n in groups
            ],
            "cards": [
                {
                    "recipe": recipe,
                    "key": card.key,
                    "name": card.name,
                    "count": card.count,
                    "place": str(card.place),
                    "texts": [show(card.fields.get(name)) for name in labels],
                    "cells": [card.places[n].cell if n in card.places else None for n in labels],
                    "groups": [list(map(show, items_of(card.fields.get(n)))) for n in groups],
                }
                for recipe, card in edition.cards.items()
            ],
        }


def _kinds(game: Game, cards: Sequence[Card], name: str) -> list[str]:
    """A field's values, in an order that an edit to one card doesn't shuffle."""
    field = game.ruleset.fields.get(name)
    declared = (field and field.choices(game.ruleset.tables)) or ()
    items = {show(item): item for card in cards for item in items_of(card.fields.get(name))}
    numbers = {text: item for text, item in items.items() if isinstance(item, int | float)}
    order = (*sorted(numbers, key=numbers.__getitem__), *declared, *sorted(items, key=str.casefold))
    return [text for text in dict.fromkeys(order) if text in items]


def _has(game: Game, manuscript: str) -> bool:
    """A spreadsheet with no ruleset has no book, whatever lies beside it."""
    return game.in_project and books.has_manuscript(game, manuscript)


def looks(live: Live, wanted: Recipes) -> Answer:
    """The faces of those cards that are still in the game."""
    with live.working() as edition:
        return {r: edition.look(r) for r in wanted.recipes if r in edition.cards}


def _shelve(live: Live, shelf: str, faces: Sequence[Face], layers: bool) -> list[Answer]:
    names = [fingerprint(face) for face in faces]
    live.extras[shelf] = dict(zip(names, faces, strict=True))
    return [described(face, name, layers) for face, name in zip(faces, names, strict=True)]


def rulebook(live: Live) -> Answer:
    with live.working() as edition:
        book = books.game_book(edition.game)
    pages = _shelve(live, "rulebook", book.faces, layers=False)
    return {"pages": pages, "rtl": book.rtl, "findings": listed(book.findings)}


def pieces(live: Live) -> Answer:
    """The reference cards and the components."""
    with live.working() as edition:
        game = edition.game
        found = books.reference_pieces(game) if _has(game, books.REFERENCE) else []
        found += [piece for group in game.faces.components().values() for piece in group]
    sides = [(p, face) for p in found for face in (p.front, p.back) if face]
    faces = _shelve(live, "pieces", [face for _, face in sides], layers=True)
    return {
        "pieces": [
            {
                "name": piece.name,
                "count": piece.count,
                "back": face is not piece.front,
                "face": look,
            }
            for (piece, face), look in zip(sides, faces, strict=True)
        ],
        "findings": listed(distinct(flaws_of(found))),
    }


def lists(live: Live) -> Answer:
    """The game's own deck lists that are plain text, to start from."""
    found = []
    with live.working() as edition:
        for path, deck_format in own_lists(edition.game):
            try:
                if path.suffix.lower() == ".txt":
                    text = decode(edition.game.files.read(path, 2**20))[0]
                    found.append({"name": path.stem, "text": text, "format": deck_format})
            except Problem:
                continue  # pnp check says why
    return {"lists": found}


def _verdict(game: Game, deck: Deck) -> Verdict:
    data = deck.text.encode("utf-8", "replace")
    return judge_for(game, deck.format).verdict(read_deck(data, _PASTED))


def verdict(live: Live, deck: Deck) -> Answer:
    with live.working() as edition:
        if faults := card_faults(edition.game):
            raise PnpError(*faults)
        found = _verdict(edition.game, deck)
        recipes = {card: recipe for recipe, card in edition.cards.items()}
    copies: Counter[str] = Counter()
    for card, count in (entry for section in found.cards.values() for entry in section):
        copies.update({recipes[card]: count} if card in recipes else {})
    return {
        "legal": found.legal,
        "complete": found.complete,
        "sections": [
            {"name": name, "title": section_title(name), "size": size}
            for name, size in found.sections.items()
        ],
        "copies": copies,
        "findings": listed(found.findings),
    }


def figures(live: Live, asked: Balance) -> Answer:
    """A mistake in the question of odds leaves the other charts standing."""
    with live.working() as edition:
        game, cards = edition.game, list(edition.cards.values())
        deck = _verdict(game, asked.deck) if asked.deck else None
        faults: tuple[Finding, ...] = ()
        try:
            report = balance(game, cards, asked.question, deck)
        except PnpError as failure:
            faults = failure.findings
            report = balance(game, cards, Question(section=asked.question.section), deck)
    errors = [finding for finding in report.findings if finding.severity == "error"]
    return {**report.data, "faults": listed(faults), "findings": listed(errors)}


def sheets(live: Live, order: Sheets) -> Answer:
    """Prints as `pnp sheets` does, but keeps the PDF for the page to fetch."""
    with live.working() as edition, TemporaryDirectory() as folder:
        if live.errors:  # or the sheets would be of cards as they no longer are
            raise PnpError(*live.errors)
        chosen, findings = _ordered(edition, order.copies)
        printing = Printing(order.paper, order.layout, draft=order.draft)
        path, game = Path(folder, "sheets.pdf"), edition.game
        findings = [*game.cards.findings, *findings, *game.fonts.findings]
        report = print_pieces(game, chosen, findings, printing, path)
        name = uuid.uuid4().hex if report.files else None
        live.sheets = {name: path.read_bytes()} if name else {}
    return {"file": name, "findings": listed(report.findings)}


def _ordered(edition: Edition, copies: Mapping[str, int]) -> tuple[list[Piece], list[Finding]]:
    if not copies.keys() <= edition.cards.keys():
        raise PnpError(error("unknown-card", "the cards have just changed; ask again"))
    if not copies or min(copies.values()) < 1:
        raise PnpError(error("no-cards", "no card is shown; clear the search or a filter"))
    if sum(copies.values()) > MOST_COPIES:
        raise PnpError(error("too-many-cards", f"the most that can be printed is {MOST_COPIES:,}"))
    laid = [(edition.lay_out(recipe), count) for recipe, count in copies.items()]
    chosen = [replace(card.piece, count=count) for card, count in laid if card.piece]
    unlaid = [finding for card, _ in laid if not card.piece for finding in card.findings]
    return chosen, [*unlaid, *flaws_of(chosen)]
