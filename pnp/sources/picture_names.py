"""What a folder of card pictures holds, told from the files' names or from an export's manifest."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any, NamedTuple

from pnp.findings import Finding, InputError, Place, make_finding
from pnp.units import Size, parse_size

PlaceOfFile = Callable[[str], Place]

_SIDE = re.compile(
    r"\s*[\[(](?P<tag>back|front|face)(?:, ?(?P<count>\d{1,9}))?[\])]$|[-_](?P<word>back|front)$",
    re.IGNORECASE,
)
_COUNTS = (
    re.compile(r"(?P<count>\d{1,9}) ?[x×][ _-]+(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)[ _-]+[\[(]?[x×](?P<count>\d{1,9})[\])]?", re.IGNORECASE),
)
_COMMON_BACK = re.compile(r"(?:card[ _-]?)?back|\[back\]", re.IGNORECASE)


class PictureCard(NamedTuple):
    """A card. `front` and `back` are files in the folder; only a manifest knows its `size`."""

    name: str
    copies: int
    front: str
    back: str | None = None
    size: Size | None = None


class _ParsedName(NamedTuple):
    card: str
    quantity: int
    side: str  # "back", "front", or "" where the name doesn't say

    @property
    def key(self) -> str:
        return self.card.casefold()


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts card2 before card10, and takes no notice of a quantity."""
    parts = re.split(r"(\d+)", _parse_name(name).key)
    return [int(part) if n % 2 else part for n, part in enumerate(parts)], name


def _parse_name(file: str, sides: bool = True) -> _ParsedName:
    name, count, side = unicodedata.normalize("NFC", PurePath(file).stem).strip(), 1, ""
    for _ in range(2):  # the side may come before the quantity or after it
        if sides and not side and (end := _SIDE.search(name)) and end.start():
            side = "back" if (end["tag"] or end["word"]).lower() == "back" else "front"
            name, count = name[: end.start()], int(end["count"] or count)
        if match := next(filter(None, (form.fullmatch(name) for form in _COUNTS)), None):
            name, count = match["name"], int(match["count"])
    return _ParsedName(name, count, side)


def cards_from_names(
    files: Sequence[str], where: PlaceOfFile
) -> tuple[list[PictureCard], list[Finding]]:
    """Make cards of these pictures by their names, in natural order."""
    files = sorted(files, key=_natural_order)
    common = [file for file in files if _COMMON_BACK.fullmatch(PurePath(file).stem.strip())]
    names = {file: _parse_name(file) for file in files if file not in common}
    fronts = {name.key for name in names.values() if name.side != "back"}
    backs: dict[str, list[str]] = {}
    findings = []
    for file, name in list(names.items()):
        if name.side == "back" and name.key in fronts:
            backs.setdefault(names.pop(file).key, []).append(file)
        elif name.side == "back":
            # It may be a card called Fall-back, so it is printed.
            message = f"no front is called {name.card!r}, so this is a card and not a back"
            findings.append(make_finding("lone-back", message, where(file)))
            names[file] = _parse_name(file, sides=False)
    for first, *others in filter(None, (common, *backs.values())):
        message = f"{first} is the back already; remove or rename one of them"
        findings += [make_finding("ambiguous-file", message, where(other)) for other in others]
    entries, seen = [], dict[str, str]()
    for file, name in names.items():
        if (twin := seen.setdefault(name.key, file)) != file:
            message = f"{twin} is called {name.card!r} too; both are printed"
            findings.append(make_finding("duplicate-name", message, where(file)))
        back = next(iter(backs.get(name.key, common)), None)
        entries.append(PictureCard(name.card, name.quantity, file, back))
    return entries, findings


def cards_from_manifest(manifest: Mapping[str, Any]) -> list[PictureCard]:
    """Read the cards of a png export, or raise `InputError`."""
    if manifest.get("target") != "png":
        message = f"this is an export to {manifest.get('target')}; only one to png can be printed"
        raise InputError("bad-manifest", message)
    with suppress(KeyError, TypeError):
        entries = [
            PictureCard(c["name"], c["count"], c["front"], c["back"], parse_size(c["size"]))
            for c in manifest["cards"]
        ]
        if all(map(_is_valid, entries)):
            return entries
    message = "each of its `cards` needs a name, count, size, front and back; export again"
    raise InputError("bad-manifest", message)


def _is_valid(entry: PictureCard) -> bool:
    texts = all(isinstance(text, str) for text in (entry.name, entry.front, entry.back or ""))
    return texts and type(entry.copies) is int and entry.copies >= 0
