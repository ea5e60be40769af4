"""A YAML file that is edited by the smallest change to its text."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

from pnp.editing.yaml_spans import YamlSpan, read_spans
from pnp.findings import Place, PnpError, job_error
from pnp.scaffold.yaml_text import inline_yaml
from pnp.settings.yaml import read_yaml

KeyPath = Sequence[str | int]

_LONG_KEYS = ("panel", "layers", "paragraphs")  # a new key goes above these
_MAX_INLINE = 88  # characters


def plain(value: object) -> Any:
    """Copy YAML data as plain lists, dicts and scalars."""
    if isinstance(value, Mapping):
        return {str(key): plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner) for inner in value]
    kinds: tuple[Any, ...] = bool, int, float, str
    return next((kind(value) for kind in kinds if isinstance(value, kind)), None)


def write_item(value: object) -> str:
    """Write a list's item, dash and all: on one line if it is short."""
    line = inline_yaml(value)
    if not isinstance(value, Mapping) or not (len(line) > _MAX_INLINE or "layers" in value):
        return f"- {line}\n"
    lines = ""
    for key, inner in value.items():
        if key in _LONG_KEYS and isinstance(inner, list) and inner:
            lines += f"{key}:\n" + textwrap.indent("".join(map(write_item, inner)), "  ")
        else:
            lines += f"{inline_yaml(key)}: {inline_yaml(inner)}\n"
    return "- " + textwrap.indent(lines, "  ")[2:]


@lru_cache(maxsize=8)
def _parse(text: str, label: str) -> tuple[Any, YamlSpan]:
    """Read a text, whose data no one may then change."""
    return plain(read_yaml(text.encode(), label)), read_spans(text)


