"""`screentop`: gapless grids, whose columns and rows are typed in by hand."""

from collections.abc import Sequence

from pnp.export.bundle import Bundle
from pnp.export.grids import pair, plate_names, sheets_for
from pnp.export.plates import as_files
from pnp.export.sides import measure
from pnp.findings import plural
from pnp.layout.face import Piece


def grids(cards: Sequence[Piece], dpi: float | None) -> Bundle:
    """The cards all have backs."""
    sheets = sheets_for(cards, dpi)
    names = {plate: f"{name}.png" for plate, name in plate_names(sheets).items()}
    listing = [
        {
            "fronts": names[sheet.fronts],
            "backs": names[sheet.backs],
            "columns": sheet.fronts.grid[0],
            "rows": sheet.fronts.grid[1],
            "size": measure(sheet.fronts.canvas),
            "cards": [
                {"name": card.name, "count": card.count, "index": sheet.slots[pair(card)] + 1}
                for card in cards
                if pair(card) in sheet.slots
            ],
        }
        for sheet in sheets
    ]
    lines = tuple(
        f"{name}: {plural(plate.grid[0], 'column')}, {plural(plate.grid[1], 'row')}, "
        f"{plural(len(plate.faces), 'face')}"
        for plate, name in names.items()
    )
    return Bundle(
        as_files({n: plate for plate, n in names.items()}), {"sheets": listing}, (), lines
    )
