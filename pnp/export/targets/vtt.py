"""`vtt`: one file for VirtualTabletop.io, with the table laid out and the pictures inside."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain

from PIL import Image

from pnp.assets.pictures import encode_image
from pnp.export.bundle import Bundle, FileStream
from pnp.export.images import ImageSpec, render_pngs
from pnp.export.request import ExportRequest, check_copy_limit
from pnp.export.table_pieces import TablePiece, list_table_pieces, table_image
from pnp.export.vtt_room import RoomGroup, lay_out_room
from pnp.faces import Face, Piece
from pnp.findings import job_error, plural
from pnp.languages.messages import Messages
from pnp.slugs import UniqueNames

_DPI = 150
_MAX_PIXELS = 2400  # along a side
_MAX_ASSET_BYTES = 10 * 2**20
_MAX_JSON_BYTES = 20 * 2**20


def _group_pieces(
    cards: Mapping[str, Sequence[Piece]], others: Sequence[TablePiece]
) -> Iterator[RoomGroup]:
    """Make a group of each stack of cards of one size, and of each component."""
    groups: dict[tuple[object, ...], RoomGroup] = {}
    for stack, pieces in cards.items():
        for card in pieces:
            assert card.back
            piece = TablePiece(
                card.name, stack, "tile", "rectangle", card.count, (card.front, card.back)
            )
            key = "card", stack, *(round(side, 1) for side in card.front.size)
            groups.setdefault(key, RoomGroup(stack, True, [])).pieces.append(piece)
    for piece in others:
        key = piece.role, piece.component, piece.faces[0].size
        groups.setdefault(key, RoomGroup(piece.component, False, [])).pieces.append(piece)
    yield from groups.values()


def make_bundle(request: ExportRequest) -> Bundle:
    title, stacks = request.title, request.stacks()
    drawn, components = list(chain(*stacks.values())), request.components()
    ready = request.approve(drawn, *check_copy_limit([*drawn, *components]), others=components)
    backed = iter(request.with_backs(ready, "note"))
    cards = {name: [next(backed) for _ in pieces] for name, pieces in stacks.items()}
    groups = list(_group_pieces(cards, list(list_table_pieces(request.finish(components)))))
    pages = tuple(book.faces) if (book := request.rulebook()) else ()
    name = f"{UniqueNames('manifest').new(title)}.vtt"
    listing = {
        "file": name,
        "cards": request.counts(drawn),
        "components": request.counts(components),
    }
    copies = sum(piece.copies for group in groups for piece in group.pieces)
    line = (
        f"{name}: {plural(copies, 'piece')}; on virtualtabletop.io, add it to a room's game shelf"
    )
    files = _files(name, title, groups, pages, request.dpi or _DPI, request.game.messages)
    return Bundle(files, listing, (), (line,))


def _small_enough(png: bytes) -> bytes:
    if len(png) <= _MAX_ASSET_BYTES:
        return png
    with Image.open(io.BytesIO(png)) as picture:
        return encode_image(picture, "WEBP", quality=90)


def _files(
    name: str,
    title: str,
    groups: Sequence[RoomGroup],
    pages: Sequence[Face],
    dpi: float,
    messages: Messages,
) -> FileStream:
    faces = dict.fromkeys((*(f for g in groups for piece in g.pieces for f in piece.faces), *pages))
    images: list[ImageSpec] = [
        table_image(face, max(dpi, 200 * 72 / max(face.size)), most=_MAX_PIXELS) for face in faces
    ]
    addresses: dict[Face, str] = {}
    with (
        zipfile.ZipFile(stream := io.BytesIO(), "w") as archive,
        closing(render_pngs(images)) as pngs,
    ):
        written = set[str]()
        for face, data in zip(faces, map(_small_enough, pngs), strict=True):
            checksum = int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)
            addresses[face] = path = f"/assets/{checksum}_{len(data)}"
            if path not in written:
                archive.writestr(zipfile.ZipInfo(path[1:]), data)
                written.add(path)
        room = {
            "_meta": {"version": 16, "info": {"name": title}},
            **lay_out_room(groups, pages, addresses, messages),
        }
        if len(text := json.dumps(room)) > _MAX_JSON_BYTES:
            raise job_error("too-large", "that is too much for one room; export a pile at a time")
        archive.writestr(zipfile.ZipInfo("0.json"), text, zipfile.ZIP_DEFLATED)
    yield name, stream.getvalue()
