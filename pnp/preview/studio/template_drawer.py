"""Drawing one face from a template as it is this moment, without waiting for the whole game."""

import threading
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pnp.cards.stats import countable_items
from pnp.editing.template_source import TemplateSource
from pnp.faces import Face
from pnp.findings import PnpError, job_error, unique_findings
from pnp.layout.compose import compose_face
from pnp.layout.ruler import Ruler
from pnp.layout.state import DEFAULT_BLEED, TracedLayer
from pnp.preview.snapshot import Snapshot
from pnp.preview.studio.targets import DesignTarget, cards_of, hardest_cards, list_targets
from pnp.project.game import Game
from pnp.project.resources import Resources
from pnp.values import show

Read = Callable[[str], bytes]

_MAX_KEPT = 12


@dataclass(eq=False)
class DrawnFace:
    """A face, the template that it came from, and where each copy of each layer lies on it."""

    target: DesignTarget
    card: int | None
    source: TemplateSource
    face: Face
    copies: dict[str, list[TracedLayer]]

    @cached_property
    def first_copies(self) -> dict[str, TracedLayer]:
        return {name: copies[0] for name, copies in self.copies.items()}

    @property
    def ruler(self) -> Ruler:
        template, size = self.source.template, self.face.size
        return Ruler.fitting(template.design_size or size, size, template.dpi, template.min_size)


class TemplateDrawer:
    """Draws with art and fonts of its own, so that it needs only its own `lock`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.game: Game = snapshot.game
        self.cards = snapshot.listed
        self.targets = {target.id: target for target in list_targets(self.game)}
        self.resources = Resources(self.game.source)
        self.lock = threading.Lock()
        self._sources: list[tuple[str, list[bytes], TemplateSource]] = []
        self._drawn: dict[tuple[str, int | None, TemplateSource], DrawnFace] = {}
        self._values: dict[str, list[str]] = {}
        self._cards: dict[str, tuple[list[int], dict[int, str]]] = {}

    def suits(self, snapshot: Snapshot) -> bool:
        """Whether nothing but templates and books has changed since this was made."""
        game = snapshot.game
        return game.source is self.game.source and game.resources.art is self.game.resources.art

    def target(self, name: str | None) -> DesignTarget:
        if not self.targets:
            raise job_error("no-template", "these cards have no template of their own yet")
        return self.targets.get(name or "") or next(iter(self.targets.values()))

    def cards_for(self, target: DesignTarget) -> tuple[list[int], dict[int, str]]:
        """Give the positions of the target's cards, and the hardest of them."""
        if target.id not in self._cards:
            positions = cards_of(self.game, self.cards, target)
            self._cards[target.id] = positions, hardest_cards(self.cards, positions)
        return self._cards[target.id]

    def column_values(self, name: str) -> list[str]:
        """List the values that a column has, or may have."""
        if name not in self._values:
            field = self.game.ruleset.fields.get(name)
            declared = (field and field.choices(self.game.ruleset.tables)) or ()
            used = (show(item) for c in self.cards for item in countable_items(c.fields.get(name)))
            self._values[name] = list(dict.fromkeys((*declared, *used)))
        return self._values[name]

    def source(self, target: DesignTarget, read: Read) -> TemplateSource:
        for name, contents, source in self._sources:
            if name == target.template and list(map(read, source.files)) == contents:
                return source
        held: dict[str, bytes] = {}
        source = TemplateSource(self.game, target.template, lambda n: held.setdefault(n, read(n)))
        self._sources = [(target.template, list(held.values()), source), *self._sources[:_MAX_KEPT]]
        return source

    def draw(self, target: DesignTarget, card: int | None, read: Read) -> DrawnFace:
        """Draw the target for the card at this position, or else for its first."""
        source, positions = self.source(target, read), self.cards_for(target)[0]
        if target.side and (card is None or not _holds(positions, card)):
            if not self.cards:
                raise job_error("no-cards", "there is no card to show the design on; add one")
            card = positions[0] if positions else 0
        key = target.id, card if target.side else None, source
        if key not in self._drawn:
            if len(self._drawn) > _MAX_KEPT:
                del self._drawn[next(iter(self._drawn))]
            self._drawn[key] = self._compose(target, key[1], source)
        return self._drawn[key]

    def check(self, target: DesignTarget, source: TemplateSource) -> dict[str, object]:
        """Raise `PnpError` if the template is unsound. Gives its scope, if it isn't a card's."""
        if target.side is None:
            return self.game.faces.face_scope(source.template, target.size, target.values)
        if findings := source.template.check(self.game.vocabulary):
            raise PnpError(*unique_findings(findings))
        return {}

    def _compose(
        self, target: DesignTarget, position: int | None, source: TemplateSource
    ) -> DrawnFace:
        card = None if position is None else self.cards[position]
        scope = self.check(target, source) or self.game.scope(card)
        resources, trace = self.resources.for_layout(DEFAULT_BLEED), list[TracedLayer]()
        face = compose_face(source.template, target.size, scope, resources, card, target.die, trace)
        names = {id(layer): name for name, layer in source.built_layers()}
        copies: dict[str, list[TracedLayer]] = {}
        for traced in trace:
            copies.setdefault(names[id(traced.layer)], []).append(traced)
        return DrawnFace(target, position, source, face, copies)


def _holds(positions: list[int], position: int) -> bool:
    at = bisect_left(positions, position)
    return positions[at : at + 1] == [position]
