"""Joining two changes that were made to one text."""

from difflib import SequenceMatcher

_Change = tuple[int, int, tuple[str, ...]]  # the old lines from and to, and the new ones


def _changes(old: list[str], text: str) -> set[_Change]:
    new = text.splitlines(keepends=True)
    steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return {(a, b, tuple(new[c:d])) for what, a, b, c, d in steps if what != "equal"}


def merge_texts(base: str, mine: str, theirs: str) -> str | None:
    """Give the base with both changes, or None if they touch the same lines."""
    old = base.splitlines(keepends=True)
    merged, reached, last_start = list[str](), 0, -1
    for start, end, lines in sorted(_changes(old, mine) | _changes(old, theirs)):
        if start < reached or start == last_start:
            return None
        merged += [*old[reached:start], *lines]
        reached, last_start = end, start
    return "".join(merged + old[reached:])
