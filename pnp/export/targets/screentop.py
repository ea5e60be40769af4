"""`screentop`: gapless grids, whose columns and rows are typed in by hand."""

from pnp.export.bundle import Bundle
from pnp.export.grids import arrange_grids, face_pair, image_names
from pnp.export.images import render_files
from pnp.export.prepare import size_in_mm
from pnp.export.request import ExportRequest
from pnp.findings import plural


def make_bundle(request: ExportRequest) -> Bundle:
    cards = request.with_backs(request.approve(request.cards()), "note")
    sheets = arrange_grids(cards, request.dpi)
    names = {image: f"{name}.png" for image, name in image_names(sheets).items()}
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
        f"{name}: {plural(image.grid[0], 'column')}, {plural(image.grid[1], 'row')}, "
        f"{plural(len(image.faces), 'face')}"
        for image, name in names.items()
    )
    files = render_files({name: image for image, name in names.items()})
    return Bundle(files, {"sheets": listing}, (), lines)
