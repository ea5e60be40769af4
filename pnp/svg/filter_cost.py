"""Choose how finely an SVG's filters are drawn, so that they take a bounded time."""

import math
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pnp.svg.measures import read_numbers
from pnp.svg.reader import tag_of

USUAL_PIXELS = 1500  # along the picture's longer side: 430 to the inch on a card
MIN_PIXELS = 150

_MAX_PIXELS = 5000
_BUDGET = 4e8  # steps, which are about three seconds
_STEPS_PER_PIXEL = 25  # of a plain primitive, such as a blur


class FilterCost(NamedTuple):
    """Steps at one pixel to the user unit: those that grow with its `square`, and its `fourth`."""

    square: float = 0
    fourth: float = 0


def measure_filter(primitives: Sequence[Element], area: float, scale: float) -> FilterCost:
    """The cost of a filter over `area` of the picture, on an element enlarged by `scale`."""
    square, fourth = 2.0 * _STEPS_PER_PIXEL, 0.0
    for primitive in primitives:
        square += _STEPS_PER_PIXEL
        radius, order, octaves = (
            read_numbers(primitive.get(name)) or [usual]
            for name, usual in (("radius", 0), ("order", 3), ("numOctaves", 1))
        )
        match tag_of(primitive):
            case "feMorphology":
                fourth += 4 * abs(radius[0] * radius[-1]) * scale**2
            case "feConvolveMatrix":
                square += 3 * abs(order[0] * order[-1])
            case "feTurbulence":
                square += 2 * _STEPS_PER_PIXEL * abs(octaves[0])
    return FilterCost(square * area, fourth * area)


def choose_pixels(cost: FilterCost, side: float, wanted: float) -> int:
    """The pixels along the picture's longer `side`: those `wanted`, or as many as time allows."""
    pixels = min(max(wanted, USUAL_PIXELS), _MAX_PIXELS)
    if not cost.square:
        return round(pixels)
    root = math.hypot(cost.square, 2 * math.sqrt(cost.fourth * _BUDGET))
    return round(min(pixels, side * math.sqrt(2 * _BUDGET / (cost.square + root))))
