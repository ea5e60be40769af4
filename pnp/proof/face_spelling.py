"""The spelling check of a game's own cards and book."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pnp.faces import Item
from pnp.findings import Place, make_finding
from pnp.proof.grouping import FindingSpot, GroupedFinding, describe_affected
from pnp.proof.keywords import locate_word
from pnp.proof.model import ProofFace, layers_of
from pnp.proof.settings import ProofSettings
from pnp.proof.spelling import NO_DICTIONARY, find_misspellings
from pnp.text.model import TextBlock

OWN_WORD_HINT = "If it is right, add it to `words` under `proof` in the ruleset"


def check_spelling(
    faces: Sequence[ProofFace],
    cells: Mapping[Place, str],
    names: Iterable[str],
    language: str | None,
    settings: ProofSettings,
    ruleset: Place,
) -> Iterator[GroupedFinding]:
    """Note each misspelt word once, at the first cell or line that has it. `cells` are texts."""
    tokens: list[str] = []
    sources: list[tuple[ProofFace, Item]] = []
    for face in faces:
        for item in layers_of(face.face):
            if isinstance(item.content, TextBlock) and item.layer not in settings.ignore:
                text = re.sub(r"(?<=\w)[-‐]\n(?=\w)", "\xad", item.content.text.replace("\xad", ""))
                own = text.replace("\ufffc", " ").split()
                tokens += own
                sources += [(face, item)] * len(own)
    found = find_misspellings(tokens, language, names)
    if found is None:
        message = f"{NO_DICTIONARY}; set `spelling: false` under `proof` to do without"
        yield GroupedFinding(make_finding("words-unchecked", message, ruleset))
    for misspelling in found or ():
        uses = [sources[index] for index in misspelling.indices]
        (face, item), affected = uses[0], {face for face, _ in uses}
        message = misspelling.describe(OWN_WORD_HINT)
        if len(affected) > 1:
            message = f"{message} ({describe_affected(face for face, _ in uses)})"
        place = item.place if item.place.file else face.place
        if misspelling.word not in cells.get(place, ""):  # one layer may show several cells
            holders = (cell for cell in face.cells if misspelling.word in cells.get(cell, ""))
            place = min(holders, key=str, default=place)
        spots = tuple(FindingSpot(face, locate_word(item, misspelling.word)) for face, item in uses)
        yield GroupedFinding(make_finding("misspelling", message, place), spots)
