"""A phrase: one text of a game, with its translation and whatever is wrong with that."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pnp.cards.cell_values import CellConverter, quote
from pnp.findings import NOWHERE, Finding, InputError, Place, join_words, make_finding
from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.table import Cell
from pnp.translations.mismatch import describe_differences
from pnp.translations.table import TEXT, Seen, TableRow, text_digest
from pnp.values import as_markup

CARDS, PIECES, WORDS = "Cards", "Pieces", "Words"  # the sheets of a new workbook

# A text like this that is the same in both languages was only copied: a name may well be.
_SENTENCE = re.compile(r"(?:\S+\s+){4}\S|\S\s+\S.*[.!?]\W*$|^\S+\s+[-+]?\d", re.DOTALL)


@dataclass(frozen=True)
class Original:
    """A text to translate, and where it goes in the table: the row `key`, the column `header`.

    Of rows with one key it is for the `nth`. An `is_optional` one may well stay as it is. A
    `file` is translated by another file, and its `text` names a version.
    """

    text: str
    key: str
    header: str = TEXT
    field: str = ""
    nth: int = 0
    sheet: str = WORDS
    place: Place = NOWHERE
    context: str = ""
    kind: Literal["text", "template", "file"] = "text"
    is_optional: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        """The folded headers under which a table may have it."""
        return tuple(map(fold_header, filter(None, (self.header, self.field))))


@dataclass(frozen=True)
class Wording:
    """What a phrase's findings need of its edition."""

    language: str
    command: str
    keywords: Callable[[], Mapping[str, str]]


