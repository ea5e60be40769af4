"""Lengths, transforms and outlines of an SVG's elements."""

import math
import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from pnp.assets.svg_path import parse_path
from pnp.findings import InputError
from pnp.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Outline,
    bounds,
    ellipse,
    outline_bounds,
    polyline,
    rectangle,
    rotation,
    scaling,
    translation,
)
from pnp.svg.reader import PIXELS_PER_UNIT, link_of, tag_of

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_QUANTITY = re.compile(rf"({NUMBER})([a-zA-Z%]*)")
_FUNCTION = re.compile(r"(\w+)\s*\(([^()]*)\)")
_DEGREES = {"": 1, "deg": 1, "rad": 180 / math.pi, "grad": 0.9, "turn": 360}
_SHARES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_SEPARATE = ("translate", "rotate", "scale")  # transforms that CSS has as properties
_PLAIN_TRANSFORM = re.compile(
    rf"(?:\s*(?:matrix|translate|scale|rotate|skew[XY])\s*\((?:[\s,]*+(?>{NUMBER}))+\s*\)[\s,]*)*"
)


def read_numbers(text: str | None) -> list[float]:
    return [
        number for found in re.findall(NUMBER, text or "") if abs(number := float(found)) < 1e12
    ]


def read_length(text: str | None, whole: float = 0, em: float = 16, default: float = 0) -> float:
    """Read the first length in user units. A percentage is of `whole`."""
    found = _QUANTITY.match((text or "").strip())
    units = PIXELS_PER_UNIT | {"%": whole / 100, "em": em, "ex": em / 2}
    length = float(found[1]) * units.get(found[2].lower(), math.nan) if found else math.nan
    return length if abs(length) < 1e12 else default


def scale_of(matrix: Matrix) -> float:
    """How much the matrix enlarges lengths, on average."""
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def parse_transform(text: str, box: Box) -> Matrix:
    """Parse SVG's or CSS's spelling, with percentages of `box`. Raises ValueError if unknown."""
    if _FUNCTION.sub("", text).strip(" ,\t\r\n") not in ("", "none"):
        raise ValueError(text)
    matrix = IDENTITY
    for name, arguments in _FUNCTION.findall(text):
        matrix = _parse_function(name.lower(), _QUANTITY.findall(arguments), box).then(matrix)
    return matrix


def _parse_function(name: str, given: list[tuple[str, str]], box: Box) -> Matrix:
    axis, kind = (name[-1], name[:-1]) if name != "matrix" and name[-1] in "xy" else ("", name)
    if axis:
        rest = ("1" if kind == "scale" else "0", "")
        given = [*given, rest] if axis == "x" else [rest, *given]
    lengths = [read_length(n + unit, box[2 + at % 2]) for at, (n, unit) in enumerate(given)]
    angles = [float(n) * _DEGREES.get(unit.lower(), 1) for n, unit in given]
    factors = [float(n) / (100 if unit == "%" else 1) for n, unit in given]
    match kind, len(given):
        case "matrix", 6:
            return Matrix(*factors)
        case "translate", 1 | 2:
            return translation(*[*lengths, 0][:2])
        case "scale", 1 | 2:
            return scaling(*factors)
        case "rotate" | "rotatez", 1 | 3:
            x, y = lengths[1:] or (0, 0)
            return rotation(angles[0], (x, y))
        case "skew", 1 | 2:
            across, down = (math.tan(math.radians(angle)) for angle in [*angles, 0][:2])
            return Matrix(1, down, across, 1, 0, 0)
    raise ValueError(name)


class Measurer:
    """Measures one SVG's elements. `named` has them by id, and `view` is its viewBox."""

    def __init__(self, named: Mapping[str, Element], view: Box) -> None:
        self.named, self.view = named, view
        self._bounds: dict[Element, Box | None] = {}

    def rewrite_transform(self, element: Element) -> None:
        """Rewrite CSS's transforms as a plain attribute. Raises ValueError if that can't be."""
        attributes = element.attrib
        if attributes.keys().isdisjoint(
            ("transform-origin", "transform-box", "translate", "scale")
        ):
            is_turned = "rotate" in attributes and tag_of(element) not in ("text", "tspan")
            if not is_turned and _PLAIN_TRANSFORM.fullmatch(attributes.get("transform", "")):
                return
        names: tuple[str, ...] = (
            ("translate", "scale") if tag_of(element) in ("text", "tspan") else _SEPARATE
        )
        names = () if tag_of(element).startswith("fe") else names
        given = {name: attributes.pop(name, "none") for name in names}
        text = " ".join(f"{name}({value})" for name, value in given.items() if value != "none")
        text += attributes.pop("transform", "").replace("none", "")
        origin, own = attributes.pop("transform-origin", "0 0"), attributes.pop("transform-box", "")
        if not text:
            return
        box = Box(0, 0, *self.view[2:]) if own in ("", "view-box") else self.bounds(element)
        if box is None:
            raise ValueError(own)
        words = [*origin.lower().split(), "center", "center"][:2]
        words = (
            words[::-1] if words[0] in ("top", "bottom") or words[1] in ("left", "right") else words
        )
        x, y = (box[n] + read_length(_SHARES.get(w, w), box[2 + n]) for n, w in enumerate(words))
        matrix = translation(-x, -y).then(parse_transform(text, box)).then(translation(x, y))
        element.set("transform", f"matrix({' '.join(map(repr, matrix))})")

    def matrix(self, element: Element) -> Matrix:
        """The element's own transform, with the shift of a `<use>`."""
        try:
            matrix = parse_transform(element.get("transform", ""), self.view)
        except (ValueError, ArithmeticError):
            matrix = IDENTITY
        return (
            translation(*self.box(element)[:2]).then(matrix) if tag_of(element) == "use" else matrix
        )

    def box(self, element: Element, names: str = "x y width height") -> Box:
        lengths = enumerate(names.split())
        return Box(*(read_length(element.get(name), self.view[2 + n % 2]) for n, name in lengths))

    def outline(self, element: Element) -> Outline:
        """A shape's outline, before its transform; nothing for any other element."""
        match tag_of(element):
            case "rect" | "image":
                return rectangle(
                    self.box(element), read_length(element.get("rx") or element.get("ry"))
                )
            case "circle" | "ellipse" as tag:
                x, y, across, down = self.box(
                    element, "cx cy r r" if tag == "circle" else "cx cy rx ry"
                )
                return ellipse(Box(x - across, y - down, 2 * across, 2 * down))
            case "line":
                ends = self.box(element, "x1 y1 x2 y2")
                return polyline((ends[:2], ends[2:]))
            case "polygon" | "polyline" as tag if (
                len(found := read_numbers(element.get("points"))) > 3
            ):
                return polyline(list(zip(found[::2], found[1::2], strict=False)), tag == "polygon")
            case "path":
                try:
                    return parse_path(element.get("d"))
                except InputError:
                    return ()
        return ()

    def bounds(self, element: Element) -> Box | None:
        """The box round the shapes in an element, before its own transform."""
        if element not in self._bounds:
            self._bounds[element] = None
            target = self.named.get(link_of(element)) if tag_of(element) == "use" else None
            parts = list(element) if target is None else [target]
            boxes = [self.matrix(p).box(box) for p in parts if (box := self.bounds(p))]
            boxes += [outline_bounds(outline)] if (outline := self.outline(element)) else []
            if boxes and tag_of(element) not in ("defs", "clipPath", "mask", "pattern", "marker"):
                self._bounds[element] = bounds(corner for box in boxes for corner in box.corners)
        return self._bounds[element]
