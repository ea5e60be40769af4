"""The Python interface: the command line's jobs, returning reports instead of printing."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pnp.findings import Finding, Place, PnpError
from pnp.jobs.report import Report
from pnp.project.workspace import SourceOptions, Workspace

__all__ = ["Finding", "Place", "PnpError", "Project", "Report", "new_project"]

PathLike = str | os.PathLike[str]


def _as_tuple(value: str | Iterable[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _sheet_options(sheet: str | Iterable[str]) -> SourceOptions:
    return {"sheet": list(sheets)} if (sheets := _as_tuple(sheet)) else {}


def _optional_path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)


class Project:
    """The project in `folder`, or the one found from the current folder upwards.

    Each method does what the command of its name does, reading the files afresh. Errors in the
    cards come back in the `Report`; a job that can't run at all raises `PnpError`. A lone
    spreadsheet needs no project, so `Project().sheets("cards.xlsx")` works anywhere.
    """

    def __init__(self, folder: PathLike | None = None, *, allow: Iterable[PathLike] = ()) -> None:
        self._workspace = Workspace(_optional_path(folder), tuple(map(Path, allow)))

    def games(self) -> tuple[str, ...]:
        return tuple(self._workspace.games())

    def build(self, *games: str, paper: str | None = None, draft: bool = False) -> Report:
        from pnp.jobs.build import build
        from pnp.jobs.sheets import PrintOptions

        return build(self._workspace, games, PrintOptions(paper, draft=draft))

    def list(self, source: PathLike, *, sheet: str | Iterable[str] = ()) -> Report:
        """The cards are in `data["cards"]`."""
        from pnp.jobs.list_cards import list_cards

        return list_cards(self._workspace, os.fspath(source), _sheet_options(sheet))

    def validate(self, *games: str) -> Report:
        from pnp.jobs.list_cards import validate

        return validate(self._workspace, games)

    def check(self, game: str, *lists: PathLike, format: str | None = None) -> Report:
        """The verdicts are in `data["decks"]`."""
        from pnp.jobs.check import check_decks

        return check_decks(self._workspace, game, [os.fspath(path) for path in lists], format)

    def sheets(
        self,
        source: PathLike,
        output: PathLike | None = None,
        *,
        sheet: str | Iterable[str] = (),
        only: str | Iterable[str] = (),
        deck: PathLike | None = None,
        paper: str | None = None,
        layout: Literal["fronts", "duplex", "gutterfold", "single", "backs"] = "fronts",
        flip: Literal["long", "short"] = "long",
        bleed: str | float | None = None,
        draft: bool = False,
    ) -> Report:
        from pnp.jobs.sheets import CardSelection, PrintOptions, make_sheets

        choice = CardSelection(_as_tuple(only), None if deck is None else os.fspath(deck))
        printing = PrintOptions(paper, layout, flip, bleed=bleed, draft=draft)
        return make_sheets(
            self._workspace,
            os.fspath(source),
            _optional_path(output),
            choice,
            printing,
            reading=_sheet_options(sheet),
        )

    def rulebook(
        self,
        source: PathLike,
        output: PathLike | None = None,
        *,
        booklet: bool = False,
        paper: str | None = None,
    ) -> Report:
        from pnp.jobs.books import RulebookOptions, make_rulebook

        return make_rulebook(
            self._workspace,
            os.fspath(source),
            _optional_path(output),
            RulebookOptions(booklet=booklet, paper=paper),
        )

    def reference(self, game: str, output: PathLike | None = None) -> Report:
        from pnp.jobs.books import make_reference

        return make_reference(self._workspace, game, _optional_path(output))

    def proof(self, game: str, output: PathLike | None = None, *, strict: bool = False) -> Report:
        from pnp.jobs.proof import proof_game

        return proof_game(self._workspace, game, _optional_path(output), strict)

    def export(self, source: PathLike, output: PathLike | None = None, *, to: str) -> Report:
        from pnp.jobs.export import export

        return export(self._workspace, os.fspath(source), to, _optional_path(output))


def new_project(folder: PathLike, source: PathLike | None = None) -> Report:
    """Start a project in a new folder: the starter, a bundled game, or one round a spreadsheet."""
    from pnp.jobs import new

    return new.new_project(Workspace(), Path(folder), None if source is None else os.fspath(source))
