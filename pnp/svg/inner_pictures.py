"""The pictures inside an SVG, linked or embedded, treated as any other picture is."""

import base64
import re
from collections.abc import Callable
from urllib.parse import unquote, unquote_to_bytes

from pnp.assets.art import Picture
from pnp.assets.color_profiles import fitting_profile
from pnp.assets.pictures import (
    encode_image,
    open_image,
    orientation,
    read_unchanged,
    render_picture,
)
from pnp.findings import InputError

_VECTOR_PIXELS = 2000  # along the longer side of vector art that is placed inside an SVG


def open_inner_picture(
    link: str,
    name: str,
    open_link: Callable[[str], Picture],
    open_data: Callable[[bytes, str], Picture],
) -> Picture:
    """Open what an `<image>` names. `name` is the SVG's."""
    if embedded := re.match(r"data:[^,]{0,200},", link, re.IGNORECASE):
        data = unquote_to_bytes(link[embedded.end() :])
        try:
            data = base64.b64decode(data + b"==") if "base64" in embedded[0].lower() else data
        except ValueError:
            data = b""
        return open_data(data, f"a picture inside {name}")
    try:
        return open_link(unquote(re.sub(r"(?i)^file:(?://)?(?:/(?=[a-z]:))?", "", link)))
    except InputError as problem:
        raise InputError(problem.code, f"{name} links to a picture: {problem}") from None


def as_data_link(picture: Picture) -> str:
    """Write the picture as an upright PNG or JPEG in sRGB, with its own bytes if it is one."""
    data, kind = read_unchanged(picture), None
    if not picture.is_vector:
        with open_image(data, picture.name) as image:
            is_plain = image.mode in ("L", "RGB", "RGBA", "P", "LA") and orientation(image) == 1
            is_tagged = any(fitting_profile(image, mode) for mode in ("L", "RGB"))
            kind = image.format if is_plain and not is_tagged else None
    if kind not in ("PNG", "JPEG"):
        scale = _VECTOR_PIXELS / max(picture.width, picture.height) if picture.is_vector else 1
        size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
        drawn, kind = render_picture(picture, size), "JPEG" if picture.format == "jpeg" else "PNG"
        data = encode_image(
            drawn, kind, quality=95, subsampling=0, compress_level=1, icc_profile=None, exif=b""
        )
    return f"data:image/{kind.lower()};base64,{base64.b64encode(data).decode()}"
