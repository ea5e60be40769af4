"""Listing and validating cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pnp.build.report import Report, joined
from pnp.build.selection import on_sheets
from pnp.build.unfinished import Unfinished
from pnp.cards.card import Card
from pnp.expressions.values import show
from pnp.findings import Finding, PnpError, has_errors, plural
from pnp.project.game import Game
from pnp.project.workspace import NO_READING, LoneSpreadsheet, Reading, Workspace


def cards_asked_for(game: Game, cards: Sequence[Card], reading: Reading) -> list[Card]:
    """`--sheet` filters a game's cards; a lone spreadsheet was read from just those sheets."""
    sheets = () if isinstance(game, LoneSpreadsheet) else reading.get("sheet", ())
    return on_sheets(
        cards,
        [str(sheet) for sheet in sheets] if isinstance(sheets, list | tuple) else [str(sheets)],
    )


def describe(game: Game, cards: Sequence[Card] | None = None) -> str:
    """How many cards there are, and where their quantities came from."""
    cards = game.cards.cards if cards is None else cards
    parts = [game.quantities]
    if game.cards.shelved:
        parts.append(f"{len(game.cards.shelved):,} left out with a quantity of 0")
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    return f"{game.title}: {plural(len(cards), 'card')}, {copies} ({'; '.join(parts)})"


def as_json(value: object) -> object:
    """A field's value in JSON's own types. A cost, or a card referred to, is its text."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if type(value) is dict:
        return {key: as_json(item) for key, item in value.items()}
    return str(show(value))


def list_cards(workspace: Workspace, source: str, reading: Reading = NO_READING) -> Report:
    game = workspace.source(source, reading)
    cards = cards_asked_for(game, game.cards.cards, reading)
    rows: list[Mapping[str, object]] = [
        {
            "name": card.name,
            "count": card.count,
            "fields": {n: as_json(v) for n, v in card.fields.items()},
        }
        for card in cards
    ]
    return Report(
        game.cards.findings,
        data={"cards": rows},
        summary=(*_listing(game, cards), describe(game, cards)),
    )


def _listing(game: Game, cards: Sequence[Card]) -> list[str]:
    """A card to a line, with every field that isn't blank."""
    labels, lines = game.cards.labels, []
    width = min(32, max((len(card.name) for card in cards), default=0))
    for card in cards:
        texts = {
            n: " ⏎ ".join(show(v).splitlines())
            for n, v in card.fields.items()
            if n != game.cards.name_field
        }
        fields = " | ".join(
            f"{labels.get(name, name)}: {text}" for name, text in texts.items() if text
        )
        lines.append(f"{card.count:>4}  {card.name:<{width}}  {fields}".rstrip())
    return lines


def validate(workspace: Workspace, names: Sequence[str] = ()) -> Report:
    """Check the games' cards against their rulesets, and that each card can be laid out."""
    from pnp.build.outputs import settled
    from pnp.project.decks import judge_for
    from pnp.project.faces import flaws_of

    reports, broken = [], False
    for name in workspace.games(names):
        try:
            game = workspace.game(name)
            findings = [*game.cards.findings, *flaws_of(game.faces.cards())]
            findings += flaws_of(p for pieces in game.faces.components().values() for p in pieces)
            findings += [f for deck in game.ruleset.decks for f in judge_for(game, deck).findings]
            findings += [] if has_errors(findings) else _stops_the_build(game)
            reports.append(
                Report(settled([*findings, *game.fonts.findings]), summary=(describe(game),))
            )
        except PnpError as failure:
            reports.append(Report(failure.findings))
            broken = True
    report = joined(reports)
    if broken:
        raise Unfinished(report)
    return report


def _stops_the_build(game: Game) -> list[Finding]:
    """Sound cards can leave a list or the book naming one that is gone. Say so now, as warnings."""
    from pnp.build.books import game_books
    from pnp.build.selection import deck_copies
    from pnp.build.sheets import Printing
    from pnp.project.decks import own_verdicts

    try:
        found = [f for verdict in own_verdicts(game).values() for f in deck_copies(verdict)[1]]
        found += game_books(game, Printing())[1]
    except PnpError as failure:
        found = list(failure.findings)
    return [
        replace(f, severity="warning", message=f"{f.message} (pnp build stops on this)")
        for f in found
        if f.severity == "error"
    ]
