"""Make the same small PDFs with several programs, none of which is pnp.

A page is a list of `Text`, `Line`, `Picture` and `Panel`, placed in mm from its top left.
"""

import base64
import io
import shutil
import subprocess
from typing import NamedTuple

import pytest
import reportlab
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

MM = 72 / 25.4
WIDTH, HEIGHT = 148, 210
_ON_PAGE = (
    'style:wrap="run-through" style:vertical-pos="from-top" style:vertical-rel="page" '
    'style:horizontal-pos="from-left" style:horizontal-rel="page"'
)


class Text(NamedTuple):
    words: str
    x: float = 20
    y: float = 60
    size: float = 10


class Line(NamedTuple):
    width: float  # in points; it is 100 mm long
    y: float = 100


class Picture(NamedTuple):
    pixels: int  # across its one inch
    y: float = 120
    color: str = "red"

    def image(self):
        grey = Image.linear_gradient("L").resize((self.pixels, self.pixels)).convert("RGB")
        return Image.blend(grey, Image.new("RGB", grey.size, self.color), 0.5)

    def base64(self):
        self.image().save(png := io.BytesIO(), "PNG")
        return base64.b64encode(png.getvalue()).decode()


class Panel(NamedTuple):
    x: float = 20
    y: float = 160
    opacity: float = 1


def run(program, *arguments):
    if not (found := shutil.which(program)):
        pytest.skip(f"{program} isn't installed")
    subprocess.run([found, *map(str, arguments)], check=True, capture_output=True, timeout=120)


def new_canvas(path, size=(WIDTH * MM, HEIGHT * MM)):
    pdfmetrics.registerFont(ttfonts.TTFont("Vera", f"{reportlab.__path__[0]}/fonts/Vera.ttf"))
    return Canvas(str(path), size, initialFontName="Vera", initialFontSize=10)


def with_reportlab(path, pages):
    canvas = new_canvas(path)
    for page in pages:
        for part in page:
            y = (HEIGHT - part.y) * MM
            canvas.saveState()
            if isinstance(part, Text):
                canvas.setFont("Vera", part.size)
                canvas.drawString(part.x * MM, y - part.size, part.words)
            elif isinstance(part, Line):
                canvas.setLineWidth(part.width)
                canvas.line(20 * MM, y, 120 * MM, y)
            elif isinstance(part, Picture):
                canvas.drawImage(ImageReader(part.image()), 20 * MM, y - 72, 72, 72)
            else:
                canvas.setFillColorRGB(0, 0.4, 0.8, part.opacity)
                canvas.rect(part.x * MM, y - 20 * MM, 20 * MM, 20 * MM, 0, 1)
            canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return path


def with_ghostscript(path, pages):
    source = with_reportlab(path.with_suffix(".source.pdf"), pages)
    run("gs", "-q", "-sDEVICE=pdfwrite", "-o", path, source)
    return path


def _as_html(part):
    at = f"position:absolute;white-space:nowrap;top:{part.y}mm;left:{getattr(part, 'x', 20)}mm"
    if isinstance(part, Text):
        return f'<div style="{at};font:{part.size}pt sans-serif">{part.words}</div>'
    if isinstance(part, Line):
        line = f'<path d="M0 5H300" stroke="black" stroke-width="{part.width / 0.75}"/>'
        return f'<svg style="{at}" width="300" height="10">{line}</svg>'
    if isinstance(part, Picture):
        return f'<img style="{at};width:1in" src="data:image/png;base64,{part.base64()}">'
    fill = f"background:rgba(0,100,200,{part.opacity})"
    return f'<div style="{at};width:20mm;height:20mm;{fill}"></div>'


