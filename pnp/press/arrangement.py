"""Choosing how the paper lies, and how far apart the pieces are, so as to use the least of it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pnp.geometry import Box
from pnp.press.labels import FOOTER_HEIGHT
from pnp.press.marks import TICK_LENGTH, areas_inside_registration
from pnp.press.options import SheetOptions
from pnp.press.packing import PackedPage, PieceGroup, pack
from pnp.press.paper import DEFAULT_MARGIN, inset, printable_area
from pnp.units import MM, Size

SHAPED_BLEED = 1.5 * MM  # scissors can't follow a curve that touches its neighbour
FOLD_CLEARANCE = 3 * MM
_STEP = 0.05 * MM


class PieceType(NamedTuple):
    """Pieces that are packed alike."""

    size: Size
    pieces: int
    shaped: bool


class PaperSetup(NamedTuple):
    """One way to use the paper. Ink stays in `printable`, and the fronts' trims in `area`."""

    page: Size
    printable: Box
    area: Box
    fold: Literal["level", "upright"] | None = None
    cramped: bool = False  # the area keeps no strip for the ruler's line


class Arrangement(NamedTuple):
    setup: PaperSetup
    groups: tuple[PieceGroup, ...]
    area: Box  # for the lots with their pads
    pages: list[PackedPage]


def arrange(kinds: Sequence[PieceType], options: SheetOptions, bleed: float) -> Arrangement:
    """The best arrangement of the kinds, which come largest first.

    Where a machine may miss its mark, spare room goes to as much as `bleed` round each piece.
    """
    main = max(
        range(len(kinds)),
        key=lambda i: kinds[i].pieces * kinds[i].size.width * kinds[i].size.height,
    )

    def cost(way: Arrangement) -> tuple[float, ...]:
        return (
            sum(_overhang(kind.size, way.setup.area) for kind in kinds),
            len(way.pages),
            -way.groups[main].count_fitting(way.area, False),
            way.setup.cramped,
            way.pages[0][0].turned,
        )

    ways = [_pack_on(kinds, stage, options) for stage in _paper_setups(options)]
    least = min(map(cost, ways))
    best = [way for way in ways if cost(way) == least]
    drifts = options.layout == "duplex" or options.marks == "silhouette"
    if not drifts or options.gap is not None or options.bleed is not None:
        return best[0]
    widened = [_widen_bleed(way, bleed) for way in best]
    return max(widened, key=lambda way: min(lot.pad for lot in way.groups))


def _overhang(size: Size, area: Box) -> float:
    """How far a piece sticks out of the area, whichever way it lies."""
    sides = zip(sorted(size), sorted(area[2:]), strict=True)
    return round(max(0, *(side - room for side, room in sides)), 4)


def _paper_setups(options: SheetOptions) -> Iterator[PaperSetup]:
    margin = DEFAULT_MARGIN if options.margin is None else options.margin
    strip = FOOTER_HEIGHT + TICK_LENGTH
    for page in options.paper, options.paper.swap_sides():
        ink = printable_area(page, margin)
        if options.marks == "silhouette":
            for clear in areas_inside_registration(page):
                area = clear.overlap(ink) or ink
                yield PaperSetup(page, area, area)
        elif options.layout != "gutterfold":
            yield PaperSetup(page, ink, inset(ink, 0, strip))
            yield PaperSetup(page, ink, inset(ink, strip, 0))
            yield PaperSetup(page, ink, ink, cramped=True)
    if options.layout == "gutterfold":
        yield from _folded_setups(options.paper, margin)


def _folded_setups(paper: Size, margin: float) -> Iterator[PaperSetup]:
    """Folds along the paper's length come first: they keep every piece near the fold."""
    wide = Size(max(paper), min(paper))
    for level, upright in (wide, wide.swap_sides()), (wide.swap_sides(), wide):
        ink = printable_area(level, margin)
        yield PaperSetup(level, ink, ink._replace(height=ink.height / 2 - FOLD_CLEARANCE), "level")
        ink = printable_area(upright, margin)
        yield PaperSetup(
            upright, ink, ink._replace(width=ink.width / 2 - FOLD_CLEARANCE), "upright"
        )


def _pack_on(kinds: Sequence[PieceType], stage: PaperSetup, options: SheetOptions) -> Arrangement:
    area = stage.area
    if options.gap is not None:
        pads = [options.gap / 2] * len(kinds)
        # A gap lies only between pieces, so the outermost pads may hang over the edge.
        area = area.grow(max(0, options.gap / 2 - (options.bleed or 0)))
    elif options.bleed is not None:
        pads = [options.bleed] * len(kinds)
    else:
        pads = [SHAPED_BLEED if kind.shaped else 0 for kind in kinds]
    lots = tuple(
        PieceGroup(kind.size, kind.pieces, pad) for kind, pad in zip(kinds, pads, strict=True)
    )
    return Arrangement(stage, lots, area, pack(lots, area))


def _widen_bleed(way: Arrangement, most: float) -> Arrangement:
    """The arrangement with the widest bleed, up to `most`, that takes no more paper."""

    def padded(steps: int) -> tuple[PieceGroup, ...]:
        return tuple(lot._replace(pad=max(lot.pad, min(most, steps * _STEP))) for lot in way.groups)

    def capacity(lots: Sequence[PieceGroup]) -> list[int]:
        """One size keeps its grid. Sizes that share pages need only still fit."""
        if len(lots) == 1:
            return [lots[0].count_fitting(way.area, way.pages[0][0].turned)]
        return [min(1, lot.capacity(way.area)) for lot in lots]

    def loses_pieces(steps: int) -> bool:
        lots = padded(steps)
        return capacity(lots) != capacity(way.groups) or (
            len(lots) > 1 and len(pack(lots, way.area)) > len(way.pages)
        )

    steps = bisect_left(range(int(most / _STEP) + 2), True, key=loses_pieces) - 1
    return way._replace(groups=padded(steps), pages=pack(padded(steps), way.area))
