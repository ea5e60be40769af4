"""The names that an expression may use, so that a misspelling is found without any card."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class ValueType(NamedTuple):
    """What is known of a value, or of each item of a list. None is anything.

    `members` may follow its dot. A single choice is not a list, so `in` searches its text.
    """

    choices: frozenset[str] | None = None
    members: "KnownNames | None" = None
    is_single_choice: bool = False

    def item_type(self) -> "ValueType":
        """Work out the type of what a loop over the value gives."""
        return ValueType(self.choices, None if self.choices else self.members)


@dataclass(frozen=True, eq=False)
class KnownNames:
    """A set of names, and the types of those that have one."""

    names: frozenset[str] = frozenset()
    types: Mapping[str, ValueType] = field(default_factory=dict, repr=False)

    def with_names(self, *names: str) -> "KnownNames":
        """Add names of no known type; each hides what the name meant before."""
        return self.with_types(dict.fromkeys(names, ValueType()))

    def with_types(self, types: Mapping[str, ValueType]) -> "KnownNames":
        return KnownNames(self.names.union(types), {**self.types, **types})

    def type_of(self, name: str) -> ValueType:
        return self.types.get(name, ValueType())

    def row_type(self) -> ValueType:
        """Work out the type of a look-up table's row whose key isn't known."""
        rows = [self.type_of(name).members for name in self.names]
        if not rows or None in rows:
            return ValueType()
        return ValueType(members=KnownNames(frozenset(n for row in rows if row for n in row.names)))


def infer_type(data: object) -> ValueType:
    """Work out the type of a look-up table, in which a row may lack what its neighbours have."""
    if not isinstance(data, Mapping):
        return ValueType()
    columns = frozenset(key for row in data.values() if isinstance(row, Mapping) for key in row)
    row = ValueType(members=KnownNames(columns))
    rows = {key: row for key, v in data.items() if columns and isinstance(v, Mapping | None)}
    return ValueType(members=KnownNames(frozenset(data), rows))
