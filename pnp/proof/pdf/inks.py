"""The colour spaces of a PDF, and how much ink its colours, gradients and pictures take."""

from typing import Any, NamedTuple

import numpy as np
import pikepdf
from PIL import Image

from pnp.geometry import Box

_MODELS = {
    **dict.fromkeys(("/DeviceGray", "/G", "/CalGray"), "grey"),
    **dict.fromkeys(("/DeviceRGB", "/RGB", "/CalRGB", "/Lab"), "rgb"),
    **dict.fromkeys(("/DeviceCMYK", "/CMYK"), "cmyk"),
    "/Pattern": "pattern",
}
_PROCESS_INKS = {"/Cyan", "/Magenta", "/Yellow", "/Black", "/None"}
_MAX_PIXELS = 60 * 10**6
_PATCH = 4  # pixels each way that are averaged, as a JPEG's edges ring


class Paint(NamedTuple):
    """A colour. Its `model` is grey, rgb, tagged rgb, cmyk, inks, spot or pattern."""

    model: str = "grey"
    values: tuple[float, ...] = ()
    palette: bytes = b""
    tile: Any = None  # the drawing that a pattern repeats

    @property
    def inks(self) -> tuple[float, ...]:
        """The share of each ink, where the colour is given in inks."""
        if self.model not in ("cmyk", "inks", "spot"):
            return ()
        if self.palette and self.values:
            start = 4 * int(self.values[0])
            return tuple(value / 255 for value in self.palette[start : start + 4])
        return self.values


def read_space(space: Any, resources: Any, depth: int = 0) -> Paint:
    """Read a colour space, which may be a name in the resources."""
    if space is None or depth > 4:
        return Paint()
    if isinstance(space, pikepdf.Name):
        if model := _MODELS.get(str(space)):
            return Paint(model)
        return read_space(resources.get("/ColorSpace", {}).get(str(space)), resources, depth + 1)
    kind = str(space[0])
    if kind == "/ICCBased":
        return Paint({3: "tagged rgb", 4: "cmyk"}.get(int(space[1].N), "grey"))
    if kind in ("/Indexed", "/I"):
        table = space[3].read_bytes() if isinstance(space[3], pikepdf.Stream) else bytes(space[3])
        return Paint(read_space(space[1], resources, depth + 1).model, palette=table)
    if kind in ("/Separation", "/DeviceN"):
        names = {str(name) for name in (space[1] if kind == "/DeviceN" else [space[1]])}
        return Paint("inks" if names <= _PROCESS_INKS else "spot")
    return Paint(_MODELS.get(kind, "grey"))


def read_gradient(shading: Any, resources: Any) -> Paint:
    """Give the heaviest colour of a gradient. One whose colours can't be listed has no values."""
    paint = read_space(shading.get("/ColorSpace"), resources)
    stops = _list_stops(shading.get("/Function")) if paint.model == "cmyk" else []
    return paint._replace(values=max(stops, key=sum, default=()))


def _list_stops(function: Any, depth: int = 0) -> list[tuple[float, ...]]:
    if not isinstance(function, pikepdf.Dictionary | pikepdf.Stream) or depth > 4:
        return []
    kind = function.get("/FunctionType")
    if kind == 2:
        return [tuple(map(float, function[key])) for key in ("/C0", "/C1") if key in function]
    if kind == 3:
        parts = function["/Functions"].as_list()
        return [stop for part in parts for stop in _list_stops(part, depth + 1)]
    if kind == 0 and (bits := function.get("/BitsPerSample")) in (8, 16):
        samples = np.frombuffer(function.read_bytes(), "u1" if bits == 8 else ">u2")
        shares = samples[: len(samples) // 4 * 4].reshape(-1, 4) / (255 if bits == 8 else 65535)
        ranges = np.array([float(n) for n in function.get("/Decode", function.Range).as_list()])
        return [tuple(row) for row in (ranges[::2] + shares * np.diff(ranges)[::2]).tolist()]
    return []


def measure_picture_ink(picture: Any, paint: Paint, limit: float) -> tuple[float, Box] | None:
    """Give a CMYK picture's peak ink in percent, and the share of it that is over the limit.

    Returns None if the picture can't be decoded.
    """
    try:
        pixels = _decode_cmyk(picture, paint)
    except (pikepdf.PdfError, OSError, ValueError, RuntimeError, Image.DecompressionBombError):
        return None
    if pixels is None:
        return None
    inks = np.asarray(pixels.reduce(_PATCH) if min(pixels.size) > 16 * _PATCH else pixels)
    if not paint.palette and next(iter(picture.get("/Decode", [0]))) == 1:
        inks = 255 - inks
    total = inks.sum(axis=2, dtype=np.uint16)
    rows, columns = (np.flatnonzero(total.max(axis=way) > limit * 2.55) for way in (1, 0))
    height, width = total.shape
    over = Box(0, 0, 1, 1)
    if len(rows):
        across, down = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
        over = Box(int(columns[0]) / width, int(rows[0]) / height, across / width, down / height)
    return int(total.max()) / 2.55, over


def _decode_cmyk(picture: Any, paint: Paint) -> Image.Image | None:
    size = int(picture.Width), int(picture.Height)
    if size[0] * size[1] > _MAX_PIXELS or not isinstance(picture, pikepdf.Stream):
        return None
    bits = int(picture.get("/BitsPerComponent", 8))
    data = picture.read_bytes(pikepdf.StreamDecodeLevel.all)
    if not paint.palette:
        return Image.frombytes("CMYK", size, data[:: bits // 8]) if bits >= 8 else None
    indices = Image.frombytes("P", size, data, "raw", "P" if bits == 8 else f"P;{bits}")
    table = np.frombuffer(paint.palette.ljust(1024, b"\0")[:1024], np.uint8).reshape(-1, 4)
    return Image.frombytes("CMYK", size, table[np.asarray(indices)].tobytes())
