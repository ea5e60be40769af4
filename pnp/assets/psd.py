"""The composite of a Photoshop file: the picture of all its layers that is saved beside them."""

import struct

from PIL import Image

from pnp.findings import InputError

_VERSION_INFO = 1057  # the resource that says whether the composite is real or left blank
_HEADER_BYTES = 26


def require_composite(image: Image.Image, name: str) -> None:
    for number, _, data in getattr(image, "resources", ()):
        if number == _VERSION_INFO and data[4:5] == b"\0":
            hint = "save it with Maximize Compatibility on, or export it as PNG"
            raise InputError("bad-picture", f"{name} holds only its layers; {hint}")


def composite(image: Image.Image, data: bytes) -> Image.Image:
    """Give the composite in true colours: Photoshop mixes what is see-through with white."""
    if image.mode != "RGBA":
        return image
    if not _has_transparency(data):  # the fourth channel is only a saved selection
        return image.convert("RGB")
    import numpy as np

    values = np.array(image, dtype=np.float32)
    alpha = np.maximum(values[..., 3:], 1) / 255
    values[..., :3] = np.clip((values[..., :3] - 255 * (1 - alpha)) / alpha, 0, 255)
    result = Image.fromarray(np.rint(values).astype(np.uint8))
    result.info = image.info
    return result


def _has_transparency(data: bytes) -> bool:
    """Whether the count of layers is negative, as the format says so, or there are none."""
    at = _HEADER_BYTES
    for _ in "palette", "resources":
        at += 4 + struct.unpack_from(">I", data, at)[0]
    section, layers, count = struct.unpack_from(">IIh", data, at)
    return not (section and layers) or bool(count < 0)
