"""The default cover of a rulebook."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.books import flow
from pnp.books.figures import trim_card
from pnp.books.flow import FlowBox, TextArea
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown.blocks import Inline, InlineText
from pnp.books.running_heads import draw_background
from pnp.books.theme import Theme
from pnp.colors import Color
from pnp.faces import Face, Item, Shape
from pnp.geometry import Box, polygon, polyline, rotation
from pnp.text.model import Style
from pnp.units import MM


class CoverText(NamedTuple):
    """The words on a cover. `imprint` is the small line at the foot."""

    title: InlineText
    subtitle: InlineText = ()
    imprint: str = ""


def _fit_centered(inlines: InlineText, style: Style, box: Box, layout: InlineLayout) -> FlowBox:
    """Centre lines in the largest type, up to the style's, at which they fit unbroken."""
    widest = layout.measure(inlines, style).min_width
    size = style.size * min(1, box.width / (widest + 1))
    while True:
        area = TextArea(box.x, box.width, style._replace(size=size))
        lines = layout.lay_out_lines(inlines, area, "center", leading=0.84)
        if flow.total_height(lines) <= box.height or size < 4:
            break
        size *= 0.92
    least = widest * size / style.size + 1
    while len(lines) > 1 and area.width * 0.94 > least:  # narrowed until the lines are even
        area = area._replace(x=area.x + area.width * 0.03, width=area.width * 0.94)
        narrower = layout.lay_out_lines(inlines, area, "center", leading=0.84)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return flow.stack(lines)


def _draw_divider(x: float, y: float, reach: float, color: Color) -> list[Item]:
    star, line = Box(x, y, 0, 0).grow(reach / 9), Stroke(color, 0.7)
    arms = (flow.draw_rule(start, y, reach * 0.8, line) for start in (x - reach, x + reach * 0.2))
    return [*arms, Item(Shape(polygon(star, 4, 0.42), color), star)]


def _draw_card_fan(cards: Sequence[Face], box: Box) -> list[Item]:
    """Draw a hand of cards, the middle one on top."""
    items, room = [], Box(box.center[0] - 1, box.center[1] - 1, box.width * 0.42, box.height * 0.9)
    room = room.move(-room.width / 2, -box.height / 2)
    for at, card in enumerate(cards):
        turn, spot = at - (len(cards) - 1) / 2, room.fit_aspect(card.size.width / card.size.height)
        pivot = spot.center[0], spot.bottom + spot.width * 1.7
        items.append((abs(turn), Item(trim_card(card), spot, rotation(turn * 13, pivot))))
    return [item for _, item in sorted(items, key=lambda pair: -pair[0])]


def _draw_compass_rose(box: Box, theme: Theme) -> list[Item]:
    """Draw the ornament for a book with no cards to show."""
    (x, y), reach = box.center, min(box.width, box.height) * 0.3
    ring = Box(x, y, 0, 0).grow(reach * 0.72)
    edge = Stroke(theme.accent, 0.6, join="round")
    items = [flow.draw_rectangle(ring.grow(g), None, edge, reach) for g in (0, reach * 0.07)]
    for angle in (45, 135, 225, 315, 0, 90, 180, 270):
        tip, waist = (x, y - reach * (0.62 if angle % 90 else 1)), reach * 0.13
        for side, fill in (-1, theme.accent), (1, theme.paper):
            half = polyline(((x, y), tip, (x + side * waist, y - waist)), closed=True)
            items.append(Item(Shape(rotation(angle, (x, y)).outline(half), fill, edge), ring))
    return items


def draw_cover(title: CoverText, cards: Sequence[Face], layout: InlineLayout) -> Face:
    """Draw the title on a coloured panel, inside a margin that any home printer can manage."""
    theme = layout.theme
    unit, on = min(theme.size), theme.on_accent
    frame = Box(0, 0, *theme.size).grow(-max(5 * MM, unit * 0.065))
    panel = frame._replace(height=frame.height * 0.46)
    inner = panel.grow(-unit * 0.075)
    display = theme.heading_style(1)._replace(size=unit * 0.108, color=on)
    name = _fit_centered(title.title, display, inner._replace(height=inner.height * 0.66), layout)
    small = theme.body._replace(size=max(7, unit * 0.031), color=on, italic=not theme.rtl)
    sub = _fit_centered(title.subtitle, small, inner._replace(height=inner.height * 0.22), layout)
    gap, hairline = inner.height * 0.08, Stroke(theme.accent.mix(on, 0.55), 0.5)
    y = inner.center[1] - (name.height + (2 if sub.height else 1) * gap + sub.height) / 2
    page = FlowBox(items=draw_background(theme, None))
    page.items += [
        flow.draw_rectangle(frame, None, Stroke(theme.accent, 1)),
        flow.draw_rectangle(panel, theme.accent),
        flow.draw_rectangle(panel.grow(-unit * 0.018), None, hairline),
        *_draw_divider(panel.center[0], y + name.height + gap, unit * 0.13, on),
    ]
    page.add(name, 0, y)
    page.add(sub, 0, y + name.height + 2 * gap)
    below = Box(frame.x, panel.bottom, frame.width, frame.bottom - panel.bottom).grow(-unit * 0.06)
    if title.imprint:
        style = theme.small_style(0.95)._replace(color=theme.muted)
        room = below._replace(height=2.6 * theme.em)
        foot = _fit_centered((Inline(title.imprint, 0),), style, room, layout)
        page.add(foot, 0, frame.bottom - unit * 0.03 - foot.height)
        below = below._replace(height=below.height - foot.height / 2)
    page.items += _draw_card_fan(cards, below) if cards else _draw_compass_rose(below, theme)
    return Face(theme.size, tuple(page.items), theme.bleed, flaws=tuple(page.flaws))
