"""Read the colours that layers paint at given points, drawing equal stacks of layers once."""

from collections.abc import Callable, Iterable

import numpy as np

from pnp.faces import Face, Frame, Item, Shape
from pnp.geometry import Box, outline_bounds
from pnp.outline_offset import Floats
from pnp.proof.model import CheckResult
from pnp.units import INCH, Size

_DPI = 127  # five pixels to the millimetre

# The rest of a check that has requested its samples; call it after `ColorSampler.render`.
PendingCheck = Callable[[], Iterable[CheckResult]]


class ColorSample:
    """Points on a face and, once rendered, their `colors`: red, green and blue from 0 to 1."""

    colors: Floats

    def __init__(self, points: Floats) -> None:
        self.points = points


class ColorSampler:
    """A batch of colour samples. `request` every one first, then `render` them all."""

    def __init__(self) -> None:
        self._requests: dict[tuple[Size, tuple[Item, ...], float], list[ColorSample]] = {}

    def request(self, face: Face, items: Iterable[Item], points: Floats) -> ColorSample:
        """Request the colours of these items alone, on white paper of the face's size."""
        bare = tuple(Item(*item[:5], groups=item.groups) for item in items)
        sample = ColorSample(points)
        self._requests.setdefault((face.size, bare, face.bleed), []).append(sample)
        return sample

    def render(self) -> None:
        """Draw each distinct stack of layers, and fill in the colours of its samples."""
        from pnp.paint.raster import rasterize, with_bleed

        stacks = self._requests
        faces = [with_bleed(Face(size, items, bleed), bleed) for size, items, bleed in stacks]
        for stack, face, image in zip(stacks, faces, rasterize(faces, _DPI), strict=True):
            pixels, size, bleed = np.asarray(image), np.array(image.size), stack[2]
            for sample in stacks[stack]:
                spots = ((sample.points + bleed) * size / face.size).astype(int)
                x, y = np.clip(spots, 0, size - 1).T
                sample.colors = pixels[y, x] / 255


def painted_bounds(item: Item) -> Box:
    """A box on the face that holds all that the item paints."""
    content, box = item.content, item.box
    if isinstance(content, Shape) and content.outline:
        box = outline_bounds(content.outline).grow(content.stroke.width if content.stroke else 0)
    elif isinstance(content, Frame) and (shadow := content.shadow) and not shadow.inside:
        box = box.grow(3 * shadow.blur + max(abs(shadow.dx), abs(shadow.dy)))
    return item.matrix.box(box).grow(INCH / _DPI)
