"""Read YAML 1.2 with line numbers. PyYAML reads the syntax; the values are decided here."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice

import yaml

from pnp.findings import Place, PnpError, job_error
from pnp.settings.located import YamlFloat, YamlInt, YamlList, YamlMap, YamlStr
from pnp.values import show

MAX_BYTES = 2 * 2**20
MAX_VALUES = 200_000  # with every alias counted as what it stands for
MAX_DEPTH = 40

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,17})")  # 007 stays text
_FLOAT = re.compile(r"[-+]?(?:[0-9]{1,18}\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_BARE_COLOR = re.compile(r"(?:[:\-]\s+|[\[,]\s*)(#[0-9a-fA-F]{3,8})\s*(?:$|[,\]}#])")
_BARE_EXPRESSION = re.compile(r"(?:^|[:,\-]\s+|\[\s*)\{[{%]")
_HALF_QUOTED = re.compile(r"""^\s*(?:-\s+)?\w+:\s+("[^"]*"|'[^']*')\s*[^\s#,}\]]""")
_QUOTED = re.compile(r""""(?:\\.|[^"\\])*"|'[^']*'""")
_BLOCK = re.compile(r":\s+[|>][-+]?\s*$")
_SETTING = re.compile(r"\s*(?:-\s|[\w-]+:(?:\s|$)|[\[{])")
_CLOSED_BY_NEXT = re.compile(r'"[^"]*,\s*(?:[\w-]+:\s+\[?)?"[^\s,\]}]')
_LOST_TO_COMMENT = re.compile(r" #[{\d]")
_CLOSE_QUOTE = "a quote opens on this line and isn't closed; close the quote"
_QUOTE_EXPRESSION = 'a value that starts with {{ needs quotes round it: "{{ name }}"'


def read_yaml(data: bytes, file: str) -> YamlMap:
    """Read the file's top-level mapping. Raises a `PnpError` that names the line."""
    if len(data) > MAX_BYTES:
        raise job_error("too-large", "the file is over 2 MB; split it", Place(file))
    text = decode_text(data, file)
    lines = text.splitlines()
    try:
        return _YamlReader(yaml.parse(text, _LOADER), file, lines).read_document()
    except yaml.MarkedYAMLError as failure:
        raise _syntax_error(failure, file, lines) from None
    except yaml.YAMLError:
        message = "the file holds characters that aren't text; save it as plain UTF-8 text"
        raise job_error("bad-yaml", message, Place(file)) from None


def decode_text(data: bytes, file: str) -> str:
    """Decode a hand-typed file as UTF-8, or as UTF-16 if it has that mark, or raise `PnpError`."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as failure:
        place = Place(file, line=data.count(b"\n", 0, failure.start) + 1)
        message = "this is not UTF-8 text; save the file again with the encoding UTF-8"
        raise job_error("bad-encoding", message, place) from None


def _find_common_mistake(line: str) -> tuple[str, str] | None:
    """Return the code and message for a common mistake on this line, if it has one."""
    bare = _QUOTED.sub('""', line)
    if color := _BARE_COLOR.search(bare):
        return "unquoted-color", f'# starts a comment, so a colour needs quotes: "{color[1]}"'
    if _BARE_EXPRESSION.search(bare):
        return "unquoted-expression", _QUOTE_EXPRESSION
    if _HALF_QUOTED.match(line):
        return "half-quoted", (
            "a value that starts with a quote must end with it; put the whole value in the other "
            """kind of quotes: '"Heavy" in keywords'"""
        )
    if re.match(r"[ -]*(?:\w+:)?\xa0", line):
        return "bad-yaml", "this line has a no-break space, perhaps pasted in; type an ordinary one"
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return "bad-yaml", "this line is indented with a tab; use spaces"
    return None


def _find_unclosed_quote(lines: list[str], last: int) -> int | None:
    """Find a line, up to the index `last`, that is sound YAML but for a quote left open.

    The parser only fails at the next quote, often far below. Text that is meant to run over several
    lines is passed by, as its next line is no setting.
    """
    block_indent = None
    for index, line in enumerate(lines[: last + 1]):
        indent = len(line) - len(line.lstrip())
        if not line.strip() or (block_indent is not None and indent > block_indent):
            continue
        block_indent = len(line) - len(line.lstrip(" -")) if _BLOCK.search(line) else None
        if ('"' in line or "'" in line) and _leaves_quote_open(line):
            below = (each for each in islice(lines, index + 1, None) if each.strip()[:1] not in "#")
            if _SETTING.match(next(below, "- ")):
                return index + 1
    return None


def _leaves_quote_open(line: str) -> bool:
    """Whether the line ends inside quotes, or one quote is closed by the next one's opening."""
    try:
        for _ in yaml.parse(line, _LOADER):
            pass
    except yaml.MarkedYAMLError as failure:
        if "quoted scalar" in (failure.context or ""):
            return "end of" in (failure.problem or "")
        return bool(_CLOSED_BY_NEXT.search(line)) and line.count('"') % 2 == 1
    return False


