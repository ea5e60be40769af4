"""PDF's drawing operators for numbers, outlines, colours and strokes."""

from functools import lru_cache

from pnp.assets.art import Stroke
from pnp.colors import Color
from pnp.geometry import Outline

PATH_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_CAPS = {"butt": 0, "round": 1, "square": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}


@lru_cache(maxsize=16384)
def numbers(*values: float, digits: int = 3) -> str:
    return " ".join(f"{value:.{digits}f}".rstrip("0").rstrip(".") for value in values)


def transform(*matrix: float) -> str:
    return f"{numbers(*matrix, digits=6)} cm"


@lru_cache(maxsize=4096)
def path(outline: Outline) -> str:
    return " ".join(f"{numbers(*xys)} {PATH_OPERATORS[op]}" for op, *xys in outline)


def clip(outline: Outline, even_odd: bool = True) -> str:
    return f"{path(outline)} {'W*' if even_odd else 'W'} n"


def fill_color(color: Color) -> str:
    return f"{numbers(*color[:3])} rg"


def stroke_style(stroke: Stroke) -> str:
    dash = numbers(*stroke.dash) if any(stroke.dash) else ""
    return (
        f"{numbers(*stroke.color[:3])} RG {numbers(stroke.width)} w "
        f"{_CAPS[stroke.cap]} J {_JOINS[stroke.join]} j "
        f"{numbers(stroke.miter_limit)} M [{dash}] 0 d"
    )
