"""Convert an SVG that needs nothing outside it to a PDF of one page, with Typst's converter."""

import tempfile
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import Any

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
    """Convert in a thread, which Ctrl-C and the time limit needn't wait for."""
    outcome = Future[bytes]()

    def run() -> None:
        try:
            outcome.set_result(_compile(files, fonts))
        except BaseException as failure:  # a Rust panic is no Exception
            reason = str(failure).partition("\n")[0][:200]
            message = f"{name} can't be drawn ({reason}); save it again as plain SVG or PNG"
            outcome.set_exception(InputError("bad-picture", message))

    threading.Thread(target=run, daemon=True).start()
    try:
        return outcome.result(_MAX_SECONDS)
    except TimeoutError:
        message = f"{name} takes over {_MAX_SECONDS} seconds to draw; save it as a PNG"
        raise InputError("too-large", message) from None


@cache
def _no_fonts() -> Any:
    import typst

    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)


def _compile(files: Any, fonts: Sequence[bytes]) -> bytes:
    import typst

    if not fonts:
        return bytes(typst.compile(files, font_paths=_no_fonts(), pdf_tags=False))
    with tempfile.TemporaryDirectory(prefix="pnp-", ignore_cleanup_errors=True) as folder:
        for number, font in enumerate(fonts):
            Path(folder, f"{number}.ttf").write_bytes(font)
        book = typst.Fonts(False, False, [folder])
        return bytes(typst.compile(files, font_paths=book, pdf_tags=False))
