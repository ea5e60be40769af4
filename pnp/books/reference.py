"""Quick-reference cards: Markdown that flows over fronts and backs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pnp.assets.art import Stroke
from pnp.books import running_heads
from pnp.books.anchors import find_anchors
from pnp.books.block_layout import BlockLayout
from pnp.books.expand import expand_manuscript
from pnp.books.flow import draw_rectangle
from pnp.books.game_data import GameData
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown import blocks as b
from pnp.books.markdown.manuscript import Manuscript
from pnp.books.pagination import PageColumn, paginate, place_columns
from pnp.books.rulebook import normalize_headings
from pnp.books.settings import BookSettings, ReferenceSettings
from pnp.books.theme import HEADING_FONT, LINING_FIGURES, Theme, check_fonts, detect_script
from pnp.faces import Face, Item, Piece
from pnp.findings import Place, PnpError, job_error, make_finding
from pnp.geometry import Box
from pnp.layout.state import LayoutResources
from pnp.text.model import Style
from pnp.units import MM, Size

_STEP = 0.25  # points


def typeset_reference(
    manuscript: Manuscript,
    settings: ReferenceSettings,
    book: BookSettings,
    size: Size,
    resources: LayoutResources,
    game: GameData | None = None,
    background: Face | None = None,
) -> tuple[Piece, ...]:
    """Typeset one copy of each reference card, in the largest type that adds no side.

    A rule or a page break starts a new side. A last card with one side has it on its back too.
    """
    blocks = normalize_headings(expand_manuscript(manuscript, resources, game)[0])
    blocks = tuple(b.PageBreak(x.line) if isinstance(x, b.ThematicBreak) else x for x in blocks)
    theme = _make_card_theme(settings, book, size, resources, blocks, bool(background))
    anchors = find_anchors(blocks)

    def lay_out_sides(type_size: float) -> list[list[PageColumn]]:
        sized = replace(theme, body=theme.body._replace(size=type_size))
        layout = InlineLayout(sized, resources, manuscript.file, anchors)
        block_layout = BlockLayout(blocks, layout)
        sides = paginate(block_layout.lay_out(), sized)
        if layout.referenced:
            layout.page_numbers = {
                each: str(number)
                for number, columns in enumerate(sides, 1)
                for each in place_columns(columns, 0, 0).blocks
            }
            sides = paginate(block_layout.lay_out(), sized)
        return sides

    least = min(settings.min_type_size, settings.type_size)
    if not (sides := lay_out_sides(least)):
        message = "there is nothing to print; write the reference in this file"
        raise job_error("nothing-to-print", message, Place(manuscript.file))
    for step in range(int((settings.type_size - least) / _STEP + 0.99)):
        larger = lay_out_sides(settings.type_size - step * _STEP)
        if len(larger) <= len(sides) and _count_flaws(larger) <= _count_flaws(sides):
            sides = larger
            break
    faces = list(_draw_sides(sides, theme, background, resources.bleed))
    pairs = [faces[at : at + 2] for at in range(0, len(faces), 2)]
    names = [f"Reference {n}" for n in range(1, len(pairs) + 1)] if pairs[1:] else ["Reference"]
    place = Place(manuscript.file, line=1)
    return tuple(Piece(n, two[0], two[-1], 1, place) for n, two in zip(names, pairs, strict=True))


def _count_flaws(sides: Sequence[Sequence[PageColumn]]) -> int:
    return sum(len(box.flaws) for side in sides for column in side for box in column.boxes)


def _border_width(size: Size) -> float:
    return min(2.4 * MM, min(size) * 0.04)


def _make_card_theme(
    settings: ReferenceSettings,
    book: BookSettings,
    size: Size,
    resources: LayoutResources,
    blocks: Sequence[b.BookBlock],
    backed: bool,
) -> Theme:
    findings = check_fonts(settings, resources.fonts) + check_fonts(book, resources.fonts)
    trim = Box(0, 0, *size)
    area = settings.box or trim.grow(-max(3.3 * MM, _border_width(size) * 2))
    if not trim.contains(area, 0.01) or min(area.width, area.height) < 5 * settings.min_type_size:
        message = f"the text's box must lie on the card, which is {size}, and hold a few lines"
        findings.append(make_finding("bad-value", message, settings.place_of("box")))
    if findings:
        raise PnpError(*findings)
    rtl, tall, likely = detect_script(blocks)
    colors = settings.colors or book.colors
    if backed:
        colors = colors.model_copy(update={"paper": settings.colors and settings.colors.paper})
    fonts = (settings.font or book.font) + resources.font
    headings = settings.heading_font or book.heading_font or fonts or (HEADING_FONT,)
    language = book.language or resources.language or likely
    body = Style(fonts, color=colors.ink, features=LINING_FIGURES, language=language)
    return Theme(size, area, 1, body, headings + fonts, colors, 1.5 if tall else 1.2, rtl, True)


def _draw_sides(
    sides: Sequence[Sequence[PageColumn]], theme: Theme, background: Face | None, bleed: float
) -> Iterator[Face]:
    trim, area = Box(0, 0, *theme.size), theme.area
    if background:
        ground = [Item(background, trim)]
    else:
        panel = trim.grow(-_border_width(theme.size))
        ground = [
            draw_rectangle(trim.grow(bleed), theme.accent),
            draw_rectangle(panel, theme.paper, radius=1.6 * MM),
            draw_rectangle(panel.grow(-1.3), None, Stroke(theme.tint(0.45), 0.35), 1.6 * MM - 1.3),
        ]
    x = trim.width - area.right if theme.rtl else area.x
    for number, columns in enumerate(sides):
        side = running_heads.mirror_if_rtl(place_columns(columns, x, area.y), theme)
        flaws = (*side.flaws, *(background.flaws if background and not number else ()))
        yield Face(theme.size, (*ground, *side.items), bleed, flaws=flaws)
