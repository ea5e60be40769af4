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


def _preset(name: str, width: int, height: int) -> Product:
    return Product(name, CARD_SIZES[name], (width, height))


def _inches(name: str, size: tuple[float, float], width: int, height: int) -> Product:
    return Product(name, Size(size[0] * INCH, size[1] * INCH), (width, height))


SERVICES = {
    "tgc": Service(
        "The Game Crafter",
        (
            _preset("poker", 825, 1125),
            _preset("euro-poker", 825, 1125),
            _preset("bridge", 750, 1125),
            _preset("us-game", 750, 1125),
            _inches("mint-tin", (2.05, 3.43), 750, 1125),
            _preset("tarot", 900, 1500),
            _preset("jumbo", 1125, 1725),
            _preset("mini", 600, 825),
            _preset("micro", 450, 600),
            _preset("domino", 600, 1125),
            _preset("business", 675, 1125),
            _preset("small-square", 825, 825),
            _preset("euro-square", 900, 900),
            _preset("square", 1125, 1125),
        ),
    ),
    "mpc": Service(
        "MakePlayingCards",
        (
            _preset("poker", 822, 1122),
            _preset("euro-poker", 816, 1110),
            _preset("bridge", 747, 1122),
            _preset("tarot", 897, 1497),
            _preset("mini", 597, 822),
            _preset("micro", 447, 597),
            _preset("domino", 597, 1122),
            _preset("business", 672, 1122),
            _preset("square", 1122, 1122),
            _inches("2x2in", (2, 2), 672, 672),
            _inches("3.5x5in", (3.5, 5), 1122, 1572),
            _inches("3.5x5.75in", (3.5, 5.75), 1122, 1797),
        ),
    ),
}
