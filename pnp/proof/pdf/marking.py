"""Fold a PDF's faults into findings, and give its pages as faces for the marked-up proof."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from pnp.assets.pictures import open_raster
from pnp.faces import Face, Image, Item
from pnp.findings import Place, join_words, make_finding
from pnp.proof.checks import ProofCheck
from pnp.proof.grouping import FindingSpot, GroupedFinding
from pnp.proof.model import ProofFace
from pnp.proof.pdf.model import PageFault, ReadPage
from pnp.proof.pdf.purposes import Purpose
from pnp.units import MM, Size

_MAX_RUNS_NAMED = 8
_NAME_CODES = "unknown-card unknown-keyword unexplained-keyword"
_SEVERITY_ORDER = ("error", "warning", "note")


def make_page_face(page: ReadPage) -> ProofFace:
    name, trim = f"Page {page.number}", page.trim
    item = Item(Image(open_raster(page.picture, name)), page.box.move(-trim.x, -trim.y))
    return ProofFace(name, Face(Size(*trim[2:]), (item,), round(page.bleed, 2)), "page")


def fold_faults(
    faults: Iterable[PageFault], pages: Sequence[ReadPage], faces: Sequence[ProofFace], label: str
) -> list[GroupedFinding]:
    """Make one finding of each fault, at its worst page, with the worst findings first."""
    groups: dict[object, list[PageFault]] = {}
    for fault in faults:
        groups.setdefault((fault.code, fault.cause, fault.severity), []).append(fault)
    entries = []
    for group in groups.values():
        group.sort(key=lambda fault: (round(fault.score, 1), fault.page))
        worst, numbers = group[0], tuple(sorted({fault.page for fault in group}))
        aside = f" (on pages {_name_pages(numbers)})" if len(numbers) > 1 else ""
        if not aside and len({fault.box for fault in group}) > 1 and worst.code != "short-bleed":
            aside = " (and elsewhere on the page)"
        place = Place(label, page=worst.page)
        finding = make_finding(worst.code, worst.message + aside, place, worst.severity)
        spots = []
        for fault in group:
            trim = pages[fault.page - 1].trim
            box = fault.box.move(-trim.x, -trim.y) if fault.box else None
            spots.append(FindingSpot(faces[fault.page - 1], box))
        entries.append(GroupedFinding(replace(finding, pages=numbers), tuple(spots)))
    return sorted(
        entries, key=lambda e: (_SEVERITY_ORDER.index(e.finding.severity), e.finding.place.page)
    )


def _name_pages(numbers: Sequence[int]) -> str:
    """Name pages briefly: `1 to 4, 7 and 8`."""
    names = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        names += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return join_words(names[:_MAX_RUNS_NAMED] + ["others"] * (len(names) > _MAX_RUNS_NAMED))


def list_checks(
    purpose: Purpose, is_bound: bool, has_game: bool, has_old: bool
) -> list[ProofCheck]:
    """Give the rows of the proof's summary."""

    def row(title: str, aim: str, codes: str, limit: float = 1) -> ProofCheck:
        return ProofCheck(title, aim, codes, lambda _: limit)

    multiple = purpose.page_multiple if is_bound or purpose.name == "drivethru" else 0
    return [
        row("Fonts", "all embedded", "unembedded-font"),
        row("Type size", "at least {} pt", "small-type", purpose.min_type_size),
        row("Safe zone", "{} mm inside the edge", "outside-safe-zone", purpose.safe_zone / MM),
        row("Resolution", "at least {} ppi", "low-resolution", purpose.min_ppi),
        row("Lines", f"at least {purpose.min_line_width:g} pt", "hairline"),
        row("Bleed", "{} mm beyond the cut", "short-bleed", purpose.bleed / MM),
        row("Pages", "one size, and none blank", "uneven-pages blank-page"),
        row("Page count", "a multiple of {}", "page-count", multiple),
        row("Colour", "CMYK, with no transparency", "rgb-color transparency", purpose.max_ink),
        row("Ink", "at most {}%", "ink-limit four-ink-text ink-unchecked", purpose.max_ink),
        row("References", "links and page numbers", "broken-link"),
        row("Words", "spelling and doubled words", "misspelling doubled-word words-unchecked"),
        row("Names", "cards and keywords", _NAME_CODES, has_game),
        row("Counts", "components and decks", "wrong-count", has_game),
        row("Changes", "since the last version", "changed-words changed-picture", has_old),
    ]
