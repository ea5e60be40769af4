"""A piece that is larger than the paper, on overlapping sheets to cut and glue together."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from pnp.colors import BLACK, WHITE, Color
from pnp.faces import Face, Item, Shape
from pnp.findings import job_error
from pnp.geometry import Box, Point, polyline, rectangle, rotation, scaling, translation
from pnp.languages.messages import Messages
from pnp.press import marks
from pnp.press.labels import FOOTER_HEIGHT, Footer, draw_label, number_steps
from pnp.press.paper import landscape, portrait, printable_area
from pnp.units import MM, Size

OVERLAP = 6 * MM
MAX_TILES = 400

_BLEED = 1.5 * MM  # round the whole, where the sheets have room for it
_FOOT = FOOTER_HEIGHT + 0.5 * MM
_ARROW = 2 * MM


class Tiling(NamedTuple):
    """A grid of equal tiles that covers a piece. Each tile's sheet is `page`."""

    page: Size
    columns: int
    rows: int

    def tiles(self, size: Size) -> Iterator[tuple[int, int, Box]]:
        """Yield each tile's column and row, and the part of the piece that it leaves showing."""
        width = (size.width - OVERLAP * (self.columns > 1)) / self.columns
        height = (size.height - OVERLAP * (self.rows > 1)) / self.rows
        for row, column in product(range(self.rows), range(self.columns)):
            x, y = column * width, row * height
            right = size.width if column == self.columns - 1 else x + width
            yield (
                column,
                row,
                Box(x, y, right - x, (size.height if row == self.rows - 1 else y + height) - y),
            )


def _window(page: Size, margin: float) -> Box:
    """Give the part of a sheet that a tile may take. The footer runs along a short side."""
    ink = printable_area(page, margin)
    if page.height >= page.width:
        return ink._replace(height=ink.height - _FOOT)
    return ink._replace(width=ink.width - _FOOT)


def plan_tiling(size: Size, paper: Size, margin: float) -> Tiling:
    def on(page: Size) -> Tiling:
        rooms = (max(room - OVERLAP, MM) for room in _window(page, margin)[2:])
        counts = (
            math.ceil((side - OVERLAP) / room - 1e-9)
            for side, room in zip(size, rooms, strict=True)
        )
        return Tiling(page, *(max(count, 1) for count in counts))

    best = min(map(on, (portrait(paper), landscape(paper))), key=lambda t: t.columns * t.rows)
    if best.columns * best.rows > MAX_TILES:
        message = f"a piece of {size} would take over {MAX_TILES} sheets; use a larger --paper"
        raise job_error("too-large-for-paper", message)
    return best


def tile_name(column: int, row: int) -> str:
    return f"{chr(65 + column % 26) * (column // 26 + 1)}{row + 1}"


def _arrows(start: Point, end: Point, outward: Point) -> Iterator[Item]:
    """Draw two arrows that point at a joint. They lie on what is cut away or covered."""
    (dx, dy), length = outward, math.dist(start, end)
    ax, ay = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    for share in 0.15, 0.85:
        x, y = start[0] + ax * length * share, start[1] + ay * length * share
        corners = [
            (x, y),
            *((x + (dx + way * ax) * _ARROW, y + (dy + way * ay) * _ARROW) for way in (-0.6, 0.6)),
        ]
        yield Item(Shape(polyline(corners, closed=True), BLACK), Box(x, y, 0, 0).grow(_ARROW))


def _glue_strip(strip: Box, is_upright: bool, neighbour: str, footer: Footer) -> Iterator[Item]:
    """Mark the strip that the next sheet covers. Its first millimetres keep the picture."""
    start, end = (
        (strip.x, strip.y),
        ((strip.x, strip.bottom) if is_upright else (strip.right, strip.y)),
    )
    outward = (1, 0) if is_upright else (0, 1)
    pale = strip.move(outward[0] * _ARROW, outward[1] * _ARROW).overlap(strip) or strip
    yield Item(Shape(rectangle(pale), WHITE.fade(0.8)), pale)
    yield from _arrows(start, end, outward)
    turn = rotation(90 * is_upright, pale.center)
    words = footer.messages.text("glue {sheet} here", sheet=neighbour)
    label = draw_label(words, turn.box(pale), footer.fonts, footer.style, "center")
    yield label._replace(matrix=turn)


