"""Paint a frame's surface and its shadow with Pillow. Its edge is cut later, as a vector."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from pnp.assets.art import Picture
from pnp.assets.pictures import render_picture
from pnp.colors import CLEAR, Color, Fill, Gradient
from pnp.faces import Bevel, Frame, Shadow, Texture
from pnp.geometry import Box, Matrix, Outline, flatten, scaling, translation
from pnp.paint.textures import LightMap, generate_texture
from pnp.units import MM, Size

_MAX_PIXELS = 12_000_000
_BAND = 256  # rows that are lit at once, so that a board needs little memory
_SMOOTH_DPI = 100  # gradients and blurs have no detail to lose
_SUPERSAMPLING = 3  # edges are drawn this many times larger, then reduced


def _pixel_size(size: Size, dpi: float) -> tuple[int, int]:
    scale = min(dpi / 72, math.sqrt(_MAX_PIXELS / (size.width * size.height)))
    return max(8, round(size.width * scale)), max(8, round(size.height * scale))


def _rgba_bytes(color: Color) -> tuple[int, ...]:
    return tuple(round(part * 255) for part in color)


def paint_fill(fill: Fill, size: tuple[int, int]) -> Image.Image:
    if isinstance(fill, Color):
        return Image.new("RGBA", size, _rgba_bytes(fill))
    width, height = size
    x = (np.arange(width, dtype=np.float32)[None, :] + 0.5) / width
    y = (np.arange(height, dtype=np.float32)[:, None] + 0.5) / height
    if fill.radial:
        along = np.hypot(x - fill.center[0], y - fill.center[1]) * 2 / fill.reach
    else:
        angle = math.radians(fill.angle)
        dx, dy = math.cos(angle) * width, math.sin(angle) * height
        along = ((x - 0.5) * dx + (y - 0.5) * dy) / (abs(dx) + abs(dy)) + 0.5
    return Image.fromarray(_color_ramp(fill)[(np.clip(along, 0, 1) * 1023).astype(np.int16)])


def _color_ramp(gradient: Gradient) -> NDArray[np.uint8]:
    # Blended with alpha multiplied in, so that a fade to `none` doesn't pass through grey.
    places = [place for place, _ in gradient.stops]
    colors = np.array([color for _, color in gradient.stops], dtype=np.float64)
    weights = np.maximum(colors[:, 3], 1e-6)
    steps = np.linspace(0, 1, 1024)
    weight = np.interp(steps, places, weights)
    channels = [np.interp(steps, places, colors[:, i] * weights) / weight for i in range(3)]
    return np.array(np.rint(np.stack([*channels, weight], axis=1) * 255), dtype=np.uint8)


def _draw_stencil(outline: Outline, matrix: Matrix, size: tuple[int, int]) -> Image.Image:
    """Draw a mask that is white inside the outline."""
    fine = (size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING)
    stencil = Image.new("1", fine)
    for contour in flatten(matrix.then(scaling(_SUPERSAMPLING)).outline(outline), 24):
        if len(contour) > 2:
            part = Image.new("1", fine)
            ImageDraw.Draw(part).polygon(contour, fill=1)
            stencil = ImageChops.logical_xor(stencil, part)
    return stencil.convert("L").reduce(_SUPERSAMPLING)


def _draw_border_stencil(
    outline: Outline, matrix: Matrix, size: tuple[int, int], width: float
) -> Image.Image:
    """Draw a mask that is white within `width` pixels of the outline."""
    rim = Image.new("L", (size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING))
    thickness = round(2 * width * _SUPERSAMPLING)
    for contour in flatten(matrix.then(scaling(_SUPERSAMPLING)).outline(outline), 24):
        ImageDraw.Draw(rim).line(contour + contour[:2], fill=255, width=thickness, joint="curve")
    return rim.reduce(_SUPERSAMPLING)


def _stretch_nine_slice(picture: Picture, share: float, size: tuple[int, int]) -> Image.Image:
    """Stretch the picture to `size`, its corners keeping their shape."""
    scale = min(size[0] / picture.width, size[1] / picture.height)
    source = render_picture(
        picture, (max(3, round(picture.width * scale)), max(3, round(picture.height * scale)))
    )
    corner = max(1, min(round(min(source.size) * share), (min(source.size) - 1) // 2))
    result = Image.new("RGBA", size)
    (sx, sy), (tx, ty) = (
        [(0, corner, side - corner, side) for side in image.size] for image in (source, result)
    )
    for i in range(3):
        for j in range(3):
            part = source.crop((sx[i], sy[j], sx[i + 1], sy[j + 1]))
            result.paste(part.resize((tx[i + 1] - tx[i], ty[j + 1] - ty[j])), (tx[i], ty[j]))
    return result


def _apply_light(image: Image.Image, light: LightMap) -> Image.Image:
    """Lighten the image where `light` is above 0, and darken it where below."""
    pixels = np.array(image)
    for top in range(0, len(pixels), _BAND):
        color = pixels[top : top + _BAND, :, :3].astype(np.float32)
        own = np.clip(light[top : top + _BAND], -1, 1)[..., None]
        color += np.where(own > 0, 255 - color, color) * own
        pixels[top : top + _BAND, :, :3] = np.rint(color)
    return Image.fromarray(pixels)


def _texture_light(spec: Texture, size: tuple[int, int], scale: float) -> LightMap:
    if isinstance(spec.source, str):
        return generate_texture(spec.source, size, scale * MM * spec.scale) * (spec.strength / 2)
    width = min(max(2, round(30 * MM * scale * spec.scale)), 4000)
    height = min(max(2, round(width * spec.source.height / spec.source.width)), 4000)
    tile = np.asarray(
        render_picture(spec.source, (width, height)).convert("RGBA").convert("LA"), dtype=np.float32
    )
    grey = tile[..., 0] * tile[..., 1] / 255 + 255 - tile[..., 1]
    light = (grey - grey.mean()) / 128 * spec.strength
    tiled: LightMap = np.tile(light, (size[1] // height + 1, size[0] // width + 1))
    return tiled[: size[1], : size[0]]


def _blur(stencil: Image.Image, radius: float, dx: float = 0, dy: float = 0) -> Image.Image:
    """Move and blur the stencil, as if black lay all round it."""
    radius = min(radius, 300)
    pad = math.ceil(3 * radius)
    padded = Image.new("L", (stencil.width + 2 * pad, stencil.height + 2 * pad))
    padded.paste(stencil, (pad + round(dx), pad + round(dy)))
    blurred = padded.filter(ImageFilter.GaussianBlur(radius))
    return blurred.crop((pad, pad, pad + stencil.width, pad + stencil.height))


def _bevel_light(stencil: Image.Image, bevel: Bevel, scale: float) -> LightMap:
    reach = max(1, bevel.width * scale / 2)
    toward, away = (
        np.asarray(_blur(stencil, reach / 1.5, shift * 0.7, shift), dtype=np.float32)
        for shift in (-reach, reach)
    )
    return np.asarray((toward - away) / 255 * bevel.strength, dtype=np.float32)


def _tint(color: Color, alpha: Image.Image) -> Image.Image:
    image = Image.new("RGBA", alpha.size, _rgba_bytes(color))
    image.putalpha(alpha.point(lambda value: round(value * color.alpha)))
    return image


def _multiply_alpha(image: Image.Image, mask: Image.Image) -> Image.Image:
    image.putalpha(ImageChops.multiply(image.getchannel("A"), mask))
    return image


def _mask_alpha(mask: Picture, size: tuple[int, int]) -> Image.Image:
    """A mask's transparency if it has any; otherwise white shows and black hides."""
    image = render_picture(mask, size)
    return image.getchannel("A") if image.mode == "RGBA" else image.convert("L")


