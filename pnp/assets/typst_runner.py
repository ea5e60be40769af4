"""Run Typst on files in memory. As a script, it takes them pickled and writes the PDF."""

import pickle
import sys
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _no_fonts() -> Any:
    import typst

    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)


def compile_pdf(files: Any, fonts: Sequence[bytes]) -> bytes:
    """The PDF that Typst makes of these files, given these font files."""
    import typst

    if not fonts:
        return bytes(typst.compile(files, font_paths=_no_fonts(), pdf_tags=False))
    with tempfile.TemporaryDirectory(prefix="pnp-", ignore_cleanup_errors=True) as folder:
        for number, font in enumerate(fonts):
            Path(folder, f"{number}.ttf").write_bytes(font)
        book = typst.Fonts(False, False, [folder])
        return bytes(typst.compile(files, font_paths=book, pdf_tags=False))


if __name__ == "__main__":
    sys.stdout.buffer.write(compile_pdf(*pickle.load(sys.stdin.buffer)))
