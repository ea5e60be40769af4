"""Group check results into findings: a template's at its line, once; a card's at its cell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.faces import Flaw
from pnp.finding_codes import TEXT_OVERFLOWS
from pnp.findings import Finding, Place, join_words, make_finding, plural
from pnp.geometry import Box
from pnp.proof.model import CheckResult, ProofFace, is_from_markdown, layers_of, origin_of
from pnp.text.model import TextBlock

_MAX_FEW = 3  # a message names this many cards, and a fault on more is the template's


class FindingSpot(NamedTuple):
    """A face that a finding shows on, and its box there if it has one."""

    proof_face: ProofFace
    box: Box | None = None


class GroupedFinding(NamedTuple):
    """A finding, and everywhere that it shows."""

    finding: Finding
    spots: tuple[FindingSpot, ...] = ()


def group_results(
    faces: Sequence[ProofFace], results: Iterable[Sequence[CheckResult]]
) -> list[GroupedFinding]:
    """Turn each face's check results, and the flaws that layout found on it, into findings."""
    layer_uses = Counter(line for f in faces for line in set(map(origin_of, layers_of(f.face))))
    groups: dict[object, list[tuple[ProofFace, CheckResult]]] = {}
    for face, own in zip(faces, results, strict=True):
        for result in own:
            origin = origin_of(result.item)
            layer = origin.file if is_from_markdown(result.item) else origin
            layer = None if result.code == "low-resolution" else layer
            groups.setdefault((result.code, layer, result.cause), []).append((face, result))
    reported = (entry for group in groups.values() for entry in _report_group(group, layer_uses))
    return [*_group_layout_flaws(faces, layer_uses), *reported]


def describe_affected(faces: Iterable[ProofFace]) -> str:
    """The faces that share a finding, such as `on 60 cards: Ash, Birch, Cedar and 57 more`."""
    every = list(dict.fromkeys(faces))
    kinds: Counter[str] = Counter()
    for face in every:
        kinds[face.kind] += face.uses
    counts = join_words(plural(count, kind) for kind, count in kinds.items())
    if len(every) == 1 and every[0].uses > 1:
        return f"on {counts}"
    more = [f"{len(every) - _MAX_FEW:,} more"] if len(every) > _MAX_FEW else []
    return f"on {counts}: {join_words([*(f.name for f in every[:_MAX_FEW]), *more])}"


def _is_shared(faces: Iterable[ProofFace]) -> bool:
    return sum(face.uses for face in set(faces)) > 1


def _report_group(
    group: Sequence[tuple[ProofFace, CheckResult]], layer_uses: Counter[Place]
) -> Iterator[GroupedFinding]:
    """One finding for the group if the template or a picture is at fault, else one for each."""
    affected: dict[ProofFace, list[CheckResult]] = {}
    for face, result in group:
        affected.setdefault(face, []).append(result)
    worst = min((result for _, result in group), key=lambda result: result.score)
    origin, picture = origin_of(worst.item), worst.code == "low-resolution"
    by_template = not worst.item.place.cell or len(affected) > min(_MAX_FEW, layer_uses[origin] / 2)
    if _is_shared(affected) and (by_template or picture):
        place = worst.item.place if picture else origin
        message = f"{worst.message} ({describe_affected(affected)})"
        finding = make_finding(worst.code, message, place if place.file else group[0][0].place)
        yield GroupedFinding(finding, tuple(FindingSpot(face, each.box) for face, each in group))
        return
    for face, results in affected.items():
        result = min(results, key=lambda result: result.score)
        place = result.item.place
        aside = f" ({origin})" if place != origin and not picture else ""
        message = f"{face.name}: {result.message}{aside}"
        finding = make_finding(result.code, message, place if place.file else face.place)
        yield GroupedFinding(finding, tuple(FindingSpot(face, each.box) for each in results))


def _overflowed_layer(proof_face: ProofFace, flaw: Flaw) -> Place | None:
    """The layer whose box a cell's text overflows."""
    if flaw.box and flaw.finding.place.cell and flaw.finding.code in TEXT_OVERFLOWS:
        for item in layers_of(proof_face.face):
            same = item.place == flaw.finding.place and isinstance(item.content, TextBlock)
            if same and item.origin.file and item.bounds.overlap(flaw.box):
                return item.origin
    return None


def _group_layout_flaws(
    faces: Sequence[ProofFace], layer_uses: Counter[Place]
) -> Iterator[GroupedFinding]:
    flaws = [(f, flaw, _overflowed_layer(f, flaw)) for f in faces for flaw in f.face.flaws]
    overflows = Counter((flaw.finding.code, layer) for _, flaw, layer in flaws if layer)
    groups: dict[object, tuple[Finding, list[FindingSpot]]] = {}
    for face, (finding, box), layer in flaws:
        key: object = finding
        # A box that fails most of its cards is the template's mistake.
        if layer and overflows[finding.code, layer] > max(_MAX_FEW, layer_uses[layer] / 2):
            message = finding.message.removeprefix(f"{face.name}: ").removesuffix(f" ({layer})")
            key, finding = (finding.code, layer), replace(finding, message=message, place=layer)
        groups.setdefault(key, (finding, []))[1].append(FindingSpot(face, box))
    for finding, spots in groups.values():
        affected = [spot.proof_face for spot in spots]
        if _is_shared(affected) and not finding.place.cell:
            message = f"{finding.message} ({describe_affected(affected)})"
            finding = replace(finding, message=message)
        yield GroupedFinding(finding, tuple(spots))
