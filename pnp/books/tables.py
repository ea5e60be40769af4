"""Tables: columns as wide as their words need, and a header that returns on each new page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from pnp.assets.art import Stroke
from pnp.books.flow import (
    BackgroundPanel,
    FlowBox,
    KeepWith,
    TextArea,
    keep_with_previous,
    prevent_widows,
    total_height,
)
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown.blocks import InlineText, TableBlock
from pnp.faces import Flaw
from pnp.geometry import Box
from pnp.text.model import Style

_PAD = 0.55  # em, at each side of a cell
_MAX_WORD_WIDTH = 12  # em; a longer one is split before it squeezes the other columns
_MIN_COUNT_LIST_WIDTH = 12  # em; the least for each part of a tally
_MIN_SCALE = 0.8  # how far the type shrinks before a table is set in parts


def _table_style(setter: InlineLayout, bed: TextArea) -> Style:
    return bed.style._replace(size=min(bed.style.size, setter.theme.small_style(0.92).size))


def _cell_style(cell: InlineText, style: Style, header: bool) -> Style:
    if len(cell) == 1 and cell[0].kind == "picture":
        return style._replace(size=style.size * 3)
    return style._replace(weight=700) if header else style


def _measure_columns(
    table: TableBlock, style: Style, setter: InlineLayout
) -> tuple[list[float], list[float]]:
    """Each column's least width, and the width at which none of its cells wraps."""
    pad, least, most = 2 * _PAD * style.size + 0.1, [], []
    for column in zip(*table.rows, strict=True):
        sizes = [
            setter.measure(cell, _cell_style(cell, style, table.has_header and not at))
            for at, cell in enumerate(column)
        ]
        most.append(max(style.size / 2, *(size.max_width for size in sizes)) + pad)
        word = min(max(size.min_width for size in sizes), _MAX_WORD_WIDTH * style.size)
        least.append(min(most[-1], max(word, most[-1] ** 0.5 * 2) + pad))
    return least, most


def is_cramped(table: TableBlock, bed: TextArea, setter: InlineLayout) -> bool:
    """Whether its cells would get only a word or two to a line here."""
    least, most = _measure_columns(table, _table_style(setter, bed), setter)
    return sum(least) > bed.width * 0.95 or (len(most) > 2 and sum(most) > bed.width * 1.8)


