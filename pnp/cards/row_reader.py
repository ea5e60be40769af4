"""Read rows into cards, keeping track of the values that are known to be bad."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from pnp.cards.card import PILE_NAMES, Card, CardView
from pnp.cards.cell_values import DASHES, CellConverter, quote, split_list
from pnp.cards.columns import ColumnIndexes
from pnp.cards.schema import Schema
from pnp.expressions.describe import describe_expression
from pnp.expressions.language import Expression
from pnp.findings import Finding, InputError, Place, make_finding, suggest
from pnp.spreadsheets.headers import match_key
from pnp.spreadsheets.table import Cell, Table
from pnp.values import show


class AlreadyReported(Exception):
    """An expression read a value that is already reported, so its result would only mislead."""


class CardScope(dict[str, object]):
    """A card as rules see it while it is read. Computed fields are worked out on first use."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, reader: "RowReader", count: int, place: Place) -> None:
        self.reader = reader
        self.count = count
        self.place = place
        self.title = self.pile = ""
        self.places: dict[str, Place] = {}
        self.reported: set[str] = set()
        self.view = CardView(self, reader.names)

    def __missing__(self, name: str) -> object:
        if name in self.reported:
            if name == "name":
                return self.title  # messages and references must be able to show any card
            raise AlreadyReported
        if name in self.reader.schema.fields:
            self.reader.compute(self, name)
            return self[name]
        if name in self.reader.shared:
            return self.reader.shared[name]
        return self._built_in()[name]

    def _built_in(self) -> dict[str, object]:
        return {
            "name": self.title,
            "count": self.count,
            **dict.fromkeys(PILE_NAMES, self.pile or None),
        }

    def to_card(self) -> Card:
        """The finished card. References to it stop working out values, and so never raise."""
        schema = self.reader.schema
        fields = {name: self.get(name) for name in schema.fields}
        key = show(fields.get(schema.key or "")) or self.title
        self.view.source = {**self._built_in(), **fields}
        return Card(self.title, key, self.count, fields, self.place, self.places, self.pile)


