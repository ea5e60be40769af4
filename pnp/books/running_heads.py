"""What surrounds a page's text: the background, the running head and the page number."""

from pnp.assets.art import Stroke
from pnp.books import flow
from pnp.books.flow import FlowBox
from pnp.books.inline_layout import InlineLayout
from pnp.books.theme import Theme
from pnp.faces import Face, Item
from pnp.geometry import Box, Matrix
from pnp.units import MM


def draw_background(theme: Theme, background: Face | None) -> list[Item]:
    page = Box(0, 0, *theme.size)
    paper = (
        [flow.draw_rectangle(page.grow(theme.bleed), theme.colors.paper)]
        if theme.colors.paper
        else []
    )
    return paper + ([Item(background, page)] if background else [])


def mirror_if_rtl(page: FlowBox, theme: Theme) -> FlowBox:
    """Mirror the page of a right-to-left book; return any other as it is."""
    if not theme.rtl:
        return page
    mirror = Matrix(-1, 0, 0, 1, theme.size.width, 0)
    return FlowBox(
        items=[flow.move_item(item, mirror) for item in page.items],
        links=[(mirror.box(box), to) for box, to in page.links],
        flaws=[flaw._replace(box=flaw.box and mirror.box(flaw.box)) for flaw in page.flaws],
    )


def page_text_box(theme: Theme, number: int) -> Box:
    """Where the text goes on this page: the inside margin is always at the spine."""
    area = theme.area
    return area if number % 2 else area._replace(x=theme.size.width - area.right)


def draw_head_and_number(words: str, number: int, layout: InlineLayout) -> list[Item]:
    """Draw the running head and the page number, each only if its margin has room."""
    theme, area = layout.theme, page_text_box(layout.theme, number)
    style = theme.small_style(0.78)._replace(color=theme.muted, features=("lnum",))
    outer = theme.end if number % 2 else theme.start
    items, size = [], style.size
    if words and area.y > 3 * MM + 2.6 * size:
        most = int(area.width / size * 1.5)
        words = words if len(words) <= most else f"{words[: most - 1].rstrip()}…"
        baseline = max(3 * MM + size, area.y - 3.1 * size)
        head = style._replace(weight=600, tracking=0 if theme.rtl else 0.04)
        spot = Box(area.x, baseline - size, area.width, size)
        items.append(layout.draw_label(words, spot, head, outer))
    margin = theme.size.height - area.bottom
    if margin > 1.5 * MM + 1.3 * size:
        baseline = area.bottom + min(max(1.3 * size, margin * 0.5), 3.6 * size)
        page_number = style._replace(size=size * 1.1, weight=700, color=theme.accent)
        spot = Box(area.x, baseline - size, area.width, size)
        items.append(layout.draw_label(str(number), spot, page_number, outer))
        start = area.x if number % 2 else area.x + 2.6 * size
        hair = Stroke(theme.tint(0.4), 0.4)
        items.append(flow.draw_rule(start, baseline - size * 0.35, area.width - 2.6 * size, hair))
    return items
