"""Parse source text to Jinja's syntax tree. Only Jinja's parser is used, never its compiler."""

import re

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser

from pnp.expressions.limits import MAX_DEPTH, cost_error
from pnp.findings import InputError

MAX_SOURCE_LENGTH = 20_000

_LONE_TAG = re.compile(r"^[ \t]*(\{%(?:(?!%\}).)*?)(-?%\})[ \t]*\n", re.MULTILINE)
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_CODE = re.compile(r"\{[{%](.*?)(?:[}%]\}|$)", re.DOTALL)
_COMMON_MISTAKES = (
    (r"^\{", "an icon named by a field is written {{ field | icon }}"),
    (r"\{\{", "leave out the inner {{ }}: inside an expression, a field's name is enough"),
    (r"[“”‘’]", 'use straight quotes, like "this"'),
    (r"(?<!\w)[\"']|[\"'](?!\w)", "a quote is never closed"),
    (r"(?<![\w)\]])\.\d", "write a 0 before the point, like 0.5"),
    (r"&", "write `and` in place of &&"),
    (r"\|\|", "write `or` in place of ||"),
    (r"<>|≠", "write != for `is not equal to`"),
    (r"=[<>]|[≤≥]", "write <= or >="),
    (r"!(?!=)", "write `not` in place of !"),
    (r"^[^(]*[^=!<>(]=(?!=)|===", "write == to compare"),
    (r"\bis\s+(not\s+)?(§|\d)", "write == or != to compare"),
    (r"\b(AND|OR|NOT|IN)\b", "write and, or, not and in with small letters"),
)
# Card text has a use for `{#`, and none for comments.
_JINJA = Environment(
    comment_start_string="\0#", comment_end_string="#\0", keep_trailing_newline=True
)


def parse(source: str, template: bool) -> nodes.Node:
    """Parse a template or a bare expression, or raise an `InputError` with the likely fix."""
    if len(source) > MAX_SOURCE_LENGTH:
        raise cost_error(f"is over {MAX_SOURCE_LENGTH:,} characters long")
    try:
        # A tag on a line of its own takes the line with it.
        tree = _JINJA.parse(_LONE_TAG.sub(r"\1\2", source)) if template else _parse_bare(source)
    except TemplateSyntaxError as failure:
        raise _syntax_error(source, template, failure.message or "") from None
    except (ValueError, SyntaxError):
        raise _syntax_error(source, template, "") from None
    except RecursionError:
        raise cost_error(f"is nested over {MAX_DEPTH} deep") from None
    level = [tree]
    for _ in range(MAX_DEPTH):
        if not (level := [child for node in level for child in node.iter_child_nodes()]):
            return tree
    raise cost_error(f"is nested over {MAX_DEPTH} deep")


def _parse_bare(source: str) -> nodes.Node:
    parser = Parser(_JINJA, source, state="variable")
    tree = parser.parse_expression()
    if not parser.stream.eos:
        raise TemplateSyntaxError(f"{parser.stream.current.value!r} is out of place", 1)
    return tree


def _syntax_error(source: str, template: bool, reason: str) -> InputError:
    shown = " ".join(source.split())
    shown = shown if len(shown) <= 60 else shown[:59] + "…"
    fix = _suggest_fix(source, template, reason)
    return InputError("bad-expression", f"`{shown}` can't be read: {fix}")


def _suggest_fix(source: str, template: bool, reason: str) -> str:
    if unclosed := re.search(r"needs to be closed is '(\w+)'", reason):
        return f"{{% {unclosed[1]} %}} needs an {{% end{unclosed[1]} %}}"
    for code in _CODE.findall(source) if template else [source]:
        for mistake, hint in _COMMON_MISTAKES:
            if re.search(mistake, _QUOTED.sub("§", code)):
                return hint
    if tag := re.search(r"unknown tag '(\w+)'", reason):
        return f"{{% {tag[1]} %}} has no meaning here; the tags are if, elif, else and for"
    if "end of template" in reason:
        return "it ends too soon; look for a missing value or closing bracket"
    if stray := re.search(r"expected token 'end of \w+ \w+', got ('.*')", reason):
        reason = f"{stray[1]} is out of place"
    if reason.endswith("out of place"):
        return f"{reason}; text needs quotes, and a field's name has _ in place of spaces"
    return reason.replace("end of print statement", "}}").rstrip(".") or "check its numbers"
