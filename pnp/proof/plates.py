"""The proof's pictures: every face with its guides, and each finding boxed and numbered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pnp.assets.art import Stroke
from pnp.colors import WHITE
from pnp.findings import Severity, plural
from pnp.geometry import Box, Matrix, rectangle
from pnp.layout.face import Item
from pnp.proof import stationery as s
from pnp.proof.faults import Specimen
from pnp.proof.measures import inset, safe_width
from pnp.proof.settings import ProofSettings
from pnp.proof.stationery import Leaf
from pnp.units import MM, Size

_GAP = 4 * MM
_CAPTION = 5 * MM
_HEAD = 10 * MM
_NARROWEST = 28 * MM  # room for a token's name


class Flag(NamedTuple):
    """A finding on one face: its number, and where it is if it has a spot."""

    number: int
    severity: Severity
    box: Box | None


class Section(NamedTuple):
    title: str
    specimens: Sequence[Specimen]


class Slot(NamedTuple):
    """Where a face goes with its bleed, on a page counted from the first of the plates."""

    specimen: Specimen
    page: int
    cell: Box
    scale: float


def _outer(specimen: Specimen) -> Size:
    face = specimen.face
    return Size(*(side + 2 * face.bleed for side in face.size))


def _scale(specimen: Specimen, area: Box) -> float:
    """Cards go three by three and pages two by two, unless that would shrink them too far."""
    width, height = _outer(specimen)

    def fitting(count: int) -> float:
        across = (area.width - (count - 1) * _GAP) / count / width
        down = ((area.height - _HEAD - (count - 1) * _GAP) / count - _CAPTION) / height
        return min(1, across, down)

    least = 0.5 if specimen.kind == "page" else 0.72
    return next((fitting(count) for count in (3, 2) if fitting(count) >= least), fitting(1))


def arrange(
    sections: Sequence[Section], area: Box
) -> tuple[list[Slot], list[tuple[Section, int, float]]]:
    """Each face's slot, and each heading with its page and its height on it."""
    slots, headings = [], []
    page, y = 0, area.y
    for section in sections:
        for index, row in enumerate(_rows(section.specimens, area)):
            height = max(cell.height for _, cell, _ in row) + _CAPTION
            if y + height + (0 if index else _HEAD) > area.bottom + 0.01:
                page, y = page + 1, area.y
            if not index or y == area.y:
                headings.append((section, page, y))
                y += _HEAD
            slots += [Slot(each, page, cell._replace(y=y), scale) for each, cell, scale in row]
            y += height + _GAP
    return slots, headings


def _rows(specimens: Sequence[Specimen], area: Box) -> Iterator[list[tuple[Specimen, Box, float]]]:
    row: list[tuple[Specimen, Box, float]] = []
    x = area.x
    for specimen in specimens:
        scale = _scale(specimen, area)
        width, height = (side * scale for side in _outer(specimen))
        width = max(width, _NARROWEST)
        if row and x + width > area.right + 0.01:
            yield row
            row, x = [], area.x
        row.append((specimen, Box(x, 0, width, height), scale))
        x += width + _GAP
    if row:
        yield row


def draw_heading(leaf: Leaf, section: Section, y: float) -> None:
    band = Box(leaf.area.x, y, leaf.area.width, 6 * MM)
    leaf.line(section.title, band, s.HEADING)
    right = band.right
    for name, stroke in reversed(s.GUIDES.items()):
        if name != "Bleed" or any(each.face.bleed for each in section.specimens):
            right -= (width := leaf.width(name, s.SMALL) + 1)
            leaf.line(name, band._replace(x=right, width=width), s.SMALL)
            leaf.rule(right - 17, band.center[1], 13, Stroke(stroke.color, 1, stroke.dash))
            right -= 28
    leaf.rule(band.x, band.bottom + MM, band.width)


def draw_plate(leaf: Leaf, slot: Slot, flags: Sequence[Flag], settings: ProofSettings) -> None:
    specimen, _, cell, scale = slot
    face = specimen.face
    onto = Matrix(scale, 0, 0, scale, cell.x + face.bleed * scale, cell.y + face.bleed * scale)
    outer = onto.outline(inset(face, -face.bleed))
    leaf.items.append(Item(face, onto.box(face.trim), clips=(outer,)))
    if face.bleed:
        leaf.draw(outer + onto.outline(inset(face, 0)), WHITE.faded(0.35))
        leaf.draw(outer, None, s.GUIDES["Bleed"])
    leaf.draw(onto.outline(inset(face, 0)), None, s.GUIDES["Trim"])
    if zone := safe_width(face, settings):
        leaf.draw(onto.outline(inset(face, zone)), None, s.GUIDES["Safe zone"])
    _mark(leaf, flags, onto, onto.box(face.trim.grown(face.bleed)))
    band = Box(cell.x, cell.bottom + 0.6 * MM, cell.width, _CAPTION - MM)
    aside = plural(specimen.uses, "card") if specimen.uses > 1 else ""
    aside = aside or (f"× {specimen.count}" if specimen.count > 1 else "")
    room = leaf.width(aside, s.SMALL) + 4 if aside else 0
    name = s.SMALL._replace(color=s.INK, weight=600)
    leaf.line(specimen.name, band._replace(width=band.width - room), name)
    if aside:
        leaf.line(aside, band, s.SMALL, "right")


def _mark(leaf: Leaf, flags: Sequence[Flag], onto: Matrix, outer: Box) -> None:
    """A finding with no spot of its own rings the whole face."""
    corners: dict[tuple[int, Severity], Box] = {}
    for number, severity, spot in flags:
        box = (spot and onto.box(spot).grown(1.5).overlap(outer.grown(1.5))) or outer.grown(1.5)
        color = s.SEVERITIES[severity]
        leaf.draw(rectangle(box, 1.5), None, Stroke(WHITE, 2.2))
        leaf.draw(rectangle(box, 1.5), None, Stroke(color, 1.1))
        corners.setdefault((number, severity), box)
    taken: list[Box] = []
    for (number, severity), box in corners.items():
        width = s.badge_width(number)
        x, y = max(outer.x - 6, box.x - width + 2), max(outer.y - 6, box.y - s.BADGE + 2)
        while any(other.overlap(Box(x, y, width, s.BADGE)) for other in taken):
            x += 2
        taken.append(leaf.badge(number, severity, x, y))
