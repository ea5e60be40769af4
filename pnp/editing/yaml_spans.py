"""Where each value of a YAML file lies in its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import yaml

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")


@dataclass(eq=False)
class YamlSpan:
    """A value from `start` to `end`, its anchor included. In a map it has its `key`."""

    kind: Literal["scalar", "list", "map", "alias"]
    start: int
    end: int
    text: str = ""  # of a scalar
    style: str = ""  # a scalar's quote, or its | or >
    is_flow: bool = False  # written in brackets
    anchor: str | None = None
    key: "YamlSpan | None" = None
    children: "list[YamlSpan]" = field(default_factory=list)

    @property
    def entry_start(self) -> int:
        return self.key.start if self.key else self.start

    def child(self, step: str | int) -> "YamlSpan | None":
        if self.kind == "list" and isinstance(step, int):
            return self.children[step] if 0 <= step < len(self.children) else None
        return next((c for c in self.children if c.key and c.key.text == step), None)

    def walk(self, *path: str | int) -> "Iterator[tuple[tuple[str | int, ...], YamlSpan]]":
        """Yield this span and all inside it, each with its path."""
        yield path, self
        for index, child in enumerate(self.children):
            yield from child.walk(*path, child.key.text if child.key else index)


def read_spans(text: str) -> YamlSpan:
    """Give the span of the top-level map of a text that `read_yaml` accepts."""
    starts = [0, *(found.end() for found in _LINE_BREAK.finditer(text)), len(text)]
    events: Iterator[yaml.Event] = yaml.parse(text, _LOADER)

    def offsets(event: yaml.Event) -> tuple[int, int]:
        start, end = event.start_mark, event.end_mark
        assert start
        assert end
        return starts[start.line] + start.column, starts[end.line] + end.column

    def read(event: yaml.Event) -> YamlSpan:
        start, end = offsets(event)
        if isinstance(event, yaml.AliasEvent):
            return YamlSpan("alias", start, end)
        if isinstance(event, yaml.ScalarEvent):
            end = start + len(text[start:end].rstrip())
            return YamlSpan(
                "scalar", start, end, event.value, event.style or "", anchor=event.anchor
            )
        assert isinstance(event, yaml.CollectionStartEvent)
        is_map = isinstance(event, yaml.MappingStartEvent)
        span = YamlSpan("map" if is_map else "list", start, end, anchor=event.anchor)
        span.is_flow = bool(event.flow_style)
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            key = read(inner) if is_map else None
            span.children.append(read(next(events) if is_map else inner))
            span.children[-1].key = key
        span.end = offsets(inner)[1] if span.is_flow else span.children[-1].end
        return span

    return read(next(event for event in events if isinstance(event, yaml.MappingStartEvent)))
