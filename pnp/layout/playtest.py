"""The ink-light template for cards that have none, written to suit their columns."""

import json
import math
import re

from pnp.cards.card import CardSet
from pnp.units import MM, Size
from pnp.values import show

_MAX_DETAIL_LENGTH = 32  # a column with a longer value than this is body text
_MAX_STATS = 12  # more would leave no room for words; the rest are listed with the details
_FLAVOUR = re.compile(r"flavou?r|quote|lore|snark", re.IGNORECASE)


def _header_text(header: str) -> str:
    """Write a header as a YAML string that prints as typed."""
    if not re.fullmatch(r"[\w ./()+-]+", header):
        plain = " ".join(header.split()).replace("*", "\\*").replace("{", "\\{")
        plain = "".join(c if c.isprintable() else " " for c in plain)
        header = "{{ '" + plain.replace("\\", "\\\\").replace("'", "\\'") + "' }}"
    return json.dumps(header, ensure_ascii=False)


def _classify_fields(cards: CardSet) -> tuple[list[str], list[str], list[str]]:
    """Sort the fields into stats, short details and body text."""
    stats, details, body = list[str](), list[str](), list[str]()
    for name in cards.labels:
        texts = [text for card in cards.cards if (text := show(card.fields.get(name)))]
        if name == cards.name_field or not texts:
            continue
        numeric = all(len(t) == 1 or (len(t) <= 7 and re.search(r"\d", t)) for t in texts)
        long = any(len(text) > _MAX_DETAIL_LENGTH or "\n" in text for text in texts)
        if numeric and re.search(r"\d", "".join(texts)) and len(stats) < _MAX_STATS:
            stats.append(name)
        else:
            (body if long or _FLAVOUR.search(name) else details).append(name)
    return stats, details, body


def _write_pairs(names: list[str], cards: CardSet, indent: int) -> str:
    rows = (f'- [{_header_text(cards.labels[name])}, "{{{{ {name} }}}}"]' for name in names)
    return "\n".join(" " * indent + row for row in rows)


def write_playtest_template(cards: CardSet, size: Size) -> str:
    """Write a commented template, in YAML, that shows every column with something in it."""
    stats, details, body = _classify_fields(cards)
    width, height = size.width / MM, size.height / MM
    inner, y = round(width - 9, 2), 4.5
    parts = [_HEAD.format(width=width - 5, height=height - 5)]
    if cards.name_field:
        parts.append(_TITLE.format(field=cards.name_field, inner=inner, right=width - 4.5))
        y = 16
    if stats:
        most = max(sum(bool(show(card.fields.get(name))) for name in stats) for card in cards.cards)
        rows = math.ceil(most / max(1, int(inner // 10)))
        columns = max(math.ceil(most / rows), min(4, int(inner // 10)), 1)
        pitch = round((inner + 1) / columns, 2)
        widths = {"pitch": pitch, "chip": pitch - 1, "words": pitch - 2, "columns": columns}
        parts.append(_STATS.format(y=y, pairs=_write_pairs(stats, cards, 8), **widths))
        y += rows * 11 + 1.5
    flavour = {name for name in body if _FLAVOUR.search(cards.labels[name])}
    paragraphs = ""
    for name in body:
        text = f'      - text: "{{{{ {name} }}}}"\n' + _FLAVOUR_STYLE * (name in flavour)
        label = _BODY_LABEL.format(field=name, label=_header_text(cards.labels[name]))
        labelled = len(body) - len(flavour) > 1
        paragraphs += f"{label}{text}        spacing: 0.2\n" if labelled else text
    if details:
        pairs, gap = _write_pairs(details, cards, 12), 0.5 if len(details) < 9 else 0
        paragraphs += _DETAILS.format(pairs=pairs, size=7 if body else 10, gap=gap)
    if paragraphs:
        parts.append(_BODY.format(y=y, inner=inner, height=max(1, height - 4.5 - y)) + paragraphs)
    return "\n".join(parts)


_HEAD = """\
# The front of every card. Layers are drawn in order, the last on top.
# box: [x, y, width, height] in mm from the card's top left. Type sizes are in points.
lenient: true  # text that won't fit is only a warning; remove this to make it an error
layers:
  - name: border
    kind: rectangle
    box: [2.5, 2.5, {width:g}, {height:g}]
    radius: 2
    stroke: "#888888"
    stroke_width: 0.2
"""
_TITLE = """\
  - name: title
    kind: text
    box: [4.5, 4, {inner:g}, 9]
    text: "{{{{ {field} }}}}"
    size: 14
    min_size: 6
    leading: 1
    bold: true
    valign: middle
  - {{kind: line, from: [4.5, 13.8], to: [{right:g}, 13.8], stroke_width: 0.35}}
"""
_STATS = """\
  # A small box for each number that the card has.
  - name: stats
    kind: group
    box: [4.5, {y:g}, {chip:g}, 10]
    repeat:
      each:
{pairs}
      as: stat
      where: stat[1] is not none
      columns: {columns}
      step: [{pitch:g}, 11]
    layers:
      - {{kind: rectangle, box: trim, radius: 1.2, stroke: "#888888", stroke_width: 0.2}}
      - kind: text
        box: [0.5, 0.6, {words:g}, 5.6]
        text: "{{{{ stat[1] }}}}"
        size: 14
        min_size: 6
        bold: true
        align: center
        valign: middle
      - kind: text
        box: [0.5, 6, {words:g}, 3.6]
        text: "{{{{ stat[0] }}}}"
        size: 6.5
        min_size: 4
        leading: 0.95
        color: "#444444"
        align: center
        valign: middle
"""
_BODY = """\
  # These paragraphs share one box, and shrink together when a card has much to say.
  - name: body
    kind: text
    box: [4.5, {y:g}, {inner:g}, {height:g}]
    size: 10.5
    min_size: 5
    spacing: 2
    paragraphs:
"""
_FLAVOUR_STYLE = """\
        italic: true
        size: 9
"""
_BODY_LABEL = """\
      - {{text: {label}, when: {field} is not none, size: 7, bold: true, color: "#555555"}}
"""
_DETAILS = """\
      - text: "**{{{{ detail[0] }}}}:** {{{{ detail[1] }}}}"
        repeat:
          each:
{pairs}
          as: detail
          where: detail[1] is not none
        size: {size}
        spacing: "{{{{ 3 if loop.first else {gap} }}}}"
        color: "#444444"
"""
