"""Draw the picture of docs/proof-pdf.md again: `python docs/make_proof_picture.py`."""

import tempfile
from pathlib import Path

import pypdfium2
import typst
from PIL import Image

from pnp.jobs.proof_pdf import proof_pdf

RULES = """
#set page(paper: "a5")
#set text(size: 15pt)
= Setting up
Each player takes a deck. Shuffle the the deck, and draw five cards.

You recieve two coins. The youngest player goes first.
= Winning
The first to score ten points wins. For ties, see page 12.

#text(size: 4pt)[Copyright by the designer. All rights reserved.]
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rules, proof = Path(folder, "rules.pdf"), Path(folder, "proof.pdf")
        rules.write_bytes(typst.compile(RULES.encode()))
        proof_pdf(rules, proof, label="rules.pdf")
        with pypdfium2.PdfDocument(proof.read_bytes()) as document:
            summary, page = (each.render(1.4).to_pil() for each in document)
    picture = Image.new("RGB", (summary.width * 8 // 5, summary.height * 2 // 3), "white")
    picture.paste(summary)
    picture.paste(page, (summary.width, 0))
    picture.save(Path(__file__).parent / "pictures" / "proof-pdf.png", optimize=True)


if __name__ == "__main__":
    main()