def with_chromium(path, pages):
    style = (
        f"@page{{size:{WIDTH}mm {HEIGHT}mm;margin:0}}body{{margin:0}}"
        "section{position:relative;height:200mm}section+section{break-before:page}"
    )
    body = "".join(f"<section>{''.join(map(_as_html, page))}</section>" for page in pages)
    source = path.with_suffix(".html")
    source.write_text(f"<!doctype html><style>{style}</style>{body}", encoding="utf-8")
    flags = (
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--no-pdf-header-footer",
    )
    profile = f"--user-data-dir={path.parent / 'chromium'}"
    run("chromium", *flags, profile, f"--print-to-pdf={path}", source.as_uri())
    return path


def _as_drawing(part, name):
    """Give a shape of an OpenDocument file, and the properties of its style."""
    at = f'draw:style-name="{name}" svg:x="{getattr(part, "x", 20)}mm" svg:y="{part.y}mm"'
    plain = '<style:graphic-properties draw:stroke="none" draw:fill="none" fo:padding="0mm"/>'
    if isinstance(part, Text):
        words = f'<text:p text:style-name="p{name}">{part.words}</text:p>'
        box = f"<draw:text-box>{words}</draw:text-box>"
        return (
            f'<draw:frame {at} svg:width="120mm" svg:height="6mm">{box}</draw:frame>',
            plain,
        )
    if isinstance(part, Picture):
        data = f"<draw:image><office:binary-data>{part.base64()}</office:binary-data></draw:image>"
        return f'<draw:frame {at} svg:width="1in" svg:height="1in">{data}</draw:frame>', plain
    if isinstance(part, Line):
        ends = f'svg:x1="20mm" svg:x2="120mm" svg:y1="{part.y}mm" svg:y2="{part.y}mm"'
        shape = f'<draw:line draw:style-name="{name}" {ends}/>'
        look = f'draw:stroke="solid" svg:stroke-width="{part.width}pt"'
    else:
        shape = f'<draw:rect {at} svg:width="20mm" svg:height="20mm"/>'
        look = 'draw:stroke="none" draw:fill="solid" draw:fill-color="#0064c8" '
        look += f'draw:opacity="{part.opacity:.0%}"'
    return shape, f"<style:graphic-properties {look}/>"


def with_libreoffice(path, pages):
    styles = '<style:style style:name="P" style:family="paragraph">'
    styles += '<style:paragraph-properties fo:break-before="page"/></style:style>'
    body = ""
    for number, page in enumerate(pages):
        body += '<text:p text:style-name="P">'
        for index, part in enumerate(page):
            shape, look = _as_drawing(part, name := f"s{number}x{index}")
            body += shape.replace(" ", ' text:anchor-type="paragraph" ', 1)
            look = look.replace(" ", f" {_ON_PAGE} ", 1)
            size = f'<style:text-properties fo:font-size="{getattr(part, "size", 10)}pt"/>'
            for family, key, own in ("graphic", name, look), ("paragraph", f"p{name}", size):
                styles += f'<style:style style:name="{key}" style:family="{family}">'
                styles += f"{own}</style:style>"
        body += "</text:p>"
    spaces = {"draw": "drawing", "svg": "svg-compatible", "fo": "xsl-fo-compatible"}
    declared = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{spaces.get(key, key)}:1.0"'
        for key in ("office", "style", "text", *spaces)
    )
    source = path.with_suffix(".fodt")
    source.write_text(
        f'<?xml version="1.0"?><office:document {declared} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.text"><office:automatic-styles>'
        '<style:page-layout style:name="L"><style:page-layout-properties fo:margin="0mm" '
        f'fo:page-width="{WIDTH}mm" fo:page-height="{HEIGHT}mm"/></style:page-layout>{styles}'
        '</office:automatic-styles><office:master-styles><style:master-page style:name="Standard" '
        'style:page-layout-name="L"/></office:master-styles><office:body>'
        f"<office:text>{body}</office:text></office:body></office:document>",
        encoding="utf-8",
    )
    profile = f"-env:UserInstallation={(path.parent / 'office').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", path.parent, source)
    return path


PRODUCERS = (with_reportlab, with_ghostscript, with_chromium, with_libreoffice)
