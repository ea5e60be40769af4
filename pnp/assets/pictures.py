"""Open raster pictures, and render any picture to pixels."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from pnp.assets.art import Picture
from pnp.files.cache import digest
from pnp.findings import InputError

MAX_PIXELS = 80_000_000
# Pillow can hand some other formats to outside programs, which a project must never start.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_ORIENTATION = 0x0112


@contextmanager
def _open_image(data: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        most = MAX_PIXELS // 10**6
        raise InputError(
            "too-large", f"{name} is over {most} megapixels; save it smaller"
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        raise InputError(
            "bad-picture",
            f"{name} is damaged or isn't a picture; save it again as PNG, JPEG, WebP or SVG",
        ) from None


def orientation(image: Image.Image) -> int:
    """The EXIF orientation, 1 (upright) to 8."""
    value = image.getexif().get(_ORIENTATION, 1) if "exif" in image.info else 1
    return value if value in range(1, 9) else 1


def open_raster(data: bytes, name: str, path: Path | None = None, known: str = "") -> Picture:
    """Open a PNG, JPEG, WebP, GIF, BMP or TIFF. With a `path`, the bytes aren't kept in memory.

    `known` is their digest, if the caller has it.
    """
    with warnings.catch_warnings(action="ignore"), _open_image(data, name) as image:
        jpeg = image.format in ("JPEG", "MPO")
        width, height = image.size if orientation(image) < 5 else image.size[::-1]
        if image.format == "PNG":
            image.verify()
        elif not jpeg or data.find(b"\xff\xda", data.rfind(b"\xff\xd9") + 1) >= 0:
            image.load()  # a JPEG with no end marker may be cut short, and isn't decoded later
    content = known or digest(data)
    return Picture(content, "jpeg" if jpeg else "raster", width, height, name, path or data)


def read_unchanged(picture: Picture) -> bytes:
    """Read the picture's bytes, or raise `InputError` if they have changed since it was opened."""
    if isinstance(picture.source, bytes):
        return picture.source
    try:
        data = picture.read()
    except OSError:
        data = b""
    if digest(data) != picture.digest:
        raise InputError(
            "bad-picture", f"{picture.name} changed while it was being read; run again"
        )
    return data


def render_picture(picture: Picture, size: tuple[int, int]) -> Image.Image:
    """Render the picture upright, in sRGB and at exactly `size`: RGBA if see-through, else RGB."""
    if picture.format == "svg":
        from pnp.assets.svg import draw_svg

        image = draw_svg(picture, size)
    else:
        with _open_image(read_unchanged(picture), picture.name) as opened:
            opened.draft(None, size if orientation(opened) < 5 else (size[1], size[0]))
            ImageOps.exif_transpose(opened, in_place=True)
            image = _convert_to_srgb(opened)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    if image.size == size:
        return image
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


def encode_image(image: Image.Image, kind: str, **options: Any) -> bytes:
    """Save an image to bytes, with the format and options of Pillow's `save`."""
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def _convert_to_srgb(image: Image.Image) -> Image.Image:
    profile = image.info.get("icc_profile")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode.startswith("I;16") or image.mode == "I":
        image = image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # viewers ignore a profile that can't be read, too
            profiles = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            source = image if image.mode == "CMYK" else image.convert(mode)
            if converted := ImageCms.profileToProfile(source, *profiles, outputMode=mode):
                return converted
    return image.convert(mode)
