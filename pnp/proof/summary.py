"""The proof's first pages: the verdict, each check with its limit, and the numbered findings."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from pnp.colors import WHITE
from pnp.faces import Item
from pnp.findings import Finding, Severity, join_words, plural
from pnp.geometry import Box, ellipse, rectangle
from pnp.proof import page_style as s
from pnp.proof.model import ProofFace
from pnp.proof.page_style import PageBuilder
from pnp.proof.settings import ProofSettings
from pnp.text.model import Style
from pnp.units import MM

_ROW_HEIGHT = 6.6 * MM
_MAX_MESSAGE_LENGTH = 900  # characters of a message


def verdict(findings: Sequence[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    found = join_words(plural(counts[kind], kind) for kind in ("error", "warning") if counts[kind])
    if counts["error"]:
        return f"Not ready to print: {found}"
    return f"Printable, with {found}" if found else "Ready to print"


def describe_faces(specimens: Sequence[ProofFace]) -> str:
    """Such as `54 cards, 1 back and 12 pages`."""
    kinds = Counter(specimen.kind for specimen in specimens if not specimen.is_reverse)
    return join_words(plural(count, kind) for kind, count in kinds.items()) or "nothing"


def _checks(settings: ProofSettings) -> list[tuple[str, str, tuple[str, ...]]]:
    """Each check's name, what it holds the game to, and its codes. No limit means it is off."""

    def limit(value: float, words: str) -> str:
        return words.format(f"{round(value, 1):g}") if value else ""

    contrast = settings.min_contrast if settings.min_contrast > 1 else 0
    return [
        ("Fit", "text fits its box or column", ("text-overflow", "text-cut", "too-wide")),
        ("Type size", limit(settings.min_type_size, "at least {} pt"), ("small-type",)),
        (
            "Safe zone",
            limit(settings.safe_zone / MM, "{} mm inside the cut"),
            ("outside-safe-zone",),
        ),
        ("Contrast", limit(contrast, "at least {} to 1"), ("low-contrast",)),
        ("Overlaps", "no words collide or hide", ("text-collision", "text-hidden")),
        ("Letters, icons", "none missing", ("missing-glyph", "unknown-icon")),
        ("Pictures", "none missing", ("missing-picture", "bad-picture")),
        ("Resolution", limit(settings.min_ppi, "at least {} ppi"), ("low-resolution",)),
        ("Bleed", limit(settings.bleed / MM, "{} mm beyond the cut"), ("short-bleed",)),
        ("Fonts", "all embedded", ("unembedded-font",)),
        ("References", "links, cards and keywords", _REFERENCES),
        ("All else", "the cards’ data and the rest", ()),
    ]


_REFERENCES = (
    "broken-link",
    "unknown-card",
    "ambiguous-card",
    "unknown-keyword",
    "unexplained-keyword",
    "unknown-layer",
)


def _worst_severity(findings: Sequence[Finding]) -> Severity | None:
    return next(
        (kind for kind in s.SEVERITY_COLORS if any(f.severity == kind for f in findings)), None
    )


def draw_title(leaf: PageBuilder, title: str, what: str, findings: Sequence[Finding]) -> float:
    """Returns where the head ends."""
    x, y, width, _ = leaf.area
    worst = _worst_severity([finding for finding in findings if finding.severity != "note"])
    color = s.SEVERITY_COLORS[worst] if worst else s.PASSED_COLOR
    leaf.draw_text(
        "PROOF", Box(x, y, width, 5 * MM), s.SMALL._replace(size=9, weight=700, tracking=0.2)
    )
    leaf.draw_text(title, Box(x, y + 5 * MM, width, 14 * MM), s.HEADING._replace(size=28))
    band = Box(x, y + 23 * MM, width, 20 * MM)
    leaf.draw(rectangle(band, 2 * MM), color)
    words = Box(x + 6 * MM, band.y + 3.5 * MM, width - 12 * MM, 8 * MM)
    leaf.draw_text(verdict(findings), words, Style(size=17, weight=700, color=WHITE))
    below = words._replace(y=words.bottom, height=5 * MM)
    leaf.draw_text(f"Checked {what}", below, Style(size=10, color=WHITE))
    return band.bottom + 7 * MM


