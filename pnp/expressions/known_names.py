"""What an expression may name, so that a misspelling is found before any card is read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class ValueType(NamedTuple):
    """What is known of a value, or of each item of a list. None is anything."""

    choices: frozenset[str] | None = None
    members: "KnownNames | None" = None
    is_single_choice: bool = False


@dataclass(frozen=True, eq=False)
class KnownNames:
    """`choices` has the values that a name can hold, and `members` what may follow its dot.

    `single_choices` are the names that hold one choice and not a list, so that `in` searches their text.
    """

    names: frozenset[str] = frozenset()
    choices: Mapping[str, frozenset[str]] = field(default_factory=dict)
    members: Mapping[str, "KnownNames"] = field(default_factory=dict, repr=False)
    single_choices: frozenset[str] = frozenset()

    def with_names(self, *names: str) -> "KnownNames":
        """With these names too; each hides what the name meant before."""
        return self.with_types(dict.fromkeys(names, ValueType()))

    def with_types(self, shapes: Mapping[str, ValueType]) -> "KnownNames":
        """Like `with_names`, with what is known of each name."""
        known = {name: self.type_of(name) for name in self.names} | dict(shapes)
        return KnownNames(
            frozenset(known),
            {name: s.choices for name, s in known.items() if s.choices is not None},
            {name: s.members for name, s in known.items() if s.members is not None},
            frozenset(name for name, s in known.items() if s.is_single_choice),
        )

    def type_of(self, name: str) -> ValueType:
        return ValueType(
            self.choices.get(name), self.members.get(name), name in self.single_choices
        )

    def row_type(self) -> ValueType:
        """Of a look-up table: what is known of a row whose key isn't."""
        rows = [self.members.get(name) for name in self.names]
        if not rows or None in rows:
            return ValueType()
        return ValueType(members=KnownNames(frozenset(n for row in rows if row for n in row.names)))


def infer_type(data: object) -> ValueType:
    """The shape of a look-up table, in which a row may leave out what its neighbours have."""
    if not isinstance(data, Mapping):
        return ValueType()
    columns: Iterable[str] = {k for row in data.values() if isinstance(row, Mapping) for k in row}
    row = ValueType(members=KnownNames(frozenset(columns)))
    rows = {
        key: row if isinstance(v, Mapping | None) and columns else ValueType()
        for key, v in data.items()
    }
    return ValueType(members=KnownNames().with_types(rows))
