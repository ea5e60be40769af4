"""`pnp proof FILE.pdf`: checking a PDF from any program."""

from dataclasses import replace
from pathlib import Path

from pnp.findings import Place, PnpError, job_error, plural
from pnp.jobs.outputs import display_path, require_pdf_path, write_pdf
from pnp.jobs.report import Report
from pnp.project.game import Game
from pnp.project.game_facts import collect_game_facts
from pnp.proof.document import build_proof_document
from pnp.proof.face_spelling import OWN_WORD_HINT
from pnp.proof.grouping import GroupedFinding
from pnp.proof.pdf.changes import compare_versions
from pnp.proof.pdf.count_checks import check_counts
from pnp.proof.pdf.links import check_page_references
from pnp.proof.pdf.marking import fold_faults, list_checks, make_page_face
from pnp.proof.pdf.model import PageFault
from pnp.proof.pdf.name_checks import check_keywords, check_names
from pnp.proof.pdf.page_checks import check_pages, is_book
from pnp.proof.pdf.purposes import find_purpose
from pnp.proof.pdf.reading import ReadPdf, read_pdf
from pnp.proof.pdf.word_checks import check_words
from pnp.proof.settings import ProofSettings
from pnp.proof.summary import verdict
from pnp.text.library import FontLibrary
from pnp.units import PAPERS


def proof_pdf(
    path: Path,
    output: Path | None = None,
    *,
    purpose: str = "home",
    game: Game | None = None,
    against: Path | None = None,
    strict: bool = False,
    label: str | None = None,
) -> Report:
    """Check a PDF and write its marked-up proof, by default as `output/<name>/proof.pdf`.

    `purpose` is a choice of `--for`. Findings name the file as `label`, or else as its path.
    """
    label, limits = label or str(path), find_purpose(purpose)
    output = require_pdf_path(output or Path.cwd() / "output" / path.stem / "proof.pdf")
    if output.resolve() in (each.resolve() for each in (path, against) if each):
        message = "the proof would replace the PDF that it checks; give -o another name"
        raise job_error("bad-option", message, Place(str(output)))
    if game and (errors := [found for found in game.cards.findings if found.severity == "error"]):
        raise PnpError(*errors)  # the names and counts of such cards can't be trusted
    read = read_pdf(path, label, limits)
    pages = read.pages
    faults = [*read.faults, *check_pages(pages, limits), *check_page_references(pages)]
    faults += _check_wording(read, game)
    if against:
        old = read_pdf(against, display_path(against), find_purpose("home"))
        faults += compare_versions(old.pages, pages)
    faces = [make_page_face(page) for page in pages]
    entries = fold_faults(faults, pages, faces, label)
    for index, (found, spots) in enumerate(entries):
        if strict and found.severity == "warning":
            entries[index] = GroupedFinding(replace(found, severity="error"), spots)
    checks = list_checks(limits, is_book(pages, limits), bool(game), bool(against))
    guides = ProofSettings().model_copy(update={"safe_zone": limits.safe_zone})
    paper, fonts = game.ruleset.paper if game else PAPERS["a4"], FontLibrary()
    document = build_proof_document(Path(label).name, faces, entries, guides, paper, fonts, checks)
    findings = tuple(entry.finding for entry in entries)
    checked = f"{label}: checked {plural(len(pages), 'page')} for {limits.title}"
    summary = (f"{checked}. {verdict(findings)}.", write_pdf(output, document))
    return Report(findings, (output,), summary=summary)


def _check_wording(read: ReadPdf, game: Game | None) -> list[PageFault]:
    pages = read.pages
    if not game:
        return list(check_words(pages, read.language, (), ""))
    facts, language = collect_game_facts(game), game.ruleset.language or read.language
    near_misses = list(check_names(pages, facts, language))
    reported = [str(fault.cause) for fault in near_misses]  # these aren't misspellings as well
    words = check_words(pages, language, [*facts.own_words, *reported], OWN_WORD_HINT)
    spelling = game.ruleset.proof.spelling
    kept = (fault for fault in words if spelling or fault.code == "doubled-word")
    return [*near_misses, *check_keywords(pages, facts), *check_counts(pages, facts), *kept]
