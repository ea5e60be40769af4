"""Add bleed to a finished picture: its edges extended outward, on a second picture behind it."""

import math
import struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image as PillowImage

from pnp.assets.art import Picture
from pnp.assets.pictures import encode_image, render_picture
from pnp.faces import EDGE_OVERLAP, EXTENDED_EDGES, Image, Item
from pnp.files.cache import cached, digest
from pnp.geometry import Box, rectangle
from pnp.units import MM

_PIXELS_PER_POINT = 150 / 72  # pixels to the point; bleed is cut off, so it needs no more
_MAX_SIDE_PIXELS = 2000
_MAX_CORNER_RADIUS = 7 * MM
_FRINGE = 1  # pixels at a picture's very edge, which are often half white

Pixels = NDArray[np.uint8]
_PixelSize = tuple[int, int]


class BleedPicture(NamedTuple):
    """A picture that fills `box`. A `radius` says how round to cut the original's corners."""

    picture: Picture
    box: Box
    radius: float


def extend_bleed(picture: Picture, box: Box, reach: Box, on_paper: bool = True) -> BleedPicture:
    """Make the picture that fills the rest of `reach`, round a picture that lies in `box`.

    Unless it is `on_paper`, what is see-through at the edge stays so.
    """
    scale = min(_PIXELS_PER_POINT, _MAX_SIDE_PIXELS / max(reach.width, reach.height))
    size = max(8, round(box.width * scale)), max(8, round(box.height * scale))
    across, down = box.width / size[0], box.height / size[1]
    left = max(0, math.ceil((box.x - reach.x) / across))
    top = max(0, math.ceil((box.y - reach.y) / down))
    margins, width, height = (left, top), size[0] + 2 * left, size[1] + 2 * top
    key = digest(picture, size, margins, scale, on_paper)
    data = cached("surround", key, lambda: _extend_edges(picture, size, margins, scale, on_paper))
    whole = Box(box.x - left * across, box.y - top * down, width * across, height * down)
    made = Picture(digest(data[4:]), "raster", width, height, picture.name, data[4:])
    return BleedPicture(made, whole, struct.unpack(">I", data[:4])[0] * across)


def extend_item(item: Item, picture: Picture, reach: Box) -> list[Item]:
    """Make the items that carry an image's or a frame's picture on from its box out to `reach`."""
    box, content = item.box, item.content
    image = content if isinstance(content, Image) else Image(picture)
    whole, tint = image.uncropped_box(box), image.tint
    margin = max(
        box.x - reach.x, box.y - reach.y, reach.right - box.right, reach.bottom - box.bottom
    )
    behind = extend_bleed(picture, whole, whole.grow(margin), on_paper=False)
    hole = whole.grow(-EDGE_OVERLAP)
    ring = rectangle(behind.box.grow(1)) + rectangle(hole, behind.radius)
    edges = Item(Image(behind.picture, tint=tint), behind.box, clips=(rectangle(reach), ring))
    items = [edges]
    if not box.contains(whole, 0.01):  # what was cropped away comes first
        beyond = rectangle(whole.grow(1)) + rectangle(box.grow(-EDGE_OVERLAP))
        items.append(Item(Image(picture, tint=tint), whole, clips=(rectangle(reach), beyond)))
    return [each._replace(layer=EXTENDED_EDGES) for each in items]


def _extend_edges(
    picture: Picture, size: _PixelSize, margins: _PixelSize, scale: float, on_paper: bool
) -> bytes:
    """Extend the picture by `margins`. Returns the corners' radius in four bytes, then a PNG."""
    image = render_picture(picture, size, rough=True).convert("RGBA")
    paper = PillowImage.new("RGBA", image.size, "white")
    values = np.array(PillowImage.alpha_composite(paper, image).convert("RGB"))
    blank = (np.asarray(image)[..., 3] < 128) | (values.min(axis=2) > 235)
    values = values if on_paper else np.array(image)
    if radius := _find_corner_radius(blank, min(round(_MAX_CORNER_RADIUS * scale), min(size) // 4)):
        for corner in _corner_views(values):
            _square_off(corner, radius)
    band = max(radius, round(scale * MM)) + _FRINGE
    values[band:-band, band:-band] = 255  # hidden, so it need take no room in the PDF
    across, down = (margin + _FRINGE for margin in margins)
    inner = values[_FRINGE:-_FRINGE, _FRINGE:-_FRINGE]
    padded = np.pad(inner, ((down, down), (across, across), (0, 0)), mode="edge")
    png = encode_image(PillowImage.fromarray(padded), "PNG", compress_level=1)
    return struct.pack(">I", radius) + png


def _corner_views(values: NDArray[Any]) -> list[NDArray[Any]]:
    """Views of the array, with each of its corners at the top left in turn."""
    return [values[::down, ::across] for down in (1, -1) for across in (1, -1)]


def _find_corner_radius(blank: NDArray[np.bool_], most: int) -> int:
    """Find a radius that cuts off blank corners: 0 unless all four are blank and the edges not."""
    depths = []
    for corner in _corner_views(blank):
        edges = corner[_FRINGE, :most], corner[:most, _FRINGE]
        if not corner[0, 0] or any(edge.all() for edge in edges):
            return 0
        depths.append(int(np.argmin(corner.diagonal()[:most])))
    # A quarter circle crosses its corner's diagonal 0.29 of the radius in from each edge.
    return min(most, math.ceil((max(depths) + 1.5) / 0.29))


def _square_off(corner: Pixels, radius: int) -> None:
    """Give each pixel outside the arc the colour just inside it."""
    down, across = np.mgrid[:radius, :radius] - radius
    distance = np.hypot(down, across)
    share = np.minimum(1, max(1, radius - _FRINGE - 1) / distance)
    rows, columns = (np.rint(radius + way * share).astype(int) for way in (down, across))
    corner[:radius, :radius] = corner[rows, columns]
