"""One page's geometry, worked out once for all the pages that are packed alike."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.faces import Face, Item
from pnp.geometry import Box, Matrix, Outline, bounds, rectangle, translation
from pnp.press import marks
from pnp.press.arrangement import Arrangement, PaperSetup
from pnp.press.bleed import bleed_boxes, clearances, is_rectangle
from pnp.press.labels import FOOTER_HEIGHT
from pnp.press.options import SheetOptions
from pnp.press.packing import PackedPage, PieceGroup, Placement, grid_bounds, placements
from pnp.press.paper import EPSILON, front_to_back, mirror_across, mirror_down, quarter_turn
from pnp.units import MM


class SlotSide(NamedTuple):
    """How a face is put on the page, and what cuts off its bleed."""

    matrix: Matrix
    clip: Outline

    def item(self, face: Face) -> Item:
        return Item(face, face.trim, self.matrix, (self.clip,))


class PieceSlot(NamedTuple):
    """The place of one piece on a page, front and back."""

    group: int
    trim: Box
    die: Outline | None  # as it lies on the page
    bleed: float  # the least on any side
    front: SlotSide
    back: SlotSide


class PagePlan(NamedTuple):
    """A page's slots and marks. `to_back` maps a front's place to its back's."""

    slots: tuple[PieceSlot, ...]
    to_back: Matrix
    footer_band: Box | None
    front_marks: tuple[Item, ...]
    back_marks: tuple[Item, ...]


def plan_page(
    packed: PackedPage,
    arrangement: Arrangement,
    dies: Sequence[Outline | None],
    bleed: float,
    options: SheetOptions,
) -> PagePlan:
    """Work out a packed page's slots and marks. `dies` has an entry for each group."""
    setup, groups = arrangement.setup, arrangement.groups
    behind = _back_matrix(setup, options)
    grid = grid_bounds(packed, groups)
    dx, dy = _grid_offset(grid, setup)
    grid = grid.move(dx, dy)
    placed = [spot._replace(box=spot.box.move(dx, dy)) for spot in placements(packed, groups)]
    trims = [placement.box for placement in placed]
    if setup.fold:
        grid = _union([grid, behind.box(grid)])
        trims += [behind.box(trim) for trim in trims]
    kept = min(bleed, max(groups[block.group].pad for block in packed))
    band, limit = _place_footer(grid, setup, bleed, kept, options)
    if setup.fold:  # the backs repeat the fronts' bleed, so both stop where either must
        limit = limit.overlap(behind.box(limit)) or limit
    clips = bleed_boxes(trims, bleed, limit)
    slots = tuple(
        _make_slot(spot, clip, groups[spot.group], dies[spot.group], behind, bleed)
        for spot, clip in zip(placed, clips, strict=False)
    )
    front, back = _draw_marks(slots, _union(clips), limit, setup, options)
    mirrored = [item._replace(matrix=behind) for item in back]
    return PagePlan(slots, behind, band, _as_form(front, setup), _as_form(mirrored, setup))


def _union(boxes: Sequence[Box]) -> Box:
    return bounds(point for box in boxes for point in box.corners)


def _as_form(items: Sequence[Item], setup: PaperSetup) -> tuple[Item, ...]:
    face = Face(setup.page, tuple(items))
    return (Item(face, face.trim),) if items else ()


def _back_matrix(setup: PaperSetup, options: SheetOptions) -> Matrix:
    if setup.fold:
        return mirror_down(setup.page) if setup.fold == "level" else mirror_across(setup.page)
    return front_to_back(setup.page, options.flip)


def _grid_offset(grid: Box, setup: PaperSetup) -> tuple[float, float]:
    """The shift to the middle, where a printer's error isn't doubled on the back, or the fold."""
    area, fold = setup.area, setup.fold
    dx = area.right - grid.right if fold == "upright" else area.center[0] - grid.center[0]
    dy = area.bottom - grid.bottom if fold == "level" else area.center[1] - grid.center[1]
    return dx, dy


