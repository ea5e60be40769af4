"""One page's geometry, worked out once for all the pages that are packed alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pnp.geometry import Box, Matrix, Outline, bounds, rectangle, translation
from pnp.layout.face import Face, Item
from pnp.press import marks
from pnp.press.arrangement import Arrangement, Stage
from pnp.press.bleed import bleed_boxes, is_rectangle, rooms, swollen
from pnp.press.lettering import LINE
from pnp.press.options import SheetOptions
from pnp.press.packing import Cell, Lot, Packed, cells, span
from pnp.press.paper import SLACK, mirror_across, mirror_down, quarter_turn, through
from pnp.units import MM


class Side(NamedTuple):
    """How a face is put on the page, and what cuts off its bleed."""

    matrix: Matrix
    clip: Outline

    def item(self, face: Face) -> Item:
        return Item(face, face.trim, self.matrix, (self.clip,))


class Slot(NamedTuple):
    lot: int
    trim: Box
    cut: Outline
    bleed: float  # the least on any side
    front: Side
    back: Side


@dataclass(frozen=True, slots=True)
class Plan:
    """`band` holds the ruler's line, if it has room. `behind` leads from fronts to their backs."""

    slots: tuple[Slot, ...]
    cuts: tuple[Outline, ...]
    behind: Matrix
    band: Box | None
    front_marks: tuple[Item, ...]
    back_marks: tuple[Item, ...]


def plan_page(
    packed: Packed,
    way: Arrangement,
    dies: Sequence[Outline | None],
    bleed: float,
    options: SheetOptions,
) -> Plan:
    """`dies` has an entry for each lot."""
    stage = way.stage
    behind = _behind(stage, options)
    grid = span(packed, way.lots)
    dx, dy = _shift(grid, way)
    grid = grid.moved(dx, dy)
    placed = [cell._replace(box=cell.box.moved(dx, dy)) for cell in cells(packed, way.lots)]
    trims = [cell.box for cell in placed]
    if stage.fold:
        grid = _union([grid, behind.box(grid)])
        trims += [behind.box(trim) for trim in trims]
    kept = min(bleed, max(way.lots[block.lot].pad for block in packed))
    band, limit = _band(grid, stage, bleed, kept, options)
    if stage.fold:  # the backs repeat the fronts' bleed, so both stop where either must
        limit = limit.overlap(behind.box(limit)) or limit
    clips = bleed_boxes(trims, bleed, limit)
    slots = tuple(
        _slot(cell, clip, way.lots[cell.lot], dies[cell.lot], behind)
        for cell, clip in zip(placed, clips, strict=False)
    )
    front, back = _marks(slots, dies, _union(clips), limit, stage, options)
    return Plan(
        slots,
        tuple(slot.cut for slot in slots),
        behind,
        band,
        _as_form(front, stage),
        _as_form([item._replace(matrix=behind) for item in back], stage),
    )


def _union(boxes: Sequence[Box]) -> Box:
    return bounds(point for box in boxes for point in box.corners)


def _as_form(items: Sequence[Item], stage: Stage) -> tuple[Item, ...]:
    face = Face(stage.page, tuple(items))
    return (Item(face, face.trim),) if items else ()


def _behind(stage: Stage, options: SheetOptions) -> Matrix:
    if stage.fold:
        return mirror_down(stage.page) if stage.fold == "level" else mirror_across(stage.page)
    return through(stage.page, options.flip)


def _shift(grid: Box, way: Arrangement) -> tuple[float, float]:
    """To the middle, where a printer's error isn't doubled on the back; or up against the fold."""
    area, fold = way.stage.area, way.stage.fold
    dx, dy = area.center[0] - grid.center[0], area.center[1] - grid.center[1]
    return (
        area.right - grid.right if fold == "upright" else dx,
        area.bottom - grid.bottom if fold == "level" else dy,
    )


def _band(
    grid: Box, stage: Stage, bleed: float, kept: float, options: SheetOptions
) -> tuple[Box | None, Box]:
    """Where the ruler's line goes, and what it leaves for bleed and marks. `kept` bleed stays."""
    ink, page = stage.ink, stage.page
    if options.marks == "silhouette":
        start = marks.REGISTRATION_INSET + marks.REGISTRATION_ARM + 10 * MM
        y = page.height - marks.REGISTRATION_INSET - LINE / 2
        band = Box(start, y, page.width - start - marks.REGISTRATION_INSET, LINE)
        return (band if band.width > 30 * MM else None), ink
    beside, _, _, below = rooms(grid, ink)
    least = max(kept, marks.TICK)
    level = below >= min(beside, LINE + bleed + marks.TICK) - SLACK
    distance = max(least, min(bleed + marks.CROP + MM, (below if level else beside) - LINE))
    clear = distance - min(0.5 * MM, distance - least)
    if level:
        band = Box(max(grid.x, ink.x), grid.bottom + distance, min(grid.width, ink.width), LINE)
        limit = ink._replace(height=min(ink.bottom, grid.bottom + clear) - ink.y)
    else:
        band = Box(grid.right + distance, max(grid.y, ink.y), LINE, min(grid.height, ink.height))
        limit = ink._replace(width=min(ink.right, grid.right + clear) - ink.x)
    if max(band.width, band.height) < 150 * MM:
        band = (
            band._replace(x=ink.x, width=ink.width)
            if level
            else band._replace(y=ink.y, height=ink.height)
        )
    return (band, limit) if Box(0, 0, *page).grown(-MM).contains(band) else (None, ink)


def _slot(cell: Cell, shown: Box, lot: Lot, die: Outline | None, behind: Matrix) -> Slot:
    front = translation(cell.box.x, cell.box.y)
    if cell.turned:
        front = quarter_turn(lot.size).then(front)
    bleed = min(rooms(cell.box, shown))
    cut = front.outline(die) if die else rectangle(cell.box)
    clip = rectangle(shown)
    if die and not is_rectangle(die):
        bleed = min(bleed, lot.pad)
        clip = swollen(cut, bleed)
    # A card is turned over like a page, so its back's left edge lies behind its front's right.
    back = mirror_across(lot.size).then(front).then(behind)
    return Slot(cell.lot, cell.box, cut, bleed, Side(front, clip), Side(back, behind.outline(clip)))


def _marks(
    slots: Sequence[Slot],
    dies: Sequence[Outline | None],
    inked: Box,
    limit: Box,
    stage: Stage,
    options: SheetOptions,
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """Marks for the front and, still to be mirrored, for the back, where none lies on a piece."""
    if options.marks == "silhouette":
        return marks.registration_marks(stage.page), ()
    fold = marks.on_any_ground(_fold_line(stage, limit), marks.FOLD)
    if options.marks == "none":
        return fold, ()
    plain = [slot.trim for slot in slots if not dies[slot.lot]]
    shaped = [slot for slot in slots if dies[slot.lot]]
    crop = marks.stroked(marks.crop_marks(plain, [slot.trim for slot in shaped], inked, limit))
    cuts = marks.corner_ticks(plain) + tuple(part for slot in shaped for part in slot.cut)
    return (*crop, *marks.on_any_ground(cuts), *fold), crop


def _fold_line(stage: Stage, limit: Box) -> Outline:
    x, y = stage.page.width / 2, stage.page.height / 2
    if stage.fold == "level":
        return marks.lines([((limit.x, y), (limit.right, y))])
    return marks.lines([((x, limit.y), (x, limit.bottom))] if stage.fold else [])
