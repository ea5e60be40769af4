"""Read the number of copies of each card from the quantity column."""

from collections.abc import Sequence

from pnp.findings import Finding, InputError, make_finding
from pnp.spreadsheets.limits import MAX_COPIES
from pnp.spreadsheets.source import NONE, describe_setting
from pnp.spreadsheets.table import Cell


def read_counts(cells: Sequence[Cell], header: str) -> tuple[tuple[int, ...], list[Finding]]:
    """A count for each cell. A bad one is a finding, and counts as 1."""
    counts, findings = [], []
    for cell in cells:
        try:
            counts.append(_read_count(cell, header))
        except InputError as problem:
            counts.append(1)
            findings.append(problem.at(cell.place))
    if len(findings) == len(cells) > 1 and all(cell.kind == "text" for cell in cells):
        message = (
            f"{header} holds no whole numbers; if it isn't the number of copies, "
            f"say so with {describe_setting('quantity_column', NONE)}"
        )
        findings = [make_finding("bad-quantity", message, cells[0].place)]
    return tuple(counts), findings


def _read_count(cell: Cell, header: str) -> int:
    if cell.kind == "blank":
        return 1
    if cell.kind == "unsaved":
        raise InputError(
            "unsaved-formula",
            f"{header} is a formula with no saved value; "
            "open the file in your spreadsheet program and save it again",
        )
    if cell.kind == "error":
        raise InputError("cell-error", f"{header} shows the error {cell.text}; mend its formula")
    if cell.kind == "date":
        raise InputError(
            "bad-quantity",
            f"{header} is the date {cell.text}; format the cell as a number and type it again",
        )
    number = cell.number
    if number is None or number < 0 or not number.is_integer() or cell.text.endswith("%"):
        rounded = number is not None and not number.is_integer() and cell.text.isdigit()
        shown = f"{number:.15g}" if rounded else repr(cell.text[:40])
        raise InputError(
            "bad-quantity",
            f"{header} is {shown}; write a whole number of copies, 0 for none, or nothing for one",
        )
    if number > MAX_COPIES:
        raise InputError(
            "too-many-copies",
            f"{header} is {number:,.15g}; the most copies of one card is {MAX_COPIES:,}",
        )
    return int(number)
