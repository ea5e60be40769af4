"""`pnp stats`: how a set or a deck is balanced."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pnp.cards import stats as figures
from pnp.cards.card import Card
from pnp.cards.stats import MAX_DRAWS, Breakdown, Copies
from pnp.decks.legality import Verdict
from pnp.decks.names import section_title
from pnp.findings import job_error, option_error, plural, suggest
from pnp.jobs.options import CardSelection
from pnp.jobs.report import Report
from pnp.jobs.selection import evaluate_for_cards, matching_cards, select_cards
from pnp.project.decks import deck_copies
from pnp.project.game import Game
from pnp.spreadsheets.headers import fold_header
from pnp.values import Cost

DEFAULT_DRAWS = 7

_MAX_STEPS = 20  # bars in the chart of odds
_BAR_WIDTH = 30  # characters in the longest bar
_LABEL_WIDTH = 28

Chart = dict[str, Any]


@dataclass(frozen=True)
class StatsQuery:
    """The flags that say what to work out. With no `by`, it is every field that groups cards."""

    by: tuple[str, ...] = ()
    odds: str | None = None
    at_least: int | None = None
    draws: int | None = None
    section: str | None = None


def report_stats(game: Game, query: StatsQuery, selection: CardSelection) -> Report:
    """Work out the figures for a whole set, or for one section of the selection's deck list."""
    return compute_stats(game, select_cards(game), query, selection.check_deck(game))


def compute_stats(
    game: Game, cards: Sequence[Card], query: StatsQuery, verdict: Verdict | None = None
) -> Report:
    """Compute the figures for these cards at their quantities, or for those of them in a deck."""
    findings, section = game.cards.findings, None
    title, copies = game.title, {card: card.count for card in cards}
    if verdict:
        findings += deck_copies(verdict)[1]
        if not verdict.complete:
            nothing = "Nothing was counted: mend the deck list first."
            return Report(findings, data={"stats": None}, summary=(nothing,))
        section = _find_section(verdict, query.section)
        title = f"{verdict.file}, {section_title(section)}"
        copies = {card: count for card, count in verdict.cards[section] if card in copies}
    elif query.section:
        raise option_error("--section is for a deck; name its list with --deck")
    curve, counts = _charts(game, copies, query.by)
    data = {
        "section": section,
        "cards": len(copies),
        "copies": sum(copies.values()),
        "curve": curve,
        "counts": counts,
        "odds": _odds_chart(game, copies, query),
    }
    return Report(findings, data={"stats": data}, summary=tuple(_summary_lines(title, data)))


def _find_section(verdict: Verdict, wanted: str | None) -> str:
    if wanted is None:
        return next(name for name, size in verdict.sections.items() if size)
    for name in verdict.sections:
        if fold_header(name) == fold_header(wanted):
            return name
    message = f"--section: the deck has no section {wanted!r}{suggest(wanted, verdict.sections)}"
    raise job_error("unknown-section", message)


def _charts(game: Game, copies: Copies, by: Sequence[str]) -> tuple[Chart | None, list[Chart]]:
    labels, fields = game.cards.labels, game.ruleset.fields
    cost, costs = figures.find_costs(game.cards, fields) or ("", {})
    curve = _chart(cost, labels[cost], figures.count_by(copies, costs)) if cost else None
    counts = []
    for text in by or [n for n in figures.grouping_fields(game.cards, fields) if n != cost]:
        name = _find_field(game, text) or text
        order = fields[name].choices(game.ruleset.tables) if name in fields else None
        if name in labels:
            values = {card: card.fields.get(name) for card in game.cards.cards}
        else:
            values = evaluate_for_cards(game, name, "--by")
        counted = figures.count_by(copies, costs if name == cost != "" else values, order or ())
        counts.append(_chart(name, labels.get(name, name), counted))
    symbols = {c: v.symbols if isinstance(v, Cost) else () for c, v in costs.items()}
    if not by and any(symbols[card] for card in copies if symbols):
        counted = figures.count_by(copies, symbols)
        counts.append(_chart(f"{cost}.kinds", f"{labels[cost]} symbols", counted))
    return curve, counts


