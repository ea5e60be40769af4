"""`kit`: one zip to publish, with every PDF for each paper and a page on how to print them."""

import io
import zipfile
from collections.abc import Iterable
from dataclasses import replace

from pnp.export.bundle import Bundle, FileStream
from pnp.export.instructions import KitContents, make_instructions
from pnp.export.request import ExportRequest
from pnp.findings import join_words, plural
from pnp.paint.document import Document
from pnp.paint.pdf import render_pdf
from pnp.slugs import export_stem

INSTRUCTIONS = "how-to-print.pdf"


def make_bundle(request: ExportRequest) -> Bundle:
    game, fonts = request.game, request.game.fonts
    kits = {paper: request.assemble(paper) for paper in ("A4", "Letter")}
    everywhere = set.intersection(*(set(findings) for _, findings in kits.values()))
    request.findings.extend(
        f if f in everywhere else replace(f, message=f"on {paper}, {f.message}")
        for paper, (_, findings) in kits.items()
        for f in findings
        if f.severity != "note"  # those are for whoever prints, who has the kit's own page
    )
    papers = {paper: _with_compact_cards(documents) for paper, (documents, _) in kits.items()}
    cards = request.approve(request.select(False)[0][None])
    contents = KitContents(game.title, game.ruleset.version, cards, game.faces.components())
    name = export_stem(" ".join(filter(None, (contents.title, contents.version))), "game")
    documents = {INSTRUCTIONS: make_instructions(contents, papers, fonts, game.messages)}
    documents |= {f"{paper}/{n}": d for paper, held in papers.items() for n, d in held.items()}

    def files() -> FileStream:
        pdfs = ((f"{name}/{path}", render_pdf(document)) for path, document in documents.items())
        yield f"{name}-print-and-play.zip", _zip_files(pdfs)

    listing = [{"file": f"{name}/{path}", "pages": len(d.pages)} for path, d in documents.items()]
    line = f"{name}-print-and-play.zip: {plural(len(documents), 'PDF')}, for {join_words(papers)}"
    return Bundle(files(), {"contents": listing}, (), (line,))


def _with_compact_cards(documents: dict[str, Document]) -> dict[str, Document]:
    if cards := documents.get("cards.pdf"):
        return {"cards.pdf": cards, "cards-compact.pdf": replace(cards, compact=True)} | documents
    return documents


def _zip_files(files: Iterable[tuple[str, bytes]]) -> bytes:
    """Zip files to the same bytes on any day and system, without compressing PDFs again."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as zipped:
        for name, data in files:
            entry = zipfile.ZipInfo(name, (1980, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            zipped.writestr(entry, data)
    return stream.getvalue()
