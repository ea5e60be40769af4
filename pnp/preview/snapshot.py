"""A snapshot: a loaded game and its cached card layouts."""

import string
import uuid
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from pnp.cards.card import Card
from pnp.faces import Face, Piece
from pnp.findings import Finding, Place, PnpError, make_finding, merge_findings
from pnp.jobs.selection import select_cards
from pnp.pieces import piece_faces, piece_findings
from pnp.preview.other_parts import OTHER_CHECKS
from pnp.preview.pictures import face_json, picture_name
from pnp.project.game import Game
from pnp.project.layout_cache import layout_keys
from pnp.proof.checks import find_quick_flaws
from pnp.translations.phrases import CARDS

_KEPT_FACES = 500


def exception_findings(failure: Exception) -> tuple[Finding, ...]:
    if isinstance(failure, PnpError):
        return failure.findings
    fault = f"{type(failure).__name__}: {failure}"
    message = f"pnp failed through a fault of its own ({fault}); please report it"
    return (make_finding("internal-error", message),)


def _row_of(place: Place) -> object:
    return place.file, place.sheet, (place.cell or "").lstrip(string.ascii_uppercase)


@dataclass(eq=False)
class LaidOutCard:
    """A card that has been laid out. It has no `piece` if not even its template could be chosen."""

    piece: Piece | None
    findings: tuple[Finding, ...]

    @cached_property
    def sides(self) -> dict[str, tuple[str, Face]]:
        """Its front and back, each with its fingerprint."""
        faces = {"front": self.piece.front, "back": self.piece.back} if self.piece else {}
        return {side: (picture_name(face), face) for side, face in faces.items() if face}


class Snapshot:
    """A loaded game whose cards are laid out when first asked for, or taken over from `last`.

    `cards` are by their layout keys. Making one raises `PnpError` if the game can't be shown.
    """

    def __init__(
        self, game: Game, last: "Snapshot | None", paced: Callable[[list[Card]], Iterable[Card]]
    ) -> None:
        self.name, self.game = uuid.uuid4().hex, game
        self.checked = False  # whether every card has been laid out
        cards = select_cards(game)
        game.faces.check_templates()  # so that a broken one stops the snapshot, not each card
        self.cards = layout_keys(game, paced(cards))
        self.listed = cards
        kept = last.laid_out if last else {}
        self.laid_out: dict[str, LaidOutCard] = {k: kept[k] for k in self.cards if k in kept}
        # The page keeps the pictures' names, and may ask again at another size.
        same = last and last.game.resources.revision == game.resources.revision
        self.faces: dict[str, Face] = last.faces if last and same else {}
        if last and not same:  # for the pictures that the page has yet to ask for
            self.faces = dict(list(last.faces.items())[-_KEPT_FACES:])
        self._others: list[Finding] = []

    def other_checks(self) -> Iterator[Callable[[], None]]:
        """Yield the work of finding what is wrong with all that isn't a card."""

        def run(find: Callable[[Game], Iterable[Finding]]) -> None:
            try:
                self._others += find(self.game)
            except Exception as failure:  # one part must not stop the others
                self._others += exception_findings(failure)

        return (partial(run, find) for find in OTHER_CHECKS)

    def lay_out(self, key: str) -> LaidOutCard:
        if key not in self.laid_out:
            try:
                piece = self.game.faces.card(self.cards[key])
                self.laid_out[key] = LaidOutCard(piece, self._check(self.cards[key], piece))
            except Exception as failure:  # one card must not stop the others
                self.laid_out[key] = LaidOutCard(None, exception_findings(failure))
        return self.laid_out[key]

    def _check(self, card: Card, piece: Piece) -> tuple[Finding, ...]:
        ruleset = self.game.ruleset
        if not ruleset.look_of(card.pile).front:  # there is no template to mend
            return tuple(piece_findings([piece]))
        flaws = (find_quick_flaws(face, ruleset.proof) for face in piece_faces([piece]))
        return tuple(flaw.finding for own in flaws for flaw in own)

    def faces_json(self, key: str) -> dict[str, object]:
        """Describe the card's faces for the page, which can ask for their pictures from now on."""
        sides = self.lay_out(key).sides
        self.faces.update(sides.values())
        return {side: face_json(face, name) for side, (name, face) in sides.items()}

    @cached_property
    def _rows(self) -> dict[object, int]:
        rows = {_row_of(card.place): index for index, card in enumerate(self.cards.values())}
        for phrase in self.game.edition.phrases if self.game.edition else ():
            own = _row_of(phrase.original.place)
            if phrase.row and phrase.original.sheet == CARDS and own in rows:
                rows.setdefault(_row_of(phrase.row.place), rows[own])
        return rows

    def position_of(self, place: Place) -> int | None:
        """Give the position of the card whose row, or row of translations, has this place."""
        return self._rows.get(_row_of(place)) if place.cell else None

    def findings(self) -> dict[Finding, list[int]]:
        """Give all that is known to be wrong so far, with the positions of the cards concerned."""
        found = {
            finding: [] if (at := self.position_of(finding.place)) is None else [at]
            for finding in (*self.game.cards.findings, *self._others)
        }
        for index, key in enumerate(self.cards):
            for finding in self.laid_out[key].findings if key in self.laid_out else ():
                if (concerned := found.setdefault(finding, []))[-1:] != [index]:
                    concerned.append(index)
        return {finding: found[finding] for finding in merge_findings(found)}
