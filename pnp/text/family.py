"""From a name to a family's faces, and from a weight and slant to the nearest of them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pnp.text.catalog import fold
from pnp.text.typeface import Typeface

_WEIGHTS = {
    "thin": 100,
    "extralight": 200,
    "light": 300,
    "regular": 400,
    "medium": 500,
    "semibold": 600,
    "bold": 700,
    "extrabold": 800,
    "black": 900,
}
_STYLED = re.compile(f"(.+?)({'|'.join(_WEIGHTS)})?(italic)?")


class Family(NamedTuple):
    """Faces of one width. `weight` and `italic` are those of its plain text: see `Lato Light`."""

    faces: tuple[Typeface, ...]
    weight: float = 400
    italic: bool = False

    def nearest(self, weight: float, italic: bool) -> tuple[Typeface, float, bool]:
        """The face to use, with the weight and slant to ask of it."""
        if weight >= 400:
            weight = self.weight if weight == 400 else max(weight, self.weight)
        italic = italic or self.italic

        def distance(face: Typeface) -> tuple[bool, bool, float, float]:
            gap = min(max(weight, face.lightest), face.boldest) - weight
            too_light = weight >= 600 and face.boldest <= 500
            return face.italic != italic, too_light, abs(gap), -gap if weight > 500 else gap

        return min(self.faces, key=distance), weight, italic


def family_named(name: str, faces: Sequence[Typeface]) -> Family | None:
    """The family that `name` means among `faces`; it may name a weight or a single face."""
    wanted = fold(name)
    if found := _members(wanted, faces):
        return Family(found)
    styled = _STYLED.fullmatch(wanted)
    if styled and (found := _members(styled[1], faces)):
        named = Family(found, _WEIGHTS[styled[2] or "regular"], bool(styled[3]))
        face, weight, _ = named.nearest(400, False)
        if face.lightest <= weight <= face.boldest and face.italic == named.italic:
            return named
    called = tuple(face for face in faces if wanted and wanted in map(fold, face.names))
    return family_of(Family(called).nearest(400, False)[0], faces) if called else None


def family_of(face: Typeface, others: Sequence[Typeface]) -> Family:
    """`face` for plain text, with its relatives among `others` for bold and italics."""
    kin = [other for other in others if (other.family, other.width) == (face.family, face.width)]
    return Family((face, *kin), min(max(400, face.lightest), face.boldest), face.italic)


def by_family(faces: Sequence[Typeface]) -> dict[str, Family]:
    groups: dict[str, list[Typeface]] = {}
    for face in faces:
        groups.setdefault(face.family, []).append(face)
    return {name: Family(_normal_width(group)) for name, group in groups.items()}


def _members(folded: str, faces: Sequence[Typeface]) -> tuple[Typeface, ...]:
    return _normal_width([face for face in faces if fold(face.family) == folded])


def _normal_width(faces: Sequence[Typeface]) -> tuple[Typeface, ...]:
    width = min((face.width for face in faces), key=lambda width: abs(width - 100), default=100)
    return tuple(face for face in faces if face.width == width)
