"""Draw the proof's first pages: the verdict, the checks and the numbered findings."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from pnp.colors import WHITE, Color
from pnp.faces import Item
from pnp.findings import Finding, join_words, plural
from pnp.geometry import Box, ellipse, rectangle
from pnp.proof import page_style as s
from pnp.proof.checks import CHECKS, ProofCheck
from pnp.proof.model import ProofFace
from pnp.proof.page_style import PageBuilder
from pnp.proof.settings import ProofSettings
from pnp.text.model import Style
from pnp.units import MM

_ROW_HEIGHT = 6.6 * MM
_MAX_MESSAGE_LENGTH = 900


def verdict(findings: Sequence[Finding]) -> str:
    """Whether the game is ready to print, in words."""
    counts = Counter(finding.severity for finding in findings)
    found = join_words(plural(counts[kind], kind) for kind in ("error", "warning") if counts[kind])
    if counts["error"]:
        return f"Not ready to print: {found}"
    return f"Printable, with {found}" if found else "Ready to print"


def describe_faces(faces: Sequence[ProofFace]) -> str:
    """Count the faces in words, such as `54 cards, 1 back and 12 pages`."""
    kinds = Counter(face.kind for face in faces if not face.is_reverse)
    return join_words(plural(count, kind) for kind, count in kinds.items()) or "nothing"


def _severity_color(findings: Iterable[Finding]) -> Color | None:
    """The colour of the worst finding, if there is one."""
    found = {finding.severity for finding in findings}
    return next((color for kind, color in s.SEVERITY_COLORS.items() if kind in found), None)


def draw_title(page: PageBuilder, title: str, what: str, findings: Sequence[Finding]) -> float:
    """Draw the title and the verdict. Returns the y at which the next part starts."""
    x, y, width, _ = page.area
    color = _severity_color(f for f in findings if f.severity != "note") or s.PASSED_COLOR
    label = s.SMALL._replace(size=9, weight=700, tracking=0.2)
    page.draw_text("PROOF", Box(x, y, width, 5 * MM), label)
    page.draw_text(title, Box(x, y + 5 * MM, width, 14 * MM), s.HEADING._replace(size=28))
    band = Box(x, y + 23 * MM, width, 20 * MM)
    page.draw(rectangle(band, 2 * MM), color)
    words = Box(x + 6 * MM, band.y + 3.5 * MM, width - 12 * MM, 8 * MM)
    page.draw_text(verdict(findings), words, Style(size=17, weight=700, color=WHITE))
    below = words._replace(y=words.bottom, height=5 * MM)
    page.draw_text(f"Checked {what}", below, Style(size=10, color=WHITE))
    return band.bottom + 7 * MM


def draw_checks(
    page: PageBuilder,
    y: float,
    findings: Sequence[Finding],
    settings: ProofSettings,
    checks: Sequence[ProofCheck] | None,
) -> float:
    """Draw a row for each check, by default a game's. Returns the y of the next part."""
    checks = checks or CHECKS
    area, named = page.area, {code for check in checks for code in check.codes.split()}
    width, rows = (area.width - 8 * MM) / 2, (len(checks) + 1) // 2
    y = _draw_heading(page, "Checks", y)
    for index, check in enumerate(checks):
        codes, limit = check.codes.split(), check.limit(settings)
        own = [f for f in findings if (f.code in codes if codes else f.code not in named)]
        color = _severity_color(own) or (s.PASSED_COLOR if limit else s.MUTED_COLOR)
        x = area.x + index // rows * (width + 8 * MM)
        row = Box(x, y + index % rows * _ROW_HEIGHT, width, _ROW_HEIGHT)
        page.draw(ellipse(Box(row.x + 3, row.center[1], 0, 0).grow(2.6)), color)
        title = row._replace(x=x + 11, width=24 * MM)
        page.draw_text(check.title, title, s.BODY._replace(weight=600))
        aim = row._replace(x=x + 28 * MM, width=width - 42 * MM)
        words = check.aim.format(f"{round(limit, 1):g}") if limit else ""
        page.draw_text(words, aim, s.SMALL._replace(size=8.5))
        result = f"{len(own):,} found" if own else "passed" if limit else "off"
        page.draw_text(result, row, Style(size=8.5, weight=600, color=color), "right")
        page.draw_rule(row.x, row.bottom, width)
    return y + rows * _ROW_HEIGHT + 8 * MM


def _draw_heading(page: PageBuilder, words: str, y: float) -> float:
    page.draw_text(words, Box(page.area.x, y, page.area.width, 6 * MM), s.HEADING)
    page.draw_rule(page.area.x, y + 7 * MM, page.area.width)
    return y + 7 * MM


def draw_findings(
    page: PageBuilder, y: float, findings: Sequence[Finding], add_page: Callable[[], PageBuilder]
) -> list[tuple[PageBuilder, Box]]:
    """List the findings, adding pages as needed. Returns each one's page and row."""
    area, rows = page.area, []
    indent = s.badge_width(len(findings)) + 6
    x, width = area.x + indent, area.width - indent - 16 * MM
    for number, finding in enumerate(findings, 1):
        block, depth = page.wrap_text(finding.message[:_MAX_MESSAGE_LENGTH], width)
        height = depth + 20
        if y + height + (7 * MM if number == 1 else 0) > area.bottom:
            page = add_page()
            y = _draw_heading(page, "Findings", area.y)
        elif number == 1:
            y = _draw_heading(page, "Findings", y)
        page.draw_badge(number, finding.severity, area.x, y + 4)
        kind = s.SMALL._replace(weight=700, color=s.SEVERITY_COLORS[finding.severity])
        page.draw_text(finding.severity.capitalize(), Box(x, y + 4, 34, s.BADGE_HEIGHT), kind)
        where = "  ·  ".join(filter(None, (str(finding.place), finding.code)))
        page.draw_text(where, Box(x + 34, y + 4, width - 34, s.BADGE_HEIGHT), s.SMALL)
        page.items.append(Item(block, Box(x, y + 15, width, depth)))
        rows.append((page, Box(area.x, y, area.width, height)))
        y += height
        page.draw_rule(area.x, y, area.width)
    return rows
