"""A syntax tree becomes closures. What isn't listed here is no part of the language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from jinja2 import nodes

from pnp.expressions import operations
from pnp.expressions.filters import OVER_ITEMS, pick
from pnp.expressions.limits import Run, allow_text, weight
from pnp.expressions.syntax import parse
from pnp.expressions.values import show
from pnp.findings import Problem

Step = Callable[[Run], object]
Writer = Callable[[Run], str]

_SMALL = frozenset((int, float, bool, type(None)))


@dataclass(frozen=True, slots=True)
class Program:
    """`value` gives an expression's result, or a template's when that is one lone `{{ }}`."""

    tree: nodes.Node
    names: frozenset[str]
    value: Step
    text: Writer


@lru_cache(maxsize=4096)
def compiled(source: str, template: bool) -> Program:
    tree, compiler = parse(source, template), _Compiler()
    if isinstance(tree, nodes.Template):
        text, lone = compiler.body(tree.body), lone_expression(tree)
        value = compiler.value(lone) if lone else text
    else:
        value = compiler.value(tree)
        text = _shown(value)
    return Program(tree, frozenset(compiler.names), value, text)


def lone_expression(tree: nodes.Template) -> nodes.Expr | None:
    if len(tree.body) != 1 or not isinstance(output := tree.body[0], nodes.Output):
        return None
    parts = [n for n in output.nodes if not isinstance(n, nodes.TemplateData) or n.data.strip()]
    return parts[0] if len(parts) == 1 and not isinstance(parts[0], nodes.TemplateData) else None


def _refused(what: str) -> Problem:
    return Problem("bad-expression", what)


def _shown(step: Step) -> Writer:
    return lambda run: show(step(run), run.styled)


def _paid(step: Step) -> Step:
    """The step, charged for the size of what it gives."""

    def paid(run: Run) -> object:
        value = step(run)
        if type(value) not in _SMALL:
            run.spend(weight(value))
        return value

    return paid


class _Compiler:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.bound: tuple[str, ...] = ()

    def body(self, statements: Iterable[nodes.Node]) -> Writer:
        writers = [self.statement(statement) for statement in statements]
        if len(writers) == 1:
            return writers[0]

        def write(run: Run) -> str:
            text = "".join([writer(run) for writer in writers])
            allow_text(len(text))
            return text

        return write

    def statement(self, node: nodes.Node) -> Writer:
        match node:
            case nodes.TemplateData(data=data):
                return lambda run: data
            case nodes.Output():
                return self.body(node.nodes)
            case nodes.If():
                return self.branches(node)
            case nodes.For(target=nodes.Name(name=name), recursive=False):
                return self.loop(node, name)
            case nodes.For():
                raise _refused("a loop is written {% for item in list %}, with one name")
            case nodes.Expr():
                return _shown(self.paid(node))
        raise _refused("the only tags are if, elif, else and for; a computed field names a value")

    def branches(self, node: nodes.If) -> Writer:
        branches = [(self.value(b.test), self.body(b.body)) for b in (node, *node.elif_)]
        otherwise = self.body(node.else_)
        return lambda run: next((body for test, body in branches if test(run)), otherwise)(run)

    def loop(self, node: nodes.For, name: str) -> Writer:
        source, otherwise, outer = self.value(node.iter), self.body(node.else_), self.bound
        self.bound = (*outer, name)
        wanted = self.value(node.test) if node.test else None
        self.bound = (*outer, name, "loop")
        body, size = self.body(node.body), sum(1 for _ in node.find_all(nodes.Node))
        self.bound = outer

        def write(run: Run) -> str:
            items, before, text = operations.as_list(source(run)), run.local, ""
            run.spend(len(items) * size)
            run.local = local = {key: before[key] for key in outer}
            kept = []
            for item in items:
                local[name] = item
                if wanted is None or wanted(run):
                    kept.append(item)
            for index, item in enumerate(kept):
                local["loop"], local[name] = _loop_facts(index, len(kept)), item
                text += body(run)
                allow_text(len(text))
            run.local = before
            return text if kept else otherwise(run)

        return write

    def paid(self, node: nodes.Node) -> Step:
        return _paid(self.value(node))

    def value(self, node: nodes.Node | None) -> Step:
        match node:
            case None:
                return lambda run: None
            case nodes.Const(value=constant):
                if isinstance(constant, int | float):
                    operations.bounded(constant)
                return lambda run: constant
            case nodes.Name(name=name):
                return self.name(name)
            case nodes.List(items=items) | nodes.Tuple(items=items):
                steps = [self.paid(item) for item in items]
                return lambda run: tuple([step(run) for step in steps])
            case nodes.Dict():
                pairs = [(self.paid(pair.key), self.paid(pair.value)) for pair in node.items]
                return lambda run: {show(key(run)): value(run) for key, value in pairs}
            case nodes.Concat():
                steps = [self.paid(part) for part in node.nodes]
                return lambda run: operations.joined([step(run) for step in steps])
            case nodes.CondExpr():
                test, yes, no = map(self.value, (node.test, node.expr1, node.expr2))
                return lambda run: yes(run) if test(run) else no(run)
            case nodes.Getattr(attr=name):
                whole = self.paid(node.node)
                return lambda run: operations.member(whole(run), name)
            case nodes.Getitem(arg=nodes.Slice(start=start, stop=stop, step=stride)):
                steps = [self.paid(node.node), *map(self.value, (start, stop, stride))]
                return lambda run: operations.part_of(*[step(run) for step in steps])
            case nodes.Getitem():
                whole, key = self.value(node.node), self.paid(node.arg)
                return _paid(lambda run: operations.item(whole(run), key(run)))
            case nodes.Compare():
                return self.comparison(node)
            case nodes.BinExpr() | nodes.UnaryExpr():
                return self.operation(node)
            case nodes.Filter() | nodes.Test() | nodes.Call():
                return self.call(node)
        raise _refused("this is no part of the expression language")

    def name(self, name: str) -> Step:
        if name in self.bound:
            return lambda run: run.local[name]
        self.names.add(name)

        def read(run: Run) -> object:
            try:
                return run.scope[name]
            except KeyError:
                raise Problem("unknown-name", f"there is no field {name!r} here") from None

        return read

    def operation(self, node: nodes.BinExpr | nodes.UnaryExpr) -> Step:
        if isinstance(node, nodes.UnaryExpr):
            operand = self.value(node.node)
            if isinstance(node, nodes.Not):
                return lambda run: not operand(run)
            sign = operations.ARITHMETIC[node.operator]
            return lambda run: None if (value := operand(run)) is None else sign(0, value)
        left, right = self.value(node.left), self.value(node.right)
        if isinstance(node, nodes.And):
            return lambda run: left(run) and right(run)
        if isinstance(node, nodes.Or):
            return lambda run: left(run) or right(run)
        apply = operations.ARITHMETIC[node.operator]
        return _paid(lambda run: apply(left(run), right(run)))

    def comparison(self, node: nodes.Compare) -> Step:
        first = self.paid(node.expr)
        rest = [(operations.COMPARISONS[op.op], self.paid(op.expr)) for op in node.ops]

        def compare(run: Run) -> bool:
            left = first(run)
            for holds, step in rest:
                right = step(run)
                if not holds(left, right):
                    return False
                left = right
            return True

        return compare

    def call(self, node: nodes.Filter | nodes.Test | nodes.Call) -> Step:
        given: Sequence[nodes.Node | None]
        if not isinstance(node, nodes.Call):
            kind, name, given = type(node).__name__.lower(), node.name, [node.node, *node.args]
        elif isinstance(node.node, nodes.Name):
            kind, name, given = "function", node.node.name, node.args
        else:
            raise _refused("a value has no methods to call; use a filter, like name | upper")
        if node.dyn_args or node.dyn_kwargs:
            raise _refused("* and ** can't be used before an argument")
        keywords = {str(keyword.key): self.paid(keyword.value) for keyword in node.kwargs}
        function = pick(kind, name, len(given), tuple(keywords))
        steps = [_paid(self.value(argument)) for argument in given]
        over_items = kind == "filter" and name in OVER_ITEMS

        def apply(run: Run) -> object:
            values = [step(run) for step in steps]
            if over_items:
                run.spend(len(operations.as_list(values[0])) * weight(values[1:]))
            return function(*values, **{key: step(run) for key, step in keywords.items()})

        return _paid(apply)


def _loop_facts(index: int, length: int) -> dict[str, object]:
    first, last = index == 0, index == length - 1
    return {"index": index + 1, "index0": index, "first": first, "last": last, "length": length}
