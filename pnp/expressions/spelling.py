"""Finds the names and choice values in a syntax tree that its vocabulary lacks."""

from collections.abc import Iterator

from jinja2 import nodes

from pnp.expressions.filters import OVER_ITEMS, pick
from pnp.expressions.values import show
from pnp.expressions.vocabulary import Shape, Vocabulary
from pnp.findings import Problem, near_matches, suggest

_LOOP = Shape(members=Vocabulary(frozenset(("index", "index0", "first", "last", "length"))))
_MATCHING = frozenset(
    ("eq", "equalto", "==", "ne", "!=", "in", "notin", "containing", "count", "among", "without")
) | {"subset", "overlapping", "covered_by"}
_SAME_ITEMS = frozenset(
    ("first", "last", "unique", "sort", "reverse", "list", "among", "without", "min", "max")
) | (OVER_ITEMS.keys() - {"map"})
_FOREIGN = {"null": "none", "nil": "none", "blank": "none", "yes": "true", "no": "false"}


def _literals(node: nodes.Node) -> Iterator[str]:
    if isinstance(node, nodes.Const) and node.value not in (None, ""):
        yield show(node.value)
    elif isinstance(node, nodes.List | nodes.Tuple):
        for item in node.items:
            yield from _literals(item)


def _picks_items(key: nodes.Node, whole: Shape) -> bool:
    """Whether this is a position in a list, and not a table's key."""
    if isinstance(key, nodes.Const):
        return whole.members is not None and show(key.value) not in whole.members.names
    return isinstance(key, nodes.Slice | nodes.Neg)


def _is_test(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Compare) or (isinstance(node, nodes.Or) and _is_test(node.right))


def _label(node: nodes.Node | None) -> str:
    match node:
        case nodes.Name():
            return node.name
        case nodes.Getattr():
            return f"{_label(node.node)}.{node.attr}"
        case nodes.Getitem() | nodes.Filter():
            return _label(node.node)
    return "this"


class Speller:
    """`shape` walks a tree, and leaves what it found wrong in `problems`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.problems: list[Problem] = []

    def shape(self, node: nodes.Node | None) -> Shape:
        match node:
            case None:
                pass
            case nodes.Name():
                return self.name(node.name)
            case nodes.Getattr(attr=name) | nodes.Getitem(arg=nodes.Const(value=str(name))):
                return self.member(self.shape(node.node), name, _label(node.node))
            case nodes.Getitem():
                whole = self.shape(node.node)
                self.keys(whole, self.shape(node.arg), _label(node.node))
                row = whole.members.any_row() if whole.members else Shape()
                if row.members or whole.word:
                    return row
                return whole if whole.choices or _picks_items(node.arg, whole) else Shape()
            case nodes.Compare():
                self.comparison(node)
            case nodes.Or(right=nodes.Const(value=str(word))) if _is_test(node.left):
                message = f'`or "{word}"` always holds; write it as: field in ["…", "{word}"]'
                self.problems.append(Problem("bad-expression", message))
            case nodes.Filter() | nodes.Test():
                return self.call(node)
            case nodes.For():
                self.loop(node)
            case _:
                skipped = ("node",) if isinstance(node, nodes.Call) else ()
                for child in node.iter_child_nodes(exclude=skipped):
                    self.shape(child)
        return Shape()

    def name(self, name: str) -> Shape:
        known = self.vocabulary
        if name not in known.names:
            mend = suggest(name, sorted(known.names), listed=20)
            if not near_matches(name, known.names):
                mend += f"{', or' if mend else ';'} add it under `fields`"
            if name.lower() in _FOREIGN:
                mend = f"; write {_FOREIGN[name.lower()]}"
            elif any(name in choices for choices in known.choices.values()):
                mend = f'; a value needs quotes: "{name}"'
            self.problems.append(Problem("unknown-name", f"there is no field {name!r}{mend}"))
        return known.shape(name)

    def member(self, whole: Shape, name: str, label: str) -> Shape:
        if whole.members is None:
            return Shape()
        if name not in whole.members.names:
            mend = suggest(name, sorted(whole.members.names))
            self.problems.append(Problem("unknown-name", f"{label} has no {name!r}{mend}"))
        return whole.members.shape(name)

    def values(self, shape: Shape, label: str, given: nodes.Node, search: bool = False) -> None:
        if (choices := shape.choices) is None:
            return
        for value in _literals(given):
            if value in choices or (search and shape.word and any(value in c for c in choices)):
                continue
            if shape.members and "total" in shape.members.names and not search:
                continue  # a cost compares as its total, or as its text
            mend = suggest(value, sorted(choices))
            self.problems.append(Problem("unknown-choice", f"{label} is never {value!r}{mend}"))

    def keys(self, table: Shape, key: Shape, label: str) -> None:
        """A table may leave a choice out, but a row that is nearly that choice is a misspelling."""
        if table.members is None or table.choices or not key.choices:
            return
        strays = sorted(table.members.names - key.choices)
        for choice in sorted(key.choices - table.members.names):
            if match := near_matches(choice, strays):
                message = f"the table {label} has {match[0]!r}; did you mean {choice}?"
                self.problems.append(Problem("unknown-choice", message))

    def comparison(self, node: nodes.Compare) -> None:
        sides = [node.expr, *(operand.expr for operand in node.ops)]
        shapes = [self.shape(side) for side in sides]
        for index, operand in enumerate(node.ops):
            if operand.op in _MATCHING:
                left, right = sides[index], operand.expr
                self.values(shapes[index], _label(left), right)
                self.values(shapes[index + 1], _label(right), left, operand.op in ("in", "notin"))

    def call(self, node: nodes.Filter | nodes.Test) -> Shape:
        whole, label = self.shape(node.node), _label(node.node)
        others = [self.shape(argument) for argument in node.args]
        named = {str(keyword.key): keyword.value for keyword in node.kwargs}
        for value in named.values():
            self.shape(value)
        part, test, arguments = whole, node.name, list(node.args)
        by_part = node.name in ("selectattr", "rejectattr", "sum") and arguments
        if isinstance(path := arguments.pop(0) if by_part else named.get("attribute"), nodes.Const):
            for name in show(path.value).split("."):
                part, label = self.member(part, name, label), name
        if node.name in OVER_ITEMS and arguments and isinstance(arguments[0], nodes.Const):
            test, arguments = show(arguments[0].value), arguments[1:]
            self.applied(node.name, test, len(arguments))
        if test in _MATCHING and arguments:
            search = test not in ("eq", "equalto", "==", "ne", "!=", "in")
            self.values(part, label, arguments[0], search)
            if node.node and test == node.name:
                self.values(others[0], _label(arguments[0]), node.node, True)
        if node.name == "map" and not node.args:
            return part
        return whole if node.name in _SAME_ITEMS and not whole.word else Shape()

    def applied(self, by: str, name: str, arguments: int) -> None:
        try:
            pick("filter" if by == "map" else "test", name, 1 + arguments)
        except Problem as problem:
            self.problems.append(problem)

    def loop(self, node: nodes.For) -> None:
        outer, name = self.vocabulary, _label(node.target)
        self.vocabulary = outer.having({name: item_shape(self.shape(node.iter)), "loop": _LOOP})
        for inner in node.test, *node.body:
            self.shape(inner)
        self.vocabulary = outer
        for inner in node.else_:
            self.shape(inner)


def item_shape(whole: Shape) -> Shape:
    """The shape of what a loop over the value gives."""
    return Shape(whole.choices, None if whole.choices else whole.members)
