"""Cards while they are being read: their values, and which of those are known to be bad."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from pnp.cards.card import Card, CardView
from pnp.cards.columns import Columns
from pnp.cards.convert import DASHES, Converter, loose, quoted, split
from pnp.cards.schema import Schema
from pnp.cards.table import Cell, Table
from pnp.expressions.language import Expression
from pnp.expressions.phrase import phrase
from pnp.expressions.values import show
from pnp.findings import Finding, Place, Problem, error, suggest


class Spoiled(Exception):
    """An expression read a value that is already reported, so its result would only mislead."""


class Row(dict[str, object]):
    """A card's scope. Computed fields are worked out when they are first read."""

    __eq__ = object.__eq__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, reader: "RowReader", count: int, place: Place) -> None:
        self.reader = reader
        self.count = count
        self.place = place
        self.title = ""
        self.places: dict[str, Place] = {}
        self.spoiled: set[str] = set()
        self.view = CardView(self, reader.names)

    def __missing__(self, name: str) -> object:
        if name in self.spoiled:
            if name == "name":
                return self.title  # messages and references must be able to show any card
            raise Spoiled
        if name in self.reader.schema.fields:
            self.reader.compute(self, name)
            return self[name]
        if name in self.reader.shared:
            return self.reader.shared[name]
        return {"name": self.title, "count": self.count}[name]

    def card(self) -> Card:
        """The finished card. References to it stop working out values, and so never raise."""
        schema = self.reader.schema
        fields = {name: self.get(name) for name in schema.fields}
        key = show(fields.get(schema.key or "")) or self.title
        self.view.source = {"name": self.title, "count": self.count, **fields}
        return Card(self.title, key, self.count, fields, self.place, self.places)


