"""Draw the benchmark's cards with Typst: `sheets` or `png`. Run it in the workload's folder.

Typst reads no workbook, so it is given cards.csv. Its text shrinks to fit, as pnp's does, but it
checks nothing, and draws no bleed or marks.
"""

import sys

import typst

CARDS = """
#let put(left, top, content) = place(dx: left * 1mm, dy: top * 1mm, content)
#let white-panel(top, height) = put(3.5, top, rect(
  width: 56.5mm, height: height * 1mm, radius: 2mm, fill: white))
#let shrunk(width, height, largest, smallest, words) = context {
  let set-at(size) = block(width: width * 1mm, text(size * 1pt, words))
  let size = largest
  while size > smallest and measure(set-at(size)).height > height * 1mm { size -= 0.25 }
  set-at(size)
}
#let at-right(width, words) = block(width: width * 1mm, align(right, text(11pt, words)))
#let faces = csv("cards.csv", row-type: dictionary).map(row => box(
  width: 63.5mm, height: 88.9mm, fill: rgb(row.Color), {
    white-panel(3.5, 7.5)
    white-panel(52, 33.4)
    put(3.5, 12.5, image(row.Art, width: 56.5mm, height: 37.7mm, fit: "cover"))
    put(5, 5.5, shrunk(46, 6, 11, 7, row.Name))
    put(52, 5.5, at-right(6.5, row.Cost))
    put(5, 53.5, shrunk(53.5, 25, 8.5, 6, row.Rules))
    put(44, 79, at-right(14.5, row.Might + "/" + row.Guard))
  }))
"""
JOBS = {
    "sheets": (
        "#page(margin: (x: 9.75mm, y: 15.15mm), grid(columns: 3, ..faces))",
        {"output": "output/typst.pdf"},
    ),
    "png": (
        "#for face in faces { page(width: 63.5mm, height: 88.9mm, margin: 0pt, face) }",
        {"output": "output/typst-{p}.png", "format": "png", "ppi": 300},
    ),
}

if __name__ == "__main__":
    pages, options = JOBS[sys.argv[1]]
    typst.compile((CARDS + pages).encode(), root=".", ignore_system_fonts=True, **options)
