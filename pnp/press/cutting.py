"""Cut paths for cutting machines, as SVG and DXF in millimetres."""

from collections.abc import Iterator, Sequence
from functools import cache

from pnp.geometry import Box, Matrix, Outline, flatten, outline_bounds, rectangle, scaling
from pnp.press.bleed import is_rectangle
from pnp.press.options import DEFAULT_CORNER_RADIUS
from pnp.press.sheets import ImposedSheets
from pnp.units import MM, Size

_RED, _BLUE = 1, 5  # in DXF's palette


def make_cut_files(
    sheets: ImposedSheets, stem: str, radius: float = DEFAULT_CORNER_RADIUS
) -> dict[str, bytes]:
    """Two files for each sheet, by name: `cards-cut-01.svg`, `cards-cut-01.dxf` and so on."""

    @cache
    def both(outlines: tuple[Outline, ...], page: Size) -> dict[str, bytes]:
        paths = [round_corners(outline, radius) for outline in outlines]
        return {"svg": as_svg(paths, page), "dxf": as_dxf(paths, page)}

    digits = max(2, len(str(len(sheets.cuts))))
    return {
        f"{stem}-cut-{number:0{digits}}.{suffix}": data
        for number, sheet in enumerate(zip(sheets.cuts, sheets.sizes, strict=True), 1)
        for suffix, data in both(*sheet).items()
    }


def round_corners(outline: Outline, radius: float) -> Outline:
    """Round a rectangle's corners; less on a small token, so that it stays a square."""
    if outline[-1][0] != "Z" or not is_rectangle(outline):
        return outline
    box = outline_bounds(outline)
    return rectangle(box, min(radius, box.width / 10, box.height / 10))


def _format_number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")


def as_svg(outlines: Sequence[Outline], page: Size) -> bytes:
    """Write the outlines as an SVG drawing the size of the page."""
    width, height = (_format_number(side / MM) for side in page)
    in_mm = map(scaling(1 / MM).outline, outlines)
    paths = (" ".join(" ".join((op, *map(_format_number, xy))) for op, *xy in o) for o in in_mm)
    rows = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}">',
        *(f'<path d="{path}" fill="none" stroke="#ff0000" stroke-width="0.1"/>' for path in paths),
        "</svg>\n",
    )
    return "\n".join(rows).encode("ascii")


def as_dxf(outlines: Sequence[Outline], page: Size) -> bytes:
    """Write the outlines as DXF release 12 polylines, which cutters' programs read most alike.

    DXF has no page, so the paper's edge is drawn on a layer of its own.
    """
    upward = Matrix(1 / MM, 0, 0, -1 / MM, 0, page.height / MM)
    pairs: list[tuple[int, object]] = [(0, "SECTION"), (2, "HEADER")]
    pairs += [(9, "$ACADVER"), (1, "AC1009"), (9, "$INSUNITS"), (70, 4), (0, "ENDSEC")]
    pairs += [(0, "SECTION"), (2, "ENTITIES")]
    pairs += _polylines(upward.outline(rectangle(Box(0, 0, *page))), "PAPER", _BLUE)
    for outline in outlines:
        pairs += _polylines(upward.outline(outline), "CUT", _RED)
    pairs += [(0, "ENDSEC"), (0, "EOF")]
    return "".join(f"{code:3}\r\n{value}\r\n" for code, value in pairs).encode("ascii")


def _polylines(outline: Outline, layer: str, color: int) -> Iterator[tuple[int, object]]:
    is_closed = outline[-1][0] == "Z"
    for contour in flatten(outline, steps=24):
        yield from ((0, "POLYLINE"), (8, layer), (62, color), (66, 1), (70, int(is_closed)))
        yield from ((10, 0), (20, 0), (30, 0))
        # A repeated point would make the blade turn on the spot.
        points = [(_format_number(x), _format_number(y)) for x, y in contour]
        for x, y in dict.fromkeys(points) if is_closed else points:
            yield from ((0, "VERTEX"), (8, layer), (10, x), (20, y))
        yield from ((0, "SEQEND"), (8, layer))
