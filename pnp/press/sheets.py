"""Imposition: pieces become the pages of a document, ready to print and cut."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.faces import Face, Item, Piece
from pnp.findings import Finding, make_finding, plural, unique_findings
from pnp.geometry import Outline, is_regular_hexagon, rectangle, translation
from pnp.languages.messages import ENGLISH, Messages
from pnp.paint.document import Document, Page
from pnp.press import checks
from pnp.press.arrangement import Arrangement, PieceType, arrange
from pnp.press.bleed import is_rectangle
from pnp.press.labels import Footer
from pnp.press.options import SheetOptions
from pnp.press.page_plan import PagePlan, plan_page
from pnp.press.paper import quarter_turn, transform_items
from pnp.text.library import FontLibrary
from pnp.units import MM, Size


class ImposedSheets(NamedTuple):
    """Printable sheets. `cuts` has each front page's outlines, and `sizes` that page's size."""

    document: Document
    findings: tuple[Finding, ...]
    cuts: tuple[tuple[Outline, ...], ...]
    sizes: tuple[Size, ...]


def impose(
    pieces: Sequence[Piece],
    options: SheetOptions,
    title: str,
    fonts: FontLibrary,
    messages: Messages = ENGLISH,
) -> ImposedSheets:
    """Put pieces on sheets, those of one size in order. Raises `PnpError` if it can't."""
    pieces = [piece for piece in pieces if piece.count > 0]
    checks.check_job(pieces, options)
    if not any(piece.component for piece in pieces):
        return _impose_whole(pieces, options, title, fonts, messages)
    from pnp.press.folded_pieces import fold_pieces

    pieces = fold_pieces(pieces, ENGLISH if options.layout == "single" else messages)
    large = [piece for piece in pieces if needs_tiles(piece, options)]
    pieces = [piece for piece in pieces if not needs_tiles(piece, options)]
    if options.layout not in ("single", "backs") and not any(piece.back for piece in pieces):
        options = replace(options, layout="fronts")
    sheets = ImposedSheets(Document(title, ()), (), (), ())
    if pieces:
        sheets = _impose_whole(pieces, options, title, fonts, messages)
    return _add_tiles(sheets, large, options, Footer(title, fonts, messages)) if large else sheets


def needs_tiles(piece: Piece, options: SheetOptions) -> bool:
    """Whether it is a component larger than the paper, or a net larger than its margins."""
    margins = 2 * options.printer_margin if piece.shape == "net" else 0
    sides = zip(
        sorted(piece.front.size), sorted(side - margins for side in options.paper), strict=True
    )
    is_large = any(side > room + 0.05 * MM for side, room in sides)
    return is_large and bool(piece.component) and options.layout != "single"


def _add_tiles(
    sheets: ImposedSheets, pieces: Sequence[Piece], options: SheetOptions, footer: Footer
) -> ImposedSheets:
    """Add the sheets of large pieces. They are printed on one side, and a back is tiled too."""
    from pnp.press.tiling import draw_tiles

    pages, findings = list(sheets.document.pages), list(sheets.findings)
    for piece in pieces:
        for face, name in (piece.front, piece.name), (piece.back, f"{piece.name}, back"):
            if face:
                label = piece.name
                if name != piece.name:
                    label = footer.messages.text("{name}, back", name=piece.name)
                tiles, plan = draw_tiles(face, label, options.paper, options.printer_margin, footer)
                for sheet in (*tiles * piece.count, plan):
                    blank = [Page(Face(sheet.size, ()))] if sheets.document.duplex else []
                    pages += [Page(sheet), *blank]
                message = (
                    f"{name} is {face.size}, so it is on {plural(len(tiles), 'sheet')} to cut by "
                    "hand and glue together; the page after them shows how"
                )
                findings.append(make_finding("how-to-print", message))
    document = replace(sheets.document, pages=tuple(pages))
    return sheets._replace(document=document, findings=unique_findings(findings))


def _impose_whole(
    pieces: Sequence[Piece],
    options: SheetOptions,
    title: str,
    fonts: FontLibrary,
    messages: Messages,
) -> ImposedSheets:
    bleed = options.bleed
    if bleed is None:
        bleed = max(face.bleed for piece in pieces for face in (piece.front, piece.back) if face)
    if options.layout == "single":
        return _impose_single(pieces, options, bleed, title)
    groups = _group_pieces(pieces)
    arrangement = arrange([_piece_type(group) for group in groups], options, bleed)
    dies = [group[0].front.die for group in groups]
    plans = {
        page: plan_page(page, arrangement, dies, bleed, options)
        for page in dict.fromkeys(arrangement.pages)
    }
    findings = checks.check_sheets(groups, list(plans.values()), arrangement.setup, options)
    planned = [plans[page] for page in arrangement.pages]
    faces = _draw_sides(planned, groups, arrangement, options, Footer(title, fonts, messages))
    page = arrangement.setup.page
    lines = {id(plan): _cut_lines(plan, arrangement) for plan in plans.values()}
    cuts = tuple(lines[id(plan)] for plan in planned)
    if checks.needs_portrait_page(arrangement.setup, options):
        turn, page = quarter_turn(page), page.swap_sides()
        faces = [(Face(page, transform_items(face.items, turn)), back) for face, back in faces]
        cuts = tuple(tuple(map(turn.outline, outlines)) for outlines in cuts)
    nudge = options.calibration.matrix if options.calibration else None
    pages = tuple(
        Page(Face(page, transform_items(face.items, nudge)) if back and nudge else face)
        for face, back in faces
    )
    duplex = options.flip if options.layout == "duplex" else None
    document = Document(title, pages, duplex=duplex)
    return ImposedSheets(document, unique_findings(findings), cuts, (page,) * len(cuts))


