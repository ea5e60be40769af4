"""Find the names and choice values in a syntax tree that aren't known."""

from collections.abc import Iterator

from jinja2 import nodes

from pnp.expressions.compiler import loop_variables
from pnp.expressions.filters import PER_ITEM_FILTERS, find_function
from pnp.expressions.known_names import KnownNames, ValueType
from pnp.findings import InputError, near_matches, suggest
from pnp.values import show

_LOOP = ValueType(members=KnownNames(frozenset(loop_variables(0, 1))))
_COMPARES_WHOLE = {"eq", "equalto", "==", "ne", "!=", "in"}
_SEARCHES = {"notin", "containing", "count", "among", "without", "subset", "overlapping"}
_COMPARES_VALUES = _COMPARES_WHOLE | _SEARCHES | {"covered_by"}
_KEEPS_ITEM_TYPE = {"first", "last", "unique", "sort", "reverse", "list", "among", "without"}
_KEEPS_ITEM_TYPE |= {"min", "max", *PER_ITEM_FILTERS} - {"map"}
_CONSTANT_SPELLINGS = {"null": "none", "nil": "none", "blank": "none", "yes": "true", "no": "false"}


def _literals(node: nodes.Node) -> Iterator[str]:
    if isinstance(node, nodes.Const) and node.value not in (None, ""):
        yield show(node.value)
    elif isinstance(node, nodes.List | nodes.Tuple):
        for item in node.items:
            yield from _literals(item)


def _is_list_index(key: nodes.Node, whole: ValueType) -> bool:
    """Say whether this is a position in a list, and not a table's key."""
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


class NameChecker:
    """A walker of syntax trees. `check` leaves what it found wrong in `problems`."""

    def __init__(self, known: KnownNames) -> None:
        self.known = known
        self.problems: list[InputError] = []

    def check(self, node: nodes.Node | None) -> ValueType:
        match node:
            case nodes.Name():
                return self.check_name(node.name)
            case nodes.Getattr(attr=name) | nodes.Getitem(arg=nodes.Const(value=str(name))):
                return self.check_member(self.check(node.node), name, _label(node.node))
            case nodes.Getitem():
                whole = self.check(node.node)
                self.check_table_keys(whole, self.check(node.arg), _label(node.node))
                row = whole.members.row_type() if whole.members else ValueType()
                if row.members or whole.is_single_choice:
                    return row
                return whole if whole.choices or _is_list_index(node.arg, whole) else ValueType()
            case nodes.Compare():
                self.check_comparison(node)
            case nodes.Or(right=nodes.Const(value=str(word))) if _is_test(node.left):
                message = f'`or "{word}"` always holds; write it as: field in ["…", "{word}"]'
                self.problems.append(InputError("bad-expression", message))
            case nodes.Filter() | nodes.Test():
                return self.check_call(node)
            case nodes.For():
                self.check_loop(node)
            case nodes.Node():
                skipped = ("node",) if isinstance(node, nodes.Call) else ()
                for child in node.iter_child_nodes(exclude=skipped):
                    self.check(child)
        return ValueType()

    def check_name(self, name: str) -> ValueType:
        known = self.known
        if name not in known.names:
            hint = suggest(name, sorted(known.names), listed=20)
            if not near_matches(name, known.names):
                hint += f"{', or' if hint else ';'} add it under `fields`"
            if name.lower() in _CONSTANT_SPELLINGS:
                hint = f"; write {_CONSTANT_SPELLINGS[name.lower()]}"
            elif any(name in (kind.choices or ()) for kind in known.types.values()):
                hint = f'; a value needs quotes: "{name}"'
            self.problems.append(InputError("unknown-name", f"there is no field {name!r}{hint}"))
        return known.type_of(name)

    def check_member(self, whole: ValueType, name: str, label: str) -> ValueType:
        if whole.members is None:
            return ValueType()
        if name not in whole.members.names:
            hint = suggest(name, sorted(whole.members.names))
            self.problems.append(InputError("unknown-name", f"{label} has no {name!r}{hint}"))
        return whole.members.type_of(name)

    def check_choices(self, kind: ValueType, label: str, given: nodes.Node, search: bool) -> None:
        if (choices := kind.choices) is None:
            return
        in_text = search and kind.is_single_choice
        for value in _literals(given):
            if value in choices or (in_text and any(value in choice for choice in choices)):
                continue
            if kind.members and "total" in kind.members.names and not search:
                continue  # a cost compares as its total, or as its text
            hint = suggest(value, sorted(choices))
            self.problems.append(InputError("unknown-choice", f"{label} is never {value!r}{hint}"))

    def check_table_keys(self, table: ValueType, key: ValueType, label: str) -> None:
        """Report a row whose key is nearly a choice that the table leaves out."""
        if table.members is None or table.choices or not key.choices:
            return
        strays = sorted(table.members.names - key.choices)
        for choice in sorted(key.choices - table.members.names):
            if match := near_matches(choice, strays):
                message = f"the table {label} has {match[0]!r}; did you mean {choice}?"
                self.problems.append(InputError("unknown-choice", message))

    def check_comparison(self, node: nodes.Compare) -> None:
        sides = [node.expr, *(operand.expr for operand in node.ops)]
        types = [self.check(side) for side in sides]
        for index, operand in enumerate(node.ops):
            if operand.op in _COMPARES_VALUES:
                left, right, search = sides[index], operand.expr, operand.op in ("in", "notin")
                self.check_choices(types[index], _label(left), right, False)
                self.check_choices(types[index + 1], _label(right), left, search)

    def check_call(self, node: nodes.Filter | nodes.Test) -> ValueType:
        whole, label = self.check(node.node), _label(node.node)
        others = [self.check(argument) for argument in node.args]
        named = {str(keyword.key): keyword.value for keyword in node.kwargs}
        for value in named.values():
            self.check(value)
        part, test, arguments = whole, node.name, list(node.args)
        by_part = node.name in ("selectattr", "rejectattr", "sum") and arguments
        if isinstance(path := arguments.pop(0) if by_part else named.get("attribute"), nodes.Const):
            for name in show(path.value).split("."):
                part, label = self.check_member(part, name, label), name
        if node.name in PER_ITEM_FILTERS and arguments and isinstance(arguments[0], nodes.Const):
            test, arguments = show(arguments[0].value), arguments[1:]
            try:
                find_function("filter" if node.name == "map" else "test", test, 1 + len(arguments))
            except InputError as problem:
                self.problems.append(problem)
        if test in _COMPARES_VALUES and arguments:
            self.check_choices(part, label, arguments[0], test not in _COMPARES_WHOLE)
            if node.node and test == node.name:
                self.check_choices(others[0], _label(arguments[0]), node.node, True)
        if node.name == "map" and not node.args:
            return part
        keeps_type = node.name in _KEEPS_ITEM_TYPE and not whole.is_single_choice
        return whole if keeps_type else ValueType()

    def check_loop(self, node: nodes.For) -> None:
        outer, name = self.known, _label(node.target)
        self.known = outer.with_types({name: self.check(node.iter).item_type(), "loop": _LOOP})
        for inner in node.test, *node.body:
            self.check(inner)
        self.known = outer
        for inner in node.else_:
            self.check(inner)
