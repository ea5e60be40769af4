"""`pnp fetch`: save each ruleset's `url` as its `file`, and say which cards changed."""

import os
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pnp.files.lookup import Files
from pnp.files.output import replacing, write_atomic
from pnp.files.versions import VersionStore
from pnp.findings import (
    Finding,
    Place,
    PnpError,
    failing_at,
    job_error,
    make_finding,
    plural,
    unique_findings,
)
from pnp.jobs.report import PartialFailure, Report, merge_reports
from pnp.links.link import parse_link
from pnp.links.record import FETCHED, checksum_copy, format_checksums, read_checksums
from pnp.project.card_source import GameFolder
from pnp.project.editions import read_sheets
from pnp.project.ruleset import CardEntry
from pnp.project.translation_settings import Translation
from pnp.project.workspace import Workspace
from pnp.reprints.record import PrintedCard
from pnp.reprints.report import ChangeReport
from pnp.reprints.sheet_changes import compare_rows, list_rows, list_translations
from pnp.sources.linked_files import FileUse, LinkedFile, find_linked_files
from pnp.spreadsheets.contents import find_format, hash_cells, list_sheets
from pnp.spreadsheets.file_types import SUFFIXES
from pnp.spreadsheets.read import read_tables

Outcome = Literal["saved", "unchanged", "failed"]

_SAVING = threading.Lock()  # two of the studio's pages may fetch at once
_NO_CHANGES = ChangeReport((), ())


def fetch_games(
    workspace: Workspace, names: Sequence[str] = (), overwrite: bool | Collection[str] = False
) -> Report:
    """Fetch the links of these games, or of all. If any fails, raise `PartialFailure` at the end.

    A copy that was edited is replaced only if `overwrite` is true, or lists its file.
    """
    root, games, reports = workspace.root, list[GameFolder](), list[Report]()
    for name in workspace.games(names):
        try:
            games.append(GameFolder(workspace.files(root), root / "templates" / name))
        except PnpError as failure:
            reports.append(Report(failure.findings))
    for file in find_linked_files(workspace, games):
        try:
            is_agreed = overwrite if isinstance(overwrite, bool) else file.label in overwrite
            reports.append(_fetch_file(workspace, file, is_agreed))
        except PnpError as failure:
            kept = "is as it was" if os.path.isfile(file.path) else "wasn't fetched"  # noqa: PTH113 - never raises
            lines = [f"{file.label} {kept}."]
            reports.append(replace(_report(file, "failed", lines), findings=failure.findings))
    if not reports:
        hint = "There is no link to fetch. Add a `url` beside a `file` in the ruleset."
        reports.append(Report(summary=(hint,)))
    fetched = [each.data["fetched"] for each in reports if each.data]
    report = replace(merge_reports(reports), data={"fetched": fetched})
    if not report.ok:
        raise PartialFailure(report)
    return report


def _report(
    file: LinkedFile, outcome: Outcome, lines: Sequence[str], changes: ChangeReport = _NO_CHANGES
) -> Report:
    about = {"file": file.label, "url": file.link.url, "outcome": outcome}
    saved = (file.path,) if outcome == "saved" else ()
    return Report((), saved, {"fetched": about | changes.differences_as_json()}, tuple(lines))


def _fetch_file(workspace: Workspace, file: LinkedFile, overwrite: bool) -> Report:
    from pnp.links.download import download

    if file.faults:
        raise PnpError(*file.faults)
    with failing_at(file.place):
        data = download(file.link, file.path.suffix.lower(), workspace.allowed_hosts).data
    with _SAVING:
        cards = _check_answer(file, data)
        report = _save(Files(workspace.root), file, data, cards, overwrite)
        return replace(report, findings=unique_findings(_check_tabs(file, data)))


def _check_answer(file: LinkedFile, data: bytes) -> list[PrintedCard]:
    """Read the cards of a download, or raise `PnpError` if it must not replace a good copy."""
    kind = find_format(data, file.place)
    if file.path.suffix.lower()[1:] not in SUFFIXES[kind]:
        what = "plain text" if kind == "csv" else f"an {kind} workbook"
        message = (
            f"the link gives {what}, which {file.label} can't hold; if the link is right, "
            f"end the name of its `file` in .{kind}"
        )
        raise job_error("misnamed-file", message, file.place)
    try:
        hash_cells(data, Place(file.label))  # which finds damage in any sheet
        cards = _read_cards(file, data, file.uses)
    except PnpError as failure:
        found = (replace(f, message=f"at the link, {f.message}") for f in failure.findings)
        raise PnpError(*found) from None
    if not cards:
        message = "there are no cards in what the link gives; check the link, or add a card there"
        raise job_error("no-cards", message, file.place)
    return cards


