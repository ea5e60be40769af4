"""A box in two pieces, a tray and a lid, that holds the whole game."""

import math
from collections.abc import Iterator, Sequence

from pnp.faces import DIE_SHAPES, DIE_SIDES, Face, Item, Piece, Shape
from pnp.geometry import Box, polyline, rectangle, rotation
from pnp.press import marks
from pnp.press.box import SLEEVE
from pnp.press.box_art import GLUE_COLOR, BoxStyle
from pnp.press.box_net import BoxDimensions
from pnp.press.labels import draw_label
from pnp.press.options import BoxSettings
from pnp.text.library import FontLibrary
from pnp.units import MM, Size

LID_PLAY = 1.5 * MM  # how much wider and longer the lid is

_PLAY = 4 * MM  # round the contents
_BOARD = 2 * MM  # the thickness of a piece that is mounted on board
_MAX_FLAT = 270 * MM  # a longer board is folded
_MIN_DEPTH, _MAX_DEPTH = 18 * MM, 70 * MM
_LOOSE = 2.5  # loose pieces take this many times their own volume
_LARGE = 120 * MM  # a piece this long lies flat, on top of the rest
_BLEED = 2 * MM


def _folded(size: Size) -> tuple[Size, int]:
    """Halve a piece until it is short enough. Also gives its layers."""
    short, long, layers = min(size), max(size), 1
    while long > _MAX_FLAT:
        (short, long), layers = sorted((short, long / 2)), layers * 2
    return Size(short, long), layers


def lidded_size(
    cards: Sequence[Piece],
    components: Sequence[Piece],
    book: Size | None,
    settings: BoxSettings,
    sleeved: bool,
) -> BoxDimensions:
    """Find a tray's inside: cards in stacks beside the loose pieces, and flat things on top."""
    if settings.inside:
        return BoxDimensions(*settings.inside)
    extra = SLEEVE if sleeved else BoxDimensions(0, 0, 0)
    flat = [(_folded(p.front.size), p.count) for p in components if max(p.front.size) >= _LARGE]
    flat += [(_folded(book), 1)] if book else []
    small = [piece for piece in components if max(piece.front.size) < _LARGE]
    dice = [piece for piece in small if piece.shape in DIE_SHAPES]
    volume = sum(
        p.count * math.prod(p.front.size) * _BOARD for p in small if p.shape not in DIE_SHAPES
    )
    volume = _LOOSE * (volume + sum(p.count * p.front.size.width**3 / DIE_SIDES for p in dice))
    sizes = [*(size for (size, _), _ in flat), *(p.front.size for p in (*cards, *small))]
    card = [max(side(p.front.size) for p in cards) if cards else 0 for side in (min, max)]
    card = [card[0] + extra.width, card[1] + extra.height]
    width, height = max(*map(min, sizes), card[0]), max(*map(max, sizes), card[1])
    pile = sum(piece.count for piece in cards) * (settings.thickness + extra.depth)
    tallest = max((piece.front.size.width for piece in dice), default=0)
    while True:
        fitting = (
            max(int(width / a + 1e-9) * int(height / b + 1e-9) for a, b in (card, card[::-1]))
            if cards
            else 0
        )
        depths = (
            max(pile / stacks, volume / max(width * height - stacks * card[0] * card[1], 1e-6))
            for stacks in range(1, fitting + 1)
        )
        depth = min(depths) if cards else volume / (width * height)
        is_roomy = not small or width * height > card[0] * card[1] * 1.2
        if depth <= _MAX_DEPTH and is_roomy:
            break
        width, height = sorted((width + 10 * MM, height))
    depth = max(depth, tallest) + sum(layers * count for (_, layers), count in flat) * _BOARD
    sides = width + _PLAY, height + _PLAY, max(depth + _PLAY / 2, _MIN_DEPTH)
    return BoxDimensions(*(math.ceil(side / MM - 1e-6) * MM for side in sides))


def _walls(floor: Box, depth: float) -> Iterator[tuple[Box, int]]:
    """Yield each wall, and the turn that makes its words upright when the lid is on."""
    yield Box(floor.x, floor.bottom, floor.width, depth), 0
    yield Box(floor.x - depth, floor.y, depth, floor.height), 90
    yield Box(floor.x, floor.y - depth, floor.width, depth), 180
    yield Box(floor.right, floor.y, depth, floor.height), 270


def draw_half(
    size: BoxDimensions, style: BoxStyle, art: Face | None, is_lid: bool, fonts: FontLibrary
) -> Face:
    """Draw the net of the lid or the tray: a floor, four walls, and a tab at each corner."""
    from pnp.outline_offset import join_outlines

    width, height, depth = size
    floor, whole = Box(depth, depth, width, height), Size(width + 2 * depth, height + 2 * depth)
    walls, reach, slope = list(_walls(floor, depth)), min(depth * 0.8, height / 2, 25 * MM), 2 * MM
    tabs, folds = (
        [],
        [
            (a, b)
            for a, b in zip(floor.corners, (*floor.corners[1:], floor.corners[0]), strict=True)
        ],
    )
    for x, across in (floor.x, -1), (floor.right, 1):
        for y, down in (floor.y, -1), (floor.bottom, 1):
            hinge, tip = ((x, y), (x + across * depth, y)), y + down * reach
            tabs.append(
                polyline(
                    [*hinge, (x + across * (depth - slope), tip), (x + across * slope, tip)], True
                )
            )
            folds.append(hinge)
    ground = Box(0, 0, *whole).grow(_BLEED)
    items = [Item(Shape(rectangle(ground), style.color), ground)]
    items += (Item(Shape(tab, GLUE_COLOR), ground) for tab in tabs)
    items += decorate_half(size, style, art, is_lid, fonts)
    items += marks.draw_with_halo(marks.line_segments(folds), marks.FOLD_STROKE)
    outline = join_outlines([rectangle(floor), *(rectangle(wall) for wall, _ in walls), *tabs])
    return Face(whole, tuple(items), _BLEED, outline)


def decorate_half(
    size: BoxDimensions, style: BoxStyle, art: Face | None, is_lid: bool, fonts: FontLibrary
) -> list[Item]:
    """Draw the art and the words of the lid or the tray, on a net whose corner is at the origin."""
    width, height, depth = size
    floor, items = Box(depth, depth, width, height), []
    if art:
        scale = max(width / art.size.width, height / art.size.height)
        spot = Box(*floor.center, 0, 0).move(
            -art.size.width * scale / 2, -art.size.height * scale / 2
        )
        spot = spot._replace(width=art.size.width * scale, height=art.size.height * scale)
        items.append(Item(art, spot, clips=(rectangle(floor),)))
    else:
        words, points = (style.title, 40) if is_lid else (style.caption, 12)
        items.append(
            draw_label(
                words, floor.grow(-8 * MM), fonts, style.style._replace(size=points), "center"
            )
        )
    for wall, turn in _walls(floor, depth):
        matrix, lettering = (
            rotation(turn + (0 if is_lid else 180), wall.center),
            style.style._replace(size=min(depth * 0.45, 26)),
        )
        items.append(
            draw_label(
                style.title, matrix.box(wall.grow(-3 * MM)), fonts, lettering, "center"
            )._replace(matrix=matrix)
        )
    return items
