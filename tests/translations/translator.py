"""What a translator does with the table: reading it, typing in it, and a mock language."""

import re

from openpyxl import load_workbook

LATIN = "abcdefghijklmnopqrstuvwxyz"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωςχυζ".replace("ϙ", "κ").replace("ς", "ω")
_TO_GREEK = str.maketrans(LATIN + LATIN.upper(), _GREEK + _GREEK.upper())
_KEPT = re.compile(
    r"(\{\{.*?\}\}|\{%.*?%\}|\{[^{}]*\}|\[\[.*?\]\]|\]\(.*?\)|^- [\w-]+:|<[^<>]*>|\[!\w+\])", re.M
)


def in_greek(text, letters=_TO_GREEK):
    """The text in Greek letters, but for its icons, expressions and directives."""
    return "".join(p if n % 2 else p.translate(letters) for n, p in enumerate(_KEPT.split(text)))


def read_rows(path):
    """Every row of a workbook's tables, by its key, as a mapping of headers to values."""
    rows = {}
    for sheet in load_workbook(path):
        header, *others = sheet.iter_rows(values_only=True)
        if "key" in header:
            rows |= {row["key"]: row for row in (dict(zip(header, r, strict=True)) for r in others)}
    return rows


def edit(path, change):
    """Save the workbook with `change` applied to each row, a mapping of headers to cells."""
    book = load_workbook(path)
    for sheet in book:
        header = [cell.value for cell in sheet[1]]
        for row in sheet.iter_rows(min_row=2) if "key" in header else ():
            change(dict(zip(header, row, strict=True)))
    book.save(path)


def type_in(path, values):
    """Type into the cells that are given by key and header."""
    left = dict(values)

    def change(row):
        for header, cell in row.items():
            if (row["key"].value, header) in left:
                cell.value = left.pop((row["key"].value, header))
                cell.data_type = "s" if cell.value else "n"

    edit(path, change)
    assert left == {}


def fill(path, translate=in_greek):
    """Translate every text of the workbook."""

    def change(row):
        for header, cell in row.items():
            if header.endswith(" (original)") and cell.value:
                own = row[header.removesuffix(" (original)")]
                if not row["key"].value.startswith("file: "):
                    own.value, own.data_type = translate(str(cell.value)), "s"

    edit(path, change)
