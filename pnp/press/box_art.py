"""What is printed on a box's panels: colour, art, titles, and the lines to cut and fold."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import Color
from pnp.faces import Face, Item, Shape
from pnp.geometry import Box, polyline, rectangle, rotation, translation
from pnp.languages.messages import Messages
from pnp.press import marks
from pnp.press.box_net import BoxPanel, BoxPart, cut_edges, extent
from pnp.press.labels import draw_label, label_style
from pnp.press.paper import inset, transform_items
from pnp.text.library import FontLibrary
from pnp.text.model import Style
from pnp.units import MM, Size

BLEED = 1.5 * MM
GLUE_COLOR = Color(0.93, 0.93, 0.93)
_TURNS = {"left": 90, "right": 90, "lid": 180}  # so that each reads from the front of the box


class BoxStyle(NamedTuple):
    """The words, colour and art of a box."""

    title: str
    caption: str
    color: Color
    style: Style
    front: Face | None
    rear: Face | None


def contrasting_color(ground: Color) -> Color:
    return Color(0.1, 0.09, 0.08) if ground.luminance > 0.2 else Color(1, 0.98, 0.94)


def edge_color(face: Face) -> Color:
    """The middling colour just inside a face's trim, as it prints."""
    from pnp.paint.raster import rasterize

    image = next(rasterize([face], 72)).resize((40, 40))
    ring = [spot for n in range(40) for spot in ((n, 0), (n, 39), (0, n), (39, n))]
    data = image.tobytes()
    seen = [Color(*(part / 255 for part in data[3 * (40 * y + x) :][:3])) for x, y in ring]
    return sorted(seen, key=lambda color: color.luminance)[len(seen) // 2]


def draw_artwork(
    part: BoxPart, box_style: BoxStyle, fonts: FontLibrary, bleed: float
) -> list[Item]:
    """Draw what shows on the finished box: no lines, and nothing on the glue tabs."""
    shown = [panel for panel in part if not panel.glued_to]
    spill = Stroke(box_style.color, 2 * bleed, join="round")
    items = [Item(Shape(polyline(p.points, True), box_style.color, spill), p.box) for p in shown]
    return items + [item for panel in shown for item in _draw_panel(panel, box_style, fonts)]


def draw_part(part: BoxPart, box_style: BoxStyle, fonts: FontLibrary, messages: Messages) -> Face:
    """Draw a part of the box with its bleed, as a face of just that size."""
    tabs = [panel for panel in part if panel.glued_to]
    items = [Item(Shape(polyline(tab.points, True), GLUE_COLOR), tab.box) for tab in tabs]
    items += draw_artwork(part, box_style, fonts, BLEED)
    items += [_draw_glue_label(tab, fonts, messages) for tab in tabs]
    cuts = tuple(segment for run in cut_edges(part) for segment in polyline(run))
    color = box_style.color.mix(contrasting_color(box_style.color), 0.7)
    score = replace(marks.FOLD_STROKE, color=color, width=0.5)
    items += marks.draw_outline(marks.line_segments(p.hinge for p in part if p.hinge), score)
    items += marks.draw_with_halo(cuts)
    box = extent(part).grow(BLEED)
    return Face(Size(box.width, box.height), transform_items(items, translation(-box.x, -box.y)))


def _draw_panel(panel: BoxPanel, box_style: BoxStyle, fonts: FontLibrary) -> Iterator[Item]:
    art = {"front": box_style.front, "rear": box_style.rear}.get(panel.name)
    if art:
        yield _cover_panel(art, panel)
    elif panel.name in ("front", "rear", "left", "right", "lid", "base"):
        box = panel.box
        turn = _TURNS.get(panel.name, 0)
        turn = 0 if turn == 90 and box.width > 0.8 * box.height else turn
        inner = box
        if min(box.width, box.height) > 22 * MM:
            inner = box.grow(-3.5 * MM)
            if panel.name == "front":  # under the thumb notch
                inner = Box(inner.x, inner.y + 5 * MM, inner.width, inner.height - 5 * MM)
            # A tint and not a rule, which could be taken for a line to cut.
            tint = box_style.color.mix(box_style.style.color, 0.09)
            yield Item(Shape(rectangle(inner, 1.5 * MM), tint), inner)
        area = inset(inner, min(inner.width / 8, 4 * MM), min(inner.height / 8, 4 * MM))
        text, most = (box_style.caption, 11) if panel.name == "base" else (box_style.title, 24)
        size = min(most, 0.72 * min(area.width, area.height))
        yield _draw_turned_label(text, area, turn, box_style.style._replace(size=size), fonts)


def _cover_panel(face: Face, panel: BoxPanel) -> Item:
    """The face in the panel's middle, enlarged only if its bleed wouldn't reach the folds."""
    box, shown = panel.box, face.trim.grow(face.bleed)
    scale = max(1, box.width / shown.width, box.height / shown.height)
    width, height = face.size.width * scale, face.size.height * scale
    x, y = box.center
    spot = Box(x - width / 2, y - height / 2, width, height)
    return Item(face, spot, clips=(polyline(panel.points, closed=True),))


def _draw_turned_label(text: str, area: Box, turn: float, style: Style, fonts: FontLibrary) -> Item:
    matrix = rotation(turn, area.center)
    return draw_label(text, matrix.box(area), fonts, style, "center")._replace(matrix=matrix)


def _draw_glue_label(tab: BoxPanel, fonts: FontLibrary, messages: Messages) -> Item:
    (x, y, width, height), style = tab.box, label_style(messages)
    match tab.glued_to:
        case "left" | "right":
            words = messages.text("glue under the side wall")
        case "front":
            words = messages.text("glue under the front")
        case "rear":
            words = messages.text("glue under the rear")
        case _:
            area = inset(Box(x, y + BLEED, width, height - BLEED), 1.4 * MM, 0)  # it tapers
            return draw_label(messages.text("glue"), area, fonts, style, "center")
    return _draw_turned_label(words, Box(x + BLEED, y, width - BLEED, height), 90, style, fonts)
