"""PDF objects for ReportLab's document: forms with their own resources, and images.

ReportLab's own forms leave transparency out of their resources, and its images are decoded
just to be named, so these stand in for them.
"""

import zlib
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFObject

from pnp.paint.bitmaps import Bitmap

_COLOR_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB"}


class PdfStream(PDFObject):  # type: ignore[misc]
    """A stream that has its number at once, and may get its content later."""

    def __init__(self, doc: Any, entries: str = "", data: bytes = b"") -> None:
        self.entries = entries
        self.data = data
        self.reference: str = doc.Reference(self).format(doc).decode()

    def format(self, document: Any) -> bytes:
        head = f"<< {self.entries} /Length {len(self.data)} >>\nstream\n".encode()
        data, self.data = self.data, b""  # written once; the document holds it from here on
        return head + data + b"\nendstream\n"


def add_compressed_stream(doc: Any, entries: str, data: bytes) -> PdfStream:
    # For a card's few operators, clearing zlib's usual tables takes longer than packing.
    packer = zlib.compressobj(3, wbits=12, memLevel=4) if len(data) < 4096 else zlib.compressobj(3)
    return PdfStream(doc, f"{entries} /Filter /FlateDecode", packer.compress(data) + packer.flush())


def _image_entries(bitmap: Bitmap, space: str, channels: int, jpeg: bool) -> str:
    predictor = f"<< /Predictor 15 /Colors {channels} /Columns {bitmap.width} >>"
    coding = "/DCTDecode" if jpeg else f"/FlateDecode /DecodeParms {predictor}"
    return (
        f"/Type /XObject /Subtype /Image /Width {bitmap.width} /Height {bitmap.height} "
        f"/ColorSpace {space} /BitsPerComponent 8 /Filter {coding}"
    )


def fill_image(
    doc: Any, stream: PdfStream, bitmap: Bitmap, profiles: dict[bytes, PdfStream]
) -> None:
    """Make the stream an image. `profiles` holds the colour profiles already in the document."""
    space = _COLOR_SPACES[bitmap.channels]
    if bitmap.profile:
        if bitmap.profile not in profiles:
            entries = f"/N {bitmap.channels} /Alternate {space}"
            profiles[bitmap.profile] = add_compressed_stream(doc, entries, bitmap.profile)
        space = f"[/ICCBased {profiles[bitmap.profile].reference}]"
    stream.entries = _image_entries(bitmap, space, bitmap.channels, bitmap.jpeg)
    stream.data = bitmap.color
    if bitmap.alpha:
        mask = PdfStream(doc, _image_entries(bitmap, "/DeviceGray", 1, False), bitmap.alpha)
        stream.entries += f" /SMask {mask.reference}"
