"""The table of a proof's checks, and running them on faces."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from pnp.faces import Face, Flaw
from pnp.findings import make_finding
from pnp.progress import track
from pnp.proof.bleed import check_bleed
from pnp.proof.collisions import check_collisions
from pnp.proof.geometry_checks import check_resolution, check_safe_zone, check_type_size
from pnp.proof.legibility import check_legibility
from pnp.proof.model import CheckResult
from pnp.proof.sampling import ColorSampler, PendingCheck
from pnp.proof.settings import ProofSettings
from pnp.proof.text_layers import TextLayers, split_text_layers
from pnp.units import MM

_BATCH_SIZE = 200  # faces whose samples are held in memory at once
_SampleFunction = Callable[[TextLayers, ProofSettings, ColorSampler], Iterable[PendingCheck]]


class ProofCheck(NamedTuple):
    """A row of the proof's summary, and the function that finds its faults on one face.

    `aim` is what the check asks for, with `{}` for its `limit`; a limit of 0 shows it as off.
    `measure` needs no pixels, so the preview runs it too. `sample` requests colours from the
    sampler. A row with neither counts findings that are made elsewhere, such as by layout.
    """

    title: str
    aim: str
    codes: str  # separated by spaces
    limit: Callable[[ProofSettings], float] = lambda _: 1
    measure: Callable[[TextLayers, ProofSettings], Iterable[CheckResult]] | None = None
    sample: _SampleFunction | None = None


CHECKS = (
    ProofCheck("Fit", "text fits its box or column", "text-overflow text-cut too-wide"),
    ProofCheck(
        "Type size", "at least {} pt", "small-type", lambda s: s.min_type_size, check_type_size
    ),
    ProofCheck(
        "Safe zone",
        "{} mm inside the cut",
        "outside-safe-zone",
        lambda s: s.safe_zone / MM,
        check_safe_zone,
    ),
    ProofCheck(
        "Contrast",
        "at least {} to 1",
        "low-contrast",
        lambda s: s.min_contrast if s.min_contrast > 1 else 0,
        sample=check_legibility,
    ),
    ProofCheck(
        "Overlaps",
        "no words collide or hide",
        "text-collision text-hidden",
        measure=check_collisions,
    ),
    ProofCheck("Letters, icons", "none missing", "missing-glyph unknown-icon"),
    ProofCheck("Pictures", "none missing", "missing-picture bad-picture"),
    ProofCheck(
        "Resolution", "at least {} ppi", "low-resolution", lambda s: s.min_ppi, check_resolution
    ),
    ProofCheck(
        "Bleed", "{} mm beyond the cut", "short-bleed", lambda s: s.bleed / MM, sample=check_bleed
    ),
    ProofCheck("Fonts", "all embedded", "unembedded-font"),
    ProofCheck(
        "References",
        "links, cards and keywords",
        "broken-link unknown-card ambiguous-card unknown-keyword unexplained-keyword unknown-layer",
    ),
    ProofCheck("Spelling", "by a dictionary", "misspelling words-unchecked", lambda s: s.spelling),
    ProofCheck("All else", "the cards’ data and the rest", ""),  # every code that has no row
)


def find_quick_flaws(face: Face, settings: ProofSettings) -> tuple[Flaw, ...]:
    """The flaws that layout found on the face, and those of every check that needs no pixels."""
    results = _measure(split_text_layers(face, settings), settings)
    flaws = (Flaw(make_finding(r.code, r.message, r.item.place), r.box) for r in results)
    return (*face.flaws, *flaws)


def check_faces(faces: Sequence[Face], settings: ProofSettings) -> Iterator[list[CheckResult]]:
    """Run every check, and yield each face's results. The flaws from layout are not among them."""
    waiting = (split_text_layers(face, settings) for face in track(faces, "Proofing"))
    sampled = [check.sample for check in CHECKS if check.sample]
    while batch := list(islice(waiting, _BATCH_SIZE)):
        sampler = ColorSampler()
        pending = [
            [finish for check in sampled for finish in check(layers, settings, sampler)]
            for layers in batch
        ]
        sampler.render()
        for layers, own in zip(batch, pending, strict=True):
            results = chain(_measure(layers, settings), *(finish() for finish in own))
            yield [result for result in results if result.item.layer not in settings.ignore]


def _measure(layers: TextLayers, settings: ProofSettings) -> Iterator[CheckResult]:
    return chain(*(check.measure(layers, settings) for check in CHECKS if check.measure))
