"""Convert an SVG that needs nothing outside it to a PDF of one page, with Typst's converter."""

import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future

from pnp.assets import typst_runner
from pnp.files.cache import cached, digest
from pnp.findings import InputError

FILTER_PIXELS_PER_POINT = 4  # at which the converter draws a filter's region

_MAX_SECONDS = 30
_DOCUMENT = """\
#set document(date: none)
#set page(width: {}pt, height: {}pt, margin: 0pt, fill: none)
#image("art.svg", width: 100%, height: 100%, fit: "stretch")
"""


def convert_svg(
    svg: bytes, name: str, page: tuple[float, float], fonts: Sequence[bytes] = ()
) -> bytes:
    """Convert the SVG, stretched over a page of this size. It may use only these `fonts`."""
    files = {
        "main.typ": _DOCUMENT.format(*(f"{side:.3f}" for side in page)).encode(),
        "art.svg": svg,
    }
    return cached("svg", digest(*files.values(), *fonts), lambda: _convert(files, fonts, name))


def _convert(files: dict[str, bytes], fonts: Sequence[bytes], name: str) -> bytes:
    run = _run_in_process if b"filter=" in files["art.svg"] else _run_in_thread
    try:
        return run(files, fonts)
    except (TimeoutError, subprocess.TimeoutExpired):
        message = f"{name} takes over {_MAX_SECONDS} seconds to draw; save it as a PNG"
        raise InputError("too-large", message) from None
    except RuntimeError as failure:
        reason = str(failure).partition("\n")[0][:200]
        message = f"{name} can't be drawn ({reason}); save it again as plain SVG or PNG"
        raise InputError("bad-picture", message) from None


def _run_in_process(files: dict[str, bytes], fonts: Sequence[bytes]) -> bytes:
    """Convert in a process of its own, as a filter that goes wrong ends the process."""
    command, given = [sys.executable, "-P", typst_runner.__file__], pickle.dumps((files, fonts))
    done = subprocess.run(
        command, input=given, capture_output=True, timeout=_MAX_SECONDS, check=False
    )
    if done.returncode:
        raise RuntimeError("the converter fails on it, perhaps on a filter")
    return done.stdout


def _run_in_thread(files: dict[str, bytes], fonts: Sequence[bytes]) -> bytes:
    """Convert in a thread, which Ctrl-C and the time limit needn't wait for."""
    outcome = Future[bytes]()

    def run() -> None:
        try:
            outcome.set_result(typst_runner.compile_pdf(files, fonts))
        except BaseException as failure:  # a Rust panic is no Exception
            outcome.set_exception(RuntimeError(failure))

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(_MAX_SECONDS)
