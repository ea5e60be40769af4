"""Right-to-left text: Unicode's embedding levels, and the order they put a line in."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_RTL_LANGUAGES = frozenset(("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"))


def is_right_to_left(text: str, language: str | None, otherwise: bool = False) -> bool:
    """Whether the first letter runs right to left; in a right-to-left language, any letter."""
    base_language = re.split("[-_]", (language or "").lower())[0]
    if base_language in _RTL_LANGUAGES and RIGHT_TO_LEFT.search(text):
        return True
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    first = next(strong, None)
    return otherwise if first is None else first != "L"


def embedding_levels(text: str, rtl: bool) -> list[int]:
    """Each character's level: odd ones run right to left."""
    from bidi import get_display

    # python-bidi gives levels only in its report, one for each byte of UTF-8.
    report = str(get_display(text, base_dir="R" if rtl else "L", debug=True))
    listed = report.rpartition("levels: [")[2].partition("]")[0]
    levels = re.findall(r"\d+", listed)
    data = text.encode("utf-8")
    return [int(level) for level, byte in zip(levels, data, strict=True) if byte & 0xC0 != 0x80]


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indexes of a line's runs from left to right, given their embedding levels."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        deep = {index for index in order if levels[index] >= level}
        groups = [list(group) for _, group in groupby(order, deep.__contains__)]
        order = [i for group in groups for i in (group[::-1] if group[0] in deep else group)]
    return order
