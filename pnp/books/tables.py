"""Tables: columns as wide as their words need, and a header that returns on each new page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from pnp.assets.art import Stroke
from pnp.books.blocks import Phrases, Table
from pnp.books.setter import Setter
from pnp.books.strips import Bed, Bond, Panel, Strip, depth_of, guard, hold
from pnp.geometry import Box
from pnp.layout.face import Flaw
from pnp.text.model import Style

_PAD = 0.55  # em, at each side of a cell
_LONGEST_WORD = 12  # em; a longer one is split before it squeezes the other columns
_PART = 12  # em; the least for each part of a tally
_SMALLEST = 0.8  # how far the type shrinks before a table is set in parts


def _style(setter: Setter, bed: Bed) -> Style:
    return bed.style._replace(size=min(bed.style.size, setter.design.small(0.92).size))


def _cell_style(cell: Phrases, style: Style, header: bool) -> Style:
    if len(cell) == 1 and cell[0].kind == "picture":
        return style._replace(size=style.size * 3)
    return style._replace(weight=700) if header else style


def _needs(table: Table, style: Style, setter: Setter) -> tuple[list[float], list[float]]:
    """Each column's least width, and the width at which none of its cells wraps."""
    pad, least, most = 2 * _PAD * style.size + 0.1, [], []
    for column in zip(*table.rows, strict=True):
        sizes = [
            setter.measure(cell, _cell_style(cell, style, table.headed and not at))
            for at, cell in enumerate(column)
        ]
        most.append(max(style.size / 2, *(size.max_width for size in sizes)) + pad)
        word = min(max(size.min_width for size in sizes), _LONGEST_WORD * style.size)
        least.append(min(most[-1], max(word, most[-1] ** 0.5 * 2) + pad))
    return least, most


def is_cramped(table: Table, bed: Bed, setter: Setter) -> bool:
    """Whether its cells would get only a word or two to a line here."""
    least, most = _needs(table, _style(setter, bed), setter)
    return sum(least) > bed.width * 0.95 or (len(most) > 2 and sum(most) > bed.width * 1.8)


