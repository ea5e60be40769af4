"""Listing and validating cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pnp.cards.card import Card
from pnp.expressions.values import show
from pnp.findings import Finding, PnpError, has_errors, plural
from pnp.jobs.report import Report, merge_reports
from pnp.jobs.selection import filter_by_sheets
from pnp.jobs.unfinished import PartialFailure
from pnp.project.game import Game
from pnp.project.workspace import NO_OPTIONS, LoneSpreadsheet, SourceOptions, Workspace


def filter_by_sheet_option(game: Game, cards: Sequence[Card], reading: SourceOptions) -> list[Card]:
    """`--sheet` filters a game's cards; a lone spreadsheet was read from just those sheets."""
    sheets = () if isinstance(game, LoneSpreadsheet) else reading.get("sheet", ())
    return filter_by_sheets(
        cards,
        [str(sheet) for sheet in sheets] if isinstance(sheets, list | tuple) else [str(sheets)],
    )


def describe_cards(game: Game, cards: Sequence[Card] | None = None) -> str:
    """How many cards there are, and where their quantities came from."""
    cards = game.cards.cards if cards is None else cards
    parts = [game.quantities]
    if game.cards.zero_quantity:
        parts.append(f"{len(game.cards.zero_quantity):,} left out with a quantity of 0")
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    return f"{game.title}: {plural(len(cards), 'card')}, {copies} ({'; '.join(parts)})"


def value_as_json(value: object) -> object:
    """A field's value in JSON's own types. A cost, or a card referred to, is its text."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    if isinstance(value, list | tuple):
        return [value_as_json(item) for item in value]
    if type(value) is dict:
        return {key: value_as_json(item) for key, item in value.items()}
    return str(show(value))


def list_cards(workspace: Workspace, source: str, reading: SourceOptions = NO_OPTIONS) -> Report:
    game = workspace.source(source, reading)
    cards = filter_by_sheet_option(game, game.cards.cards, reading)
    rows: list[Mapping[str, object]] = [
        {
            "name": card.name,
            "count": card.count,
            "fields": {n: value_as_json(v) for n, v in card.fields.items()},
        }
        for card in cards
    ]
    return Report(
        game.cards.findings,
        data={"cards": rows},
        summary=(*_card_lines(game, cards), describe_cards(game, cards)),
    )


def _card_lines(game: Game, cards: Sequence[Card]) -> list[str]:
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
    from pnp.jobs.outputs import merge_findings
    from pnp.project.decks import make_deck_checker
    from pnp.project.face_builder import piece_findings

    reports, broken = [], False
    for name in workspace.games(names):
        try:
            game = workspace.game(name)
            findings = [*game.cards.findings, *piece_findings(game.faces.cards())]
            findings += piece_findings(
                p for pieces in game.faces.components().values() for p in pieces
            )
            findings += [
                f for deck in game.ruleset.decks for f in make_deck_checker(game, deck).findings
            ]
            findings += [] if has_errors(findings) else _check_build_blockers(game)
            reports.append(
                Report(
                    merge_findings([*findings, *game.fonts.findings]),
                    summary=(describe_cards(game),),
                )
            )
        except PnpError as failure:
            reports.append(Report(failure.findings))
            broken = True
    report = merge_reports(reports)
    if broken:
        raise PartialFailure(report)
    return report


def _check_build_blockers(game: Game) -> list[Finding]:
    """Sound cards can leave a list or the book naming one that is gone. Say so now, as warnings."""
    from pnp.jobs.books import make_game_books
    from pnp.jobs.selection import deck_copies
    from pnp.jobs.sheets import PrintOptions
    from pnp.project.decks import check_game_lists

    try:
        found = [f for verdict in check_game_lists(game).values() for f in deck_copies(verdict)[1]]
        found += make_game_books(game, PrintOptions())[1]
    except PnpError as failure:
        found = list(failure.findings)
    return [
        replace(f, severity="warning", message=f"{f.message} (pnp build stops on this)")
        for f in found
        if f.severity == "error"
    ]
