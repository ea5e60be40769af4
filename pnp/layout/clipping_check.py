"""The check for what the knife, or a group's outline, would cut off a face."""

from collections.abc import Sequence

from pnp.faces import Image, Item
from pnp.findings import InputError
from pnp.geometry import Box, encloses
from pnp.layout.state import LayoutState
from pnp.layout.typesetting import line_boxes, text_bounds
from pnp.text.model import TextBlock
from pnp.units import MM

_TOLERANCE = 0.3
_MAX_SYMBOL_SIZE = 15 * MM  # a card's own picture that is smaller is read, not just looked at


def check_clipping(items: Sequence[Item], trim: Box, state: LayoutState) -> None:
    """Add an error for words that would be cut, and a warning for other things off the face."""
    flagged = set()
    for item in items:
        if not item.clips and trim.contains(item.bounds):
            continue
        cell = item.place if item.place.cell else None
        if isinstance(block := item.content, TextBlock):
            if not block.overflow and _is_cut(block, item, trim):
                shown = " ".join(block.text.split())[:28]
                message = f"“{shown}” runs over the edge and would be cut; move it in"
                box = item.matrix.box(text_bounds(block, item.box))
                state.add_flaw(InputError("text-cut", message), item.origin, cell, box)
        elif not item.clips and item.origin not in flagged and _is_off_face(item, trim):
            flagged.add(item.origin)
            message = (
                f"{f'the layer {item.layer}' if item.layer else 'a layer'} falls off the edge; "
                "move it in or, if that is meant, give it a group with `box: full` and `clip: true`"
            )
            problem = InputError("off-card", message)
            state.add_flaw(problem, item.origin, cell, item.bounds, "warning")


def _is_cut(block: TextBlock, item: Item, trim: Box) -> bool:
    lines = line_boxes(block, item.box)
    if not all(trim.contains(item.matrix.box(line), _TOLERANCE) for line in lines):
        return True
    inner = [corner for line in lines for corner in line.grow(-_TOLERANCE).corners]
    corners = [item.matrix.point(*corner) for corner in inner]
    return not all(encloses(clip, corners).all() for clip in item.clips)


def _is_off_face(item: Item, trim: Box) -> bool:
    box = item.bounds
    symbol = isinstance(item.content, Image) and item.place.cell and max(box[2:]) < _MAX_SYMBOL_SIZE
    return not trim.contains(box if symbol else Box(*box.center, 0, 0), _TOLERANCE)