def _widths(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    if sum(least) >= room:
        return [width * room / sum(least) for width in least]
    if sum(most) <= room:
        weights = [width**2 for width in most]  # figures stay near their words
        return [
            w + (room - sum(most)) * k / sum(weights) for w, k in zip(most, weights, strict=True)
        ]
    widths, spare = list(least), room - sum(least)
    wants = [high - low for low, high in zip(least, most, strict=True)]
    for at in sorted(range(len(wants)), key=wants.__getitem__):
        if wants[at] <= spare * 0.4:  # a short column is better not wrapped at all
            widths[at], spare, wants[at] = most[at], spare - wants[at], 0
    return [w + spare * want / sum(wants) for w, want in zip(widths, wants, strict=True)]


def set_table(table: Table, bed: Bed, setter: Setter) -> list[Strip]:
    """One too wide even in smaller type is set in parts, each led by the first column."""
    style = _style(setter, bed)
    if table.tally:
        return _set_tally(table, bed._replace(style=style), setter)
    least, most = _needs(table, style, setter)
    scale = min(1, max(_SMALLEST, min(1, 7 / style.size), bed.width / sum(least)))
    bed = bed._replace(style=style._replace(size=style.size * scale))
    least, most = [w * scale for w in least], [w * scale for w in most]
    parts = [[0]]
    for at in range(1, len(least)):
        if len(parts[-1]) > 1 and sum(least[i] for i in parts[-1]) + least[at] > bed.width + 0.01:
            parts.append([0])
        parts[-1].append(at)
    strips: list[Strip] = []
    for part in parts:
        widths = _widths([least[i] for i in part], [most[i] for i in part], bed.width)
        rows = tuple(tuple(row[i] for i in part) for row in table.rows)
        cut = replace(table, rows=rows, aligns=tuple(table.aligns[i] for i in part))
        more = _set_rows(cut, widths, bed, setter)
        more[0].space = style.size
        strips += more
    if len(parts) > 1:
        message = f"this table is too wide, so it is set in {len(parts)} parts; drop some columns"
        fault = setter.finding("too-wide", message, table.line, "warning")
        strips[0].flaws.append(Flaw(fault, Box(bed.x, 0, bed.width, strips[0].height)))
    return strips


def _set_tally(table: Table, bed: Bed, setter: Setter) -> list[Strip]:
    """In up to three even parts side by side, as many as leave every name on one line."""
    count, name = _needs(table, bed.style, setter)[1]
    count = min(max(count, 2.4 * bed.style.size), bed.width / 2)  # so that tallies line up
    head, body = table.rows[: table.headed], table.rows[table.headed :]
    across = max(
        1, min(3, len(body) // 2, int(bed.width / max(count + name, _PART * bed.style.size)))
    )
    down, blank = -(-len(body) // across), ((), ())
    rows = [row + blank * (across - 1) for row in head]
    for at in range(down):
        pairs = body[at::down]
        rows.append((*(cell for pair in pairs for cell in pair), *blank * (across - len(pairs))))
    folded = replace(table, rows=tuple(rows), aligns=table.aligns * across)
    return _set_rows(folded, [count, bed.width / across - count] * across, bed, setter)


def _set_rows(table: Table, widths: Sequence[float], bed: Bed, setter: Setter) -> list[Strip]:
    design, tallest = setter.design, setter.design.area.height
    pad = bed.style.size * (0.15 if design.compact else 0.2 if table.tally else 0.3)
    rows = []
    for at, cells in enumerate(table.rows):
        header, last = table.headed and not at, at == len(table.rows) - 1
        fill = design.accent if header else design.tint(0.07) if at % 2 == 0 else None
        line = Stroke(design.accent if last else design.tint(0.25), 0.6 if last else 0.3)
        inside = bed.on(Panel(bed.x, bed.width, pad, fill, rule=None if header else line))
        if header:
            inside = inside._replace(style=bed.style._replace(color=design.on_accent))
        row = _set_row(cells, table, widths, inside, setter, header)
        guard(row)
        hold(row[1:], Bond.FAST if depth_of(row) < tallest / 4 else Bond.FREE)
        rows.append(row)
    body = rows[table.headed :]
    strips = [strip for row in body for strip in row]
    if len(body) > 1:
        hold((body[1][0], body[-1][0]), Bond.CLOSE)
    if table.headed:
        hold(strips[:1], Bond.FAST)
        if depth_of(rows[0]) < tallest / 3:
            again = tuple(replace(strip, flaws=[]) for strip in rows[0])
            for strip in strips:
                strip.header = again
        strips = rows[0] + strips
    if depth_of(strips) < tallest * (0.4 if table.tally else 0.25):
        hold(strips[1:], Bond.CLOSE if design.compact else Bond.FAST)
    return strips


def _set_row(
    cells: Sequence[Phrases],
    table: Table,
    widths: Sequence[float],
    bed: Bed,
    setter: Setter,
    header: bool,
) -> list[Strip]:
    """A strip for each line, so that a row taller than a page can go on."""
    design, size, x, columns = setter.design, bed.style.size, bed.x, []
    for cell, align, width in zip(cells, table.aligns, widths, strict=True):
        pad = min(_PAD * size, width / 8 if width < 2.5 * size and cell else width / 2)
        place = Bed(x + pad, width - 2 * pad, _cell_style(cell, bed.style, header))
        if design.rtl and align in ("left", "right"):
            align = design.start if align == "left" else design.end
        lines = setter.lines(cell, place, align, leading=design.leading * 0.92)
        columns.append(lines)
        x += width
    row = []
    for lines_across in zip_longest(*columns):
        lines = [line for line in lines_across if line]
        row.append(strip := Strip(max(line.height for line in lines), panels=bed.panels))
        for line in lines:
            strip.take(line, 0, (strip.height - line.height) / 2)
    return row or [Strip(size, panels=bed.panels)]
