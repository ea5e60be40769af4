"""The table of contents."""

from collections.abc import Sequence

from pnp.assets.art import Stroke
from pnp.books.blocks import Heading
from pnp.books.setter import Setter
from pnp.books.strips import Bed, Bond, Strip, hold, rule
from pnp.geometry import Box
from pnp.text.model import TextBlock


def set_contents(headings: Sequence[Heading], bed: Bed, setter: Setter) -> list[Strip]:
    """Chapters and their sections, each a link, with dots that lead to its page's number."""
    design, em = setter.design, setter.design.em
    entries = [heading for heading in headings if heading.level <= 2]
    dots = Stroke(design.quiet, em / 13, (0, em / 3), "round")
    strips: list[Strip] = []
    for heading in entries:
        chapter = heading.level == 1
        style = design.body._replace(weight=700 if chapter else 400)
        inside = bed.inset(0 if chapter else em * 1.2, em * 2.4)._replace(style=style)
        phrases = [p._replace(link=None, fault=None) for p in heading.phrases if p.kind != "page"]
        lines = setter.lines(phrases, inside)
        if not lines or not isinstance(text := lines[-1].items[0].content, TextBlock):
            continue
        last, (baseline, words) = lines[-1], text.lines[0]
        figures = style._replace(color=design.accent, features=("lnum", "tnum"))
        spot = Box(bed.x + bed.width - 2 * em, 0, 2 * em, baseline)
        last.items.append(setter.label(setter.folio(heading), spot, figures, design.end))
        end = spot.right - em * (0.5 + 0.5 * len(setter.folio(heading)))
        length = end - inside.x - words.width - em / 2
        if length > em:
            last.items.append(
                rule(end, baseline - em / 26, -length, dots)._replace(
                    box=Box(end - length, baseline, length, 0)
                )
            )
        for line in lines:
            line.flaws.clear()  # the heading itself has them
            line.links.append((Box(bed.x, 0, bed.width, line.height), heading))
        lines[0].space = design.gap * (0.6 if chapter else 0) if strips else design.gap * 1.4
        hold(lines[1:], Bond.FAST)
        strips += lines
    return strips