def _cut_lines(plan: PagePlan, arrangement: Arrangement) -> tuple[Outline, ...]:
    """Give a page's outlines. Hexagons that touch have each edge cut once."""
    touching = {n for n, group in enumerate(arrangement.groups) if group.nests and not group.pad}
    lines = [s.die or rectangle(s.trim) for s in plan.slots if s.group not in touching]
    if shared := [slot.die for slot in plan.slots if slot.group in touching and slot.die]:
        from pnp.outline_offset import merge_shared_edges

        lines += merge_shared_edges(shared)
    return tuple(lines)


def _group_pieces(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """The pieces by size and die, largest first."""
    groups: dict[tuple[Size, Outline | None, bool], list[Piece]] = {}
    for piece in pieces:
        width, height = piece.front.size  # 2.5in and 63.5mm differ in their last digits
        size = Size(round(width, 3), round(height, 3))
        groups.setdefault((size, piece.front.die, piece.shares_cuts), []).append(piece)
    return [groups[key] for key in sorted(groups, key=lambda key: -key[0].width * key[0].height)]


def _piece_type(group: Sequence[Piece]) -> PieceType:
    front = group[0].front
    shaped = front.die is not None and not is_rectangle(front.die)
    nests = group[0].shape == "hexagon" and is_regular_hexagon(front.size)
    count = sum(piece.count for piece in group)
    return PieceType(front.size, count, shaped, nests, group[0].shares_cuts)


def _reminder(options: SheetOptions, messages: Messages) -> str:
    if options.layout == "gutterfold":
        return messages.text("print at actual size, fold on the dashes, glue, then cut")
    if options.layout != "duplex":
        return messages.text("print at actual size")
    if options.flip == "long":
        return messages.text("print at actual size, flip on the long edge")
    return messages.text("print at actual size, flip on the short edge")


def _draw_sides(
    plans: Sequence[PagePlan],
    groups: Sequence[Sequence[Piece]],
    arrangement: Arrangement,
    options: SheetOptions,
    footer: Footer,
) -> list[tuple[Face, bool]]:
    """Each page, and whether it is the back of a sheet."""
    queues = [(piece for piece in group for _ in range(piece.count)) for group in groups]
    layout, size = options.layout, arrangement.setup.page
    messages = footer.messages
    sides = []
    for number, plan in enumerate(plans, 1):
        dealt = [(slot, next(queues[slot.group])) for slot in plan.slots]
        fronts = [slot.front.item(piece.front) for slot, piece in dealt]
        backs = [slot.back.item(p.back) for slot, p in dealt if p.back and layout != "fronts"]
        sheet = {"number": number, "total": len(plans)}
        if layout != "backs":
            line: tuple[Item, ...] = ()
            if plan.footer_band:
                words = messages.text("sheet {number} of {total}", **sheet)
                line = footer.draw(plan.footer_band, f"{words}  ·  {_reminder(options, messages)}")
            across = backs if layout == "gutterfold" else []
            sides.append((Face(size, (*fronts, *across, *plan.front_marks, *line)), False))
        if layout in ("duplex", "backs"):
            band = plan.footer_band and plan.to_back.box(plan.footer_band)
            if not band and not backs:
                band = footer.band_at_foot(arrangement.setup.printable)
            line = ()
            if band:
                line = footer.draw(
                    band, messages.text("back of sheet {number} of {total}", **sheet)
                )
            sides.append((Face(size, (*backs, *plan.back_marks, *line)), True))
    return sides


def _impose_single(
    pieces: Sequence[Piece], options: SheetOptions, bleed: float, title: str
) -> ImposedSheets:
    """Put each face on a page of its own, which is just as large as its bleed."""
    pages: list[Page] = []
    cuts: list[tuple[Outline, ...]] = []
    sizes: list[Size] = []
    for piece in pieces:
        trim = piece.front.trim.move(bleed, bleed)
        size = Size(*trim.grow(bleed)[2:])
        faces = (Face(size, (Item(face, trim),)) for face in (piece.front, piece.back) if face)
        die = piece.front.die or rectangle(piece.front.trim)
        pages += [Page(face, trim, face.trim) for face in faces] * piece.count
        cuts += [(translation(bleed, bleed).outline(die),)] * piece.count
        sizes += [size] * piece.count
    findings = unique_findings(checks.check_single_pages(pieces, bleed))
    return ImposedSheets(Document(title, tuple(pages)), findings, tuple(cuts), tuple(sizes))
