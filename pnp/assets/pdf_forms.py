"""Take vector art out of its PDF as a form, with every object that the form needs.

PDFium copies the page and saves it. What it saves is plain, with no encryption, object streams or
updates, so its objects can be cut out by their offsets: ten times as quick as a full parser.
"""

import io
import re
from itertools import pairwise
from typing import NamedTuple

from pnp.assets.art import Picture
from pnp.assets.pictures import read_unchanged

# A string is matched too, so that nothing inside one is taken for a reference.
REFERENCE = re.compile(rb"\((?:[^\\()]|\\.)*\)|(?<![\w.#])(\d+) 0 R\b", re.DOTALL)

_STREAM = re.compile(rb">>\s*stream\r?\n")
_LENGTH = re.compile(rb"/Length (\d+)(?![\d ]*R)")
_LAYER_NAME = re.compile(rb"/Name\s*(\((?:[^\\()]|\\.)*\)|<\w*>)", re.DOTALL)


class PdfObject(NamedTuple):
    """An object as it is written: its value and, if that is a stream's dictionary, the `data`."""

    value: bytes
    data: bytes | None = None


class PdfForm(NamedTuple):
    """The form with this `number` among the objects. `hidden` are the layers that are off."""

    objects: dict[int, PdfObject]
    number: int
    size: tuple[float, float]
    hidden: frozenset[int] = frozenset()


def read_objects(pdf: bytes) -> dict[int, PdfObject]:
    """Cut the objects out of a plain PDF."""
    table = int(pdf[pdf.rindex(b"startxref") + 9 :].split()[0])
    offsets = sorted(map(int, re.findall(rb"(\d{10}) \d{5} n", pdf[table:])))
    objects = {}
    for start, end in pairwise((*offsets, table)):
        head = pdf.index(b"obj", start)
        body = pdf[head + 3 : pdf.rindex(b"endobj", start, end)].strip()
        found = PdfObject(body)
        if body.endswith(b"endstream") and (stream := _STREAM.search(body)):
            value = body[: stream.start() + 2]
            length = _LENGTH.search(value)
            stop = stream.end() + int(length[1]) if length else -len(b"endstream")
            found = PdfObject(value, body[stream.end() : stop])
        objects[int(pdf[start:head].split()[0])] = found
    return objects


def extract_form(picture: Picture) -> PdfForm:
    """The picture's page as a form, with every object that it refers to."""
    import pypdfium2

    from pnp.assets.pdf_pages import open_pdf

    with open_pdf(read_unchanged(picture)) as source, pypdfium2.PdfDocument.new() as copy:
        if picture.format == "pdf":  # so that stamps and filled-in fields print
            pypdfium2.raw.FPDFPage_Flatten(page := source[picture.page], pypdfium2.raw.FLAT_PRINT)
            page.close()
        size = source.get_page_size(picture.page)
        holder = copy.new_page(*size)
        holder.insert_obj(source.page_as_xobject(picture.page, copy).as_pageobject())
        holder.gen_content()
        copy.save(saved := io.BytesIO())
        objects = read_objects(saved.getvalue())
        layers = {n: name for n, each in objects.items() if (name := _layer_name(each))}
        if layers:
            source.save(saved := io.BytesIO(), flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
    off = _hidden_layer_names(read_objects(saved.getvalue())) if layers else ()
    holder_page = min(n for n, each in objects.items() if re.search(rb"/Type/Page\b", each.value))
    listed = re.search(rb"/FXX\d+ (\d+) 0 R", _with_referents(objects, holder_page))
    assert listed
    if picture.format == "svg":
        objects = {number: _with_device_colors(each, objects) for number, each in objects.items()}
    return PdfForm(objects, int(listed[1]), size, frozenset(n for n in layers if layers[n] in off))


def _with_referents(objects: dict[int, PdfObject], number: int) -> bytes:
    """An object's value, followed by those of the objects that it refers to."""
    value = objects[number].value
    numbers = map(int, filter(None, REFERENCE.findall(value)))
    return b" ".join((value, *(objects[n].value for n in numbers if n in objects)))


def _layer_name(candidate: PdfObject) -> bytes | None:
    name = b"/Type/OCG" in candidate.value and _LAYER_NAME.search(candidate.value)
    return name[1] if name else None


def _hidden_layer_names(objects: dict[int, PdfObject]) -> set[bytes | None]:
    """Find the layers that the document's default view turns off."""
    catalog = next((each.value for each in objects.values() if b"/OCProperties" in each.value), b"")

    def follow(value: bytes, key: bytes) -> bytes:
        """What comes after the key, or the object that it refers to there."""
        rest = re.split(key + rb"\b\s*", value, maxsplit=1)[1:] or [b""]
        link = re.match(rb"(\d+) 0 R", rest[0])
        return objects.get(int(link[1]), PdfObject(b"")).value if link else rest[0]

    view = follow(follow(catalog, b"/OCProperties"), b"/D")
    numbers = map(int, re.findall(rb"(\d+) 0 R", follow(view, b"/OFF").partition(b"]")[0]))
    return {_layer_name(objects[number]) for number in numbers if number in objects}


def _with_device_colors(each: PdfObject, objects: dict[int, PdfObject]) -> PdfObject:
    """Untag the converter's sRGB, so that an SVG's colours print just as a template's do."""
    if each.data is None and (tagged := re.fullmatch(rb"\[/ICCBased (\d+) 0 R\s*\]", each.value)):
        is_grey = b"/N 1" in objects[int(tagged[1])].value
        return PdfObject(b"/DeviceGray" if is_grey else b"/DeviceRGB")
    return each
