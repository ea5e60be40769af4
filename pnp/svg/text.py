"""An SVG's text: each run is given its font, and text that has a box is broken into lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pnp.geometry import Box
from pnp.svg.colors import plain_paint
from pnp.svg.document import Properties, SvgDocument, font_size, inherit
from pnp.svg.fonts import SvgFonts
from pnp.svg.measures import read_length
from pnp.svg.reader import (
    XML_SPACE,
    describe_element,
    link_of,
    make_element,
    replace_by_empty,
    tag_of,
)
from pnp.svg.supported import WITHOUT_EFFECT
from pnp.text.lines import break_lines
from pnp.text.model import Align, Line, Paragraph, Run, Span

FLOWED = ("flowRoot", "foreignObject")

_MAX_CHARACTERS = 20_000
_REGIONS = ("flowRegion", "flowRegionExclude")
_BLOCKS = re.compile("flow(?:Para|Div|Line)|div|p|h[1-6]|body")
_HTML_STYLES = dict.fromkeys(("b", "strong", "h1", "h2", "h3", "h4"), ("font-weight", "bold"))
_HTML_STYLES |= dict.fromkeys(("i", "em"), ("font-style", "italic"))
_HTML_STYLES |= {"u": ("text-decoration", "underline")}
_PAINT = re.compile("(?:fill|stroke|text-decoration).*|paint-order|color")
_ALIGNS: dict[str, Align] = {"center": "center", "middle": "center", "justify": "justify"}
_ALIGNS |= {"end": "right", "right": "right"}


class _Words(NamedTuple):
    """A stretch of flowed text. `paint` has the attributes that colour it."""

    text: str
    properties: Properties
    paint: Properties


class TextSetter:
    """Sets the text of one SVG."""

    def __init__(self, document: SvgDocument, fonts: SvgFonts) -> None:
        self._document, self._fonts = document, fonts

    def set(self, element: Element, properties: Properties) -> None:
        if box := self._find_box(element, properties):
            self._flow(element, properties, box)
        elif tag_of(element) not in FLOWED:
            if properties.get("white-space", "").startswith(("pre", "break-spaces")):
                element.set(XML_SPACE, "preserve")
            self._name_fonts(element, properties)

    def _name_fonts(self, element: Element, properties: Properties) -> None:
        """Put each run of the element's own text in a `<tspan>` that names its font."""

        def spans(text: str | None) -> Iterator[Element]:
            if text:
                style, text = self._fonts.style(properties, element), _transform(text, properties)
                for font, run in self._fonts.split(text, style, element):
                    yield make_element("tspan", self._fonts.use(font, run), run)

        children = list(spans(element.text))
        for child in element:
            if tag_of(child) not in WITHOUT_EFFECT and child.get("display") != "none":
                self._name_fonts(child, inherit(properties, child))
            children += child, *spans(child.tail)
            child.tail = None
        element.text, element[:] = None, children

    def _find_box(self, element: Element, properties: Properties) -> Box | None:
        """The box that the text wraps in. With `inline-size`, its top is the first baseline."""
        document, measurer = self._document, self._document.measurer
        if tag_of(element) == "foreignObject":
            return measurer.box(element)
        shapes = [shape for region in element if tag_of(region) == _REGIONS[0] for shape in region]
        inside = re.findall(r"#[^)'\"\s]+", element.get("shape-inside", ""))
        shapes += [document.named[link] for link in inside if link in document.named]
        if shapes:
            shape = document.named.get(link_of(shapes[0]), shapes[0])
            is_excluded = any(tag_of(region) == _REGIONS[1] for region in element)
            if tag_of(shape) != "rect" or shapes[1:] or is_excluded:
                message = f"{describe_element(element)} wraps in the box round its shape"
                document.warn("unsupported-svg", f"{message}; turn it into a path to keep its form")
            box = measurer.bounds(shape) or Box(0, 0, 0, 0)
            padding = read_length(element.get("shape-padding"))
            return measurer.matrix(shape).box(box).grow(-padding)
        if (width := read_length(element.get("inline-size"), document.view.width)) > 0:
            x, y = measurer.box(element)[:2]
            share = {"middle": 0.5, "end": 1}.get(properties.get("text-anchor", ""), 0)
            return Box(x - width * share, y, width, float("inf"))
        return None

    def _flow(self, element: Element, properties: Properties, box: Box) -> None:
        is_html, paragraphs = tag_of(element) == "foreignObject", [list[_Words]()]
        paint = {"fill": "currentColor"} if is_html else {}
        for stretch in self._read_words(element, properties, paint):
            first, *others = stretch.text.split("\n")
            paragraphs[-1].append(stretch._replace(text=first))
            paragraphs += [[stretch._replace(text=other)] for other in others]
        lines = [line for words in paragraphs for line in self._break(words, box.width, element)]
        has_top, hidden = box.height < float("inf"), list[str]()
        replace_by_empty(element, "text")
        for name in "x", "y", "dx", "dy", "width", "height":
            element.attrib.pop(name, None)
        element.attrib |= {XML_SPACE: "preserve", "text-anchor": "start"}
        y = box.y - (0 if has_top or not lines else lines[0][0].ascent)
        for line, words in lines:
            y += line.ascent
            if y > box.bottom and box.height > 0:
                hidden.append(line.text)
            else:
                element.extend(self._place_words(line, words, box.x, y))
            y += line.descent
        if lost := " ".join(hidden).strip():
            message = f"“{lost[:40]}” doesn't fit the box of {describe_element(element)}"
            self._document.warn("text-cut", f"{message}, and is left out; enlarge the box")

    def _read_words(
        self, element: Element, properties: Properties, paint: Properties
    ) -> Iterator[_Words]:
        """Yield the text in an element, with a line break after each block that has any."""
        is_kept = properties.get("white-space", "").startswith("pre")
        is_kept = is_kept or properties.get(XML_SPACE) == "preserve"
        has_blocks = any(_BLOCKS.fullmatch(tag_of(child)) for child in element)

        def words(text: str | None) -> Iterator[_Words]:
            if text and (text.strip() or not has_blocks):
                text = _transform(text[:_MAX_CHARACTERS], properties)
                yield _Words(text if is_kept else re.sub("[ \t\n]+", " ", text), properties, paint)

        yield from words(element.text)
        for child in element:
            tag = tag_of(child)
            if tag == "br":
                yield _Words("\n", properties, paint)
            elif tag not in (*_REGIONS, *WITHOUT_EFFECT) and child.get("display") != "none":
                child.attrib = (
                    dict([_HTML_STYLES[tag]] if tag in _HTML_STYLES else ()) | child.attrib
                )
                own = {k: v for k, v in child.items() if _PAINT.fullmatch(k)}
                own |= {"color": plain_paint(own["color"]) or "black"} if "color" in own else {}
                inner = inherit(properties, child)
                yield from self._read_words(child, inner, {**paint, **own})
                is_line = child.get("{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role")
                if is_line or (
                    _BLOCKS.fullmatch(tag) and not any(_BLOCKS.fullmatch(tag_of(c)) for c in child)
                ):
                    yield _Words("\n", inner, paint)
            yield from words(child.tail)

    def _break(
        self, words: Sequence[_Words], width: float, element: Element
    ) -> Iterator[tuple[Line, Sequence[_Words]]]:
        if not words:
            return
        spans = []
        for number, each in enumerate(words):
            style = self._fonts.style(each.properties, element)
            list(self._fonts.split(each.text, style, element))  # to report what no font has
            spans.append(Span(each.text, style, str(number)))
        shown = [span for span in spans if str(span.content).strip()]
        properties = words[int((shown or spans)[0].link or 0)].properties
        size, height = font_size(properties) or 1, properties.get("line-height", "")
        leading = read_length(height, size, size, 1.25) / (
            size if height[-1:].isalpha() or "%" in height else 1
        )
        leading = 1.25 if height == "normal" else leading
        align = _ALIGNS.get(
            properties.get("text-align") or properties.get("text-anchor", ""), "start"
        )
        kept = (
            [span for span in spans if span.content]
            if shown
            else [spans[0]._replace(content="\xa0")]
        )
        paragraph = Paragraph(tuple(kept), align, leading)
        for line in break_lines(paragraph, width if width > 0 else 1e6, self._fonts.library):
            yield line, words

    def _place_words(
        self, line: Line, words: Sequence[_Words], x: float, y: float
    ) -> Iterator[Element]:
        """Give each word its own place, so that neither direction nor justifying can move it."""
        for run in line.runs:
            if isinstance(run, Run):
                left, size, paint = x + run.x, run.style.size, words[int(run.link or 0)].paint
                for word in run.words:
                    place = {"x": left, "y": y, "font-size": size}
                    font = self._fonts.use(run.font, word.text)
                    yield make_element("tspan", {**paint, **place, **font}, word.text)
                    left += sum(glyph.advance for glyph in word.glyphs) * size
                    left += run.stretch * (word.text == " ")


def _transform(text: str, properties: Properties) -> str:
    case = properties.get("text-transform")
    return text.upper() if case == "uppercase" else text.lower() if case == "lowercase" else text
