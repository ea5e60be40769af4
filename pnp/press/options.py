"""What a user can choose about printed sheets."""

from dataclasses import dataclass
from typing import Literal

from pnp.press.calibration import Calibration
from pnp.press.paper import A4, Flip
from pnp.units import Size

Layout = Literal["fronts", "duplex", "gutterfold", "single", "backs"]
Marks = Literal["corners", "none", "silhouette"]


@dataclass(frozen=True, slots=True)
class SheetOptions:
    """How pieces are put on sheets. Lengths are points; `None` lets the layout choose.

    `gap` lies between two trims. A `bleed` without a `gap` spaces the pieces so that each gets
    all of it. `margin` is the edge of the paper that the printer can't reach.
    """

    paper: Size = A4
    layout: Layout = "fronts"
    flip: Flip = "long"
    gap: float | None = None
    bleed: float | None = None
    margin: float | None = None
    marks: Marks = "corners"
    calibration: Calibration | None = None
