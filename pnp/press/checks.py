"""What the user must be told about a print job: refusals, warnings and notes."""

from collections.abc import Iterator, Sequence

from pnp.faces import Piece
from pnp.findings import Finding, PnpError, make_finding, plural
from pnp.geometry import Box
from pnp.press.arrangement import PaperSetup
from pnp.press.bleed import clearances
from pnp.press.options import SheetOptions
from pnp.press.page_plan import PagePlan
from pnp.press.paper import is_same_size, paper_name, portrait, printable_area, quarter_turn
from pnp.units import MM, format_mm

MAX_PIECES = 100_000
_MAX_SPACING = 50 * MM  # of a gap or a bleed
_TOLERANCE = 0.01 * MM
_TWO_SIDED = ("duplex", "backs")
_Groups = Sequence[Sequence[Piece]]  # pieces that are packed alike


def check_job(pieces: Sequence[Piece], options: SheetOptions) -> None:
    """Raise `PnpError` for options or pieces that can't be printed on any paper."""
    if errors := [*_check_options(options), *_check_pieces(pieces, options)]:
        raise PnpError(*errors)


def _check_options(options: SheetOptions) -> Iterator[Finding]:
    for name, value, most in (
        ("gap", options.gap, _MAX_SPACING),
        ("bleed", options.bleed, _MAX_SPACING),
        ("margin", options.margin, min(options.paper) / 3),
    ):
        if value is not None and not 0 <= value <= most:
            message = f"--{name} is {format_mm(value)} mm; give 0 to {format_mm(most)} mm"
            yield make_finding("bad-option", message)
    if options.is_for_cutter and options.layout in ("single", "gutterfold"):
        message = f"a cutter's marks don't go with --layout {options.layout}; use fronts or duplex"
        yield make_finding("bad-option", message)
    calibration = options.calibration
    if not calibration or options.layout not in _TWO_SIDED:
        return
    same_paper = is_same_size(calibration.paper, portrait(options.paper))
    if calibration.flip != options.flip or not same_paper:
        message = (
            f"this printer was measured on {paper_name(calibration.paper)} with --flip "
            f"{calibration.flip}, and would drift differently on {paper_name(options.paper)} with "
            f"--flip {options.flip}; print as it was measured, or run pnp calibrate for this way "
            "too and save it under another name"
        )
        yield make_finding("wrong-calibration", message)


def _check_pieces(pieces: Sequence[Piece], options: SheetOptions) -> Iterator[Finding]:
    total = sum(piece.count for piece in pieces)
    if not total:
        message = "there is nothing to print; give a card a quantity of 1 or more"
        yield make_finding("nothing-to-print", message)
    elif total > MAX_PIECES:
        largest = max(pieces, key=lambda piece: piece.count)
        message = (
            f"that is {plural(total, 'piece')}, {largest.count:,} of them {largest.name}; "
            f"print at most {MAX_PIECES:,} at a time"
        )
        yield make_finding("too-many-pieces", message, largest.place)
    elif options.layout in (*_TWO_SIDED, "gutterfold") and not any(piece.back for piece in pieces):
        message = (
            f"--layout {options.layout} prints backs, but nothing here has one; "
            "use --layout fronts, or name a `back` in the ruleset"
        )
        yield make_finding("no-backs", message)
    for piece in pieces:
        if piece.back and not is_same_size(piece.back.size, piece.front.size):
            message = (
                f"{piece.name} has a front of {piece.front.size} but a back of {piece.back.size}; "
                "give them the same size"
            )
            yield make_finding("back-size", message, piece.place)


def needs_portrait_page(setup: PaperSetup, options: SheetOptions) -> bool:
    """Whether a landscape sheet must be put on a portrait page.

    Drivers turn landscape pages either way, which would reverse a calibration on half of them.
    """
    calibrated = options.calibration is not None and not setup.fold
    return calibrated and setup.page.width > setup.page.height


def check_sheets(
    groups: _Groups, plans: Sequence[PagePlan], setup: PaperSetup, options: SheetOptions
) -> list[Finding]:
    """Return warnings and notes on planned sheets. Raises `PnpError` if a piece can't fit."""
    findings = list(_check_fit(groups, plans, setup, options))
    if errors := [finding for finding in findings if finding.severity == "error"]:
        raise PnpError(*errors)
    if options.bleed:
        pieces = [piece for group in groups for piece in group]
        findings += _check_bleed(pieces, options.bleed, options.layout != "fronts")
    if any(plan.footer_band is None for plan in plans):
        message = "there is no room for the ruler; measure a card to check the printer's scale"
        findings.append(make_finding("no-ruler", message))
    if options.layout in _TWO_SIDED:
        findings += _check_calibrated_fit(plans, setup, options)
        findings.append(_drift_note(groups, plans))
    if options.layout == "backs":
        message = (
            "print the fronts with --layout fronts and all the same options; then turn the sheets "
            f"over on their {options.flip} edge and feed them again, sheet 1 first"
        )
        findings.append(make_finding("how-to-print", message))
    return findings


