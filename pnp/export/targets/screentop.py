"""`screentop`: gapless grids, whose columns and rows are typed in by hand."""

from collections.abc import Sequence

from pnp.export.bundle import Bundle
from pnp.export.grids import arrange_grids, face_pair, image_names
from pnp.export.images import render_files
from pnp.export.prepare import size_in_mm
from pnp.faces import Piece
from pnp.findings import plural


def grids(cards: Sequence[Piece], dpi: float | None) -> Bundle:
    """The cards all have backs."""
    sheets = arrange_grids(cards, dpi)
    names = {plate: f"{name}.png" for plate, name in image_names(sheets).items()}
    listing = [
        {
            "fronts": names[sheet.fronts],
            "backs": names[sheet.backs],
            "columns": sheet.fronts.grid[0],
            "rows": sheet.fronts.grid[1],
            "size": size_in_mm(sheet.fronts.canvas),
            "cards": [
                {"name": card.name, "count": card.count, "index": sheet.slots[face_pair(card)] + 1}
                for card in cards
                if face_pair(card) in sheet.slots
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
        render_files({n: plate for plate, n in names.items()}), {"sheets": listing}, (), lines
    )
