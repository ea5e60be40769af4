"""The Python interface: the command line's jobs, returning reports instead of printing."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from pnp.findings import Finding, Place, PnpError, has_errors
from pnp.jobs.options import CardSelection, PrintOptions
from pnp.jobs.report import Report
from pnp.jobs.selection import select_cards
from pnp.project.decks import DeckData
from pnp.project.game import Game
from pnp.project.workspace import Workspace
from pnp.sources.opening import open_source

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Finding", "Place", "PnpError", "Project", "Report", "new_project"]

PathLike = str | os.PathLike[str]
Spreadsheet: TypeAlias = "PathLike | pd.DataFrame"
Names = str | Iterable[str]


def _as_tuple(value: Names) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


def _source(source: Spreadsheet) -> "str | pd.DataFrame":
    return os.fspath(source) if isinstance(source, str | os.PathLike) else source


def _deck(deck: Spreadsheet) -> str | DeckData:
    if isinstance(source := _source(deck), str):
        return source
    from pnp.scaffold.workbook import write_dataframe

    return DeckData("DataFrame", write_dataframe(source, "DataFrame"))


def _selection(only: Names, deck: "Spreadsheet | None", format: str | None = None) -> CardSelection:
    return CardSelection(_as_tuple(only), None if deck is None else _deck(deck), format)


class Project:
    """The project in `folder`, or the one found from the current folder upwards.

    Each method does what the command of its name does, reading the files afresh. Errors in the
    cards come back in the `Report`; a job that can't run at all raises `PnpError`. A lone
    spreadsheet needs no project, so `Project().sheets("cards.xlsx")` works anywhere, and a pandas
    DataFrame serves wherever a spreadsheet does. With `language`, games are in that edition.
    """

    def __init__(
        self,
        folder: PathLike | None = None,
        *,
        allow: Iterable[PathLike] = (),
        language: str | None = None,
        allow_hosts: Names = (),
    ) -> None:
        self._workspace = Workspace(
            _path(folder), tuple(map(Path, allow)), _as_tuple(allow_hosts), language
        )

    def _open(self, source: Spreadsheet, sheet: Names = ()) -> Game:
        options = {"sheet": list(sheets)} if (sheets := _as_tuple(sheet)) else {}
        return open_source(self._workspace, _source(source), options)

    def games(self) -> tuple[str, ...]:
        return tuple(self._workspace.games())

    def cards(self, source: Spreadsheet, *, sheet: Names = ()) -> "pd.DataFrame":
        """Return the cards as a table, with any warnings in its `attrs["findings"]`.

        Errors in the cards raise `PnpError`, as their cells would otherwise be blank.
        """
        game = self._open(source, sheet)
        if has_errors(game.cards.findings):
            raise PnpError(*game.cards.findings)
        frame = replace(game.cards, cards=tuple(select_cards(game))).frame
        frame.attrs["findings"] = game.cards.findings
        return frame

    def build(
        self, *games: str, paper: str | None = None, draft: bool = False, compact: bool = False
    ) -> Report:
        from pnp.jobs.build import build

        return build(self._workspace, games, PrintOptions(paper, draft=draft, compact=compact))

    def fetch(self, *games: str, overwrite: bool = False) -> Report:
        """Save each `url` as its `file`; what changed is in `data["fetched"]`."""
        from pnp.jobs.fetch import fetch_games

        return fetch_games(self._workspace, games, overwrite)

    def list(self, source: Spreadsheet, *, sheet: Names = ()) -> Report:
        """List the cards, in `data["cards"]`."""
        from pnp.jobs.list_cards import list_cards

        return list_cards(self._open(source, sheet))

    def validate(self, *games: str) -> Report:
        from pnp.jobs.validate import validate_games

        return validate_games(self._workspace, games)

    def check(self, game: str, *lists: Spreadsheet, format: str | None = None) -> Report:
        """Check deck lists; the verdicts are in `data["decks"]`."""
        from pnp.jobs.check import check_decks

        return check_decks(self._workspace.game(game), [_deck(each) for each in lists], format)

    def sheets(
        self,
        source: Spreadsheet,
        output: PathLike | None = None,
        *,
        sheet: Names = (),
        only: Names = (),
        pile: Names = (),
        component: Names = (),
        deck: "Spreadsheet | None" = None,
        paper: str | None = None,
        layout: Literal["fronts", "duplex", "gutterfold", "single", "backs"] = "fronts",
        flip: Literal["long", "short"] = "long",
        bleed: str | float | None = None,
        draft: bool = False,
        changed: bool = False,
        compact: bool = False,
    ) -> Report:
        from pnp.jobs.changed_sheets import make_changed_sheets
        from pnp.jobs.sheets import make_sheets

        job = make_changed_sheets if changed else make_sheets
        printing = PrintOptions(paper, layout, flip, bleed=bleed, draft=draft, compact=compact)
        chosen = replace(
            _selection(only, deck), piles=_as_tuple(pile), components=_as_tuple(component)
        )
        return job(self._open(source, sheet), _path(output), chosen, printing)

    def box(
        self,
        source: Spreadsheet,
        output: PathLike | None = None,
        *,
        sheet: Names = (),
        deck: "Spreadsheet | None" = None,
        cards: int | None = None,
        sleeved: bool = False,
        paper: str | None = None,
        lid: bool = False,
    ) -> Report:
        from pnp.jobs.box import make_box

        game = self._open(source, sheet)
        return make_box(game, _path(output), _selection((), deck), paper, cards, sleeved, lid)

    def stats(
        self,
        source: Spreadsheet,
        *,
        sheet: Names = (),
        deck: "Spreadsheet | None" = None,
        format: str | None = None,
        section: str | None = None,
        by: Names = (),
        odds: str | None = None,
        at_least: int | None = None,
        draws: int | None = None,
    ) -> Report:
        """Count the cards and work out odds; the figures are in `data["stats"]`."""
        from pnp.jobs.stats import StatsQuery, report_stats

        query = StatsQuery(_as_tuple(by), odds, at_least, draws, section)
        return report_stats(self._open(source, sheet), query, _selection((), deck, format))

    def printed(self, game: str, *, draft: bool = False) -> Report:
        from pnp.jobs.printed import record_printed

        return record_printed(self._workspace.game(game), draft)

    def diff(self, game: str) -> Report:
        """List the changes since `printed`, in `data["added"]`, `["removed"]` and `["changed"]`."""
        from pnp.jobs.diff import diff_printed

        return diff_printed(self._workspace.game(game))

    def translate(self, game: str, language: str) -> Report:
        """Write or update the translator's table; its counts are in `data["translation"]`."""
        from pnp.jobs.translate import translate_game

        return translate_game(self._workspace, game, language)

    def rulebook(
        self,
        source: PathLike,
        output: PathLike | None = None,
        *,
        booklet: bool = False,
        paper: str | None = None,
    ) -> Report:
        from pnp.jobs.rulebook import RulebookOptions, make_rulebook

        options = RulebookOptions(booklet, paper)
        return make_rulebook(self._workspace, os.fspath(source), _path(output), options)

    def reference(self, game: str, output: PathLike | None = None) -> Report:
        from pnp.jobs.reference import make_reference

        return make_reference(self._workspace.game(game), _path(output))

    def proof(self, game: str, output: PathLike | None = None, *, strict: bool = False) -> Report:
        from pnp.jobs.proof import proof_game

        return proof_game(self._workspace.game(game), _path(output), strict)

    def proof_pdf(
        self,
        pdf: PathLike,
        output: PathLike | None = None,
        *,
        purpose: str = "home",
        game: str | None = None,
        against: PathLike | None = None,
        strict: bool = False,
    ) -> Report:
        """Proof a PDF from any program. `purpose` is what `--for` takes."""
        from pnp.jobs.proof_pdf import proof_pdf

        return proof_pdf(
            self._workspace.locate(Path(pdf)),
            _path(output),
            purpose=purpose,
            game=self._workspace.game(game) if game else None,
            against=self._workspace.locate(Path(against)) if against else None,
            strict=strict,
            label=str(pdf),
        )

    def export(
        self,
        source: Spreadsheet,
        output: PathLike | None = None,
        *,
        to: str,
        bleed: str | float | None = None,
        profile: PathLike | None = None,
        x1a: bool = False,
    ) -> Report:
        from pnp.jobs.export import export

        icc = None if profile is None else str(profile)
        return export(self._open(source), to, _path(output), bleed=bleed, profile=icc, x1a=x1a)


def new_project(
    folder: PathLike, source: "Spreadsheet | None" = None, design: str | None = None
) -> Report:
    """Start a project in a new folder: the starter, a bundled game, or one round a spreadsheet.

    `design` names a ready design, for the spreadsheet's cards or else for sample cards.
    """
    from pnp.jobs import new

    return new.new_project(
        Workspace(), Path(folder), None if source is None else _source(source), design=design
    )
