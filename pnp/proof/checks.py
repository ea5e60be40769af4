"""Every check on faces, in one pass."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pnp.faces import Face, Flaw
from pnp.findings import Finding
from pnp.geometry import Box
from pnp.progress import track
from pnp.proof import bleed, geometry_checks, legibility
from pnp.proof.collisions import check_collisions
from pnp.proof.glyph_outlines import GlyphOutlines
from pnp.proof.model import CheckResult
from pnp.proof.sampling import ColorSampler, painted_bounds
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import TextLayers, split_text_layers

_BATCH_SIZE = 200  # faces whose samples are held in memory at once
_OVERFLOW_CODES = ("text-overflow", "text-cut")


def find_quick_flaws(face: Face, settings: ProofSettings) -> tuple[Flaw, ...]:
    """The face's own flaws, and those of every check that draws no picture of it."""
    faults = _run_geometry_checks(split_text_layers(face, settings.ignore), settings)
    found = (Flaw(Finding(f.severity, f.code, f.message, f.item.place), f.box) for f in faults)
    return (*face.flaws, *found)


def check_faces(faces: Sequence[Face], settings: ProofSettings) -> Iterator[list[CheckResult]]:
    """Each face's faults, without the flaws that it came with. One with no bleed needs none."""
    waiting = iter(track(faces, "Proofing"))
    while batch := [
        split_text_layers(face, settings.ignore) for face in islice(waiting, _BATCH_SIZE)
    ]:
        sampler = ColorSampler()
        asked = [_request_samples(reading, settings, sampler) for reading in batch]
        sampler.render()
        for reading, (probes, edge) in zip(batch, asked, strict=True):
            faults = list(_run_geometry_checks(reading, settings))
            faults += [
                fault for probe in probes for fault in legibility.check_legibility(probe, settings)
            ]
            faults += bleed.check_bleed(edge) if edge else ()
            yield [fault for fault in faults if fault.item.layer not in settings.ignore]


def _fitting_texts(reading: TextLayers) -> list[GlyphOutlines]:
    """Words already known to spill out would only be faulted again for where they land."""
    spills = [f.box for f in reading.face.flaws if f.box and f.finding.code in _OVERFLOW_CODES]
    cells = {f.finding.place for f in reading.face.flaws if f.finding.code in _OVERFLOW_CODES}
    return [
        ink
        for ink in reading.texts
        if not (
            {ink.item.place, ink.item.origin} & cells
            and any(box.overlap(ink.bounds) for box in spills)
        )
    ]


def _run_geometry_checks(reading: TextLayers, settings: ProofSettings) -> Iterator[CheckResult]:
    words = _fitting_texts(reading)
    for ink in reading.texts:
        yield from geometry_checks.check_type_size(ink, settings)
    for ink in words:
        yield from geometry_checks.check_safe_zone(ink, reading.face, settings)
    yield from check_collisions(words)
    yield from geometry_checks.check_resolution(reading.face, settings)


def _request_samples(
    reading: TextLayers, settings: ProofSettings, sampler: ColorSampler
) -> tuple[list[legibility.TextSamples], bleed.EdgeSamples | None]:
    face, words = reading.face, _fitting_texts(reading)
    width = min(settings.bleed, face.bleed)
    inner = Box(0, 0, 0, 0) if face.die else face.trim.grow(-bleed.KEYLINE_DEPTH)
    # Without the art that touches neither words nor cut, most cards have the same ground.
    ground = {
        index: box
        for index, box in (
            (index, painted_bounds(item)) for index, item in reading.background.items()
        )
        if (width and not inner.contains(box)) or any(box.overlap(ink.bounds) for ink in words)
    }
    probes = [legibility.request_text_samples(ink, reading, ground, sampler) for ink in words]
    items = [reading.background[index] for index in ground]
    return probes, bleed.request_edge_samples(
        face, width, items, sampler
    ) if width and items else None
