"""What a ruleset says about its cards: their fields, their rules and the look-up tables."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

from pydantic import AfterValidator

from pnp.cards.card import Card
from pnp.cards.convert import Converter
from pnp.cards.fields import Field, bad_name
from pnp.cards.rules import Rule, SetRule
from pnp.expressions.language import Vocabulary
from pnp.expressions.operations import COST_PARTS
from pnp.expressions.vocabulary import Shape, shape_of_data
from pnp.findings import Finding, Problem, distinct, error, suggest
from pnp.settings.model import Model


def frozen(data: object) -> object:
    if isinstance(data, Mapping):
        return {str(key): frozen(value) for key, value in data.items()}
    return tuple(map(frozen, data)) if isinstance(data, list | tuple) else data


class Schema(Model):
    """With no `fields`, every column is one, and names are checked once the cards are read."""

    key: str | None = None
    fields: Mapping[str, Field] = {}
    rules: tuple[Rule, ...] = ()
    set_rules: tuple[SetRule, ...] = ()
    tables: Mapping[str, Annotated[object, AfterValidator(frozen)]] = {}

    def vocabulary(self) -> Vocabulary:
        """What a template may name."""
        known = self.rule_vocabulary()
        return known.plus(*({"number", "set_size"} - known.names))

    def rule_vocabulary(self) -> Vocabulary:
        """What a rule or a computed field may name."""
        card = self._card()
        shapes = {"game": Shape(members=Vocabulary(frozenset(("title", "version"))))}
        shapes |= {name: shape_of_data(table) for name, table in self.tables.items()}
        own = (name for name in card.names if name in self.fields or name not in self.tables)
        return Vocabulary().having(shapes | {name: card.shape(name) for name in own})

    def _card(self) -> Vocabulary:
        shapes = {name: self._shape(field) for name, field in self.fields.items()}
        known = Vocabulary().plus("name", "count").having(shapes)
        members = dict(known.members)
        card = Vocabulary(known.names, known.choices, members, known.words)
        members.update({n: card for n, field in self.fields.items() if field.type == "reference"})
        return card

    def _shape(self, field: Field) -> Shape:
        listed = field.choices(self.tables)
        choices = None if listed is None else frozenset(listed)
        if field.type == "cost":
            choices = choices and choices | {"X"}
            symbols = dict.fromkeys(("symbols", "kinds"), choices) if choices else {}
            return Shape(choices, Vocabulary(frozenset(COST_PARTS), symbols))
        parts = None if field.type in (None, "reference") else Vocabulary()
        return Shape(choices, parts, field.type == "choice")

    def scope(self, card: Card) -> dict[str, object]:
        """The names that an expression sees for this card."""
        return {"name": card.name, "count": card.count, **self.tables, **card.fields}

    def check(self) -> list[Finding]:
        """Every mistake that shows before a card is read."""
        findings = [*self._check_names()]
        if self.fields:
            known = self.rule_vocabulary()
            findings += [*self._check_fields(known), *self._check_cycles()]
            findings += [finding for rule in self.rules for finding in rule.check(known)]
            whole = known.having({"cards": Shape(members=self._card())})
            findings += [finding for rule in self.set_rules for finding in rule.check(whole)]
        return sorted(distinct(findings), key=lambda finding: finding.place.line or 0)

    def _check_names(self) -> Iterator[Finding]:
        for group, names in ("fields", self.fields), ("tables", self.tables):
            for name in names:
                if fault := bad_name(name):
                    yield error("bad-name", fault, self.place_of(group, name))
        for name in self.tables:
            if name in self.fields:
                message = f"{name} names both a field and a table; rename the table"
                yield error("bad-name", message, self.place_of("tables", name))
        if "name" in self.fields and self.fields["name"].type == "reference":
            message = "name is the card's own name; call a reference something else"
            yield error("bad-name", message, self.place_of("fields", "name"))
        named = [(self.key, self.place_of("key"))]
        for wanted, place in named + [(rule.field, rule.place_of("field")) for rule in self.rules]:
            if self.fields and wanted is not None and wanted not in (*self.fields, "name"):
                mend = suggest(wanted, self.fields)
                yield error("unknown-name", f"there is no field {wanted!r}{mend}", place)

    def _check_fields(self, known: Vocabulary) -> Iterator[Finding]:
        for name, field in self.fields.items():
            faults = list(field.faults(self.tables))
            for code, key, message in faults:
                yield error(code, f"{name}: {message}", self.place_of("fields", name, key))
            for expression in filter(None, (field.compute, field.where)):
                yield from expression.check(known)
            if field.default is not None and not faults:
                place = field.place_of("default")
                try:
                    Converter(field, self.tables).given(field.default, place)
                except Problem as problem:
                    yield error(problem.code, f"the default of {name} {problem}", place)

    def _check_cycles(self) -> Iterator[Finding]:
        needs = {n: sorted(f.compute.names) for n, f in self.fields.items() if f.compute}
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as failure:
            ring = failure.args[1][::-1]
            message = f"{ring[0]} is computed from itself ({' needs '.join(ring)}); break the ring"
            yield error("circular-field", message, self.fields[ring[0]].place_of("compute"))
