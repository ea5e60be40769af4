"""Noticing a template that was plainly written for another size of card."""

from collections.abc import Iterator
from functools import lru_cache

from pnp.findings import InputError
from pnp.geometry import Box, bounds
from pnp.layout import layers
from pnp.layout.state import LayoutState
from pnp.layout.template import FaceTemplate
from pnp.units import CARD_SIZES, MM, Size

_MAX_LOPSIDED = 5 * MM  # how far the opposite margins of a design may differ
_CLEARLY_WORSE = 6 * MM
_MIN_FILLED = 0.8


def _written_boxes(template: FaceTemplate) -> Iterator[Box | None]:
    """Yield the boxes in plain numbers, and None for any that follows the card's size."""
    for layer in template.layers:
        value = layer.box if isinstance(layer, layers.PlacedLayer) else None
        area = value.constant if value else None
        if type(area) is tuple and not layer.rotate:
            yield Box(*area) if all(isinstance(n, float | int) for n in area) else None


def _lopsidedness(drawn: Box, size: Size) -> float:
    return max(abs(size.width - drawn.right - drawn.x), abs(size.height - drawn.bottom - drawn.y))


@lru_cache(maxsize=64)
def _guess_size(drawn: Box, size: Size) -> str | None:
    """Name a size that the design sits in evenly, if it sits clearly worse in the card's own."""
    fitting = {
        name: error
        for name, other in CARD_SIZES.items()
        if (error := _lopsidedness(drawn, other)) <= _MAX_LOPSIDED
        and min(drawn.width / other.width, drawn.height / other.height) >= _MIN_FILLED
        and max(abs(a - b) for a, b in zip(other, size, strict=True)) > _CLEARLY_WORSE / 2
    }
    poker = CARD_SIZES["poker"]
    fills_poker = (
        Box(0, 0, *poker).contains(drawn, MM)
        and abs(poker.width - drawn.right - drawn.x) <= _MAX_LOPSIDED
        and drawn.width >= 0.7 * poker.width
    )
    off_centre = abs(size.width - drawn.right - drawn.x) > _MAX_LOPSIDED
    is_misplaced = off_centre or size.height > 1.2 * poker.height
    if fills_poker and drawn.bottom >= 0.75 * poker.height and is_misplaced:
        return "poker"
    if not fitting or _lopsidedness(drawn, size) <= min(fitting.values()) + _CLEARLY_WORSE:
        return None
    return "poker" if "poker" in fitting else min(fitting, key=fitting.__getitem__)


def check_size(template: FaceTemplate, size: Size, state: LayoutState) -> None:
    if template.design_size or template.size or template.lenient:
        return
    boxes = list(_written_boxes(template))
    if len(boxes) < 2 or None in boxes:
        return
    drawn = bounds(corner for box in boxes if box for corner in box.corners)
    if name := _guess_size(drawn, size):
        message = (
            f"this template looks written for {name} cards, but these are {size}; "
            f"add `design_size: {name}` at its top to scale it to fit"
        )
        problem = InputError("wrong-design-size", message)
        state.add_flaw(problem, template.place_of("layers"), None, None, "warning")
