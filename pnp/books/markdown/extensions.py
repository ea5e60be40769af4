"""Parser rules for what other tools and hasty writers put in Markdown."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_FENCE = re.compile(r":{3,} *(?:\{? *\.?([\w-]+) *\}?(?: +([^:].*))?)?")
_FILE = r"[^\[\]()<>\n]{1,255}?\.(?:png|jpe?g|svg|gif|webp)"
_PICTURE = re.compile(
    rf'!\[(?P<alt>[^\[\]\n]*)\]\((?P<src>{_FILE})(?: +"(?P<title>[^"\n]*)")?'
    rf"(?: +=(?P<width>\d*)x?\d*)?\)|!\[\[(?P<embedded>{_FILE})(?:\|(?P<across>\d+))?\]\]",
    re.IGNORECASE,
)
_LETTER = r"[^\W_\u0e00-\U0010ffff]"  # of the scripts that put spaces between words
_INNER_STAR = re.compile(rf"{_LETTER}\*{_LETTER}")
_OPENED_WORD, _CLOSED_WORD = re.compile(r"(?<![\w*])\*\w+$"), re.compile(r"\w+\*(?![\w*])")
_UP_TO_EDGE = r"(?:[^*]|(?<=\w)\*(?=\w))*+"  # text with no star at a word's edge
_CLOSER_NEXT = re.compile(rf"{_UP_TO_EDGE}(?<!\s)\*(?![\w*])")
_OPENER_LAST = re.compile(rf"(?<![\w*])\*(?=\w){_UP_TO_EDGE}$")
_REACH = 500  # characters


def line_at(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()


def push_block(state: StateBlock, kind: str, end: int, content: str = "", **meta: object) -> None:
    """Add a token for the lines up to `end`, and go on from there."""
    token = state.push(kind, "", 0)
    token.map, token.content, token.meta = [state.line, end], content, meta
    state.line = end


def parse_fenced_div(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse Pandoc's `::: tip` and `:::` as `<div class="tip">` and `</div>`."""
    match = None if state.is_code_block(start) else _FENCE.fullmatch(line_at(state, start))
    if match and not silent:
        tag = f'<div class="{match[1]}">{match[2] or ""}' if match[1] else "</div>"
        push_block(state, "html_block", start + 1, tag)
    return bool(match)


def parse_tight_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse `##Setup` as a heading, as Kramdown does. `#1` and `#tag` are words."""
    match = re.fullmatch(r"(#{1,6})([^\W\d_].*)", line_at(state, start))
    if not match or (match[1] == "#" and not match[2][0].isupper()):
        return False
    if not silent:
        state.push("heading_open", f"h{len(match[1])}", 1).map = [start, start + 1]
        push_block(state, "inline", start + 1, match[2].rstrip("# "))
        state.push("heading_close", f"h{len(match[1])}", -1)
    return True


def parse_loose_picture(state: StateInline, silent: bool) -> bool:
    """Parse pictures that CommonMark refuses: `![](my map.png =200x)` and `![[map.png]]`."""
    match = _PICTURE.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        token = state.push("image", "img", 0)
        src, width = match["src"] or match["embedded"], match["width"] or match["across"] or ""
        token.content = match["alt"] or ""
        token.attrs = {"src": src, "title": match["title"] or "", "width": width}
    state.pos = match.end()
    return True


def parse_inner_star(state: StateInline, silent: bool) -> bool:
    """Keep the stars of `2*3*4` and `Spieler*in`, but not those of `*Goblin*s` and `re*roll*`."""
    text, at = state.src, state.pos
    if not at or not _INNER_STAR.match(text, at - 1):
        return False
    before, after = text[max(0, at - _REACH) : at], text[at + 1 : at + _REACH]
    closes = _OPENED_WORD.search(before) and not _CLOSER_NEXT.match(after)
    opens = _CLOSED_WORD.match(after) and not _OPENER_LAST.search(before)
    if (closes or opens) and not (text[at - 1] + text[at + 1]).isdigit():
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True
