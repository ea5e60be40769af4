"""`pnp export`: a game as pictures for a table or a print service, or as a kit to publish."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from pnp.cards.card import Card
from pnp.export import prepare, service_decks
from pnp.export.bundle import Bundle
from pnp.export.output_folder import write_export
from pnp.export.services import DPI, SERVICES
from pnp.export.targets import mpc, png, screentop, tgc, tts
from pnp.expressions.values import show
from pnp.faces import Piece
from pnp.findings import Finding, PnpError, error, has_errors, join_words, note, plural, suggest
from pnp.jobs.list_cards import describe_cards, filter_by_sheet_option
from pnp.jobs.outputs import display_path, game_output_path, merge_findings
from pnp.jobs.report import Report
from pnp.jobs.selection import deck_copies, select_cards
from pnp.jobs.sheets import (
    CardSelection,
    PrintOptions,
    apply_print_options,
    faces_for,
    lay_out_copies,
    lay_out_set,
    parse_length_option,
    select_pieces,
)
from pnp.project.face_builder import piece_findings
from pnp.project.game import Game
from pnp.project.workspace import NO_OPTIONS, SourceOptions, Workspace
from pnp.text.markup import parse_markup
from pnp.units import MM

# The flags that mean something to each target.
TARGETS = {
    "png": ("deck", "only", "dpi", "bleed", "round-corners"),
    "tts": ("deck", "only", "dpi", "base-url"),
    "screentop": ("deck", "only", "dpi"),
    "tgc": ("deck", "only"),
    "mpc": ("deck", "only", "dpi"),
    "kit": (),
}
_MOST_DPI = 2400
_MOST_COPIES = 5000  # where each copy is a file or an object of its own

Made = tuple[Bundle | None, list[Finding]]


@dataclass(frozen=True)
class _Job:
    workspace: Workspace
    game: Game
    choice: CardSelection
    reading: SourceOptions
    dpi: float | None
    draft: bool

    @property
    def whole(self) -> bool:
        return not (self.choice.deck or self.choice.only or "sheet" in self.reading)

    def ready(self, pieces: Sequence[Piece]) -> list[Piece]:
        return prepare.share_equal_faces(
            apply_print_options(pieces, PrintOptions(draft=self.draft))
        )

    def stopped(self, cards: Sequence[Piece], findings: list[Finding]) -> bool:
        """Whether there are errors. To have no cards is one, which is added to the findings."""
        if not cards and not has_errors(merge_findings(findings, self.draft)):
            findings.append(error("no-cards", "there are no cards to export"))
        return has_errors(merge_findings(findings, self.draft))

    def left_out(self) -> list[Finding]:
        names = [c.name for c in self.game.ruleset.components if c.count and self.whole]
        message = f"{plural(len(names), 'component')} left out; --to png exports them as pictures"
        return [note("left-out", message)] if names else []


def export(
    workspace: Workspace,
    source: str,
    target: str,
    output: Path | None = None,
    choice: CardSelection = CardSelection(),
    reading: SourceOptions = NO_OPTIONS,
    *,
    dpi: float | None = None,
    bleed: str | float | None = None,
    round_corners: bool = False,
    base_url: str | None = None,
    draft: bool = False,
) -> Report:
    """Write the export into the folder `output`, in place of any earlier one."""
    margin = parse_length_option("bleed", bleed) or 0
    given = {"deck": choice.deck, "only": choice.only, "dpi": dpi is not None, "bleed": margin}
    _check_flags(target, given | {"round-corners": round_corners, "base-url": base_url})
    _check_values(target, dpi, margin, round_corners, base_url)
    game = workspace.source(source, reading)
    folder = output or game_output_path(game, f"{target}/manifest.json").parent
    if folder.resolve() == game.folder:
        raise PnpError(error("bad-option", "-o: that is the source's own folder; give another"))
    job = _Job(workspace, game, choice, reading, dpi, draft)
    if target == "png":
        bundle, found = _png(job, margin, round_corners)
    elif target == "tts":
        home = f"{base_url.rstrip('/')}/" if base_url else f"{folder.resolve()}{os.sep}"
        bundle, found = _tts(job, home)
    elif target == "kit":
        bundle, found = _kit(job)
    else:
        bundle, found = _screentop(job) if target == "screentop" else _service(job, target)
    if bundle is None:
        return Report(merge_findings(found, draft), summary=("Nothing was exported.",))
    done = write_export(bundle, folder, display_path(folder), target, game.title)
    removed = f"; removed {done.removed:,} of the last export's" if done.removed else ""
    lines = (
        describe_cards(game),
        f"{display_path(folder)}: {plural(len(done.written), 'file')}{removed}",
        *(f"  {line}" for line in bundle.summary),
    )
    findings = merge_findings([*found, *bundle.findings, *done.findings], draft)
    return Report(findings, done.written, summary=lines)


def _check_flags(target: str, given: dict[str, object]) -> None:
    if target not in TARGETS:
        message = f"--to: there is no target {target!r}{suggest(target, TARGETS)}"
        raise PnpError(error("bad-option", message))
    users = {flag: [t for t in TARGETS if flag in TARGETS[t]] for flag in given if given[flag]}
    if idle := [flag for flag in users if target not in users[flag]]:
        messages = (f"--{flag} is for {join_words(users[flag])}, not {target}" for flag in idle)
        raise PnpError(*(error("bad-option", message) for message in messages))


def _check_values(
    target: str, dpi: float | None, bleed: float, round_corners: bool, base_url: str | None
) -> None:
    least = DPI if target in SERVICES else 10
    faults = {
        f"--dpi is from {least} to {_MOST_DPI}": not (dpi is None or least <= dpi <= _MOST_DPI),
        "--bleed is from 0 to 50 mm": not 0 <= bleed <= 50 * MM,
        "--round-corners would cut the bleed away; give one or the other": bleed and round_corners,
        "--base-url is a folder on the web, like https://example.com/cards/": base_url
        and not _is_web_folder(base_url),
    }
    if messages := [message for message, wrong in faults.items() if wrong]:
        raise PnpError(*(error("bad-option", message) for message in messages))


def _is_web_folder(address: str) -> bool:
    try:
        parts = urlsplit(address)
    except ValueError:
        return False
    plain = not any(mark in "?#" or mark.isspace() for mark in address)
    return parts.scheme in ("http", "https") and bool(parts.netloc) and plain


def _png(job: _Job, bleed: float, round_corners: bool) -> Made:
    faces = faces_for(job.game, bleed)
    cards, found = select_pieces(job.workspace, faces, job.choice, job.reading)
    components = faces.components() if job.whole else {}
    found += piece_findings(piece for pieces in components.values() for piece in pieces)
    if job.stopped(cards, found):
        return None, found
    others = {kind: job.ready(pieces) for kind, pieces in components.items()}
    return png.pictures(job.ready(cards), others, job.dpi or DPI, bleed, round_corners), found


def _screentop(job: _Job) -> Made:
    game = job.game
    cards, found = select_pieces(job.workspace, game.faces, job.choice, job.reading)
    if job.stopped(cards, found):
        return None, found
    cards, bare = prepare.add_plain_backs(job.ready(cards), game.title, game.fonts, "note")
    return screentop.grids(cards, job.dpi), [*found, *bare, *job.left_out()]


def _service(job: _Job, target: str) -> Made:
    game, service = job.game, SERVICES[target]
    cards, found = select_pieces(job.workspace, game.faces, job.choice, job.reading)
    found += service_decks.check_sizes(cards, service)
    found += _too_many(cards) if target == "mpc" else []
    if job.stopped(cards, found):
        return None, found
    cards, bare = prepare.add_plain_backs(
        prepare.turn_upright(job.ready(cards)), game.title, game.fonts, "warning"
    )
    sold = service_decks.group_by_product(cards, service)
    bundle = tgc.upload(sold) if target == "tgc" else mpc.upload(sold, job.dpi or DPI)
    return bundle, [*found, *bare, *job.left_out()]


def _too_many(cards: Sequence[Piece]) -> list[Finding]:
    copies = sum(card.count for card in cards)
    message = f"there are {copies:,} copies, and the most is {_MOST_COPIES:,}; check the quantities"
    return [error("too-large", message)] if copies > _MOST_COPIES else []


def _stacks(job: _Job) -> tuple[str, list[tuple[str, Piece]], list[Finding]]:
    """The saved object's name, and each piece with its stack's: a deck's sections lie apart."""
    game, choice = job.game, job.choice
    if not choice.deck:
        pieces, found = select_pieces(job.workspace, game.faces, choice, job.reading)
        return game.title, [(game.title, piece) for piece in pieces], found
    from pnp.jobs.check import check_deck_list

    verdict = check_deck_list(job.workspace, game, choice.deck, choice.deck_format)
    allowed = set(filter_by_sheet_option(game, select_cards(game, choice.only), job.reading))
    title = game.title if choice.deck == "-" else f"{game.title} {Path(choice.deck).stem}"
    stacked = []
    for section, lines in verdict.cards.items():
        copies, _ = deck_copies(replace(verdict, cards={section: lines}))
        pieces = lay_out_copies(game.faces, {c: n for c, n in copies.items() if c in allowed})
        stacked += [
            (f"{title}: {section}" if verdict.cards.keys() - {section} else title, piece)
            for piece in pieces
        ]
    flaws = piece_findings(piece for _, piece in stacked)
    found = [*game.cards.findings, *deck_copies(verdict)[1], *flaws, *game.fonts.findings]
    return title, stacked, found


