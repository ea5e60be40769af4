"""What a ruleset says about its cards: their fields, their rules and the look-up tables."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated

from pydantic import AfterValidator

from pnp.cards.card import PILE_NAMES, Card
from pnp.cards.cell_values import CellConverter
from pnp.cards.fields import Field, explain_bad_name
from pnp.cards.rules import CardRule, SetRule
from pnp.expressions.known_names import ValueType, infer_type
from pnp.expressions.language import KnownNames
from pnp.expressions.operations import COST_PARTS
from pnp.findings import Finding, InputError, make_finding, suggest, unique_findings
from pnp.settings.model import Model


def freeze(data: object) -> object:
    """Copy YAML data as plain dicts and tuples."""
    if isinstance(data, Mapping):
        return {str(key): freeze(value) for key, value in data.items()}
    return tuple(map(freeze, data)) if isinstance(data, list | tuple) else data


class Schema(Model):
    """A game's fields, rules and look-up tables. With no `fields`, every column is one."""

    key: str | None = None
    fields: Mapping[str, Field] = {}
    rules: tuple[CardRule, ...] = ()
    set_rules: tuple[SetRule, ...] = ()
    tables: Mapping[str, Annotated[object, AfterValidator(freeze)]] = {}

    @property
    def has_piles(self) -> bool:
        return False

    def vocabulary(self) -> KnownNames:
        """What a template may name."""
        known = self.rule_vocabulary()
        return known.with_names(*({"number", "set_size"} - known.names))

    def rule_vocabulary(self) -> KnownNames:
        """What a rule or a computed field may name."""
        card = self._card_vocabulary()
        shapes = {"game": ValueType(members=KnownNames(frozenset(("title", "version"))))}
        shapes |= {name: infer_type(table) for name, table in self.tables.items()}
        own = (name for name in card.names if name in self.fields or name not in self.tables)
        return KnownNames().with_types(shapes | {name: card.type_of(name) for name in own})

    def _card_vocabulary(self) -> KnownNames:
        shapes = {name: self._value_type(field) for name, field in self.fields.items()}
        known = (
            KnownNames()
            .with_names("name", "count", *PILE_NAMES * self.has_piles)
            .with_types(shapes)
        )
        types = dict(known.types)
        card = KnownNames(known.names, types)
        references = (name for name, field in self.fields.items() if field.type == "reference")
        types.update({name: types[name]._replace(members=card) for name in references})
        return card

    def _value_type(self, field: Field) -> ValueType:
        listed = field.choices(self.tables)
        choices = None if listed is None else frozenset(listed)
        if field.type == "cost":
            choices = choices and choices | {"X"}
            symbols = dict.fromkeys(("symbols", "kinds"), ValueType(choices)) if choices else {}
            return ValueType(choices, KnownNames(frozenset(COST_PARTS), symbols))
        parts = None if field.type in (None, "reference") else KnownNames()
        return ValueType(choices, parts, field.type == "choice")

    def scope(self, card: Card) -> dict[str, object]:
        """The names that an expression sees for this card."""
        piles = dict.fromkeys(PILE_NAMES * self.has_piles, card.pile or None)
        return {"name": card.name, "count": card.count, **piles, **self.tables, **card.fields}

    def check(self) -> list[Finding]:
        """Find every mistake that shows before a card is read."""
        findings = [*self._check_names()]
        if self.fields:
            known = self.rule_vocabulary()
            findings += [*self._check_fields(known), *self._check_cycles()]
            findings += [finding for rule in self.rules for finding in rule.check(known)]
            whole = known.with_types({"cards": ValueType(members=self._card_vocabulary())})
            findings += [finding for rule in self.set_rules for finding in rule.check(whole)]
        return sorted(unique_findings(findings), key=lambda finding: finding.place.line or 0)

    def _check_names(self) -> Iterator[Finding]:
        for group, names in ("fields", self.fields), ("tables", self.tables):
            for name in names:
                if fault := explain_bad_name(name):
                    yield make_finding("bad-name", fault, self.place_of(group, name))
        for name in self.tables:
            if name in self.fields:
                message = f"{name} names both a field and a table; rename the table"
                yield make_finding("bad-name", message, self.place_of("tables", name))
        if "name" in self.fields and self.fields["name"].type == "reference":
            message = "name is the card's own name; call a reference something else"
            yield make_finding("bad-name", message, self.place_of("fields", "name"))
        named = [(self.key, self.place_of("key"))]
        for wanted, place in named + [(rule.field, rule.place_of("field")) for rule in self.rules]:
            if self.fields and wanted is not None and wanted not in (*self.fields, "name"):
                hint = suggest(wanted, self.fields)
                yield make_finding("unknown-name", f"there is no field {wanted!r}{hint}", place)

    def _check_fields(self, known: KnownNames) -> Iterator[Finding]:
        for name, field in self.fields.items():
            faults = list(field.check_settings(self.tables))
            for code, key, message in faults:
                yield make_finding(code, f"{name}: {message}", self.place_of("fields", name, key))
            for expression in filter(None, (field.compute, field.where)):
                yield from expression.check(known)
            if field.default is not None and not faults:
                place = field.place_of("default")
                try:
                    CellConverter(field, self.tables).convert_value(field.default, place)
                except InputError as problem:
                    yield make_finding(problem.code, f"the default of {name} {problem}", place)

    def _check_cycles(self) -> Iterator[Finding]:
        needs = {n: sorted(f.compute.names) for n, f in self.fields.items() if f.compute}
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as failure:
            ring = failure.args[1][::-1]
            message = f"{ring[0]} is computed from itself ({' needs '.join(ring)}); break the ring"
            yield make_finding("circular-field", message, self.fields[ring[0]].place_of("compute"))
