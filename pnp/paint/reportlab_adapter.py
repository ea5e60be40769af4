"""ReportLab's canvas, extended to take raw PDF objects. No other module touches its internals.

ReportLab's own forms leave transparency out of their resources, its images are decoded just to be
named, and its fonts can't embed shaped clusters, so pnp writes those objects itself.
"""

import zlib

from reportlab.pdfbase.pdfdoc import PDFObject
from reportlab.pdfgen.canvas import Canvas

from pnp.paint.bitmaps import Bitmap

_COLOR_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}


class RawObject(PDFObject):  # type: ignore[misc]
    """A PDF dictionary, or with `data` a stream. Both may be set until the document is saved."""

    reference: str  # such as `12 0 R`

    def __init__(self, entries: str, data: bytes | None) -> None:
        self.entries = entries
        self.data = data

    def format(self, document: object) -> bytes:
        if self.data is None:
            return f"<< {self.entries} >>".encode()
        head = f"<< {self.entries} /Length {len(self.data)} >>\nstream\n".encode()
        data, self.data = self.data, b""  # written once; the document holds it from here on
        return head + data + b"\nendstream\n"


class PdfCanvas(Canvas):  # type: ignore[misc]
    """A canvas whose pages are given as operators. The same calls give the same bytes."""

    def __init__(self, language: str | None) -> None:
        super().__init__(None, invariant=1, pdfVersion=(1, 7), lang=language)
        self._profiles: dict[bytes, RawObject] = {}

    def _make_preamble(self) -> None:
        """Write no preamble: ReportLab's own would list an unembedded Helvetica."""
        self._preamble = ""

    def add_object(self, entries: str = "", data: bytes | None = None) -> RawObject:
        added = RawObject(entries, data)
        added.reference = self._doc.Reference(added).format(self._doc).decode()
        return added

    def add_compressed(self, entries: str, data: bytes, level: int = 3) -> RawObject:
        # For a card's few operators, clearing zlib's usual tables takes longer than packing.
        window, memory = (12, 4) if len(data) < 4096 else (zlib.MAX_WBITS, zlib.DEF_MEM_LEVEL)
        packer = zlib.compressobj(level, wbits=window, memLevel=memory)
        packed = packer.compress(data) + packer.flush()
        return self.add_object(f"{entries} /Filter /FlateDecode", packed)

    def fill_image(self, image: RawObject, bitmap: Bitmap) -> None:
        """Make an empty object an image. Each colour profile is embedded once."""
        space = _COLOR_SPACES[bitmap.channels]
        if bitmap.profile:
            if bitmap.profile not in self._profiles:
                entries = f"/N {bitmap.channels} /Alternate {space}"
                self._profiles[bitmap.profile] = self.add_compressed(entries, bitmap.profile)
            space = f"[/ICCBased {self._profiles[bitmap.profile].reference}]"
        image.entries = _image_entries(bitmap, space, bitmap.channels, bitmap.jpeg)
        image.data = bitmap.color
        if bitmap.alpha:
            mask = self.add_object(_image_entries(bitmap, "/DeviceGray", 1, False), bitmap.alpha)
            image.entries += f" /SMask {mask.reference}"

    def end_page(self, operators: bytes, resources: str) -> None:
        """End the page with this content, in place of what ReportLab would write."""
        self.showPage()
        page = self._doc.Pages.pages[-1]
        page.Contents = self.add_compressed("", operators)
        page.Resources = resources
        page.Trans = None

    def add_bookmark(self, title: str, anchor: str, level: int) -> None:
        # Two bookmarks at one spot would share a title unless each has a name of its own.
        name = f"b{len(self._destinations)}"
        self._destinations[name] = self._destinations[anchor]
        self.addOutlineEntry(title, name, level)

    def to_bytes(self) -> bytes:
        data: bytes = self._doc.GetPDFData(self)
        return data


def _image_entries(bitmap: Bitmap, space: str, channels: int, jpeg: bool) -> str:
    predictor = f"<< /Predictor 15 /Colors {channels} /Columns {bitmap.width} >>"
    coding = "/DCTDecode" if jpeg else f"/FlateDecode /DecodeParms {predictor}"
    return (
        f"/Type /XObject /Subtype /Image /Width {bitmap.width} /Height {bitmap.height} "
        f"/ColorSpace {space} /BitsPerComponent 8 /Filter {coding}"
    )
