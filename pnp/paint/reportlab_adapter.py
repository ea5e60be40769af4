"""ReportLab's canvas, extended to take raw PDF objects. No other module touches its internals.

ReportLab's own forms leave transparency out of their resources, its images are decoded just to be
named, and its fonts can't embed shaped clusters, so pnp writes those objects itself.
"""

import re
import zlib
from collections.abc import Iterable
from typing import BinaryIO

from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from pnp.paint.bitmaps import Bitmap
from pnp.paint.pdf_file import PdfFile

_MIN_PACKED_BYTES = 2000  # packing a card's few operators takes as long as painting them
_COLOR_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}


class PdfCanvas(Canvas):  # type: ignore[misc]
    """A canvas whose pages are given as operators. The same calls give the same bytes.

    Objects go to the stream as they are added, and are known by their numbers.
    """

    def __init__(self, stream: BinaryIO, language: str | None) -> None:
        super().__init__(None, invariant=1, pdfVersion=(1, 7), lang=language)
        self.file = PdfFile(stream, self.reserve)
        self._profiles: dict[bytes, int] = {}

    def _make_preamble(self) -> None:
        """Write no preamble: ReportLab's own would list an unembedded Helvetica."""
        self._preamble = ""

    def reserve(self) -> int:
        """Take a number for an object that will be added later."""
        self._doc.objectcounter += 1
        return int(self._doc.objectcounter)

    def add_object(self, entries: str, data: bytes | None = None, number: int = 0) -> int:
        """Add a dictionary or, with `data`, a stream. `number` is one that was reserved."""
        length = "" if data is None else f" /Length {len(data)}"
        self.file.write(
            number := number or self.reserve(), f"<< {entries}{length} >>".encode(), data
        )
        return number

    def add_compressed(self, entries: str, data: bytes, level: int = 3) -> int:
        if len(data) < _MIN_PACKED_BYTES:
            return self.add_object(entries, data)
        return self.add_object(f"{entries} /Filter /FlateDecode", zlib.compress(data, level))

    def add_image(self, bitmap: Bitmap, number: int) -> None:
        """Add an image under a reserved number. Each colour profile is embedded once."""
        space = _COLOR_SPACES[bitmap.channels]
        if bitmap.profile:
            if bitmap.profile not in self._profiles:
                entries = f"/N {bitmap.channels} /Alternate {space}"
                self._profiles[bitmap.profile] = self.add_compressed(entries, bitmap.profile)
            space = f"[/ICCBased {self._profiles[bitmap.profile]} 0 R]"
        entries = _image_entries(bitmap, space, bitmap.channels, bitmap.jpeg)
        if bitmap.alpha:
            mask = self.add_object(_image_entries(bitmap, "/DeviceGray", 1, False), bitmap.alpha)
            entries += f" /SMask {mask} 0 R"
        self.add_object(entries, bitmap.color, number)

    def end_page(self, operators: bytes, resources: str) -> None:
        """End the page with this content, in place of what ReportLab would write."""
        self.showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents = f"{self.add_compressed('', operators)} 0 R"
        page.Resources = resources
        page.Trans = None

    def hide_layers(self, numbers: Iterable[int]) -> None:
        if listed := " ".join(f"{number} 0 R" for number in numbers):
            catalog = self._doc.Catalog
            catalog.__NoDefault__ = [*catalog.__NoDefault__, "OCProperties"]
            catalog.OCProperties = f"<< /OCGs [{listed}] /D << /OFF [{listed}] >> >>"

    def add_bookmark(self, title: str, anchor: str, level: int) -> None:
        # Two bookmarks at one spot would share a title unless each has a name of its own.
        name = f"b{len(self._destinations)}"
        self._destinations[name] = self._destinations[anchor]
        self.addOutlineEntry(title, name, level)

    def finish(self) -> None:
        """Write the objects that ReportLab keeps (pages, links, bookmarks), and end the file."""
        document = self._doc
        document.format = lambda: None  # its own would gather the whole file in memory
        document.GetPDFData(self)
        document.encrypt.prepare(document)
        done = 0
        while done < len(document.numberToId):  # formatting one object may add more
            for number, name in list(document.numberToId.items())[done:]:
                value = pdfdoc.format(document.idToObject[name], document, toplevel=1)
                self.file.write(number, value.strip())
                done += 1
        root, info = (
            pdfdoc.format(document.Reference(each), document)
            for each in (document.Catalog, document.info)
        )
        self.file.finish(
            b"/Root %b /Info %b /ID %b" % (root, info, re.sub(rb"%.*", b"", document.ID()))
        )


def _image_entries(bitmap: Bitmap, space: str, channels: int, jpeg: bool) -> str:
    predictor = f"<< /Predictor 15 /Colors {channels} /Columns {bitmap.width} >>"
    coding = "/DCTDecode" if jpeg else f"/FlateDecode /DecodeParms {predictor}"
    return (
        f"/Type /XObject /Subtype /Image /Width {bitmap.width} /Height {bitmap.height} "
        f"/ColorSpace {space} /BitsPerComponent 8 /Filter {coding}"
    )
