"""One good reading of a game, which keeps from the one before it all that hasn't changed."""

import uuid
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pnp.assets.library import PICTURE_SUFFIXES
from pnp.cards.card import Card, CardView
from pnp.expressions.values import show
from pnp.faces import Face, Piece
from pnp.files.cache import digest
from pnp.findings import Finding, Place, PnpError, error
from pnp.jobs.outputs import merge_findings
from pnp.preview.pictures import face_json, picture_name
from pnp.project.face_builder import piece_findings
from pnp.project.game import RULESET, SPREADSHEET_SUFFIXES, Game
from pnp.proof.checks import find_quick_flaws

# What may change without touching the templates, the art and the fonts; each keeps less.
_BESIDE_TEMPLATES = {*SPREADSHEET_SUFFIXES, ".md", ".txt"}
_BESIDE_ART = {*_BESIDE_TEMPLATES, ".yaml", ".yml"}
_BESIDE_FONTS = {*_BESIDE_ART, *PICTURE_SUFFIXES}


def exception_findings(failure: Exception) -> tuple[Finding, ...]:
    if isinstance(failure, PnpError):
        return failure.findings
    message = (
        f"pnp failed through a fault of its own ({type(failure).__name__}: {failure}); "
        "please report it"
    )
    return (error("internal-error", message),)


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
    """Raises `PnpError` if the game can't be shown. Cards are laid out when first asked for.

    A card's recipe names all that its faces are made from, so equal recipes share one layout.
    `same_templates` says that the templates, art and fonts are those of `last`.
    """

    def __init__(
        self,
        game: Game,
        cards: Sequence[Card],
        last: "Snapshot | None" = None,
        same_templates: bool = False,
    ) -> None:
        self.name = uuid.uuid4().hex
        self.game = game
        self.checked = False  # whether every card has been laid out
        self.template_revision: str = (
            last.template_revision if last and same_templates else self.name
        )
        game.faces.cards([])  # so that a broken template stops the edition, not each card
        shared = digest(self.template_revision, _whole_set(game))
        self.cards = {digest(shared, _inputs(game, card)): card for card in cards}
        kept = last.laid_out if last else {}
        self.laid_out: dict[str, LaidOutCard] = {r: kept[r] for r in self.cards if r in kept}
        # The page keeps the pictures' names with their recipes, and may ask again at another size.
        self.faces: dict[str, Face] = last.faces if last and same_templates else {}

    def lay_out(self, recipe: str) -> LaidOutCard:
        if recipe not in self.laid_out:
            try:
                piece = self.game.faces.card(self.cards[recipe])
                self.laid_out[recipe] = LaidOutCard(piece, self._check(piece))
            except Exception as failure:  # one card must not stop the others
                self.laid_out[recipe] = LaidOutCard(None, exception_findings(failure))
        return self.laid_out[recipe]

    def _check(self, piece: Piece) -> tuple[Finding, ...]:
        ruleset = self.game.ruleset
        if not ruleset.front:  # there is no template to mend
            return tuple(piece_findings([piece]))
        faces = filter(None, (piece.front, piece.back))
        return tuple(
            flaw.finding for face in faces for flaw in find_quick_flaws(face, ruleset.proof)
        )

    def faces_json(self, recipe: str) -> dict[str, object]:
        """The card's faces as the page gets them. Their pictures can be asked for from now on."""
        sides = self.lay_out(recipe).sides
        self.faces.update(sides.values())
        return {side: face_json(face, name) for side, (name, face) in sides.items()}

    @cached_property
    def _rows(self) -> dict[Place, int]:
        return {
            place: index
            for index, card in enumerate(self.cards.values())
            for place in (card.place, *card.places.values())
        }

    def findings(self) -> dict[Finding, list[int]]:
        """All that is known to be wrong so far, with the positions of the cards concerned."""
        found = {
            finding: [self._rows[finding.place]] if finding.place in self._rows else []
            for finding in self.game.cards.findings
        }
        for index, recipe in enumerate(self.cards):
            for finding in self.laid_out[recipe].findings if recipe in self.laid_out else ():
                if (concerned := found.setdefault(finding, []))[-1:] != [index]:
                    concerned.append(index)
        return {finding: found[finding] for finding in merge_findings(found)}


def inherit(game: Game, last: Game, changed: Collection[Path]) -> bool:
    """Give `game` the fonts, art and templates of `last` that no changed file can have touched.

    Says whether that was all of them.
    """
    kinds = {"" if path.name == RULESET else path.suffix.lower() for path in changed}
    if not kinds <= _BESIDE_FONTS:
        return False
    last.files.listed.clear()
    last.files.opened |= game.files.opened
    game.files, game.fonts = last.files, last.fonts
    if kinds <= _BESIDE_ART:
        game.art = last.art
    # The playtest layout is made from the cards, and a folder of pictures has no templates.
    if kinds <= _BESIDE_TEMPLATES and game.ruleset.front:
        game.faces.resources, game.faces._templates = last.faces.resources, last.faces._templates
    return kinds <= _BESIDE_TEMPLATES


def _inputs(game: Game, card: Card) -> object:
    scope = game.scope(card)
    values = {name: _exact(scope[name]) for name in scope if name not in game.ruleset.tables}
    return values, card.name, card.count, card.place, card.places


def _exact(value: object) -> object:
    """The value with the way that it prints. A card that is referred to is just its name."""
    if isinstance(value, tuple | list):
        return [_exact(item) for item in value]
    if isinstance(value, Mapping) and not isinstance(value, CardView):
        return {key: _exact(item) for key, item in value.items()}
    return repr(value), show(value, styled=True)


def _whole_set(game: Game) -> object:
    """What a card's faces may take from other cards: the playtest layout, or referred cards."""
    if not game.ruleset.front:
        from pnp.layout.playtest import write_playtest_template

        return write_playtest_template(game.cards, game.ruleset.size)
    links = [name for name, field in game.ruleset.fields.items() if field.type == "reference"]
    held = [card.fields.get(name) for card in game.cards.cards for name in links]
    views = [view for value in held for view in (value if isinstance(value, tuple) else [value])]
    return [_exact(dict(view)) for view in views if isinstance(view, CardView)]
