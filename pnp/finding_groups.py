"""Folding many findings of one kind into one, with a count and their places."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from pnp.finding_codes import FOLDED_BY_COLUMN
from pnp.findings import Finding, Place, join_words, unique_findings

_FEWEST_IDENTICAL = 4
_FEWEST_ALIKE = 11
_MAX_PLACES_NAMED = 10


def fold_by_column(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Fold the faults that one formula spreads down a column, which have one cure."""
    return _fold(findings, lambda f: f.code in FOLDED_BY_COLUMN and f.place.cell and _kind(f), 2)


def fold_for_reading(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Fold the findings that say the same thing, and then long runs of one kind."""
    folded = tuple(map(_with_output_as_place, findings))
    folded = _fold(folded, lambda f: f.severity == "note" and (f.code, f.message), 2)
    folded = _fold(folded, lambda f: (_kind(f), f.message), _FEWEST_IDENTICAL)
    return _fold(folded, _kind, _FEWEST_ALIKE)


def unfold(findings: Iterable[Finding]) -> list[Finding]:
    return [each for finding in findings for each in finding.folded or (finding,)]


def _with_output_as_place(finding: Finding) -> Finding:
    """Move the name of a PDF from the start of a message to the place, where it reads the same."""
    name, named, message = finding.message.partition(".pdf: ")
    if not named or finding.place.file:
        return finding
    return replace(finding, message=message, place=Place(f"{name}.pdf"))


def _kind(finding: Finding) -> Hashable:
    place = finding.place
    return finding.severity, finding.code, place.file, place.sheet, _column(place)


def _column(place: Place) -> str:
    return (place.cell or "").rstrip("0123456789")


def _fold(
    findings: Iterable[Finding], key: Callable[[Finding], Hashable], fewest: int
) -> tuple[Finding, ...]:
    """Fold each group of at least `fewest` findings with one true key, where its first stood."""
    keyed = [(key(finding), finding) for finding in findings]
    groups = defaultdict[Hashable, list[Finding]](list)
    for name, finding in keyed:
        groups[name].append(finding)
    kept = []
    for name, finding in keyed:
        if not name or len(groups[name]) < fewest:
            kept.append(finding)
        elif groups[name][0] is finding:
            kept.append(_one_for_all(unique_findings(unfold(groups[name]))))
    return tuple(kept)


def _one_for_all(group: tuple[Finding, ...]) -> Finding:
    first, others = group[0], group[1:]
    if not others:
        return first
    same = all(other.message == first.message for other in others)
    where = _name_places([other.place for other in others], first.place)
    count = f"{len(group):,} {'times' if same else 'like this'}"
    message = f"{first.message} ({count}{f', also at {where}' if where else ''})"
    return replace(first, message=message, folded=group)


def _name_places(places: Sequence[Place], first: Place) -> str:
    """Name the places briefly: `C3:C40 and C52`."""
    places = [place for place in dict.fromkeys(places) if place != first]
    if any((place.file, place.sheet) != (first.file, first.sheet) for place in places):
        names = list(map(str, places))
    elif all(_column(place) == _column(first) != place.cell for place in places) and first.cell:
        rows = sorted(int(str(place.cell)[len(_column(place)) :]) for place in places)
        runs = [
            [row for _, row in run] for _, run in groupby(enumerate(rows), lambda r: r[1] - r[0])
        ]
        ends = [dict.fromkeys((run[0], run[-1])) for run in runs]
        names = [":".join(f"{_column(first)}{row}" for row in end) for end in ends]
    else:
        names = [str(replace(place, file=None, sheet=None)) for place in places]
    names = list(filter(None, names))
    return join_words(names[:_MAX_PLACES_NAMED] + ["others"] * (len(names) > _MAX_PLACES_NAMED))