def draw_checks(
    leaf: PageBuilder, y: float, findings: Sequence[Finding], settings: ProofSettings
) -> float:
    checks, area = _checks(settings), leaf.area
    named = {code for _, _, codes in checks for code in codes}
    columns = 2 if area.width > 165 * MM else 1
    width, rows = (area.width - 8 * MM * (columns - 1)) / columns, len(checks) // columns
    y = _draw_heading(leaf, "Checks", y)
    for index, (name, limit, codes) in enumerate(checks):
        own = [f for f in findings if (f.code in codes if codes else f.code not in named)]
        worst = _worst_severity(own)
        color = s.SEVERITY_COLORS[worst] if worst else s.PASSED_COLOR if limit else s.MUTED_COLOR
        row = Box(
            area.x + index // rows * (width + 8 * MM),
            y + index % rows * _ROW_HEIGHT,
            width,
            _ROW_HEIGHT,
        )
        leaf.draw(ellipse(Box(row.x + 3, row.center[1], 0, 0).grow(2.6)), color)
        leaf.draw_text(name, row._replace(x=row.x + 11, width=24 * MM), s.BODY._replace(weight=600))
        spot = row._replace(x=row.x + 28 * MM, width=width - 42 * MM)
        leaf.draw_text(limit, spot, s.SMALL._replace(size=8.5))
        result = f"{len(own):,} found" if own else "passed" if limit else "off"
        leaf.draw_text(result, row, Style(size=8.5, weight=600, color=color), "right")
        leaf.draw_rule(row.x, row.bottom, width)
    return y + rows * _ROW_HEIGHT + 8 * MM


def _draw_heading(leaf: PageBuilder, words: str, y: float) -> float:
    leaf.draw_text(words, Box(leaf.area.x, y, leaf.area.width, 6 * MM), s.HEADING)
    leaf.draw_rule(leaf.area.x, y + 7 * MM, leaf.area.width)
    return y + 7 * MM


def draw_findings(
    leaf: PageBuilder, y: float, findings: Sequence[Finding], turn: Callable[[], PageBuilder]
) -> Mapping[int, tuple[PageBuilder, Box]]:
    """List the findings, calling `turn` for each further page. Returns each number's row."""
    area, rows = leaf.area, {}
    indent = s.badge_width(len(findings)) + 6
    x, width = area.x + indent, area.width - indent - 16 * MM
    for number, finding in enumerate(findings, 1):
        block, depth = leaf.wrap_text(finding.message[:_MAX_MESSAGE_LENGTH], width)
        height = depth + 20
        if y + height + (7 * MM if number == 1 else 0) > area.bottom:
            leaf = turn()
            y = _draw_heading(leaf, "Findings", area.y)
        elif number == 1:
            y = _draw_heading(leaf, "Findings", y)
        leaf.draw_badge(number, finding.severity, area.x, y + 4)
        kind = s.SMALL._replace(weight=700, color=s.SEVERITY_COLORS[finding.severity])
        leaf.draw_text(finding.severity.capitalize(), Box(x, y + 4, 34, s.BADGE_HEIGHT), kind)
        where = "  ·  ".join(filter(None, (str(finding.place), finding.code)))
        leaf.draw_text(where, Box(x + 34, y + 4, width - 34, s.BADGE_HEIGHT), s.SMALL)
        leaf.items.append(Item(block, Box(x, y + 15, width, depth)))
        rows[number] = leaf, Box(area.x, y, area.width, height)
        y += height
        leaf.draw_rule(area.x, y, area.width)
    return rows
