"""A face: plain positioned boxes, nothing drawn yet. Cards, tokens, sheets and pages are faces.

Lengths are points from the top left of the trim, y down.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pnp.assets.art import Art, Picture, Stroke
from pnp.colors import Color, Fill
from pnp.findings import NOWHERE, Finding, Place
from pnp.geometry import IDENTITY, Box, Matrix, Outline
from pnp.text.model import TextBlock
from pnp.units import MM, Size

DIE_SIDES = 6
DIE_SHAPES = ("die", "die-stickers")
EXTENDED_EDGES = "extended edges"  # the layer of what only carries a picture on into the bleed
EDGE_OVERLAP = 0.1 * MM  # how far that layer reaches under the picture, so no paper shows between


class Shape(NamedTuple):
    """A vector outline in the item's coordinates. A gradient runs across the item's box."""

    outline: Outline
    fill: Fill | None = None
    stroke: Stroke | None = None


class Image(NamedTuple):
    """Art that fills the item's box exactly.

    `crop` is the part shown, in shares of the whole. With a `tint` it is a silhouette.
    """

    art: Art
    crop: Box = Box(0, 0, 1, 1)
    tint: Fill | None = None

    def uncropped_box(self, box: Box) -> Box:
        """Where the whole of the art lies, when the part shown fills `box`."""
        width, height = box.width / self.crop.width, box.height / self.crop.height
        return Box(box.x - self.crop.x * width, box.y - self.crop.y * height, width, height)


class Texture(NamedTuple):
    source: str | Picture  # a built-in texture's name, or a picture to tile
    strength: float
    scale: float


class Bevel(NamedTuple):
    width: float
    strength: float  # below 0 the panel is sunk instead of raised


class Shadow(NamedTuple):
    color: Color
    blur: float
    dx: float
    dy: float
    inside: bool = False


class Frame(NamedTuple):
    """A panel that Pillow paints, once for all equal frames. It fills the item's box.

    Its outlines are measured from the box's top left, so that moving it paints nothing new.
    """

    size: Size
    outline: Outline
    fill: Fill | None = None
    picture: Picture | None = None
    slice: float = 0  # share of the picture's shorter side that makes a corner and isn't stretched
    texture: Texture | None = None
    border: Fill | None = None
    border_width: float = 0
    bevel: Bevel | None = None
    shadow: Shadow | None = None
    mask: Picture | None = None


class Group(NamedTuple):
    """Items that are painted together first, then faded or blended as one. They share a `key`."""

    key: object
    opacity: float = 1
    blend: str = "normal"


class Item(NamedTuple):
    """Content in a box. A `Face` as content is drawn with its trim filling the box.

    `matrix` maps the item's coordinates (those of `box` and of a shape) onto the face. `clips`
    are outlines on the face, all of which cut the item. `layer` and `place` say what made it.
    """

    content: "Shape | Image | Frame | TextBlock | Face"
    box: Box
    matrix: Matrix = IDENTITY
    clips: tuple[Outline, ...] = ()
    opacity: float = 1
    layer: str | None = None
    place: Place = NOWHERE
    origin: Place = NOWHERE  # the layer's line in its template, where `place` is a cell
    groups: tuple[Group, ...] = ()  # from the outermost in

    def moved(self, matrix: Matrix) -> "Item":
        clips = tuple(map(matrix.outline, self.clips))
        return self._replace(matrix=self.matrix.then(matrix), clips=clips)

    @property
    def bounds(self) -> Box:
        """Where the box lies on the face."""
        return self.box if self.matrix is IDENTITY else self.matrix.box(self.box)


class Flaw(NamedTuple):
    """A finding, and the spot on the face that it concerns."""

    finding: Finding
    box: Box | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Face:
    """Items from back to front. They show as far as `bleed` outside the trim, unless clipped.

    `die` is the cut line of a face that isn't a rectangle. One object is one PDF form, so use
    the same object for every copy.
    """

    size: Size
    items: tuple[Item, ...]
    bleed: float = 0
    die: Outline | None = None
    flaws: tuple[Flaw, ...] = ()

    @property
    def trim(self) -> Box:
        return Box(0, 0, *self.size)

    def walk(self) -> Iterator[Item]:
        """Every item, those of faces placed on this one too (in their own coordinates)."""
        for item in self.items:
            yield item
            if isinstance(item.content, Face):
                yield from item.content.walk()


@dataclass(frozen=True, slots=True)
class Piece:
    """Something to cut out, `count` times: a card, a token. A back has its front's size.

    A card may be in a `pile`. Any other piece names its `component`, and has that one's `shape`,
    which is `drawn` for one from an SVG. Each side of a die is a piece.
    """

    name: str
    front: Face
    back: Face | None = None
    count: int = 1
    place: Place = NOWHERE
    pile: str = ""
    component: str = ""
    shape: str = "rectangle"
    shares_cuts: bool = False
