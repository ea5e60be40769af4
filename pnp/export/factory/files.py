"""A factory's file as pages and a description, and the bundle of several."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pnp.export.bundle import Bundle, FileStream
from pnp.export.prepare import size_in_mm
from pnp.export.request import ExportRequest
from pnp.findings import plural
from pnp.inks.pdfx import STANDARDS
from pnp.inks.press_pdf import PressPage, PressSetup, render_press_pdf
from pnp.slugs import export_stem
from pnp.units import MM, Size


class FactoryFile(NamedTuple):
    """A PDF to make. `about` says what it holds, in the words of the specification sheet."""

    stem: str
    pages: Sequence[PressPage]
    about: str


def describe_size(size: Sequence[float]) -> str:
    return " x ".join(f"{round(side / MM, 1):g}" for side in size) + " mm"


def size_stem(size: Size) -> str:
    return "x".join(f"{side / MM:.0f}" for side in size)


def name_files(files: Sequence[FactoryFile]) -> dict[str, FactoryFile]:
    """Give each file a name that no other has."""
    named: dict[str, FactoryFile] = {}
    for file in files:
        stem = export_stem(file.stem)
        names = (f"{stem}{f'-{n}' * (n > 1)}.pdf" for n in range(1, len(files) + 1))
        named[next(name for name in names if name not in named)] = file
    return named


def bundle_files(
    request: ExportRequest, files: Mapping[str, FactoryFile], setup: PressSetup
) -> Bundle:
    def render() -> FileStream:
        for name, file in files.items():
            title = f"{request.title}: {file.stem}"
            pdf, findings = render_press_pdf(name, title, file.pages, setup)
            request.findings.extend(findings)
            yield name, pdf

    listing = {
        "standard": STANDARDS[setup.standard],
        "profile": setup.profile.description,
        "ink_limit": setup.profile.ink_limit,
        "bleed": round(setup.bleed / MM, 3),
        "dpi": setup.dpi,
        "contents": [
            {
                "file": name,
                "pages": len(file.pages),
                "size": size_in_mm(file.pages[0].face.size),
                "about": file.about,
            }
            for name, file in files.items()
        ],
    }
    lines = (f"{n}: {plural(len(f.pages), 'page')}; {f.about}" for n, f in files.items())
    return Bundle(render(), listing, (), tuple(lines))
