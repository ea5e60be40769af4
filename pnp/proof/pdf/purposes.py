"""What a PDF is to be printed as, and the limits that follow from it."""

from typing import NamedTuple

from pnp.findings import option_error, suggest
from pnp.units import MM

_EIGHTH_INCH = 9.0


class Purpose(NamedTuple):
    """The limits of one choice of `--for`, in points. A limit of 0 turns its check off."""

    name: str
    title: str
    safe_zone: float
    min_ppi: float
    fold_zone: float = 0
    bleed: float = 0
    page_multiple: int = 0
    max_ink: float = 0  # in percent; only a press has one
    min_type_size: float = 6
    min_line_width: float = 0.25
    assumed_bleed: float = 0  # what is cut off a page that has no trim box


PURPOSES = {
    purpose.name: purpose
    for purpose in (
        Purpose("home", "a home printer", 4 * MM, 150, min_line_width=0.1),
        Purpose("booklet", "a folded booklet", 4 * MM, 150, 6 * MM, 0, 4, min_line_width=0.1),
        Purpose("drivethru", "DriveThruCards", 3 * MM, 300, 0, _EIGHTH_INCH, 2, 240)._replace(
            assumed_bleed=_EIGHTH_INCH
        ),
        Purpose("press", "an offset press", 3 * MM, 300, 6 * MM, 3 * MM, 4, 300),
    )
}


def find_purpose(name: str) -> Purpose:
    if name not in PURPOSES:
        raise option_error(f"--for can't be {name!r}{suggest(name, PURPOSES)}")
    return PURPOSES[name]
