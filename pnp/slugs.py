"""Slugs: text as file names that every system accepts, whether or not letter case counts."""

import re
import unicodedata

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_MAX_LENGTH = 60  # as Windows allows only 260 characters for a whole path


def slugify(text: str) -> str:
    """Reduce text to its words, in any script, in lower case and joined by hyphens."""
    words, in_word = [], False
    for character in unicodedata.normalize("NFC", text).casefold():
        kind = unicodedata.category(character)[0]
        in_word = kind in "LN" or (kind == "M" and in_word)
        words.append(character if in_word else " ")
    return "-".join("".join(words).split())[:_MAX_LENGTH] or "untitled"


def export_stem(text: str, otherwise: str = "card") -> str:
    """Name an exported file: a slug without apostrophes that is short and legal on Windows."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    if not any(map(str.isalnum, folded)):
        return otherwise
    words = slugify(re.sub("['’]", "", folded))
    name = words.encode()[:_MAX_LENGTH].decode(errors="ignore").strip("-")
    return f"{name}-{otherwise}" if _DEVICE.fullmatch(name) else name


def is_reserved(name: str) -> bool:
    """Whether Windows takes a file of this name for a device."""
    return bool(_DEVICE.fullmatch(name.partition(".")[0].strip().lower()))


class UniqueNames:
    """A source of file stems that gives out each one once: a second Wolf is `wolf-2`."""

    def __init__(self, *reserved: str) -> None:
        self._taken = set(reserved)
        self._last: dict[str, int] = {}

    def new(self, text: str, ending: str = "") -> str:
        name = base = export_stem(text) + ending
        while name in self._taken:
            self._last[base] = self._last.get(base, 1) + 1
            name = f"{base}-{self._last[base]}"
        self._taken.add(name)
        return name
