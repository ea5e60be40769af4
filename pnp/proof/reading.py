"""A face sorted into the words that are meant to be read and all that is only their ground."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations

from pnp.colors import Color
from pnp.layout.face import Face, Item
from pnp.proof.faults import layers_of
from pnp.proof.ink import Ink, ink_of
from pnp.text.model import TextBlock

_SHADOW_REACH = 0.25  # in em
_SAME_SPOT = 0.2  # points


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """`ground` has what isn't words, by its index among the layers.

    `shadows` has the colour of the copy that some words have behind them.
    """

    face: Face
    words: tuple[Ink, ...]
    ground: Mapping[int, Item]
    shadows: Mapping[Ink, Color]


def read(face: Face, ignored: Collection[str] = ()) -> Reading:
    """Text is ground if its layer is ignored, or if it is one symbol with other words on it."""
    layers = list(layers_of(face))
    ground = {
        index: item
        for index, item in enumerate(layers)
        if not isinstance(item.content, TextBlock) or item.layer in ignored
    }
    inks = [ink for n, item in enumerate(layers) if n not in ground and (ink := ink_of(item, n))]
    shadows: dict[Ink, Color] = {}
    behind: set[Ink] = set()
    for lower, upper in combinations(inks, 2):
        if lower.text == upper.text and _is_copy(lower, upper):
            behind.add(lower)
            style = lower.marks[0].style
            if style.outline or _offset(lower, upper) > _SAME_SPOT:
                shadows[upper] = (style.outline or style.color).faded(lower.item.opacity)
        elif _is_symbol(lower) and lower.bounds.contains(upper.bounds):
            behind.add(lower)
            ground[lower.index] = lower.item
    words = tuple(ink for ink in inks if ink not in behind)
    return Reading(face, words, dict(sorted(ground.items())), shadows)


def _offset(lower: Ink, upper: Ink) -> float:
    return max(abs(a - b) for a, b in zip(lower.bounds, upper.bounds, strict=True))


def _is_copy(lower: Ink, upper: Ink) -> bool:
    """A shadow or an outline made by setting the words twice. In one colour it is a blur."""
    below, above = lower.marks[0].style, upper.marks[0].style
    alike = below.color == above.color and lower.item.opacity == upper.item.opacity
    return _offset(lower, upper) <= (_SAME_SPOT if alike else _SHADOW_REACH * above.size)


def _is_symbol(ink: Ink) -> bool:
    return len(ink.counts) == 1 and not ink.marks[0].text.isalnum()