def paint_surface(frame: Frame, dpi: float) -> Image.Image:
    """Paint everything inside the frame's box, as RGBA. A solid border is left to the vectors."""
    gradient_border = isinstance(frame.border, Gradient) and frame.border_width > 0
    detailed = gradient_border or frame.picture or frame.texture or frame.bevel or frame.mask
    size = _pixel_size(frame.size, dpi if detailed else min(dpi, _SMOOTH_DPI * 1.5))
    scale = size[0] / frame.size.width
    matrix = scaling(scale, size[1] / frame.size.height)
    image = paint_fill(frame.fill or CLEAR, size)
    if frame.picture:
        if frame.slice:
            top = _stretch_nine_slice(frame.picture, frame.slice, size)
        else:
            top = render_picture(frame.picture, size)
        image.alpha_composite(top.convert("RGBA"))
    if frame.texture:
        image = _apply_light(image, _texture_light(frame.texture, size, scale))
    inner = frame.shadow if frame.shadow and frame.shadow.inside else None
    mask = _mask_alpha(frame.mask, size) if frame.mask else None
    if inner or frame.bevel:
        stencil = mask or _draw_stencil(frame.outline, matrix, size)
        if inner:
            lit = _blur(stencil, inner.blur * scale / 2, inner.dx * scale, inner.dy * scale)
            image.alpha_composite(_tint(inner.color, ImageChops.invert(lit)))
        if frame.bevel:
            image = _apply_light(image, _bevel_light(stencil, frame.bevel, scale))
    if gradient_border and frame.border:
        width = min(frame.border_width * scale, *size)
        rim = _draw_border_stencil(frame.outline, matrix, size, width)
        image.alpha_composite(_multiply_alpha(paint_fill(frame.border, size), rim))
    return _multiply_alpha(image, mask) if mask else image