def _read_cards(file: LinkedFile, data: bytes, uses: Sequence[FileUse]) -> list[PrintedCard]:
    """Read the rows that the games use, each sheet once."""
    sheets: dict[object, list[PrintedCard]] = {}
    for game, source in uses:
        ruleset, key = game.ruleset, None
        if isinstance(source, Translation):
            code = next(code for code, own in ruleset.translations.items() if own is source)
            sheets[code] = list_translations(read_sheets(data, file.label, source, ruleset, code))
            continue
        if isinstance(source, CardEntry):
            fields, key = dict(ruleset.fields), ruleset.key
        else:
            fields = {n: f for part in ruleset.components for n, f in part.fields.items()}
        headers = {name: f.column or name for name, f in fields.items() if not f.compute}
        for table in read_tables(data, file.label, source, expected=list(headers.values())):
            rows = list_rows(table, key and headers.get(key, key))
            sheets.setdefault((table.place, table.columns[:1]), list(rows))
    return [card for rows in sheets.values() for card in rows]


def _read_old_cards(file: LinkedFile, data: bytes) -> list[PrintedCard]:
    """Read what can be read of the copy, which may lack a sheet that is new."""
    readable = []
    for use in file.uses:
        with suppress(PnpError):
            _read_cards(file, data, [use])
            readable.append(use)
    return _read_cards(file, data, readable)


def _check_tabs(file: LinkedFile, data: bytes) -> Iterator[Finding]:
    """Warn where a link is to one tab, but its entry reads whichever comes first."""
    for _, source in file.uses:
        has_tab = source.url and parse_link(source.url).tab not in (None, "0")
        reads_first = not (source.sheet or isinstance(source, Translation))
        if has_tab and reads_first and len(sheets := list_sheets(data, file.place)) > 1:
            message = (
                f"the link is to one tab, but {file.label} holds them all and the first is read; "
                f"name the one you mean, as in `sheet: {sheets[1]}`"
            )
            yield make_finding("other-sheets", message, source.place_of("url"))


def _read_copy(files: Files, file: LinkedFile) -> bytes | None:
    with failing_at(Place(file.label)):
        return files.read(file.path) if os.path.lexists(file.path) else None


def _has_same_cells(old: bytes, new: bytes) -> bool:
    with suppress(PnpError):
        return old == new or hash_cells(old, Place()) == hash_cells(new, Place())
    return False


def _save(
    files: Files, file: LinkedFile, data: bytes, cards: Sequence[PrintedCard], overwrite: bool
) -> Report:
    checksums, old = read_checksums(files), _read_copy(files, file)
    known = checksums.get(file.label)
    is_edited = old is not None and checksum_copy(old) not in (known, checksum_copy(data))

    def record(saved: bytes) -> None:
        if (checksum := checksum_copy(saved)) != known:
            write_atomic(files.root / FETCHED, format_checksums(checksums | {file.label: checksum}))

    if old is not None and not (is_edited and overwrite) and _has_same_cells(old, data):
        if not (is_edited and known):
            record(old)
        return _report(file, "unchanged", [f"{file.label}: nothing has changed."])
    if is_edited and not overwrite:
        raise _edited_error(file, was_fetched=bool(known))
    changes = compare_rows([] if old is None else _read_old_cards(file, old), cards)
    _replace(files, file, old, data)
    record(data)
    if old is None:
        lines = [f"{file.label}: fetched, with {plural(len(cards), 'card')}."]
    elif differences := list(changes.difference_lines()):
        lines = [f"{file.label}: fetched, with these changes.", *differences]
    else:
        lines = [f"{file.label}: fetched. No card was added, removed or changed."]
    if is_edited:
        lines.append("Your own copy is kept among the studio's earlier versions.")
    return _report(file, "saved", lines, changes)


def _replace(files: Files, file: LinkedFile, old: bytes | None, data: bytes) -> None:
    """Keep the copy as an earlier version and replace it, unless it is saved meanwhile."""
    if old is not None:
        with failing_at(Place(file.label)):
            VersionStore(files).keep(file.label, old)
    with replacing(file.path, unless=lambda: _read_copy(files, file) != old) as stream:
        stream.write(data)
    if _read_copy(files, file) != data:
        raise _edited_error(file, was_fetched=True)


def _edited_error(file: LinkedFile, was_fetched: bool) -> PnpError:
    why = "was edited after it was fetched" if was_fetched else "wasn't saved by pnp fetch"
    message = (
        f"this copy {why}, and differs from the link's; make any edits that you need in the "
        "shared spreadsheet, then run pnp fetch --overwrite"
    )
    return job_error("edited-copy", message, Place(file.label))
