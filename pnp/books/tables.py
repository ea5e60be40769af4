"""Tables: columns as wide as their words need, and a header that returns on each new page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from pnp.assets.art import Stroke
from pnp.books import flow
from pnp.books.flow import BackgroundPanel, FlowBox, KeepWith, TextArea
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown.blocks import InlineText, TableBlock
from pnp.text.model import Style

_PAD = 0.55  # em, at each side of a cell
_MAX_WORD_WIDTH = 12  # em; a longer one is split before it squeezes the other columns
_MIN_COUNT_LIST_WIDTH = 12  # em; the least for each part of a count list
_MIN_SCALE = 0.8  # how far the type shrinks before a table is set in parts


def _table_style(layout: InlineLayout, area: TextArea) -> Style:
    return area.style._replace(size=min(area.style.size, layout.theme.small_style(0.92).size))


def _cell_style(cell: InlineText, style: Style, header: bool) -> Style:
    if len(cell) == 1 and cell[0].kind == "picture":
        return style._replace(size=style.size * 3)
    return style._replace(weight=700) if header else style


def _measure_columns(
    table: TableBlock, style: Style, layout: InlineLayout
) -> tuple[list[float], list[float]]:
    """Each column's least width, and the width at which none of its cells wraps."""
    pad, least, most = 2 * _PAD * style.size + 0.1, [], []
    for column in zip(*table.rows, strict=True):
        sizes = [
            layout.measure(cell, _cell_style(cell, style, table.has_header and not at))
            for at, cell in enumerate(column)
        ]
        most.append(max(style.size / 2, *(size.max_width for size in sizes)) + pad)
        word = min(max(size.min_width for size in sizes), _MAX_WORD_WIDTH * style.size)
        least.append(min(most[-1], max(word, most[-1] ** 0.5 * 2) + pad))
    return least, most


def is_cramped(table: TableBlock, area: TextArea, layout: InlineLayout) -> bool:
    """Whether its cells would get only a word or two to a line here."""
    least, most = _measure_columns(table, _table_style(layout, area), layout)
    return sum(least) > area.width * 0.95 or (len(most) > 2 and sum(most) > area.width * 1.8)


