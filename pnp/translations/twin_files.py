"""Files that are translated whole, by a twin such as `logo.fr.png` or `rulebook.fr.md`."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pnp.assets.art import ALL_PICTURE_SUFFIXES
from pnp.files.lookup import Files
from pnp.findings import Finding, Place, make_finding
from pnp.settings.yaml import decode_text
from pnp.spreadsheets.table import Cell
from pnp.translations.codes import twin_name
from pnp.translations.edition import Edition
from pnp.translations.mismatch import has_words
from pnp.translations.phrases import Original, Phrase

_SVG_TEXT = re.compile(rb"<(?:\w+:)?(text|flowRoot)\b[^>]*(?<!/)>(.{0,5000}?)</(?:\w+:)?\1>", re.S)
_NOT_PROSE = re.compile(r"\[\[.*?\]\]|\{\{.*?\}\}|\]\(.*?\)|<[^<>]*>|\S*://\S*|`[^`]*`")
_MIN_COPIED_WORDS = 5


class TwinFiles:
    """Finds the twins of a game's files. `others` are the codes of its other editions."""

    def __init__(self, edition: Edition, files: Files, others: Sequence[str]) -> None:
        self._edition, self._files, self._others = edition, files, others
        self._pictures: dict[Path, Path] = {}
        self._lettered: dict[str, Phrase] = {}  # by the label of the picture that is printed

    def find(self, path: Path, code: str = "") -> Path | None:
        name, homes = twin_name(path.name, code or self._edition.code), (path.parent,)
        if path.suffix.lower() not in ALL_PICTURE_SUFFIXES:
            return self._files.find_optional(name, homes)
        same = self._files.find_optional(name, homes)
        return same or self._files.find_optional(Path(name).stem, homes, ALL_PICTURE_SUFFIXES)

    def _version(self, path: Path) -> str:
        content = self._files.read(path).replace(b"\r\n", b"\n")
        return f"{path.name}, version {hashlib.sha256(content).hexdigest()[:8]}"

    def phrase(self, path: Path, twin: Path | None) -> Phrase:
        """Give the phrase that stands for a file, so that a change to it shows as one to a text."""
        label, name = self._files.label(path), twin_name(path.name, self._edition.code)
        advice = f"it is translated by the file {name} beside it"
        original = Original(
            self._version(path),
            f"file: {path.name}",
            place=Place(label),
            context=advice,
            kind="file",
        )
        beside = Cell(self._version(twin), Place(self._files.label(twin))) if twin else None
        return self._edition.phrase(original, beside)

    def choose_picture(self, path: Path) -> Path:
        """Give the picture to print for this one: its twin, if it has one."""
        if path not in self._pictures:
            twin = self.find(path)
            self._pictures[path] = twin or path
            if twin or any(self.find(path, code) for code in self._others) or self._has_text(path):
                self._lettered[self._files.label(twin or path)] = self.phrase(path, twin)
        return self._pictures[path]

    def choose_book(self, path: Path | None, usual: Path) -> tuple[Path | None, list[Finding]]:
        """Give the book to print for this one, and what is left to do about it.

        A book that only the edition has is the twin of one that would be at `usual`.
        """
        twin = self.find(usual) or (path and self.find(path))
        if not path:
            return twin, []
        phrase = self.phrase(path, twin)
        phrase.uses[""] = None
        found = list(phrase.findings)
        if twin and path.suffix.lower() == ".md":
            label = self._files.label(twin)
            texts = (decode_text(self._files.read(each), label) for each in (path, twin))
            found += _find_copied_lines(next(texts), next(texts), label, phrase.wording.language)
        return twin or path, found

    def _has_text(self, path: Path) -> bool:
        if path.suffix.lower() != ".svg" or f".{self._edition.code}." in path.name:
            return False
        texts = (found[2] for found in _SVG_TEXT.finditer(self._files.read(path)))
        plain = (re.sub(rb"<[^>]*>|&#?\w+;", b"", text).decode(errors="replace") for text in texts)
        return any(map(has_words, plain))

    def mark_picture(self, label: str) -> str:
        """Give a text that stands for a printed picture, if that is known to have words in it."""
        phrase = self._lettered.get(label) or self._lettered.get(label.rpartition("#")[0])
        return label + self._edition.mark(phrase) if phrase else ""


def _find_copied_lines(original: str, twin: str, label: str, language: str) -> Iterator[Finding]:
    """Find the lines of a translated book that are still as they are in the original."""
    known = {" ".join(line.split()) for line in original.splitlines()}
    for number, line in enumerate(twin.splitlines(), 1):
        words = re.findall(r"[^\W\d_]{2,}", _NOT_PROSE.sub(" ", re.sub(r"\{\w+\}", "", line)))
        is_heading = re.match(r"#{2,} ", line) and len(words) > 1
        if (is_heading or len(words) >= _MIN_COPIED_WORDS) and " ".join(line.split()) in known:
            message = f"this line is as in the original; put it into {language}"
            yield make_finding("untranslated", message, Place(label, line=number))
