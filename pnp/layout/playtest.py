"""The ink-light template for cards that have none, written to suit their columns."""

import json
import math
import re
import textwrap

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
    inner, top = round(width - 9, 2), 4 if cards.name_field else 4.5
    y: float = 4.5
    parts = []
    if cards.name_field:
        parts.append(_TITLE.format(field=cards.name_field, length=width - 9))
        y = 16
    if stats:
        most = max(sum(bool(show(card.fields.get(name))) for name in stats) for card in cards.cards)
        rows = math.ceil(most / max(1, int(inner // 10)))
        columns = max(math.ceil(most / rows), min(4, int(inner // 10)), 1)
        pitch, taken = round((inner + 1) / columns, 2), rows * 11 + 1.5
        sizes = {"pitch": pitch, "chip": pitch - 1, "columns": columns, "height": taken}
        parts.append(_STATS.format(pairs=_write_pairs(stats, cards, 12), **sizes))
        y += taken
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
        parts.append(_BODY + paragraphs)
    design = f"[{width:.10g}, {height:.10g}]"
    box = f"[4.5, {top:g}, {inner:g}, {max(y + 1, height - 4.5) - top:.10g}]"
    stack = _STACK.format(box=box) + textwrap.indent("\n".join(parts), "    ")
    return _HEAD.format(size=design) + (stack if parts else "")


_HEAD = """\
# The front of every card. Layers are drawn in order, the last on top.
# box: [x, y, width, height] in mm from the card's top left. Type sizes are in points.
design_size: {size}  # on cards of another size, everything scales to fit
lenient: true  # text that won't fit is only a warning; remove this to make it an error
layers:
  - name: border
    kind: rectangle
    box: trim
    inset: 2.5
    radius: 2
    stroke: "#888888"
    stroke_width: 0.2
"""
_STACK = """
  # A stack puts its layers one below the other.
  - kind: stack
    box: {box}
    layers:
"""
_TITLE = """\
  - name: title
    kind: text
    height: 9
    text: "{{{{ {field} }}}}"
    size: 14
    min_size: 6
    leading: 1
    bold: true
    valign: middle
  - {{kind: line, height: 3, from: [0, 0.8], to: [{length:g}, 0.8], stroke_width: 0.35}}
"""
_STATS = """\
  # A small box for each number that the card has.
  - kind: group
    box: trim
    height: {height:g}
    layers:
      - name: stats
        kind: group
        box: [0, 0, {chip:g}, 10]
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
            box: trim
            inset: [0.6, 0.5, 3.8]
            text: "{{{{ stat[1] }}}}"
            size: 14
            min_size: 6
            bold: true
            align: center
            valign: middle
          - kind: text
            box: trim
            inset: [6, 0.5, 0.4]
            text: "{{{{ stat[0] }}}}"
            size: 6.5
            min_size: 4
            leading: 0.95
            color: "#444444"
            align: center
            valign: middle
"""
_BODY = """\
  # These paragraphs share what room is left, and shrink together when a card has much to say.
  - name: body
    kind: text
    height: fill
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
