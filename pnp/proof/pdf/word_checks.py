"""The checks on a PDF's wording: misspellings and doubled words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from pnp.findings import Severity
from pnp.proof.pdf.model import PageFault, PdfWord, ReadPage, box_round
from pnp.proof.spelling import NO_DICTIONARY, find_misspellings

_MAY_DOUBLE = {"had", "that", "nous", "vous", "die", "der", "das", "sie", "dat", "je", "ha", "no"}


def check_words(
    pages: Sequence[ReadPage], language: str | None, names: Iterable[str], hint: str
) -> Iterator[PageFault]:
    """Check the words. `names` are spelt rightly, and `hint` says how to add to them."""
    words = [word for page in pages for word in page.words]
    if not words:
        return
    ligatures = {index for index, word in enumerate(words) if word.has_ligature}
    found = find_misspellings([word.text for word in words], language, names, ligatures)
    if found is None:
        yield PageFault("words-unchecked", NO_DICTIONARY, words[0].page, cause="language")
    for misspelling in found or ():
        message = misspelling.describe(hint)
        for word in (words[index] for index in misspelling.indices):
            yield PageFault("misspelling", message, word.page, word.box, misspelling.word)
    for first, second in pairwise(words):
        if _is_doubled(first, second):
            message = f"“{first.text} {first.text.lower()}” has a word twice; remove one"
            is_inline = first.line == second.line
            box = box_round((first.box, second.box)) if is_inline else second.box
            severity: Severity = "warning" if is_inline else "note"  # else maybe a table's cells
            yield PageFault("doubled-word", message, first.page, box, first.text, 0, severity)


def _is_doubled(first: PdfWord, second: PdfWord) -> bool:
    """Whether a word runs on into itself. A heading, a table or an icon may repeat one rightly."""
    word = first.text.lower()
    if word != second.text.rstrip(".,;:!?)”") or not word.isalpha() or word in _MAY_DOUBLE:
        return False
    alike = (first.page, first.is_bold) == (second.page, second.is_bold)
    if not alike or abs(first.size - second.size) > 0.2 or (len(word) < 2 and word != "a"):
        return False
    if first.line == second.line:
        return 0 < second.box.x - first.box.right < 0.8 * first.size
    drop = second.box.bottom - first.box.bottom
    return second.box.right < first.box.x and 0.8 * first.size < drop < 1.7 * first.size
