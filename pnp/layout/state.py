"""What laying out one face needs at hand: the game's resources, the card, and its flaws so far."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from pnp.assets.library import ArtLibrary
from pnp.cards.card import Card
from pnp.expressions.language import Expression
from pnp.faces import Flaw, Item
from pnp.findings import Finding, InputError, Place, PnpError, Severity, job_error
from pnp.geometry import Box
from pnp.layout.layers import Layer, LayerSettings, TextParagraph
from pnp.layout.values import Scope, SettingValue
from pnp.text.library import FontLibrary
from pnp.units import INCH
from pnp.values import show

T = TypeVar("T")

DEFAULT_BLEED = INCH / 8
MAX_REPEATS = 1000
MAX_STEPS = 5000  # layers and paragraphs on one face, repeats counted

_BUILT_IN_NAMES = ("name", "count", "number")
_EXCUSED = ("text-overflow", "text-cut", "missing-glyph")
_CELL_FAULTS = ("missing-picture", "missing-glyph", "unknown-icon", "bad-picture")


class CachedItems(NamedTuple):
    """What a layer made of some values. Holding its `sources` keeps their ids from being reused."""

    items: list[Item]
    steps: int
    sources: object


@dataclass(frozen=True, eq=False)
class LayoutResources:
    """What all of a game's faces are made with. `glossary` has each keyword's reminder text."""

    art: ArtLibrary
    fonts: FontLibrary
    font: tuple[str, ...] = ()
    language: str | None = None
    glossary: Mapping[str, str] = field(default_factory=dict)
    bleed: float = DEFAULT_BLEED
    lenient: bool = False  # for books: print whatever can be printed, with warnings
    fixed_items: dict[object, tuple[object, list[Item]]] = field(default_factory=dict, repr=False)
    contents: dict[object, CachedItems] = field(default_factory=dict, repr=False)


class SettingError(Exception):
    """A `InputError` with a setting, and the names that the setting reads."""

    def __init__(
        self, problem: InputError, part: LayerSettings, key: str, names: Iterable[str]
    ) -> None:
        super().__init__(problem)
        self.problem, self.settings, self.key, self.names = problem, part, key, frozenset(names)


@dataclass(eq=False)
class LayoutState:
    """One face in the making. `dependencies` has the names behind each name that a template defines."""

    resources: LayoutResources
    card: Card | None
    lenient: bool = False
    dependencies: dict[str, frozenset[str]] = field(default_factory=dict)
    flaws: list[Flaw] = field(default_factory=list)
    steps: int = 0

    def spend(self, steps: int, part: LayerSettings) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            message = f"with its repeats the face has over {MAX_STEPS:,} parts; repeat less"
            raise job_error("too-large", message, part.place_of())

    def _with_dependencies(self, names: Iterable[str]) -> set[str]:
        reached = set(names)
        for name in reversed(self.dependencies):
            if name in reached:
                reached |= self.dependencies[name]
        return reached

    def find_cell(self, names: Iterable[str], holding: str = "") -> Place | None:
        """The cell most to blame: one that has `holding` in it, or else the longest."""
        if self.card is None:
            return None
        reached, fields = self._with_dependencies(names), self.card.fields
        blamed = [name for name in self.card.places if name in reached]
        if len(blamed) == 1:
            return self.card.place_of(blamed[0])
        texts = {name: show(fields.get(name)) for name in blamed}
        if not texts and reached.isdisjoint((*self.card.fields, *_BUILT_IN_NAMES)):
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
        message, excused = problem.message, self.lenient and problem.code in _EXCUSED
        if cell and self.card:
            in_the_cell = excused or problem.code in _CELL_FAULTS
            message = f"{self.card.name}: {message}" + ("" if in_the_cell else f" ({template})")
        severity = "warning" if excused else severity
        self.flaws.append(Flaw(Finding(severity, problem.code, message, cell or template), box))

    def add_setting_error(self, fault: SettingError, layer: Place, box: Box | None = None) -> None:
        written = fault.settings.place_of(fault.key)
        if not written.file:  # a short form, such as `texture: paper`, has no line of its own
            written = layer
        self.add_flaw(fault.problem, written, self.find_cell(fault.names), box)


def names_in(value: object) -> frozenset[str]:
    if isinstance(value, SettingValue):
        return frozenset(name for template in value.templates for name in template.names)
    return getattr(value, "names", frozenset())


def setting_error(problem: InputError, part: LayerSettings, value: object) -> SettingError:
    """The problem as that of the setting of `settings` that holds `value`."""
    fields = type(part).model_fields
    key = next((fields[n].alias or n for n in fields if getattr(part, n) is value), "")
    return SettingError(problem, part, key, names_in(value))


def value_or(part: LayerSettings, value: SettingValue[T] | None, scope: Scope, default: T) -> T:
    """A setting's value for this card; the default where it is absent or comes out blank."""
    found = optional_value(part, value, scope)
    return default if found is None else found


def optional_value(part: LayerSettings, value: SettingValue[T] | None, scope: Scope) -> T | None:
    if value is None:
        return None
    try:
        return value.evaluate(scope)
    except InputError as problem:
        raise setting_error(problem, part, value) from None


def required_value(part: LayerSettings, value: SettingValue[T], scope: Scope) -> T:
    found = optional_value(part, value, scope)
    if found is None:
        problem = InputError(
            "bad-value",
            "a value that the layer needs is blank; fill it in, or give the layer a `when`",
        )
        raise setting_error(problem, part, value)
    return found


def is_true(part: LayerSettings, condition: Expression | None, scope: Scope) -> bool:
    try:
        return condition is None or condition.is_true(scope)
    except InputError as problem:
        raise setting_error(problem, part, condition) from None


def iterate_loop(
    part: Layer | TextParagraph, scope: Scope, job: LayoutState
) -> Iterator[tuple[int, int, Scope]]:
    """Each time round the loop: its index from 0, the number of times, and the scope inside it."""
    if (loop := part.repeat) is None:
        yield 0, 1, scope
        return
    try:
        each = (
            loop.each.evaluate(scope)
            if isinstance(loop.each, Expression)
            else loop.each.evaluate(scope)
        )
        items = _loop_items(each)
    except InputError as problem:
        raise setting_error(problem, loop, loop.each) from None
    job.spend(len(items), part)
    job.dependencies[loop.alias] = names_in(loop.each)
    kept = [item for item in items if is_true(loop, loop.where, {**scope, loop.alias: item})]
    for i, item in enumerate(kept):
        state = {
            "index": i + 1,
            "index0": i,
            "length": len(kept),
            "first": i == 0,
            "last": i == len(kept) - 1,
        }
        yield i, len(kept), {**scope, loop.alias: item, "loop": state}


def _loop_items(each: object) -> list[object]:
    if isinstance(each, float) and each.is_integer():
        each = int(each)
    if each is None:
        return []
    if not isinstance(each, int | list | tuple | range | Mapping):
        raise InputError("bad-value", f"`each` needs a list or a whole number, not {show(each)!r}")
    count = each if isinstance(each, int) else len(each)
    if count > MAX_REPEATS:
        raise InputError(
            "too-large", f"it would repeat {count:,} times; the most is {MAX_REPEATS:,}"
        )
    return list(range(1, each + 1) if isinstance(each, int) else each)
