"""Draw the pictures in pieces.md with pnp itself: `python docs/make_piece_pictures.py`."""

import tempfile
from pathlib import Path

import pypdfium2
from make_pictures import ROOT, arrange_images, save
from PIL import Image

from pnp import Project


def draw_sheets(dpi: int, *components: str) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sheets.pdf")
        report = Project(ROOT).sheets("lantern-isles", path, component=components)
        if not report.ok:
            raise SystemExit("\n".join(finding.message for finding in report.findings))
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            return [page.render(scale=dpi / 72).to_pil().convert("RGB") for page in document]


def main() -> None:
    sheets = draw_sheets(76, "Isle tiles", "Boats", "Lanterns", "Oil drops", "Tide die")
    save("pieces.jpg", arrange_images([sheets]))
    save("board-sheets.jpg", arrange_images([draw_sheets(42, "Board")]))


if __name__ == "__main__":
    main()
