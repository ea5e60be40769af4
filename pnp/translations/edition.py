"""An edition: a game's texts in one language, and the record of which of them are printed.

A translated value is still its original, for rules and conditions, and has the translation as its
`styled` form. That form ends in a mark, by which layout tells which phrases it has printed.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from pnp.findings import NOWHERE, Finding, Place, unique_findings
from pnp.languages.codes import language_names
from pnp.spreadsheets.table import Cell
from pnp.translations.mismatch import has_words
from pnp.translations.phrases import WORDS, Original, Phrase, Wording
from pnp.translations.table import TEXT_COLUMNS, TableRow, TranslationTable, text_digest
from pnp.values import PHRASE_MARK, PHRASE_MARKS, as_markup, printed, show, with_translation

WORD = "word"  # what the key of a lone word starts with

_IN_BRACES = re.compile(rf"(?<!\\)\{{[^{{}}\n]{{0,80}}{PHRASE_MARK}[^{{}}\n]{{0,80}}\}}")
_MAX_KEY_TEXT = 40
_MAX_NAMESAKES = 200  # past which cards of one key take their rows in order
_DIGITS = "".join(map(chr, range(0xFDE0, 0xFDEA)))  # non-characters, as the mark is
_TO_MARK, _FROM_MARK = str.maketrans("0123456789", _DIGITS), str.maketrans(_DIGITS, "0123456789")


def make_key(home: str, name: str) -> str:
    """Make the key of a text that isn't a cell: `card.yaml: title`, `word: Spell`."""
    words = " ".join(name.split())
    return f"{home}: {words if len(words) <= _MAX_KEY_TEXT else words[:_MAX_KEY_TEXT] + '…'}"


