"""Every check on faces, in one pass."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pnp.findings import Finding
from pnp.geometry import Box
from pnp.layout.face import Face, Flaw
from pnp.progress import tracked
from pnp.proof import bleed, legibility, measures
from pnp.proof.collisions import collisions
from pnp.proof.faults import Fault
from pnp.proof.ink import Ink
from pnp.proof.reading import Reading, read
from pnp.proof.sampling import Sampler, reach
from pnp.proof.settings import ProofSettings

_BATCH = 200  # faces whose samples are held in memory at once
_SPILLS = ("text-overflow", "text-cut")


def quick_flaws(face: Face, settings: ProofSettings) -> tuple[Flaw, ...]:
    """The face's own flaws, and those of every check that draws no picture of it."""
    faults = _measured(read(face, settings.ignore), settings)
    found = (Flaw(Finding(f.severity, f.code, f.message, f.item.place), f.box) for f in faults)
    return (*face.flaws, *found)


def inspect(faces: Sequence[Face], settings: ProofSettings) -> Iterator[list[Fault]]:
    """Each face's faults, without the flaws that it came with. One with no bleed needs none."""
    waiting = iter(tracked(faces, "Proofing"))
    while batch := [read(face, settings.ignore) for face in islice(waiting, _BATCH)]:
        sampler = Sampler()
        asked = [_ask(reading, settings, sampler) for reading in batch]
        sampler.take()
        for reading, (probes, edge) in zip(batch, asked, strict=True):
            faults = list(_measured(reading, settings))
            faults += [fault for probe in probes for fault in legibility.illegible(probe, settings)]
            faults += bleed.short_bleed(edge) if edge else ()
            yield [fault for fault in faults if fault.item.layer not in settings.ignore]


def _in_place(reading: Reading) -> list[Ink]:
    """Words already known to spill out would only be faulted again for where they land."""
    spills = [f.box for f in reading.face.flaws if f.box and f.finding.code in _SPILLS]
    cells = {f.finding.place for f in reading.face.flaws if f.finding.code in _SPILLS}
    return [
        ink
        for ink in reading.words
        if not (
            {ink.item.place, ink.item.origin} & cells
            and any(box.overlap(ink.bounds) for box in spills)
        )
    ]


def _measured(reading: Reading, settings: ProofSettings) -> Iterator[Fault]:
    words = _in_place(reading)
    for ink in reading.words:
        yield from measures.small_type(ink, settings)
    for ink in words:
        yield from measures.unsafe(ink, reading.face, settings)
    yield from collisions(words)
    yield from measures.low_resolution(reading.face, settings)


def _ask(
    reading: Reading, settings: ProofSettings, sampler: Sampler
) -> tuple[list[legibility.Probe], bleed.Edge | None]:
    face, words = reading.face, _in_place(reading)
    width = min(settings.bleed, face.bleed)
    inner = Box(0, 0, 0, 0) if face.die else face.trim.grown(-bleed.DEPTH)
    # Without the art that touches neither words nor cut, most cards have the same ground.
    ground = {
        index: box
        for index, box in ((index, reach(item)) for index, item in reading.ground.items())
        if (width and not inner.contains(box)) or any(box.overlap(ink.bounds) for ink in words)
    }
    probes = [legibility.probe(ink, reading, ground, sampler) for ink in words]
    items = [reading.ground[index] for index in ground]
    return probes, bleed.edge(face, width, items, sampler) if width and items else None
