"""A game's templates applied to its cards and components."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pnp.cards.card import Card
from pnp.expressions.language import Vocabulary
from pnp.findings import Finding, Place, PnpError, Problem, distinct, error
from pnp.geometry import Outline
from pnp.layout.components import Component
from pnp.layout.compose import compose
from pnp.layout.context import BLEED, Studio
from pnp.layout.face import Face, Flaw, Piece
from pnp.layout.template import Choice, FaceTemplate, choose, load_template, template_from
from pnp.progress import tracked
from pnp.settings.yaml import read_yaml
from pnp.units import MM, Size

if TYPE_CHECKING:
    from pnp.project.game import Game


class Faces:
    """A mistake in a template raises `PnpError`; one in a card is a flaw on its face."""

    def __init__(self, game: "Game", bleed: float = BLEED) -> None:
        self.game = game
        ruleset = game.ruleset
        self.studio = Studio(
            game.art,
            game.fonts,
            ruleset.font,
            ruleset.language,
            ruleset.keywords(),
            bleed,
        )
        self._templates: dict[str, FaceTemplate] = {}
        self._pieces: dict[Card, Piece] = {}
        self._backs: dict[object, Face] = {}

    def template(self, name: str, place: Place) -> FaceTemplate:
        if name not in self._templates:
            homes = (self.game.folder, "templates")
            self._templates[name] = load_template(name, self.game.files, homes, place)
        return self._templates[name]

    @cached_property
    def _card_templates(self) -> dict[str | None, FaceTemplate]:
        """Every template that a card might get, all checked at once."""
        game, templates, findings = self.game, dict[str | None, FaceTemplate](), list[Finding]()
        vocabulary = game.ruleset.vocabulary()
        if not game.ruleset.fields:
            vocabulary = vocabulary.plus(*game.cards.labels)
        for key, choices in ("front", game.ruleset.front), ("back", game.ruleset.back):
            for choice in choices:
                findings += choice.when.check(vocabulary) if choice.when else []
                place = choice.place_of() if choice.place_of().file else game.ruleset.place_of(key)
                try:
                    templates[choice.template] = self.template(choice.template, place)
                    findings += templates[choice.template].check(vocabulary)
                except PnpError as failure:
                    findings += failure.findings
        if findings:
            raise PnpError(*distinct([*findings, *game.cards.findings]))
        if not game.ruleset.front:
            from pnp.layout.playtest import playtest_template

            text = playtest_template(game.cards, game.ruleset.size)
            templates[None] = template_from(read_yaml(text.encode(), "the playtest layout"))
        return templates

    def card(self, card: Card) -> Piece:
        """The card's faces, with its quantity."""
        if card not in self._pieces:
            ruleset, scope = self.game.ruleset, self.game.scope(card)
            front = self._front(card, scope)
            back = self._back(card, scope, front.size) if ruleset.back else None
            self._pieces[card] = Piece(card.name, front, back, card.count, card.place)
        return self._pieces[card]

    def cards(self, cards: Sequence[Card] | None = None) -> list[Piece]:
        """The faces of these cards, or of the whole set."""
        self._card_templates  # noqa: B018 - a broken template is reported even with no card to print
        chosen = self.game.cards.cards if cards is None else cards
        return [self.card(card) for card in tracked(chosen, "Laying out cards")]

    def _choice(self, choices: Sequence[Choice], scope: Mapping[str, object]) -> str | None:
        try:
            return choose(choices, scope)
        except Problem as problem:
            raise PnpError(problem.at(choices[0].place_of())) from None

    def _front(self, card: Card, scope: Mapping[str, object]) -> Face:
        ruleset, templates = self.game.ruleset, self._card_templates
        template = templates.get(self._choice(ruleset.front, scope))
        if template is None:
            message = f"{card.name}: no `front` template is for this card; add one without a `when`"
            return self._blank(ruleset.size, error("no-template", message, card.place))
        return compose(template, ruleset.size, scope, self.studio, card)

    def _back(self, card: Card, scope: Mapping[str, object], size: Size) -> Face | None:
        name = self._choice(self.game.ruleset.back, scope)
        if name is None:
            return None
        template = self._card_templates[name]
        if template.size not in (None, size):
            message = (
                f"{card.name}: its back is {template.size} but its front is {size}; make them agree"
            )
            return self._blank(size, error("size-mismatch", message, template.place_of("size")))
        names = sorted(template.names & scope.keys() - self.game.ruleset.tables.keys())
        values = [scope[n] for n in names if n != "game"]
        if not all(type(value) in (str, int, bool, type(None)) for value in values):
            return compose(template, size, scope, self.studio, card)
        key = name, size, repr(values)
        if key not in self._backs or self._backs[key].flaws:
            self._backs[key] = compose(template, size, scope, self.studio, card)
        return self._backs[key]

    def _blank(self, size: Size, finding: Finding) -> Face:
        return Face(size, (), self.studio.bleed, flaws=(Flaw(finding),))

    def face(
        self,
        name: str,
        size: Size,
        place: Place,
        values: Mapping[str, object] = {},
        die: Outline | None = None,
    ) -> Face:
        """A template that isn't a card's (a token, a cover), asked for at `place`.

        It sees `game`, the ruleset's tables, `values`, and the face's `width` and `height` in mm.
        """
        template, known = self.template(name, place), self.game.ruleset.vocabulary()
        own = {"width": round(size.width / MM, 4), "height": round(size.height / MM, 4), **values}
        shared = self.game.scope()
        vocabulary = Vocabulary().having({n: known.shape(n) for n in shared}).plus(*own)
        if findings := template.check(vocabulary):
            raise PnpError(*distinct(findings))
        if template.size not in (None, size):
            message = f"this template is {template.size}, but is used at {size}; remove its `size`"
            raise PnpError(error("size-mismatch", message, template.place_of("size")))
        return compose(template, size, {**shared, **own}, self.studio, die=die)

    def component(self, component: Component) -> Piece:
        values = {"name": component.name, **component.values}
        place = self.game.ruleset.place_of(
            "components", self.game.ruleset.components.index(component)
        )
        front, back = (
            self.face(name, component.size, place, values, component.die) if name else None
            for name in (component.front, component.back)
        )
        assert front
        return Piece(component.name, front, back, component.count, place)

    def components(self) -> dict[str, list[Piece]]:
        """The game's other pieces, by the name of the file that they go to."""
        files: dict[str, list[Piece]] = {}
        for component in self.game.ruleset.components:
            if component.count:
                files.setdefault(component.file, []).append(self.component(component))
        return files


def flaws_of(pieces: Iterable[Piece]) -> Iterator[Finding]:
    for piece in pieces:
        for face in filter(None, (piece.front, piece.back)):
            yield from (flaw.finding for flaw in face.flaws)
