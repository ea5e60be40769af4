"""Check a rulebook's card names and keywords against the game's."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from pnp.findings import Severity
from pnp.layout.keywords import keyword_pattern
from pnp.proof.dictionary import Dictionary, choose_dictionary
from pnp.proof.pdf.game_facts import GameFacts
from pnp.proof.pdf.model import PageFault, PdfWord, ReadPage, box_round
from pnp.proof.spelling import split_words

_MIN_LENGTH = 5  # a shorter name is one slip away from too many words
_TWO_SLIPS_LENGTH = 12
_INFLECTION = re.compile(r"(?:'s|e?s|e?d|ing)$")
_DEFINES = re.compile(r"(?i)(?: (?:\d+|[NX]))?(?:\s*[:(–—=]| - | (?:means|is|lets|allows)\b)")


def _fold(text: str) -> str:
    return " ".join(split_words(text.replace("\xad", ""))).lower()


def check_names(
    pages: Sequence[ReadPage], facts: GameFacts, language: str | None
) -> Iterator[PageFault]:
    """Find the capitalised phrases that are a slip away from a card's name or a keyword."""
    names = {_fold(name): name for name in (*facts.card_names, *facts.keywords)}
    by_length: dict[int, list[str]] = {}
    for name in names:
        if len(name) >= _MIN_LENGTH:
            by_length.setdefault(len(name.split()), []).append(name)
    right = f" {_fold(' '.join([facts.card_text, *facts.own_words]))} "
    parts = [(part, w) for page in pages for w in page.words for part in split_words(w.text)]
    dictionary = choose_dictionary([part.lower() for part, _ in parts], language)
    for start in (index for index, (part, _) in enumerate(parts) if part[0].isupper()):
        for length, options in by_length.items():
            run = parts[start : start + length]
            written = " ".join(part for part, _ in run).replace("\xad", "")
            phrase, words = written.lower(), [word for _, word in run]
            most = 2 if len(phrase) >= _TWO_SLIPS_LENGTH else 1
            near = process.extractOne(phrase, options, scorer=OSA.distance, score_cutoff=most)
            if not near or phrase in names or f" {phrase} " in right or not _is_phrase(words):
                continue
            if _is_inflected(phrase, near[0]):
                continue
            is_plain = _is_plain(phrase, near[0], dictionary)
            if is_plain and (length == 1 or not run[-1][0][0].isupper()):
                continue
            name = names[near[0]]
            kind = "keyword" if name in facts.keywords else "card"
            message = f"there is no {kind} “{written}”; did you mean {name}?"
            box = box_round(word.box for word in words if word.line == words[0].line)
            code, page = f"unknown-{kind}", words[0].page
            yield PageFault(code, message, page, box, phrase, 0, "note" if is_plain else "warning")


def _is_phrase(words: Sequence[PdfWord]) -> bool:
    """Whether the words are whole, on one page, and in one sentence."""
    if words[0].page != words[-1].page or any(word.has_ligature for word in words):
        return False
    is_cut = words[-1].text.endswith(("-", "\xad", "…"))
    return not is_cut and not any(word.text[-1] in ".!?" for word in words[:-1])


def _is_inflected(phrase: str, name: str) -> bool:
    def stems(word: str) -> set[str]:
        return {
            word,
            _INFLECTION.sub("", word),
            re.sub("ies$", "y", word),
            re.sub("[sd]$", "", word),
        }

    pairs = zip(phrase.split(), name.split(), strict=False)
    return all(stems(a) & stems(b) or a == re.sub("fe?$", "ves", b) for a, b in pairs)


def _is_plain(phrase: str, name: str, dictionary: Dictionary | None) -> bool:
    """Whether what differs from the name may be an ordinary word."""
    return not dictionary or all(map(dictionary.has, set(phrase.split()) - set(name.split())))


def check_keywords(pages: Sequence[ReadPage], facts: GameFacts) -> Iterator[PageFault]:
    """Find the keywords on cards that the book never has, or has without seeming to define."""
    used = {match[1] for match in keyword_pattern(tuple(facts.keywords)).finditer(facts.card_text)}
    words = [word for page in pages for word in page.words]
    if not words:
        return
    folded = [_fold(word.text) for word in words]
    usual_size = sorted(word.size for word in words)[len(words) // 2]
    for keyword in (keyword for keyword in facts.keywords if keyword in used):
        wanted, length = _fold(keyword), len(keyword.split())
        opening = _fold(keyword.split()[0])
        starts = (index for index, word in enumerate(folded) if word == opening)
        mentions = [at for at in starts if " ".join(folded[at : at + length]) == wanted]
        if not mentions:
            message = f"{keyword} is on the cards, but this book never mentions it; explain it"
            has_scans = any(not page.words and not page.is_blank for page in pages[1:-1])
            severity: Severity | None = "note" if has_scans else None
            yield PageFault("unexplained-keyword", message, len(pages), None, keyword, 0, severity)
        elif not any(_is_defined(words, at, length, usual_size) for at in mentions):
            message = (
                f"{keyword} is on the cards, and this book uses it but doesn't seem to explain "
                "it; define it, in bold or in a glossary"
            )
            page, box = words[mentions[0]].page, words[mentions[0]].box
            yield PageFault("unexplained-keyword", message, page, box, keyword, 0, "note")


def _is_defined(words: Sequence[PdfWord], at: int, length: int, usual_size: float) -> bool:
    """Whether the keyword is bold, large, first on its line, or followed as a definition is."""
    word, last = words[at], words[at + length - 1]
    after = " ".join(
        [
            re.sub(r"^.*\w[”\"]?", "", last.text),
            *(w.text for w in words[at + length : at + length + 2]),
        ]
    )
    heads_line = word.text[0].isupper() and (at == 0 or words[at - 1].line != word.line)
    return word.is_bold or word.size > 1.1 * usual_size or heads_line or bool(_DEFINES.match(after))
