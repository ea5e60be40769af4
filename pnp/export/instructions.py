"""The kit's page on how to print it, made from what the kit holds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import BLACK, WHITE, Color
from pnp.faces import Face, Item, Piece, Shape
from pnp.geometry import Box, ellipse, polyline, rectangle, rotation
from pnp.languages.messages import Messages
from pnp.paint.document import Document, Page
from pnp.press.box_art import edge_color
from pnp.press.labels import LABEL_COLOR, draw_label, label_style, missing_letters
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
_BOOKS = ("rulebook", "booklet")


class KitContents(NamedTuple):
    """What a kit holds, with its `components` by the stem of their file."""

    title: str
    version: str | None
    cards: Sequence[Piece]
    components: Mapping[str, Sequence[Piece]]


def make_instructions(
    contents: KitContents, papers: Papers, fonts: FontLibrary, messages: Messages
) -> Document:
    """Make the page on how to print the kit, or more than one if the list of files needs it."""
    first = contents.cards[0]
    accent = edge_color(first.back or first.front)
    while accent.luminance > 0.12:
        accent = accent.mix(BLACK, 0.1)
    documents = {name: d for held in papers.values() for name, d in held.items()}
    steps = _steps(contents, papers, messages)
    text, body = messages.text, label_style(messages, _BODY)
    pages, y = [list(_header(contents, accent, fonts, messages))], 68 * MM

    def room(height: float) -> Box:
        nonlocal y
        if y + height > _FOOT:
            pages.append([])
            y = 18 * MM
        y += height
        return Box(_LEFT, y - height, _WIDTH, height)

    depth = 12 * MM + _STEP * ((len(steps) + 1) // 2)
    row = min(_ROW, max(6 * MM, (_FOOT - y - depth - 8 * MM) / (len(documents) + 1)))
    head = body._replace(size=7.5, weight=700, color=accent, tracking=0.06)
    titles = [text("FILE"), text("WHAT IT HOLDS"), text("PRINT ON"), *map(str.upper, papers)]
    pages[-1] += _row(titles, room(row), (head, head), Stroke(accent, 1), fonts)
    for name, document in documents.items():
        counts = [_sheet_count(held.get(name), messages) for held in papers.values()]
        stock = _paper_stock(name, document, messages)
        cells = [name, _description(name, contents, messages), stock, *counts]
        box = room(row)
        pages[-1] += _row(cells, box, (body._replace(weight=700), body), _RULE, fonts)
    box = room(depth + 6 * MM)
    pages[-1] += _method(steps, box.move(0, 8 * MM), accent, fonts, messages)
    faces = (Face(_PAGE, tuple(items)) for items in pages)
    return Document(text("{title}: how to print", title=contents.title), tuple(map(Page, faces)))


def _header(
    contents: KitContents, accent: Color, fonts: FontLibrary, messages: Messages
) -> Iterator[Item]:
    body, title, width = label_style(messages, _BODY), contents.title, 98 * MM
    large = body._replace(size=34, weight=700, color=accent)
    title = messages.text("How to print") if missing_letters(title, large, fonts) else title
    kicker = " · ".join(filter(None, (messages.text("PRINT AND PLAY"), contents.version)))
    small = body._replace(size=9, weight=700, tracking=0.14)
    yield draw_label(kicker, Box(_LEFT, 18.5 * MM, width, 6 * MM), fonts, small)
    yield draw_label(title, Box(_LEFT, 27 * MM, width, 17 * MM), fonts, large)
    sizes = messages.series(
        dict.fromkeys(messages.size(card.front.size) for card in contents.cards)
    )
    count = sum(card.count for card in contents.cards)
    facts = messages.counted(
        "{count} card of {sizes}", "{count} cards of {sizes}", count, sizes=sizes
    )
    yield draw_label(facts, Box(_LEFT, 46.5 * MM, width, 7 * MM), fonts, body._replace(size=12))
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
        left, right = (1.5 * MM, 0) if counted else (0, 3 * MM)
        cell = Box(x + left, box.y + 1, width - left - right, box.height - 2)
        words = [Paragraph((Span(text, styles[number > 0]),), "right" if counted else "left")]
        fitted = fit_text(words, *cell[2:], fonts, min_scale=0.3, valign="middle", wrap=number == 1)
        yield Item(fitted, cell)
        x += width
    yield Item(Shape(polyline(box.corners[2:]), None, rule), box)


def _sheet_count(document: Document | None, messages: Messages) -> str:
    if document is None:
        return "–"
    pages = len(document.pages)
    sheets = (pages + 1) // 2 if document.duplex else pages
    return messages.counted("{count} sheet", "{count} sheets", sheets)


def _description(name: str, contents: KitContents, messages: Messages) -> str:
    stem, text = name.removesuffix(".pdf"), messages.text
    if pieces := contents.components.get(stem):
        if len(pieces) < 4:
            return ", ".join(f"{piece.name} ×{piece.count}" for piece in pieces)
        count = sum(piece.count for piece in pieces)
        return messages.counted(
            "{count} piece of {kinds} kinds",
            "{count} pieces of {kinds} kinds",
            count,
            kinds=len(pieces),
        )
    if stem.startswith("deck-"):
        return text("Only the cards of this ready-made deck")
    descriptions: dict[str, Callable[[], str]] = {
        "cards": lambda: text("Every card, fronts only"),
        "cards-compact": lambda: text("The same, with any photographs made smaller"),
        "cards-duplex": lambda: text("The same cards with their backs"),
        "rulebook": lambda: text("The rules, for a screen or as loose pages"),
        "booklet": lambda: text("The same rules, to fold and staple"),
        "reference": lambda: text("Quick-reference cards"),
        "box": lambda: text("A tuck box for the cards"),
    }
    return descriptions[stem]() if stem in descriptions else ""


def _paper_stock(name: str, document: Document, messages: Messages) -> str:
    text = messages.text
    if name.removesuffix(".pdf") in _BOOKS:
        return text("Paper, both sides") if document.duplex else text("Paper, one side")
    return text("Card, both sides") if document.duplex else text("Card, one side")


def _flips(papers: Papers) -> dict[str, str]:
    """Say which edge each two-sided file turns on, naming its paper where that matters."""
    edges: dict[str, str] = {}
    for paper, held in papers.items():
        for name, document in held.items():
            alike = len({each[name].duplex for each in papers.values() if name in each}) == 1
            if document.duplex:
                edges[name if alike else f"{paper}/{name}"] = document.duplex
    return edges


def _word_flips(edges: Mapping[str, str], messages: Messages) -> str:
    text, kinds = messages.text, list(dict.fromkeys(edges.values()))
    files = {kind: messages.series(name for name in edges if edges[name] == kind) for kind in kinds}
    if kinds == ["long"]:
        return text(
            "Have the printer flip on the long edge for {long}. Check one sheet against a light.",
            **files,
        )
    if kinds == ["short"]:
        return text(
            "Have the printer flip on the short edge for {short}. Check one sheet against a light.",
            **files,
        )
    if kinds == ["long", "short"]:
        return text(
            "Have the printer flip on the long edge for {long} and on the short edge for {short}. "
            "Check one sheet against a light.",
            **files,
        )
    return text(
        "Have the printer flip on the short edge for {short} and on the long edge for {long}. "
        "Check one sheet against a light.",
        **files,
    )


def _word_cutting(contents: KitContents, messages: Messages) -> str:
    if any(piece.front.die for pieces in contents.components.values() for piece in pieces):
        return messages.text(
            "Lay a steel ruler between the small crosses at the cards’ corners and cut with a "
            "craft knife. Cut shaped pieces along their outlines."
        )
    return messages.text(
        "Lay a steel ruler between the small crosses at the cards’ corners and cut with a "
        "craft knife."
    )


def _steps(contents: KitContents, papers: Papers, messages: Messages) -> list[tuple[str, str]]:
    """Word the steps that this kit needs, each with its title."""
    documents, text = {name for held in papers.values() for name in held}, messages.text
    paper = text(
        "Use the folder for your paper, {papers}. Card of 200 to 300 gsm shuffles best. Plain "
        "paper works too, in sleeves with a spare playing card behind.",
        papers=messages.series(papers, "or"),
    )
    scale = text(
        "Choose 100% or “Actual size”, never “Fit to page”. Print one sheet of cards first, and "
        "lay a ruler on the small one in its margin."
    )
    steps = [(text("Pick your paper"), paper), (text("Print at actual size"), scale)]
    if edges := _flips(papers):
        steps.append((text("Line up the backs"), _word_flips(edges, messages)))
    steps.append((text("Cut from the front"), _word_cutting(contents, messages)))
    if "booklet.pdf" in documents:
        folding = text(
            "Leave the printer’s own booklet setting off. Stack the sheets in order with the "
            "cover at the bottom, face down, then fold and staple in the fold."
        )
        steps.append((text("Fold the booklet"), folding))
    if "box.pdf" in documents:
        gluing = text(
            "Cut round the outside and score the dashed lines before you fold them. The tabs say "
            "where the glue goes."
        )
        steps.append((text("Make the box"), gluing))
    return steps


def _method(
    steps: Sequence[tuple[str, str]],
    box: Box,
    accent: Color,
    fonts: FontLibrary,
    messages: Messages,
) -> Iterator[Item]:
    body, words = label_style(messages, _BODY), messages.text("From paper to table")
    heading = body._replace(size=16, weight=700, color=accent)
    numeral = Style(size=10, weight=700, color=WHITE)
    yield draw_label(words, box._replace(height=8 * MM), fonts, heading)
    width = (box.width - 8 * MM) / 2
    for number, (title, text) in enumerate(steps):
        x, y = box.x + number % 2 * (width + 8 * MM), box.y + 11 * MM + number // 2 * _STEP
        disc = Box(x, y - 0.6 * MM, 6 * MM, 6 * MM)
        yield Item(Shape(ellipse(disc), accent), disc)
        yield draw_label(str(number + 1), disc, fonts, numeral, "center")
        lead = Paragraph((Span(title, heading._replace(size=11)),))
        paragraphs = lead, Paragraph((Span(text, body),), space_before=1.5)
        area = Box(x + 8.5 * MM, y, width - 8.5 * MM, _STEP - 4 * MM)
        yield Item(fit_text(paragraphs, area.width, area.height, fonts, min_scale=0.5), area)
