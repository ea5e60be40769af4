"""Laying out a QR code as vector squares."""

from itertools import groupby

import segno

from pnp.colors import BLACK, WHITE
from pnp.faces import Item, Shape
from pnp.findings import InputError
from pnp.geometry import Box, Outline, rectangle
from pnp.layout.layers import QrLayer
from pnp.layout.state import LayoutState, SettingError, optional_value, render_plain, value_or
from pnp.layout.values import Scope
from pnp.units import MM

_QUIET_ZONE = 4  # blank squares on each side, which the standard asks for
_MIN_SQUARE = 0.25 * MM  # three dots of a 300 dpi printer
_MIN_CONTRAST = 3


def make_qr_code(layer: QrLayer, box: Box, scope: Scope, state: LayoutState) -> list[Item]:
    """Make the code, with its blank margin, as the largest square in the box."""
    text = render_plain(layer, layer.text, scope)
    if not text:
        return []
    try:
        code = segno.make_qr(text, error="m", encoding="utf-8")
    except segno.DataOverflowError:
        message = f"{len(text):,} characters are too many for a QR code; use a short link"
        raise SettingError(InputError("too-large", message), layer, layer.text) from None
    box, squares = box.fit_aspect(1), len(code.matrix) + 2 * _QUIET_ZONE
    side, color = box.width / squares, value_or(layer, layer.color, scope, BLACK)
    fill = optional_value(layer, layer.fill, scope) if layer.fill else WHITE
    message = ""
    if side < _MIN_SQUARE:
        least = squares * _MIN_SQUARE / MM
        message = (
            f"the QR code is too fine to scan; make it {least:.1f} mm wide, or shorten its text"
        )
    elif fill and fill.luminance + 0.05 < _MIN_CONTRAST * (color.luminance + 0.05):
        message = "in these colours the QR code may not scan; make it dark on a light fill"
    if message:
        problem, cell = InputError("unreadable-qr", message), state.find_cell(layer.names)
        state.add_flaw(problem, layer.origin, cell, box, "warning")
    outline: Outline = ()
    for row, bits in enumerate(code.matrix, _QUIET_ZONE):
        column = _QUIET_ZONE
        for is_dark, same in groupby(bits):
            count = len(list(same))
            if is_dark:
                outline += rectangle(
                    Box(box.x + column * side, box.y + row * side, count * side, side)
                )
            column += count
    paper = [Item(Shape(rectangle(box), fill), box)] if fill else []
    return [*paper, Item(Shape(outline, color), box)]
