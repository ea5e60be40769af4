"""A game's templates applied to its cards and components."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pnp.cards.card import Card
from pnp.expressions.language import KnownNames
from pnp.faces import Face, Flaw, Piece
from pnp.findings import Finding, InputError, Place, PnpError, error, unique_findings
from pnp.geometry import Outline
from pnp.layout.components import Component
from pnp.layout.compose import compose_face
from pnp.layout.state import DEFAULT_BLEED, LayoutResources
from pnp.layout.template import (
    FaceTemplate,
    TemplateChoice,
    build_template,
    choose_template,
    load_template,
)
from pnp.progress import track
from pnp.settings.yaml import read_yaml
from pnp.units import MM, Size

if TYPE_CHECKING:
    from pnp.project.game import Game


class FaceBuilder:
    """A mistake in a template raises `PnpError`; one in a card is a flaw on its face."""

    def __init__(self, game: "Game", bleed: float = DEFAULT_BLEED) -> None:
        self.game = game
        ruleset = game.ruleset
        self.resources = LayoutResources(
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
            vocabulary = vocabulary.with_names(*game.cards.labels)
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
            raise PnpError(*unique_findings([*findings, *game.cards.findings]))
        if not game.ruleset.front:
            from pnp.layout.playtest import write_playtest_template

            text = write_playtest_template(game.cards, game.ruleset.size)
            templates[None] = build_template(read_yaml(text.encode(), "the playtest layout"))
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
        return [self.card(card) for card in track(chosen, "Laying out cards")]

    def _choose_template(
        self, choices: Sequence[TemplateChoice], scope: Mapping[str, object]
    ) -> str | None:
        try:
            return choose_template(choices, scope)
        except InputError as problem:
            raise PnpError(problem.at(choices[0].place_of())) from None

    def _front(self, card: Card, scope: Mapping[str, object]) -> Face:
        ruleset, templates = self.game.ruleset, self._card_templates
        template = templates.get(self._choose_template(ruleset.front, scope))
        if template is None:
            message = f"{card.name}: no `front` template is for this card; add one without a `when`"
            return self._blank_face(ruleset.size, error("no-template", message, card.place))
        return compose_face(template, ruleset.size, scope, self.resources, card)

    def _back(self, card: Card, scope: Mapping[str, object], size: Size) -> Face | None:
        name = self._choose_template(self.game.ruleset.back, scope)
        if name is None:
            return None
        template = self._card_templates[name]
        if template.size not in (None, size):
            message = (
                f"{card.name}: its back is {template.size} but its front is {size}; make them agree"
            )
            return self._blank_face(
                size, error("size-mismatch", message, template.place_of("size"))
            )
        names = sorted(template.names & scope.keys() - self.game.ruleset.tables.keys())
        values = [scope[n] for n in names if n != "game"]
        if not all(type(value) in (str, int, bool, type(None)) for value in values):
            return compose_face(template, size, scope, self.resources, card)
        key = name, size, repr(values)
        if key not in self._backs or self._backs[key].flaws:
            self._backs[key] = compose_face(template, size, scope, self.resources, card)
        return self._backs[key]

    def _blank_face(self, size: Size, finding: Finding) -> Face:
        return Face(size, (), self.resources.bleed, flaws=(Flaw(finding),))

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
        vocabulary = KnownNames().with_types({n: known.type_of(n) for n in shared}).with_names(*own)
        if findings := template.check(vocabulary):
            raise PnpError(*unique_findings(findings))
        if template.size not in (None, size):
            message = f"this template is {template.size}, but is used at {size}; remove its `size`"
            raise PnpError(error("size-mismatch", message, template.place_of("size")))
        return compose_face(template, size, {**shared, **own}, self.resources, die=die)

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


def piece_findings(pieces: Iterable[Piece]) -> Iterator[Finding]:
    for piece in pieces:
        for face in filter(None, (piece.front, piece.back)):
            yield from (flaw.finding for flaw in face.flaws)