class RowReader:
    """Reads rows, and collects the findings of those that are printed."""

    def __init__(
        self, schema: Schema, find_picture: Callable[[str], object], game: Mapping[str, object]
    ) -> None:
        self.schema = schema
        self.find_picture = find_picture
        self.shared = {"game": game, **schema.tables}
        self.names = dict.fromkeys(("name", "count", *schema.fields))
        self.converters = {n: Converter(f, schema.tables) for n, f in schema.fields.items()}
        self.findings: list[Finding] = []
        self.broken: set[Place | str] = set()
        self._pictures: dict[str, Problem | None] = {}
        self._computing: set[tuple[Row, str]] = set()

    def report(self, row: Row, name: str, problem: Problem, place: Place | None = None) -> None:
        """Spoils the field. The problem's message follows the field's name."""
        row.pop(name, None)
        row.spoiled.add(name)
        if row.count:
            whose = "" if name in row.places else f"{row.title}: "
            where = place or row.places.get(name, row.place)
            self.findings.append(error(problem.code, f"{whose}{name} {problem}", where))

    def fail(self, row: Row | None, problem: Problem, place: Place) -> None:
        """Reports an expression that can't be worked out, once however many cards it meets."""
        if (row is None or row.count) and place not in self.broken:
            self.broken.add(place)
            whose = f"for {row.title} ({row.place}), " if row is not None else ""
            self.findings.append(error(problem.code, f"{whose}{problem}", place))

    def evaluate(self, expression: Expression, row: Row) -> object:
        """The value, or `Spoiled`."""
        if expression.source in self.broken:
            raise Spoiled
        try:
            return expression.evaluate(row)
        except Problem as problem:
            self.fail(row, problem, expression.place)
            if problem.code == "too-costly" and row.count:
                self.broken.add(expression.source)
            raise Spoiled from None

    def read(self, table: Table, columns: Columns) -> Iterator[Row]:
        headers = [column.name for column in table.columns]
        title = headers.index(table.name_column) if table.name_column else columns.get("name")
        quantity = headers.index(table.quantity_column) if table.quantity_column else -1
        typed = [name for name, field in self.schema.fields.items() if not field.compute]
        for number, (cells, count) in enumerate(table.rows(), 1):
            named = cells[title or 0]
            row = Row(self, int(count), named.place)
            row.title = " ".join(named.text.split()) if title is not None else ""
            row.title = row.title or _row_name(named.place, number)
            for name in typed:
                if name not in columns:
                    self._fill(row, name, Cell("", row.place, "blank"))
                elif (index := columns[name]) is None:
                    row.spoiled.add(name)
                else:
                    cell = cells[index]
                    row.places[name] = cell.place
                    if index == quantity:
                        cell = Cell(str(count), cell.place, "number", count)
                    self._fill(row, name, cell)
            if title is not None and title not in columns.values():
                self._check_title(row, named)
            yield row

    def _check_title(self, row: Row, cell: Cell) -> None:
        try:
            Converter.refuse_broken(cell, dates=False)
        except Problem as problem:
            if row.count:
                self.findings.append(error(problem.code, f"the name {problem}", cell.place))

    def _fill(self, row: Row, name: str, cell: Cell) -> None:
        converter = self.converters[name]
        field, place = converter.field, cell.place
        try:
            value = converter.value(cell)
            if value is None and field.default is not None and cell.text not in DASHES:
                place = field.place_of("default")
                value = converter.given(field.default, place)
            self._keep(row, name, value, place)
        except Problem as problem:
            self.report(row, name, problem, place)

    def _keep(self, row: Row, name: str, value: object, place: Place) -> None:
        field = self.converters[name].field
        if value is None and field.required:
            raise Problem("missing-value", "is blank; every card needs one")
        row[name] = value
        if field.type == "image" and value is not None and row.count:
            if (file := show(value)) not in self._pictures:
                self._pictures[file] = None
                try:
                    self.find_picture(file)
                except Problem as problem:
                    self._pictures[file] = problem
            if missing := self._pictures[file]:
                self.findings.append(missing.at(place))

    def compute(self, row: Row, name: str) -> None:
        converter = self.converters[name]
        if (row, name) in self._computing or not converter.field.compute:
            message = "is computed from itself, through the cards it refers to; break the ring"
            self.report(row, name, Problem("circular-field", message))
            return
        self._computing.add((row, name))
        try:
            value = self.evaluate(converter.field.compute, row)
            if name == "name" and isinstance(value, tuple | Mapping):
                value = show(value)  # a card prints as its name, so that can't hold cards
            typed = converter.field.type is not None
            value = converter.given(value, row.place) if typed else converter.limited(value)
            self._keep(row, name, value, row.place)
        except Spoiled:
            row.spoiled.add(name)
        except Problem as problem:
            self.report(row, name, problem)
        finally:
            self._computing.discard((row, name))

    def resolve_references(self, rows: Sequence[Row]) -> None:
        """Turns each reference's text into the cards that it names."""
        names = [
            n for n, f in self.schema.fields.items() if f.type == "reference" and not f.compute
        ]
        index: dict[str, list[Row]] = {}
        for row in rows if names else ():
            for text in {loose(row.title), loose(show(row.get(self.schema.key or "")))} - {""}:
                index.setdefault(text, []).append(row)
        targets: dict[tuple[Row, str], list[Row]] = {}
        for row, name in ((row, name) for row in rows for name in names if row.get(name)):
            field, text = self.schema.fields[name], show(row[name])
            try:
                texts = split(text, field.separator, index) if field.many else [text]
                targets[row, name] = found = [self._target(one, index) for one in texts]
                views = tuple(target.view for target in found)
                row[name] = self.converters[name].limited(views) if field.many else views[0]
            except Problem as problem:
                self.report(row, name, problem)
        for (row, name), found in targets.items():
            self._check_targets(row, name, found)

    def _target(self, text: str, index: Mapping[str, list[Row]]) -> Row:
        found = index.get(loose(text), [])
        if len(printed := [row for row in found if row.count]) == 1:
            return printed[0]
        if printed:
            mend = f"write its {self.schema.key}" if self.schema.key else "give the ruleset a `key`"
            message = f"names {quoted(text)}, which could be {len(printed)} cards; {mend}"
            raise Problem("ambiguous-card", message)
        if found:
            raise Problem("unknown-card", f"names {quoted(text)}, whose quantity is 0; raise it")
        # Looking for near matches in a long list is slow, and a few are help enough.
        titles = (rows[0].title for rows in index.values()) if len(self.findings) < 100 else ()
        mend = suggest(text, titles, listed=0)
        raise Problem("unknown-card", f"names {quoted(text)}, which is no card{mend}")

    def _check_targets(self, row: Row, name: str, targets: Sequence[Row]) -> None:
        where = self.schema.fields[name].where
        if where is None or name in row.spoiled:
            return
        try:
            wrong = [target.title for target in targets if not self.evaluate(where, target)]
        except Spoiled:
            return
        if wrong:
            message = f"names {', '.join(wrong)}; it takes only cards where {phrase(where.source)}"
            self.report(row, name, Problem("wrong-card", message))


def _row_name(place: Place, number: int) -> str:
    digits = "".join(filter(str.isdigit, place.cell or ""))
    return f"Row {digits or place.line or number}"
