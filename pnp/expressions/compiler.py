"""Compile a syntax tree to closures. What isn't listed here is no part of the language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from jinja2 import nodes

from pnp.expressions import operations
from pnp.expressions.filters import PER_ITEM_FILTERS, find_function
from pnp.expressions.limits import (
    TRANSLATE_WORD,
    Evaluation,
    SharedList,
    check_number,
    check_text_length,
    step_cost,
)
from pnp.expressions.syntax import parse
from pnp.findings import InputError
from pnp.settings.located import YamlStr
from pnp.values import show

Evaluator = Callable[[Evaluation], object]
Writer = Callable[[Evaluation], str]

_FIXED_SIZE_TYPES = frozenset((int, float, bool, type(None)))
_PLAIN_TYPES = frozenset((*_FIXED_SIZE_TYPES, str, YamlStr))
_ONLY_TAGS = "the only tags are if, elif, else and for; a computed field names a value"


@dataclass(frozen=True, slots=True)
class Program:
    """Compiled source. `value` gives an expression's result, or that of a lone `{{ }}`."""

    tree: nodes.Node
    names: frozenset[str]
    value: Evaluator
    text: Writer


@lru_cache(maxsize=4096)
def compile_source(source: str, template: bool) -> Program:
    tree, compiler = parse(source, template), _Compiler()
    if isinstance(tree, nodes.Template):
        text, lone = compiler.compile_body(tree.body), _lone_expression(tree)
        value = compiler.compile_value(lone) if lone else text
    else:
        compiler.translates = True  # a template is translated whole
        value = compiler.compile_value(tree)
        text = _as_writer(value)
    return Program(tree, frozenset(compiler.names), value, text)


def _lone_expression(tree: nodes.Template) -> nodes.Expr | None:
    if len(tree.body) != 1 or not isinstance(output := tree.body[0], nodes.Output):
        return None
    parts = [n for n in output.nodes if not isinstance(n, nodes.TemplateData) or n.data.strip()]
    return parts[0] if len(parts) == 1 and not isinstance(parts[0], nodes.TemplateData) else None


def _syntax_error(what: str) -> InputError:
    return InputError("bad-expression", what)


def _as_writer(step: Evaluator) -> Writer:
    return lambda state: show(step(state), state.styled)


def _charge_for_size(step: Evaluator) -> Evaluator:
    """Wrap a step so that it is charged for the size of what it gives."""

    def charged(state: Evaluation) -> object:
        value = step(state)
        if type(value) not in _FIXED_SIZE_TYPES:
            state.spend(step_cost(value))
        return value

    return charged


def _arguments_key(values: Sequence[object]) -> object:
    """Make a key that only the same arguments share, or None unless they are all plain values."""
    keys: list[object] = []
    for value in values:
        if type(value) is tuple:
            keys.append(_arguments_key(value))
        else:
            keys.append(repr(value) if type(value) in _PLAIN_TYPES else None)
    return None if None in keys else tuple(keys)


def _get_member(value: object, name: str) -> object:
    if type(value) is SharedList:
        return value.remember(name, partial(operations.get_member, value, name))
    return operations.get_member(value, name)


def _translate_word(word: str, state: Evaluation) -> object:
    translate = state.scope.get(TRANSLATE_WORD)
    return translate(word) if callable(translate) else word


