"""Pieces made ready for a target: equal faces shared, landscape ones turned, backs supplied."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from pnp.assets.art import Stroke
from pnp.colors import WHITE, Color
from pnp.faces import Face, Item, Piece, Shape
from pnp.findings import Finding, Severity, plural
from pnp.geometry import rectangle
from pnp.pieces import change_faces
from pnp.press.labels import draw_label, missing_letters
from pnp.press.paper import quarter_turn
from pnp.text.library import FontLibrary
from pnp.text.model import Style
from pnp.units import MM, Size

_SLATE = Color(0.16, 0.2, 0.28)


def size_in_mm(size: Size) -> list[float]:
    """A size as a manifest gives it, in mm."""
    return [round(side / MM, 3) for side in size]


def share_equal_faces(pieces: Sequence[Piece]) -> list[Piece]:
    """Return the pieces with faces that look the same being one object."""
    known: dict[object, Face] = {}

    def first(face: Face) -> Face:
        drawing = tuple((i.content, i.box, i.matrix, i.clips, i.opacity) for i in face.items)
        return known.setdefault((face.size, face.die, drawing), face)

    return change_faces(pieces, first)


def is_landscape(piece: Piece) -> bool:
    return piece.front.size.width > piece.front.size.height + 0.01


def turn_upright(pieces: Sequence[Piece], always: bool = False) -> list[Piece]:
    """Stand landscape pieces on end, a front's top to the left and a back's to the right.

    So the two tops meet, as they do on paper. With `always`, upright ones are turned too.
    """

    @cache
    def turned(face: Face, clockwise: bool) -> Face:
        matrix = quarter_turn(face.size)
        if not clockwise:
            matrix = matrix._replace(b=-1, c=1, e=0, f=face.size.width)
        return Face(face.size.swap_sides(), (Item(face, face.trim, matrix),), face.bleed)

    def stand(p: Piece) -> Piece:
        return replace(p, front=turned(p.front, False), back=p.back and turned(p.back, True))

    return [stand(piece) if always or is_landscape(piece) else piece for piece in pieces]


def group_by_size(pieces: Sequence[Piece]) -> list[list[Piece]]:
    groups: dict[tuple[float, ...], list[Piece]] = {}
    for piece in pieces:
        groups.setdefault(tuple(size_in_mm(piece.front.size)), []).append(piece)
    return list(groups.values())


def add_plain_backs(
    pieces: Sequence[Piece], title: str, fonts: FontLibrary, severity: Severity
) -> tuple[list[Piece], list[Finding]]:
    """Give each piece that has no back a plain one that bears the title."""

    @cache
    def plain(size: Size) -> Face:
        trim, style = Face(size, ()).trim, Style(size=min(size) / 9, weight=700, color=WHITE)
        ground, rule = trim.grow(10 * MM), trim.grow(-min(size) / 11)
        items = [
            Item(Shape(rectangle(ground), _SLATE), ground),
            Item(Shape(rectangle(rule, 2 * MM), None, Stroke(_SLATE.mix(WHITE), 0.8)), rule),
        ]
        if not missing_letters(title, style, fonts):
            items.append(draw_label(title, rule.grow(-min(size) / 20), fonts, style, "center"))
        return Face(size, tuple(items), 10 * MM)

    bare = [piece for piece in pieces if not piece.back]
    if not bare:
        return list(pieces), []
    others = f" and {plural(len(bare) - 1, 'other card')} have" if bare[1:] else " has"
    message = f"{bare[0].name}{others} no back, so a plain one with the game's title stands in"
    found = Finding(severity, "no-back", message, bare[0].place)
    return [p if p.back else replace(p, back=plain(p.front.size)) for p in pieces], [found]
