"""Draw the proof's pages of faces, each with its guides and its findings boxed and numbered."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import WHITE
from pnp.faces import Item
from pnp.findings import Severity, plural
from pnp.geometry import Box, Matrix, rectangle
from pnp.paint.document import Bookmark, Destination
from pnp.proof import page_style as s
from pnp.proof.geometry_checks import offset_cut_line, safe_width
from pnp.proof.grouping import GroupedFinding
from pnp.proof.model import FaceKind, ProofFace
from pnp.proof.page_style import PageBuilder
from pnp.proof.settings import ProofSettings
from pnp.units import MM

_GAP = 4 * MM
_CAPTION_HEIGHT = 5 * MM
_HEADING_HEIGHT = 10 * MM
_MIN_CELL_WIDTH = 28 * MM  # room for a token's name
_SECTION_TITLES: dict[FaceKind, str] = {
    "card": "Cards",
    "back": "Backs",
    "component": "Components",
    "reference card": "Reference cards",
    "page": "Rulebook",
}


class _Marker(NamedTuple):
    """A finding on one face: its number, and where it is if it has a spot."""

    number: int
    severity: Severity
    box: Box | None


def draw_faces(
    faces: Sequence[ProofFace],
    entries: Sequence[GroupedFinding],
    settings: ProofSettings,
    area: Box,
    add_page: Callable[[], PageBuilder],
) -> tuple[dict[ProofFace, Destination], list[Bookmark]]:
    """Draw a section for each kind of face. Returns where each face and each section is."""
    markers: dict[ProofFace, list[_Marker]] = {face: [] for face in faces}
    for number, (finding, spots) in enumerate(entries, 1):
        for face, box in dict.fromkeys(spots):
            markers[face].append(_Marker(number, finding.severity, box))
    destinations, bookmarks = {}, []
    page, y = None, area.y
    for kind, title in _SECTION_TITLES.items():
        section = [face for face in faces if face.kind == kind]
        for index, row in enumerate(_break_rows(section, area)):
            height = max(cell.height for _, cell, _ in row) + _CAPTION_HEIGHT
            if not page or y + height + (0 if index else _HEADING_HEIGHT) > area.bottom + 0.01:
                page, y = add_page(), area.y
            if not index:
                bookmarks.append(Bookmark(title, 0, Destination(page.index, y)))
            if not index or y == area.y:
                _draw_heading(page, title, any(each.face.bleed for each in section), y)
                y += _HEADING_HEIGHT
            for face, cell, scale in row:
                _draw_face(page, face, cell._replace(y=y), scale, markers[face], settings)
                destinations[face] = Destination(page.index, y - s.BADGE_HEIGHT)
            y += height + _GAP
    return destinations, bookmarks


def _choose_scale(kind: FaceKind, width: float, height: float, area: Box) -> float:
    """The scale that fits three faces each way, or fewer if that would shrink them too far."""
    for count in 3, 2, 1:
        across = (area.width - (count - 1) * _GAP) / count
        down = (area.height - _HEADING_HEIGHT - (count - 1) * _GAP) / count - _CAPTION_HEIGHT
        if (scale := min(1, across / width, down / height)) >= (0.5 if kind == "page" else 0.72):
            break
    return scale


def _break_rows(faces: list[ProofFace], area: Box) -> Iterator[list[tuple[ProofFace, Box, float]]]:
    """Break the faces into rows, each face with its cell, which includes its bleed, and scale."""
    row: list[tuple[ProofFace, Box, float]] = []
    x = area.x
    for each in faces:
        _, _, width, height = each.face.trim.grow(each.face.bleed)
        scale = _choose_scale(each.kind, width, height, area)
        width = max(width * scale, _MIN_CELL_WIDTH)
        if row and x + width > area.right + 0.01:
            yield row
            row, x = [], area.x
        row.append((each, Box(x, 0, width, height * scale), scale))
        x += width + _GAP
    if row:
        yield row


def _draw_heading(page: PageBuilder, title: str, has_bleed: bool, y: float) -> None:
    """Draw a section's title, and the key to the guides."""
    band = Box(page.area.x, y, page.area.width, 6 * MM)
    page.draw_text(title, band, s.HEADING)
    right = band.right
    for name, stroke in reversed(s.GUIDES.items()):
        if name != "Bleed" or has_bleed:
            right -= (width := page.text_width(name, s.SMALL) + 1)
            page.draw_text(name, band._replace(x=right, width=width), s.SMALL)
            page.draw_rule(right - 17, band.center[1], 13, Stroke(stroke.color, 1, stroke.dash))
            right -= 28
    page.draw_rule(band.x, band.bottom + MM, band.width)


def _draw_face(
    page: PageBuilder,
    proof_face: ProofFace,
    cell: Box,
    scale: float,
    markers: list[_Marker],
    settings: ProofSettings,
) -> None:
    face = proof_face.face
    onto = Matrix(scale, 0, 0, scale, cell.x + face.bleed * scale, cell.y + face.bleed * scale)
    outer = onto.outline(offset_cut_line(face, -face.bleed))
    page.items.append(Item(face, onto.box(face.trim), clips=(outer,)))
    if face.bleed:
        page.draw(outer + onto.outline(offset_cut_line(face, 0)), WHITE.fade(0.35))
        page.draw(outer, None, s.GUIDES["Bleed"])
    page.draw(onto.outline(offset_cut_line(face, 0)), None, s.GUIDES["Trim"])
    if zone := safe_width(face, settings):
        page.draw(onto.outline(offset_cut_line(face, zone)), None, s.GUIDES["Safe zone"])
    _draw_markers(page, markers, onto, onto.box(face.trim.grow(face.bleed)))
    band = Box(cell.x, cell.bottom + 0.6 * MM, cell.width, _CAPTION_HEIGHT - MM)
    aside = plural(proof_face.uses, "card") if proof_face.uses > 1 else ""
    aside = aside or (f"× {proof_face.count}" if proof_face.count > 1 else "")
    room = page.text_width(aside, s.SMALL) + 4 if aside else 0
    name = s.SMALL._replace(color=s.TEXT_COLOR, weight=600)
    page.draw_text(proof_face.name, band._replace(width=band.width - room), name)
    if aside:
        page.draw_text(aside, band, s.SMALL, "right")


def _draw_markers(page: PageBuilder, markers: list[_Marker], onto: Matrix, outer: Box) -> None:
    """Box and number each finding. One with no box of its own rings the whole face."""
    corners: dict[tuple[int, Severity], Box] = {}
    for number, severity, spot in markers:
        box = (spot and onto.box(spot).grow(1.5).overlap(outer.grow(1.5))) or outer.grow(1.5)
        color = s.SEVERITY_COLORS[severity]
        page.draw(rectangle(box, 1.5), None, Stroke(WHITE, 2.2))
        page.draw(rectangle(box, 1.5), None, Stroke(color, 1.1))
        corners.setdefault((number, severity), box)
    taken: list[Box] = []
    for (number, severity), box in corners.items():
        width = s.badge_width(number)
        x, y = max(outer.x - 6, box.x - width + 2), max(outer.y - 6, box.y - s.BADGE_HEIGHT + 2)
        while any(other.overlap(Box(x, y, width, s.BADGE_HEIGHT)) for other in taken):
            x += 2
        taken.append(page.draw_badge(number, severity, x, y))