class YamlDocument:
    """A file's `text` and `data`. Each edit is read back, and refused if it did anything else."""

    def __init__(self, text: str, label: str) -> None:
        self.label = label
        self._take(text)

    def _take(self, text: str) -> None:
        self.text, (self.data, self._root) = text, _parse(text, self.label)

    def get(self, path: KeyPath) -> Any:
        """Give the value at the path, or None."""
        value: Any = self.data
        try:
            for step in path:
                value = None if isinstance(value, str) else value[step]
        except (LookupError, TypeError):
            return None
        return value

    def _chain(self, path: KeyPath) -> list[YamlSpan]:
        """List the spans from the top down the path, as far as they are written out."""
        chain = [self._root]
        for step in path:
            if (child := chain[-1].child(step)) is None:
                break
            chain.append(child)
        return chain

    def _commit(self, start: int, end: int, new: str, path: KeyPath, value: object) -> None:
        """Splice the text, if all that this does is to make `value` the value at `path`."""
        text, expected = self.text[:start] + new + self.text[end:], [deepcopy(self.data)]
        holder: Any = expected
        *steps, last = 0, *path
        for step in steps:
            holder = holder[step]
        holder[last] = value
        is_shared = any(span.anchor for span in self._chain(path))  # its aliases follow it
        old = self.text, self.data, self._root
        with suppress(PnpError):
            self._take(text)
            if self.data == expected[0] or (is_shared and self.get(path) == value):
                return
        self.text, self.data, self._root = old
        message = "this can't be changed here without changing more; edit it in a text editor"
        place = Place(self.label, line=self.text.count("\n", 0, start) + 1)
        raise job_error("cannot-edit", message, place)

    def set(self, path: KeyPath, value: object) -> None:
        """Set a value, touching only the parts of it that differ."""
        chain, old = self._chain(path), self.get(path)
        span, depth = chain[-1], len(chain) - 1
        if depth < len(path):
            self._set_inside(span, path[:depth], path[depth:], value)
        elif isinstance(value, dict) and span.kind == "map" and value:
            for key, inner in value.items():
                self.set([*path, key], inner)
            for key in old.keys() - value.keys():
                self.remove([*path, key])
        elif isinstance(value, list) and span.kind == "list" and value:
            self._set_items(path, old, value)
        elif old != value or isinstance(old, bool) != isinstance(value, bool):
            self._replace(span, path, value)

    def _set_items(self, path: KeyPath, old: list[object], new: list[object]) -> None:
        for index in range(max(len(old), len(new))):
            if len(old) > len(new) and old[:index] + old[index + 1 :] == new:
                return self.remove([*path, index])
        for index, inner in enumerate(new):
            if index < len(old):
                self.set([*path, index], inner)
            else:
                self.insert(path, index, inner)
        for index in reversed(range(len(new), len(old))):
            self.remove([*path, index])
        return None

    def _set_inside(self, span: YamlSpan, path: KeyPath, rest: KeyPath, value: object) -> None:
        """Set a value below the last span that is written out."""
        if span.kind == "map":
            for step in reversed(rest[1:]):
                value = {step: value}
            return self._add_key(span, path, str(rest[0]), value)
        whole = deepcopy(self.get(path))
        holder = whole = whole if isinstance(whole, dict | list) else {}
        for step in rest[:-1]:
            holder = holder.setdefault(step, {}) if isinstance(holder, dict) else holder[int(step)]
        holder[rest[-1]] = value  # type: ignore[index]
        return self._replace(span, path, whole)

    def _replace(self, span: YamlSpan, path: KeyPath, value: object) -> None:
        new, start = inline_yaml(value), span.start
        if isinstance(value, str) and span.style == '"' and not new.startswith('"'):
            new = f'"{new}"'
        new = f"&{span.anchor} {new}" if span.anchor else new
        if span.key and (span.start == span.end or (span.children and not span.is_flow)):
            start, new = span.key.end, f": {new}"
        self._commit(start, span.end, new, path, value)

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return self.text.find("\n", at) + 1 or len(self.text)

    def _after_line(self, at: int, lines: str) -> tuple[int, int, str]:
        end = self._line_end(at)
        return end, end, lines if self.text[:end].endswith("\n") else "\n" + lines.rstrip("\n")

    def _add_key(self, span: YamlSpan, path: KeyPath, key: str, value: object) -> None:
        pair, whole = f"{inline_yaml(key)}: {inline_yaml(value)}", {**self.get(path), key: value}
        short = [c for c in span.children if c.key and c.key.text not in _LONG_KEYS]
        last = next(reversed(short or span.children), None)
        if last is None:
            self._commit(span.end - 1, span.end - 1, pair, path, whole)
        elif span.is_flow:
            self._commit(last.end, last.end, f", {pair}", path, whole)
        else:
            indent = " " * (last.entry_start - self._line_start(last.entry_start))
            self._commit(*self._after_line(last.end, f"{indent}{pair}\n"), path, whole)

    def _item_lines(self, item: YamlSpan) -> tuple[int, int, int]:
        """Give the start of an item's lines and of the comments above, their end and indent."""
        dash = self.text.rfind("-", 0, item.start)
        start = self._line_start(dash)
        indent = dash - start
        while start and self.text[self._line_start(start - 1) : start].lstrip().startswith("#"):
            start = self._line_start(start - 1)
        return start, self._line_end(item.end), indent

    def remove(self, path: KeyPath) -> None:
        """Remove a key or an item, if it is there."""
        whole, step = deepcopy(self.get(path[:-1])), path[-1]
        if not isinstance(whole, list | dict) or (isinstance(whole, dict) and step not in whole):
            return None
        del whole[step]  # type: ignore[arg-type]
        chain = self._chain(path)
        if len(chain) <= len(path):
            return self.set(path[:-1], whole)
        self._write_out_aliases(chain[-1])
        holder, span = self._chain(path)[-2:]
        index, others = holder.children.index(span), holder.children
        if not whole:
            return self._replace(holder, path[:-1], whole)
        if holder.is_flow and index:
            start, end = others[index - 1].end, span.end
        elif holder.is_flow or (
            span.key and self.text[self._line_start(span.key.start) : span.key.start].strip()
        ):
            start, end = span.entry_start, others[1].entry_start
        elif span.key:
            start, end = self._line_start(span.key.start), self._line_end(span.end)
        else:
            start, end, _ = self._item_lines(span)
        return self._commit(start, end, "", path[:-1], whole)

    def _write_out_aliases(self, going: YamlSpan) -> None:
        """Put the values in place of the aliases that follow a span and point into it."""
        anchors = {f"*{span.anchor}" for _, span in going.walk() if span.anchor}
        for path, span in reversed(list(self._root.walk())) if anchors else ():
            is_alias = span.kind == "alias" and self.text[span.start : span.end] in anchors
            if is_alias and span.start >= going.end and path[-1] != "<<":
                self._replace(span, path, self.get(path))

    def item_text(self, path: KeyPath) -> str | None:
        """Give a list's item as it is written, with its comments, if it can stand elsewhere."""
        chain = self._chain(path)
        if len(chain) <= len(path) or chain[-2].is_flow:
            return None
        start, end, indent = self._item_lines(chain[-1])
        text = re.sub(rf"(?m)^ {{0,{indent}}}", "", self.text[start:end]).rstrip("\n") + "\n"
        return None if re.search(r"[:,\[-] +[&*]\w", text) else text

    def insert(self, path: KeyPath, index: int, value: object, written: str | None = None) -> None:
        """Put an item into a list. `written` is its text, from `item_text`."""
        old, chain = self.get(path) or [], self._chain(path)
        whole, span = [*old[:index], value, *old[index:]], chain[-1]
        lines = written or write_item(value)
        if len(chain) <= len(path) and span.kind == "map":
            self.set(path, [])
            self.insert(path, index, value, written)
        elif not old and span.key and not chain[-2].is_flow and isinstance(value, dict):
            indent = span.key.start - self._line_start(span.key.start) + 2
            rest = self.text[span.end : self._line_end(span.end)].rstrip("\n")
            new = f":{rest}\n" + textwrap.indent(lines, " " * indent)
            self._commit(span.key.end, self._line_end(span.end), new, path, whole)
        elif span.kind != "list" or not old:
            self._replace(span, path[: len(chain) - 1], whole)
        elif span.is_flow:
            is_last = index >= len(old)
            at = span.children[-1].end if is_last else span.children[index].start
            new = f", {inline_yaml(value)}" if is_last else f"{inline_yaml(value)}, "
            self._commit(at, at, new, path, whole)
        else:
            start, _, indent = self._item_lines(span.children[min(index, len(old) - 1)])
            new = textwrap.indent(lines, " " * indent)
            edit = (start, start, new) if index < len(old) else self._after_line(span.end, new)
            self._commit(*edit, path, whole)
