"""Choosing how the paper lies, and how far apart the pieces are, so as to use the least of it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pnp.geometry import Box
from pnp.press.labels import FOOTER_HEIGHT
from pnp.press.marks import TICK_LENGTH, areas_inside_registration
from pnp.press.options import SheetOptions
from pnp.press.packing import PackedPage, PieceGroup, pack
from pnp.press.paper import inset, landscape, printable_area
from pnp.units import MM, Size

SHAPED_BLEED = 1.5 * MM  # scissors can't follow a curve that touches its neighbour
FOLD_CLEARANCE = 3 * MM
_STEP = 0.05 * MM


class PieceType(NamedTuple):
    """Pieces that are packed alike."""

    size: Size
    pieces: int
    shaped: bool
    nests: bool = False
    shares_cuts: bool = False


class PaperSetup(NamedTuple):
    """One way to use the paper. Ink stays in `printable`, and the fronts' trims in `area`."""

    page: Size
    printable: Box
    area: Box
    fold: Literal["level", "upright"] | None = None
    cramped: bool = False  # the area keeps no strip for the ruler's line


class Arrangement(NamedTuple):
    """Pieces packed onto pages in one paper setup."""

    setup: PaperSetup
    groups: tuple[PieceGroup, ...]
    area: Box  # for the groups with their pads
    pages: list[PackedPage]


def arrange(piece_types: Sequence[PieceType], options: SheetOptions, bleed: float) -> Arrangement:
    """Find the best arrangement of the piece types, which come largest first.

    Where a machine may miss its mark, spare room goes to as much as `bleed` round each piece.
    """
    areas = [kind.pieces * kind.size.width * kind.size.height for kind in piece_types]
    main = areas.index(max(areas))

    def cost(arrangement: Arrangement) -> tuple[float, ...]:
        return (
            sum(_overhang(kind.size, arrangement.setup.area) for kind in piece_types),
            len(arrangement.pages),
            -arrangement.groups[main].count_fitting(arrangement.area, False),
            arrangement.setup.cramped,
            arrangement.pages[0][0].turned,
        )

    def pack_each_way(kinds: Sequence[PieceType]) -> list[Arrangement]:
        return [_pack_on(kinds, setup, options) for setup in _paper_setups(options)]

    arrangements = pack_each_way(piece_types)
    # Hexagons in straight rows are easier to cut, so they nest only to save a sheet or a cut.
    in_rows = [kind._replace(nests=kind.shares_cuts) for kind in piece_types]
    if in_rows != list(piece_types):
        plain = pack_each_way(in_rows)
        if min(map(cost, plain))[:2] <= min(map(cost, arrangements))[:2]:
            arrangements = plain
    least = min(map(cost, arrangements))
    best = [arrangement for arrangement in arrangements if cost(arrangement) == least]
    drifts = options.layout == "duplex" or options.is_for_cutter
    drifts = drifts and not any(kind.shares_cuts for kind in piece_types)
    if not drifts or options.gap is not None or options.bleed is not None:
        return best[0]
    widened = [_widen_bleed(arrangement, bleed) for arrangement in best]
    return max(widened, key=lambda arrangement: min(group.pad for group in arrangement.groups))


def _overhang(size: Size, area: Box) -> float:
    """How far a piece sticks out of the area, whichever way it lies."""
    sides = zip(sorted(size), sorted(area[2:]), strict=True)
    return round(max(0, *(side - room for side, room in sides)), 4)


def _paper_setups(options: SheetOptions) -> Iterator[PaperSetup]:
    margin, strip = options.printer_margin, FOOTER_HEIGHT + TICK_LENGTH
    for page in options.paper, options.paper.swap_sides():
        ink = printable_area(page, margin)
        if options.is_for_cutter:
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
    """The gutterfold setups; lengthwise folds first, as they keep every piece near the fold."""
    wide = landscape(paper)
    for level, upright in (wide, wide.swap_sides()), (wide.swap_sides(), wide):
        ink = printable_area(level, margin)
        yield PaperSetup(level, ink, ink._replace(height=ink.height / 2 - FOLD_CLEARANCE), "level")
        ink = printable_area(upright, margin)
        half = ink._replace(width=ink.width / 2 - FOLD_CLEARANCE)
        yield PaperSetup(upright, ink, half, "upright")


def _pack_on(kinds: Sequence[PieceType], setup: PaperSetup, options: SheetOptions) -> Arrangement:
    area, pad = setup.area, options.bleed
    if options.gap is not None:
        pad = options.gap / 2
        # A gap lies only between pieces, so the outermost pads may hang over the edge.
        area = area.grow(max(0, pad - (options.bleed or 0)))
    groups = tuple(
        PieceGroup(
            size, pieces, SHAPED_BLEED * (shaped and not shares) if pad is None else pad, nests
        )
        for size, pieces, shaped, nests, shares in kinds
    )
    return Arrangement(setup, groups, area, pack(groups, area))


def _widen_bleed(arrangement: Arrangement, most: float) -> Arrangement:
    """The arrangement with the widest bleed, up to `most`, that takes no more paper."""

    def padded(steps: int) -> tuple[PieceGroup, ...]:
        pad = min(most, steps * _STEP)
        return tuple(group._replace(pad=max(group.pad, pad)) for group in arrangement.groups)

    def capacity(groups: Sequence[PieceGroup]) -> list[int]:
        """One size keeps its grid. Sizes that share pages need only still fit."""
        if len(groups) == 1:
            return [groups[0].count_fitting(arrangement.area, arrangement.pages[0][0].turned)]
        return [min(1, group.capacity(arrangement.area)) for group in groups]

    def loses_pieces(steps: int) -> bool:
        groups = padded(steps)
        return capacity(groups) != capacity(arrangement.groups) or (
            len(groups) > 1 and len(pack(groups, arrangement.area)) > len(arrangement.pages)
        )

    steps = bisect_left(range(int(most / _STEP) + 2), True, key=loses_pieces) - 1
    return arrangement._replace(groups=padded(steps), pages=pack(padded(steps), arrangement.area))
