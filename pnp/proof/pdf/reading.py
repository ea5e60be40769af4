"""Read a PDF a page at a time, checking how each is painted and keeping only what is small."""

import io
import math
import warnings
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pikepdf
import pypdfium2

from pnp.findings import InputError, Place, failing_at
from pnp.geometry import Box, Matrix, rotation, scaling, translation
from pnp.progress import track
from pnp.proof.pdf.links import check_links
from pnp.proof.pdf.mark_checks import MarkChecker
from pnp.proof.pdf.marks import PageMark, read_marks
from pnp.proof.pdf.model import PageFault, ReadPage, box_round
from pnp.proof.pdf.opening import SAVE_AGAIN, keep_reopening, open_for_proof
from pnp.proof.pdf.page_checks import PAPER_WHITE, check_page_bleed
from pnp.proof.pdf.page_words import read_words
from pnp.proof.pdf.purposes import Purpose

_MAX_SIDE = 14400  # points: the largest page that the PDF standard allows
_PIXELS_PER_POINT = 2
_MAX_PIXELS = 1400  # along a page's longer side
_MAX_BOXES = 8  # for one fault on one page
# What following a page's operators raises when they, or the objects that they name, are malformed.
_MALFORMED = (
    *(pikepdf.PdfError, pikepdf.DataDecodingError, pypdfium2.PdfiumError, UserWarning),
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError),
)


@dataclass
class ReadPdf:
    """A PDF's pages, the faults found while reading them, and the language that it declares."""

    language: str | None
    pages: list[ReadPage] = field(default_factory=list)
    faults: list[PageFault] = field(default_factory=list)


def read_pdf(path: Path, label: str, purpose: Purpose) -> ReadPdf:
    """Read every page. Raises `PnpError`, naming the file as `label`, if one can't be read."""
    with (
        failing_at(Place(label)),
        open_for_proof(path) as structure,
        closing(keep_reopening(path, len(structure.pages))) as documents,
    ):
        read = ReadPdf(str(structure.Root.get("/Lang", "")) or None)
        metadata = structure.Root.get("/Metadata")
        is_x4 = isinstance(metadata, pikepdf.Stream) and b"PDF/X-4" in metadata.read_bytes()
        checker = MarkChecker(purpose, is_x4)
        for index, page in enumerate(track(list(structure.pages), "Proofing")):
            with failing_at(Place(label, page=index + 1)), warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                try:
                    _read_page(read, page, next(documents), checker)
                except InputError:
                    raise
                except _MALFORMED as failure:
                    message = f"this page is damaged; {SAVE_AGAIN}"
                    raise InputError("damaged-file", message) from failure
    return read


def _read_page(read: ReadPdf, source: pikepdf.Page, document: Any, checker: MarkChecker) -> None:
    number, purpose = len(read.pages) + 1, checker.purpose
    onto, box = _place_page(source)
    marks = list(read_marks(source, onto, box))  # first, as it refuses what PDFium would choke on
    trim = _find_trim(source, onto, box, purpose)
    page = document[number - 1]
    try:
        words = read_words(page.get_textpage(), onto, number)
        shown = tuple(word for word in words if word.box.grow(0.01).overlap(box))
        read.faults += check_links(document, page, number, onto)
        scale = min(_PIXELS_PER_POINT, _MAX_PIXELS / max(box.width, box.height))
        image = page.render(scale, may_draw_forms=False).to_pil().convert("RGB")
    finally:
        page.close()
    image.save(picture := io.BytesIO(), "JPEG", quality=70)
    inner = trim.grow(-1)
    edges = [math.floor(edge * scale) for edge in (inner.x, inner.y, inner.right, inner.bottom)]
    pixels = np.asarray(image)[edges[1] : edges[3], edges[0] : edges[2]]
    is_blank = bool(pixels.min(initial=255) > PAPER_WHITE)
    bleed = min(trim.x, trim.y, box.right - trim.right, box.bottom - trim.bottom)
    has_spot = any(mark.paint.model == "spot" and mark.kind == "line" for mark in marks)
    done = ReadPage(number, box, trim, bleed, shown, picture.getvalue(), is_blank, has_spot)
    read.pages.append(done)
    read.faults += _thin_out(list(checker.check(done, marks)))
    read.faults += check_page_bleed(done, image, purpose)
    if not shown and not is_blank and _may_hold_words(marks, trim):
        message = (
            "this page is a scan, a picture or outlines, so any words on it couldn't be checked; "
            "proof a PDF that has its text as text"
        )
        read.faults.append(PageFault("words-unchecked", message, number))


def _may_hold_words(marks: list[PageMark], trim: Box) -> bool:
    pictures = sum(mark.box.width * mark.box.height for mark in marks if mark.kind == "picture")
    return pictures > trim.width * trim.height / 4 or len(marks) > 50


def _thin_out(faults: list[PageFault]) -> list[PageFault]:
    """Merge a fault that covers a page into one box, so that memory doesn't grow with detail."""
    groups: dict[object, list[PageFault]] = {}
    for fault in dict.fromkeys(faults):
        groups.setdefault((fault.code, fault.cause), []).append(fault)
    kept = []
    for group in groups.values():
        box = box_round(fault.box for fault in group if fault.box)
        worst = min(group, key=lambda fault: fault.score)
        kept += group if len(group) <= _MAX_BOXES else [worst._replace(box=box)]
    return kept


def _read_box(edges: Any) -> Box:
    left, bottom, right, top = map(float, edges)
    return scaling(1).box(Box(left, bottom, right - left, top - bottom))


def _place_page(page: pikepdf.Page) -> tuple[Matrix, Box]:
    """Give the map from the PDF's coordinates to the page as it is shown, and that page's box."""
    media = _read_box(page.mediabox)
    visible = _read_box(page.cropbox).overlap(media) or media
    if max(visible[2:]) > _MAX_SIDE or float(page.obj.get("/UserUnit", 1)) != 1:
        raise InputError("too-large", "this page is over 5 metres long; export it at its true size")
    turn = scaling(1, -1).then(rotation(int(page.obj.get("/Rotate", 0))))
    turned = turn.box(visible)
    return turn.then(translation(-turned.x, -turned.y)), turned._replace(x=0, y=0)


def _find_trim(page: pikepdf.Page, onto: Matrix, box: Box, purpose: Purpose) -> Box:
    trim = onto.box(_read_box(page.trimbox)).overlap(box) or box
    if trim.contains(box, 0.1):  # there is no trim box, or one that only repeats the page
        return box.grow(-purpose.assumed_bleed).overlap(box) or box
    return trim