def shadow_box(size: Size, shadow: Shadow) -> Box:
    """Where a frame's shadow falls, from the frame's top left."""
    return Box(shadow.dx, shadow.dy, *size).grow(1.5 * shadow.blur + 1)


def _draw_lettering(frame: Frame, matrix: Matrix, size: tuple[int, int]) -> Image.Image:
    """Draw a mask that is white inside the letters and their outline."""
    stencil = Image.new("L", (size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING))
    draw, matrix = ImageDraw.Draw(stencil), matrix.then(scaling(_SUPERSAMPLING))
    contours = [
        contour for contour in flatten(matrix.outline(frame.outline), 6) if len(contour) > 2
    ]
    areas = [sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(c + c[:1])) for c in contours]
    outward = max(areas, key=abs, default=0)  # a letter's holes wind the other way
    for area, contour in sorted(zip(areas, contours, strict=True), key=lambda x: -abs(x[0])):
        draw.polygon(contour, fill=255 if area * outward > 0 else 0)
    if thickness := round(2 * frame.border_width * matrix.a):
        for contour in contours:
            draw.line(contour + contour[:2], fill=255, width=thickness, joint="curve")
    return stencil.reduce(_SUPERSAMPLING)


def paint_shadow(frame: Frame, shadow: Shadow, is_lettering: bool = False) -> Image.Image:
    """Paint the shadow that the frame casts, filling its `shadow_box`."""
    box = shadow_box(frame.size, shadow)
    size = _pixel_size(Size(box.width, box.height), _SMOOTH_DPI if shadow.blur > 2 else 300)
    margin = shadow.dx - box.x
    matrix = translation(margin, margin).then(scaling(size[0] / box.width, size[1] / box.height))
    if cutout := frame.mask or (None if frame.fill else frame.picture):
        inner = matrix.box(Box(0, 0, *frame.size))
        extent = (max(1, round(inner.width)), max(1, round(inner.height)))
        if frame.mask:
            alpha = _mask_alpha(cutout, extent)
        else:
            alpha = render_picture(cutout, extent).convert("RGBA").getchannel("A")
        stencil = Image.new("L", size)
        stencil.paste(alpha, (round(inner.x), round(inner.y)))
    elif is_lettering:
        stencil = _draw_lettering(frame, matrix, size)
    else:
        stencil = _draw_stencil(frame.outline, matrix, size)
    return _tint(shadow.color, _blur(stencil, shadow.blur * matrix.a / 2))


def paint_silhouette(image: Image.Image, fill: Fill) -> Image.Image:
    """Fill the picture's shape: what isn't see-through or, failing that, what is dark."""
    shape = image.getchannel("A") if image.mode == "RGBA" else ImageChops.invert(image.convert("L"))
    return _multiply_alpha(paint_fill(fill, image.size), shape)
