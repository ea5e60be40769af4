"""The layers that others name, in a `box` or in `avoid`, as they lie on the face."""

from collections.abc import Sequence
from typing import NamedTuple

from pnp.faces import Item
from pnp.geometry import Box, Matrix


class PlacedCopy(NamedTuple):
    """One copy of a layer. `matrix` maps its box onto the face, where its `items` already lie."""

    box: Box
    matrix: Matrix
    items: Sequence[Item]


class NamedLayers:
    """The named layers of one face.

    A layer may name one that comes later, so the face is laid out again until `is_settled`.
    """

    def __init__(self, wanted: frozenset[str] = frozenset()) -> None:
        self.wanted = wanted
        self.needed_heights: dict[int, float] = {}  # of flowed text in stacks, by the layer's id
        self.has_grown = False
        self._earlier: dict[str, list[PlacedCopy]] = {}
        self._current: dict[str, list[PlacedCopy]] = {}
        self._given: list[tuple[str, list[PlacedCopy]]] = []

    def add(self, name: str, copy: PlacedCopy) -> None:
        self._current.setdefault(name, []).append(copy)

    def find(self, name: str) -> list[PlacedCopy]:
        """Give the copies of the layer, as far as they are known."""
        current, earlier = self._current.get(name, []), self._earlier.get(name, [])
        copies = list(current if len(current) >= len(earlier) else earlier)
        self._given.append((name, copies))
        return copies

    def need_height(self, layer: object, height: float) -> None:
        if height > self.needed_heights.get(id(layer), 0) + 0.01:
            self.needed_heights[id(layer)], self.has_grown = height, True

    def unsettled_names(self) -> list[str]:
        """List the names for which `find` gave something other than the layer as it ended up."""
        return [name for name, copies in self._given if copies != self._current.get(name, [])]

    def is_settled(self) -> bool:
        return not self.has_grown and not self.unsettled_names()

    def start_again(self) -> None:
        self._earlier, self._current, self._given, self.has_grown = self._current, {}, [], False
