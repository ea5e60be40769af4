"""Validated cards as a pandas DataFrame."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

import pandas as pd

from pnp.spreadsheets.dataframe import FrameOrigin, to_cell_value
from pnp.spreadsheets.headers import fold_header
from pnp.values import FormattedFloat, FormattedInt, StyledText, is_translated, printed, show


def plain_value(value: object) -> object:
    """A field's value in Python's own types. A cost, or a card referred to, is its text."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        return int(value) if isinstance(value, int) else float(value)
    if isinstance(value, list | tuple):
        return [plain_value(item) for item in value]
    if type(value) is dict:
        return {key: plain_value(item) for key, item in value.items()}
    return printed(value)


def build_frame(
    cards: Sequence[tuple[str, int, Mapping[str, object]]],
    labels: Mapping[str, str],
    name_field: str | None,
    quantity_field: str | None,
) -> pd.DataFrame:
    """Build `CardSet.frame` from each card's name, copies and fields."""
    name = _choose_column(("name", "card_name"), name_field, labels)
    copies = _choose_column(("count", "copies"), quantity_field, labels)
    # With no column of names, cards are called after their rows.
    is_numbered = all(title.startswith("Row ") for title, _, _ in cards)
    headers: dict[str, str | None] = {
        name: labels[name_field] if name_field else None if is_numbered else name,
        copies: labels[quantity_field] if quantity_field else copies,
    }
    for field, label in labels.items():
        is_free = label not in headers.values() or field in (name_field, quantity_field)
        headers[field] = label if is_free else field
    rows = []
    for title, number, fields in cards:
        # A row with a blank name would be read back as no card.
        names = dict.fromkeys((name, name_field or name), fields.get(name_field or "") or title)
        rows.append({copies: number, **fields, **names})
    plain = [{column: plain_value(value) for column, value in row.items()} for row in rows]
    frame = pd.DataFrame(plain, columns=list(headers), dtype=object).convert_dtypes()
    shown = [
        (column, _cell_text(row[name]), text, show(value), getattr(value, "styled", None))
        for row in rows
        for column, value in row.items()
        if isinstance(value, FormattedInt | FormattedFloat | StyledText)
        and not is_translated(value)
        and (text := _cell_text(value)) != show(value, styled=True)
    ]
    FrameOrigin(name, copies, headers, shown).attach(frame)
    return frame


def _cell_text(value: object) -> str:
    cell = to_cell_value(plain_value(value))
    return cell.text if cell else ""


def _choose_column(names: Sequence[str], own: str | None, labels: Mapping[str, str]) -> str:
    """The first of the names that no field has as its name or header, but for the field `own`."""
    others = (text for item in labels.items() if item[0] != own for text in item)
    taken = set(map(fold_header, others))
    numbered = (f"{names[-1]}_{number}" for number in count(2))
    return next(name for name in chain(names, numbered) if fold_header(name) not in taken)
