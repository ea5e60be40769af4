"""Assemble a PDF/X file from a CMYK picture and vector lettering for each page."""

import hashlib
import io
import uuid
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple
from xml.sax.saxutils import escape

from pypdf import PdfReader, PdfWriter
from pypdf import generic as g

from pnp.geometry import Box
from pnp.inks.palette import KNOCKOUT, OVERPRINT, SPOT_COLORS, InkPalette
from pnp.inks.profiles import PressProfile
from pnp.units import Size

Standard = Literal["x4", "x1a"]
STANDARDS: dict[Standard, str] = {"x4": "PDF/X-4", "x1a": "PDF/X-1a:2003"}

# Like pnp's other PDFs, these have a fixed date, so that the same game gives the same bytes.
_INFO_DATE, _XMP_DATE = "D:20000101000000+00'00'", "2000-01-01T00:00:00+00:00"
_XMP = """<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/"
 xmlns:pdf="http://ns.adobe.com/pdf/1.3/" xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<xmp:CreatorTool>pnp</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>{id}</xmpMM:DocumentID>
<xmpMM:InstanceID>{id}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
<pdf:Producer>pnp</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"""


class Ground(NamedTuple):
    """All of a page that isn't vector: deflated CMYK pixels, which fill it to its bleed."""

    data: bytes
    pixels: tuple[int, int]
    size: Size
    trim: Box


def _to_pdf(value: Any) -> Any:
    """Convert plain data to pypdf's objects. Text is a name if it starts with a slash."""
    if isinstance(value, g.PdfObject):
        return value
    if isinstance(value, Mapping):
        return g.DictionaryObject({g.NameObject(f"/{k}"): _to_pdf(v) for k, v in value.items()})
    if isinstance(value, list | tuple):
        return g.ArrayObject(map(_to_pdf, value))
    if isinstance(value, str):
        return g.NameObject(value) if value.startswith("/") else g.TextStringObject(value)
    if isinstance(value, bool):
        return g.BooleanObject(value)
    return g.NumberObject(value) if isinstance(value, int) else g.FloatObject(round(value, 4))


class _Assembler:
    """Copies lettering into a new file in its real inks, and adds each picture once."""

    def __init__(self, palette: InkPalette) -> None:
        self.writer, self._palette = PdfWriter(), palette
        self._images: dict[Ground, Any] = {}
        self._forms: dict[int, Any] = {}

    def add_stream(self, data: bytes, compress: bool = True, **entries: Any) -> Any:
        stream = g.DecodedStreamObject()
        stream.set_data(data)
        added = stream.flate_encode() if compress else stream
        added.update(_to_pdf(entries))
        return self.writer._add_object(added)  # pypdf has no public way to add an object

    def copy_page(self, lettering: Any, ground: Ground) -> dict[str, Any]:
        """Give the entries of a page with the lettering over the ground."""
        (width, height), trim = ground.size, ground.trim
        content = self._palette.swap(lettering["/Contents"].get_data())
        resources = self._resources(lettering["/Resources"], content)
        if ground.data:
            resources.setdefault("XObject", {})["Ground"] = self._add_image(ground)
            content = b"q %.4f 0 0 %.4f 0 0 cm /Ground Do Q\n%b" % (width, height, content)
        return {
            "Contents": self.add_stream(content),
            "Resources": self.writer._add_object(_to_pdf(resources)),
            "MediaBox": (0, 0, width, height),
            "BleedBox": (0, 0, width, height),
            "TrimBox": (trim.x, height - trim.bottom, trim.right, height - trim.y),
        }

    def _add_image(self, ground: Ground) -> Any:
        if ground not in self._images:
            entries = {"Type": "/XObject", "Subtype": "/Image", "Filter": "/FlateDecode"}
            self._images[ground] = self.add_stream(
                ground.data,
                False,
                Width=ground.pixels[0],
                Height=ground.pixels[1],
                ColorSpace="/DeviceCMYK",
                BitsPerComponent=8,
                **entries,
            )
        return self._images[ground]

    def _resources(self, old: Any, content: bytes) -> dict[str, Any]:
        states = {
            OVERPRINT: {"Type": "/ExtGState", "OP": True, "op": True, "OPM": 1},
            KNOCKOUT: {"Type": "/ExtGState", "OP": False, "op": False},
        }
        forms = old.get("/XObject", {})
        kinds = {
            "ExtGState": states,
            "Font": {n[1:]: font.clone(self.writer) for n, font in old.get("/Font", {}).items()},
            "XObject": {name[1:]: self._copy_form(form) for name, form in forms.items()},
            "ColorSpace": {n: _spot_space(n) for n in SPOT_COLORS if f"/{n} ".encode() in content},
        }
        return {kind: named for kind, named in kinds.items() if named}

    def _copy_form(self, reference: Any) -> Any:
        if reference.idnum not in self._forms:
            form = reference.get_object()
            content = self._palette.swap(form.get_data())
            self._forms[reference.idnum] = self.add_stream(
                content,
                Type="/XObject",
                Subtype="/Form",
                BBox=form["/BBox"],
                Resources=self._resources(form["/Resources"], content),
            )
        return self._forms[reference.idnum]


