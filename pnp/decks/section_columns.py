"""Find the other columns of a tabular list that say which section a card is in."""

import re
from collections import defaultdict
from collections.abc import Sequence

from pnp.decks.decklist import DeckLine
from pnp.decks.names import ABOUT, MAIN, SIDE, SectionNames, standard_section
from pnp.findings import Finding, make_finding
from pnp.spreadsheets.headers import fold_header

_LABEL_HEADERS = ("category", "categories", "group", "tags", "section", "board", "zone", "pile")
_YES = ("true", "yes", "y", "x", "1", "ja", "oui", "si", "sim", "tak", "wahr", "vrai", "✓", "✔")
_NO = ("false", "no", "n", "0", "-", "nein", "non", "nao", "nie", "falsch", "faux")


def apply_section_columns(
    lines: Sequence[DeckLine], names: SectionNames
) -> tuple[list[DeckLine], list[Finding]]:
    """Give each line the section that such a column has for it. Its tags may hold more."""
    columns = defaultdict[str, dict[int, str]](dict)
    for index, line in enumerate(lines):
        for header, text in line.other_cells:
            columns[header][index] = text
    texts, findings = [line.line_text for line in lines], []
    for header, cells in columns.items():
        if section := _section_of_header(header, list(cells.values()), names):
            for index, text in cells.items():
                if fold_header(text) in _YES or names.find(text) == section:
                    texts[index] = texts[index]._replace(section=section)
                elif fold_header(text) not in _NO and names.find(text) != names.main:
                    message = (
                        f"{header} is {text!r}, which is neither yes nor no; give each section's "
                        "copies a row of their own, with a column called Section"
                    )
                    findings.append(make_finding("unreadable-line", message, lines[index].place))
        elif _names_sections(header, set(cells.values()), names):
            for index, text in cells.items():
                tags = tuple(tag.strip() for tag in re.split("[,;]", text))
                is_known = any(map(names.find, tags)) or names.is_group(text)
                if not is_known and names.is_misspelt(text):
                    texts[index] = texts[index]._replace(section=text)
                texts[index] = texts[index]._replace(tags=(*texts[index].tags, *tags))
    return [line._replace(line_text=t) for line, t in zip(lines, texts, strict=True)], findings


def _section_of_header(header: str, cells: Sequence[str], names: SectionNames) -> str | None:
    """Find the section of a column such as `Sideboarded` or `Is commander`, whose cells say yes."""
    word = re.sub("^(?:is|in)(?:the)?|qty|quantity|count|copies", "", fold_header(header))
    section = names.find(header) or names.find(word)
    if section in (None, ABOUT, names.main) or fold_header(header).startswith("token"):
        return None
    is_side = section in (SIDE, names.side)
    return section if is_side or all(fold_header(c) in _YES + _NO for c in cells) else None


def _names_sections(header: str, cells: set[str], names: SectionNames) -> bool:
    if fold_header(header) in _LABEL_HEADERS or all(
        names.find(cell) in names.all for cell in cells
    ):
        return True
    return any(len(cell) > 3 and standard_section(cell) in (MAIN, SIDE) for cell in cells)
