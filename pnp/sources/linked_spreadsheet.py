"""A spreadsheet that the user named by a link, which is downloaded and kept in memory."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from pnp.files.lookup import Files
from pnp.findings import NOWHERE, Place, failing_at
from pnp.links.link import SheetLink, parse_link
from pnp.project.card_source import SPREADSHEET_SUFFIXES
from pnp.slugs import export_stem
from pnp.sources.lone_spreadsheet import NO_OPTIONS, LoneSpreadsheet, SourceOptions
from pnp.spreadsheets.contents import find_format, list_sheets
from pnp.spreadsheets.file_types import SUFFIXES


class DownloadedSheet(NamedTuple):
    """A link's file, with a name that is safe to save it by. `sheet` is the link's own tab."""

    link: SheetLink
    name: str
    data: bytes
    sheet: str | None = None


def download_sheet(
    typed: str, hosts: Collection[str] = (), options: SourceOptions = NO_OPTIONS
) -> DownloadedSheet:
    """Download the spreadsheet at a link that the user typed. `options` may name its sheets."""
    from pnp.links.download import download

    with failing_at(NOWHERE):  # a bad link may hold a password, so it isn't repeated
        link = parse_link(typed)
    with failing_at(place := Place(link.url)):
        answer, sheet = download(link, ".xlsx", hosts, typed=True), None
        sheets = list_sheets(answer.data, place)
        if link.tab and len(sheets) > 1 and "sheet" not in options:
            # A workbook doesn't hold its tabs' numbers, but one tab's csv is named after it.
            tab = download(link, ".csv", hosts, typed=True)
            named = (name for name in sheets if tab.name.endswith(f" - {name}.csv"))
            if (sheet := max(named, key=len, default=None)) is None:
                answer = tab
    return DownloadedSheet(link, _safe_name(answer.name, answer.data, place), answer.data, sheet)


def _safe_name(given: str, data: bytes, place: Place) -> str:
    kind, path = find_format(data, place), PurePosixPath(given.lower())
    fits = path.suffix in SPREADSHEET_SUFFIXES and path.suffix[1:] in SUFFIXES[kind]
    stem = export_stem(path.stem, "cards") if path.suffix in SPREADSHEET_SUFFIXES else "cards"
    return stem + (path.suffix if fits else f".{kind}")


class LinkedSpreadsheet(LoneSpreadsheet):
    """A downloaded spreadsheet. Its pictures are looked for among `files`."""

    def __init__(
        self,
        files: Files,
        downloaded: DownloadedSheet,
        options: SourceOptions,
        language: str | None = None,
    ) -> None:
        self.downloaded, url = downloaded, downloaded.link.url
        own = {"sheet": [downloaded.sheet]} if downloaded.sheet else {}
        reading = {**own, **options}
        if downloaded.link.tab and reading.get("sheet") not in (downloaded.sheet, own.get("sheet")):
            # The link's tab may be another than the one that is read.
            url = re.sub(r"(?<=[?#&])gid=[0-9]+&?", "", url).rstrip("?#&")
        path = files.root / downloaded.name
        super().__init__(files, path, downloaded.name, reading | {"url": url}, language)

    def reopen(self) -> "LinkedSpreadsheet":
        return LinkedSpreadsheet(self.files, self.downloaded, self.options, self.language)

    def read_bytes(self) -> bytes:
        return self.downloaded.data
