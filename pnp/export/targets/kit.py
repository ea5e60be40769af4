"""`kit`: one zip to publish, with every PDF for each paper and a page on how to print them."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pnp.export.bundle import Bundle, FileStream
from pnp.export.instructions import KitContents, make_instructions
from pnp.findings import join_words, plural
from pnp.paint.document import Document
from pnp.paint.pdf import render_pdf
from pnp.slugs import slugify

if TYPE_CHECKING:
    from pnp.text.library import FontLibrary

INSTRUCTIONS = "how-to-print.pdf"


def archive(
    edition: KitContents, papers: Mapping[str, Mapping[str, Document]], fonts: "FontLibrary"
) -> Bundle:
    """`papers` has each paper's documents, by file name."""
    name = slugify(" ".join(filter(None, (edition.title, edition.version))), "game")
    documents = {INSTRUCTIONS: make_instructions(edition, papers, fonts)}
    documents |= {f"{paper}/{n}": d for paper, held in papers.items() for n, d in held.items()}

    def files() -> FileStream:
        pdfs = [(f"{name}/{path}", render_pdf(document)) for path, document in documents.items()]
        yield f"{name}-print-and-play.zip", _zip_files(pdfs)

    listing = [{"file": f"{name}/{path}", "pages": len(d.pages)} for path, d in documents.items()]
    line = f"{name}-print-and-play.zip: {plural(len(documents), 'PDF')}, for {join_words(papers)}"
    return Bundle(files(), {"contents": listing}, (), (line,))


def _zip_files(files: Sequence[tuple[str, bytes]]) -> bytes:
    """The same bytes on any day and system. PDFs are compressed already, so they are stored."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as zipped:
        for name, data in files:
            entry = zipfile.ZipInfo(name, (1980, 1, 1, 0, 0, 0))
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            zipped.writestr(entry, data)
    return stream.getvalue()
