"""What each print service sells: a card's size, and the canvas that it wants at 300 dpi."""

from typing import NamedTuple

from pnp.units import CARD_SIZES, INCH, MM, Size

DPI = 300
_SIZE_TOLERANCE = 0.35 * MM  # sizes are quoted in inches or in mm, and rounded either way


class Product(NamedTuple):
    """A card that is sold, upright. It lies in the middle of a canvas whose bleed may be uneven."""

    name: str
    size: Size
    canvas: tuple[int, int]

    def size_error(self, size: Size) -> float:
        """How far the card's worse side is from this product's."""
        return max(abs(a - b) for a, b in zip(self.size, sorted(size), strict=True))


class Service(NamedTuple):
    name: str
    products: tuple[Product, ...]

    def nearest(self, size: Size) -> Product:
        return min(self.products, key=lambda product: product.size_error(size))

    def sells(self, size: Size) -> bool:
        return self.nearest(size).size_error(size) <= _SIZE_TOLERANCE


def _product(name: str, width: int, height: int, inches: tuple[float, ...] = ()) -> Product:
    size = Size(*(side * INCH for side in inches)) if inches else CARD_SIZES[name]
    return Product(name, size, (width, height))


_TGC = (
    _product("poker", 825, 1125),
    _product("euro-poker", 825, 1125),
    _product("bridge", 750, 1125),
    _product("us-game", 750, 1125),
    _product("mint-tin", 750, 1125, inches=(2.05, 3.43)),
    _product("tarot", 900, 1500),
    _product("jumbo", 1125, 1725),
    _product("mini", 600, 825),
    _product("micro", 450, 600),
    _product("domino", 600, 1125),
    _product("business", 675, 1125),
    _product("small-square", 825, 825),
    _product("euro-square", 900, 900),
    _product("square", 1125, 1125),
)
_MPC = (
    _product("poker", 822, 1122),
    _product("euro-poker", 816, 1110),
    _product("bridge", 747, 1122),
    _product("tarot", 897, 1497),
    _product("mini", 597, 822),
    _product("micro", 447, 597),
    _product("domino", 597, 1122),
    _product("business", 672, 1122),
    _product("square", 1122, 1122),
    _product("2x2in", 672, 672, inches=(2, 2)),
    _product("3.5x5in", 1122, 1572, inches=(3.5, 5)),
    _product("3.5x5.75in", 1122, 1797, inches=(3.5, 5.75)),
)
SERVICES = {"tgc": Service("The Game Crafter", _TGC), "mpc": Service("MakePlayingCards", _MPC)}
