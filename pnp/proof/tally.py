"""Faults become findings: a template's mistake once, at its line; a card's at its cell."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pnp.findings import Finding, Place, plural, series
from pnp.geometry import Box
from pnp.layout.face import Flaw
from pnp.proof.faults import Fault, Specimen, in_manuscript, layers_of, origin_of
from pnp.text.model import TextBlock

_FEW = 3  # cards that are named, and that may each have the same fault by their own doing


class Spot(NamedTuple):
    specimen: Specimen
    box: Box | None = None


class Entry(NamedTuple):
    """A finding, and everywhere that it shows."""

    finding: Finding
    spots: tuple[Spot, ...] = ()


def tally(specimens: Sequence[Specimen], faults: Iterable[Sequence[Fault]]) -> list[Entry]:
    """`faults` has those of each specimen; the flaws that the faces came with are added."""
    layers = Counter(o for s in specimens for o in {origin_of(i) for i in layers_of(s.face)})
    groups: dict[object, list[tuple[Specimen, Fault]]] = {}
    for specimen, own in zip(specimens, faults, strict=True):
        for fault in own:
            origin = origin_of(fault.item)
            layer = origin.file if in_manuscript(fault.item) else origin
            layer = None if fault.code == "low-resolution" else layer
            groups.setdefault((fault.code, layer, fault.cause), []).append((specimen, fault))
    entries = list(_own_flaws(specimens, layers))
    for group in groups.values():
        entries += _entries(group, layers)
    return entries


def _touching(specimens: Iterable[Specimen]) -> str:
    """Such as `on 60 cards: Ash, Birch, Cedar and 57 more`."""
    every = list(dict.fromkeys(specimens))
    kinds: Counter[str] = Counter()
    for specimen in every:
        kinds[specimen.kind] += specimen.uses
    counts = series(plural(count, kind) for kind, count in kinds.items())
    if len(every) == 1 and every[0].uses > 1:
        return f"on {counts}"
    more = [f"{len(every) - _FEW:,} more"] if len(every) > _FEW else []
    return f"on {counts}: {series([*(s.name for s in every[:_FEW]), *more])}"


def _is_shared(specimens: Iterable[Specimen]) -> bool:
    return sum(specimen.uses for specimen in set(specimens)) > 1


def _entries(group: Sequence[tuple[Specimen, Fault]], layers: Counter[Place]) -> Iterator[Entry]:
    touched: dict[Specimen, list[Fault]] = {}
    for specimen, fault in group:
        touched.setdefault(specimen, []).append(fault)
    worst = min((fault for _, fault in group), key=lambda fault: fault.score)
    origin, picture = origin_of(worst.item), worst.code == "low-resolution"
    by_template = not worst.item.place.cell or len(touched) > min(_FEW, layers[origin] / 2)
    if _is_shared(touched) and (by_template or picture):
        place = worst.item.place if picture else origin
        message = f"{worst.message} ({_touching(touched)})"
        finding = Finding(worst.severity, worst.code, message, _known(place, group[0][0]))
        yield Entry(finding, tuple(Spot(specimen, fault.box) for specimen, fault in group))
        return
    for specimen, faults in touched.items():
        fault = min(faults, key=lambda fault: fault.score)
        place = fault.item.place
        aside = f" ({origin})" if place != origin and not picture else ""
        message = f"{specimen.name}: {fault.message}{aside}"
        finding = Finding(fault.severity, fault.code, message, _known(place, specimen))
        yield Entry(finding, tuple(Spot(specimen, each.box) for each in faults))


def _known(place: Place, specimen: Specimen) -> Place:
    return place if place.file else specimen.place


def _too_small(specimen: Specimen, flaw: Flaw) -> Place | None:
    """The layer whose box a cell's text spills out of."""
    if flaw.box and flaw.finding.place.cell and flaw.finding.code in ("text-overflow", "text-cut"):
        for item in layers_of(specimen.face):
            same = item.place == flaw.finding.place and isinstance(item.content, TextBlock)
            if same and item.origin.file and item.bounds.overlap(flaw.box):
                return item.origin
    return None


def _own_flaws(specimens: Sequence[Specimen], layers: Counter[Place]) -> Iterator[Entry]:
    flaws = [(s, flaw, _too_small(s, flaw)) for s in specimens for flaw in s.face.flaws]
    spills = Counter((flaw.finding.code, layer) for _, flaw, layer in flaws if layer)
    groups: dict[object, tuple[Finding, list[Spot]]] = {}
    for specimen, (finding, box), layer in flaws:
        key: object = finding
        # A box that fails most of its cards is the template's mistake.
        if layer and spills[finding.code, layer] > max(_FEW, layers[layer] / 2):
            message = finding.message.removeprefix(f"{specimen.name}: ").removesuffix(f" ({layer})")
            key, finding = (finding.code, layer), replace(finding, message=message, place=layer)
        groups.setdefault(key, (finding, []))[1].append(Spot(specimen, box))
    for finding, spots in groups.values():
        touched = [spot.specimen for spot in spots]
        if _is_shared(touched) and not finding.place.cell:
            finding = replace(finding, message=f"{finding.message} ({_touching(touched)})")
        yield Entry(finding, tuple(spots))