def _syntax_error(failure: yaml.MarkedYAMLError, file: str, lines: list[str]) -> PnpError:
    marks = [mark.line for mark in (failure.problem_mark, failure.context_mark) if mark]
    numbers = [min(number, len(lines) - 1) for number in marks] or [0]
    if line := _find_unclosed_quote(lines, max(numbers)):
        return job_error("bad-yaml", _CLOSE_QUOTE, Place(file, line=line))
    for number in numbers:
        if mistake := _find_common_mistake(lines[number]):
            return job_error(*mistake, Place(file, line=number + 1))
    problem = failure.problem or "it isn't YAML"
    unclosed = any(word in (failure.context or "") for word in ("flow", "quoted", "simple key"))
    if "escape" in problem:
        hint = "write / in place of \\, or use single quotes"
    elif unclosed:
        hint = "look for a missing colon, comma, closing bracket or quote"
    else:
        hint = "check the indenting, and put quotes round a value that has a colon in it"
    place = Place(file, line=numbers[-1 if unclosed else 0] + 1)
    return job_error("bad-yaml", f"this line can't be read ({problem}); {hint}", place)


def _keep_spelling(number: float, text: str) -> float:
    if show(number) == text:
        return number
    spelt = YamlInt(number) if isinstance(number, int) else YamlFloat(number)
    spelt.shown = text
    return spelt


class _YamlReader:
    """Builds values from PyYAML's events, within the limits on size and depth."""

    def __init__(self, events: Iterator[yaml.Event], file: str, lines: list[str]) -> None:
        self.events, self.file, self.lines = events, file, lines
        self.anchors: dict[str, tuple[object, int, int]] = {}  # value, its values, its depth
        self.value_count = self.max_depth = 0

    def read_document(self) -> YamlMap:
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        found = [v for _ in starts if (v := self.read_value(next(self.events), 0)) is not None]
        if len(found) == 1 and isinstance(found[0], YamlMap):
            return found[0]
        fault = "must be one set of `key: value` lines" if found else "is empty"
        raise job_error("bad-yaml", f"the file {fault}", Place(self.file, line=1))

    def place(self, event: yaml.Event) -> Place:
        return Place(self.file, line=event.start_mark.line + 1 if event.start_mark else 1)

    def read_value(self, event: yaml.Event, depth: int) -> object:
        place, before, deepest = self.place(event), self.value_count, self.max_depth
        anchor = getattr(event, "anchor", None)
        if isinstance(event, yaml.AliasEvent):
            if anchor not in self.anchors:
                hint = "put quotes round text that starts with *"
                raise job_error("bad-yaml", f"*{anchor} names no anchor above; {hint}", place)
            value, values, height = self.anchors[anchor]
            self.check_limits(values, depth + height, place)
            return value
        self.max_depth = 0
        self.check_limits(1, depth, place)
        if getattr(event, "tag", None) not in (None, "tag:yaml.org,2002:str"):
            raise job_error("bad-yaml", "put quotes round text that starts with !", place)
        if isinstance(event, yaml.ScalarEvent):
            value = self.read_scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = YamlList(place)
            while not isinstance(inner := next(self.events), yaml.SequenceEndEvent):
                value.add(self.read_value(inner, depth + 1), self.place(inner))
        else:
            value = self.read_map(place, depth)
        if anchor:
            self.anchors[anchor] = value, self.value_count - before, self.max_depth - depth
        self.max_depth = max(deepest, self.max_depth)
        return value

    def check_limits(self, values: int, depth: int, place: Place) -> None:
        self.value_count += values
        self.max_depth = max(self.max_depth, depth)
        if depth > MAX_DEPTH:
            message = f"settings are nested more than {MAX_DEPTH} deep here; flatten them"
            raise job_error("too-large", message, place)
        if self.value_count > MAX_VALUES:
            message = f"with its aliases the file holds over {MAX_VALUES:,} values; use fewer"
            raise job_error("too-large", message, place)

    def read_scalar(self, event: yaml.ScalarEvent, place: Place) -> object:
        text = event.value
        if not event.style and not event.tag:
            row, column = (event.end_mark.line, event.end_mark.column) if event.end_mark else (0, 0)
            line = self.lines[row] if row < len(self.lines) else ""
            if not text and (mistake := _find_common_mistake(line)):
                raise job_error(*mistake, place)
            if _LOST_TO_COMMENT.match(line, column):
                lost = "# starts a comment, so the rest of this value is lost"
                raise job_error("bad-yaml", f"{lost}; put quotes round it", place)
            if text in (text.lower(), text.title(), text.upper()) and text.lower() in _CONSTANTS:
                return _CONSTANTS[text.lower()]
            if _INTEGER.fullmatch(text):
                return _keep_spelling(int(text), text)
            if _FLOAT.fullmatch(text):
                return _keep_spelling(float(text), text)
        elif event.style == '"' and (end := event.end_mark) and end.line + 1 != place.line:
            # The quote that opens a colour further down closed it, and the rest became a comment.
            last_line = self.lines[min(end.line, len(self.lines) - 1)]
            if last_line.startswith("#", end.column):
                raise job_error("bad-yaml", _CLOSE_QUOTE, place)
        word = YamlStr(text)
        word.place = place
        return word

    def read_map(self, place: Place, depth: int) -> YamlMap:
        table, bases = YamlMap(place), []
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            where = self.place(event)
            if not isinstance(event, yaml.ScalarEvent):
                raise job_error("unquoted-expression", _QUOTE_EXPRESSION, where)
            key, value = event.value, self.read_value(next(self.events), depth + 1)
            if key in table:
                message = f"`{key}` is already set on line {table.places[key].line}; keep one"
                raise job_error("repeated-key", message, where)
            if key == "<<" and isinstance(value, YamlMap):
                bases.append(value)
            else:
                table.put(key, value, where)
        for base in bases:
            table = table.merge_over(base)
        return table