def _check_fit(
    groups: _Groups, plans: Sequence[PagePlan], setup: PaperSetup, options: SheetOptions
) -> Iterator[Finding]:
    paper, name = Box(0, 0, *setup.page), paper_name(options.paper)
    slots = (slot for plan in plans for slot in plan.slots)
    outside = {s.group: s.trim for s in slots if not setup.printable.contains(s.trim, _TOLERANCE)}
    for group, trim in outside.items():
        piece, code = groups[group][0], "too-large-for-paper"
        if options.is_for_cutter:
            fault = f", too large to lie between a cutter's marks on {name}; use a larger --paper"
        elif not paper.contains(trim, _TOLERANCE):
            holder = f"half a sheet of {name}" if setup.fold else name
            fault = f", larger than {holder}; use a larger --paper, or --layout single"
        else:
            code, reach = "crosses-margin", format_mm(-min(clearances(trim, setup.printable)))
            fault = (
                f" and reaches {reach} mm into the printer's margin on {name}, so its edge "
                "may not print; use a larger --paper, or a smaller --margin if your printer allows"
            )
        yield make_finding(code, f"{piece.name} is {piece.front.size}{fault}", piece.place)


def _check_calibrated_fit(
    plans: Sequence[PagePlan], setup: PaperSetup, options: SheetOptions
) -> list[Finding]:
    if not options.calibration:
        return []
    move = plans[0].to_back
    if needs_portrait_page(setup, options):
        move = move.then(quarter_turn(setup.page))
    move = move.then(options.calibration.matrix)
    ink = printable_area(portrait(setup.page), options.printer_margin)
    room = min(min(clearances(move.box(slot.trim), ink)) for plan in plans for slot in plan.slots)
    message = (
        f"once moved for this printer, backs reach {format_mm(-room)} mm into its margin, so "
        "their edges may not print; try one sheet, and give a larger --margin if they are cut off"
    )
    return [make_finding("crosses-margin", message)] if room < -_TOLERANCE else []


def _drift_note(groups: _Groups, plans: Sequence[PagePlan]) -> Finding:
    backs = [[piece.back.bleed for piece in group if piece.back] for group in groups]
    drawn = min(bleed for bleeds in backs for bleed in bleeds)
    drift = min(drawn, *(slot.bleed for plan in plans for slot in plan.slots if backs[slot.group]))
    if drift < _TOLERANCE:
        message = "the backs have no bleed between them, so any drift of the printer will show"
    else:
        message = f"backs may drift {format_mm(drift)} mm from their fronts before an edge shows"
    if drift < 1.5 * MM <= drawn:
        wider = format_mm(min(drawn, 2 * MM))
        message += f"; --bleed {wider} allows more, but may take more paper"
    return make_finding("duplex-drift", message)


def _check_bleed(pieces: Sequence[Piece], bleed: float, backs: bool) -> list[Finding]:
    for piece in pieces:
        drawn = min(piece.front.bleed, piece.back.bleed if backs and piece.back else bleed)
        if drawn < bleed - _TOLERANCE:
            message = (
                f"{piece.name} is drawn with {format_mm(drawn)} mm of bleed, so the rest of the "
                f"{format_mm(bleed)} mm stays white; give the game more bleed, or use --bleed "
                f"{format_mm(drawn)}"
            )
            return [make_finding("short-bleed", message, piece.place)]
    return []


def check_single_pages(pieces: Sequence[Piece], bleed: float) -> Iterator[Finding]:
    """Warn of short bleed and missing backs when each face has its own page."""
    yield from _check_bleed(pieces, bleed, backs=True)
    backless = [piece for piece in pieces if not piece.back]
    if 0 < len(backless) < len(pieces):
        message = (
            f"{backless[0].name} has no back, so fronts and backs don't alternate all the way "
            "through; give every card a back before sending this to a print shop"
        )
        yield make_finding("unpaired-pages", message, backless[0].place)