@dataclass(eq=False)
class Phrase:
    """An original, and the places that may have its translation.

    `beside` is kept outside the table, in a column or a file. `shared` translates the same words
    elsewhere. `fault` says why the translation can't be printed, and `slips` what is amiss in a
    template's that can. `uses` are what it is printed on.
    """

    original: Original
    wording: Wording
    row: TableRow | None = None
    beside: Cell | None = None
    shared: Cell | None = None
    fault: str = ""
    slips: list[str] = field(default_factory=list)
    uses: dict[str, None] = field(default_factory=dict)

    @cached_property
    def in_table(self) -> Cell | None:
        return self.row.translation(self.original.columns) if self.row else None

    @cached_property
    def _seen(self) -> Seen | None:
        return self.row.seen(self.original.columns) if self.row else None

    @property
    def _is_left_over(self) -> bool:
        """Whether the table has only pnp's copy of what is, or was, in the column beside."""
        if not (self.beside and self.in_table and self._seen and "copy" in self._seen.state):
            return False
        return text_digest(as_markup(self.in_table.text)) == self._seen.translation

    @property
    def _is_edited(self) -> bool:
        """Whether the translation has changed since `pnp translate` saw it."""
        now = text_digest(as_markup(self.translation))
        return self._seen is not None and self._seen.translation != now

    @property
    def is_accepted(self) -> bool:
        """Whether its row is marked `ok`, and not from before the translation last changed."""
        has_lapsed = self._seen and "ok" in self._seen.state and self._is_edited
        return bool(self.row and self.row.is_accepted and not has_lapsed)

    @cached_property
    def source(self) -> Cell | None:
        """The cell whose translation counts, if there is one."""
        in_table = None if self.original.kind == "file" or self._is_left_over else self.in_table
        cells = (self.beside, in_table, self.shared)
        return next((c for c in cells if c and (c.text or c.kind in ("error", "unsaved"))), None)

    @cached_property
    def _unusable(self) -> InputError | None:
        try:
            if self.source:
                CellConverter.check_usable(self.source, dates=True)
        except InputError as problem:
            return problem
        return None

    @property
    def translation(self) -> str:
        """The translation with its styles, or nothing."""
        return "" if self._unusable or not self.source else self.source.styled or self.source.text

    @property
    def cell(self) -> Place | None:
        """Where the translation that is printed is written."""
        return self.source.place if self.source and self.translation and not self.fault else None

    @property
    def is_beside(self) -> bool:
        return self.source is not None and self.source is self.beside

    @property
    def is_shared(self) -> bool:
        """Whether it is translated only by what was written for the same words elsewhere."""
        return self.source is not None and not self.is_beside and self.source is not self.in_table

    @property
    def is_table_overruled(self) -> bool:
        """Whether the table has a translation of its own, which the one beside the cards hides."""
        if not (self.row and self.is_beside and self.in_table and self.original.kind != "file"):
            return False
        seen, own = self._seen, as_markup(self.in_table.text)
        copies = text_digest(as_markup(self.translation)), seen and seen.translation
        return bool(own) and text_digest(own) not in copies

    @cached_property
    def earlier(self) -> str | None:
        """The original that the translation was made from, if that has changed since."""
        row, columns, now = self.row, self.original.columns, text_digest(self.original.text)
        if not (row and self.translation) or self.is_shared:
            return None
        if (was := row.pending_change(columns)) and not self._is_edited:
            return None if text_digest(was) == now else was
        if row.original_digest(columns) in (None, now) or (self._is_edited and self.is_beside):
            return None
        return row.original(columns) or "…"

    @property
    def is_missing(self) -> bool:
        text = self.original.text
        if self.original.is_optional:
            return False
        is_copy = self.original.kind == "text" and bool(_SENTENCE.search(text))
        is_copy = is_copy and text_digest(as_markup(self.translation)) == text_digest(text)
        return not self.translation or (is_copy and not self.is_accepted)

    @cached_property
    def differences(self) -> list[str]:
        """How the translation differs from the original, unless the translator has accepted it."""
        if self.fault:
            return [self.fault]
        if not self.translation or self.original.kind == "file":
            return []
        if self.is_accepted and self.earlier is None:
            return []
        keywords = self.wording.keywords()
        found = describe_differences(self.original.text, as_markup(self.translation), keywords)
        return [*self.slips, *found]

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self._check())

    @property
    def _how_to_accept(self) -> str:
        first = "" if self.row else f"run {self.wording.command} and "
        return f"{first}set its status to ok in the table"

    def _check(self) -> Iterator[Finding]:
        original, language, command = self.original, self.wording.language, self.wording.command
        blanks = (cell.place for cell in (self.source, self.beside, self.in_table) if cell)
        place = next(blanks, original.place)
        what = quote(" ".join(original.text.split()))
        if original.sheet != WORDS:
            what = f"{original.key}: {original.header}" if what != quote(original.key) else what
        if original.kind == "file":
            what = original.key.partition(": ")[2]
        if self._unusable:
            message = f"the {language} of {what} {self._unusable}"
            yield make_finding("untranslated", message, place)
        elif self.is_missing and original.kind == "file":
            message = f"{what} isn't in {language} yet; {original.context}"
            yield make_finding("untranslated", message, original.place)
        elif self.is_missing:
            fix = (
                "type it here" if place is not original.place else f"run {command}, and fill it in"
            )
            if self.translation:
                fix = f"if it should stay as it is, {self._how_to_accept}"
            yield make_finding("untranslated", f"{what} isn't in {language} yet; {fix}", place)
        elif self.earlier is not None:
            was = "" if original.kind == "file" else f" from {quote(self.earlier)}"
            is_listed = self.row and self.row.pending_change(original.columns)
            fix = (
                "mend this, or set its status to ok" if is_listed else f"run {command} to review it"
            )
            message = f"{what} has changed{was} since it was put into {language}; {fix}"
            yield make_finding("stale-translation", message, place)
        elif self.differences:
            fix = "mend it" if self.fault else f"mend it, or {self._how_to_accept}"
            message = f"the {language} of {what} {join_words(self.differences)}; {fix}"
            yield make_finding("translation-mismatch", message, place)
        if self.is_table_overruled and self.in_table:
            message = f"{what} is translated at {place} too, which is what prints; clear one"
            yield make_finding("translation-mismatch", message, self.in_table.place)
