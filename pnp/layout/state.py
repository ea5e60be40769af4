"""The state of a face being laid out, and the reading of its settings for one card."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from pnp.assets.art import Art, art_findings
from pnp.cards.card import Card
from pnp.expressions.compiler import loop_variables
from pnp.expressions.language import Expression, Template
from pnp.faces import Flaw, Item
from pnp.finding_codes import CELL_FAULTS, EXCUSED_WITHOUT_TEMPLATE
from pnp.findings import Finding, InputError, Place, PnpError, Severity, job_error
from pnp.geometry import Box, Matrix
from pnp.languages.messages import ENGLISH, Messages
from pnp.layout.art_library import ArtLibrary
from pnp.layout.edition_layout import EditionLayout, PrintedPhrase
from pnp.layout.layer_settings import LayerSettings
from pnp.layout.layers import Layer, TextParagraph
from pnp.layout.named_layers import NamedLayers
from pnp.layout.ruler import Ruler
from pnp.layout.values import Scope, SettingValue
from pnp.settings.located import YamlStr
from pnp.text.library import FontLibrary
from pnp.units import INCH, Size
from pnp.values import show

T = TypeVar("T")

DEFAULT_BLEED = INCH / 8
MAX_REPEATS = 1000
MAX_STEPS = 5000  # layers and paragraphs on one face, repeats counted

_QUOTED = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*")""")
_BUILT_IN_NAMES = ("name", "count", "number")


class CachedItems(NamedTuple):
    """The items that a layer made. Holding their `sources` keeps the ids in the key from reuse."""

    items: list[Item]
    steps: int
    sources: object


class TracedLayer(NamedTuple):
    """Where one copy of a layer was laid, for an editor. A line's box runs from end to end."""

    layer: Layer
    box: Box
    matrix: Matrix  # from its box onto the face
    container: Matrix  # from its container onto the face
    outer: Ruler  # its container's
    ruler: Ruler
    is_shown: bool


@dataclass(frozen=True, eq=False)
class LayoutResources:
    """The art and fonts of all a game's faces. `glossary` has each keyword's reminder text."""

    art: ArtLibrary
    fonts: FontLibrary
    font: tuple[str, ...] = ()
    language: str | None = None
    glossary: Mapping[str, str] = field(default_factory=dict)
    bleed: float = DEFAULT_BLEED
    lenient: bool = False  # for books: print whatever can be printed, with warnings
    icon_places: Mapping[str, Place] = field(default_factory=dict)  # by folded name, in the ruleset
    edition: EditionLayout | None = None
    messages: Messages = ENGLISH
    cache: dict[object, CachedItems] = field(default_factory=dict, repr=False)


class SettingError(Exception):
    """An `InputError` in the setting of `part` that holds `value`, and the names that it reads."""

    def __init__(self, problem: InputError, part: LayerSettings, value: object) -> None:
        super().__init__(problem)
        fields = type(part).model_fields
        self.key = next((fields[n].alias or n for n in fields if getattr(part, n) is value), "")
        self.problem, self.place = problem, part.place_of(self.key)
        self.names: frozenset[str] = getattr(value, "names", frozenset())


