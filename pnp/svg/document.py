"""An SVG being prepared: its elements, and what has been found wrong with them."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from pnp.assets.art import ArtWarning
from pnp.geometry import Box
from pnp.svg.measures import Measurer, read_length
from pnp.svg.reader import describe_element, view_box

Properties = Mapping[str, str]

_MAX_WARNINGS = 20
_INHERITED = frozenset(
    """
    visibility stroke-width stroke-dasharray stroke-dashoffset font-family font-size font-weight
    font-style font-variation-settings letter-spacing line-height text-align text-anchor
    text-transform white-space {http://www.w3.org/XML/1998/namespace}space
    """.split()  # noqa: SIM905 - a list would take a line for each
)
_NAMED_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "large": 18, "x-large": 24}
_NAMED_SIZES |= {"xx-large": 32, "medium": 16}


class SvgDocument:
    """An SVG's tree. `named` has its elements by `#id`."""

    def __init__(self, root: Element, name: str) -> None:
        self.root, self.name = root, name
        self.view = Box(*view_box(root, name))
        every = reversed(list(root.iter()))  # of two with one id, the first counts
        self.named = {f"#{each.get('id')}": each for each in every if each.get("id")}
        self.measurer = Measurer(self.named, self.view)
        self.warnings: dict[object, ArtWarning] = {}

    def warn(self, code: str, message: str, topic: object = None) -> None:
        """Warn once on each topic."""
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.setdefault(topic or message, (code, message))

    def unsupported(self, element: Element, feature: str = "") -> None:
        what = f"{feature} on {describe_element(element)}" if feature else describe_element(element)
        message = f"{what} can't be drawn, and is left out; do without it, or export a PDF or PNG"
        self.warn("unsupported-svg", message, feature or element.tag)


def inherit(outer: Properties, element: Element) -> Properties:
    """The inherited properties that pnp itself reads, as they are inside the element."""
    if _INHERITED.isdisjoint(element.attrib):
        return outer
    own = {
        name: v for name, v in element.items() if name in _INHERITED and v not in ("", "inherit")
    }
    if size := own.get("font-size"):
        em = font_size(outer)
        named = _NAMED_SIZES | {"smaller": em / 1.2, "larger": em * 1.2}
        own["font-size"] = str(named.get(size) or read_length(size, em, em, em))
    return {**outer, **own}


def font_size(properties: Properties) -> float:
    return float(properties.get("font-size", 16))
