"""Pieces that are folded and glued: a standee with its base, and a die's net."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from pnp.faces import DIE_SIDES, Face, Item, Piece, Shape
from pnp.geometry import IDENTITY, Box, Outline, Point, polyline, rectangle, rotation
from pnp.languages.messages import ENGLISH, Messages
from pnp.press import marks
from pnp.press.box_art import GLUE_COLOR, edge_color
from pnp.units import MM, Size

_MAX_FOOT = 12 * MM
_TAB_SHARE = 0.35  # of a die's side
# Each side's column and row in the net, so that opposite sides add up to 7.
_NET = ((1, 1), (1, 0), (2, 1), (0, 1), (1, 2), (1, 3))
# The edges that get a tab: a side, and the way out of it. Each meets an edge that has none.
_TABS = (
    (2, (0, -1)),
    (2, (1, 0)),
    (2, (0, 1)),
    (3, (0, -1)),
    (3, (-1, 0)),
    (3, (0, 1)),
    (1, (0, -1)),
)


def fold_pieces(pieces: Sequence[Piece], messages: Messages = ENGLISH) -> list[Piece]:
    """Give what goes on paper for these pieces. Those that fold are printed on one side."""
    done: list[Piece] = []
    for (shape, _), same in groupby(pieces, lambda piece: (piece.shape, piece.component)):
        group = list(same)
        if shape == "standee":
            done += _standees(group, messages)
        elif shape == "die":
            done += (_die_net(group[at : at + DIE_SIDES]) for at in range(0, len(group), DIE_SIDES))
        else:
            done += group
    return done


def _folds(lines: Sequence[tuple[Point, Point]]) -> tuple[Item, ...]:
    """Mark both ends of each fold, and leave its middle clean."""
    ends = []
    for a, b in lines:
        for start, end in (a, b), (b, a):
            ends.append(
                (start, (start[0] + (end[0] - start[0]) / 6, start[1] + (end[1] - start[1]) / 6))
            )
    return marks.draw_with_halo(
        marks.line_segments(ends), replace(marks.FOLD_STROKE, dash=(1.2, 1))
    )


def _standees(pieces: Sequence[Piece], messages: Messages) -> Iterator[Piece]:
    """Make each a strip that folds at the top, with a foot at each end to glue on its base."""
    color_of = cache(edge_color)
    for piece in pieces:
        front, (width, height), bleed = piece.front, piece.front.size, piece.front.bleed
        foot = min(width / 2, _MAX_FOOT)
        size, color = Size(width, 2 * (height + foot)), color_of(front)
        upper, lower = (Box(0, foot + half * height, width, height) for half in (0, 1))
        ground = Box(0, 0, *size).grow(bleed)
        items = [Item(Shape(rectangle(ground), color), ground)]
        for face, box, turn in (piece.back or front, upper, 180), (front, lower, 0):
            band = rectangle(Box(-bleed, box.y, width + 2 * bleed, height))
            items.append(Item(face, box, rotation(turn, box.center) if turn else IDENTITY, (band,)))
        items += _folds([((0, y), (width, y)) for y in (upper.y, lower.y, lower.bottom)])
        yield replace(piece, front=Face(size, tuple(items), bleed), back=None, shape="rectangle")
        plate = Box(0, 0, width, 2 * foot)
        base = Face(
            Size(*plate[2:]), (Item(Shape(rectangle(plate.grow(bleed)), color), plate),), bleed
        )
        name = messages.text("{name}, base", name=piece.name)
        yield replace(piece, name=name, front=base, back=None, shape="rectangle")


def _tab(cell: Box, way: Point) -> tuple[Outline, tuple[Point, Point]]:
    """Give a glue tab's outline, and the edge that it folds on."""
    (x, y), (out_x, out_y), half = cell.center, way, cell.width / 2
    depth = cell.width * _TAB_SHARE

    def spot(out: float, along: float) -> Point:
        return x + out_x * out - out_y * along, y + out_y * out + out_x * along

    edge = spot(half, -half), spot(half, half)
    tips = spot(half + depth, half - depth * 1.15), spot(half + depth, depth * 1.15 - half)
    return polyline([*edge, *tips], closed=True), edge


def _die_net(sides: Sequence[Piece]) -> Piece:
    from pnp.outline_offset import join_outlines

    first = sides[0]
    side, bleed = first.front.size.width, first.front.bleed
    margin = side * _TAB_SHARE
    cells = [Box(margin + column * side, margin + row * side, side, side) for column, row in _NET]
    tabs = [_tab(cells[number], way) for number, way in _TABS]
    size = Size(3 * side + 2 * margin, 4 * side + margin)
    placed = [Item(piece.front, cell) for piece, cell in zip(sides, cells, strict=True)]
    items = [*placed, *(Item(Shape(tab, GLUE_COLOR), Box(0, 0, *size)) for tab, _ in tabs)]
    items += (item._replace(clips=(rectangle(item.box),)) for item in placed)
    a, b, c, d = cells[0].corners
    items += _folds(
        [(a, b), (b, c), (c, d), (d, a), cells[4].corners[2:], *(edge for _, edge in tabs)]
    )
    outline = join_outlines([*map(rectangle, cells), *(tab for tab, _ in tabs)])
    face = Face(size, tuple(items), bleed, outline)
    return replace(first, name=first.component, front=face, shape="net")
