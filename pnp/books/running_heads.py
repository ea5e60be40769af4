"""What a book has besides its text: the cover, running heads and folios."""

from pnp.assets.art import Stroke
from pnp.books.flow import (
    FlowBox,
    draw_rectangle,
    draw_rule,
    move_item,
)
from pnp.books.inline_layout import InlineLayout
from pnp.books.theme import Theme
from pnp.faces import Face, Item
from pnp.geometry import Box, Matrix
from pnp.units import MM


def draw_background(design: Theme, background: Face | None) -> list[Item]:
    page = Box(0, 0, *design.size)
    paper = [draw_rectangle(page, design.colors.paper)] if design.colors.paper else []
    return paper + ([Item(background, page)] if background else [])


def mirror_if_rtl(page: FlowBox, design: Theme) -> FlowBox:
    """The page as a right-to-left book has it; any other book's is left as it is."""
    if not design.rtl:
        return page
    mirror = Matrix(-1, 0, 0, 1, design.size.width, 0)
    return FlowBox(
        items=[move_item(item, mirror) for item in page.items],
        links=[(mirror.box(box), to) for box, to in page.links],
        flaws=[flaw._replace(box=flaw.box and mirror.box(flaw.box)) for flaw in page.flaws],
    )


def page_text_box(design: Theme, number: int) -> Box:
    area = design.area
    return area if number % 2 else area._replace(x=design.size.width - area.right)


def draw_head_and_number(words: str, number: int, setter: InlineLayout) -> list[Item]:
    """Each is left out where its margin has no room for it."""
    design, area = setter.theme, page_text_box(setter.theme, number)
    style = design.small_style(0.78)._replace(color=design.muted, features=("lnum",))
    outer = design.end if number % 2 else design.start
    items, size = [], style.size
    if words and area.y > 3 * MM + 2.6 * size:
        most = int(area.width / size * 1.5)
        words = words if len(words) <= most else f"{words[: most - 1].rstrip()}…"
        baseline = max(3 * MM + size, area.y - 3.1 * size)
        head = style._replace(weight=600, tracking=0 if design.rtl else 0.04)
        items.append(
            setter.draw_label(words, Box(area.x, baseline - size, area.width, size), head, outer)
        )
    margin = design.size.height - area.bottom
    if margin > 1.5 * MM + 1.3 * size:
        baseline = area.bottom + min(max(1.3 * size, margin * 0.5), 3.6 * size)
        folio = style._replace(size=size * 1.1, weight=700, color=design.accent)
        spot = Box(area.x, baseline - size, area.width, size)
        items.append(setter.draw_label(str(number), spot, folio, outer))
        start = area.x if number % 2 else area.x + 2.6 * size
        hair = Stroke(design.tint(0.4), 0.4)
        items.append(draw_rule(start, baseline - size * 0.35, area.width - 2.6 * size, hair))
    return items
