"""Turn typed quotes and dashes into typographic ones, which a search still finds as typed."""

import re
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from pnp.text.direction import RIGHT_TO_LEFT
from pnp.text.glyphs import Word
from pnp.text.model import InlineIcon, Line, Run

_QUOTES = {  # double, then single
    **dict.fromkeys(("en", "nl", "pt", "tr", "hi", "id", "ko"), "“”‘’"),
    **dict.fromkeys(("de", "cs", "sk", "sl", "bg"), "„“‚‘"),
    **dict.fromkeys(("pl", "hu", "ro", "hr"), "„”‚’"),
    **dict.fromkeys(("ru", "uk", "be"), "«»„“"),
    **dict.fromkeys(("fr", "es", "it", "ca", "el", "nb", "no"), "«»‘’"),
    **dict.fromkeys(("sv", "fi"), "””’’"),
    "da": "»«›‹",
}
_MAY_CHANGE = re.compile(r"""["']|--|[\d ]-[\d ]""")
_MARK = re.compile(
    r"""(?P<address>(?:://|\bwww\.|@)[^\s"]*)|(?P<quote>["'])"""
    r"|(?<=[^\s-])(?P<em>---?)(?=[^\s-])|(?<= )---?(?= )"
    r"|(?:(?<=[^\W\d_]{2} )|(?<=[.…!?\"”] ))-(?= [^\W\d_]{2})|(?<=[^\W\d_]{2} )-(?= [aI] )"
    r"|(?<![\w./:+-])(?P<low>\d{1,3})(?P<range>-)(?=(?P<high>\d{1,3})(?![\w/:-]|\.\d))"
)
_ELIDED = re.compile(r"(?i)(?:\d\ds|em|til|tis|twas|n)\b")
_OPENERS = "([{/–—-\"'“‘„«"
_OBJECT = "\ufffc"  # stands for an icon or a letter of code


def punctuate(
    parts: Sequence[tuple[str, bool]], language: str, dashes: bool = True
) -> tuple[list[str], dict[str, list[str]]]:
    """Convert quotes and dashes, except in addresses, inches and unknown languages.

    Each part of the text comes with whether it is words, and not code or an icon. Also returns,
    for each typographic mark, what was typed at each of its places in turn.
    """
    text = "".join(part if is_words else _OBJECT * len(part) for part, is_words in parts)
    changes = _find_changes(text, _QUOTES.get(language)) if _MAY_CHANGE.search(text) else {}
    changes = {at: change for at, change in changes.items() if dashes or text[at] in "'\""}
    if not changes:
        return [part for part, _ in parts], {}
    typed: dict[str, list[str]] = {mark: [] for mark, _ in changes.values() if mark.strip()}
    done, start = [], 0
    for part, _ in parts:
        letters = [changes.get(at, (c, c)) for at, c in enumerate(part, start)]
        for mark, was in letters:
            if mark in typed:
                typed[mark].append(was)
        done.append("".join(mark for mark, _ in letters))
        start += len(part)
    return done, typed


def _find_changes(text: str, quotes: str | None) -> dict[int, tuple[str, str]]:
    """Map places in the text to what to print there, and what that stands for."""
    changes: dict[int, tuple[str, str]] = {}
    opened: dict[str, bool] = defaultdict(bool)
    leftward = RIGHT_TO_LEFT.search(text)  # where a dash would turn 2-4 round
    for match in _MARK.finditer(text):
        at, found = match.start(), match[0]
        if match["quote"]:
            if mark := _choose_quote(text, at, quotes, opened):
                changes[at] = mark, found
        elif match["range"]:
            if int(match["low"]) < int(match["high"]) and not leftward:
                changes[match.start("range")] = "–", "-"
        elif not match["address"]:
            numbers = text[at - 1].isdigit() and text[match.end()].isdigit()
            long = found == "---" or (match["em"] and not numbers)
            changes |= dict.fromkeys(range(at, match.end()), ("", ""))
            changes[at] = "—" if long else "–", found
            if text[at - 1] == " ":  # so that no line starts with the dash
                changes[at - 1] = "\u00a0", " "
    return changes


def _choose_quote(text: str, at: int, quotes: str | None, opened: dict[str, bool]) -> str | None:
    sign, before, after = text[at], text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    if sign == "'" and before.isalpha() and after.isalpha():
        return "’" if before < "\u0590" else None
    if quotes is None or (before.isdigit() and not opened[sign] and not after.isalpha()):
        return None
    start, end = (quotes[0], quotes[1]) if sign == '"' else (quotes[2], quotes[3])
    loose = before.isspace() or (before in _OPENERS and not opened[sign])
    if loose and after.isspace():
        return None
    if loose and not (sign == "'" and _ELIDED.match(text, at + 1)):
        opened[sign] = True
        return start
    if sign == "'" and (not opened[sign] or after.isalnum()):
        return "’"
    opened[sign] = False
    return end


def restore_search_text(lines: Sequence[Line], typed: Mapping[str, Sequence[str]]) -> list[Line]:
    """Make the lines' marks give what was typed to a search or a copy."""
    waiting = {mark: deque(each) for mark, each in typed.items()}

    def restore_word(word: Word) -> Word:
        if waiting.keys().isdisjoint(word.text):
            return word
        glyphs = tuple(
            g._replace(text="".join(q.popleft() if (q := waiting.get(c)) else c for c in g.text))
            for g in word.glyphs
        )
        return Word(word.text, glyphs)

    def restore(run: Run | InlineIcon) -> Run | InlineIcon:
        return run._replace(words=tuple(map(restore_word, run.words))) if type(run) is Run else run

    return [x._replace(runs=tuple(map(restore, x.runs))) if waiting else x for x in lines]
