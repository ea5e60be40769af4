"""Parser rules for footnotes: `[^name]` with a `[^name]: text` anywhere, and `^[text]`."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from pnp.books.markdown.extensions import line_at

_DEFINITION = re.compile(r"\[\^([^\s\]]{1,80})\]:\s*(.*)")
_MARK = re.compile(r"\[\^([^\s\]]{1,80})\](?!\()|\^\[((?:[^\[\]]|\[[^\[\]]*\]){1,2000})\](?!\()")


def parse_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Put a note, with its indented paragraphs, in `env["notes"]` as its line and its text."""
    match = None if state.is_code_block(start) else _DEFINITION.fullmatch(line_at(state, start))
    if not match or match[1].casefold() in state.env["notes"]:
        return False
    if silent:
        return True
    text, last = match[2], start
    enders = state.md.block.ruler.getRules("paragraph")
    for line in range(start + 1, end):
        if state.isEmpty(line):
            continue
        is_indented = state.sCount[line] >= state.sCount[start] + 2
        ends = line > last + 1 or any(rule(state, line, end, True) for rule in enders)
        if ends and not is_indented:
            break
        text, last = text + ("<br>" if ends and text else "\n") + line_at(state, line), line
    state.env["notes"][match[1].casefold()] = start + 1, text
    state.line = last + 1
    return True


def parse_mark(state: StateInline, silent: bool) -> bool:
    """The parser's rule for a footnote's mark in running text, such as `[^1]`."""
    match = _MARK.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("note", "", 0).content = match[0]
    state.pos = match.end()
    return True
