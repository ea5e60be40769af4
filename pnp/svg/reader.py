"""Parse an SVG file, within the limits on its size."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, ParseError, register_namespace

from defusedxml import DefusedXmlException, ElementTree

from pnp.findings import InputError

SVG_NAMESPACE = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
MAX_BYTES = 30 * 2**20
MAX_ELEMENTS = 200_000  # with each <use> counted as what it stands for
MAX_DEPTH = 200

PIXELS_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "in": 96,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
}
_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.-]+)\s+"([^"&%<]{0,200})"\s*>""")

register_namespace("", SVG_NAMESPACE)
register_namespace("xlink", "http://www.w3.org/1999/xlink")


def tag_of(element: Element) -> str:
    """An element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def make_element(tag: str, attributes: Mapping[str, object], text: str | None = None) -> Element:
    element = Element(f"{{{SVG_NAMESPACE}}}{tag}", {k: str(v) for k, v in attributes.items()})
    element.text = text
    return element


def replace_by_empty(element: Element, tag: str) -> None:
    """Make the element an empty one of another kind, with the same attributes."""
    element.tag, element.text, element[:] = f"{{{SVG_NAMESPACE}}}{tag}", None, []


def link_of(element: Element) -> str:
    return (element.get("href") or element.get(XLINK_HREF) or "").strip()


def describe_element(element: Element) -> str:
    name = element.get("{http://www.inkscape.org/namespaces/inkscape}label") or element.get("id")
    return f"<{tag_of(element)}>" + (f" “{name[:40]}”" if name else "")


def parse_svg(data: bytes, name: str) -> Element:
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
        raise InputError("bad-picture", f"{name} isn't a picture; save it as PNG, JPEG, SVG or PDF")
    if root.tag == "svg":
        for element in root.iter():
            element.tag = element.tag if "}" in element.tag else f"{{{SVG_NAMESPACE}}}{element.tag}"
    _check_size(root, name)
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


def view_box(root: Element, name: str) -> tuple[float, ...]:
    try:
        if view := root.get("viewBox"):
            box = tuple(map(float, view.replace(",", " ").split()))
        else:
            sides = (
                re.fullmatch(r"([\d.e+]+?)\s*([a-z]{2})?", root.get(side, "").strip())
                for side in ("width", "height")
            )
            lengths = [float(side[1]) * PIXELS_PER_UNIT[side[2] or ""] for side in sides if side]
            box = (0, 0, *lengths)
    except (ValueError, KeyError):
        box = ()
    if len(box) != 4 or not all(1e-6 < side < 1e9 for side in box[2:]):
        raise InputError("bad-picture", f"{name} doesn't say how large it is; give it a viewBox")
    return box
