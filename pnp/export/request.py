"""The export request: all that a target is given to make its bundle from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pnp.export.prepare import add_plain_backs, share_equal_faces
from pnp.faces import Piece
from pnp.finding_codes import Severity
from pnp.findings import Finding, has_errors, make_finding, merge_findings, plural
from pnp.layout.draft_marks import mark_flaws
from pnp.paint.document import Document
from pnp.pieces import change_faces
from pnp.project.game import Game

MAX_COPIES = 5000  # where each copy is a file or an object of its own


class ExportRefused(Exception):
    """The request's findings hold an error, so nothing is to be exported."""


@dataclass(frozen=True)
class ExportRequest:
    """A game, the flags for its export, and the ways to get what the user selected from it.

    `select` lays out the selected cards and finds what is wrong. It gives them by the sections of
    `deck` if asked to, and otherwise all under None. `assemble` makes every document for a paper.
    `whole` says that the user selected nothing, and so means the whole game.
    """

    game: Game
    folder: Path
    select: Callable[[bool], tuple[Mapping[str | None, list[Piece]], list[Finding]]]
    assemble: Callable[[str], tuple[dict[str, Document], list[Finding]]]
    whole: bool
    deck: str
    dpi: float | None
    bleed: float
    round_corners: bool
    base_url: str | None
    draft: bool
    findings: list[Finding] = field(default_factory=list)

    def cards(self) -> list[Piece]:
        """Lay out the selected cards, and keep their findings."""
        sections, found = self.select(False)
        self.findings.extend(found)
        return sections[None]

    def approve(self, cards: Sequence[Piece], *more: Finding) -> list[Piece]:
        """Add the target's own findings, and make the cards ready; or raise `ExportRefused`."""
        self.findings.extend(more)
        if has_errors(merge_findings(self.findings, self.draft)):
            raise ExportRefused
        if not cards:
            self.findings.append(make_finding("no-cards", "there are no cards to export"))
            raise ExportRefused
        return self.finish(cards)

    def finish(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Mark a draft's flaws, and make equal faces one."""
        return share_equal_faces(change_faces(pieces, mark_flaws) if self.draft else pieces)

    def with_backs(self, cards: Sequence[Piece], severity: Severity) -> list[Piece]:
        """Give every card a back, for a target that takes only cards; and note what is left out."""
        cards, bare = add_plain_backs(cards, self.game.title, self.game.fonts, severity)
        self.findings.extend(bare)
        if count := sum(1 for c in self.game.ruleset.components if c.count and self.whole):
            message = f"{plural(count, 'component')} left out; --to png exports them as pictures"
            self.findings.append(make_finding("left-out", message))
        return cards


def check_copy_limit(cards: Sequence[Piece]) -> list[Finding]:
    copies = sum(card.count for card in cards)
    message = f"there are {copies:,} copies, and the most is {MAX_COPIES:,}; check the quantities"
    return [make_finding("too-large", message)] if copies > MAX_COPIES else []
