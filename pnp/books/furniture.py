"""What a book has besides its text: the cover, running heads and folios."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.books.blocks import Phrase, Phrases
from pnp.books.design import Design
from pnp.books.figures import cut_out
from pnp.books.setter import Setter
from pnp.books.strips import Bed, Strip, block, depth_of, moved, rule, stack
from pnp.colors import Color
from pnp.geometry import Box, Matrix, polygon, polyline, rotation
from pnp.layout.face import Face, Item, Shape
from pnp.text.model import Style
from pnp.units import MM


class Title(NamedTuple):
    """`imprint` is the small line at the foot of the cover."""

    title: Phrases
    subtitle: Phrases = ()
    imprint: str = ""


def ground(design: Design, background: Face | None) -> list[Item]:
    page = Box(0, 0, *design.size)
    paper = [block(page, design.colors.paper)] if design.colors.paper else []
    return paper + ([Item(background, page)] if background else [])


def mirrored(page: Strip, design: Design) -> Strip:
    """The page as a right-to-left book has it; any other book's is left as it is."""
    if not design.rtl:
        return page
    mirror = Matrix(-1, 0, 0, 1, design.size.width, 0)
    return Strip(
        items=[moved(item, mirror) for item in page.items],
        links=[(mirror.box(box), to) for box, to in page.links],
        flaws=[flaw._replace(box=flaw.box and mirror.box(flaw.box)) for flaw in page.flaws],
    )


def text_area(design: Design, number: int) -> Box:
    area = design.area
    return area if number % 2 else area._replace(x=design.size.width - area.right)


def head_and_folio(words: str, number: int, setter: Setter) -> list[Item]:
    """Each is left out where its margin has no room for it."""
    design, area = setter.design, text_area(setter.design, number)
    style = design.small(0.78)._replace(color=design.quiet, features=("lnum",))
    outer = design.end if number % 2 else design.start
    items, size = [], style.size
    if words and area.y > 3 * MM + 2.6 * size:
        most = int(area.width / size * 1.5)
        words = words if len(words) <= most else f"{words[: most - 1].rstrip()}…"
        baseline = max(3 * MM + size, area.y - 3.1 * size)
        head = style._replace(weight=600, tracking=0 if design.rtl else 0.04)
        items.append(
            setter.label(words, Box(area.x, baseline - size, area.width, size), head, outer)
        )
    margin = design.size.height - area.bottom
    if margin > 1.5 * MM + 1.3 * size:
        baseline = area.bottom + min(max(1.3 * size, margin * 0.5), 3.6 * size)
        folio = style._replace(size=size * 1.1, weight=700, color=design.accent)
        spot = Box(area.x, baseline - size, area.width, size)
        items.append(setter.label(str(number), spot, folio, outer))
        start = area.x if number % 2 else area.x + 2.6 * size
        hair = Stroke(design.tint(0.4), 0.4)
        items.append(rule(start, baseline - size * 0.35, area.width - 2.6 * size, hair))
    return items


def _display(phrases: Phrases, style: Style, box: Box, setter: Setter) -> Strip:
    """Centred lines in the largest type, up to the style's, at which they fit unbroken."""
    widest = setter.measure(phrases, style).min_width
    size = style.size * min(1, box.width / (widest + 1))
    while True:
        bed = Bed(box.x, box.width, style._replace(size=size))
        lines = setter.lines(phrases, bed, "center", leading=setter.design.leading * 0.84)
        if depth_of(lines) <= box.height or size < 4:
            break
        size *= 0.92
    least = widest * size / style.size + 1
    while len(lines) > 1 and bed.width * 0.94 > least:  # narrowed until the lines are even
        bed = bed._replace(x=bed.x + bed.width * 0.03, width=bed.width * 0.94)
        narrower = setter.lines(phrases, bed, "center", leading=setter.design.leading * 0.84)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return stack(lines)