@dataclass(eq=False)
class LayoutState:
    """A face being laid out. `dependencies` has the names behind each that a template defines."""

    resources: LayoutResources
    card: Card | None
    lenient: bool = False
    scope: Scope = field(default_factory=dict)
    held: dict[str, object] = field(default_factory=dict)  # see `numbering`
    dependencies: dict[str, frozenset[str]] = field(default_factory=dict)
    flaws: list[Flaw] = field(default_factory=list)
    steps: int = 0
    named: NamedLayers = field(default_factory=NamedLayers)
    trace: list[TracedLayer] | None = None
    mirrored: Size | None = None  # the face's size, if it will be flipped; see `mirroring`

    def read_marks(self, text: str, box: Box | None) -> tuple[str, list[PrintedPhrase]]:
        """Give an edition's text as it prints, and its phrases, whose faults become flaws."""
        if not (edition := self.resources.edition):
            return text, []
        text, phrases = edition.read_marks(text, self.card.name if self.card else "")
        self.flaws += [Flaw(finding, box) for phrase in phrases for finding in phrase.findings]
        return text, list(phrases)

    def spend(self, steps: int, part: LayerSettings) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            message = f"with its repeats the face has over {MAX_STEPS:,} parts; repeat less"
            raise job_error("too-large", message, part.place_of())

    def _reach(self, names: Iterable[str]) -> set[str]:
        reached = set(names)
        for name in reversed(self.dependencies):
            if name in reached:
                reached |= self.dependencies[name]
        return reached

    def find_written(self, names: Iterable[str], problem: InputError) -> Place | None:
        """Find the ruleset's line for a table's or component's value that the problem quotes."""
        reached, fields = self._reach(names), self.card.fields if self.card else {}
        quoted = set(_QUOTED.findall(problem.message.partition("; ")[0]))
        if not quoted.isdisjoint(repr(show(fields[name])) for name in reached & fields.keys()):
            return None
        sources = [self.scope.get(name) for name in sorted(reached - fields.keys())]
        return next((text.place for text in _written_texts(sources) if repr(text) in quoted), None)

    def find_cell(self, names: Iterable[str], holding: str = "") -> Place | None:
        """Find the cell most to blame: one that has `holding` in it, or else the longest."""
        if self.card is None:
            return None
        reached, fields = self._reach(names), self.card.fields
        if len(reached) == 1 and (name := next(iter(reached))) in self.card.places:
            return self.card.place_of(name)
        blamed = [name for name in self.card.places if name in reached]
        if len(blamed) == 1:
            return self.card.place_of(blamed[0])
        texts = {name: show(fields.get(name)) for name in blamed}
        if not texts and reached.isdisjoint((*fields, *_BUILT_IN_NAMES)):
            return None
        likeliest = max(texts, key=lambda n: (holding in texts[n], len(texts[n])), default="")
        return self.card.place_of(likeliest)

    def add_flaw(
        self,
        problem: InputError,
        template: Place,
        cell: Place | None,
        box: Box | None,
        severity: Severity = "error",
    ) -> None:
        """Record a problem at the card's cell or, with no card to blame, the template's line."""
        if problem.code == "too-costly":  # trying it on every other card would take as long again
            raise PnpError(problem.at(template))
        message = problem.message
        excused = self.lenient and problem.code in EXCUSED_WITHOUT_TEMPLATE
        if cell and self.card:
            in_the_cell = excused or problem.code in CELL_FAULTS
            message = f"{self.card.name}: {message}" + ("" if in_the_cell else f" ({template})")
        severity = "warning" if excused else severity
        self.flaws.append(Flaw(Finding(severity, problem.code, message, cell or template), box))

    def add_art_warnings(self, art: object, box: Box | None) -> None:
        """Record what is wrong with a picture, at its file: once, however many cards show it."""
        if isinstance(art, Art) and art.warnings:
            self.flaws += [Flaw(finding, box) for finding in art_findings(art)]
        if isinstance(art, Art) and (edition := self.resources.edition):
            self.read_marks(edition.mark_picture(art.name), box)

    def add_setting_error(self, error: SettingError, layer: Place, box: Box | None = None) -> None:
        # A short form, such as `texture: paper`, has no line of its own.
        written = error.place if error.place.file else layer
        if origin := self.find_written(error.names, error.problem):
            self.add_flaw(error.problem, origin, None, box)
        else:
            self.add_flaw(error.problem, written, self.find_cell(error.names), box)


def _written_texts(data: object) -> Iterator[YamlStr]:
    if isinstance(data, YamlStr):
        yield data
    elif isinstance(data, Mapping | list | tuple):
        for inner in data.values() if isinstance(data, Mapping) else data:
            yield from _written_texts(inner)


def value_or(part: LayerSettings, value: SettingValue[T] | None, scope: Scope, default: T) -> T:
    """Evaluate a setting, or give the default where it is absent or comes out blank."""
    found = optional_value(part, value, scope)
    return default if found is None else found


def optional_value(part: LayerSettings, value: SettingValue[T] | None, scope: Scope) -> T | None:
    try:
        return None if value is None else value.evaluate(scope)
    except InputError as problem:
        raise SettingError(problem, part, value) from None


def required_value(part: LayerSettings, value: SettingValue[T], scope: Scope) -> T:
    if (found := optional_value(part, value, scope)) is None:
        message = "a value that the layer needs is blank; fill it in, or give the layer a `when`"
        raise SettingError(InputError("bad-value", message), part, value)
    return found


def render_plain(part: LayerSettings, text: Template, scope: Scope) -> str:
    try:
        return text.render(scope).strip()
    except InputError as problem:
        raise SettingError(problem, part, text) from None


def is_true(part: LayerSettings, condition: Expression | None, scope: Scope) -> bool:
    try:
        return condition is None or condition.is_true(scope)
    except InputError as problem:
        raise SettingError(problem, part, condition) from None


def iterate_loop(
    part: Layer | TextParagraph, scope: Scope, state: LayoutState
) -> Iterator[tuple[int, int, Scope]]:
    """Yield, for each repeat, its index from 0, the number of repeats, and the scope inside it."""
    if (loop := part.repeat) is None:
        yield 0, 1, scope
        return
    try:
        if (edition := state.resources.edition) and isinstance(loop.each, SettingValue):
            each = loop.each.evaluate_texts(
                partial(edition.list_item, scope, loop.place_of("each"))
            )
        else:
            each = loop.each.evaluate(scope)
        items = _loop_items(each)
    except InputError as problem:
        raise SettingError(problem, loop, loop.each) from None
    state.spend(len(items), part)
    state.dependencies[loop.alias] = loop.each.names
    kept = [item for item in items if is_true(loop, loop.where, {**scope, loop.alias: item})]
    for i, item in enumerate(kept):
        yield i, len(kept), {**scope, loop.alias: item, "loop": loop_variables(i, len(kept))}


def _loop_items(each: object) -> list[object]:
    if isinstance(each, float) and each.is_integer():
        each = int(each)
    if each is None:
        return []
    if not isinstance(each, int | list | tuple | range | Mapping):
        raise InputError("bad-value", f"`each` needs a list or a whole number, not {show(each)!r}")
    count = each if isinstance(each, int) else len(each)
    if count > MAX_REPEATS:
        message = f"it would repeat {count:,} times; the most is {MAX_REPEATS:,}"
        raise InputError("too-large", message)
    return list(range(1, each + 1) if isinstance(each, int) else each)
