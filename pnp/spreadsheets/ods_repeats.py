"""Measure and shorten an ods sheet's XML before it is parsed, which costs far more.

Only the spelling that spreadsheet programs use is recognised. Any other is left to the parser.
"""

import re
from itertools import count

from pnp.spreadsheets.limits import check_size

_STYLE_ATTRIBUTES = (
    rb"(?: table:(?:style-name|default-cell-style-name|content-validation-name|visibility)"
    rb'="[^"<>]*+"| table:number-(?:rows|columns)-repeated="[1-9]\d{0,8}")*+'
)
_EMPTY_CELL = rb"<table:table-cell" + _STYLE_ATTRIBUTES + rb"/>"
_EMPTY_ROW = rb"<table:table-row%b>(?:%b)*+</table:table-row>" % (_STYLE_ATTRIBUTES, _EMPTY_CELL)
_EMPTY_RUNS = {
    (b"row", b"rows"): re.compile(rb"%b(?:%b)*+" % (_EMPTY_ROW, _EMPTY_ROW)),
    (b"cell", b"columns"): re.compile(rb"%b(?:%b)++" % (_EMPTY_CELL, _EMPTY_CELL)),
}
_FILLED_REPEAT = re.compile(rb'number-columns-repeated="(\d{1,9})"[^<>]*+(?<!/)><text:p>[^<\s]')


def collapse_empty_runs(xml: bytes) -> bytes:
    """Make each run of empty rows or cells one that repeats, and check the rest's size."""
    cells = xml.count(b"office:value-type=")
    check_size(cells=cells)
    for repeat in _FILLED_REPEAT.finditer(xml):
        cells += max(int(repeat[1]) - 1, 0)
        check_size(cells=cells)
    for (tag, unit), runs in _EMPTY_RUNS.items():
        xml = _collapse_runs(xml, runs, b"<table:table-" + tag, b"table:number-%b-repeated" % unit)
    check_size(rows=xml.count(b"</table:table-row>"))
    return xml


def _collapse_runs(xml: bytes, runs: re.Pattern[bytes], opening: bytes, attribute: bytes) -> bytes:
    repeats, seen = re.compile(attribute + rb'="(\d+)"'), count()

    def one(run: re.Match[bytes]) -> bytes:
        # Something parts each run from the next, so runs are bounded as cells are.
        check_size(cells=next(seen) // 2)
        extra = sum(int(repeat[1]) - 1 for repeat in repeats.finditer(run[0]))
        return b'%b %b="%d"/>' % (opening, attribute, run[0].count(opening) + extra)

    return runs.sub(one, xml)
