"""Assemble the proof PDF: the summary, then the faces, with links from findings to faces."""

from collections.abc import Sequence

from pnp.paint.document import Bookmark, Destination, Document, Link
from pnp.proof import summary
from pnp.proof.checks import ProofCheck
from pnp.proof.face_pages import draw_faces
from pnp.proof.grouping import GroupedFinding
from pnp.proof.model import ProofFace
from pnp.proof.page_style import BADGE_HEIGHT, SMALL, PageBuilder
from pnp.proof.settings import ProofSettings
from pnp.text.library import FontLibrary
from pnp.units import PAPERS, Size


def build_proof_document(
    title: str,
    faces: Sequence[ProofFace],
    entries: Sequence[GroupedFinding],
    settings: ProofSettings,
    paper: Size,
    fonts: FontLibrary,
    checks: Sequence[ProofCheck] | None = None,
) -> Document:
    """Lay out the proof on Letter or A4. Findings are numbered in the order of `entries`."""
    paper = paper if paper == PAPERS["letter"] else PAPERS["a4"]
    pages: list[PageBuilder] = []

    def add_page() -> PageBuilder:
        pages.append(PageBuilder(paper, fonts, len(pages)))
        return pages[-1]

    findings, first = [entry.finding for entry in entries], add_page()
    y = summary.draw_title(first, title, summary.describe_faces(faces), findings)
    y = summary.draw_checks(first, y, findings, settings, checks)
    rows = summary.draw_findings(first, y, findings, add_page)
    destinations, bookmarks = draw_faces(faces, entries, settings, first.area, add_page)
    for entry, (page, row) in zip(entries, rows, strict=True):
        if entry.spots:
            destination = destinations[entry.spots[0].proof_face]
            line = row._replace(y=row.y + 4, height=BADGE_HEIGHT)
            # A PDF's finding names a page of that PDF, and two numbers would be confused.
            words = "show" if entry.finding.place.page else f"page {destination.page + 1}"
            page.draw_text(words, line, SMALL, "right")
            page.links.append(Link(row, destination))
    done = tuple(page.finish(title, len(pages)) for page in pages)
    return Document(f"{title}: proof", done, (Bookmark("Summary", 0, Destination(0)), *bookmarks))
