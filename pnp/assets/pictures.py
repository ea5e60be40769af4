"""Open raster pictures, and render any picture to pixels."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

from PIL import Image, ImageOps

from pnp.assets.art import ALL_PICTURE_SUFFIXES, Picture
from pnp.assets.color_profiles import convert_to_srgb
from pnp.assets.psd import composite, require_composite
from pnp.files.cache import digest
from pnp.findings import InputError

MAX_PIXELS = 80_000_000
# Pillow can hand some other formats to outside programs, which a project must never start.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "PSD")
_HEIC_BRANDS = (b"ftyphei", b"ftyphev")
_KINDS = "PNG, JPEG, SVG or PDF"
_ORIENTATION = 0x0112


@contextmanager
def open_image(data: bytes, name: str) -> Iterator[Image.Image]:
    """Open a raster picture with Pillow. A fault in it, found now or later, is an `InputError`."""
    is_heic = data[4:11] in _HEIC_BRANDS or (data[4:12] == b"ftypmif1" and b"avif" not in data[:40])
    formats = _enable_heic(name) if is_heic else _FORMATS
    try:
        with Image.open(io.BytesIO(data), formats=formats) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        most = MAX_PIXELS // 10**6
        raise InputError(
            "too-large", f"{name} is over {most} megapixels; save it smaller"
        ) from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, RuntimeError, struct.error):
        raise InputError("bad-picture", f"{name} {_explain_refusal(data, name)}") from None


def _enable_heic(name: str) -> tuple[str, ...]:
    try:
        import pi_heif
    except ImportError:
        message = f'{name} is a HEIC picture; save it as JPEG, or pip install "pnp-press[heic]"'
        raise InputError("bad-picture", message) from None
    pi_heif.register_heif_opener()
    return ("HEIF",)


def _explain_refusal(data: bytes, name: str) -> str:
    import filetype

    if data.startswith(b"8BPS") and (data[5:6] != b"\1" or data[23:24] not in b"\1\x08"):
        return "is a Photoshop file of over 8 bits a channel, or a PSB; export it as PNG or TIFF"
    suffix, found = PurePath(name).suffix.lower(), filetype.guess_extension(data[:8192])
    is_named = suffix[1:].isalnum() and suffix not in ALL_PICTURE_SUFFIXES
    kind = suffix[1:] if is_named and data else found
    if not kind or f".{kind}" in (*ALL_PICTURE_SUFFIXES, ".apng"):
        return f"is damaged or isn't a picture; save it again as {_KINDS}"
    return f"is a file of the kind {kind.upper()}, which pnp can't read; export it as {_KINDS}"


def orientation(image: Image.Image) -> int:
    """The EXIF orientation, 1 (upright) to 8."""
    value = image.getexif().get(_ORIENTATION, 1) if "exif" in image.info else 1
    return value if value in range(1, 9) else 1


def open_raster(data: bytes, name: str, path: Path | None = None, known: str = "") -> Picture:
    """Open a picture made of pixels. With a `path`, the bytes aren't kept in memory.

    `known` is their digest, if the caller has it.
    """
    with warnings.catch_warnings(action="ignore"), open_image(data, name) as image:
        if image.format == "PSD":
            require_composite(image, name)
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


def render_picture(picture: Picture, size: tuple[int, int], rough: bool = False) -> Image.Image:
    """Render the picture upright, in sRGB and at exactly `size`: RGBA if see-through, else RGB.

    A `rough` one is reduced several times as quickly, and is a little softer.
    """
    data = read_unchanged(picture)
    if picture.is_vector:
        from pnp.assets.pdf_pages import draw_page

        image = draw_page(data, picture.page, size)
    else:
        with open_image(data, picture.name) as opened:
            opened.draft(None, size if orientation(opened) < 5 else (size[1], size[0]))
            ImageOps.exif_transpose(opened, in_place=True)
            image = convert_to_srgb(composite(opened, data) if opened.format == "PSD" else opened)
    if image.mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255:
        image = image.convert("RGB")
    if image.size == size:
        return image
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=1 if rough else 3)


def encode_image(image: Image.Image, kind: str, **options: Any) -> bytes:
    """Save an image to bytes, with the format and options of Pillow's `save`."""
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()
