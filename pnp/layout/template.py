"""Face templates: loading one with all that it extends, and checking the names that it uses."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from pnp.assets.files import Files
from pnp.expressions.language import Expression, ExpressionSetting, Vocabulary
from pnp.findings import Finding, Place, PnpError, Problem, error, suggest
from pnp.layout.layers import AnyLayer, Layer, TextParagraph
from pnp.settings.located import Items, Table
from pnp.settings.model import CardSize, Model, one_or_more, validate
from pnp.settings.yaml import read_yaml

DEEPEST = 20  # templates extending templates, and styles based on styles


class FaceTemplate(Model):
    format: Literal[1] = 1
    extends: str | None = None
    size: CardSize | None = None
    lenient: bool = False
    let: dict[str, ExpressionSetting] = Field(default_factory=dict)
    styles: dict[str, dict[str, object]] = Field(default_factory=dict)
    layers: tuple[AnyLayer, ...] = ()

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name that its expressions read."""
        return frozenset().union(*(part.names for part in (*self.let.values(), *self.layers)))

    def check(self, vocabulary: Vocabulary) -> list[Finding]:
        """The names and choice values used here that the game doesn't have."""
        findings = []
        for name, expression in self.let.items():
            findings += expression.check(vocabulary)
            vocabulary = vocabulary.plus(name)
        return findings + [f for layer in self.layers for f in _check(layer, vocabulary)]


def _check(part: Layer | TextParagraph, vocabulary: Vocabulary) -> Iterator[Finding]:
    each = part.repeat.each if part.repeat else None
    inside = vocabulary.plus(part.repeat.alias, "loop") if part.repeat else vocabulary
    if part.repeat and isinstance(each, Expression):
        inside = inside.having({part.repeat.alias: each.item_shape(vocabulary)})
    for source in part.sources():
        yield from source.check(vocabulary if source is each else inside)
    for inner in part.inner() if isinstance(part, Layer) else ():
        yield from _check(inner, inside)


class Choice(Model):
    """A template, for the cards that `when` holds for."""

    template: str
    when: ExpressionSetting | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"template": data} if isinstance(data, str) else data


Choices = Annotated[tuple[Choice, ...], BeforeValidator(one_or_more)]


def choose(choices: Sequence[Choice], scope: Mapping[str, object]) -> str | None:
    """The first template whose condition holds."""
    return next((c.template for c in choices if c.when is None or c.when.holds(scope)), None)


def load_template(
    name: str, files: Files, folders: Sequence[str | Path], place: Place
) -> FaceTemplate:
    """The template `name`, which is asked for at `place`, or a `PnpError`."""
    return template_from(_inherited(name, files, folders, place, ()))


def template_from(data: Table) -> FaceTemplate:
    """A template from YAML data that extends nothing further."""
    styles, findings = data.get("styles"), list[Finding]()
    styled = _with_styles(data, styles if isinstance(styles, Table) else Table(), findings)
    try:
        template = validate(FaceTemplate, styled)
    except PnpError as failure:
        raise PnpError(*findings, *failure.findings) from None
    if findings:
        raise PnpError(*findings)
    return template


def _inherited(
    name: str, files: Files, folders: Sequence[str | Path], place: Place, chain: tuple[Path, ...]
) -> Table:
    try:
        path = files.find(name, folders, (".yaml", ".yml"), "template")
        if path in chain or len(chain) > DEEPEST:
            raise Problem("bad-value", f"{name} ends up extending itself; remove one `extends`")
        data = read_yaml(files.read(path), files.label(path))
    except Problem as problem:
        raise PnpError(problem.at(place)) from None
    parent = data.get("extends")
    if not isinstance(parent, str):
        return _extended(data, Table())
    homes = (path.parent, *folders)
    return _extended(data, _inherited(parent, files, homes, data.places["extends"], (*chain, path)))


def _extended(child: Table, base: Table) -> Table:
    merged = child.over(base)
    for key in "let", "styles":
        own, theirs = child.get(key), base.get(key)
        if isinstance(own, Table) and isinstance(theirs, Table):
            merged[key] = both = own.over(theirs)
            for name, style in own.items():
                if isinstance(style, Table) and isinstance(older := theirs.get(name), Table):
                    both[name] = style.over(older)
    own, theirs = child.get("layers"), base.get("layers")
    if isinstance(own, Items):
        merged["layers"] = _merged_layers(own, theirs if isinstance(theirs, Items) else Items())
    return merged


def _merged_layers(own: Items, base: Items) -> Items:
    """A layer named as one of the base's changes it. Others go on top, or `before` a named one."""
    rows = list(zip(base, base.places, strict=True))
    inherited = {_name_of(layer) for layer in base} - {None}
    for layer, place in zip(own, own.places, strict=True):
        names = [_name_of(row) for row, _ in rows]
        if not isinstance(layer, Table):
            rows.append((layer, place))
        elif (name := _name_of(layer)) in inherited:
            older = rows[names.index(name)][0]
            same = isinstance(older, Table) and layer.get("kind", older.get("kind")) == older.get(
                "kind"
            )
            rows[names.index(name)] = (
                (_changed(layer, older) if same and isinstance(older, Table) else layer),
                place,
            )
        elif name and base and "kind" not in layer:
            mend = suggest(name, filter(None, names)) or "; give this one a `kind`"
            raise PnpError(
                error("unknown-layer", f"there is no layer {name!r} to change{mend}", place)
            )
        elif (before := layer.get("before")) is None:
            rows.append((layer, place))
        elif str(before) in names:
            rows.insert(names.index(str(before)), (layer, place))
        else:
            message = f"there is no layer {before!r}{suggest(str(before), filter(None, names))}"
            raise PnpError(error("unknown-layer", message, layer.places["before"]))
    merged = Items(own.place)
    for row in rows:
        merged.add(*row)
    return merged


def _changed(layer: Table, older: Table) -> Table:
    merged = layer.over(older)
    for new, old in ("text", "paragraphs"), ("paragraphs", "text"):
        if new in layer and old not in layer:
            merged.pop(old, None)
    return merged


def _name_of(layer: object) -> str | None:
    return str(layer["name"]) if isinstance(layer, Table) and "name" in layer else None


def _with_styles(data: Table, styles: Table, findings: list[Finding], depth: int = 0) -> Table:
    """The data with its styles' settings filled in, and its layers' and paragraphs' too."""
    result, named = data.over({}), data.get("style", [])
    for name in map(str, reversed(named) if isinstance(named, list) else [named]):
        style, place = styles.get(name), data.places["style"]
        if not isinstance(style, Table):
            mend = suggest(name, styles) or "; add it under `styles`"
            findings.append(error("unknown-style", f"there is no style {name!r}{mend}", place))
        elif depth > DEEPEST:
            raise PnpError(error("bad-value", f"style {name} ends up based on itself", place))
        else:
            result = result.over(_flat_style(style, styles, findings, depth + 1))
    for key in "layers", "paragraphs":
        if isinstance(parts := result.get(key), Items):
            result[key] = done = Items(parts.place)
            for part, place in zip(parts, parts.places, strict=True):
                done.add(
                    _with_styles(part, styles, findings) if isinstance(part, Table) else part, place
                )
    return result


def _flat_style(style: Table, styles: Table, findings: list[Finding], depth: int) -> Table:
    if "layers" in style or isinstance(style.get("style"), list) or "paragraphs" in style:
        message = "a style holds plain settings, and may be based on just one other style"
        raise PnpError(error("bad-value", message, style.place))
    return _with_styles(style, styles, findings, depth)
