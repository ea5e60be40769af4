"""Finished pictures as faces, with bleed added where they have too little."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from pnp.assets.art import Picture
from pnp.faces import EXTENDED_EDGES, Face, Flaw, Image, Item
from pnp.findings import Finding, InputError, Place
from pnp.geometry import IDENTITY, Box, rectangle, rotation
from pnp.layout.graphics import make_placeholder
from pnp.progress import start_counter
from pnp.sources.picture_fit import PictureFit
from pnp.units import MM, Size

# A bleed of 3 mm falls this little short of 1/8 in, so the picture itself can fill the gap.
_MAX_STRETCHED = 0.2 * MM


class PlacedPicture(NamedTuple):
    """A picture on its card. `fit` is on the card as it lies when turned back by `turn` degrees."""

    picture: Picture
    fit: PictureFit
    turn: int


# A picture or the reason why it can't be read, which is then a flaw; and its card's size.
PictureSide = tuple[PlacedPicture | Finding, Size]


def make_picture_faces(sides: Sequence[PictureSide], bleed: float) -> Iterator[Face]:
    """Make a face of each side, on several threads."""
    advance, pool = start_counter("Adding bleed", len(sides)), ThreadPoolExecutor(4)
    try:
        for face in pool.map(lambda side: _picture_face(side[0], side[1], bleed), sides):
            advance()
            yield face
    finally:
        pool.shutdown(cancel_futures=True)


def _picture_face(side: PlacedPicture | Finding, size: Size, bleed: float) -> Face:
    from pnp.layout.extend_bleed import extend_bleed

    trim = Box(0, 0, *size)
    if isinstance(side, Finding):
        return Face(size, tuple(make_placeholder(trim)), bleed, flaws=(Flaw(side),))
    lying = Box(0, 0, *(size.swap_sides() if side.turn else size))
    matrix = IDENTITY
    if side.turn:
        (x, y), (to_x, to_y) = lying.center, trim.center
        matrix = rotation(side.turn, (x, y)).then(IDENTITY._replace(e=to_x - x, f=to_y - y))
    box, reach = side.fit.box, lying.grow(bleed)
    picture = Item(Image(side.picture), box, matrix)
    if box.contains(reach, 0.01):
        return Face(size, (picture,), bleed)
    if box.grow(_MAX_STRETCHED).contains(reach):
        ring = matrix.outline(rectangle(reach.grow(1)) + rectangle(box.grow(-_MAX_STRETCHED)))
        under = picture._replace(box=box.grow(_MAX_STRETCHED), clips=(ring,), layer=EXTENDED_EDGES)
        return Face(size, (under, picture), bleed)
    try:
        behind = extend_bleed(side.picture, box, reach)
    except InputError as problem:
        return _picture_face(problem.at(Place(side.picture.name)), size, bleed)
    if behind.radius:
        picture = picture._replace(clips=(matrix.outline(rectangle(box, behind.radius)),))
    under = Item(Image(behind.picture), behind.box, matrix, layer=EXTENDED_EDGES)
    return Face(size, (under, picture), bleed)