def _chart(field: str, label: str, counted: Breakdown) -> Chart:
    return {"field": field, "label": label, **asdict(counted)}


def _find_field(game: Game, text: str) -> str | None:
    """Find the field with this name, or this header in the spreadsheet."""
    labels = game.cards.labels
    if text in labels:
        return text
    folded = fold_header(text)
    return next((n for n in labels if folded in (fold_header(n), fold_header(labels[n]))), None)


def _odds_chart(game: Game, copies: Copies, query: StatsQuery) -> Chart | None:
    if query.odds is None:
        if query.at_least is not None or query.draws is not None:
            message = '--at-least and --draws need --odds, such as --odds "cost <= 2"'
            raise option_error(message)
        return None
    size = sum(copies.values())
    hits = sum(copies.get(card, 0) for card in matching_cards(game, query.odds, "--odds"))
    draws = min(DEFAULT_DRAWS, size) if query.draws is None else query.draws
    at_least = 1 if query.at_least is None else query.at_least
    if not size:
        raise option_error("--odds: there are no cards to draw from")
    most = min(size, MAX_DRAWS)
    if not 1 <= draws <= most:
        raise option_error(f"--draws is {draws}; from {plural(size, 'card')}, draw 1 to {most:,}")
    if not 1 <= at_least <= draws:
        hint = f"with {plural(draws, 'draw')}, ask for 1 to {draws:,}"
        raise option_error(f"--at-least is {at_least}; {hint}")
    chance = figures.draw_odds(size, hits, draws, at_least)
    steps = range(draws, 0, -draws // _MAX_STEPS)[::-1]
    chances = {n: figures.draw_odds(size, hits, n, at_least) for n in steps}
    return {
        "expression": query.odds,
        "matching": hits,
        "at_least": at_least,
        "draws": draws,
        "probability": float(chance),
        "fraction": f"{chance.numerator}/{chance.denominator}",
        "by_draw": [
            {"draws": n, "probability": float(p), "percent": figures.format_percent(p)}
            for n, p in chances.items()
        ],
    }


def _summary_lines(title: str, data: Chart) -> Iterator[str]:
    total = data["copies"]
    yield f"{title}: {plural(data['cards'], 'card')}, {plural(total, 'copy', 'copies')}"
    curve, counts = data["curve"], data["counts"]
    for chart in counts if curve is None or curve in counts else [curve, *counts]:
        mean = "" if chart["mean"] is None else f" (mean {round(chart['mean'], 2):g})"
        rows = [(bar["value"], bar["copies"]) for bar in chart["bars"]]
        rows += [("(blank)", chart["blank"])] if chart["blank"] else []
        most = max((count for _, count in rows), default=0)
        yield from ("", f"{chart['label']}{' curve' if chart == curve else ''}{mean}")
        yield from _bar_lines([(v, n / most, f"{n:,}  {n / total:>4.0%}") for v, n in rows])
    if odds := data["odds"]:
        steps = odds["by_draw"]
        yield from ("", f"{odds['expression']}: {odds['matching']:,} of {total:,}")
        yield from _bar_lines(
            [(plural(s["draws"], "draw"), s["probability"], s["percent"]) for s in steps]
        )
        hand = plural(odds["draws"], "draw")
        yield f"At least {odds['at_least']} in {hand}: {steps[-1]['percent']}"


def _bar_lines(rows: Sequence[tuple[str, float, str]]) -> Iterator[str]:
    """Draw a bar for each row: a label, the share of the full width to fill, and the figures."""
    from rich.cells import cell_len, set_cell_size

    labels = [" ".join(label.split()) for label, _, _ in rows]
    width = min(_LABEL_WIDTH, max(map(cell_len, labels), default=0))
    room = max((len(text) for _, _, text in rows), default=0)
    for label, (_, share, text) in zip(labels, rows, strict=True):
        fitted = set_cell_size(label, width - 1) + "…" if cell_len(label) > width else label
        whole, half = divmod(max(round(share * _BAR_WIDTH * 2), share > 0), 2)
        bar = "█" * whole + "▌" * half
        yield f"  {set_cell_size(fitted, width)}  {text:>{room}}  {bar}".rstrip()