def _share_width(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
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


def lay_out_table(table: TableBlock, bed: TextArea, setter: InlineLayout) -> list[FlowBox]:
    """One too wide even in smaller type is set in parts, each led by the first column."""
    style = _table_style(setter, bed)
    if table.is_count_list:
        return _lay_out_count_list(table, bed._replace(style=style), setter)
    least, most = _measure_columns(table, style, setter)
    scale = min(1, max(_MIN_SCALE, min(1, 7 / style.size), bed.width / sum(least)))
    bed = bed._replace(style=style._replace(size=style.size * scale))
    least, most = [w * scale for w in least], [w * scale for w in most]
    parts = [[0]]
    for at in range(1, len(least)):
        if len(parts[-1]) > 1 and sum(least[i] for i in parts[-1]) + least[at] > bed.width + 0.01:
            parts.append([0])
        parts[-1].append(at)
    strips: list[FlowBox] = []
    for part in parts:
        widths = _share_width([least[i] for i in part], [most[i] for i in part], bed.width)
        rows = tuple(tuple(row[i] for i in part) for row in table.rows)
        cut = replace(table, rows=rows, aligns=tuple(table.aligns[i] for i in part))
        more = _lay_out_rows(cut, widths, bed, setter)
        more[0].space = style.size
        strips += more
    if len(parts) > 1:
        message = f"this table is too wide, so it is set in {len(parts)} parts; drop some columns"
        fault = setter.finding("too-wide", message, table.line, "warning")
        strips[0].flaws.append(Flaw(fault, Box(bed.x, 0, bed.width, strips[0].height)))
    return strips


def _lay_out_count_list(table: TableBlock, bed: TextArea, setter: InlineLayout) -> list[FlowBox]:
    """In up to three even parts side by side, as many as leave every name on one line."""
    count, name = _measure_columns(table, bed.style, setter)[1]
    count = min(max(count, 2.4 * bed.style.size), bed.width / 2)  # so that tallies line up
    head, body = table.rows[: table.has_header], table.rows[table.has_header :]
    across = max(
        1,
        min(
            3,
            len(body) // 2,
            int(bed.width / max(count + name, _MIN_COUNT_LIST_WIDTH * bed.style.size)),
        ),
    )
    down, blank = -(-len(body) // across), ((), ())
    rows = [row + blank * (across - 1) for row in head]
    for at in range(down):
        pairs = body[at::down]
        rows.append((*(cell for pair in pairs for cell in pair), *blank * (across - len(pairs))))
    folded = replace(table, rows=tuple(rows), aligns=table.aligns * across)
    return _lay_out_rows(folded, [count, bed.width / across - count] * across, bed, setter)


def _lay_out_rows(
    table: TableBlock, widths: Sequence[float], bed: TextArea, setter: InlineLayout
) -> list[FlowBox]:
    design, tallest = setter.theme, setter.theme.area.height
    pad = bed.style.size * (0.15 if design.compact else 0.2 if table.is_count_list else 0.3)
    rows = []
    for at, cells in enumerate(table.rows):
        header, last = table.has_header and not at, at == len(table.rows) - 1
        fill = design.accent if header else design.tint(0.07) if at % 2 == 0 else None
        line = Stroke(design.accent if last else design.tint(0.25), 0.6 if last else 0.3)
        inside = bed.with_panel(
            BackgroundPanel(bed.x, bed.width, pad, fill, rule=None if header else line)
        )
        if header:
            inside = inside._replace(style=bed.style._replace(color=design.on_accent))
        row = _lay_out_row(cells, table, widths, inside, setter, header)
        prevent_widows(row)
        keep_with_previous(
            row[1:], KeepWith.ALWAYS if total_height(row) < tallest / 4 else KeepWith.FREE
        )
        rows.append(row)
    body = rows[table.has_header :]
    strips = [strip for row in body for strip in row]
    if len(body) > 1:
        keep_with_previous((body[1][0], body[-1][0]), KeepWith.PREFER)
    if table.has_header:
        keep_with_previous(strips[:1], KeepWith.ALWAYS)
        if total_height(rows[0]) < tallest / 3:
            again = tuple(replace(strip, flaws=[]) for strip in rows[0])
            for strip in strips:
                strip.header = again
        strips = rows[0] + strips
    if total_height(strips) < tallest * (0.4 if table.is_count_list else 0.25):
        keep_with_previous(strips[1:], KeepWith.PREFER if design.compact else KeepWith.ALWAYS)
    return strips


def _lay_out_row(
    cells: Sequence[InlineText],
    table: TableBlock,
    widths: Sequence[float],
    bed: TextArea,
    setter: InlineLayout,
    header: bool,
) -> list[FlowBox]:
    """A strip for each line, so that a row taller than a page can go on."""
    design, size, x, columns = setter.theme, bed.style.size, bed.x, []
    for cell, align, width in zip(cells, table.aligns, widths, strict=True):
        pad = min(_PAD * size, width / 8 if width < 2.5 * size and cell else width / 2)
        place = TextArea(x + pad, width - 2 * pad, _cell_style(cell, bed.style, header))
        if design.rtl and align in ("left", "right"):
            align = design.start if align == "left" else design.end
        lines = setter.lay_out_lines(cell, place, align, leading=design.leading * 0.92)
        columns.append(lines)
        x += width
    row = []
    for lines_across in zip_longest(*columns):
        lines = [line for line in lines_across if line]
        row.append(strip := FlowBox(max(line.height for line in lines), panels=bed.panels))
        for line in lines:
            strip.add(line, 0, (strip.height - line.height) / 2)
    return row or [FlowBox(size, panels=bed.panels)]
