"""The kit's page on how to print it, made from what the kit holds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import BLACK, WHITE, Color
from pnp.faces import Face, Item, Piece, Shape
from pnp.findings import join_words, plural
from pnp.geometry import Box, ellipse, polyline, rectangle, rotation
from pnp.paint.document import Document, Page
from pnp.press.box_art import edge_color
from pnp.press.labels import LABEL_COLOR, draw_label, missing_letters
from pnp.text.fit import fit_text
from pnp.text.library import FontLibrary
from pnp.text.model import Paragraph, Span, Style
from pnp.units import MM, PAPERS, Size

Papers = Mapping[str, Mapping[str, Document]]  # by paper, then by file name

_PAGE = Size(PAPERS["a4"].width, PAPERS["letter"].height)  # fits on either at actual size
_LEFT, _WIDTH, _FOOT = 18 * MM, _PAGE.width - 36 * MM, _PAGE.height - 16 * MM
_ROW, _STEP = 9 * MM, 24 * MM
_BODY = Style(size=9.5, color=LABEL_COLOR)
_RULE = Stroke(Color(0.8, 0.8, 0.8), 0.4)
_DESCRIPTIONS = {
    "cards": "Every card, fronts only",
    "cards-compact": "The same, with any photographs made smaller",
    "cards-duplex": "The same cards with their backs",
    "rulebook": "The rules, for a screen or as loose pages",
    "booklet": "The same rules, to fold and staple",
    "reference": "Quick-reference cards",
    "box": "A tuck box for the cards",
}
_BOOKS = ("rulebook", "booklet")


class KitContents(NamedTuple):
    """What a kit holds, with its `components` by the stem of their file."""

    title: str
    version: str | None
    cards: Sequence[Piece]
    components: Mapping[str, Sequence[Piece]]


def make_instructions(contents: KitContents, papers: Papers, fonts: FontLibrary) -> Document:
    """Make the page on how to print the kit, or more than one if the list of files needs it."""
    first = contents.cards[0]
    accent = edge_color(first.back or first.front)
    while accent.luminance > 0.12:
        accent = accent.mix(BLACK, 0.1)
    documents = {name: d for held in papers.values() for name, d in held.items()}
    steps = _steps(contents, papers)
    pages, y = [list(_header(contents, accent, fonts))], 68 * MM

    def room(height: float) -> Box:
        nonlocal y
        if y + height > _FOOT:
            pages.append([])
            y = 18 * MM
        y += height
        return Box(_LEFT, y - height, _WIDTH, height)

    depth = 12 * MM + _STEP * ((len(steps) + 1) // 2)
    row = min(_ROW, max(6 * MM, (_FOOT - y - depth - 8 * MM) / (len(documents) + 1)))
    head = Style(size=7.5, weight=700, color=accent, tracking=0.06)
    titles = ["FILE", "WHAT IT HOLDS", "PRINT ON", *(paper.upper() for paper in papers)]
    pages[-1] += _row(titles, room(row), (head, head), Stroke(accent, 1), fonts)
    for name, document in documents.items():
        counts = [_sheet_count(held[name]) if name in held else "–" for held in papers.values()]
        cells = [name, _description(name, contents), _paper_stock(name, document), *counts]
        box = room(row)
        pages[-1] += _row(cells, box, (_BODY._replace(weight=700), _BODY), _RULE, fonts)
    box = room(depth + 6 * MM)
    pages[-1] += _method(steps, box.move(0, 8 * MM), accent, fonts)
    faces = (Face(_PAGE, tuple(items)) for items in pages)
    return Document(f"{contents.title}: how to print", tuple(map(Page, faces)))


def _header(contents: KitContents, accent: Color, fonts: FontLibrary) -> Iterator[Item]:
    large, width = Style(size=34, weight=700, color=accent), 98 * MM
    title = "How to print" if missing_letters(contents.title, large, fonts) else contents.title
    kicker = " · ".join(filter(None, ("PRINT AND PLAY", contents.version)))
    small = Style(size=9, weight=700, color=LABEL_COLOR, tracking=0.14)
    yield draw_label(kicker, Box(_LEFT, 18.5 * MM, width, 6 * MM), fonts, small)
    yield draw_label(title, Box(_LEFT, 27 * MM, width, 17 * MM), fonts, large)
    sizes = join_words(dict.fromkeys(str(card.front.size) for card in contents.cards))
    facts = f"{plural(sum(card.count for card in contents.cards), 'card')} of {sizes}"
    yield draw_label(facts, Box(_LEFT, 46.5 * MM, width, 7 * MM), fonts, _BODY._replace(size=12))
    cards = contents.cards
    hand = list(dict.fromkeys((cards[0].back, cards[len(cards) // 2].front, cards[0].front)))
    shown = [face for face in hand if face]
    for number, face in enumerate(shown):
        spread = number - (len(shown) - 1) / 2
        spot = Box(141 * MM + spread * 11 * MM, 15 * MM, 34 * MM, 43 * MM)
        box = spot.fit_aspect(face.size.width / face.size.height)
        turn, edge = rotation(10 * spread, (spot.center[0], spot.bottom)), rectangle(box, 1.5 * MM)
        yield Item(Shape(edge, WHITE, Stroke(WHITE, 2)), box, turn)
        yield Item(face, box, turn, (turn.outline(edge),))
        yield Item(Shape(edge, None, _RULE), box, turn)


def _row(
    cells: Sequence[str], box: Box, styles: tuple[Style, Style], rule: Stroke, fonts: FontLibrary
) -> Iterator[Item]:
    """Set a row of the table, with one style for its first cell and one for the rest."""
    counts = [16.5 * MM] * (len(cells) - 3)
    x = box.x
    widths = [40 * MM, box.width - 68 * MM - sum(counts), 28 * MM, *counts]
    for number, (text, width) in enumerate(zip(cells, widths, strict=True)):
        counted = number > 2
        cell = Box(x, box.y + 1, width - (0 if counted else 3 * MM), box.height - 2)
        words = [Paragraph((Span(text, styles[number > 0]),), "right" if counted else "left")]
        fitted = fit_text(words, *cell[2:], fonts, min_scale=0.3, valign="middle", wrap=number == 1)
        yield Item(fitted, cell)
        x += width
    yield Item(Shape(polyline(box.corners[2:]), None, rule), box)


def _sheet_count(document: Document) -> str:
    pages = len(document.pages)
    return plural((pages + 1) // 2 if document.duplex else pages, "sheet")


def _description(name: str, contents: KitContents) -> str:
    stem = name.removesuffix(".pdf")
    if pieces := contents.components.get(stem):
        kinds = [f"{piece.name} ×{piece.count}" for piece in pieces]
        total = plural(sum(piece.count for piece in pieces), "piece")
        return ", ".join(kinds) if len(kinds) < 4 else f"{total} of {len(kinds)} kinds"
    if stem.startswith("deck-"):
        return "Only the cards of this ready-made deck"
    return _DESCRIPTIONS.get(stem, "")


def _paper_stock(name: str, document: Document) -> str:
    stock = "Paper" if name.removesuffix(".pdf") in _BOOKS else "Card"
    return f"{stock}, {'both sides' if document.duplex else 'one side'}"


def _flips(papers: Papers) -> dict[str, str]:
    """Say which edge each two-sided file turns on, naming its paper where that matters."""
    edges: dict[str, str] = {}
    for paper, held in papers.items():
        for name, document in held.items():
            alike = len({each[name].duplex for each in papers.values() if name in each}) == 1
            if document.duplex:
                edges[name if alike else f"{paper}/{name}"] = document.duplex
    return edges


def _steps(contents: KitContents, papers: Papers) -> dict[str, str]:
    """Word the steps that this kit needs, by their titles."""
    documents, edges = {name for held in papers.values() for name in held}, _flips(papers)
    ways = (
        f"on the {edge} edge for {join_words(n for n in edges if edges[n] == edge)}"
        for edge in dict.fromkeys(edges.values())
    )
    shaped = any(piece.front.die for pieces in contents.components.values() for piece in pieces)
    steps = {
        "Pick your paper": f"Use the folder for your paper, {join_words(papers, 'or')}. Card of "
        "200 to 300 gsm shuffles best. Plain paper works too, in sleeves with a spare playing "
        "card behind.",
        "Print at actual size": "Choose 100% or “Actual size”, never “Fit to page”. Print one "
        "sheet of cards first, and lay a ruler on the small one in its margin.",
        "Line up the backs": f"Have the printer flip {join_words(ways)}. Check one sheet against "
        "a light.",
        "Cut from the front": "Lay a steel ruler between the small crosses at the cards’ corners "
        "and cut with a craft knife." + " Cut shaped pieces along their outlines." * shaped,
        "Fold the booklet": "Leave the printer’s own booklet setting off. Stack the sheets in "
        "order with the cover at the bottom, face down, then fold and staple in the fold.",
        "Make the box": "Cut round the outside and score the dashed lines before you fold them. "
        "The tabs say where the glue goes.",
    }
    needed = {"Line up the backs": edges, "Fold the booklet": "booklet.pdf" in documents}
    needed["Make the box"] = "box.pdf" in documents
    return {title: text for title, text in steps.items() if needed.get(title, True)}


def _method(steps: dict[str, str], box: Box, accent: Color, fonts: FontLibrary) -> Iterator[Item]:
    heading = Style(size=16, weight=700, color=accent)
    numeral = Style(size=10, weight=700, color=WHITE)
    yield draw_label("From paper to table", box._replace(height=8 * MM), fonts, heading)
    width = (box.width - 8 * MM) / 2
    for number, (title, text) in enumerate(steps.items()):
        x, y = box.x + number % 2 * (width + 8 * MM), box.y + 11 * MM + number // 2 * _STEP
        disc = Box(x, y - 0.6 * MM, 6 * MM, 6 * MM)
        yield Item(Shape(ellipse(disc), accent), disc)
        yield draw_label(str(number + 1), disc, fonts, numeral, "center")
        lead = Paragraph((Span(title, heading._replace(size=11)),))
        paragraphs = lead, Paragraph((Span(text, _BODY),), space_before=1.5)
        area = Box(x + 8.5 * MM, y, width - 8.5 * MM, _STEP - 4 * MM)
        yield Item(fit_text(paragraphs, area.width, area.height, fonts, min_scale=0.5), area)
