"""`screentop`: gapless grids, whose columns and rows are typed in by hand."""

from collections.abc import Sequence

from pnp.export.bundle import Bundle
from pnp.export.grids import arrange_grids, face_pair, image_names
from pnp.export.images import ImageSpec, render_files
from pnp.export.prepare import size_in_mm
from pnp.export.request import ExportRequest, check_copy_limit
from pnp.export.table_pieces import list_table_pieces, table_image
from pnp.faces import Face, Piece
from pnp.findings import plural
from pnp.slugs import UniqueNames


def make_bundle(request: ExportRequest) -> Bundle:
    components = request.components()
    cards = request.approve(request.cards(), *check_copy_limit(components), others=components)
    cards = request.with_backs(cards, "note")
    piles = [
        [card for card in cards if card.pile == pile]
        for pile in dict.fromkeys(c.pile for c in cards)
    ]
    grids = [(sheet, pile) for pile in piles for sheet in arrange_grids(pile, request.dpi)]
    sheets = [sheet for sheet, _ in grids]
    names = {image: f"{name}.png" for image, name in image_names(sheets).items()}
    listing = [
        {
            "fronts": names[sheet.fronts],
            "backs": names[sheet.backs],
            "columns": sheet.fronts.grid[0],
            "rows": sheet.fronts.grid[1],
            **({"pile": pile[0].pile} if pile[0].pile else {}),
            "size": size_in_mm(sheet.fronts.canvas),
            "cards": [
                {"name": card.name, "count": card.count, "index": sheet.slots[face_pair(card)] + 1}
                for card in pile
                if face_pair(card) in sheet.slots
            ],
        }
        for sheet, pile in grids
    ]
    lines = tuple(
        f"{name}: {plural(image.grid[0], 'column')}, {plural(image.grid[1], 'row')}, "
        f"{plural(len(image.faces), 'face')}"
        for image, name in names.items()
    )
    pictures, others = _name_components(request.finish(components), request.dpi)
    files = render_files({name: image for image, name in names.items()} | pictures)
    lines += (f"pieces/: {plural(len(pictures), 'picture')}",) if pictures else ()
    return Bundle(files, {"sheets": listing, "components": others}, (), lines)


def _name_components(
    components: Sequence[Piece], dpi: float | None
) -> tuple[dict[str, ImageSpec], list[object]]:
    """Give a picture for each side of each piece, and the manifest's list of the pieces."""
    names, files, entries = UniqueNames(), dict[Face, str](), list[object]()
    for piece in list_table_pieces(components):
        for number, face in enumerate(piece.faces):
            ending = f"-{number + 1}" if piece.role == "die" else "-back" * number
            if face not in files:
                files[face] = f"pieces/{names.new(piece.name, ending)}.png"
        entry = {"name": piece.name, "count": piece.copies, "size": size_in_mm(piece.faces[0].size)}
        entries.append({**entry, "sides": [files[face] for face in piece.faces]})
    return {name: table_image(face, dpi) for face, name in files.items()}, entries
