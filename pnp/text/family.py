"""Font families: match a name to a family, and a weight and slant to its nearest face."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pnp.text.font_discovery import fold_font_name
from pnp.text.typeface import Typeface

_WEIGHT_NAMES = "thin|extralight|light|regular|medium|semibold|bold|extrabold|black"
_WEIGHTS = dict(zip(_WEIGHT_NAMES.split("|"), range(100, 1000, 100), strict=True))
_NAME_WITH_STYLE = re.compile(f"(.+?)({_WEIGHT_NAMES})?(italic)?")


class FontFamily(NamedTuple):
    """A family's faces of one width, and the weight and slant of its plain text (`Lato Light`)."""

    faces: tuple[Typeface, ...]
    weight: float = 400
    italic: bool = False

    def nearest_face(self, weight: float, italic: bool) -> tuple[Typeface, float, bool]:
        """The face to use, with the weight and slant to ask of it."""
        if weight >= 400:
            weight = self.weight if weight == 400 else max(weight, self.weight)
        italic = italic or self.italic

        def distance(face: Typeface) -> tuple[bool, bool, float, float]:
            gap = min(max(weight, face.min_weight), face.max_weight) - weight
            too_light = weight >= 600 and face.max_weight <= 500
            return face.italic != italic, too_light, abs(gap), -gap if weight > 500 else gap

        return min(self.faces, key=distance), weight, italic


def find_family(name: str, faces: Sequence[Typeface]) -> FontFamily | None:
    """Find the family that `name` means among `faces`; it may name a weight or a single face."""
    wanted = fold_font_name(name)
    if found := _faces_in_family(wanted, faces):
        return FontFamily(found)
    styled = _NAME_WITH_STYLE.fullmatch(wanted)
    if styled and (found := _faces_in_family(styled[1], faces)):
        named = FontFamily(found, _WEIGHTS[styled[2] or "regular"], bool(styled[3]))
        face, weight, _ = named.nearest_face(400, False)
        if face.min_weight <= weight <= face.max_weight and face.italic == named.italic:
            return named
    called = tuple(face for face in faces if wanted and wanted in map(fold_font_name, face.names))
    return family_of(FontFamily(called).nearest_face(400, False)[0], faces) if called else None


def family_of(face: Typeface, others: Sequence[Typeface]) -> FontFamily:
    """The family that has `face` for plain text, and its bold and italics from `others`."""
    related = [f for f in others if (f.family, f.width) == (face.family, face.width)]
    weight = min(max(400, face.min_weight), face.max_weight)
    return FontFamily((face, *related), weight, face.italic)


def group_by_family(faces: Sequence[Typeface]) -> dict[str, FontFamily]:
    """Group faces by family name, keeping those nearest to normal width."""
    groups: dict[str, list[Typeface]] = {}
    for face in faces:
        groups.setdefault(face.family, []).append(face)
    return {name: FontFamily(_normal_width_faces(group)) for name, group in groups.items()}


def _faces_in_family(folded: str, faces: Sequence[Typeface]) -> tuple[Typeface, ...]:
    return _normal_width_faces([face for face in faces if fold_font_name(face.family) == folded])


def _normal_width_faces(faces: Sequence[Typeface]) -> tuple[Typeface, ...]:
    width = min((face.width for face in faces), key=lambda width: abs(width - 100), default=100)
    return tuple(face for face in faces if face.width == width)
