"""A template as it is written: which file holds each layer, and where each setting comes from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pnp.editing.yaml_document import plain
from pnp.findings import job_error
from pnp.layout.inheritance import apply_styles
from pnp.layout.layers import AnyLayer
from pnp.layout.structure_check import walk_layers
from pnp.layout.template import FaceTemplate, build_template, read_with_bases
from pnp.project.game import Game
from pnp.settings.located import YamlList, YamlMap
from pnp.settings.yaml import read_yaml

Home = tuple[str, tuple[str | int, ...]]  # a file's label, and a path in it

CHILD_KEYS = ("panel", "layers")
_MARK = "\0"  # starts the key under which a layer carries its home in one file


@dataclass(eq=False)
class SourceLayer:
    """A layer after `extends` and styles. Its `homes` run from the one that defines it outward."""

    id: str
    homes: list[Home]
    written: YamlMap
    styled: YamlMap
    parent: "SourceLayer | None"
    is_panel: bool
    children: "list[SourceLayer]" = field(default_factory=list)

    @property
    def kind(self) -> str:
        return str(self.styled.get("kind"))

    @property
    def is_stacked(self) -> bool:
        return bool(self.parent and self.parent.kind == "stack" and not self.is_panel)

    def value(self, key: str) -> Any:
        return plain(self.styled.get(key))

    def home_of(self, key: str) -> Home:
        """Give the home in which to change this setting."""
        file = self.written.places[key].file if key in self.written else None
        return next((home for home in self.homes if home[0] == file), self.homes[-1])


def _mark_homes(data: YamlMap, label: str, path: tuple[str | int, ...] = ()) -> YamlMap:
    marked = data.merge_over({})
    marked.put(_MARK + label, path, data.place)
    for key in CHILD_KEYS:
        if isinstance(inner := data.get(key), YamlMap):
            marked[key] = _mark_homes(inner, label, (*path, key))
        elif isinstance(inner, YamlList):
            marked[key] = done = YamlList(inner.place)
            for index, (layer, place) in enumerate(zip(inner, inner.places, strict=True)):
                is_map = isinstance(layer, YamlMap)
                done.add(_mark_homes(layer, label, (*path, key, index)) if is_map else layer, place)  # type: ignore[arg-type]
    return marked


def _unmark(data: Any) -> Any:
    if isinstance(data, YamlList):
        done = YamlList(data.place)
        done[:], done.places = map(_unmark, data), data.places
        return done
    if not isinstance(data, YamlMap):
        return data
    clean = YamlMap(data.place)
    for key, value in data.items():
        if not key.startswith(_MARK):
            clean.put(key, _unmark(value) if key in CHILD_KEYS else value, data.places[key])
    return clean


def _listed(value: object) -> list[YamlMap]:
    return [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, YamlMap)]


class TemplateSource:
    """The template `name` of a game, made from the bytes that `read` gives for each file's label.

    `files` are its own and those that it extends. Raises `PnpError` if one isn't sound YAML.
    """

    def __init__(self, game: Game, name: str, read: Callable[[str], bytes]) -> None:
        self.files: list[str] = []

        def read_marked(label: str) -> YamlMap:
            self.files.append(label)
            return _mark_homes(read_yaml(read(label), label), label)

        homes, place = (game.folder, "templates"), game.ruleset.place_of()
        self.written = read_with_bases(
            name, game.files, homes, place, lambda path: read_marked(game.files.label(path))
        )
        self.top = list(self._read_layers(self.written, apply_styles(self.written, []), None))

    def _read_layers(
        self, written: YamlMap, styled: YamlMap, parent: SourceLayer | None
    ) -> Iterator[SourceLayer]:
        pairs = [
            (key, *pair)
            for key in CHILD_KEYS
            for pair in zip(_listed(written.get(key)), _listed(styled.get(key)), strict=False)
        ]
        for index, (key, own, full) in enumerate(pairs):
            marks = ((label, own.get(_MARK + label)) for label in reversed(self.files))
            homes = [(label, path) for label, path in marks if isinstance(path, tuple)]
            name = f"{parent.id}.{index}" if parent else str(index)
            layer = SourceLayer(name, homes, _unmark(own), _unmark(full), parent, key == "panel")
            layer.children = list(self._read_layers(own, full, layer))
            yield layer

    @cached_property
    def template(self) -> FaceTemplate:
        return build_template(_unmark(self.written))

    @cached_property
    def layers(self) -> dict[str, SourceLayer]:
        """Every layer by its id, in the order of drawing."""

        def walk(stack: list[SourceLayer]) -> Iterator[SourceLayer]:
            for layer in stack:
                yield layer
                yield from walk(layer.children)

        return {layer.id: layer for layer in walk(self.top)}

    def layer(self, name: str) -> SourceLayer:
        if name not in self.layers:
            raise job_error("unknown-layer", "that layer has just gone; choose it again")
        return self.layers[name]

    def built_layers(self) -> Iterator[tuple[str, AnyLayer]]:
        """Yield each layer of `template` with its id."""
        return zip(self.layers, walk_layers(self.template.layers), strict=True)