def _draw_tile(
    face: Face, tiling: Tiling, tile: tuple[int, int, Box], margin: float, footer: Footer
) -> list[Item]:
    (column, row, own), window = tile, _window(tiling.page, margin)
    has_next = column < tiling.columns - 1, row < tiling.rows - 1
    shown = own._replace(
        width=own.width + OVERLAP * has_next[0], height=own.height + OVERLAP * has_next[1]
    )
    shift = translation(window.center[0] - shown.center[0], window.center[1] - shown.center[1])
    own, shown, bleed = shift.box(own), shift.box(shown), min(_BLEED, face.bleed)
    left, top = shown.x - bleed * (column == 0), shown.y - bleed * (row == 0)
    right, bottom = (
        shown.right + bleed * (not has_next[0]),
        shown.bottom + bleed * (not has_next[1]),
    )
    clip = rectangle(Box(left, top, right - left, bottom - top).overlap(window) or window)
    cut = shift.outline(face.die or rectangle(face.trim))
    items = [Item(face, face.trim, shift, (clip,))]
    items += (item._replace(clips=(clip,)) for item in marks.draw_outline(cut))
    if has_next[0]:
        items += _glue_strip(
            Box(own.right, own.y, OVERLAP, own.height), True, tile_name(column + 1, row), footer
        )
    if has_next[1]:
        items += _glue_strip(
            Box(own.x, own.bottom, own.width, OVERLAP), False, tile_name(column, row + 1), footer
        )
    if column:
        items += _arrows((own.x, own.y), (own.x, own.bottom), (-1, 0))
    if row:
        items += _arrows((own.x, own.y), (own.right, own.y), (0, -1))
    return items


def _word_steps(messages: Messages) -> str:
    steps = (
        messages.text("Print every sheet at actual size, on one side."),
        messages.text(
            "Where another sheet lies above or to the left, cut off the margin on that side."
        ),
        messages.text(
            "Start with A1. Glue each next sheet over the pale strip that names it: its cut edge "
            "on the tips of the arrows, so that the picture runs on."
        ),
        messages.text("Cut round the whole, along the thin line."),
    )
    return number_steps(steps)


def _draw_map(face: Face, name: str, tiling: Tiling, margin: float, footer: Footer) -> Face:
    page = portrait(tiling.page)
    area = printable_area(page, max(margin, min(page) / 14))
    heading, steps = (
        area._replace(height=12 * MM),
        Box(area.x, area.y + 13 * MM, area.width, 34 * MM),
    )
    room = Box(area.x, steps.bottom, area.width, max(area.bottom - steps.bottom, 10 * MM))
    spot = room.fit_aspect(face.size.width / face.size.height)._replace(y=room.y)
    onto = scaling(spot.width / face.size.width).then(translation(spot.x, spot.y))
    fonts, messages = footer.fonts, footer.messages
    words = messages.counted(
        "{name}: {size}, on {count} sheet",
        "{name}: {size}, on {count} sheets",
        tiling.columns * tiling.rows,
        name=name,
        size=messages.size(face.size),
    )
    items = [
        draw_label(words, heading, fonts, footer.style._replace(size=16, weight=700)),
        draw_label(
            _word_steps(messages), steps, fonts, footer.style._replace(size=10), valign="top"
        ),
        Item(face, spot, clips=(onto.outline(face.die or rectangle(face.trim)),)),
    ]
    style = footer.style._replace(
        size=18, weight=700, color=Color(0, 0, 0), outline=WHITE, outline_width=2
    )
    for column, row, own in tiling.tiles(face.size):
        box = onto.box(own)
        items += marks.draw_with_halo(rectangle(box), replace(marks.CUT_STROKE, width=0.8))
        items.append(draw_label(tile_name(column, row), box, fonts, style, "center"))
    return Face(page, tuple(items))


def draw_tiles(
    face: Face, name: str, paper: Size, margin: float, footer: Footer
) -> tuple[list[Face], Face]:
    """Draw a sheet for each tile of the face, and the map that shows how they go together."""
    tiling, sheets = plan_tiling(face.size, paper, margin), []
    ink = printable_area(tiling.page, margin)
    upright = Box(ink.right - FOOTER_HEIGHT, ink.y, FOOTER_HEIGHT, ink.height)
    band = footer.band_at_foot(ink) if tiling.page.height >= tiling.page.width else upright
    reminder = footer.messages.text("print at actual size")
    for tile in tiling.tiles(face.size):
        line = footer.draw(band, f"{name}, {tile_name(*tile[:2])}  ·  {reminder}")
        sheets.append(Face(tiling.page, (*_draw_tile(face, tiling, tile, margin, footer), *line)))
    return sheets, _draw_map(face, name, tiling, margin, footer)
