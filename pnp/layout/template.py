"""Face templates: loading one with all that it extends, and checking the names that it uses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from pnp.assets.art import ALL_PICTURE_SUFFIXES
from pnp.expressions.language import Expression, ExpressionSetting, KnownNames
from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, Place, PnpError, failing_at, make_finding
from pnp.layout.inheritance import MAX_DEPTH, apply_styles, extend_template
from pnp.layout.layers import AnyLayer, GroupLayer, ImageLayer, Layer, TextParagraph
from pnp.layout.ruler import DEFAULT_DPI
from pnp.layout.structure_check import check_structure, find_named_layers
from pnp.settings.located import YamlMap
from pnp.settings.model import CardSize, Model, one_or_more, validate
from pnp.settings.yaml import read_yaml

FindTwin = Callable[[Path], Path | None]  # finds the file with an edition's changes to a template


class FaceTemplate(Model):
    format: Literal[1] = 1
    extends: str | None = None
    size: CardSize | None = None
    design_size: CardSize | None = None
    dpi: float = Field(DEFAULT_DPI, ge=10, le=4800)
    min_size: float = Field(0, ge=0, le=100)
    lenient: bool = False
    mirror: bool | None = None
    let: dict[str, ExpressionSetting] = Field(default_factory=dict)
    styles: dict[str, dict[str, object]] = Field(default_factory=dict)
    layers: tuple[AnyLayer, ...] = ()

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name that its expressions read."""
        return frozenset().union(*(part.names for part in (*self.let.values(), *self.layers)))

    @cached_property
    def named_layers(self) -> frozenset[str]:
        """The names of the layers that others may take their box from, or avoid."""
        return find_named_layers(self.layers)

    def check(self, known: KnownNames) -> list[Finding]:
        """Find the names and choice values used here that the game doesn't have."""
        findings = []
        for name, expression in self.let.items():
            findings += expression.check(known)
            known = known.with_names(name)
        return findings + [f for layer in self.layers for f in _check_names(layer, known)]


def _check_names(part: Layer | TextParagraph, known: KnownNames) -> Iterator[Finding]:
    each = part.repeat.each if part.repeat else None
    inside = known.with_names(part.repeat.alias, "loop") if part.repeat else known
    if part.repeat and isinstance(each, Expression):
        inside = inside.with_types({part.repeat.alias: each.item_type(known)})
    name = part.src.evaluate({}) if isinstance(part, ImageLayer) and not part.src.templates else ""
    if name in inside.names:
        message = f'for the picture that the field names, write src: "{{{{ {name} }}}}"'
        yield make_finding("bad-value", message, part.place_of("src"))
    for source in part.expressions():
        yield from source.check(known if source is each else inside)
    if isinstance(part, GroupLayer) and part.grid:
        inside = inside.with_names("cell")
    for inner in part.children() if isinstance(part, Layer) else ():
        yield from _check_names(inner, inside)


class TemplateChoice(Model):
    """A template, for the cards that `when` holds for."""

    template: str
    when: ExpressionSetting | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"template": data} if isinstance(data, str) else data


def _check_reachable(choices: tuple[TemplateChoice, ...]) -> tuple[TemplateChoice, ...]:
    if first := next((choice for choice in choices[:-1] if choice.when is None), None):
        message = f"{first.template} has no `when`, so it takes every card; put it last"
        raise InputError("bad-value", message)
    return choices


TemplateChoices = Annotated[
    tuple[TemplateChoice, ...], BeforeValidator(one_or_more), AfterValidator(_check_reachable)
]


def choose_template(choices: Sequence[TemplateChoice], scope: Mapping[str, object]) -> str | None:
    """Choose the first template whose condition holds."""
    try:
        return next((c.template for c in choices if c.when is None or c.when.is_true(scope)), None)
    except InputError as problem:
        raise PnpError(problem.at(choices[0].place_of())) from None


def load_template(
    name: str,
    files: Files,
    folders: Sequence[str | Path],
    place: Place,
    find_twin: FindTwin | None = None,
) -> FaceTemplate:
    """Load the template `name`, which is asked for at `place`, or raise `PnpError`."""

    def read(path: Path) -> YamlMap:
        return read_yaml(files.read(path), files.label(path))

    return build_template(read_with_bases(name, files, folders, place, read, (), find_twin))


def build_template(data: YamlMap) -> FaceTemplate:
    """Build a template from YAML data that extends nothing further."""
    findings: list[Finding] = []
    styled = apply_styles(data, findings)
    try:
        template = validate(FaceTemplate, styled)
    except PnpError as failure:
        raise PnpError(*findings, *failure.findings) from None
    findings += check_structure(template.layers)
    if findings:
        raise PnpError(*findings)
    return template


def read_with_bases(
    name: str,
    files: Files,
    folders: Sequence[str | Path],
    place: Place,
    read: Callable[[Path], YamlMap],
    chain: tuple[Path, ...] = (),
    find_twin: FindTwin | None = None,
) -> YamlMap:
    """Read a template's data, merged with that of all that it extends, and each with its twin."""
    with failing_at(place):
        if name.lower().endswith(ALL_PICTURE_SUFFIXES):
            layers = f"layers: [{{kind: image, box: full, src: {name}}}]"
            message = f"{name} is a picture; name a .yaml file that holds `{layers}`"
            raise InputError("missing-template", message)
        path = files.find(name, folders, (".yaml", ".yml"), "template")
        if path in chain or len(chain) > MAX_DEPTH:
            raise InputError("bad-value", f"{name} ends up extending itself; remove one `extends`")
        data, chain = read(path), (*chain, path)
        twin = find_twin and find_twin(path)
        changes = twin and read(twin)
    base = YamlMap()
    if isinstance(parent := data.get("extends"), str):
        homes, place = (path.parent, *folders), data.places["extends"]
        base = read_with_bases(parent, files, homes, place, read, chain, find_twin)
    data = extend_template(data, base)
    return extend_template(changes, data) if changes else data
