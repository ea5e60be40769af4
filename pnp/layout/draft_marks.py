"""Drafts: a face with the spots that are wrong marked on it."""

from dataclasses import replace

from pnp.assets.art import Stroke
from pnp.colors import Color
from pnp.faces import Face, Item, Shape
from pnp.geometry import rectangle

_MARK_COLOR = Color(0.9, 0, 0.5)


def mark_flaws(face: Face) -> Face:
    """Draw a box round each error; one with no spot of its own rings the whole face."""
    errors = (flaw for flaw in face.flaws if flaw.finding.severity == "error")
    boxes = dict.fromkeys(flaw.box or face.trim.grow(-3) for flaw in errors)
    marks = (
        Item(Shape(rectangle(box), _MARK_COLOR.fade(0.1), Stroke(_MARK_COLOR, 1.2, (4, 2))), box)
        for box in boxes
    )
    return replace(face, items=(*face.items, *marks)) if boxes else face
