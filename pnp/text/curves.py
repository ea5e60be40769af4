"""Fit lines of type along a circle or a path."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from pnp.geometry import Point, bounds
from pnp.text.fit import TrialLayout, largest_scale, make_block, try_layout
from pnp.text.library import FontLibrary
from pnp.text.lines import position_line
from pnp.text.model import Paragraph, TextBlock, VAlign
from pnp.text.placed_runs import line_areas
from pnp.text.shaped_paragraph import shape_paragraph
from pnp.text.track import Track
from pnp.text.wrap import WrappedLine
from pnp.units import Size

_LIFT = 0.3  # from the baseline to the middle of the letters, in em
_ARC_STEPS = 180  # to half a turn
_TOLERANCE = 0.01

_MakeTracks = Callable[[TrialLayout, float], list[Track]]


def _fit(
    paragraphs: Sequence[Paragraph], library: FontLibrary, min_scale: float, make: _MakeTracks
) -> TextBlock:
    trial = try_layout([shape_paragraph(each, library) for each in paragraphs], math.inf)

    def fits(scale: float) -> bool:
        pairs = zip(trial.rows, make(trial, scale), strict=True)
        return all(row.width * scale <= track.length + _TOLERANCE for (_, row, _), track in pairs)

    found = largest_scale(fits, min_scale)
    scale = min_scale if found is None else found
    tracks = make(trial, scale)
    lines = [
        (y * scale, position_line(row, shaped, track.length, scale))
        for (y, row, shaped), track in zip(trial.rows, tracks, strict=True)
    ]
    return replace(make_block(lines, scale, found is None), tracks=tuple(tracks))


def fit_on_path(
    paragraphs: Sequence[Paragraph], path: Sequence[Point], library: FontLibrary, min_scale: float
) -> TextBlock:
    """Set the first line's baseline on the path, and any others below it."""
    first = Track.through(path)

    def make(trial: TrialLayout, scale: float) -> list[Track]:
        top = trial.rows[0][0]
        return [first.beside((y - top) * scale, _lift(row, scale)) for y, row, _ in trial.rows]

    return _fit(paragraphs, library, min_scale, make)


def _lift(row: WrappedLine, scale: float) -> float:
    return _LIFT * row.size * scale


def fit_on_circle(
    paragraphs: Sequence[Paragraph],
    radius: float,
    box: Size,
    library: FontLibrary,
    min_scale: float,
    valign: VAlign | None,
) -> TextBlock:
    """Set the text in an arch or, if the radius is below 0, a smile.

    The radius is that of the outermost baseline. Without `valign`, a circle that fits in the
    box lies in its middle; any other arch touches the top, and a smile the bottom.
    """
    side, radius = math.copysign(1, radius), abs(radius)

    def make(trial: TrialLayout, scale: float) -> list[Track]:
        outermost = trial.rows[0 if side > 0 else -1][0]
        radii = [radius - side * (y - outermost) * scale for y, _, _ in trial.rows]
        edge = outermost - trial.ink_top if side > 0 else trial.ink_bottom - outermost
        outer = radius + edge * scale
        is_centred = valign is None and 2 * radius <= min(box) + _TOLERANCE
        depth = box.height / 2 if is_centred else outer  # of the centre, from the crown's side
        tracks = []
        for (_, row, _), base in zip(trial.rows, radii, strict=True):
            top = max((chunk.top for chunk in row.chunks), default=0) * scale
            bottom = max((chunk.bottom for chunk in row.chunks), default=0) * scale
            ink, lift = (base + side * top, base - side * bottom), _lift(row, scale)
            middle = max(base + side * lift, _TOLERANCE)
            most = max(math.pi - row.size * scale / 4 / middle, 0)  # a space between its ends
            half = min(most, *(_half_angle(each, depth, box) for each in ink))
            tracks.append(_arc(middle, half, depth, side, box, lift))
        return tracks

    block = _fit(paragraphs, library, min_scale, make)
    if valign is None or block.overflow:
        return block
    area = bounds(m.point(*corner) for m, b in line_areas(block) for corner in b.corners)
    spare = max(box.height - area.bottom if side > 0 else area.y, 0)
    share = {"top": 0, "middle": 0.5, "bottom": 1}[valign]
    drop = spare * (share if side > 0 else share - 1)
    moved = (t._replace(points=tuple((x, y + drop) for x, y in t.points)) for t in block.tracks)
    return replace(block, tracks=tuple(moved))


def _half_angle(radius: float, depth: float, box: Size) -> float:
    """Give the angle from the crown at which a circle leaves the box."""
    if radius <= 0 or radius > depth + _TOLERANCE:
        return 0
    sideways = math.asin(box.width / 2 / radius) if radius > box.width / 2 + _TOLERANCE else math.pi
    return min(sideways, math.acos(min(max((depth - box.height) / radius, -1), 1)))


def _arc(radius: float, half: float, depth: float, side: float, box: Size, lift: float) -> Track:
    centre = depth if side > 0 else box.height - depth
    angles = (half * (2 * step / _ARC_STEPS - 1) for step in range(_ARC_STEPS + 1))
    points = [
        (box.width / 2 + radius * math.sin(a), centre - side * radius * math.cos(a)) for a in angles
    ]
    return Track.through(points, lift)
