"""The proof as a document: the summary, then the plates, with links from one to the other."""

from collections.abc import Sequence

from pnp.paint.page import Bookmark, Document, Link, Target
from pnp.proof import plates, summary
from pnp.proof.faults import Kind, Specimen
from pnp.proof.settings import ProofSettings
from pnp.proof.stationery import BADGE, SMALL, Leaf
from pnp.proof.tally import Entry
from pnp.text.library import FontLibrary
from pnp.units import PAPERS, Size

_TITLES: dict[Kind, str] = {
    "card": "Cards",
    "back": "Backs",
    "component": "Components",
    "reference card": "Reference cards",
    "page": "Rulebook",
}


def proof_document(
    title: str,
    specimens: Sequence[Specimen],
    entries: Sequence[Entry],
    settings: ProofSettings,
    paper: Size,
    fonts: FontLibrary,
) -> Document:
    """Findings are numbered in the order of `entries`."""
    paper = paper if paper == PAPERS["letter"] else PAPERS["a4"]
    leaves: list[Leaf] = []

    def turn() -> Leaf:
        leaves.append(Leaf(paper, fonts))
        return leaves[-1]

    findings, first = [entry.finding for entry in entries], turn()
    y = summary.draw_head(first, title, summary.extent(specimens), findings)
    y = summary.draw_checks(first, y, findings, settings)
    rows = summary.draw_findings(first, y, findings, turn)
    targets, bookmarks = _plates(specimens, entries, settings, leaves)
    for number, entry in enumerate(entries, 1):
        if entry.spots:
            (leaf, row), target = rows[number], targets[entry.spots[0].specimen]
            line = row._replace(y=row.y + 4, height=BADGE)
            leaf.line(f"page {target.page + 1}", line, SMALL, "right")
            leaf.links.append(Link(row, target))
    pages = tuple(leaf.page(title, n, len(leaves)) for n, leaf in enumerate(leaves, 1))
    return Document(f"{title}: proof", pages, (Bookmark("Summary", 0, Target(0)), *bookmarks))


def _plates(
    specimens: Sequence[Specimen],
    entries: Sequence[Entry],
    settings: ProofSettings,
    leaves: list[Leaf],
) -> tuple[dict[Specimen, Target], list[Bookmark]]:
    """Add the plates to `leaves`. Returns where each face is, and where each section starts."""
    first, start = leaves[0], len(leaves)
    sections = [
        plates.Section(name, [s for s in specimens if s.kind == kind])
        for kind, name in _TITLES.items()
    ]
    slots, headings = plates.arrange(sections, first.area)
    leaves += (Leaf(first.paper, first.fonts) for _ in {slot.page for slot in slots})
    flags: dict[Specimen, list[plates.Flag]] = {specimen: [] for specimen in specimens}
    for number, (finding, spots) in enumerate(entries, 1):
        for specimen, box in dict.fromkeys(spots):
            flags[specimen].append(plates.Flag(number, finding.severity, box))
    bookmarks: dict[str, Bookmark] = {}
    for section, page, y in headings:
        plates.draw_heading(leaves[start + page], section, y)
        bookmarks.setdefault(section.title, Bookmark(section.title, 0, Target(start + page, y)))
    for slot in slots:
        plates.draw_plate(leaves[start + slot.page], slot, flags[slot.specimen], settings)
    targets = {slot.specimen: Target(start + slot.page, slot.cell.y - BADGE) for slot in slots}
    return targets, list(bookmarks.values())