def _divider(x: float, y: float, reach: float, color: Color) -> list[Item]:
    star, line = Box(x, y, 0, 0).grown(reach / 9), Stroke(color, 0.7)
    arms = (rule(start, y, reach * 0.8, line) for start in (x - reach, x + reach * 0.2))
    return [*arms, Item(Shape(polygon(star, 4, 0.42), color), star)]


def _fan(cards: Sequence[Face], box: Box) -> list[Item]:
    """A hand of cards, the middle one on top."""
    items = []
    for at, card in enumerate(cards):
        turn = at - (len(cards) - 1) / 2
        spot = (
            Box(*box.center, 0, 0)
            .grown(1)
            ._replace(width=box.width * 0.42, height=box.height * 0.9)
        )
        spot = spot.moved(-spot.width / 2, -box.height / 2).fitted(
            card.size.width / card.size.height
        )
        pivot = spot.center[0], spot.bottom + spot.width * 1.7
        items.append((abs(turn), Item(cut_out(card), spot, rotation(turn * 13, pivot))))
    return [item for _, item in sorted(items, key=lambda pair: -pair[0])]


def _emblem(box: Box, design: Design) -> list[Item]:
    """A compass rose, for a book with no cards to show."""
    (x, y), reach = box.center, min(box.width, box.height) * 0.3
    ring = Box(x, y, 0, 0).grown(reach * 0.72)
    edge = Stroke(design.accent, 0.6, join="round")
    items = [block(ring.grown(g), None, edge, reach) for g in (0, reach * 0.07)]
    for angle in (45, 135, 225, 315, 0, 90, 180, 270):
        tip, waist = (x, y - reach * (0.62 if angle % 90 else 1)), reach * 0.13
        for side, fill in (-1, design.accent), (1, design.paper):
            half = polyline(((x, y), tip, (x + side * waist, y - waist)), closed=True)
            items.append(Item(Shape(rotation(angle, (x, y)).outline(half), fill, edge), ring))
    return items


def cover(title: Title, cards: Sequence[Face], setter: Setter) -> Face:
    """The title on a panel of the accent, inside a margin that any home printer can manage."""
    design = setter.design
    unit, on = min(design.size), design.on_accent
    frame = Box(0, 0, *design.size).grown(-max(5 * MM, unit * 0.065))
    panel = frame._replace(height=frame.height * 0.46)
    inner = panel.grown(-unit * 0.075)
    display = design.heading(1)._replace(size=unit * 0.108, color=on)
    name = _display(title.title, display, inner._replace(height=inner.height * 0.66), setter)
    small = design.body._replace(size=max(7, unit * 0.031), color=on, italic=not design.rtl)
    sub = _display(title.subtitle, small, inner._replace(height=inner.height * 0.22), setter)
    gap = inner.height * 0.08
    y = inner.center[1] - (name.height + (2 if sub.height else 1) * gap + sub.height) / 2
    page = Strip(items=ground(design, None))
    page.items += [
        block(frame, None, Stroke(design.accent, 1)),
        block(panel, design.accent),
        block(panel.grown(-unit * 0.018), None, Stroke(design.accent.mixed(on, 0.55), 0.5)),
        *_divider(panel.center[0], y + name.height + gap, unit * 0.13, on),
    ]
    page.take(name, 0, y)
    page.take(sub, 0, y + name.height + 2 * gap)
    below = Box(frame.x, panel.bottom, frame.width, frame.bottom - panel.bottom).grown(-unit * 0.06)
    if title.imprint:
        style = design.small(0.95)._replace(color=design.quiet)
        foot = _display(
            (Phrase(title.imprint, 0),), style, below._replace(height=2.6 * design.em), setter
        )
        page.take(foot, 0, frame.bottom - unit * 0.03 - foot.height)
        below = below._replace(height=below.height - foot.height / 2)
    page.items += _fan(cards, below) if cards else _emblem(below, design)
    return Face(design.size, tuple(page.items), flaws=tuple(page.flaws))
