"""Drafts: a face with the spots that are wrong marked on it."""

from dataclasses import replace

from pnp.assets.art import Stroke
from pnp.colors import Color
from pnp.faces import Face, Item, Shape
from pnp.finding_codes import MARKED_IN_EDITION
from pnp.geometry import rectangle

_MARK_COLOR = Color(0.9, 0, 0.5)


def mark_flaws(face: Face) -> Face:
    """Draw a box round each error and untranslated text; one with no spot rings the whole face."""
    wrong = (
        flaw
        for flaw in face.flaws
        if flaw.finding.severity == "error" or flaw.finding.code in MARKED_IN_EDITION
    )
    boxes = dict.fromkeys(flaw.box or face.trim.grow(-3) for flaw in wrong)
    marks = (
        Item(Shape(rectangle(box), _MARK_COLOR.fade(0.1), Stroke(_MARK_COLOR, 1.2, (4, 2))), box)
        for box in boxes
    )
    return replace(face, items=(*face.items, *marks)) if boxes else face
