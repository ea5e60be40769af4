"""Open an SVG as a picture: prepared, made self-contained, and converted to a PDF."""

import hashlib
import re
from collections.abc import Callable
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from pnp.assets.art import Picture, SvgOrigin
from pnp.assets.pictures import read_unchanged
from pnp.assets.svg_converter import FILTER_PIXELS_PER_POINT, convert_svg
from pnp.files.cache import digest
from pnp.findings import InputError
from pnp.svg.document import SvgDocument
from pnp.svg.filter_cost import MIN_PIXELS, USUAL_PIXELS, FilterCost, choose_pixels
from pnp.svg.measures import read_length
from pnp.svg.prepare import SvgPreparer
from pnp.svg.reader import XLINK_HREF, link_of, make_element, parse_svg
from pnp.svg.stylesheets import apply_stylesheets, resolve_variables
from pnp.text.library import FontLibrary

_MIN_PAGE_SIDE = 10  # points
_FILTER_DPI = 300


class SvgSurroundings(NamedTuple):
    """What an SVG may use: pictures by their links or their bytes and name, and fonts."""

    open_link: Callable[[str], Picture]
    open_data: Callable[[bytes, str], Picture]
    fonts: Callable[[], FontLibrary]


def open_svg(data: bytes, name: str, outside: SvgSurroundings) -> Picture:
    document = SvgDocument(root := parse_svg(data, name), name)
    apply_stylesheets(root, document.unsupported)
    if b"--" in data or b"\0" in data[:4]:
        resolve_variables(root, {})
    (width, height), stated = _measure(document)
    _rewrite_root(document)
    preparer = SvgPreparer(document, max(document.view[2:]) / stated)
    pixels = _choose_filter_pixels(document, preparer.prepare(), stated)
    uses, fonts = _embed_pictures(preparer.images, name, outside), list[bytes]()
    if preparer.texts:
        from pnp.svg.fonts import SvgFonts
        from pnp.svg.text import TextSetter

        setter = TextSetter(document, chosen := SvgFonts(document, outside.fonts()))
        for element, properties in preparer.texts:
            setter.set(element, properties)
        uses, fonts = uses + chosen.shapes(), chosen.files()
    scale = pixels / FILTER_PIXELS_PER_POINT / max(width, height)
    page = max(width * scale, _MIN_PAGE_SIDE), max(height * scale, _MIN_PAGE_SIDE)
    root.attrib |= {"width": f"{page[0]:.3f}", "height": f"{page[1]:.3f}"}
    pdf, detail = convert_svg(tostring(root, encoding="unicode").encode(), name, page, fonts), None
    if preparer.images:
        from pnp.assets.pdf_pages import measure_detail, open_pdf

        with open_pdf(pdf) as converted:
            detail = measure_detail(converted[0])
    warnings, origin = tuple(document.warnings.values()), SvgOrigin(data, uses, outside.open_link)
    key = digest(data, uses, *fonts)
    return Picture(key, "svg", width, height, name, pdf, 0, detail, warnings, origin)


def _measure(document: SvgDocument) -> tuple[tuple[float, float], float]:
    """The picture's size in its own units, and its longer side in a screen's pixels."""
    root, (width, height) = document.root, document.view[2:]
    across, down = read_length(root.get("width")), read_length(root.get("height"))
    if root.get("preserveAspectRatio", "").strip() == "none" and min(across, down) > 0:
        return (width, width * down / across), max(across, down)
    scales = [given / own for given, own in ((across, width), (down, height)) if given > 0]
    return (width, height), max(width, height) * min(scales, default=1)


def _rewrite_root(document: SvgDocument) -> None:
    """Make the picture fill its page, and draw its background."""
    root, view = document.root, document.view
    background = root.attrib.pop("background-color", None) or root.attrib.pop("background", None)
    for name in "width", "height", "x", "y":
        root.attrib.pop(name, None)
    root.attrib |= {"viewBox": " ".join(map(repr, view)), "preserveAspectRatio": "none"}
    root.attrib.setdefault("font-size", "16")
    if background:
        paint = {"fill": background, "fill-opacity": 1, "stroke": "none"}
        root.insert(0, make_element("rect", view.grow(1)._asdict() | paint))


def _choose_filter_pixels(document: SvgDocument, cost: FilterCost, stated: float) -> int:
    wanted = stated * _FILTER_DPI / 96 if cost.square else 0
    pixels = choose_pixels(cost, max(document.view[2:]), wanted)
    if pixels < MIN_PIXELS:
        message = f"{document.name} has filters that would take too long to draw; save it as a PNG"
        raise InputError("too-large", message)
    if pixels < USUAL_PIXELS / 2:
        message = f"its filters are slow, so they are drawn only {pixels} pixels across"
        document.warn("low-resolution", f"{message}; save it as a PNG to have them sharp")
    return pixels


def _embed_pictures(images: list[Element], name: str, outside: SvgSurroundings) -> str:
    """Put each picture into its element. Returns a hash of the linked ones, for print records."""
    hashes, links = "", dict[str, str]()
    for element in images:
        from pnp.svg.inner_pictures import as_data_link, open_inner_picture

        if (link := link_of(element)) not in links:
            picture = open_inner_picture(link, name, outside.open_link, outside.open_data)
            links[link] = as_data_link(picture)
            if not re.match("(?i)data:", link):
                saved = picture.svg.data if picture.svg else read_unchanged(picture)
                hashes += hashlib.sha256(saved).hexdigest()[:16]
        element.attrib.pop(XLINK_HREF, None)
        element.set("href", links[link])
    return hashes
