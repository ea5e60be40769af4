"""A sheet of paper: what a printer can reach, and where things land when it is turned over."""

from collections.abc import Iterable
from typing import Literal

from pnp.faces import Item
from pnp.geometry import Box, Matrix
from pnp.units import MM, PAPERS, Size

Flip = Literal["long", "short"]

A4 = PAPERS["a4"]
DEFAULT_MARGIN = 4 * MM
EPSILON = 1e-6  # so that rounding never spoils an exact fit


def portrait(paper: Size) -> Size:
    return Size(min(paper), max(paper))


def landscape(paper: Size) -> Size:
    return Size(max(paper), min(paper))


def paper_name(paper: Size) -> str:
    """`A4`, `Letter`, or the size of a paper that has no name."""
    names = (name for name, size in PAPERS.items() if is_same_size(size, portrait(paper)))
    return next(names, "").title() or str(paper)


def is_same_size(one: Size, other: Size) -> bool:
    return all(abs(a - b) < 0.05 * MM for a, b in zip(one, other, strict=True))


def inset(box: Box, across: float, down: float) -> Box:
    return Box(box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down)


def printable_area(page: Size, margin: float = DEFAULT_MARGIN) -> Box:
    return Box(0, 0, *page).grow(-margin)


def mirror_across(size: Size) -> Matrix:
    """The map that swaps left and right."""
    return Matrix(-1, 0, 0, 1, size.width, 0)


def mirror_down(size: Size) -> Matrix:
    """The map that swaps top and bottom."""
    return Matrix(1, 0, 0, -1, 0, size.height)


def turns_like_a_book(page: Size, flip: Flip) -> bool:
    return (page.height >= page.width) == (flip == "long")


def front_to_back(page: Size, flip: Flip) -> Matrix:
    """The map from a point on one side of a sheet to the point behind it, on the other page."""
    return mirror_across(page) if turns_like_a_book(page, flip) else mirror_down(page)


def quarter_turn(size: Size) -> Matrix:
    """Lays something of this size on its right side, with its corner still at the origin."""
    return Matrix(0, 1, -1, 0, size.height, 0)


def transform_items(items: Iterable[Item], matrix: Matrix) -> tuple[Item, ...]:
    """The items, moved together with their clips."""
    return tuple(
        item._replace(matrix=item.matrix.then(matrix), clips=tuple(map(matrix.outline, item.clips)))
        for item in items
    )
