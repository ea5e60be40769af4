"""A face as the page gets it: a picture named by its content, and the boxes drawn over it."""

import uuid

from pnp.assets.pictures import encode_image
from pnp.faces import Face
from pnp.files.cache import digest
from pnp.geometry import flatten
from pnp.text.model import TextBlock

RESOLUTIONS = (75, 110, 150, 220, 300, 450)

_MAX_PIXELS = 16_000_000
_PROCESS_ID = uuid.uuid4().hex  # browsers keep pictures for ever, and pnp may be updated


def picture_name(face: Face) -> str:
    """Name a face's picture: alike for faces that look alike, whichever cells they came from."""
    drawn = []
    for item in face.items:
        content = picture_name(item.content) if isinstance(item.content, Face) else item.content
        drawn.append((content, item.box, item.matrix, item.clips, item.opacity, item.groups))
    return digest(_PROCESS_ID, face.size, face.bleed, drawn)


def render_jpeg(face: Face, dpi: int, is_press: bool = False) -> bytes:
    """Render the face with all its bleed, which the page hides or shows.

    With `is_press`, its colours are those that a press would print.
    """
    from pnp.paint.raster import rasterize

    whole = face.trim.grow(face.bleed)
    finest = 72 * (_MAX_PIXELS / (whole.width * whole.height)) ** 0.5
    (image,) = rasterize([face], min(dpi, finest), face.bleed)
    if is_press:
        from pnp.inks.soft_proof import as_printed

        image = as_printed(image.convert("RGB"))
    return encode_image(image, "JPEG", quality=93, subsampling=0)


def face_json(face: Face, name: str, layers: bool = True) -> dict[str, object]:
    """Describe a face whose picture is `name`, in points from the top left of the trim."""
    return {
        "picture": name,
        "size": face.size,
        "bleed": face.bleed,
        "die": flatten(face.die) if face.die else None,
        "layers": [
            {
                "name": item.layer,
                "text": isinstance(item.content, TextBlock),
                "corners": [_round_all(item.matrix.point(*at)) for at in item.box.corners],
            }
            for item in (face.items if layers else ())
        ],
        "flaws": [_round_all(f.box) for f in face.flaws if f.box and f.finding.severity == "error"],
    }


def _round_all(numbers: tuple[float, ...]) -> list[float]:
    return [round(number, 2) for number in numbers]
