"""What The Game Crafter sells besides cards, and which of it a piece, box or booklet can be."""

from collections.abc import Iterator

from pnp.export.services import DPI, Product
from pnp.faces import DIE_SHAPES, Piece
from pnp.units import INCH, MM, Size

_BLEED_PIXELS = 75  # on a canvas, both sides together
_TOLERANCE = 0.8 * MM

# Each product's canvas in pixels, by the shape that it is cut to.
_CANVASES = {
    "rectangle": """
        SmallSquareChit 225x225 MediumSquareChit 300x300 LargeSquareChit 375x375
        MiniSquareTile 450x450 SmallSquareTile 675x675 MediumSquareTile 825x825
        LargeSquareTile 1125x1125 DominoChit 375x675 DominoTile 675x1275 StripChit 375x975
        SmallSquareBoard 1275x1275 QuarterBoard 1575x1575 SquareBoard 2475x2475
        LargeSquareBoard 3075x3075 DominoBoard 1275x2475 HalfBoard 1575x3075 SkinnyBoard 1275x3075
        SliverBoard 675x2475 StripBoard 675x3075 AccordionBoard 2475x4875 BiFoldBoard 2775x5475
        MediumSixFoldBoard 4875x4875 QuadFoldBoard 5475x5475 LargeQuadFoldBoard 6075x6075
        SixFoldBoard 8175x5475 BigMat 3075x4875 InvaderMat 1275x1125 PlacardMat 1275x975
        PostcardMat 1875x1275 USGameMat 1050x1425 MediumGameMat 7275x4275 QuadFoldMat 3375x5175
        SmallBiFoldMat 1725x2175 SmallQuadFoldMat 2175x3375
    """,
    "round": """
        SmallCircleChit 225x225 MediumCircleChit 300x300 LargeCircleChit 375x375
        MiniCircleTile 450x450 CircleDeck 1125x1125
    """,
    "hexagon": """
        HexShard 300x300 MiniHexTile 450x450 SmallHexTile 675x600 MediumHexTile 825x750
        LargeHexTile 1200x1050 HexMat 1650x1425 LargeHexMat 2925x2550
    """,
    "standee": "SmallStandee 225x525 MediumStandee 300x750 LargeStandee 375x975",
    "die": "DiceSticker 188x188",
    "booklet": """
        SmallBooklet 825x1125 TarotBooklet 900x1500 MediumBooklet 1125x1575 TallBooklet 1425x2475
        LargeBooklet 1575x2475 JumboBooklet 2475x3075
    """,
}
_TUCK_BOXES = {
    "poker": ("Poker", (36, 54, 72, 90, 108)),
    "euro-poker": ("Poker", (36, 54, 72, 90, 108)),
    "bridge": ("Bridge", (54, 108)),
    "jumbo": ("Jumbo", (90,)),
    "square": ("Square", (48, 96)),
    "tarot": ("Tarot", (40, 90)),
}


def _products(shape: str) -> Iterator[Product]:
    words = _CANVASES.get(shape, "").split()
    for name, pixels in zip(words[::2], words[1::2], strict=True):
        width, height = map(int, pixels.split("x"))
        size = Size(*((side - _BLEED_PIXELS) * INCH / DPI for side in (width, height)))
        if shape == "hexagon":  # its canvas is rounded up from the height across its sides
            size = size._replace(height=size.width * 3**0.5 / 2)
        yield Product(name, size, (width, height))


def _size_error(product: Product, size: Size) -> float:
    return max(abs(a - b) for a, b in zip(sorted(product.size), sorted(size), strict=True))


def nearest_product(shape: str, size: Size) -> tuple[Product | None, bool]:
    """Give the product of this shape that is nearest in size, and whether it is near enough."""
    near = min(_products(shape), key=lambda product: _size_error(product, size), default=None)
    return near, near is not None and _size_error(near, size) <= _TOLERANCE


def product_for(piece: Piece) -> tuple[Product | None, bool]:
    if piece.shape in DIE_SHAPES:  # a sticker for a blank die, whatever this one's size
        return next(_products("die")), True
    return nearest_product({"square": "rectangle"}.get(piece.shape, piece.shape), piece.front.size)


def tuck_box_for(card_product: str, copies: int) -> str | None:
    family, sizes = _TUCK_BOXES.get(card_product, ("", ()))
    return next((f"{family}TuckBox{most}" for most in sizes if copies <= most), None)
