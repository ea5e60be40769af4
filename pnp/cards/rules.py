"""Rules on one card, and on many: a whole set, or a deck."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import PlainValidator, WithJsonSchema, model_validator

from pnp.expressions.language import (
    Expression,
    ExpressionSetting,
    KnownNames,
    Template,
    TemplateSetting,
)
from pnp.expressions.limits import check_repeats, share_budget
from pnp.expressions.operations import as_list
from pnp.findings import NOWHERE, Finding, InputError
from pnp.languages.messages import use_messages
from pnp.settings.model import Model
from pnp.values import show


class Bounds(Model):
    """Limits on a number: an exact number, or `{min: 40, max: 60}`."""

    min: float | None = None
    max: float | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        if isinstance(data, bool | str | list):
            raise InputError("bad-value", "write a number, or limits like {min: 40, max: 60}")
        return {"min": data, "max": data} if isinstance(data, int | float) else data

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if self.min is None and self.max is None:
            raise InputError("missing-key", "give `min`, `max` or both")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise InputError("bad-value", "`min` is more than `max`; swap them")
        return self

    def __str__(self) -> str:
        low, high = show(self.min), show(self.max)
        if low == high:
            return f"exactly {low}"
        if self.min and high:
            return f"{low} to {high}"
        return f"at most {high}" if high else f"at least {low}"

    def hint(self, found: float) -> str | None:
        """Say how to get within bounds (`it needs 50: add 2`), or None if the number is."""
        found, exact = round(found, 9), self.min == self.max
        if self.min is not None and found < self.min:
            least = "" if exact else "at least "
            return f"it needs {least}{show(self.min)}: add {show(self.min - found)}"
        if self.max is not None and found > self.max:
            most = "it needs" if exact and self.max else "the most is"
            return f"{most} {show(self.max)}: remove {show(found - self.max)}"
        return None


class ForEach(NamedTuple):
    """A rule's loop: `name in items`."""

    name: str
    items: Expression


def _parse_for_each(value: object) -> ForEach:
    parts = re.fullmatch(r"\s*([^\W\d]\w*)\s+in\s+(.+)", str(value), re.DOTALL)
    if not parts or not isinstance(value, str):
        raise InputError("bad-value", "name the item and the list, like `keyword in keywords`")
    return ForEach(parts[1], Expression(parts[2], getattr(value, "place", NOWHERE)))


class _NestedScope(dict[str, object]):
    """A loop's variable in front of another scope, which may work out its values on demand."""

    outer: Mapping[str, object]

    def __missing__(self, name: str) -> object:
        return self.outer[name]


def nest_scope(names: Mapping[str, object], outer: Mapping[str, object]) -> Mapping[str, object]:
    """Make a scope that has `names` in front of those of `outer`."""
    scope = _NestedScope(names)
    scope.outer = outer
    return scope


class _BaseRule(Model):
    """The keys that card rules and set rules share."""

    when: ExpressionSetting | None = None
    require: ExpressionSetting | None = None
    for_each: (
        Annotated[ForEach, PlainValidator(_parse_for_each), WithJsonSchema({"type": "string"})]
        | None
    ) = None
    message: TemplateSetting | None = None
    severity: Literal["error", "warning"] = "error"

    def parts(self) -> list[Expression | Template]:
        return [part for part in (self.when, self.require, self.message) if part]

    def names(self) -> frozenset[str]:
        """List the top-level names that the rule reads."""
        names = frozenset(name for part in self.parts() for name in part.names)
        if self.for_each is None:
            return names
        return names - {self.for_each.name} | self.for_each.items.names

    def check(self, known: KnownNames) -> list[Finding]:
        """Find the names in the rule that aren't known."""
        findings = []
        if loop := self.for_each:
            findings = loop.items.check(known)
            known = known.with_types({loop.name: loop.items.item_type(known)})
        return findings + [finding for part in self.parts() for finding in part.check(known)]

    def find_violations(self, scope: Mapping[str, object], name: str | None) -> list[str]:
        """Word a message for each way in which the card `name` fails `require`."""
        with share_budget():
            return list(self._iterate_violations(scope, name))

    def _iterate_violations(self, scope: Mapping[str, object], name: str | None) -> Iterator[str]:
        scopes = [scope]
        if loop := self.for_each:
            items = as_list(loop.items.evaluate(scope))
            check_repeats(len(items))
            scopes = [nest_scope({loop.name: item}, scope) for item in items]
        for inner in scopes:
            applies = self.when is None or self.when.is_true(inner)
            if applies and self.require and not self.require.is_true(inner):
                yield self._render_message(self.require, inner, name)

    def _render_message(
        self, require: Expression, scope: Mapping[str, object], name: str | None
    ) -> str:
        if self.message:
            with use_messages(None):  # findings are in English
                text = " ".join(self.message.render(scope).split())
        else:
            text = f"the rule `{' '.join(require.source.split())}` is not met"
            if self.for_each:
                text += f" for {show(scope[self.for_each.name])}"
        named = not name or (self.message and not self.message.constant and name in text)
        return text if named else f"{name}: {text}"


class CardRule(_BaseRule):
    """A rule that each card must meet. `field` is the one whose cell is blamed."""

    require: ExpressionSetting
    field: str | None = None


class SetRule(_BaseRule):
    """A rule on many cards: a `require`, or limits on those that `when` picks."""

    count: Bounds | None = None
    distinct: Bounds | None = None
    sum: ExpressionSetting | None = None
    total: Bounds | None = None
    per: ExpressionSetting | None = None

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        limits = self.count or self.distinct or self.total
        if bool(self.sum) != bool(self.total):
            message = "`sum` and `total` go together: what to add, and its limit"
            raise InputError("missing-key", message)
        if not self.require and not limits:
            raise InputError("missing-key", "a rule needs `require`, `count`, `distinct` or `sum`")
        if (self.require or self.for_each) and (limits or self.per):
            raise InputError(
                "bad-value",
                "`require` and `for_each` don't go with `count`, `distinct`, `sum` or `per`; "
                "pick the cards to count with `when`",
            )
        return self

    def parts(self) -> list[Expression | Template]:
        return [*super().parts(), *filter(None, (self.sum, self.per))]
