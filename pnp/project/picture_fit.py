"""How a finished picture lies on its card: which part is bleed, and whether the shapes agree."""

from typing import Literal, NamedTuple

from pnp.export.services import DPI, SERVICES
from pnp.geometry import Box
from pnp.units import CARD_SIZES, INCH, MM, Size

_USUAL = (0, 3 * MM, INCH / 8)
_CLOSE = 0.005  # how nearly a picture must have a bleed's shape to be taken to have that bleed
_STRETCH = 0.02  # as much as goes unseen


class Fit(NamedTuple):
    """`box` is the whole picture's, on the card. `told` says how its bleed was known."""

    box: Box
    bleed: float
    told: Literal["given", "canvas", "shape"]
    agrees: bool = True


def _misfit(pixels: Size, card: Size, bleed: float) -> float:
    aspect = (card.width + 2 * bleed) / (card.height + 2 * bleed)
    return abs(pixels.width / pixels.height / aspect - 1)


def fit(pixels: Size, card: Size, bleed: float | None) -> Fit:
    """A picture of another shape is shown whole, in the middle. Both lie the same way up."""
    trim = Box(0, 0, *card)
    if bleed is not None:
        found = Fit(trim.grown(bleed), bleed, "given")
    elif known := _on_canvas(pixels, card):
        return known
    else:
        likely = min(_USUAL, key=lambda each: round(_misfit(pixels, card, each), 6))
        # On a card that is nearly square, a bleed makes no difference to the shape.
        telling = _misfit(pixels, card, likely) < _CLOSE < _misfit(pixels, card, 0) / 3
        found = Fit(trim.grown(likely), likely, "shape") if telling else Fit(trim, 0, "shape")
    if _misfit(pixels, card, found.bleed) <= _STRETCH:
        return found
    return found._replace(box=found.box.fitted(pixels.width / pixels.height), agrees=False)


def _on_canvas(pixels: Size, card: Size) -> Fit | None:
    """The fit of a print service's canvas for such a card, at its own size or a multiple."""
    products = [product for service in SERVICES.values() for product in service.products]
    for product in sorted(products, key=lambda product: product.misfit(card)):
        canvas, size = Size(*product.canvas), product.size
        if card.width > card.height:
            canvas, size = canvas.turned(), size.turned()
        times = round(pixels.width / canvas.width)
        if product.misfit(card) <= MM and pixels == (canvas.width * times, canvas.height * times):
            width, height = (canvas[n] * 72 / DPI * card[n] / size[n] for n in range(2))
            box = Box((card.width - width) / 2, (card.height - height) / 2, width, height)
            return Fit(box, min(-box.x, -box.y), "canvas")
    return None


def likelier_size(pixels: Size) -> str | None:
    """The preset that a picture of this shape is for."""
    upright = Size(*sorted(pixels))
    fits = {name: fit(upright, size, None) for name, size in CARD_SIZES.items()}

    def doubt(name: str) -> tuple[bool, float]:
        misfit = _misfit(upright, CARD_SIZES[name], fits[name].bleed)
        return fits[name].told != "canvas", round(misfit, 2)

    return min((name for name in fits if fits[name].agrees), key=doubt, default=None)
