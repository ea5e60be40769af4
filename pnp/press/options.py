"""What a user can choose about printed sheets and boxes."""

from dataclasses import dataclass
from typing import Literal

from pydantic import field_validator

from pnp.findings import InputError
from pnp.geometry import Box, Matrix, rotation, translation
from pnp.press.paper import A4, DEFAULT_MARGIN, Flip
from pnp.settings.model import ColorSetting, Length, Model
from pnp.units import MM, Size, format_mm

Layout = Literal["fronts", "duplex", "gutterfold", "single", "backs"]
Marks = Literal["corners", "none", "silhouette", "silhouette-4"]
DEFAULT_CORNER_RADIUS = 3 * MM


@dataclass(frozen=True, slots=True)
class Calibration:
    """What is done to each back page, as a viewer shows it, on this paper and with this flip.

    It is turned `skew` degrees clockwise about its middle, then moved `right` and `down` in points.
    """

    right: float = 0
    down: float = 0
    skew: float = 0
    paper: Size = A4  # portrait
    flip: Flip = "long"

    @property
    def matrix(self) -> Matrix:
        middle = Box(0, 0, *self.paper).center
        return rotation(self.skew, middle).then(translation(self.right, self.down))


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

    @property
    def is_for_cutter(self) -> bool:
        return self.marks.startswith("silhouette")

    @property
    def printer_margin(self) -> float:
        return DEFAULT_MARGIN if self.margin is None else self.margin


class BoxSettings(Model):
    """The ruleset's `box:`. `thickness` is one bare card's; `front` names a template.

    With `lid` a build also makes a box in two pieces, whose `inside` may be given.
    """

    thickness: Length = 0.305 * MM
    sleeved: bool = False
    color: ColorSetting | None = None
    text_color: ColorSetting | None = None
    font: str | None = None
    front: str | None = None
    lid: bool = False
    inside: tuple[Length, ...] | None = None

    @field_validator("inside")
    @classmethod
    def _check_inside(cls, sides: tuple[float, ...] | None) -> tuple[float, ...] | None:
        if sides is not None and (
            len(sides) != 3 or not all(10 * MM <= side <= 600 * MM for side in sides)
        ):
            raise InputError("bad-value", "give a width, a length and a depth of 10 to 600 mm")
        return sides

    @field_validator("thickness")
    @classmethod
    def _check_thickness(cls, thickness: float) -> float:
        if not 0.05 * MM <= thickness <= 5 * MM:
            message = f"a card can't be {format_mm(thickness)} mm thick; give 0.05 to 5, like 0.3"
            raise InputError("bad-value", message)
        return thickness
