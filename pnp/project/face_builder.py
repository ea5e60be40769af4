"""The face builder, which applies a game's templates to its cards and components."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pnp.cards.card import Card, CardSet
from pnp.expressions.language import KnownNames
from pnp.faces import Face, Flaw, Piece
from pnp.findings import (
    Finding,
    Place,
    PnpError,
    job_error,
    make_finding,
    unique_findings,
)
from pnp.geometry import Outline
from pnp.layout.components import Component
from pnp.layout.compose import compose_face
from pnp.layout.template import FaceTemplate, build_template, choose_template
from pnp.progress import track
from pnp.project.card_source import CardSource
from pnp.project.component_builder import lay_out_component
from pnp.project.resources import Resources
from pnp.settings.yaml import read_yaml
from pnp.units import MM, Size
from pnp.values import StyledText, printed, value_key


class FaceBuilder:
    """Lays out a game's cards and other pieces, each once.

    A mistake in a template raises `PnpError`; one in a card is a flaw on its face.
    """

    def __init__(
        self,
        source: CardSource,
        resources: Resources,
        card_set: Callable[[], CardSet],
        scope: Callable[[Card | None], Mapping[str, object]],
        bleed: float,
    ) -> None:
        self._source, self._ruleset, self._load = source, source.ruleset, resources.template
        self._card_set, self._scope, self.bleed = card_set, scope, bleed
        self.resources = resources.for_layout(self.bleed)
        self._templates: dict[str | None, FaceTemplate] = {}
        self._pieces: dict[Card, Piece] = {}
        self._resources, self._components = resources, dict[int, list[Piece]]()
        self._backs: dict[object, Face] = {}

    def check_templates(self) -> None:
        """Load every template that a card might get, and raise all their mistakes at once."""
        if self._templates:
            return
        ruleset, templates, findings = self._ruleset, dict(self._templates), list[Finding]()
        vocabulary = ruleset.vocabulary()
        if not ruleset.fields:
            vocabulary = vocabulary.with_names(*self._card_set().labels)
        looks = ruleset.looks().values()
        for key, choices in (
            (key, getattr(look, key)) for look in looks for key in ("front", "back")
        ):
            for choice in choices:
                findings += choice.when.check(vocabulary) if choice.when else []
                place = choice.place_of() if choice.place_of().file else ruleset.place_of(key)
                try:
                    templates[choice.template] = self._load(choice.template, place)
                    findings += templates[choice.template].check(vocabulary)
                except PnpError as failure:
                    findings += failure.findings
        if findings:
            raise PnpError(*unique_findings([*findings, *self._card_set().findings]))
        if not ruleset.front and self._source.tables:
            from pnp.layout.playtest import write_playtest_template

            text = write_playtest_template(self._card_set(), ruleset.size)
            templates[None] = build_template(read_yaml(text.encode(), "the playtest layout"))
        self._templates = templates

    def card(self, card: Card) -> Piece:
        """Lay out a card's faces, as a piece with its quantity."""
        if finished := self._source.finished_pieces([card], self.bleed):
            return finished[0]
        if card not in self._pieces:
            self.check_templates()
            scope = self._scope(card)
            front = self._front(card, scope)
            other = self._card_set().backs.get(card) if self._ruleset.back_from else None
            back = (
                self._front(other, self._scope(other))
                if other
                else self._back(card, scope, front.size)
            )
            name, pile = printed(card.name), printed(card.pile)
            self._pieces[card] = Piece(name, front, back, card.count, card.place, pile)
        return self._pieces[card]

    def cards(self, cards: Sequence[Card] | None = None) -> list[Piece]:
        """Lay out these cards, or the whole set. A broken template is reported even with none."""
        cards = self._card_set().cards if cards is None else cards
        if (finished := self._source.finished_pieces(cards, self.bleed)) is not None:
            return finished
        self.check_templates()
        return [self.card(card) for card in track(cards, "Laying out cards")]

    def copies(self, counts: Mapping[Card, int]) -> list[Piece]:
        """Lay out these cards, each as a piece of so many copies."""
        pieces = zip(self.cards(list(counts)), counts.values(), strict=True)
        return [replace(piece, count=count) for piece, count in pieces]

    def _front(self, card: Card, scope: Mapping[str, object]) -> Face:
        look = self._ruleset.look_of(card.pile)
        template = self._templates.get(choose_template(look.front, scope))
        if template is None:
            message = "no `front` template is for this card; add one without a `when`"
            return self._blank(card, look.size, "no-template", message, card.place)
        return compose_face(template, look.size, scope, self.resources, card, is_front=True)

    def _back(self, card: Card, scope: Mapping[str, object], size: Size) -> Face | None:
        name = choose_template(self._ruleset.look_of(card.pile).back, scope)
        if name is None:
            return None
        template = self._templates[name]
        if template.size not in (None, size):
            message = f"its back is {template.size} but its front is {size}; make them agree"
            return self._blank(card, size, "size-mismatch", message, template.place_of("size"))
        names = sorted(template.names & scope.keys() - self._ruleset.tables.keys())
        values = [scope[n] for n in names if n != "game"]
        if not all(type(value) in (str, StyledText, int, bool, type(None)) for value in values):
            return compose_face(template, size, scope, self.resources, card)
        key = name, size, value_key(values, id)
        if key not in self._backs or self._backs[key].flaws:
            self._backs[key] = compose_face(template, size, scope, self.resources, card)
        return self._backs[key]

    def _blank(self, card: Card, size: Size, code: str, message: str, place: Place) -> Face:
        finding = make_finding(code, f"{card.name}: {message}", place)
        return Face(size, (), self.bleed, flaws=(Flaw(finding),))

    def face(
        self,
        name: str,
        size: Size,
        place: Place,
        values: Mapping[str, object] = {},
        die: Outline | None = None,
    ) -> Face:
        """Lay out a template that isn't a card's (a token, a cover), asked for at `place`."""
        template = self._load(name, place)
        scope = self.face_scope(template, size, values)
        return compose_face(template, size, scope, self.resources, die=die)

    def face_scope(
        self, template: FaceTemplate, size: Size, values: Mapping[str, object]
    ) -> dict[str, object]:
        """Give what a template that isn't a card's sees, or raise `PnpError` if it asks for more.

        It sees `game`, the ruleset's tables, `values`, and `width` and `height` in mm: those of
        the template's `design_size`, or else of the face.
        """
        known = self._ruleset.vocabulary()
        width, height = (round(side / MM, 4) for side in template.design_size or size)
        own = {"width": width, "height": height, **values}
        shared = self._scope(None)
        vocabulary = KnownNames().with_types({n: known.type_of(n) for n in shared}).with_names(*own)
        if findings := template.check(vocabulary):
            raise PnpError(*unique_findings(findings))
        if template.size not in (None, size):
            message = f"this template is {template.size}, but is used at {size}; remove its `size`"
            raise job_error("size-mismatch", message, template.place_of("size"))
        return {**shared, **own}

    def component(self, component: Component) -> list[Piece]:
        """Lay out a component: one piece, one for each row of its sheet, or a die's sides."""
        if id(component) not in self._components:
            number = [id(each) for each in self._ruleset.components].index(id(component))
            place = self._ruleset.place_of("components", number)
            self._components[id(component)] = lay_out_component(
                component, place, self._source, self._resources, self.resources, self.face_scope
            )
        return self._components[id(component)]

    def components(self) -> dict[str, list[Piece]]:
        """Lay out the game's other pieces, by the name of the file that they go to."""
        files: dict[str, list[Piece]] = {}
        for component in self._ruleset.components:
            if component.count and (pieces := self.component(component)):
                files.setdefault(component.file, []).extend(pieces)
        return files