class Edition:
    """The phrases of one language. `game` is the game's name, unless it has no project.

    `learned` has the translations that cards give of their values, by field and original; under
    the field "" are those that serve wherever the word is printed.
    """

    def __init__(self, code: str, game: str, table: TranslationTable) -> None:
        self.code, self.table = code, table
        self.keywords: Mapping[str, str] = {}  # each keyword's translation
        self.learned: dict[tuple[str, str], Cell] = {}
        self.phrases: list[Phrase] = []
        self.required: dict[Phrase, None] = {}  # those that are printed outside any layout
        self.remarks: list[Finding] = []
        self._shared_rows: dict[tuple[str, int], TableRow | None] = {}
        self._numbers: dict[object, int] = {}
        command = f"pnp translate {game or 'GAME'} --language {code}"
        command = command if game else f"pnp new --from this spreadsheet, then {command}"
        self.wording = Wording(language_names(code).english, command, lambda: self.keywords)

    @cached_property
    def _words_in_table(self) -> dict[str, Cell]:
        """The translations of all that isn't a cell, by the digest of the original."""
        columns, found = TEXT_COLUMNS, dict[str, Cell]()
        for row in (row for row in self.table.rows if ": " in row.key):
            cell, is_pending = row.translation(columns), row.pending_change(columns)
            if cell and cell.text and not is_pending and (digest := row.original_digest(columns)):
                found.setdefault(digest, cell)
        return found

    def share_rows(self, cards: Sequence[Sequence[Original]]) -> None:
        """Give each of the cards that have one key a row of its own, as far as there are rows.

        A row goes to the card that most of it was written for, and else they go in order.
        """
        key = cards[0][0].key
        rows = [row for row in self.table.find(key) if not row.sheet.is_inherited]
        pairs = (
            (-sum(row.original_digest(o.columns) == text_digest(o.text) for o in card), nth, at)
            for nth, card in enumerate(cards[:_MAX_NAMESAKES])
            for at, row in enumerate(rows[:_MAX_NAMESAKES])
        )
        chosen: dict[int, int] = {}
        for _, nth, at in sorted(pairs):
            if nth not in chosen and at not in chosen.values():
                chosen[nth] = at
        for nth in range(len(cards)):
            at = chosen.get(nth, nth if nth >= _MAX_NAMESAKES else len(rows))
            self._shared_rows[key, nth] = rows[at] if at < len(rows) else None

    def find_row(self, original: Original) -> TableRow | None:
        """Choose among the rows with the key: the card's own, or the one written for this text."""
        rows, columns = self.table.find(original.key), original.columns
        now = text_digest(original.text)
        own = [row for row in rows if not row.sheet.is_inherited]
        same = [row for row in own if row.original_digest(columns) == now]
        usual = next(iter(own if original.sheet != WORDS else same or own), None)
        chosen = self._shared_rows.get((original.key, original.nth), usual)
        if chosen and (cell := chosen.translation(columns)) and cell.text:
            return chosen
        inherited = (r for r in rows if r not in own and r.original_digest(columns) in (None, now))
        return next((row for row in inherited if row.filled().keys() & columns), chosen)

    def _find_shared(self, original: Original) -> Cell | None:
        text = original.text
        if original.kind == "file":
            return None
        if original.sheet != WORDS:
            return self.learned.get((original.columns[0], text))
        typed = (row for key in (f"{WORD}: {text}", text) for row in self.table.find(key))
        bare = (row for row in typed if not row.original_digest(original.columns))
        first = next((cell for row in bare for cell in row.filled().values()), None)
        return self._words_in_table.get(text_digest(text)) or self.learned.get(("", text)) or first

    def phrase(self, original: Original, beside: Cell | None = None) -> Phrase:
        """Give the one phrase of this original. `beside` is a translation outside the table."""
        return self.phrases[self._number(original, beside)]

    def _number(self, original: Original, beside: Cell | None = None) -> int:
        name = original.key, original.header, original.nth, original.text
        if name not in self._numbers:
            self._numbers[name] = len(self.phrases)
            row, shared = self.find_row(original), self._find_shared(original)
            self.phrases.append(Phrase(original, self.wording, row, beside, shared))
        return self._numbers[name]

    def mark(self, phrase: Phrase) -> str:
        """Give the mark that says of a text that it shows this phrase."""
        return PHRASE_MARK + str(self._number(phrase.original)).translate(_TO_MARK)

    def translate(self, value: str, phrase: Phrase) -> str:
        """Give the value with the phrase's translation as what it prints."""
        before, own, after = _split_margins(show(value, styled=True))
        shown = phrase.translation if phrase.cell else own
        return with_translation(value, f"{before}{shown}{self.mark(phrase)}{after}")

    def translate_text(self, value: str, key: str, place: Place = NOWHERE, need: str = "") -> str:
        """Translate a text that isn't a cell. `need` says where it prints, if outside a layout."""
        if not any(map(str.isalpha, value)):
            return value
        text, place = as_markup(show(value, styled=True)).strip(), getattr(value, "place", place)
        original = Original(text, key, place=place, is_optional=not has_words(text))
        translated = self.translate(value, self.phrase(original))
        if need:
            self.require_in(translated, need)
        return translated

    def word(self, value: str, place: Place = NOWHERE, need: str = "") -> str:
        """Translate a word that means the same wherever it stands, such as a choice."""
        return self.translate_text(value, make_key(WORD, value), place, need)

    def require_in(self, value: object, use: str) -> None:
        """Note that a translated value is printed, as `use`, where no layout will report it."""
        self.required |= dict.fromkeys(self.read_marks(show(value, styled=True), use)[1])

    def words_in(self, data: object, home: str, place: Place, path: str = "") -> object:
        """Copy a look-up table or a component's values, with every key and text translated."""
        if isinstance(data, Mapping):
            return {
                self.word(key, place): self.words_in(value, home, place, f"{path}.{key}")
                for key, value in data.items()
            }
        if isinstance(data, list | tuple):
            return tuple(self.words_in(item, home, place) for item in data)
        if not isinstance(data, str):
            return data
        return self.translate_text(
            data, make_key(home, path[1:]) if path else make_key(WORD, data), place
        )

    def read_marks(self, text: str, use: str) -> tuple[str, list[Phrase]]:
        """Take the marks out of a text that is printed on `use`, and give the phrases in it."""
        if PHRASE_MARK not in text:
            return text, []
        text = _IN_BRACES.sub(self._restore_icon, text)
        phrases = self._read_phrases(text)
        if not (text := PHRASE_MARKS.sub("", text)).strip():
            return text, []
        for phrase in phrases:
            phrase.uses[use] = None
        return text, phrases

    def _read_phrases(self, text: str) -> list[Phrase]:
        """List the phrases that a text has the marks of."""
        numbers = (int(each.translate(_FROM_MARK)) for each in PHRASE_MARKS.findall(text) if each)
        return [self.phrases[n] for n in dict.fromkeys(numbers) if n < len(self.phrases)]

    def _restore_icon(self, found: re.Match[str]) -> str:
        """Give an icon's name that is made of translated values as the originals spell it."""
        name = found[0]
        for phrase in self._read_phrases(name):
            own = re.escape(printed(phrase.translation)) or "(?!)"
            name = re.sub(own, phrase.original.text.replace("\\", ""), name, count=1, flags=re.I)
        return PHRASE_MARKS.sub("", name)

    def findings(self) -> tuple[Finding, ...]:
        """List what is wrong with the table, and with the phrases that no layout reports."""
        own = (finding for phrase in self.required for finding in phrase.findings)
        return unique_findings([*self.table.findings, *self.remarks, *own])


def _split_margins(text: str) -> tuple[str, str, str]:
    own = text.strip()
    start = text.index(own)
    return text[:start], own, text[start + len(own) :]
