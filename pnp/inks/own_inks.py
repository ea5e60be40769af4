"""Keep the inks of CMYK pictures and colours, though faces are rasterised in RGB.

A face is rasterised with those parts black, then white, which shows how much of each pixel is
theirs; and twice more with their inks in place of red, green and blue.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal

import numpy as np
from PIL import Image, ImageOps

from pnp.assets import pictures
from pnp.assets.art import Art, Picture
from pnp.assets.psd import composite
from pnp.colors import CmykColor, Color, Fill, Gradient
from pnp.faces import Face, Frame, Item, Shape
from pnp.faces import Image as PlacedArt
from pnp.findings import Place, failing_at
from pnp.inks.lettering import recolor_text
from pnp.inks.profiles import Pixels, PressProfile
from pnp.paint.raster import rasterize
from pnp.text.model import TextBlock

Plate = Literal["black", "white", "cmy", "k"]

_PLATES: tuple[Plate, ...] = ("black", "white", "cmy", "k")
_NOISE = 12  # levels of 255, by which compression may part channels that should agree
_BAND = 256  # rows that are mixed at once


@lru_cache(maxsize=4096)
def _is_cmyk(art: Art) -> bool:
    if not isinstance(art, Picture) or art.is_vector:
        return False
    with (
        failing_at(Place(art.name)),
        pictures.open_image(pictures.read_unchanged(art), art.name) as image,
    ):
        return image.mode == "CMYK"


def _plate_of(inks: Image.Image, plate: Plate) -> Image.Image:
    if plate in ("black", "white"):
        return Image.new("RGB", inks.size, plate)
    cyan, magenta, yellow, black = inks.split()
    return Image.merge("RGB", (cyan, magenta, yellow) if plate == "cmy" else (black,) * 3)


@lru_cache(maxsize=16)
def _picture_plate(picture: Picture, plate: Plate) -> Picture:
    data = pictures.read_unchanged(picture)
    with failing_at(Place(picture.name)), pictures.open_image(data, picture.name) as image:
        ImageOps.exif_transpose(image, in_place=True)
        inks = composite(image, data) if image.format == "PSD" else image
        png = pictures.encode_image(
            _plate_of(inks, plate), "PNG", compress_level=1, icc_profile=None
        )
    return pictures.open_raster(png, picture.name)


def _on_plate(item: Item, plate: Plate) -> Item:
    def color(old: Color) -> Color:
        if not isinstance(old, CmykColor):
            return old
        red, green, blue = _plate_of(Image.new("CMYK", (1, 1), old.levels), plate).tobytes()
        return Color(red / 255, green / 255, blue / 255, old.alpha)

    def fill(old: Fill | None) -> Fill | None:
        if isinstance(old, Gradient):
            return replace(old, stops=tuple((at, color(stop)) for at, stop in old.stops))
        return old and color(old)

    thing = item.content
    if isinstance(thing, TextBlock):
        return recolor_text(item, color)
    if isinstance(thing, Shape):
        stroke = thing.stroke and replace(thing.stroke, color=color(thing.stroke.color))
        thing = thing._replace(fill=fill(thing.fill), stroke=stroke)
    elif isinstance(thing, PlacedArt):
        if isinstance(thing.art, Picture) and _is_cmyk(thing.art):
            thing = thing._replace(art=_picture_plate(thing.art, plate))
        thing = thing._replace(tint=fill(thing.tint))
    elif isinstance(thing, Face):
        thing = replace(thing, items=tuple(_on_plate(each, plate) for each in thing.items))
    elif not thing.texture:
        if thing.picture and _is_cmyk(thing.picture):
            thing = thing._replace(picture=_picture_plate(thing.picture, plate))
        thing = thing._replace(fill=fill(thing.fill), border=fill(thing.border))
    return item._replace(content=thing)


def _has_own_inks(item: Item) -> bool:
    thing = item.content
    if isinstance(thing, Face):
        return False  # `walk` gives its items
    return _on_plate(item, "black") != _on_plate(item, "white")


def converted_inks(face: Face) -> Iterator[tuple[Item, str]]:
    """Yield each item whose own inks can't be kept, with what it is."""
    for item in face.walk():
        thing = item.content
        if isinstance(thing, Frame) and thing.texture:
            if _has_own_inks(item._replace(content=thing._replace(texture=None))):
                yield item, "a CMYK colour or picture under a `texture`"
            continue
        art = thing.art if isinstance(thing, PlacedArt) else getattr(thing, "picture", None)
        if isinstance(art, Picture) and art.format == "pdf":
            yield item, f"all of {art.name}, with any text and CMYK in it,"


def keep_own_inks(face: Face, inks: Pixels, dpi: float, profile: PressProfile) -> set[str]:
    """Put the face's own inks into its converted `inks`, in place.

    Returns what changed some of them all the same: `blend`, and `limit`.
    """
    if not any(map(_has_own_inks, face.walk())):
        return set()
    plates = [replace(face, items=tuple(_on_plate(i, p) for i in face.items)) for p in _PLATES]
    images, changes = [np.asarray(image) for image in rasterize(plates, dpi)], set[str]()
    for top in range(0, len(inks), _BAND):
        rest, white, cmy, k = (image[top : top + _BAND].astype(np.float32) for image in images)
        cover = white - rest
        share = cover.mean(2, keepdims=True) / 255
        is_even = np.ptp(cover, axis=2) <= _NOISE
        is_own = share[..., 0] > 0.02
        others = (rest / np.maximum(1 - share, 1 / 255)).clip(0, 255).round().astype(np.uint8)
        own = np.dstack([cmy - rest, (k - rest).mean(2)])
        mixed = own + (1 - share) * profile.separate(Image.fromarray(others))
        mixed = mixed.clip(0, 255).round().astype(np.uint8)
        if (is_own & ~is_even).any():
            changes.add("blend")
        if (mixed[is_own & is_even].sum(1) > profile.ink_limit * 2.55 + 4).any():
            changes.add("limit")
        inks[top : top + _BAND][is_own & is_even] = profile.limit(mixed)[is_own & is_even]
    return changes
