"""A tuck box for a deck: its size, its look, and the sheets that it is cut from."""

import math
from bisect import bisect_left
from typing import NamedTuple

from pnp.colors import Color
from pnp.faces import Face, Piece
from pnp.findings import Finding, failing_at, job_error, make_finding
from pnp.geometry import Box
from pnp.languages.messages import ENGLISH, Messages
from pnp.paint.document import Document
from pnp.press.box_art import BLEED, BoxStyle, contrasting_color, draw_part, edge_color
from pnp.press.box_net import BoxDimensions, BoxPart, extent, make_net
from pnp.press.labels import draw_label, label_style, missing_letters, number_steps
from pnp.press.options import BoxSettings, SheetOptions
from pnp.press.paper import A4, paper_name, printable_area
from pnp.press.sheets import ImposedSheets, impose
from pnp.text.library import FontLibrary
from pnp.text.model import Style
from pnp.units import MM, Size

_ALLOWANCE = 2 * MM  # the box's own board on both sides, and play for the cards to slide
SLEEVE = BoxDimensions(3 * MM, 3.5 * MM, 0.225 * MM)  # what a sleeve adds to a card
_MIN_DEPTH = 7 * MM  # narrower walls can't be folded
_DEFAULT_COLOR = Color(0.16, 0.2, 0.27)
_STEP_SIZES = [Size(w * MM, h * MM) for w, h in ((120, 21), (75, 32), (48, 46), (34, 64))]


class TuckBox(NamedTuple):
    """A finished box: its printable sheets, its size and its parts."""

    document: Document
    findings: tuple[Finding, ...]
    size: BoxDimensions
    parts: tuple[BoxPart, ...]


def front_size(card: Size, settings: BoxSettings) -> Size:
    """The size to lay a `front` template out at."""
    return Size(*tuck_box_size(card, 1, settings)[:2])


def make_tuck_box(
    card: Size,
    count: int,
    settings: BoxSettings,
    *,
    title: str,
    fonts: FontLibrary,
    game_fonts: tuple[str, ...] = (),
    paper: Size = A4,
    back: Face | None = None,
    front: Face | None = None,
    messages: Messages = ENGLISH,
) -> TuckBox:
    """Make a box. The cards' `back` goes on both large walls; a `front` replaces it on one."""
    if count < 1:
        raise job_error("nothing-to-print", "a box needs at least 1 card; give --cards")
    held, findings = _cards_per_box(card, count, settings, paper)
    size = tuck_box_size(card, held, settings)
    parts = _split_net(size, paper)
    art = front or back
    caption = word_caption(held, settings.sleeved, messages)
    box_style, found = make_box_style(settings, title, caption, art, fonts, game_fonts, messages)
    box_style, findings = box_style._replace(rear=back), findings + found
    pieces = [Piece("the box", draw_part(part, box_style, fonts, messages)) for part in parts]
    name = messages.text("{title} box", title=title)
    sheets = _impose_with_instructions(pieces, paper, name, fonts, messages)
    inside = " x ".join(f"{side / MM:.0f}" for side in size)
    joins = f", in {len(parts)} pieces to glue" if len(parts) > 1 else ""
    cards = word_caption(held, settings.sleeved, ENGLISH)
    findings.append(make_finding("how-to-print", f"the box is {inside} mm, for {cards}{joins}"))
    return TuckBox(sheets.document, (*findings, *sheets.findings), size, parts)


def word_caption(count: int, sleeved: bool, messages: Messages) -> str:
    """Say on a box how many cards it holds."""
    if sleeved:
        return messages.counted("{count} sleeved card", "{count} sleeved cards", count)
    return messages.counted("{count} card", "{count} cards", count)


