"""A game's spreadsheets that are copies of links, and where each is edited instead."""

from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple

from pnp.findings import NOWHERE, Place
from pnp.links.link import SheetLink, parse_link, split_url
from pnp.project.card_source import CardSource, GameFolder
from pnp.project.workspace import Workspace
from pnp.sources.linked_files import find_linked_files
from pnp.sources.linked_spreadsheet import LinkedSpreadsheet
from pnp.spreadsheets.headers import match_key
from pnp.spreadsheets.source import Source


class SharedSheet(NamedTuple):
    """A link, its copy and the entries that read it. With no `path` the copy is only in memory."""

    link: SheetLink
    label: str
    path: Path | None
    sources: Sequence[Source]

    @property
    def where(self) -> str:
        """Say where it is kept, to end a sentence."""
        service = self.link.service
        return f"in {service}" if service else f"at {split_url(self.link.url)[0].host}"

    def describe(self, place: Place = NOWHERE) -> dict[str, object]:
        """Describe it for the page, with a link to the place if the number of its tab is known."""
        tab = self._find_tab(place.sheet) if place.file else None
        return {
            "file": self.label,
            "where": self.where,
            "sheet": place.sheet,
            "page": tab.page_at(place.cell) if tab else self.link.page,
            "tab_page": tab and tab.page_at(),
            "can_fetch": self.path is not None,
        }

    def _find_tab(self, sheet: str | None) -> SheetLink | None:
        """Find a link to this sheet's tab. One that was pasted for several sheets tells nothing."""
        sheets: dict[SheetLink, set[str]] = {}
        for source in self.sources:
            if source.url and (link := parse_link(source.url)).tab:
                same = next((known for known in sheets if known.tab == link.tab), link)
                sheets.setdefault(same, set()).update(map(match_key, source.sheet or [""]))
        if sheet is None:  # a csv file is one tab
            return next(iter(sheets), None)
        return next((link for link in sheets if sheets[link] == {match_key(sheet)}), None)


def list_shared_sheets(workspace: Workspace, source: CardSource) -> list[SharedSheet]:
    if isinstance(source, LinkedSpreadsheet):
        return [SharedSheet(source.downloaded.link, source.label, None, source.ruleset.cards)]
    if not isinstance(source, GameFolder):
        return []
    source = copy(source)
    source.files = workspace.files(source.files.root)  # the session's own are in use in its threads
    return [
        SharedSheet(file.link, file.label, file.path, [use.source for use in file.uses])
        for file in find_linked_files(workspace, [source])
    ]