class RowReader:
    """Reads rows, and collects the findings of those that are printed."""

    def __init__(
        self, schema: Schema, find_picture: Callable[[str], object], game: Mapping[str, object]
    ) -> None:
        self.schema = schema
        self.find_picture = find_picture
        self.shared = {"game": game, **schema.tables}
        piles = (name for name in PILE_NAMES if schema.has_piles and name not in schema.tables)
        self.names = dict.fromkeys(("name", "count", *piles, *schema.fields))
        self.converters = {n: CellConverter(f, schema.tables) for n, f in schema.fields.items()}
        self.findings: list[Finding] = []
        self.failed_expressions: set[Place | str] = set()
        self._pictures: dict[str, InputError | None] = {}
        self._computing: set[tuple[CardScope, str]] = set()

    def report_field(
        self, row: CardScope, name: str, problem: InputError, place: Place | None = None
    ) -> None:
        """Report a bad field, and drop its value. The message follows the field's name."""
        row.pop(name, None)
        row.reported.add(name)
        if row.count:
            whose = "" if name in row.places else f"{row.title}: "
            where = place or row.places.get(name, row.place)
            self.findings.append(make_finding(problem.code, f"{whose}{name} {problem}", where))

    def report_expression(self, row: CardScope | None, problem: InputError, place: Place) -> None:
        """Report an expression that can't be worked out, once however many cards it meets."""
        if (row is None or row.count) and place not in self.failed_expressions:
            self.failed_expressions.add(place)
            whose = f"for {row.title} ({row.place}), " if row is not None else ""
            self.findings.append(make_finding(problem.code, f"{whose}{problem}", place))

    def evaluate(self, expression: Expression, row: CardScope) -> object:
        """Evaluate an expression for a card, or report its failure and raise `AlreadyReported`."""
        if expression.source in self.failed_expressions:
            raise AlreadyReported
        try:
            return expression.evaluate(row)
        except InputError as problem:
            self.report_expression(row, problem, expression.place)
            if problem.code == "too-costly" and row.count:
                self.failed_expressions.add(expression.source)
            raise AlreadyReported from None

    def read(self, table: Table, columns: ColumnIndexes) -> Iterator[CardScope]:
        """Convert each row's cells. References and computed fields are left for later."""
        headers = [column.name for column in table.columns]
        title = headers.index(table.name_column) if table.name_column else columns.get("name")
        quantity = headers.index(table.quantity_column) if table.quantity_column else -1
        typed = [name for name, field in self.schema.fields.items() if not field.compute]
        for number, (cells, count) in enumerate(table.rows(), 1):
            named = cells[title or 0]
            row = CardScope(self, int(count), named.place)
            row.title = " ".join(named.text.split()) if title is not None else ""
            row.pile = table.piles[number - 1] if table.piles else ""
            row.title = row.title or _row_name(named.place, number)
            for name in typed:
                if name not in columns:
                    self._read_field(row, name, Cell("", row.place, "blank"))
                elif (index := columns[name]) is None:
                    row.reported.add(name)
                else:
                    cell = cells[index]
                    row.places[name] = cell.place
                    if index == quantity:
                        cell = Cell(str(count), cell.place, "number", count)
                    self._read_field(row, name, cell)
            if title is not None and title not in columns.values():
                self._check_title(row, named)
            yield row

    def _check_title(self, row: CardScope, cell: Cell) -> None:
        try:
            CellConverter.check_usable(cell, dates=False)
        except InputError as problem:
            if row.count:
                self.findings.append(make_finding(problem.code, f"the name {problem}", cell.place))

    def _read_field(self, row: CardScope, name: str, cell: Cell) -> None:
        converter = self.converters[name]
        field, place = converter.field, cell.place
        try:
            value = converter.convert_cell(cell)
            if value is None and field.default is not None and cell.text not in DASHES:
                place = field.place_of("default")
                value = converter.convert_value(field.default, place)
            self._store_field(row, name, value, place)
        except InputError as problem:
            self.report_field(row, name, problem, place)

    def _store_field(self, row: CardScope, name: str, value: object, place: Place) -> None:
        field = self.converters[name].field
        if value is None and field.required:
            raise InputError("missing-value", "is blank; every card needs one")
        row[name] = value
        if field.type == "image" and value is not None and row.count:
            if (file := show(value)) not in self._pictures:
                self._pictures[file] = None
                try:
                    self.find_picture(file)
                except InputError as problem:
                    self._pictures[file] = problem
            if missing := self._pictures[file]:
                self.findings.append(missing.at(place))

    def compute(self, row: CardScope, name: str) -> None:
        """Work out one computed field of a card, and store or report it."""
        converter = self.converters[name]
        if (row, name) in self._computing or not converter.field.compute:
            message = "is computed from itself, through the cards it refers to; break the ring"
            self.report_field(row, name, InputError("circular-field", message))
            return
        self._computing.add((row, name))
        try:
            value = self.evaluate(converter.field.compute, row)
            if name == "name" and isinstance(value, tuple | Mapping):
                value = show(value)  # a card prints as its name, so that can't hold cards
            typed = converter.field.type is not None
            value = (
                converter.convert_value(value, row.place)
                if typed
                else converter.check_limits(value)
            )
            self._store_field(row, name, value, row.place)
        except AlreadyReported:
            row.reported.add(name)
        except InputError as problem:
            self.report_field(row, name, problem)
        finally:
            self._computing.discard((row, name))

    def resolve_references(self, rows: Sequence[CardScope]) -> None:
        """Turn each reference's text into the cards that it names."""
        names = [
            n for n, f in self.schema.fields.items() if f.type == "reference" and not f.compute
        ]
        index: dict[str, list[CardScope]] = {}
        for row in rows if names else ():
            for text in {match_key(row.title), match_key(show(row.get(self.schema.key or "")))} - {
                ""
            }:
                index.setdefault(text, []).append(row)
        targets: dict[tuple[CardScope, str], list[CardScope]] = {}
        for row, name in ((row, name) for row in rows for name in names if row.get(name)):
            field, text = self.schema.fields[name], show(row[name])
            try:
                texts = split_list(text, field.separator, index) if field.many else [text]
                targets[row, name] = found = [self._find_target(one, index) for one in texts]
                views = tuple(target.view for target in found)
                row[name] = self.converters[name].check_limits(views) if field.many else views[0]
            except InputError as problem:
                self.report_field(row, name, problem)
        for (row, name), found in targets.items():
            self._check_targets(row, name, found)

    def _find_target(self, text: str, index: Mapping[str, list[CardScope]]) -> CardScope:
        found = index.get(match_key(text), [])
        if len(printed := [row for row in found if row.count]) == 1:
            return printed[0]
        if printed:
            hint = f"write its {self.schema.key}" if self.schema.key else "give the ruleset a `key`"
            message = f"names {quote(text)}, which could be {len(printed)} cards; {hint}"
            raise InputError("ambiguous-card", message)
        if found:
            raise InputError("unknown-card", f"names {quote(text)}, whose quantity is 0; raise it")
        # Looking for near matches in a long list is slow, and a few are help enough.
        titles = (rows[0].title for rows in index.values()) if len(self.findings) < 100 else ()
        hint = suggest(text, titles, listed=0)
        raise InputError("unknown-card", f"names {quote(text)}, which is no card{hint}")

    def _check_targets(self, row: CardScope, name: str, targets: Sequence[CardScope]) -> None:
        where = self.schema.fields[name].where
        if where is None or name in row.reported:
            return
        try:
            wrong = [target.title for target in targets if not self.evaluate(where, target)]
        except AlreadyReported:
            return
        if wrong:
            condition = describe_expression(where.source)
            message = f"names {', '.join(wrong)}; it takes only cards where {condition}"
            self.report_field(row, name, InputError("wrong-card", message))


def _row_name(place: Place, number: int) -> str:
    digits = "".join(filter(str.isdigit, place.cell or ""))
    return f"Row {digits or place.line or number}"
