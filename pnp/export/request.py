"""The export request: all that a target is given to make its bundle from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.decks.wording import name_section
from pnp.export.prepare import add_plain_backs, share_equal_faces
from pnp.faces import Piece
from pnp.finding_codes import Severity
from pnp.findings import Finding, PnpError, has_errors, make_finding, merge_findings, plural
from pnp.layout.draft_marks import mark_flaws
from pnp.paint.document import Document
from pnp.pieces import change_faces, piece_findings
from pnp.project.game import Game

if TYPE_CHECKING:
    from pnp.books.rulebook import Book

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
    components_named: Callable[[], list[Piece]] = list
    quantities: bool = False
    profile: str | None = None
    x1a: bool = False
    findings: list[Finding] = field(default_factory=list)

    def cards(self) -> list[Piece]:
        """Lay out the selected cards, and keep their findings."""
        sections, found = self.select(False)
        self.findings.extend(found)
        return sections[None]

    @property
    def title(self) -> str:
        return f"{self.game.title} {self.deck}" if self.deck else self.game.title

    def stacks(self) -> dict[str, list[Piece]]:
        """Lay out the selected cards, by the name of the stack that each starts in on a table."""
        sections, found = self.select(True)
        self.findings.extend(found)
        stacks: dict[str, list[Piece]] = {}
        for section, pieces in sections.items():
            for piece in pieces:
                part = section and name_section(section, self.game.messages)
                name = ": ".join(filter(None, (self.title, part, piece.pile)))
                stacks.setdefault(name, []).append(piece)
        return stacks

    def components(self) -> list[Piece]:
        """Lay out the selected components, or all of a whole game, and keep their findings."""
        files = self.game.faces_with(self.bleed).components() if self.whole else {}
        pieces = [piece for group in files.values() for piece in group] + self.components_named()
        self.findings.extend(piece_findings(pieces))
        return pieces

    def rulebook(self, bleed: float = 0) -> "Book | None":
        """Typeset a whole game's rulebook. One with errors is left out, with a warning."""
        from pnp.project import books

        game = self.game
        if not (self.whole and game.in_project and books.has_manuscript(game, books.RULEBOOK)):
            return None
        try:
            settings = game.ruleset.rulebook.model_copy(update={"bleed": bleed} if bleed else {})
            book = books.typeset_rulebook(game, settings=settings)
            faults = [finding for finding in book.findings if finding.severity == "error"]
        except PnpError as failure:
            book, faults = None, list(failure.findings)
        for fault in faults[:1]:
            message = f"the rulebook is left out: {fault.message}"
            self.findings.append(make_finding("left-out", message, fault.place, "warning"))
        return None if faults else book

    @staticmethod
    def counts(pieces: Sequence[Piece]) -> list[dict[str, object]]:
        """List the pieces for a manifest."""
        return [
            {
                "name": piece.name,
                "count": piece.count,
                **({"pile": piece.pile} if piece.pile else {}),
            }
            for piece in pieces
        ]

    def approve(
        self, cards: Sequence[Piece], *more: Finding, others: Sequence[Piece] = ()
    ) -> list[Piece]:
        """Add the target's own findings, and make the cards ready; or raise `ExportRefused`."""
        self.findings.extend(more)
        if has_errors(merge_findings(self.findings, self.draft)):
            raise ExportRefused
        if not (cards or others):
            self.findings.append(make_finding("no-cards", "there are no cards to export"))
            raise ExportRefused
        return self.finish(cards)

    def finish(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Mark a draft's flaws, and make equal faces one."""
        return share_equal_faces(change_faces(pieces, mark_flaws) if self.draft else pieces)

    def note_components_left_out(self) -> None:
        if count := sum(1 for c in self.game.ruleset.components if c.count and self.whole):
            message = f"{plural(count, 'component')} left out; --to png exports them as pictures"
            self.findings.append(make_finding("left-out", message))

    def with_backs(self, cards: Sequence[Piece], severity: Severity) -> list[Piece]:
        """Give every card a back, for a target that needs one."""
        cards, bare = add_plain_backs(cards, self.game.title, self.game.fonts, severity)
        self.findings.extend(bare)
        return cards


def check_copy_limit(cards: Sequence[Piece]) -> list[Finding]:
    copies = sum(card.count for card in cards)
    message = f"there are {copies:,} copies, and the most is {MAX_COPIES:,}; check the quantities"
    return [make_finding("too-large", message)] if copies > MAX_COPIES else []
