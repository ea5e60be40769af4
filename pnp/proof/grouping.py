"""Faults become findings: a template's mistake once, at its line; a card's at its cell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.faces import Flaw
from pnp.findings import Finding, Place, join_words, plural
from pnp.geometry import Box
from pnp.proof.model import CheckResult, ProofFace, is_from_markdown, layers_of, origin_of
from pnp.text.model import TextBlock

_MAX_FEW = 3  # cards that are named, and that may each have the same fault by their own doing


class FindingSpot(NamedTuple):
    proof_face: ProofFace
    box: Box | None = None


class GroupedFinding(NamedTuple):
    """A finding, and everywhere that it shows."""

    finding: Finding
    spots: tuple[FindingSpot, ...] = ()


def group_results(
    specimens: Sequence[ProofFace], faults: Iterable[Sequence[CheckResult]]
) -> list[GroupedFinding]:
    """`faults` has those of each specimen; the flaws that the faces came with are added."""
    layers = Counter(o for s in specimens for o in {origin_of(i) for i in layers_of(s.face)})
    groups: dict[object, list[tuple[ProofFace, CheckResult]]] = {}
    for specimen, own in zip(specimens, faults, strict=True):
        for fault in own:
            origin = origin_of(fault.item)
            layer = origin.file if is_from_markdown(fault.item) else origin
            layer = None if fault.code == "low-resolution" else layer
            groups.setdefault((fault.code, layer, fault.cause), []).append((specimen, fault))
    entries = list(_group_layout_flaws(specimens, layers))
    for group in groups.values():
        entries += _report_group(group, layers)
    return entries


def _describe_affected(specimens: Iterable[ProofFace]) -> str:
    """Such as `on 60 cards: Ash, Birch, Cedar and 57 more`."""
    every = list(dict.fromkeys(specimens))
    kinds: Counter[str] = Counter()
    for specimen in every:
        kinds[specimen.kind] += specimen.uses
    counts = join_words(plural(count, kind) for kind, count in kinds.items())
    if len(every) == 1 and every[0].uses > 1:
        return f"on {counts}"
    more = [f"{len(every) - _MAX_FEW:,} more"] if len(every) > _MAX_FEW else []
    return f"on {counts}: {join_words([*(s.name for s in every[:_MAX_FEW]), *more])}"


def _is_shared(specimens: Iterable[ProofFace]) -> bool:
    return sum(specimen.uses for specimen in set(specimens)) > 1


def _report_group(
    group: Sequence[tuple[ProofFace, CheckResult]], layers: Counter[Place]
) -> Iterator[GroupedFinding]:
    touched: dict[ProofFace, list[CheckResult]] = {}
    for specimen, fault in group:
        touched.setdefault(specimen, []).append(fault)
    worst = min((fault for _, fault in group), key=lambda fault: fault.score)
    origin, picture = origin_of(worst.item), worst.code == "low-resolution"
    by_template = not worst.item.place.cell or len(touched) > min(_MAX_FEW, layers[origin] / 2)
    if _is_shared(touched) and (by_template or picture):
        place = worst.item.place if picture else origin
        message = f"{worst.message} ({_describe_affected(touched)})"
        finding = Finding(worst.severity, worst.code, message, _place_or_face(place, group[0][0]))
        yield GroupedFinding(
            finding, tuple(FindingSpot(specimen, fault.box) for specimen, fault in group)
        )
        return
    for specimen, faults in touched.items():
        fault = min(faults, key=lambda fault: fault.score)
        place = fault.item.place
        aside = f" ({origin})" if place != origin and not picture else ""
        message = f"{specimen.name}: {fault.message}{aside}"
        finding = Finding(fault.severity, fault.code, message, _place_or_face(place, specimen))
        yield GroupedFinding(finding, tuple(FindingSpot(specimen, each.box) for each in faults))


def _place_or_face(place: Place, specimen: ProofFace) -> Place:
    return place if place.file else specimen.place


def _overflowed_layer(specimen: ProofFace, flaw: Flaw) -> Place | None:
    """The layer whose box a cell's text spills out of."""
    if flaw.box and flaw.finding.place.cell and flaw.finding.code in ("text-overflow", "text-cut"):
        for item in layers_of(specimen.face):
            same = item.place == flaw.finding.place and isinstance(item.content, TextBlock)
            if same and item.origin.file and item.bounds.overlap(flaw.box):
                return item.origin
    return None


def _group_layout_flaws(
    specimens: Sequence[ProofFace], layers: Counter[Place]
) -> Iterator[GroupedFinding]:
    flaws = [(s, flaw, _overflowed_layer(s, flaw)) for s in specimens for flaw in s.face.flaws]
    spills = Counter((flaw.finding.code, layer) for _, flaw, layer in flaws if layer)
    groups: dict[object, tuple[Finding, list[FindingSpot]]] = {}
    for specimen, (finding, box), layer in flaws:
        key: object = finding
        # A box that fails most of its cards is the template's mistake.
        if layer and spills[finding.code, layer] > max(_MAX_FEW, layers[layer] / 2):
            message = finding.message.removeprefix(f"{specimen.name}: ").removesuffix(f" ({layer})")
            key, finding = (finding.code, layer), replace(finding, message=message, place=layer)
        groups.setdefault(key, (finding, []))[1].append(FindingSpot(specimen, box))
    for finding, spots in groups.values():
        touched = [spot.proof_face for spot in spots]
        if _is_shared(touched) and not finding.place.cell:
            finding = replace(finding, message=f"{finding.message} ({_describe_affected(touched)})")
        yield GroupedFinding(finding, tuple(spots))
