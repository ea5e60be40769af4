"""The words that are typed in templates, and their translations."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from jinja2 import nodes

from pnp.expressions.language import Template
from pnp.expressions.syntax import parse
from pnp.findings import InputError, join_words
from pnp.layout.layers import replace_stars
from pnp.translations.edition import Edition, make_key
from pnp.translations.mismatch import has_words
from pnp.translations.phrases import Original, Phrase
from pnp.values import as_markup

_QUOTES = re.compile('[“”„«»"]')  # each language has its own, so these need a translator too
_PUNCTUATION = re.compile("[:;!?,]")
_NAMING_FILTERS = ("icon", "slug", "length", "count", "int")  # what goes into these doesn't print
_WORDING_FILTERS = ("default", "join", "series", "plural")  # and the arguments of these do


class TypedTexts:
    """Gives the texts of templates in an edition's language, each worked out once."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._done: dict[object, Template] = {}

    def translate(self, text: Template, layer: str | None = None) -> Template:
        """Give the text to print in place of this one, which is that of the `layer` so named."""
        if (key := (text.source, text.place, layer)) not in self._done:
            self._done[key] = self._translate(text, layer)
        return self._done[key]

    def _translate(self, text: Template, layer: str | None) -> Template:
        edition, file = self._edition, PurePosixPath(text.place.file or "").name
        if f".{edition.code}.".casefold() in file.casefold():  # it is written in the language
            return text
        source = as_markup(text.source).strip()
        words = " ".join(word for word, _ in _typed_words(text))
        is_needed = has_words(words) or bool(_QUOTES.search(words))
        if not (is_needed or _PUNCTUATION.search(words)):
            return text
        original = Original(
            source,
            make_key(file or "template", layer or source),
            place=text.place,
            context="" if text.constant else _advise(text),
            kind="text" if text.constant else "template",
            is_optional=not is_needed,
        )
        phrase = edition.phrase(original)
        phrase.slips.clear()
        chosen = _compile(phrase, text) if phrase.translation else text
        return Template(chosen.source + edition.mark(phrase), text.place)


def _compile(phrase: Phrase, text: Template) -> Template:
    """Compile a translation or, with the phrase's `fault` set, give the original."""
    try:
        own = replace_stars(Template(phrase.translation, text.place))
    except InputError as problem:
        phrase.fault = f"isn't printed, as {problem}"
        return text
    unknown, lost = sorted(own.names - text.names), sorted(text.names - own.names)
    if unknown:
        phrase.fault = f"isn't printed, as the original has no {{{{ {unknown[0]} }}}}"
        return text
    if lost:
        phrase.slips.append(f"lacks {join_words(f'{{{{ {name} }}}}' for name in lost)}")
    if kept := [word for word in _quoted_words(own) if word in _quoted_words(text)]:
        phrase.slips.append(f"still has {join_words(kept)} in quotes")
    return own


def _advise(text: Template) -> str:
    quoted = _quoted_words(text)
    advice = "leave the names between {{ }} and {% %} as they are"
    return f"{advice}, but translate {join_words(quoted)}" if quoted else advice


def _quoted_words(text: Template) -> list[str]:
    words = (word.strip() for word, is_quoted in _typed_words(text) if is_quoted)
    return list(dict.fromkeys(f"“{word}”" for word in words if has_words(word)))


def _typed_words(text: Template) -> list[tuple[str, bool]]:
    return [(text.source, False)] if text.constant else [*_printed_words(parse(text.source, True))]


def _printed_words(node: nodes.Node | None) -> Iterator[tuple[str, bool]]:
    """Yield the typed text that can print, and whether it is in quotes. What is compared can't."""
    inner: list[nodes.Node | None] = []
    match node:
        case nodes.TemplateData(data=text) | nodes.Const(value=str() as text):
            yield text, isinstance(node, nodes.Const)
        case nodes.If():
            inner = [*node.body, *node.elif_, *node.else_]
        case nodes.CondExpr():
            inner = [node.expr1, node.expr2]
        case nodes.Getitem() | nodes.Getattr():
            inner = [node.node]
        case nodes.Dict():
            inner = [pair.value for pair in node.items]
        case nodes.Filter(name="replace"):
            inner = [node.node, *node.args[1:]]
        case nodes.Filter():
            inner = [] if node.name in _NAMING_FILTERS else [node.node]
            inner += node.args if node.name in _WORDING_FILTERS else ()
        case nodes.Compare() | nodes.Test() | None:
            pass
        case _:
            inner = list(node.iter_child_nodes())
    for part in inner:
        yield from _printed_words(part)
