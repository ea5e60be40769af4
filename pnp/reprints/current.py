"""Fingerprinting a game's current cards, to compare with printed.yaml."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from operator import ne
from typing import NamedTuple

from pnp.cards.card import Card
from pnp.faces import Face, Image, Piece
from pnp.findings import Finding, Place, make_finding, plural
from pnp.layout.numbering import HELD
from pnp.layout.state import DEFAULT_BLEED
from pnp.project.face_builder import FaceBuilder
from pnp.project.game import Game, written_name
from pnp.reprints.fingerprint import print_fingerprint
from pnp.reprints.record import FORMAT, PrintedCard, PrintRecord, record_path
from pnp.values import printed

_Sides = tuple[Face, Face | None]


class CurrentCard(NamedTuple):
    """A card as the record would have it now, with the `piece_id` of the piece that prints it."""

    id: tuple[str, Place]
    card: PrintedCard


def piece_id(piece: Piece) -> tuple[str, Place]:
    return piece.name, piece.place


def _with_own_pictures(normalized: Face, real: Face) -> Face:
    """Put the real face's pictures on the normalized one, as a number may choose a picture."""
    if len(normalized.items) != len(real.items):
        return normalized
    items = tuple(
        own
        if isinstance(own.content, Image)
        and isinstance(fixed.content, Image)
        and own.content.art != fixed.content.art
        else fixed
        for fixed, own in zip(normalized.items, real.items, strict=True)
    )
    return normalized if items == normalized.items else replace(normalized, items=items)


def _format_1_faces(game: Game, normalized: Game) -> Iterator[_Sides]:
    """Lay out the faces that format 1 hashed, on which every card has the number 1."""
    for fixed, real in zip(normalized.faces.cards(), game.faces.cards(), strict=True):
        back = fixed.back and real.back and _with_own_pictures(fixed.back, real.back)
        yield _with_own_pictures(fixed.front, real.front), back


def _faces(game: Game, normalized: Game) -> Iterator[_Sides]:
    """Lay out the real faces, but with 1 where text shows the number, set size or version."""
    real = dict(zip(normalized.cards.cards, game.cards.cards, strict=True))
    real |= zip(normalized.cards.backs.values(), game.cards.backs.values(), strict=True)

    def scope(card: Card | None) -> dict[str, object]:
        if card is None:
            return game.scope()
        held = normalized.scope(card)
        return {**game.scope(real[card]), "name": held["name"], HELD: held}

    builder = FaceBuilder(
        game.source, game.resources, lambda: normalized.cards, scope, DEFAULT_BLEED
    )
    return ((piece.front, piece.back) for piece in builder.cards())


def check_old_record(game: Game, record: PrintRecord) -> tuple[Finding, ...]:
    """Say what is on the game's pieces that an earlier record doesn't hold."""
    return (() if record.format == FORMAT else _check_format_1(game)) + _note_components(
        game, record
    )


def _note_components(game: Game, record: PrintRecord) -> tuple[Finding, ...]:
    if record.components or not any(component.count for component in game.ruleset.components):
        return ()
    command = f"pnp printed {game.arguments}"
    message = f"this record has only cards; after the next {command}, it has every piece"
    return (make_finding("left-out", message, Place(game.files.label(record_path(game)))),)


def _check_format_1(game: Game) -> tuple[Finding, ...]:
    normalized = Game(game.source, game.resources, normalized=True)
    seen = cache(partial(print_fingerprint, svg_format=FORMAT))
    old, new = (
        [[face and seen(face) for face in sides] for sides in faces(game, normalized)]
        for faces in (_format_1_faces, _faces)
    )
    if not (count := sum(map(ne, old, new))):
        return ()
    message = (
        "this record is from an earlier pnp, and can't show a change to what the number or "
        f"version decides on {plural(count, 'card')}; check those by eye, and then run "
        f"pnp printed {game.arguments}"
    )
    return (make_finding("old-record", message, Place(game.files.label(record_path(game)))),)


def current_cards(game: Game, record: PrintRecord | None = None) -> list[CurrentCard]:
    """Fingerprint every card in order, then the set's reference cards, then the components.

    To compare with a `record`, they are as that holds them; an earlier one has no components.
    """
    record_format = record.format if record else FORMAT
    normalized = Game(game.source, game.resources, normalized=True)
    seen = cache(partial(print_fingerprint, svg_format=record_format))
    computed = {name for name, field in game.ruleset.fields.items() if field.compute}
    current = []
    faces = (_format_1_faces if record_format == 1 else _faces)(game, normalized)
    for card, (front_face, back), real in zip(
        normalized.cards.cards, faces, game.faces.cards(), strict=True
    ):
        texts = {n: printed(v) for n, v in card.fields.items() if n not in computed}
        own = PrintedCard(
            name=printed(written_name(card)),
            key=card.key if card.key != printed(card.name) else "",
            count=card.count,
            front=seen(front_face),
            back=seen(back) if back else None,
            fields={name: text for name, text in texts.items() if text},
        )
        current.append(CurrentCard(piece_id(real), own))
    if game.ruleset.reference.count:
        from pnp.project.books import reference_cards_in_set

        for piece in reference_cards_in_set(normalized):
            front, reverse = seen(piece.front), seen(piece.back) if piece.back else None
            own = PrintedCard(
                name=piece.name, reference=True, count=piece.count, front=front, back=reverse
            )
            current.append(CurrentCard(piece_id(piece), own))
    for piece in all_components(normalized) if record is None or record.components else ():
        own = PrintedCard(
            name=piece.name,
            component=piece.component,
            count=piece.count,
            front=seen(piece.front),
            back=seen(piece.back) if piece.back else None,
        )
        current.append(CurrentCard(piece_id(piece), own))
    return current


def all_components(game: Game, bleed: float | None = None) -> list[Piece]:
    return [piece for group in game.faces_with(bleed).components().values() for piece in group]
