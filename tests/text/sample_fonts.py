"""Tiny fonts whose letters are bars, and shorthand for setting text in tests."""

import io
from functools import cache

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from pnp.assets.art import Drawing, Icon
from pnp.text import font_discovery
from pnp.text.library import FontLibrary
from pnp.text.markup import parse_markup
from pnp.text.model import Paragraph, Span, Style

LIBRARY = FontLibrary(None)


def paragraph(text, align="start", hyphenate=False, space_before=0, **look):
    style = Style(**{"size": 10, **look})
    spans = [
        Span(
            Icon(mark.text, Drawing("square", 1, 1, "square", ())) if mark.icon else mark.text,
            style._replace(weight=700 if mark.bold else style.weight, italic=mark.italic),
        )
        for mark in parse_markup(text)
    ]
    return Paragraph(tuple(spans), align, space_before=space_before, hyphenate=hyphenate)


@cache
def _installed():
    return {face.family for face in font_discovery.index_system_typefaces()}


def needs(family):
    if family not in _installed():
        pytest.skip(f"the system has no {family}")


def _bar(pen, stem):
    pen.moveTo((100, 0))
    for point in (100, 700), (100 + stem, 700), (100 + stem, 0):
        pen.lineTo(point)
    pen.closePath()
    return pen


def make_font(family="Bars", weight=400, italic=False, letters="HIab", kind="ttf", blank=""):
    """Each letter is 600 units wide, with a bar 700 tall and a quarter of the weight thick."""
    names = {ord(letter): f"u{ord(letter):04X}" for letter in " " + letters + blank}
    order = [".notdef", *names.values()]
    empty = {names[ord(letter)] for letter in " " + blank}
    builder = FontBuilder(1000, isTTF=kind != "otf")
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap(names)
    style = f"W{weight}{' Italic' * italic}"
    builder.setupNameTable(
        {"familyName": family, "styleName": style, "fullName": f"{family} {style}"}
    )
    if kind == "variable":
        builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])

    def drawn(pen, name):
        return pen if name in empty else _bar(pen, weight // 4)

    if kind == "otf":
        strings = {n: drawn(T2CharStringPen(600, None), n).getCharString() for n in order}
        builder.setupCFF(family.replace(" ", ""), {}, strings, {})
    else:
        builder.setupGlyf({name: drawn(TTGlyphPen(None), name).glyph() for name in order})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (600, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(usWeightClass=weight, fsSelection=int(italic))
    builder.updateHead(macStyle=2 * italic)
    builder.setupPost()
    if kind == "variable":
        moves = [(0, 0), (0, 0), (125, 0), (125, 0), *[(0, 0)] * 4]
        bolder = [TupleVariation({"wght": (0, 1, 1)}, moves)]
        builder.setupGvar({name: bolder for name in order if name not in empty})
    builder.font.flavor = kind if kind.startswith("woff") else None
    saved = io.BytesIO()
    builder.save(saved)
    return saved.getvalue()


def make_collection(*fonts):
    collection, saved = TTCollection(), io.BytesIO()
    collection.fonts = [TTFont(io.BytesIO(font)) for font in fonts]
    collection.save(saved)
    return saved.getvalue()


def write_fonts(root, fonts):
    for name, data in fonts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
