"""Proof PDFs of 25, 100 and 400 pages: `python benchmarks/proof_pdf.py`.

Each A4 page has 500 words and a photograph of its own at 300 ppi. It fails if 100 pages take
400 MB, or if a page of the longest takes half as long again as one of the 100.
"""

import io
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import reportlab
from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

PAGES = (25, 100, 400)
MAX_MEGABYTES = 400
WORDS = "each player draws five cards from their deck and then recieves one coin per turn"


def make_pdf(path: Path, pages: int) -> None:
    rng, words = random.Random(1), WORDS.split()
    rl_config.useA85 = 0
    pdfmetrics.registerFont(ttfonts.TTFont("Vera", f"{reportlab.__path__[0]}/fonts/Vera.ttf"))
    canvas = Canvas(str(path), initialFontName="Vera", initialFontSize=10)
    for _ in range(pages):
        photo = Image.frombytes("RGB", (150, 90), rng.randbytes(150 * 90 * 3)).resize((1500, 900))
        photo.save(jpeg := io.BytesIO(), "JPEG", quality=90)
        canvas.drawImage(ImageReader(jpeg), 60, 580, 360, 216)
        for line in range(40):
            canvas.drawString(60, 550 - 12 * line, " ".join(rng.sample(words, 12)) + ".")
        canvas.showPage()
    canvas.save()


def measure(path: Path) -> tuple[float, float]:
    """Give the seconds of processor time, and the peak megabytes."""
    command = [sys.executable, "-m", "pnp", "proof", path, "--for", "press"]
    command += ["-o", path.with_name("proof.pdf")]
    process, seconds, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0.0, 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
            seconds = sum(process.cpu_times()[:4])
        time.sleep(0.05)
    if process.returncode:
        sys.exit(f"the proof of {path.name} failed")
    return seconds, peak / 10**6


def main() -> None:
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        for pages in PAGES:
            make_pdf(path := Path(folder, f"{pages}.pdf"), pages)
            seconds, peak = results[pages] = measure(path)
            size = path.stat().st_size / 10**6
            print(f"{pages} pages, {size:.0f} MB: {seconds:.1f} s, {peak:.0f} MB", flush=True)
    if results[100][1] >= MAX_MEGABYTES or results[400][0] > 1.5 * 4 * results[100][0]:
        sys.exit("over the limit")


if __name__ == "__main__":
    main()
