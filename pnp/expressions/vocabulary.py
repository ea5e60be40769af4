"""What an expression may name, so that a misspelling is found before any card is read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Shape(NamedTuple):
    """What is known of a value, or of each item of a list. None is anything."""

    choices: frozenset[str] | None = None
    members: "Vocabulary | None" = None
    word: bool = False


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`choices` has the values that a name can hold, and `members` what may follow its dot.

    `words` are the names that hold one choice and not a list, so that `in` searches their text.
    """

    names: frozenset[str] = frozenset()
    choices: Mapping[str, frozenset[str]] = field(default_factory=dict)
    members: Mapping[str, "Vocabulary"] = field(default_factory=dict, repr=False)
    words: frozenset[str] = frozenset()

    def plus(self, *names: str) -> "Vocabulary":
        """With these names too; each hides what the name meant before."""
        return self.having(dict.fromkeys(names, Shape()))

    def having(self, shapes: Mapping[str, Shape]) -> "Vocabulary":
        """Like `plus`, with what is known of each name."""
        known = {name: self.shape(name) for name in self.names} | dict(shapes)
        return Vocabulary(
            frozenset(known),
            {name: s.choices for name, s in known.items() if s.choices is not None},
            {name: s.members for name, s in known.items() if s.members is not None},
            frozenset(name for name, s in known.items() if s.word),
        )

    def shape(self, name: str) -> Shape:
        return Shape(self.choices.get(name), self.members.get(name), name in self.words)

    def any_row(self) -> Shape:
        """Of a look-up table: what is known of a row whose key isn't."""
        rows = [self.members.get(name) for name in self.names]
        if not rows or None in rows:
            return Shape()
        return Shape(members=Vocabulary(frozenset(n for row in rows if row for n in row.names)))


def shape_of_data(data: object) -> Shape:
    """The shape of a look-up table, in which a row may leave out what its neighbours have."""
    if not isinstance(data, Mapping):
        return Shape()
    columns: Iterable[str] = {k for row in data.values() if isinstance(row, Mapping) for k in row}
    row = Shape(members=Vocabulary(frozenset(columns)))
    rows = {
        key: row if isinstance(v, Mapping | None) and columns else Shape()
        for key, v in data.items()
    }
    return Shape(members=Vocabulary().having(rows))