def _share_width(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    if sum(least) >= room:
        return [width * room / sum(least) for width in least]
    if sum(most) <= room:
        spare, squares = room - sum(most), sum(width**2 for width in most)
        return [w + spare * w**2 / squares for w in most]  # figures stay near their words
    widths, spare = list(least), room - sum(least)
    wants = [high - low for low, high in zip(least, most, strict=True)]
    for at in sorted(range(len(wants)), key=wants.__getitem__):
        if wants[at] <= spare * 0.4:  # a short column is better not wrapped at all
            widths[at], spare, wants[at] = most[at], spare - wants[at], 0
    return [w + spare * want / sum(wants) for w, want in zip(widths, wants, strict=True)]


def lay_out_table(table: TableBlock, area: TextArea, layout: InlineLayout) -> list[FlowBox]:
    """Lay out a table; in parts, each led by the first column, if smaller type can't fit it."""
    style = _table_style(layout, area)
    if table.is_count_list:
        return _lay_out_count_list(table, area._replace(style=style), layout)
    least, most = _measure_columns(table, style, layout)
    scale = min(1, max(_MIN_SCALE, min(1, 7 / style.size), area.width / sum(least)))
    area = area._replace(style=style._replace(size=style.size * scale))
    least, most = [w * scale for w in least], [w * scale for w in most]
    parts = [[0]]
    for at in range(1, len(least)):
        if len(parts[-1]) > 1 and sum(least[i] for i in parts[-1]) + least[at] > area.width + 0.01:
            parts.append([0])
        parts[-1].append(at)
    boxes: list[FlowBox] = []
    for part in parts:
        widths = _share_width([least[i] for i in part], [most[i] for i in part], area.width)
        rows = tuple(tuple(row[i] for i in part) for row in table.rows)
        cut = replace(table, rows=rows, aligns=tuple(table.aligns[i] for i in part))
        more = _lay_out_rows(cut, widths, area, layout)
        more[0].space = style.size
        boxes += more
    if len(parts) > 1:
        message = f"this table is too wide, so it is set in {len(parts)} parts; drop some columns"
        layout.warn_too_wide(boxes[0], area, message, table.line)
    return boxes


def _lay_out_count_list(table: TableBlock, area: TextArea, layout: InlineLayout) -> list[FlowBox]:
    """Lay out counts in up to three even parts, as many as leave every name on one line."""
    count, name = _measure_columns(table, area.style, layout)[1]
    count = min(max(count, 2.4 * area.style.size), area.width / 2)  # so that count lists line up
    head, body = table.rows[: table.has_header], table.rows[table.has_header :]
    fitting = int(area.width / max(count + name, _MIN_COUNT_LIST_WIDTH * area.style.size))
    across = max(1, min(3, len(body) // 2, fitting))
    down, blank = -(-len(body) // across), ((), ())
    rows = [row + blank * (across - 1) for row in head]
    for at in range(down):
        pairs = body[at::down]
        rows.append((*(cell for pair in pairs for cell in pair), *blank * (across - len(pairs))))
    folded = replace(table, rows=tuple(rows), aligns=table.aligns * across)
    return _lay_out_rows(folded, [count, area.width / across - count] * across, area, layout)


def _lay_out_rows(
    table: TableBlock, widths: Sequence[float], area: TextArea, layout: InlineLayout
) -> list[FlowBox]:
    theme, tallest = layout.theme, layout.theme.area.height
    pad = area.style.size * (0.15 if theme.compact else 0.2 if table.is_count_list else 0.3)
    rows = []
    for at in range(len(table.rows)):
        header, last = table.has_header and not at, at == len(table.rows) - 1
        fill = theme.accent if header else theme.tint(0.07) if at % 2 == 0 else None
        line = Stroke(theme.accent if last else theme.tint(0.25), 0.6 if last else 0.3)
        panel = BackgroundPanel(area.x, area.width, pad, fill, rule=None if header else line)
        style = area.style._replace(color=theme.on_accent) if header else area.style
        row = _lay_out_row(table, at, widths, area.with_panel(panel)._replace(style=style), layout)
        flow.prevent_widows(row)
        if flow.total_height(row) < tallest / 4:
            flow.keep_with_previous(row[1:], KeepWith.ALWAYS)
        rows.append(row)
    body = rows[table.has_header :]
    boxes = [flow_box for row in body for flow_box in row]
    if len(body) > 1:
        flow.keep_with_previous((body[1][0], body[-1][0]), KeepWith.PREFER)
    if table.has_header:
        flow.keep_with_previous(boxes[:1], KeepWith.ALWAYS)
        if flow.total_height(rows[0]) < tallest / 3:
            again = tuple(replace(flow_box, flaws=[]) for flow_box in rows[0])
            for flow_box in boxes:
                flow_box.header = again
        boxes = rows[0] + boxes
    if flow.total_height(boxes) < tallest * (0.4 if table.is_count_list else 0.25):
        flow.keep_with_previous(boxes[1:], KeepWith.PREFER if theme.compact else KeepWith.ALWAYS)
    return boxes


def _lay_out_row(
    table: TableBlock, at: int, widths: Sequence[float], area: TextArea, layout: InlineLayout
) -> list[FlowBox]:
    """Make a box for each line, so that a row taller than a page can go on."""
    theme, size, x, columns = layout.theme, area.style.size, area.x, []
    header = table.has_header and not at
    for cell, align, width in zip(table.rows[at], table.aligns, widths, strict=True):
        pad = min(_PAD * size, width / 8 if width < 2.5 * size and cell else width / 2)
        place = TextArea(x + pad, width - 2 * pad, _cell_style(cell, area.style, header))
        if theme.rtl and align in ("left", "right"):
            align = theme.start if align == "left" else theme.end
        columns.append(layout.lay_out_lines(cell, place, align, leading=0.92))
        x += width
    row = []
    for lines_across in zip_longest(*columns):
        lines = [line for line in lines_across if line]
        row.append(flow_box := FlowBox(max(line.height for line in lines), panels=area.panels))
        for line in lines:
            flow_box.add(line, 0, (flow_box.height - line.height) / 2)
    return row or [FlowBox(size, panels=area.panels)]
