"""The colours that layers really paint at given points. Equal stacks of layers are drawn once."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pnp.faces import Face, Frame, Item, Shape
from pnp.geometry import Box
from pnp.proof.glyph_outlines import Floats
from pnp.units import INCH, Size

_DPI = 127  # five pixels to the millimetre


class _LayerStack(NamedTuple):
    size: Size
    bleed: float
    items: tuple[Item, ...]


class ColorSample:
    """`colors` has a row of red, green and blue from 0 to 1 for each point, once it is taken."""

    colors: Floats

    def __init__(self, points: Floats) -> None:
        self.points = points


class ColorSampler:
    """Ask for every sample first; then `render` them all."""

    def __init__(self) -> None:
        self._requests: dict[_LayerStack, list[ColorSample]] = {}

    def request(self, face: Face, items: Iterable[Item], points: Floats) -> ColorSample:
        """The colours of these items alone, on white paper of the face's size."""
        bare = tuple(Item(i.content, i.box, i.matrix, i.clips, i.opacity) for i in items)
        sample = ColorSample(points)
        self._requests.setdefault(_LayerStack(face.size, face.bleed, bare), []).append(sample)
        return sample

    def render(self) -> None:
        from pnp.paint.raster import rasterize, with_bleed

        stacks = self._requests
        faces = [with_bleed(Face(s.size, s.items, s.bleed), s.bleed) for s in stacks]
        for stack, face, image in zip(stacks, faces, rasterize(faces, _DPI), strict=True):
            pixels, size = np.asarray(image), np.array(image.size)
            for sample in stacks[stack]:
                spots = ((sample.points + stack.bleed) * size / face.size).astype(int)
                x, y = np.clip(spots, 0, size - 1).T
                sample.colors = pixels[y, x] / 255


def painted_bounds(item: Item) -> Box:
    """A box on the face that holds all that the item paints."""
    from pnp.geometry import outline_bounds

    content, box = item.content, item.box
    if isinstance(content, Shape) and content.outline:
        box = outline_bounds(content.outline).grow(content.stroke.width if content.stroke else 0)
    elif isinstance(content, Frame) and (shadow := content.shadow) and not shadow.inside:
        box = box.grow(3 * shadow.blur + max(abs(shadow.dx), abs(shadow.dy)))
    return item.matrix.box(box).grow(INCH / _DPI)
