"""Reading a component's cut line from an SVG."""

import shapely

from pnp.assets.art import Art, Drawing
from pnp.findings import InputError
from pnp.geometry import Matrix, Outline
from pnp.outline_offset import area_of, outline_of
from pnp.units import Size

_MIN_SHARE = 0.001  # of the whole; a smaller speck is no piece of its own
_SMOOTHING = 0.02  # points


def read_cut_line(art: Art, size: Size) -> Outline:
    """Give the edge of all that the drawing fills, stretched to this size.

    With nothing filled, its lines are the cuts, and one inside another is a hole.
    """
    if not isinstance(art, Drawing):
        message = (
            f"{art.name} can't be a cut line; draw it as an SVG of plain shapes in flat colours"
        )
        raise InputError("bad-picture", message)
    area = shapely.union_all([area_of(p.outline, p.even_odd) for p in art.parts if p.fill])
    if area.is_empty:
        area = area_of(tuple(segment for part in art.parts for segment in part.outline))
    parts = [part for part in shapely.get_parts(area) if part.area > _MIN_SHARE * area.area]
    if len(parts) != 1:
        fault = (
            f"falls into {len(parts)} pieces; join them" if parts else "is empty; draw one shape"
        )
        raise InputError("bad-picture", f"the shape in {art.name} {fault}")
    left, top, right, bottom = parts[0].bounds
    across, down = size.width / (right - left), size.height / (bottom - top)
    fitted = Matrix(across, 0, 0, down, -left * across, -top * down).outline(outline_of(parts[0]))
    return outline_of(area_of(fitted).simplify(_SMOOTHING))
