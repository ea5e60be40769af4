"""A spreadsheet's cards before they are validated: cells that know where they are."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from pnp.findings import Finding, Place

if TYPE_CHECKING:
    import pandas as pd

CellKind = Literal["blank", "text", "number", "boolean", "date", "error", "unsaved"]
PICTURE_IN_CELL = "#PICTURE"  # the text of an `error` cell that holds a picture


class Cell(NamedTuple):
    """One cell, whose `text` is as the sheet shows it, trimmed and after substitutions.

    `number` is the value behind a stored number, or behind text that reads as one in this file (a
    decimal comma, a percentage). `styled` is `text` with the switches of `pnp.values`
    where parts are bold or italic. `items` are those of a list in a DataFrame. A cell of kind
    `error` or `unsaved` (a formula with no saved value) is a finding only where it is used.
    """

    text: str
    place: Place
    kind: CellKind = "text"
    number: float | None = None
    styled: str | None = None
    items: tuple[str, ...] = ()


class Surroundings(NamedTuple):
    """What an editor must know of a table's sheet. Rows and columns count from 1."""

    delimiter: str | None = None
    header_row: int | None = None
    used_rows: Container[int] = ()
    last_column: int = 0
    merge_copies: Container[tuple[int, int]] = ()


class Column(NamedTuple):
    """A column's distinct name (its header, or else its letter) and its header's cell."""

    name: str
    place: Place


@dataclass(frozen=True)
class Table:
    """The card rows of one sheet. `cells` has a row per card and a `Cell` under every column.

    `counts` has each row's copies, 0 included; a bad quantity is a finding and counts as 1.
    """

    place: Place
    columns: tuple[Column, ...]
    cells: "pd.DataFrame"
    counts: tuple[int, ...]
    name_column: str | None = None
    quantity_column: str | None = None
    findings: tuple[Finding, ...] = ()
    piles: tuple[str, ...] = ()  # each row's, if the game has any
    surroundings: Surroundings = Surroundings()  # noqa: RUF009 - it can't be changed
    # By language, the cell that translates the one at each place.
    translations: Mapping[str, Mapping[Place, Cell]] = field(default_factory=dict)

    def rows(self) -> Iterator[tuple[tuple[Cell, ...], int]]:
        """Each row's cells, in the order of `columns`, with its count."""
        return zip(self.cells.itertuples(index=False, name=None), self.counts, strict=True)
