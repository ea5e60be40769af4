"""Compare pnp's drawing of SVGs with Chromium's: `python benchmarks/svg_fidelity.py [FOLDER]`.

Each SVG is placed on a page as on a card, and the page is drawn by PDFium and by Poppler. The
difference is the mean of all channels, out of 255. The worst ten are saved side by side, in the
order Chromium, PDFium, Poppler. It needs Chromium and `pdftoppm`.
"""

import base64
import io
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import Page, sync_playwright

from pnp import faces
from pnp.colors import Color
from pnp.files.lookup import Files
from pnp.geometry import Box, rectangle
from pnp.layout.art_library import ArtLibrary
from pnp.paint.raster import rasterize_pages, render_faces_pdf
from pnp.units import Size

ROOT = Path(__file__).resolve().parents[1]
WORST = ROOT / ".benchmark_cache" / "svg-worst.png"
SIDE = 600  # pixels
GROUND = Color(0.6, 0.6, 0.6)  # on which both white and black art show


def draw_three_ways(path: Path, library: ArtLibrary, browser: Page) -> list[Image.Image]:
    art = library.art(str(path))
    scale = SIDE / max(art.width, art.height)
    width, height = round(art.width * scale), round(art.height * scale)
    box = Box(0, 0, width, height)
    items = faces.Item(faces.Shape(rectangle(box), GROUND), box), faces.Item(faces.Image(art), box)
    pdf = render_faces_pdf([faces.Face(Size(width, height), items)], 72)
    poppler = subprocess.run(
        ["pdftoppm", "-r", "72", "-"], input=pdf, capture_output=True, check=True
    )
    link = f"data:image/svg+xml;base64,{base64.b64encode(path.read_bytes()).decode()}"
    browser.set_content(
        f'<body style="margin:0;background:{GROUND}">'
        f'<img src="{link}" width={width} height={height}>'
    )
    shot = browser.screenshot(clip={"x": 0, "y": 0, "width": width, "height": height})
    first, last = (Image.open(io.BytesIO(data)).convert("RGB") for data in (shot, poppler.stdout))
    return [first, *rasterize_pages(pdf, 72), last]


def main(folder: Path) -> None:
    library, results = ArtLibrary(Files(folder)), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for path in sorted(folder.rglob("*.svg")):
            first, *others = draw_three_ways(path, library, browser)
            means = [ImageStat.Stat(ImageChops.difference(first, each)).mean for each in others]
            results.append((*map(statistics.mean, means), path))
        results.sort(key=lambda result: -max(result[:2]))
        sheet = Image.new("RGB", (6 * SIDE, 5 * SIDE), "white")
        for number, (pdfium, poppler, path) in enumerate(results[:10]):
            print(f"{path.relative_to(folder)}: PDFium {pdfium:.2f}, Poppler {poppler:.2f}")
            for column, image in enumerate(draw_three_ways(path, library, browser)):
                sheet.paste(image, ((number % 2 * 3 + column) * SIDE, number // 2 * SIDE))
    for column, name in enumerate(("PDFium", "Poppler")):
        values = [result[column] for result in results]
        print(
            f"{name}, {len(values)} SVGs: mean {statistics.mean(values):.2f}, "
            f"worst {max(values):.2f}"
        )
    WORST.parent.mkdir(exist_ok=True)
    sheet.save(WORST)
    print(f"The worst ten are in {WORST}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else ROOT / "art").resolve())
