"""Proofing a game: its cards, backs, components, reference cards and book."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pnp.assets.output import write_whole
from pnp.books.rulebook import Book
from pnp.build.outputs import own_output, pdf_path, settled, shown
from pnp.build.report import Report
from pnp.build.sheets import faces_for
from pnp.findings import Finding, Place, PnpError, error, plural, suggest, warning
from pnp.layout.face import Piece
from pnp.paint.pdf import render_pdf
from pnp.project import books
from pnp.project.faces import Faces
from pnp.project.game import Game
from pnp.project.workspace import Workspace
from pnp.proof.checks import inspect
from pnp.proof.document import proof_document
from pnp.proof.faults import Kind, Specimen, layers_of
from pnp.proof.fonts import unembedded_fonts
from pnp.proof.keywords import unexplained
from pnp.proof.summary import extent, verdict
from pnp.proof.tally import Entry, Spot, tally

_RANKS = ("error", "warning", "note")


def proof(
    workspace: Workspace, name: str, output: Path | None = None, strict: bool = False
) -> Report:
    """The proof is written whatever it finds. With `strict`, warnings are errors."""
    game = workspace.game(name)
    path = pdf_path(output) if output else own_output(game, "proof.pdf")
    specimens, entries = examine(game)
    if strict:
        entries = [entry._replace(finding=_strictly(entry.finding)) for entry in entries]

    def rendered() -> tuple[bytes, int]:
        settings, paper = game.ruleset.proof, game.ruleset.paper
        document = proof_document(game.title, specimens, entries, settings, paper, game.fonts)
        return render_pdf(document), len(document.pages)

    pdf, pages = rendered()
    if loose := unembedded_fonts(pdf, game.ruleset.place_of("font")):
        entries[:0] = map(Entry, loose)
        pdf, pages = rendered()
    write_whole(path, pdf)
    findings = tuple(entry.finding for entry in entries)
    summary = (
        f"{game.title}: checked {extent(specimens)}. {verdict(findings)}.",
        f"{shown(path)}: {plural(pages, 'page')}",
    )
    return Report(findings, (path,), summary=summary)


def _strictly(finding: Finding) -> Finding:
    return replace(finding, severity="error") if finding.severity == "warning" else finding


def examine(game: Game) -> tuple[list[Specimen], list[Entry]]:
    """Every distinct face of the game, and all that is wrong, the worst first."""
    settings = game.ruleset.proof
    faces, unread = faces_for(game, settings.bleed), list[Finding]()
    specimens = list(_cards(faces))
    specimens += _sides([p for file in faces.components().values() for p in file], "component")
    specimens += _sides(_reference(game, unread), "reference card")
    book = _book(game, unread)
    if book:
        place = Place(game.files.label(game.folder / books.RULEBOOK))
        pages = (replace(face, bleed=0) for face in book.faces)  # a cover's bleed is never printed
        specimens += (Specimen(f"Page {n}", face, "page", place) for n, face in enumerate(pages, 1))
    owners = {cell: specimen for specimen in specimens for cell in specimen.cells}
    entries = [
        Entry(finding, (Spot(owners[finding.place]),) if finding.place in owners else ())
        for finding in game.cards.findings
    ]
    entries += tally(specimens, inspect([specimen.face for specimen in specimens], settings))
    entries += unexplained(specimens, game.ruleset.keywords(), book.explained) if book else ()
    entries += map(Entry, (*unread, *game.fonts.findings, *_doubts(game, specimens)))
    return specimens, _settled(entries)


def _cards(faces: Faces) -> Iterator[Specimen]:
    cards, backs = faces.game.cards.cards, dict[object, list[Piece]]()
    for card, piece in zip(cards, faces.cards(), strict=True):
        cells = frozenset((card.place, *card.places.values()))
        yield Specimen(card.name, piece.front, "card", card.place, card.count, cells=cells)
        if back := piece.back:
            drawn = tuple(item[:5] for item in back.items)
            backs.setdefault((back.size, drawn), []).append(piece)
    for first, *others in backs.values():
        assert first.back
        name = "Back" if len(backs) == 1 else f"Back of {first.name}{' and others' * bool(others)}"
        yield Specimen(name, first.back, "back", first.place, uses=1 + len(others))


def _sides(pieces: Sequence[Piece], kind: Kind) -> Iterator[Specimen]:
    for piece in pieces:
        yield Specimen(piece.name, piece.front, kind, piece.place, piece.count)
        if piece.back and piece.back.items != piece.front.items:
            name = f"{piece.name}, back"
            yield Specimen(name, piece.back, kind, piece.place, piece.count, reverse=True)


def _reference(game: Game, unread: list[Finding]) -> list[Piece]:
    try:
        if game.ruleset.reference.count:
            return books.deck_reference(game)
        return books.reference_pieces(game) if books.has_manuscript(game, books.REFERENCE) else []
    except PnpError as failure:
        unread += failure.findings
        return []


def _book(game: Game, unread: list[Finding]) -> Book | None:
    try:
        return books.game_book(game) if books.has_manuscript(game, books.RULEBOOK) else None
    except PnpError as failure:
        unread += failure.findings
        return None


def _doubts(game: Game, specimens: Sequence[Specimen]) -> Iterator[Finding]:
    if not game.cards.cards:
        yield error("no-cards", "there are no cards to print", game.ruleset.place_of("cards"))
    settings = game.ruleset.proof
    names = {item.layer for s in specimens if settings.ignore for item in layers_of(s.face)}
    for name in settings.ignore:
        if name not in names:
            mend = suggest(name, sorted(filter(None, names))) or "; give the layer that `name`"
            message = f"no face shows a layer called {name!r}{mend}"
            yield warning("unknown-layer", message, settings.place_of("ignore"))


def _settled(entries: Sequence[Entry]) -> list[Entry]:
    """Each fault once. A cell that was already faulted takes the spot that layout found for it."""
    spots: dict[Finding, list[Spot]] = {f: [] for f in settled(e.finding for e in entries)}
    at_cell = {f.place: f for f in reversed(spots) if f.severity == "error"}
    for finding, own in entries:
        spots[finding if finding in spots else at_cell[finding.place]] += own
    merged = (
        Entry(finding, tuple([spot for spot in own if spot.box] or own))
        for finding, own in spots.items()
    )
    return sorted(merged, key=lambda entry: _RANKS.index(entry.finding.severity))
