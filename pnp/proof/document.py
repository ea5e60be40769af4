"""The proof as a document: the summary, then the plates, with links from one to the other."""

from collections.abc import Sequence

from pnp.paint.document import Bookmark, Destination, Document, Link
from pnp.proof import face_pages, summary
from pnp.proof.grouping import GroupedFinding
from pnp.proof.model import FaceKind, ProofFace
from pnp.proof.page_style import BADGE_HEIGHT, SMALL, PageBuilder
from pnp.proof.settings import ProofSettings
from pnp.text.library import FontLibrary
from pnp.units import PAPERS, Size

_SECTION_TITLES: dict[FaceKind, str] = {
    "card": "Cards",
    "back": "Backs",
    "component": "Components",
    "reference card": "Reference cards",
    "page": "Rulebook",
}


def build_proof_document(
    title: str,
    specimens: Sequence[ProofFace],
    entries: Sequence[GroupedFinding],
    settings: ProofSettings,
    paper: Size,
    fonts: FontLibrary,
) -> Document:
    """Findings are numbered in the order of `entries`."""
    paper = paper if paper == PAPERS["letter"] else PAPERS["a4"]
    leaves: list[PageBuilder] = []

    def turn() -> PageBuilder:
        leaves.append(PageBuilder(paper, fonts))
        return leaves[-1]

    findings, first = [entry.finding for entry in entries], turn()
    y = summary.draw_title(first, title, summary.describe_faces(specimens), findings)
    y = summary.draw_checks(first, y, findings, settings)
    rows = summary.draw_findings(first, y, findings, turn)
    targets, bookmarks = _add_face_pages(specimens, entries, settings, leaves)
    for number, entry in enumerate(entries, 1):
        if entry.spots:
            (leaf, row), target = rows[number], targets[entry.spots[0].proof_face]
            line = row._replace(y=row.y + 4, height=BADGE_HEIGHT)
            leaf.draw_text(f"page {target.page + 1}", line, SMALL, "right")
            leaf.links.append(Link(row, target))
    pages = tuple(leaf.finish(title, n, len(leaves)) for n, leaf in enumerate(leaves, 1))
    return Document(f"{title}: proof", pages, (Bookmark("Summary", 0, Destination(0)), *bookmarks))


def _add_face_pages(
    specimens: Sequence[ProofFace],
    entries: Sequence[GroupedFinding],
    settings: ProofSettings,
    leaves: list[PageBuilder],
) -> tuple[dict[ProofFace, Destination], list[Bookmark]]:
    """Add the plates to `leaves`. Returns where each face is, and where each section starts."""
    first, start = leaves[0], len(leaves)
    sections = [
        face_pages.FaceSection(name, [s for s in specimens if s.kind == kind])
        for kind, name in _SECTION_TITLES.items()
    ]
    slots, headings = face_pages.arrange_faces(sections, first.area)
    leaves += (PageBuilder(first.paper, first.fonts) for _ in {slot.page for slot in slots})
    flags: dict[ProofFace, list[face_pages.FindingMarker]] = {
        specimen: [] for specimen in specimens
    }
    for number, (finding, spots) in enumerate(entries, 1):
        for specimen, box in dict.fromkeys(spots):
            flags[specimen].append(face_pages.FindingMarker(number, finding.severity, box))
    bookmarks: dict[str, Bookmark] = {}
    for section, page, y in headings:
        face_pages.draw_heading(leaves[start + page], section, y)
        bookmarks.setdefault(
            section.title, Bookmark(section.title, 0, Destination(start + page, y))
        )
    for slot in slots:
        face_pages.draw_face(leaves[start + slot.page], slot, flags[slot.proof_face], settings)
    targets = {
        slot.proof_face: Destination(start + slot.page, slot.cell.y - BADGE_HEIGHT)
        for slot in slots
    }
    return targets, list(bookmarks.values())
