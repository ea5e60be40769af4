"""What the knife, or a group's outline, would cut off a face."""

from collections.abc import Sequence

from pnp.findings import Problem, Severity
from pnp.geometry import Box, encloses
from pnp.layout.context import Job
from pnp.layout.face import Image, Item
from pnp.layout.typesetting import ink, ink_bounds
from pnp.text.model import TextBlock
from pnp.units import MM

_SLACK = 0.3
_SYMBOL = 15 * MM  # a card's own picture that is smaller than this is read, not just looked at


def check_edges(items: Sequence[Item], trim: Box, job: Job) -> None:
    """Words that would be cut are errors. Other things that fall off the face are warnings."""
    flagged = set()
    for item in items:
        whole = trim.contains(item.bounds)
        if isinstance(block := item.content, TextBlock):
            if not block.overflow and (item.clips or not whole) and _is_cut(block, item, trim):
                shown = " ".join(block.text.split())[:28]
                problem = Problem(
                    "text-cut", f"“{shown}” runs over the edge and would be cut; move it in"
                )
                _flag(problem, item, item.matrix.box(ink_bounds(block, item.box)), job, "error")
        elif not whole and not item.clips and item.origin not in flagged and _is_lost(item, trim):
            flagged.add(item.origin)
            message = (
                f"{f'the layer {item.layer}' if item.layer else 'a layer'} falls off the edge; "
                "move it in or, if that is meant, give it a group with `box: full` and `clip: true`"
            )
            _flag(Problem("off-card", message), item, item.bounds, job, "warning")


def _flag(problem: Problem, item: Item, box: Box, job: Job, severity: Severity) -> None:
    job.flag(problem, item.origin, item.place if item.place.cell else None, box, severity)


def _is_cut(block: TextBlock, item: Item, trim: Box) -> bool:
    lines = ink(block, item.box)
    if not all(trim.contains(item.matrix.box(line), _SLACK) for line in lines):
        return True
    corners = [
        item.matrix.point(*corner) for line in lines for corner in line.grown(-_SLACK).corners
    ]
    return not all(encloses(clip, corner) for clip in item.clips for corner in corners)


def _is_lost(item: Item, trim: Box) -> bool:
    box = item.bounds
    symbol = isinstance(item.content, Image) and item.place.cell and max(box[2:]) < _SYMBOL
    return not trim.contains(box if symbol else Box(*box.center, 0, 0), _SLACK)
