"""Mirroring a face for an edition that reads the other way.

The whole face is flipped at the end, so whatever must still read as it was drawn is flipped in
its own box first.
"""

from pnp.faces import Face, Flaw, Image, Item
from pnp.findings import Place, make_finding
from pnp.geometry import Box, Matrix
from pnp.layout import layers
from pnp.layout.state import LayoutState, optional_value
from pnp.layout.values import Scope
from pnp.values import show

_MIN_FRAME_WIDTH = 0.5  # of the face; a smaller picture is an emblem, which keeps its hand


def flip_within(box: Box) -> Matrix:
    return Matrix(-1, 0, 0, 1, box.x + box.right, 0)


def keeps_direction(layer: layers.Layer) -> bool:
    """Whether the layer is turned round in its box, clip and all."""
    is_icon = isinstance(layer, layers.IconLayer) and not layer.mirror
    return is_icon or isinstance(layer, layers.TextLayer | layers.QrLayer)


def mirror_picture(layer: layers.ImageLayer, item: Item, scope: Scope, state: LayoutState) -> Item:
    """Let a picture be flipped with the face if it is part of the frame, and else keep it as is."""
    if not (isinstance(item.content, Image) and state.mirrored):
        return item
    name, edition = item.content.art.name, state.resources.edition
    is_flipped = layer.mirror
    if is_flipped is None:
        is_wide = item.box.width >= state.mirrored.width * _MIN_FRAME_WIDTH
        has_words = edition and edition.mark_picture(name)
        is_flipped = is_wide and not has_words and not _is_cards_own(layer, scope, state)
        if is_flipped:
            message = (
                "this is mirrored with the layout; if it has words in it, or is no part of the "
                "frame, give its layer `mirror: false`"
            )
            state.flaws.append(Flaw(make_finding("mirrored-picture", message, Place(name))))
    return item if is_flipped else item._replace(matrix=flip_within(item.box).then(item.matrix))


def _is_cards_own(layer: layers.ImageLayer, scope: Scope, state: LayoutState) -> bool:
    """Whether the picture is an illustration: named in one of the card's cells, or after it."""
    if not (state.card and layer.src.templates):
        return False
    cells = [show(value) for value in state.card.fields.values()]
    return "name" in layer.src.names or optional_value(layer, layer.src, scope) in cells


def mirror_face(face: Face) -> Face:
    flip = flip_within(face.trim)
    flaws = tuple(flaw._replace(box=flaw.box and flip.box(flaw.box)) for flaw in face.flaws)
    items = tuple(item.moved(flip) for item in face.items)
    return Face(face.size, items, face.bleed, face.die, flaws)
