"""Open an SVG file: check its size, and make it self-contained."""

import base64
import re
from collections.abc import Callable
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException, ElementTree

from pnp.assets.art import Picture
from pnp.assets.pictures import encode_image, open_raster, render_picture
from pnp.assets.svg import SVG_NAMESPACE, tag_of
from pnp.files.cache import digest
from pnp.findings import InputError

MAX_BYTES = 30 * 2**20
MAX_ELEMENTS = 200_000  # with each <use> counted as what it stands for
MAX_DEPTH = 200

_PIXELS_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "in": 96,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
}
_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.-]+)\s+"([^"&%<]{0,200})"\s*>""")
_RASTER_DATA = re.compile(r"\s*data:(?:image|img)/(?:png|jpe?g|webp|gif);base64,", re.IGNORECASE)


def open_svg(data: bytes, name: str, linked: Callable[[str], Picture]) -> Picture:
    """Open an SVG so that it refers to nothing outside it. `linked` opens a picture it names."""
    root = _parse(data, name)
    _check_size(root, name)
    for element in root.iter():
        for key, target in list(element.attrib.items()):
            if key.rpartition("}")[2] == "href" and tag_of(element) != "a":
                element.set(key, _inline_link(target, tag_of(element), name, linked))
    box = _view_box(root, name)
    root.set("viewBox", " ".join(map(repr, box)))
    root.set("width", repr(box[2]))
    root.set("height", repr(box[3]))
    whole = tostring(root, encoding="utf-8")
    return Picture(digest(whole), "svg", box[2], box[3], name, whole)


def _parse(data: bytes, name: str) -> Element:
    if data.count(b"<") > 2 * MAX_ELEMENTS:
        raise InputError("too-large", f"{name} has too many parts to draw; save it as a PNG")
    if len(data) > MAX_BYTES:
        raise InputError("too-large", f"{name} is over {MAX_BYTES // 2**20} MB; save it as a PNG")
    # Illustrator names its namespaces with entities. Those short, plain ones are harmless.
    for entity, value in _ENTITY.findall(data[:8000])[:20]:
        if data.count(b"&%s;" % entity) * len(value) < MAX_BYTES // 20:
            data = data.replace(b"&%s;" % entity, value)
    try:
        root: Element = ElementTree.fromstring(_ENTITY.sub(b"", data[:8000]) + data[8000:])
    except (ParseError, DefusedXmlException, ValueError, LookupError) as failure:
        reason = failure if isinstance(failure, ParseError) else "it declares what SVG needn't"
        message = f"{name} can't be read as SVG ({reason}); save it again as plain SVG"
        raise InputError("bad-picture", message) from None
    if tag_of(root) != "svg":
        raise InputError(
            "bad-picture", f"{name} isn't a picture; save it as PNG, JPEG, WebP or SVG"
        )
    if root.tag == "svg":
        for element in root.iter():
            element.tag = element.tag if "}" in element.tag else f"{{{SVG_NAMESPACE}}}{element.tag}"
    return root


def _check_size(root: Element, name: str) -> None:
    named = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    counts: dict[Element, int] = {}
    too_large = InputError("too-large", f"{name} has too many parts to draw; save it as a PNG")

    def count(element: Element, depth: int) -> int:
        if element not in counts:
            if depth > MAX_DEPTH:
                raise too_large
            targets = [named[v] for k, v in element.items() if k.endswith("href") and v in named]
            inner = [*element, *targets] if tag_of(element) == "use" else list(element)
            counts[element] = 1 + sum(count(child, depth + 1) for child in inner)
        return counts[element]

    if count(root, 0) > MAX_ELEMENTS:
        raise too_large


def _inline_link(target: str, tag: str, name: str, linked: Callable[[str], Picture]) -> str:
    if target.startswith("#") and tag != "image":
        return target
    if embedded := _RASTER_DATA.match(target):
        try:
            data = base64.b64decode(target[embedded.end() :] + "==")
        except ValueError:
            data = b""
        open_raster(data, f"a picture inside {name}")
        return target
    if tag not in ("image", "feImage") or target.lstrip().startswith("data:"):
        message = f"{name} uses another SVG ({target[:40]}); save it as one self-contained file"
        raise InputError("bad-picture", message)
    try:
        picture = linked(unquote(target))
    except InputError as problem:
        raise InputError(problem.code, f"{name} links to a picture: {problem}") from None
    image = render_picture(picture, (round(picture.width), round(picture.height)))
    return "data:image/png;base64," + base64.b64encode(encode_image(image, "PNG")).decode()


def _view_box(root: Element, name: str) -> tuple[float, ...]:
    try:
        if view := root.get("viewBox"):
            box = tuple(map(float, view.replace(",", " ").split()))
        else:
            sides = (
                re.fullmatch(r"([\d.e+]+?)\s*([a-z]{2})?", root.get(side, "").strip())
                for side in ("width", "height")
            )
            lengths = [float(side[1]) * _PIXELS_PER_UNIT[side[2] or ""] for side in sides if side]
            box = (0, 0, *lengths)
    except (ValueError, KeyError):
        box = ()
    if len(box) != 4 or not all(1e-6 < side < 1e9 for side in box[2:]):
        raise InputError("bad-picture", f"{name} doesn't say how large it is; give it a viewBox")
    return box
