"""The proof's pictures: every face with its guides, and each finding boxed and numbered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import WHITE
from pnp.faces import Item
from pnp.findings import Severity, plural
from pnp.geometry import Box, Matrix, rectangle
from pnp.proof import page_style as s
from pnp.proof.geometry_checks import offset_cut_line, safe_width
from pnp.proof.model import ProofFace
from pnp.proof.page_style import PageBuilder
from pnp.proof.settings import ProofSettings
from pnp.units import MM, Size

_GAP = 4 * MM
_CAPTION_HEIGHT = 5 * MM
_HEADING_HEIGHT = 10 * MM
_MIN_CELL_WIDTH = 28 * MM  # room for a token's name


class FindingMarker(NamedTuple):
    """A finding on one face: its number, and where it is if it has a spot."""

    number: int
    severity: Severity
    box: Box | None


class FaceSection(NamedTuple):
    title: str
    faces: Sequence[ProofFace]


class FacePosition(NamedTuple):
    """Where a face goes with its bleed, on a page counted from the first of the plates."""

    proof_face: ProofFace
    page: int
    cell: Box
    scale: float


def _size_with_bleed(specimen: ProofFace) -> Size:
    face = specimen.face
    return Size(*(side + 2 * face.bleed for side in face.size))


def _choose_scale(specimen: ProofFace, area: Box) -> float:
    """Cards go three by three and pages two by two, unless that would shrink them too far."""
    width, height = _size_with_bleed(specimen)

    def fitting(count: int) -> float:
        across = (area.width - (count - 1) * _GAP) / count / width
        down = (
            (area.height - _HEADING_HEIGHT - (count - 1) * _GAP) / count - _CAPTION_HEIGHT
        ) / height
        return min(1, across, down)

    least = 0.5 if specimen.kind == "page" else 0.72
    return next((fitting(count) for count in (3, 2) if fitting(count) >= least), fitting(1))


def arrange_faces(
    sections: Sequence[FaceSection], area: Box
) -> tuple[list[FacePosition], list[tuple[FaceSection, int, float]]]:
    """Each face's slot, and each heading with its page and its height on it."""
    slots, headings = [], []
    page, y = 0, area.y
    for section in sections:
        for index, row in enumerate(_break_rows(section.faces, area)):
            height = max(cell.height for _, cell, _ in row) + _CAPTION_HEIGHT
            if y + height + (0 if index else _HEADING_HEIGHT) > area.bottom + 0.01:
                page, y = page + 1, area.y
            if not index or y == area.y:
                headings.append((section, page, y))
                y += _HEADING_HEIGHT
            slots += [
                FacePosition(each, page, cell._replace(y=y), scale) for each, cell, scale in row
            ]
            y += height + _GAP
    return slots, headings


def _break_rows(
    specimens: Sequence[ProofFace], area: Box
) -> Iterator[list[tuple[ProofFace, Box, float]]]:
    row: list[tuple[ProofFace, Box, float]] = []
    x = area.x
    for specimen in specimens:
        scale = _choose_scale(specimen, area)
        width, height = (side * scale for side in _size_with_bleed(specimen))
        width = max(width, _MIN_CELL_WIDTH)
        if row and x + width > area.right + 0.01:
            yield row
            row, x = [], area.x
        row.append((specimen, Box(x, 0, width, height), scale))
        x += width + _GAP
    if row:
        yield row


def draw_heading(leaf: PageBuilder, section: FaceSection, y: float) -> None:
    band = Box(leaf.area.x, y, leaf.area.width, 6 * MM)
    leaf.draw_text(section.title, band, s.HEADING)
    right = band.right
    for name, stroke in reversed(s.GUIDES.items()):
        if name != "Bleed" or any(each.face.bleed for each in section.faces):
            right -= (width := leaf.text_width(name, s.SMALL) + 1)
            leaf.draw_text(name, band._replace(x=right, width=width), s.SMALL)
            leaf.draw_rule(right - 17, band.center[1], 13, Stroke(stroke.color, 1, stroke.dash))
            right -= 28
    leaf.draw_rule(band.x, band.bottom + MM, band.width)


def draw_face(
    leaf: PageBuilder, slot: FacePosition, flags: Sequence[FindingMarker], settings: ProofSettings
) -> None:
    specimen, _, cell, scale = slot
    face = specimen.face
    onto = Matrix(scale, 0, 0, scale, cell.x + face.bleed * scale, cell.y + face.bleed * scale)
    outer = onto.outline(offset_cut_line(face, -face.bleed))
    leaf.items.append(Item(face, onto.box(face.trim), clips=(outer,)))
    if face.bleed:
        leaf.draw(outer + onto.outline(offset_cut_line(face, 0)), WHITE.fade(0.35))
        leaf.draw(outer, None, s.GUIDES["Bleed"])
    leaf.draw(onto.outline(offset_cut_line(face, 0)), None, s.GUIDES["Trim"])
    if zone := safe_width(face, settings):
        leaf.draw(onto.outline(offset_cut_line(face, zone)), None, s.GUIDES["Safe zone"])
    _draw_markers(leaf, flags, onto, onto.box(face.trim.grow(face.bleed)))
    band = Box(cell.x, cell.bottom + 0.6 * MM, cell.width, _CAPTION_HEIGHT - MM)
    aside = plural(specimen.uses, "card") if specimen.uses > 1 else ""
    aside = aside or (f"× {specimen.count}" if specimen.count > 1 else "")
    room = leaf.text_width(aside, s.SMALL) + 4 if aside else 0
    name = s.SMALL._replace(color=s.TEXT_COLOR, weight=600)
    leaf.draw_text(specimen.name, band._replace(width=band.width - room), name)
    if aside:
        leaf.draw_text(aside, band, s.SMALL, "right")


def _draw_markers(
    leaf: PageBuilder, flags: Sequence[FindingMarker], onto: Matrix, outer: Box
) -> None:
    """A finding with no spot of its own rings the whole face."""
    corners: dict[tuple[int, Severity], Box] = {}
    for number, severity, spot in flags:
        box = (spot and onto.box(spot).grow(1.5).overlap(outer.grow(1.5))) or outer.grow(1.5)
        color = s.SEVERITY_COLORS[severity]
        leaf.draw(rectangle(box, 1.5), None, Stroke(WHITE, 2.2))
        leaf.draw(rectangle(box, 1.5), None, Stroke(color, 1.1))
        corners.setdefault((number, severity), box)
    taken: list[Box] = []
    for (number, severity), box in corners.items():
        width = s.badge_width(number)
        x, y = max(outer.x - 6, box.x - width + 2), max(outer.y - 6, box.y - s.BADGE_HEIGHT + 2)
        while any(other.overlap(Box(x, y, width, s.BADGE_HEIGHT)) for other in taken):
            x += 2
        taken.append(leaf.draw_badge(number, severity, x, y))
