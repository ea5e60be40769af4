"""File names that every system accepts, and that differ even where letter case doesn't count."""

import re
import unicodedata

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_MAX_BYTES = 60  # in bytes, as Windows allows only 260 characters for a whole path


def slugify(text: str, otherwise: str = "card") -> str:
    """Letters and digits of any script, in lower case, parted by hyphens."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in re.sub("['’]", "", folded))
    words = "-".join("".join(kept).split())
    name = words.encode()[:_MAX_BYTES].decode(errors="ignore").strip("-") or otherwise
    return f"{name}-{otherwise}" if _DEVICE.fullmatch(name) else name


class UniqueNames:
    """Gives out each stem once: a second Wolf is `wolf-2`."""

    def __init__(self, *reserved: str) -> None:
        self._taken = set(reserved)
        self._last: dict[str, int] = {}

    def new(self, text: str, ending: str = "") -> str:
        name = base = slugify(text) + ending
        while name in self._taken:
            self._last[base] = self._last.get(base, 1) + 1
            name = f"{base}-{self._last[base]}"
        self._taken.add(name)
        return name
