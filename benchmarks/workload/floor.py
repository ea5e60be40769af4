"""Draw the benchmark's cards with only pandas, Pillow and ReportLab: the floor in docs/speed.md.

It checks, shapes and fits nothing, and draws no marks. Run it in the workload's folder.
"""

import pandas as pd
from PIL import Image, ImageDraw
from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 63.5 * mm, 88.9 * mm
FONT = "Vera"


def paint_frame(color: str) -> ImageReader:
    image = Image.new("RGB", (750, 1050), color)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((41, 41, 709, 130), 24, "white")
    pen.rounded_rectangle((41, 614, 709, 1009), 24, "white")
    return ImageReader(image)


def draw_card(canvas: Canvas, card: dict[str, str]) -> None:
    canvas.doForm(card["Color"].lstrip("#"))
    canvas.drawImage(card["Art"], 3.5 * mm, 38.7 * mm, 56.5 * mm, 37.7 * mm)
    canvas.setFont(FONT, 11)
    canvas.drawString(5 * mm, 80 * mm, card["Name"])
    canvas.drawRightString(58.5 * mm, 80 * mm, card["Cost"])
    canvas.drawRightString(58.5 * mm, 5.5 * mm, card["Might"] + "/" + card["Guard"])
    rules = canvas.beginText(5 * mm, 32 * mm)
    rules.setFont(FONT, 8.5)
    rules.textLines(simpleSplit(card["Rules"], FONT, 8.5, 53.5 * mm))
    canvas.drawText(rules)


def main() -> None:
    rl_config.useA85 = 0  # the default would spell out every JPEG as text
    registerFont(TTFont(FONT, "Vera.ttf"))
    table = pd.read_excel("cards.xlsx", dtype=str)
    canvas = Canvas("floor.pdf", initialFontName=FONT)
    for color in sorted(set(table["Color"])):
        canvas.beginForm(color.lstrip("#"))
        canvas.drawImage(paint_frame(color), 0, 0, WIDTH, HEIGHT)
        canvas.endForm()
    cards = table.to_dict("records")
    for first in range(0, len(cards), 9):
        for place, card in enumerate(cards[first : first + 9]):
            row, column = divmod(place, 3)
            canvas.saveState()
            canvas.translate(9.75 * mm + column * WIDTH, 15.15 * mm + (2 - row) * HEIGHT)
            draw_card(canvas, card)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()


if __name__ == "__main__":
    main()