def make_box_style(
    settings: BoxSettings,
    title: str,
    caption: str,
    art: Face | None,
    fonts: FontLibrary,
    game_fonts: tuple[str, ...],
    messages: Messages,
) -> tuple[BoxStyle, list[Finding]]:
    """Choose a box's colours and type, from its settings or else to suit its art."""
    color = settings.color or (edge_color(art) if art else _DEFAULT_COLOR)
    names, place = (settings.font,) if settings.font else (), settings.place_of("font")
    with failing_at(place):
        for name in names:
            fonts.require(name)
    ink = settings.text_color or contrasting_color(color)
    style = label_style(
        messages, Style((*names, *game_fonts), weight=700, color=ink, tracking=0.02)
    )
    findings = []
    box_style = BoxStyle(title, caption, color, style, art, None)
    if missing := missing_letters(title, style, fonts):
        message = f"no font has {missing!r} for the box's title; name one that does as its `font`"
        findings.append(make_finding("missing-glyph", message, place, "warning"))
    return box_style, findings


def tuck_box_size(card: Size, count: int, settings: BoxSettings) -> BoxDimensions:
    extra = SLEEVE if settings.sleeved else BoxDimensions(0, 0, 0)
    depth = max(_MIN_DEPTH, count * (settings.thickness + extra.depth) + _ALLOWANCE)
    width, height = card.width + extra.width, card.height + extra.height
    return BoxDimensions(width + _ALLOWANCE, height + _ALLOWANCE, depth)


def _split_net(size: BoxDimensions, paper: Size) -> tuple[BoxPart, ...]:
    """The net in the fewest parts that the paper holds, or none."""
    room = sorted(printable_area(paper)[2:])

    def fits(part: BoxPart) -> bool:
        sides = sorted(extent(part).grow(BLEED)[2:])
        return all(side <= most for side, most in zip(sides, room, strict=True))

    return next((parts for n in (1, 2, 4) if all(map(fits, parts := make_net(size, n)))), ())


def _cards_per_box(
    card: Size, count: int, settings: BoxSettings, paper: Size
) -> tuple[int, list[Finding]]:
    """How many cards a box holds: all of them, unless that is more than the paper can wrap."""

    def too_many(cards: int) -> bool:
        return not _split_net(tuck_box_size(card, cards, settings), paper)

    if not too_many(count):
        return count, []
    most = bisect_left(range(1, min(count, 100_000)), True, key=too_many)
    name = paper_name(paper)
    if not most:
        message = f"a box for cards of {card} doesn't fit on {name}; use a larger --paper"
        raise job_error("too-large-for-paper", message)
    boxes = math.ceil(count / most)
    held = math.ceil(count / boxes)
    message = (
        f"no box cut from {name} can hold {count:,} cards, so this one holds "
        f"{held:,}; print it {boxes:,} times, or use a larger --paper"
    )
    return held, [make_finding("several-boxes", message)]


def _word_steps(messages: Messages) -> str:
    text = messages.text
    steps = (
        text("Print on card. Score the dashed lines, then cut round the solid ones."),
        text("Fold every score away from the printed side."),
        text("Glue each tall tab under the free edge that it names, to make a tube."),
        text("Fold in the three bottom tabs and glue the base onto them. The lid tucks in."),
    )
    return number_steps(steps)


def _impose_with_instructions(
    pieces: list[Piece], paper: Size, title: str, fonts: FontLibrary, messages: Messages
) -> ImposedSheets:
    """Impose the box with its instructions, in whichever shape finds room beside it."""
    options, room = SheetOptions(paper, gap=2 * MM, marks="none"), printable_area(paper)
    steps, style = _word_steps(messages), label_style(messages)._replace(size=8)

    def attempt(size: Size) -> ImposedSheets:
        text = draw_label(steps, Box(0, 0, *size).grow(-MM), fonts, style)
        every = [*pieces, Piece("the steps", Face(size, (text,)))]
        return impose(every, options, title, fonts, messages)

    shapes = [size for size in _STEP_SIZES if max(size) <= max(room[2:])] or [Size(*room[2:])]
    return min(map(attempt, shapes), key=lambda sheets: len(sheets.document.pages))