def _spot_space(name: str) -> list[object]:
    tint = {"FunctionType": 2, "Domain": (0, 1), "N": 1, "C0": (0,) * 4, "C1": SPOT_COLORS[name]}
    return ["/Separation", f"/{name}", "/DeviceCMYK", tint]


def write_pdfx(
    title: str,
    lettering: bytes,
    grounds: Sequence[Ground],
    order: Sequence[int],
    palette: InkPalette,
    profile: PressProfile,
    standard: Standard,
) -> bytes:
    """Write the file. `lettering` is a PDF with a page for each ground; `order` picks from them."""
    assembler, sources = _Assembler(palette), PdfReader(io.BytesIO(lettering)).pages
    writer, title = assembler.writer, "".join(filter(str.isprintable, title)) or "Untitled"
    pages = list(map(assembler.copy_page, sources, grounds))
    for number in order:
        writer.add_blank_page(*grounds[number].size).update(_to_pdf(pages[number]))
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": profile.identifier,
        "Info": g.TextStringObject(profile.description),
        "DestOutputProfile": assembler.add_stream(profile.data, N=4),
    }
    if profile.identifier != "Custom":
        intent["RegistryName"] = "http://www.color.org"
    writer.root_object.update(_to_pdf({"OutputIntents": [intent]}))
    info = {"/Title": title, "/Creator": "pnp", "/Producer": "pnp"}
    info |= {"/CreationDate": _INFO_DATE, "/ModDate": _INFO_DATE}
    info["/GTS_PDFXVersion"] = STANDARDS[standard]
    hashed = hashlib.sha256(lettering + repr((title, order, standard)).encode() + profile.data)
    for ground in grounds:
        hashed.update(ground.data)
    identity = hashed.digest()[:16]
    if standard == "x1a":
        info["/GTS_PDFXConformance"] = STANDARDS[standard]
    else:
        xmp = _XMP.format(title=escape(title), date=_XMP_DATE, id=uuid.UUID(bytes=identity).urn)
        stream = assembler.add_stream(xmp.encode(), False, Type="/Metadata", Subtype="/XML")
        writer.root_object.update(_to_pdf({"Metadata": stream}))
    writer.add_metadata(info)
    assert writer._info is not None
    writer._info.update(_to_pdf({"Trapped": "/False"}))  # `add_metadata` would make it a string
    writer._file_identifiers = g.ArrayObject([g.ByteStringObject(identity)] * 2)
    writer.pdf_header = "%PDF-1.4" if standard == "x1a" else "%PDF-1.6"
    writer.write(output := io.BytesIO())
    return output.getvalue()
