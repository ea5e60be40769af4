"""`pnp proof`: checking a game's cards, backs, components, reference cards and book."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TypeVar

from pnp.cards.card import Card
from pnp.faces import Piece
from pnp.files.output import write_atomic
from pnp.findings import Finding, Place, PnpError, make_finding, merge_findings, plural, suggest
from pnp.jobs.outputs import display_path, output_pdf
from pnp.jobs.report import Report
from pnp.jobs.selection import no_cards_error
from pnp.paint.pdf import render_pdf
from pnp.project import books
from pnp.project.face_builder import FaceBuilder
from pnp.project.game import Game
from pnp.project.game_facts import list_own_words, read_cell_texts
from pnp.proof.checks import check_faces
from pnp.proof.document import build_proof_document
from pnp.proof.face_spelling import check_spelling
from pnp.proof.fonts import find_unembedded_fonts
from pnp.proof.grouping import FindingSpot, GroupedFinding, group_results
from pnp.proof.keywords import find_unexplained_keywords
from pnp.proof.model import FaceKind, ProofFace, layers_of
from pnp.proof.summary import describe_faces, verdict

T = TypeVar("T")
_SEVERITY_ORDER = ("error", "warning", "note")


def proof_game(game: Game, output: Path | None = None, strict: bool = False) -> Report:
    """Check the game and write its proof, whatever it finds. With `strict`, warnings are errors."""
    path = output_pdf(game, output, "proof.pdf")
    proofed, entries = check_game(game)
    for index, (found, spots) in enumerate(entries):
        if strict and found.severity == "warning":
            entries[index] = GroupedFinding(replace(found, severity="error"), spots)

    def render() -> tuple[bytes, int]:
        settings, paper = game.ruleset.proof, game.ruleset.paper
        document = build_proof_document(game.title, proofed, entries, settings, paper, game.fonts)
        return render_pdf(document), len(document.pages)

    pdf, pages = render()
    if loose := find_unembedded_fonts(pdf, game.ruleset.place_of("font")):
        entries[:0] = map(GroupedFinding, loose)
        pdf, pages = render()
    write_atomic(path, pdf)
    findings = tuple(entry.finding for entry in entries)
    summary = (
        f"{game.title}: checked {describe_faces(proofed)}. {verdict(findings)}.",
        f"{display_path(path)}: {plural(pages, 'page')}",
    )
    return Report(findings, (path,), summary=summary)


def check_game(game: Game) -> tuple[list[ProofFace], list[GroupedFinding]]:
    """Collect every distinct face of the game, and find all that is wrong, the worst first."""
    settings = game.ruleset.proof
    faces, unread = game.faces_with(settings.bleed), list[Finding]()
    proofed = list(_card_faces(game.cards.cards, faces))
    proofed += _piece_faces(list(chain(*faces.components().values())), "component")
    reference = _unless_unreadable(game, books.REFERENCE, books.reference_cards, unread)
    proofed += _piece_faces(reference or (), "reference card")
    if book := _unless_unreadable(game, books.RULEBOOK, books.typeset_rulebook, unread):
        place = Place(game.files.label(books.find_manuscript(game, books.RULEBOOK)))
        place = Place(game.ruleset.rulebook.file) if game.ruleset.rulebook.file else place
        pages = (replace(face, bleed=book.bleed) for face in book.faces)  # only that is printed
        proofed += (ProofFace(f"Page {n}", face, "page", place) for n, face in enumerate(pages, 1))
    spots = {cell: (FindingSpot(each),) for each in proofed for cell in each.cells}
    entries = [GroupedFinding(found, spots.get(found.place, ())) for found in game.cards.findings]
    entries += group_results(proofed, check_faces([each.face for each in proofed], settings))
    if book:
        entries += find_unexplained_keywords(proofed, game.ruleset.keywords(), book.explained)
    if settings.spelling:
        names, place = list_own_words(game), game.ruleset.place_of("language")
        cells = read_cell_texts(game)
        entries += check_spelling(proofed, cells, names, game.ruleset.language, settings, place)
    entries += map(GroupedFinding, game.messages.findings)
    entries += map(GroupedFinding, (*unread, *game.fonts.findings, *_check_settings(game, proofed)))
    return proofed, _merge_entries(entries)


def _card_faces(cards: Sequence[Card], faces: FaceBuilder) -> Iterator[ProofFace]:
    backs = dict[object, list[Piece]]()
    for card, piece in zip(cards, faces.cards(), strict=True):
        cells = frozenset((card.place, *card.places.values()))
        yield ProofFace(piece.name, piece.front, "card", card.place, card.count, cells=cells)
        if back := piece.back:
            drawn = tuple(item[:5] for item in back.items)
            backs.setdefault((back.size, drawn), []).append(piece)
    for first, *others in backs.values():
        assert first.back
        name = "Back" if len(backs) == 1 else f"Back of {first.name}{' and others' * bool(others)}"
        yield ProofFace(name, first.back, "back", first.place, uses=1 + len(others))


def _piece_faces(pieces: Sequence[Piece], kind: FaceKind) -> Iterator[ProofFace]:
    for piece in pieces:
        yield ProofFace(piece.name, piece.front, kind, piece.place, piece.count)
        if piece.back and piece.back.items != piece.front.items:
            name = f"{piece.name}, back"
            yield ProofFace(name, piece.back, kind, piece.place, piece.count, is_reverse=True)


def _unless_unreadable(
    game: Game, name: str, typeset: Callable[[Game], T], unread: list[Finding]
) -> T | None:
    """Typeset a manuscript that the game has or needs, or add to `unread` why it can't be."""
    needed = name == books.REFERENCE and game.ruleset.reference.count
    try:
        return typeset(game) if needed or books.has_manuscript(game, name) else None
    except PnpError as failure:
        unread += failure.findings
        return None


def _check_settings(game: Game, proofed: Sequence[ProofFace]) -> Iterator[Finding]:
    if not game.cards.cards:
        yield no_cards_error(game)
    settings = game.ruleset.proof
    names = {item.layer for s in proofed if settings.ignore for item in layers_of(s.face)}
    for name in settings.ignore:
        if name not in names:
            hint = suggest(name, sorted(filter(None, names))) or "; give the layer that `name`"
            message = f"no face shows a layer called {name!r}{hint}"
            yield make_finding("unknown-layer", message, settings.place_of("ignore"), "warning")


def _merge_entries(entries: Sequence[GroupedFinding]) -> list[GroupedFinding]:
    """Remove duplicates. A cell that was faulted already takes the spot that layout found."""
    spots = {found: list[FindingSpot]() for found in merge_findings(e.finding for e in entries)}
    at_cell = {f.place: f for f in reversed(spots) if f.severity == "error"}
    for finding, own in entries:
        spots[finding if finding in spots else at_cell[finding.place]] += own
    merged = (
        GroupedFinding(finding, tuple([spot for spot in own if spot.box] or own))
        for finding, own in spots.items()
    )
    return sorted(merged, key=lambda entry: _SEVERITY_ORDER.index(entry.finding.severity))
