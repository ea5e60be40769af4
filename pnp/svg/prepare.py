"""Go through all that an SVG draws, rewriting what the converter lacks and reporting the rest."""

import math
import re
from collections.abc import Callable
from itertools import pairwise
from xml.etree.ElementTree import Element

from pnp.findings import InputError
from pnp.geometry import IDENTITY, Matrix, flatten
from pnp.svg import supported
from pnp.svg.colors import COLOR_PROPERTIES, plain_paint
from pnp.svg.document import Properties, SvgDocument, inherit
from pnp.svg.filter_cost import FilterCost, measure_filter
from pnp.svg.measures import NUMBER, read_length, scale_of
from pnp.svg.reader import (
    MAX_DEPTH,
    SVG_NAMESPACE,
    XLINK_HREF,
    describe_element,
    link_of,
    replace_by_empty,
    tag_of,
)

_OWN = f"{{{SVG_NAMESPACE}}}"
_REFERENCE = re.compile(r"""url\(\s*["']?([^)"']*)["']?\s*\)""")
_STYLE_ONLY = ("mix-blend-mode", "isolation", "font-kerning")  # the converter takes no attribute
_OWN_COORDINATES = ("svg", "symbol", "marker", "pattern", "mask", "clipPath")
_TEXT_ROOTS = ("text", "flowRoot", "foreignObject")
_PLAIN_HTML = re.compile("body|div|p|span|br|b|strong|i|em|u|h[1-6]|style")

# The transforms above an element, as a function so that they are worked out only where needed.
_Placement = Callable[[], Matrix | None]