def _tts(job: _Job, home: str) -> Made:
    game = job.game
    title, stacked, found = _stacks(job)
    drawn = [piece for _, piece in stacked]
    found += _too_many(drawn)
    if job.stopped(drawn, found):
        return None, found
    pieces, bare = prepare.add_plain_backs(
        prepare.turn_upright(job.ready(drawn)), game.title, game.fonts, "note"
    )
    rows = {(card.name, card.place): card for card in game.cards.cards}
    cards = [
        tts._TableCard(
            piece, stack, _text(game, rows.get((p.name, p.place))), prepare.is_landscape(p)
        )
        for (stack, p), piece in zip(stacked, pieces, strict=True)
    ]
    if "://" not in home:
        message = "only this computer will see the cards; to play online, export with --base-url"
        found.append(note("local-pictures", message))
    return tts.saved_object(cards, title, home, job.dpi), [*found, *bare, *job.left_out()]


def _text(game: Game, card: Card | None) -> str:
    """What was typed about the card, a field to a line, without its markup."""
    lines = []
    for name, value in card.fields.items() if card and game.tables else ():
        field, text = game.ruleset.fields.get(name), show(value)
        unseen = field and (field.compute or field.type in ("image", "color"))
        if text and not unseen and name != game.cards.name_field:
            words = "".join(f"{{{m.text}}}" if m.icon else m.text for m in parse_markup(text))
            lines.append(f"{game.cards.labels.get(name, name)}: {words}")
    return "\n".join(lines)


def _kit(job: _Job) -> Made:
    from pnp.export.instructions import KitContents
    from pnp.export.targets.kit import archive
    from pnp.jobs.kit import assemble_kit

    game = job.game
    if len(filter_by_sheet_option(game, game.cards.cards, job.reading)) < len(game.cards.cards):
        raise PnpError(error("bad-option", "--sheet: a kit holds the whole game"))
    kits = {
        paper: assemble_kit(game, PrintOptions(paper, draft=job.draft))
        for paper in ("A4", "Letter")
    }
    every = [set(kit.findings) for kit in kits.values()]
    found = [
        f if all(f in each for each in every) else replace(f, message=f"on {paper}, {f.message}")
        for paper, kit in kits.items()
        for f in kit.findings
        if f.severity != "note"  # those are for whoever prints, who has the kit's own page
    ]
    if has_errors(found):
        return None, found
    cards = job.ready(lay_out_set(game.faces))
    edition = KitContents(game.title, game.ruleset.version, cards, game.faces.components())
    return archive(edition, {paper: k.documents for paper, k in kits.items()}, game.fonts), found
