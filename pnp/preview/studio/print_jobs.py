"""The commands that the Print view runs, each with its options."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from pnp.findings import job_error
from pnp.jobs.options import CardSelection, PrintOptions
from pnp.jobs.report import Report
from pnp.press.options import Layout, Marks
from pnp.press.paper import Flip
from pnp.preview.card_choice import PASTED_LABEL, DeckRequest
from pnp.project.decks import DeckData
from pnp.project.game import Game
from pnp.project.workspace import Workspace
from pnp.settings.model import Model

Paper = Literal["a4", "letter", "a3", "legal", "tabloid", "a5"] | None
Millimetres = Annotated[float, Field(ge=0, le=100)] | None

_CHOICE = {"only", "pile", "component", "deck"}  # the options that say what to print


class JobContext(NamedTuple):
    """The game that a job is for, read afresh, and the deck list that the page holds."""

    workspace: Workspace
    name: str
    open_game: Callable[[], Game]
    deck: DeckRequest | None
    dropped: Sequence[tuple[str, bytes]] = ()  # the last PDFs' names and bytes, the newest first

    def selection(
        self, only: str | None, use_deck: bool, pile: str | None = None, piece: str | None = None
    ) -> CardSelection:
        deck = self.deck if use_deck else None
        if use_deck and not deck:
            raise job_error("empty-deck", "there is no deck list yet; write one in the Deck view")
        data = DeckData(PASTED_LABEL, deck.text.encode("utf-8", "replace")) if deck else None
        tests, piles, pieces = ((text,) if text else () for text in (only, pile, piece))
        return CardSelection(
            tests, data, deck.format if deck else None, piles=piles, components=pieces
        )


class BuildJob(Model):
    """Everything: the cards, pieces, rulebook and box, ready to print."""

    paper: Paper = None
    draft: bool = False
    compact: bool = False
    all_languages: bool = False

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.build import build

        options = PrintOptions(self.paper, draft=self.draft, compact=self.compact)
        language = None if self.all_languages else context.workspace.language
        if not (self.all_languages or language):
            ruleset = context.open_game().ruleset
            language = ruleset.languages[0] if ruleset.translations else None
        return build(replace(context.workspace, language=language), [context.name], options)


class SheetsJob(Model):
    """Card sheets, in the layout that suits your printer."""

    paper: Paper = None
    layout: Layout = "fronts"
    flip: Flip = "long"
    only: str | None = None
    pile: str | None = None
    component: str | None = None
    deck: bool = False
    printer: str | None = None
    marks: Marks = "corners"
    gap: Millimetres = None
    bleed: Millimetres = None
    margin: Millimetres = None
    ink_saver: bool = False
    draft: bool = False
    compact: bool = False

    def arguments(self, context: JobContext) -> tuple[Game, None, CardSelection, PrintOptions]:
        options = PrintOptions(**self.model_dump(exclude=_CHOICE))
        selection = context.selection(self.only, self.deck, self.pile, self.component)
        return context.open_game(), None, selection, options

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.sheets import make_sheets

        return make_sheets(*self.arguments(context))


class ReprintsJob(SheetsJob):
    """Just the cards that have changed since you last marked them as printed."""

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.changed_sheets import make_changed_sheets

        return make_changed_sheets(*self.arguments(context))


class PrintedJob(Model):
    """Record that the cards are on paper as they now are, for later reprints."""

    draft: bool = False

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.printed import record_printed

        return record_printed(context.open_game(), self.draft)


class ProofJob(Model):
    """Check everything before you spend ink, and see each fault marked."""

    strict: bool = False

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.proof import proof_game

        return proof_game(context.open_game(), None, self.strict)


class PdfProofJob(Model):
    """Check a rulebook that was made in another program. Drop its PDF on this page first."""

    printed_by: Literal["home", "booklet", "drivethru", "press"] = "home"
    compare_with_this_game: bool = True
    compare_with_the_pdf_before: bool = False

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.outputs import game_output_path
        from pnp.jobs.proof_pdf import proof_pdf

        wanted = 1 + self.compare_with_the_pdf_before
        if len(context.dropped) < wanted:
            which = "the old PDF and then the new one" if wanted > 1 else "a PDF"
            raise job_error("missing-file", f"drop {which} on this page first")
        game = context.open_game()
        with TemporaryDirectory() as folder:
            paths = []
            for number, (name, data) in enumerate(context.dropped[:wanted]):
                (home := Path(folder, str(number))).mkdir()
                (home / name).write_bytes(data)
                paths.append(home / name)
            return proof_pdf(
                paths[0],
                game_output_path(game, "pdf-proof.pdf"),
                purpose=self.printed_by,
                game=game if self.compare_with_this_game else None,
                against=paths[1] if wanted > 1 else None,
                label=paths[0].name,
            )


class RulebookJob(Model):
    """The rulebook, as pages or as a booklet to fold."""

    booklet: bool = False
    paper: Paper = None
    bleed: Millimetres = None

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.rulebook import RulebookOptions, make_rulebook

        options = RulebookOptions(self.booklet, self.paper, bleed=self.bleed)
        return make_rulebook(context.workspace, context.name, None, options)


class BoxJob(Model):
    """A tuck box to cut and fold, or a box with a lid that holds everything."""

    paper: Paper = None
    cards: int | None = None
    sleeved: bool = False
    lid: bool = False
    deck: bool = False

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.box import make_box

        selection = context.selection(None, self.deck)
        return make_box(
            context.open_game(), None, selection, self.paper, self.cards, self.sleeved, self.lid
        )


class CalibrationJob(Model):
    """Line up fronts and backs. Print this sheet, then enter its three numbers and a name."""

    paper: Paper = None
    flip: Flip = "long"
    printer: str | None = None
    reading: tuple[float, float, float] | None = None

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.calibrate import calibrate

        path = None if self.reading else context.open_game().output / "calibration.pdf"
        return calibrate(path, self.printer, self.reading, self.paper, self.flip)


class ExportJob(Model):
    """Pictures, a virtual table, a print service's or a factory's files, or a kit to publish."""

    to: Literal[
        "png",
        "pages",
        "tts",
        "vtt",
        "screentop",
        "tgc",
        "mpc",
        "drivethru",
        "press",
        "cricut",
        "kit",
    ] = "png"
    only: str | None = None
    pile: str | None = None
    component: str | None = None
    deck: bool = False
    dpi: float | None = None
    bleed: Millimetres = None
    round_corners: bool = False
    base_url: str | None = None
    quantities: bool = False
    profile: Literal["fogra39", "swop"] | None = None
    x1a: bool = False
    draft: bool = False

    def run(self, context: JobContext) -> Report:
        from pnp.jobs.export import export

        selection = context.selection(self.only, self.deck, self.pile, self.component)
        flags = self.model_dump(exclude={"to", *_CHOICE})
        return export(context.open_game(), self.to, None, selection, **flags)


JOBS: dict[str, Any] = {
    "build": BuildJob,
    "sheets": SheetsJob,
    "reprints": ReprintsJob,
    "printed": PrintedJob,
    "proof": ProofJob,
    "pdf": PdfProofJob,
    "rulebook": RulebookJob,
    "box": BoxJob,
    "calibration": CalibrationJob,
    "export": ExportJob,
}
LONE_JOBS = ("sheets", "box", "calibration", "export")  # those that need no project
