"""A syntax tree becomes closures. What isn't listed here is no part of the language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from jinja2 import nodes

from pnp.expressions import operations
from pnp.expressions.filters import PER_ITEM_FILTERS, find_function
from pnp.expressions.limits import Evaluation, check_text_length, step_cost
from pnp.expressions.syntax import parse
from pnp.findings import InputError
from pnp.values import show

Evaluator = Callable[[Evaluation], object]
Writer = Callable[[Evaluation], str]

_FIXED_SIZE_TYPES = frozenset((int, float, bool, type(None)))


@dataclass(frozen=True, slots=True)
class Program:
    """`compile_value` gives an expression's result, or a template's when that is one lone `{{ }}`."""

    tree: nodes.Node
    names: frozenset[str]
    value: Evaluator
    text: Writer


@lru_cache(maxsize=4096)
def compile_source(source: str, template: bool) -> Program:
    tree, compiler = parse(source, template), _Compiler()
    if isinstance(tree, nodes.Template):
        text, lone = compiler.compile_body(tree.body), lone_expression(tree)
        value = compiler.compile_value(lone) if lone else text
    else:
        value = compiler.compile_value(tree)
        text = _as_writer(value)
    return Program(tree, frozenset(compiler.names), value, text)


def lone_expression(tree: nodes.Template) -> nodes.Expr | None:
    if len(tree.body) != 1 or not isinstance(output := tree.body[0], nodes.Output):
        return None
    parts = [n for n in output.nodes if not isinstance(n, nodes.TemplateData) or n.data.strip()]
    return parts[0] if len(parts) == 1 and not isinstance(parts[0], nodes.TemplateData) else None


def _syntax_error(what: str) -> InputError:
    return InputError("bad-expression", what)


def _as_writer(step: Evaluator) -> Writer:
    return lambda run: show(step(run), run.styled)


def _charge_for_size(step: Evaluator) -> Evaluator:
    """The step, charged for the size of what it gives."""

    def paid(run: Evaluation) -> object:
        value = step(run)
        if type(value) not in _FIXED_SIZE_TYPES:
            run.spend(step_cost(value))
        return value

    return paid


class _Compiler:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.loop_names: tuple[str, ...] = ()

    def compile_body(self, statements: Iterable[nodes.Node]) -> Writer:
        writers = [self.compile_statement(statement) for statement in statements]
        if len(writers) == 1:
            return writers[0]

        def write(run: Evaluation) -> str:
            text = "".join([writer(run) for writer in writers])
            check_text_length(len(text))
            return text

        return write

    def compile_statement(self, node: nodes.Node) -> Writer:
        match node:
            case nodes.TemplateData(data=data):
                return lambda run: data
            case nodes.Output():
                return self.compile_body(node.nodes)
            case nodes.If():
                return self.compile_if(node)
            case nodes.For(target=nodes.Name(name=name), recursive=False):
                return self.compile_loop(node, name)
            case nodes.For():
                raise _syntax_error("a loop is written {% for item in list %}, with one name")
            case nodes.Expr():
                return _as_writer(self.compile_charged(node))
        raise _syntax_error(
            "the only tags are if, elif, else and for; a computed field names a value"
        )

    def compile_if(self, node: nodes.If) -> Writer:
        branches = [
            (self.compile_value(b.test), self.compile_body(b.body)) for b in (node, *node.elif_)
        ]
        otherwise = self.compile_body(node.else_)
        return lambda run: next((body for test, body in branches if test(run)), otherwise)(run)

    def compile_loop(self, node: nodes.For, name: str) -> Writer:
        source, otherwise, outer = (
            self.compile_value(node.iter),
            self.compile_body(node.else_),
            self.loop_names,
        )
        self.loop_names = (*outer, name)
        wanted = self.compile_value(node.test) if node.test else None
        self.loop_names = (*outer, name, "loop")
        body, size = self.compile_body(node.body), sum(1 for _ in node.find_all(nodes.Node))
        self.loop_names = outer

        def write(run: Evaluation) -> str:
            items, before, text = operations.as_list(source(run)), run.loop_scope, ""
            run.spend(len(items) * size)
            run.loop_scope = local = {key: before[key] for key in outer}
            kept = []
            for item in items:
                local[name] = item
                if wanted is None or wanted(run):
                    kept.append(item)
            for index, item in enumerate(kept):
                local["loop"], local[name] = loop_variables(index, len(kept)), item
                text += body(run)
                check_text_length(len(text))
            run.loop_scope = before
            return text if kept else otherwise(run)

        return write

    def compile_charged(self, node: nodes.Node) -> Evaluator:
        return _charge_for_size(self.compile_value(node))

    def compile_value(self, node: nodes.Node | None) -> Evaluator:
        match node:
            case None:
                return lambda run: None
            case nodes.Const(value=constant):
                if isinstance(constant, int | float):
                    operations.check_number(constant)
                return lambda run: constant
            case nodes.Name(name=name):
                return self.compile_name(name)
            case nodes.List(items=items) | nodes.Tuple(items=items):
                steps = [self.compile_charged(item) for item in items]
                return lambda run: tuple([step(run) for step in steps])
            case nodes.Dict():
                pairs = [
                    (self.compile_charged(pair.key), self.compile_charged(pair.value))
                    for pair in node.items
                ]
                return lambda run: {show(key(run)): value(run) for key, value in pairs}
            case nodes.Concat():
                steps = [self.compile_charged(part) for part in node.nodes]
                return lambda run: operations.join_text([step(run) for step in steps])
            case nodes.CondExpr():
                test, yes, no = map(self.compile_value, (node.test, node.expr1, node.expr2))
                return lambda run: yes(run) if test(run) else no(run)
            case nodes.Getattr(attr=name):
                whole = self.compile_charged(node.node)
                return lambda run: operations.get_member(whole(run), name)
            case nodes.Getitem(arg=nodes.Slice(start=start, stop=stop, step=stride)):
                steps = [
                    self.compile_charged(node.node),
                    *map(self.compile_value, (start, stop, stride)),
                ]
                return lambda run: operations.get_slice(*[step(run) for step in steps])
            case nodes.Getitem():
                whole, key = self.compile_value(node.node), self.compile_charged(node.arg)
                return _charge_for_size(lambda run: operations.get_item(whole(run), key(run)))
            case nodes.Compare():
                return self.compile_comparison(node)
            case nodes.BinExpr() | nodes.UnaryExpr():
                return self.compile_operation(node)
            case nodes.Filter() | nodes.Test() | nodes.Call():
                return self.compile_call(node)
        raise _syntax_error("this is no part of the expression language")

    def compile_name(self, name: str) -> Evaluator:
        if name in self.loop_names:
            return lambda run: run.loop_scope[name]
        self.names.add(name)

        def read(run: Evaluation) -> object:
            try:
                return run.scope[name]
            except KeyError:
                raise InputError("unknown-name", f"there is no field {name!r} here") from None

        return read

    def compile_operation(self, node: nodes.BinExpr | nodes.UnaryExpr) -> Evaluator:
        if isinstance(node, nodes.UnaryExpr):
            operand = self.compile_value(node.node)
            if isinstance(node, nodes.Not):
                return lambda run: not operand(run)
            sign = operations.ARITHMETIC[node.operator]
            return lambda run: None if (value := operand(run)) is None else sign(0, value)
        left, right = self.compile_value(node.left), self.compile_value(node.right)
        if isinstance(node, nodes.And):
            return lambda run: left(run) and right(run)
        if isinstance(node, nodes.Or):
            return lambda run: left(run) or right(run)
        apply = operations.ARITHMETIC[node.operator]
        return _charge_for_size(lambda run: apply(left(run), right(run)))

    def compile_comparison(self, node: nodes.Compare) -> Evaluator:
        first = self.compile_charged(node.expr)
        rest = [(operations.COMPARISONS[op.op], self.compile_charged(op.expr)) for op in node.ops]

        def compare(run: Evaluation) -> bool:
            left = first(run)
            for holds, step in rest:
                right = step(run)
                if not holds(left, right):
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
        keywords = {
            str(keyword.key): self.compile_charged(keyword.value) for keyword in node.kwargs
        }
        function = find_function(kind, name, len(given), tuple(keywords))
        steps = [_charge_for_size(self.compile_value(argument)) for argument in given]
        over_items = kind == "filter" and name in PER_ITEM_FILTERS

        def apply(run: Evaluation) -> object:
            values = [step(run) for step in steps]
            if over_items:
                run.spend(len(operations.as_list(values[0])) * step_cost(values[1:]))
            return function(*values, **{key: step(run) for key, step in keywords.items()})

        return _charge_for_size(apply)


def loop_variables(index: int, length: int) -> dict[str, object]:
    first, last = index == 0, index == length - 1
    return {"index": index + 1, "index0": index, "first": first, "last": last, "length": length}