class _Compiler:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.loop_names: tuple[str, ...] = ()
        self.translates = False

    def compile_body(self, statements: Iterable[nodes.Node]) -> Writer:
        writers = [self.compile_statement(statement) for statement in statements]
        if len(writers) == 1:
            return writers[0]

        def write(state: Evaluation) -> str:
            text = "".join([writer(state) for writer in writers])
            check_text_length(len(text))
            return text

        return write

    def compile_statement(self, node: nodes.Node) -> Writer:
        match node:
            case nodes.TemplateData(data=data):
                return lambda state: data
            case nodes.Output():
                return self.compile_body(node.nodes)
            case nodes.If():
                cases = (node, *node.elif_)
                branches = [(self.compile_value(c.test), self.compile_body(c.body)) for c in cases]
                last = self.compile_body(node.else_)
                return lambda state: next((b for test, b in branches if test(state)), last)(state)
            case nodes.For(target=nodes.Name(name=name), recursive=False):
                return self.compile_loop(node, name)
            case nodes.For():
                raise _syntax_error("a loop is written {% for item in list %}, with one name")
            case nodes.Expr():
                return _as_writer(self.compile_charged(node))
        raise _syntax_error(_ONLY_TAGS)

    def compile_loop(self, node: nodes.For, name: str) -> Writer:
        source, otherwise = self.compile_value(node.iter), self.compile_body(node.else_)
        outer = self.loop_names
        self.loop_names = (*outer, name)
        wanted = self.compile_value(node.test) if node.test else None
        self.loop_names = (*outer, name, "loop")
        body, size = self.compile_body(node.body), sum(1 for _ in node.find_all(nodes.Node))
        self.loop_names = outer

        def write(state: Evaluation) -> str:
            items, before, text = operations.as_list(source(state)), state.loop_scope, ""
            state.spend(len(items) * size)
            state.loop_scope = local = {key: before[key] for key in outer}
            kept = []
            for item in items:
                local[name] = item
                if wanted is None or wanted(state):
                    kept.append(item)
            for index, item in enumerate(kept):
                local["loop"], local[name] = loop_variables(index, len(kept)), item
                text += body(state)
                check_text_length(len(text))
            state.loop_scope = before
            return text if kept else otherwise(state)

        return write

    def compile_charged(self, node: nodes.Node | None) -> Evaluator:
        if isinstance(node, nodes.Const) and step_cost(node.value) == 1:
            return self.compile_value(node)  # a loop is charged for its parts already
        return _charge_for_size(self.compile_value(node))

    def compile_value(self, node: nodes.Node | None) -> Evaluator:
        match node:
            case None:
                return lambda state: None
            case nodes.Const(value=str() as word) if self.translates:
                return partial(_translate_word, word)
            case nodes.Const(value=constant):
                if isinstance(constant, int | float):
                    check_number(constant)
                return lambda state: constant
            case nodes.Name(name=name):
                return self.compile_name(name)
            case nodes.List(items=items) | nodes.Tuple(items=items):
                steps = [self.compile_charged(item) for item in items]
                return lambda state: tuple([step(state) for step in steps])
            case nodes.Dict():
                pairs = [tuple(map(self.compile_charged, (p.key, p.value))) for p in node.items]
                return lambda state: {show(key(state)): value(state) for key, value in pairs}
            case nodes.Concat():
                steps = [self.compile_charged(part) for part in node.nodes]
                return lambda state: operations.join_text([step(state) for step in steps])
            case nodes.CondExpr():
                test, yes, no = map(self.compile_value, (node.test, node.expr1, node.expr2))
                return lambda state: yes(state) if test(state) else no(state)
            case nodes.Getattr(attr=name):
                whole = self.compile_charged(node.node)
                return lambda state: _get_member(whole(state), name)
            case nodes.Getitem(arg=nodes.Slice(start=start, stop=stop, step=stride)):
                whole = self.compile_charged(node.node)
                steps = [whole, *map(self.compile_value, (start, stop, stride))]
                return lambda state: operations.get_slice(*[step(state) for step in steps])
            case nodes.Getitem():
                whole, key = self.compile_value(node.node), self.compile_charged(node.arg)
                return _charge_for_size(lambda state: operations.get_item(whole(state), key(state)))
            case nodes.Compare():
                return self.compile_comparison(node)
            case nodes.BinExpr() | nodes.UnaryExpr():
                return self.compile_operation(node)
            case nodes.Filter() | nodes.Test() | nodes.Call():
                return self.compile_call(node)
        raise _syntax_error("this is no part of the expression language")

    def compile_name(self, name: str) -> Evaluator:
        if name in self.loop_names:
            return lambda state: state.loop_scope[name]
        self.names.add(name)

        def read(state: Evaluation) -> object:
            try:
                return state.scope[name]
            except KeyError:
                raise InputError("unknown-name", f"there is no field {name!r} here") from None

        return read

    def compile_operation(self, node: nodes.BinExpr | nodes.UnaryExpr) -> Evaluator:
        if isinstance(node, nodes.UnaryExpr):
            operand = self.compile_value(node.node)
            if isinstance(node, nodes.Not):
                return lambda state: not operand(state)
            sign = operations.ARITHMETIC[node.operator]
            return lambda state: None if (value := operand(state)) is None else sign(0, value)
        left, right = self.compile_value(node.left), self.compile_value(node.right)
        if isinstance(node, nodes.And):
            return lambda state: left(state) and right(state)
        if isinstance(node, nodes.Or):
            return lambda state: left(state) or right(state)
        apply = operations.ARITHMETIC[node.operator]
        return _charge_for_size(lambda state: apply(left(state), right(state)))

    def compile_comparison(self, node: nodes.Compare) -> Evaluator:
        translates, self.translates = self.translates, False  # what is compared doesn't print
        first = self.compile_charged(node.expr)
        rest = [(operations.COMPARISONS[op.op], self.compile_charged(op.expr)) for op in node.ops]
        self.translates = translates

        def compare(state: Evaluation) -> bool:
            left = first(state)
            for test, step in rest:
                right = step(state)
                if not test(left, right):
                    return False
                left = right
            return True

        return compare

    def compile_call(self, node: nodes.Filter | nodes.Test | nodes.Call) -> Evaluator:
        given: Sequence[nodes.Node | None]
        if not isinstance(node, nodes.Call):
            kind, name, given = type(node).__name__.lower(), node.name, [node.node, *node.args]
        elif isinstance(node.node, nodes.Name):
            kind, name, given = "function", node.node.name, node.args
        else:
            raise _syntax_error("a value has no methods to call; use a filter, like name | upper")
        if node.dyn_args or node.dyn_kwargs:
            raise _syntax_error("* and ** can't be used before an argument")
        keywords = {str(pair.key): self.compile_charged(pair.value) for pair in node.kwargs}
        function = find_function(kind, name, len(given), tuple(keywords))
        steps = [self.compile_charged(argument) for argument in given]
        over_items = kind == "filter" and name in PER_ITEM_FILTERS
        constants = [each.value for each in given[1:] if isinstance(each, nodes.Const)]
        is_fixed = len(constants) == len(given) - 1 and not keywords
        fixed_key, fixed_cost = (
            (_arguments_key(constants), step_cost(constants)) if is_fixed else (None, 0)
        )

        def apply(state: Evaluation) -> object:
            values = [step(state) for step in steps]
            if over_items:
                state.spend(
                    len(operations.as_list(values[0])) * (fixed_cost or step_cost(values[1:]))
                )
            named = {key: step(state) for key, step in keywords.items()}
            if values and type(shared := values[0]) is SharedList:
                key = fixed_key or _arguments_key((*values[1:], *named.values()))
                if key is not None:
                    return shared.remember(
                        (function, key, *named), partial(function, *values, **named)
                    )
            return function(*values, **named)

        return _charge_for_size(apply)


def loop_variables(index: int, length: int) -> dict[str, object]:
    """Make the value of `loop` for one turn of a loop."""
    first, last = index == 0, index == length - 1
    return {"index": index + 1, "index0": index, "first": first, "last": last, "length": length}
