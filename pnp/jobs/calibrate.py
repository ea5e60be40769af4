"""`pnp calibrate`: printing the calibration sheet, and saving what was read from it."""

from collections.abc import Sequence
from pathlib import Path

from pnp.findings import option_error
from pnp.jobs.options import parse_paper_option
from pnp.jobs.outputs import require_pdf_path, write_pdf
from pnp.jobs.report import Report
from pnp.press.calibration import draw_calibration_sheet, from_readings
from pnp.press.paper import Flip
from pnp.press.printers import save_printer
from pnp.text.library import FontLibrary


def calibrate(
    output: Path | None,
    printer: str | None,
    reading: Sequence[float] | None,
    paper: str | None,
    flip: Flip,
) -> Report:
    if printer and reading:
        save_printer(printer, from_readings(reading, parse_paper_option(paper), flip))
        return Report(summary=(f"Saved. Add --printer {printer} when you print backs.",))
    if printer or reading:
        raise option_error("to save a measurement give both --printer NAME and --reading A B C")
    path = require_pdf_path(output or Path("output", "calibration.pdf"))
    line = write_pdf(path, draw_calibration_sheet(parse_paper_option(paper), flip, FontLibrary()))
    advice = "Print it on both sides at 100%; the sheet says what to do next."
    return Report(files=(path,), summary=(line, advice))