class SvgPreparer:
    """Prepares one SVG. Afterwards `texts` and `images` have those that are drawn.

    `pixel` is a screen's pixel in the SVG's own units.
    """

    def __init__(self, document: SvgDocument, pixel: float) -> None:
        self._document, self._measurer, self._pixel = document, document.measurer, pixel
        self._costs: dict[Element, FilterCost] = {}
        self.texts: list[tuple[Element, Properties]] = []
        self.images: list[Element] = []
        self._painted: set[Element] = set()

    def prepare(self) -> FilterCost:
        cost = self._visit(self._document.root, {}, lambda: IDENTITY, 0)
        drawn = {*self.images, *self._painted}
        for element in self._document.root.iter():
            if element.tag.endswith(("}image", "}feImage")) and element not in drawn:
                link = link_of(element)  # which the converter must never follow to a file
                element.attrib.pop(XLINK_HREF, None)
                element.set("href", link)
                if tag_of(element) == "image" or not link.startswith("#"):
                    replace_by_empty(element, "g")
        return cost

    def _visit(
        self, element: Element, outer: Properties, above: _Placement, depth: int
    ) -> FilterCost:
        """Prepare an element and what it holds or refers to. Returns the cost of their filters."""
        if element in self._costs:
            return self._costs[element]
        if depth > MAX_DEPTH:
            name = self._document.name
            raise InputError("too-large", f"{name} has too many parts to draw; save it as a PNG")
        self._costs[element], tag = FilterCost(), tag_of(element)
        is_hidden = element.get("display") == "none" or element.get("opacity") in ("0", "0.0")
        if (is_hidden and tag not in supported.DEFINITIONS) or not self._is_known(element, tag):
            return FilterCost()
        self._rewrite_attributes(element, tag)
        properties = inherit(outer, element)

        def placement() -> Matrix | None:
            matrix = above()
            if not matrix or (depth and tag in _OWN_COORDINATES):
                return None
            return self._measurer.matrix(element).then(matrix)

        if tag in supported.SHAPES or tag == "use":
            self._rewrite_stroke(element, properties, placement)
        elif tag in ("image", "feImage") and self._is_shown_picture(element, properties, placement):
            self.images.append(element)
        elif tag in _TEXT_ROOTS and self._is_visible_text(element, properties):
            self.texts.append((element, properties))
        elif tag.lower() == "meshgradient":
            self._paint_mesh(element)
            return FilterCost()
        parts = [*self._drawn_children(element, tag), *self._targets(element, tag)]
        costs = [self._visit(part, properties, placement, depth + 1) for part in parts]
        if element.get("filter", "none") != "none":
            costs.append(self._filter_cost(element, parts, placement()))
        if any(cost.square for cost in costs):
            self._costs[element] = FilterCost(*map(sum, zip(*costs, strict=True)))
        return self._costs[element]

    def _is_known(self, element: Element, tag: str) -> bool:
        if not element.tag.startswith(_OWN) or tag in supported.WITHOUT_EFFECT:
            return False  # an editor's own notes
        if tag not in supported.ELEMENTS and "polyfill" not in element.get("id", ""):
            self._document.unsupported(element)
        return tag in supported.ELEMENTS

    def _drawn_children(self, element: Element, tag: str) -> list[Element]:
        if tag == "foreignObject":
            for inner in list(element.iter())[1:]:
                if not _PLAIN_HTML.fullmatch(tag_of(inner)):
                    self._document.unsupported(element, f"<{tag_of(inner)}>")
                for name, value in inner.items():
                    if name != "color" and not supported.is_supported(name, value):
                        self._document.unsupported(element, f"{name}: {value[:40]}")
            return []
        children = [c for c in element if tag_of(c) not in (*supported.DEFINITIONS, "flowRegion")]
        if tag == "switch":  # editors put what only they can draw first, and plain SVG after it
            plain = (c for c in children if tag_of(c) != "foreignObject" and c.tag.startswith(_OWN))
            first = next((c for c in plain if not c.get("requiredExtensions")), None)
            if first is not None and not any(c.get("systemLanguage") for c in children):
                element[:] = children = [first]
        return children

    def _targets(self, element: Element, tag: str) -> list[Element]:
        """Find what the element refers to: gradients, clips, the original of a copy."""
        links = [
            link for v in element.attrib.values() if "url(" in v for link in _REFERENCE.findall(v)
        ]
        if tag not in ("a", "image") and (link := link_of(element)):
            links += [link] if tag != "feImage" or link.startswith("#") else []
        for link in links:
            if not link.startswith("#") and link == link_of(element):
                fault = f"{self._document.name} uses another SVG ({link[:40]})"
                raise InputError("bad-picture", f"{fault}; save it as one self-contained file")
            if link not in self._document.named:
                message = f"{describe_element(element)} uses {link[:40]}, which isn't in the file"
                self._document.warn("unsupported-svg", f"{message}; mend it in its editor", link)
        return [self._document.named[link] for link in links if link in self._document.named]

    def _rewrite_attributes(self, element: Element, tag: str) -> None:
        try:
            self._measurer.rewrite_transform(element)
        except (ValueError, ArithmeticError):
            self._document.unsupported(element, "the transform")
        is_text = tag in supported.TEXT_ELEMENTS
        for name, value in element.items():
            if name in COLOR_PROPERTIES:
                if plain := plain_paint(value.strip()):
                    element.set(name, plain)
                    continue
            elif name in ("d", "href", XLINK_HREF) or supported.is_supported(name, value):
                if name in _STYLE_ONLY:
                    element.set("style", f"{element.get('style', '')}{name}:{value};")
                continue
            elif supported.is_text_property(name) and not (is_text or _holds_text(element)):
                continue  # Inkscape leaves these on text that it has turned into paths
            self._document.unsupported(element, f"{name}: {value[:40]}")

    def _rewrite_stroke(
        self, element: Element, properties: Properties, placement: _Placement
    ) -> None:
        """Work `non-scaling-stroke` and `pathLength` into the stroke's own lengths."""
        width = dashes = 1.0
        if element.get("vector-effect") == "non-scaling-stroke":
            matrix = placement() or IDENTITY
            across, down = math.hypot(*matrix[:2]), math.hypot(*matrix[2:4])
            if not placement() or not math.isclose(across, down, rel_tol=0.1):
                self._document.unsupported(element, "vector-effect: non-scaling-stroke")
            width = dashes = self._pixel / (scale_of(matrix) or 1)
            element.set(
                "stroke-width", str(read_length(properties.get("stroke-width"), default=1) * width)
            )
        if (stated := read_length(element.get("pathLength"))) > 0:
            contours = flatten(self._measurer.outline(element), 48)
            dashes = sum(math.dist(*pair) for c in contours for pair in pairwise(c)) / stated
        for name in ("stroke-dasharray", "stroke-dashoffset") if dashes != 1 else ():
            if name in properties:
                element.set(
                    name, re.sub(NUMBER, lambda n: str(float(n[0]) * dashes), properties[name])
                )

    def _is_shown_picture(
        self, element: Element, properties: Properties, placement: _Placement
    ) -> bool:
        link = link_of(element)
        if tag_of(element) == "feImage":
            return bool(link) and not link.startswith("#")
        box, matrix = self._measurer.box(element), placement()
        is_beside = matrix and min(box[2:]) > 0 and not matrix.box(box).overlap(self._document.view)
        is_copied = is_beside and any(tag_of(e) == "use" for e in self._document.root.iter())
        is_visible = properties.get("visibility", "visible") == "visible"
        return bool(link) and is_visible and (not is_beside or bool(is_copied))

    def _is_visible_text(self, element: Element, properties: Properties) -> bool:
        inner = (each.get("visibility") for each in element.iter())
        return "visible" in (properties.get("visibility", "visible"), *inner)

    def _paint_mesh(self, mesh: Element) -> None:
        from pnp.svg.mesh import paint_mesh

        if not len(mesh) and (original := self._document.named.get(link_of(mesh))) is not None:
            mesh[:], mesh.attrib = list(original), original.attrib | mesh.attrib
        try:
            paint_mesh(mesh)
            self._painted.update(mesh)
        except (ValueError, LookupError):
            self._document.unsupported(mesh)

    def _filter_cost(
        self, element: Element, parts: list[Element], matrix: Matrix | None
    ) -> FilterCost:
        view, box = self._document.view, self._measurer.bounds(element)
        filters = [part for part in parts if tag_of(part) == "filter"]
        area = view.width * view.height
        if box and matrix:
            placed = matrix.box(box)
            area = 1.44 * placed.width * placed.height
            for each in filters:
                if each.get("filterUnits") == "userSpaceOnUse":
                    sides = zip(("width", "height"), view[2:], strict=True)
                    lengths = (read_length(each.get(n), s, default=1.2 * s) for n, s in sides)
                    area = abs(math.prod(lengths)) * scale_of(matrix) ** 2
                else:
                    shares = (read_length(each.get(n), 1, default=1.2) for n in ("width", "height"))
                    area = placed.width * placed.height * abs(math.prod(shares))
        primitives = [primitive for each in filters for primitive in each]
        return measure_filter(primitives, max(area, 1e-9), scale_of(matrix or IDENTITY))


def _holds_text(element: Element) -> bool:
    return any(tag_of(inner) in _TEXT_ROOTS for inner in element.iter())