def _place_footer(
    grid: Box, setup: PaperSetup, bleed: float, kept: float, options: SheetOptions
) -> tuple[Box | None, Box]:
    """Where the ruler's line goes, and what it leaves for bleed and marks. `kept` bleed stays."""
    ink, page = setup.printable, setup.page
    if options.is_for_cutter:
        start = marks.REGISTRATION_INSET + marks.REGISTRATION_ARM + 10 * MM
        y = page.height - marks.REGISTRATION_INSET - FOOTER_HEIGHT / 2
        end = start if options.marks == "silhouette-4" else marks.REGISTRATION_INSET
        band = Box(start, y, page.width - start - end, FOOTER_HEIGHT)
        return (band if band.width > 30 * MM else None), ink
    beside, _, _, below = clearances(grid, ink)
    least = max(kept, marks.TICK_LENGTH)
    level = below >= min(beside, FOOTER_HEIGHT + bleed + marks.TICK_LENGTH) - EPSILON
    room = (below if level else beside) - FOOTER_HEIGHT
    distance = max(least, min(bleed + marks.CROP_LENGTH + MM, room))
    clear = distance - min(0.5 * MM, distance - least)
    x, y = max(grid.x, ink.x), max(grid.y, ink.y)
    along = Box(x, y, min(grid.width, ink.width), min(grid.height, ink.height))
    if (along.width if level else along.height) < 150 * MM:
        along = ink
    if level:
        band = along._replace(y=grid.bottom + distance, height=FOOTER_HEIGHT)
        limit = ink._replace(height=min(ink.bottom, grid.bottom + clear) - ink.y)
    else:
        band = along._replace(x=grid.right + distance, width=FOOTER_HEIGHT)
        limit = ink._replace(width=min(ink.right, grid.right + clear) - ink.x)
    return (band, limit) if Box(0, 0, *page).grow(-MM).contains(band) else (None, ink)


def _make_slot(
    placement: Placement,
    shown: Box,
    group: PieceGroup,
    die: Outline | None,
    behind: Matrix,
    most: float,
) -> PieceSlot:
    front = translation(placement.box.x, placement.box.y)
    if placement.turned:
        front = quarter_turn(group.size).then(front)
    bleed = min(clearances(placement.box, shown))
    cut, clip = front.outline(die) if die else None, rectangle(shown)
    if cut and die and not is_rectangle(die):
        from pnp.outline_offset import offset_outline  # loads numpy

        bleed = min(most if group.nests else bleed, group.pad)  # nested boxes overlap
        clip = front.outline(offset_outline(die, bleed)) if bleed else cut
    # A card is turned over like a page, so its back's left edge lies behind its front's right.
    back = mirror_across(group.size).then(front).then(behind)
    sides = SlotSide(front, clip), SlotSide(back, behind.outline(clip))
    return PieceSlot(placement.group, placement.box, cut, bleed, *sides)


def _draw_marks(
    slots: Sequence[PieceSlot], inked: Box, limit: Box, setup: PaperSetup, options: SheetOptions
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """Marks for the front and, still to be mirrored, for the back, where none lies on a piece."""
    if options.is_for_cutter:
        return marks.registration_marks(setup.page, options.marks == "silhouette-4"), ()
    fold = marks.draw_with_halo(_fold_line(setup, limit), marks.FOLD_STROKE)
    if options.marks == "none":
        return fold, ()
    plain = [slot.trim for slot in slots if not slot.die]
    shaped = [slot for slot in slots if slot.die]
    crop = marks.draw_outline(marks.crop_marks(plain, [slot.trim for slot in shaped], inked, limit))
    cuts = marks.corner_ticks(plain) + tuple(part for slot in shaped for part in slot.die or ())
    return (*crop, *marks.draw_with_halo(cuts), *fold), crop


def _fold_line(setup: PaperSetup, limit: Box) -> Outline:
    x, y = setup.page.width / 2, setup.page.height / 2
    if setup.fold == "level":
        return marks.line_segments([((limit.x, y), (limit.right, y))])
    return marks.line_segments([((x, limit.y), (x, limit.bottom))] if setup.fold else [])
