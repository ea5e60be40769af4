"""How a finished picture lies on its card: which part is bleed, and whether the shapes agree."""

from typing import Literal, NamedTuple

from pnp.export.services import DPI, SERVICES
from pnp.geometry import Box
from pnp.units import CARD_SIZES, INCH, MM, Size

_COMMON_BLEEDS = (0, 3 * MM, INCH / 8)
_ASPECT_TOLERANCE = 0.005  # how near a bleed's shape a picture must be to have that bleed
_MAX_STRETCH = 0.02  # as much as goes unseen


class PictureFit(NamedTuple):
    """How a picture lies on its card: its whole `box`, its bleed, and how that was known."""

    box: Box
    bleed: float
    bleed_source: Literal["given", "canvas", "shape"]
    shape_matches: bool = True


def _aspect_error(pixels: Size, card: Size, bleed: float) -> float:
    aspect = (card.width + 2 * bleed) / (card.height + 2 * bleed)
    return abs(pixels.width / pixels.height / aspect - 1)


def fit_picture(pixels: Size, card: Size, bleed: float | None) -> PictureFit:
    """Fit a picture to a card that lies the same way up. One of another shape is shown whole."""
    trim = Box(0, 0, *card)
    if bleed is not None:
        found = PictureFit(trim.grow(bleed), bleed, "given")
    elif known := _fit_service_canvas(pixels, card):
        return known
    else:
        likely = min(_COMMON_BLEEDS, key=lambda each: round(_aspect_error(pixels, card, each), 6))
        # On a card that is nearly square, a bleed makes no difference to the shape.
        error, unbled = _aspect_error(pixels, card, likely), _aspect_error(pixels, card, 0)
        bleed = likely if error < _ASPECT_TOLERANCE < unbled / 3 else 0
        found = PictureFit(trim.grow(bleed), bleed, "shape")
    if _aspect_error(pixels, card, found.bleed) <= _MAX_STRETCH:
        return found
    whole = found.box.fit_aspect(pixels.width / pixels.height)
    return found._replace(box=whole, shape_matches=False)


def _fit_service_canvas(pixels: Size, card: Size) -> PictureFit | None:
    """Fit a picture that is a print service's canvas for such a card, or a multiple of it."""
    products = [product for service in SERVICES.values() for product in service.products]
    for product in sorted(products, key=lambda product: product.size_error(card)):
        canvas, size = Size(*product.canvas), product.size
        if card.width > card.height:
            canvas, size = canvas.swap_sides(), size.swap_sides()
        times = round(pixels.width / canvas.width)
        if product.size_error(card) <= MM and pixels == tuple(side * times for side in canvas):
            width, height = (canvas[n] * 72 / DPI * card[n] / size[n] for n in range(2))
            box = Box((card.width - width) / 2, (card.height - height) / 2, width, height)
            return PictureFit(box, min(-box.x, -box.y), "canvas")
    return None


def guess_card_size(pixels: Size) -> str | None:
    """Guess which preset a picture of this shape is for."""
    upright = Size(*sorted(pixels))
    fits = {name: fit_picture(upright, size, None) for name, size in CARD_SIZES.items()}

    def doubt(name: str) -> tuple[bool, float]:
        misfit = _aspect_error(upright, CARD_SIZES[name], fits[name].bleed)
        return fits[name].bleed_source != "canvas", round(misfit, 2)

    return min((name for name in fits if fits[name].shape_matches), key=doubt, default=None)
