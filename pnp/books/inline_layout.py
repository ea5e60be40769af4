"""Phrases as lines of type, with their links and flaws."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from pnp.assets.art import Stroke
from pnp.books.anchors import anchor_name
from pnp.books.flow import FlowBox, KeepWith, TextArea, draw_rule, prevent_widows
from pnp.books.line_polish import break_and_polish
from pnp.books.markdown.blocks import BookBlock, Inline
from pnp.books.punctuation import punctuate, restore_search_text
from pnp.books.theme import CODE_FONT, ERROR_COLOR, Theme
from pnp.faces import Flaw, Item
from pnp.findings import Finding, Place, Severity, suggest
from pnp.geometry import Box
from pnp.layout.state import LayoutResources
from pnp.text.fallback import missing_glyph_hint
from pnp.text.lines import ParagraphWidths, break_lines, measure_paragraph
from pnp.text.model import Align, InlineIcon, Line, Paragraph, Span, Style, TextBlock

_WEB = re.compile(r"(?i)https?://|mailto:")
_VERY_LONG_WORD = re.compile(
    r"[!-\u052f]{500}"
)  # the time to split a word grows as its length squared
_MAX_SUGGESTIONS = 50  # broken links that get a suggestion, which takes long in a large book


class InlineLayout:
    """`page_numbers` has the page of each block that links lead to, as far as that is known yet.

    `referenced` collects the blocks whose page was printed.
    """

    def __init__(
        self, design: Theme, studio: LayoutResources, file: str, anchors: Mapping[str, BookBlock]
    ) -> None:
        self.theme = design
        self.fonts = studio.fonts
        self.lenient = studio.lenient
        self.file = file
        self.anchors = anchors
        self.page_numbers: Mapping[BookBlock, str] = {}
        self.referenced: list[BookBlock] = []
        self._suggestions: dict[str, str] = {}

    def finding(self, code: str, message: str, line: int, severity: Severity = "error") -> Finding:
        place = Place(self.file, line=line or None)
        return Finding("warning" if self.lenient else severity, code, message, place)

    def page_number(self, block: BookBlock) -> str:
        self.referenced.append(block)
        return self.page_numbers.get(block, "0")

    def link_target(self, phrase: Inline) -> BookBlock | str | None:
        link = phrase.link or ""
        if _WEB.match(link):
            return link
        if link.startswith("www."):
            return f"https://{link}"
        file, sign, name = link.partition("#")
        here = sign and file.removeprefix("./") in ("", PurePath(self.file).name)
        return self.anchors.get(anchor_name(name)) if here else None

    def _resolve_link(self, phrase: Inline) -> Inline:
        link = phrase.link
        if link is None:
            return phrase
        if to := self.link_target(phrase):
            if phrase.kind == "page" and isinstance(to, BookBlock):
                return phrase._replace(text=self.page_number(to))
            return phrase
        if link.startswith("#"):
            if link not in self._suggestions and len(self._suggestions) < _MAX_SUGGESTIONS:
                self._suggestions[link] = suggest(link, [f"#{name}" for name in self.anchors], 0)
            message = (
                f"no heading is called {link}{self._suggestions.get(link) or '; mend the link'}"
            )
            fault = self.finding("broken-link", message, phrase.line)
        else:
            message = (
                f"a PDF can't lead to {link[:80]!r}; link to a #heading or an https:// address"
            )
            fault = self.finding("broken-link", message, phrase.line, "warning")
        text = "??" if phrase.kind == "page" else phrase.text
        return phrase._replace(text=text, link=None, finding=phrase.finding or fault)

    def _span(self, phrase: Inline, style: Style, index: int) -> Span:
        if phrase.bold or phrase.italic:
            weight = max(700, style.weight) if phrase.bold else style.weight
            style = style._replace(weight=weight, italic=style.italic != phrase.italic)
        if phrase.code:
            style = style._replace(fonts=(CODE_FONT, *style.fonts), size=style.size * 0.9)
        if phrase.finding and phrase.finding.severity == "error":
            style = style._replace(color=ERROR_COLOR)
        elif phrase.link and style.color == self.theme.colors.ink and phrase.kind != "page":
            style = style._replace(color=self.theme.accent)
        marked = phrase.link or phrase.struck or phrase.finding
        text = (
            _VERY_LONG_WORD.sub("\\g<0>\u200b", phrase.text)
            if len(phrase.text) > 999
            else phrase.text
        )
        return Span(phrase.icon or text, style, str(index) if marked else None)

    def _spans(self, phrases: Sequence[Inline], style: Style) -> tuple[Span, ...]:
        return tuple(self._span(p, style, at) for at, p in enumerate(phrases) if p.text or p.icon)

    def measure(self, phrases: Sequence[Inline], style: Style) -> ParagraphWidths:
        printed = punctuate([self._resolve_link(p) for p in phrases], self.theme.language).inlines
        return measure_paragraph(Paragraph(self._spans(printed, style)), self.fonts)

    def lay_out_lines(
        self,
        phrases: Sequence[Inline],
        bed: TextArea,
        align: Align = "start",
        *,
        leading: float | None = None,
        hyphenate: bool = False,
        lead: Style | None = None,
    ) -> list[FlowBox]:
        """A strip for each line. `lead` is the style of the bold words that come first."""
        if not phrases:
            return []
        design = self.theme
        phrases, typed = punctuate([self._resolve_link(p) for p in phrases], design.language)
        spans = self._spans(phrases, bed.style)
        if lead and spans and phrases[0].bold and phrases[0].text:
            spans = (self._span(phrases[0], lead, 0), *spans[1:])
        paragraph = Paragraph(
            spans,
            design.start if align == "start" else align,
            leading or design.leading,
            hyphenate=hyphenate and not any(phrase.code for phrase in phrases),
        )
        names = design.language != "de"  # where every noun has a capital
        lines = restore_search_text(
            break_and_polish(paragraph, bed.width, self.fonts, names), typed
        )
        place = Place(self.file, line=phrases[0].line or None)
        strips = [self._line_box(line, bed, place) for line in lines]
        for strip, before in zip(strips[1:], lines, strict=False):
            strip.keep = KeepWith.PREFER if before.text.endswith(("-", "\u00ad")) else KeepWith.FREE
        unmarked = {at for at, phrase in enumerate(phrases) if phrase.finding}
        for strip, line in zip(strips, lines, strict=True):
            self._annotate(strip, line, phrases, bed, unmarked)
        if unmarked:
            strips = strips or [FlowBox(panels=bed.panels)]
            box = Box(bed.x, 0, bed.width, strips[-1].height)
            faults = filter(None, (phrases[at].finding for at in sorted(unmarked)))
            strips[-1].flaws += [Flaw(fault, box) for fault in faults]
        if len(lines) > 1 and any(
            line.width > bed.width * 0.8 and " " not in line.text for line in lines
        ):
            self._check_width(paragraph, strips[0], bed, phrases[0].line)
        prevent_widows(strips)
        return strips

    def draw_label(self, text: str, box: Box, style: Style, align: Align, line: int = 0) -> Item:
        """A few words on one line, with their baseline at the bottom of the box."""
        (phrase,), typed = punctuate([Inline(text, line)], self.theme.language)
        paragraph = Paragraph((Span(phrase.text, style),), align)
        needed = measure_paragraph(paragraph, self.fonts).max_width
        scale = min(1, box.width / (needed + 0.01))
        lines = restore_search_text(break_lines(paragraph, box.width, self.fonts, scale), typed)
        block = TextBlock(tuple((box.height, each) for each in lines))
        box = box._replace(height=box.height + style.size * 0.25)
        return Item(block, box, place=Place(self.file, line=line or None))

    def _line_box(self, line: Line, bed: TextArea, place: Place) -> FlowBox:
        height = line.ascent + line.descent
        text = TextBlock(((line.ascent, line),), missing=line.missing)
        item = Item(text, Box(bed.x, 0, bed.width, height), place=place)
        return FlowBox(height, [item], bed.panels, baseline=line.ascent)

    def _annotate(
        self,
        strip: FlowBox,
        line: Line,
        phrases: Sequence[Inline],
        bed: TextArea,
        unmarked: set[int],
    ) -> None:
        def spot(x: float, width: float) -> Box:
            x = bed.width - x - width if self.theme.rtl else x  # the page will be mirrored
            return Box(bed.x + x, 0, width, strip.height)

        for run in line.runs:
            if run.link is None:
                continue
            phrase = phrases[index := int(run.link)]
            inked = run.box if isinstance(run, InlineIcon) else run
            box = spot(inked.x, inked.width)
            if to := self.link_target(phrase):
                strip.links.append((box, to))
            if phrase.struck:
                stroke = Stroke(run.style.color, run.style.size / 16)
                strip.items.append(
                    draw_rule(box.x, line.ascent - run.style.size / 4, box.width, stroke)
                )
            if phrase.finding and index in unmarked:
                unmarked.remove(index)
                strip.flaws.append(Flaw(phrase.finding, box))
        if line.missing:
            at = next((p for p in phrases if line.missing[0] in p.text), phrases[0]).line
            named = ", ".join(f"{c} (U+{ord(c):04X})" for c in line.missing[:4])
            message = f"no font has {named}; {missing_glyph_hint(line.missing)}"
            fault = self.finding("missing-glyph", message, at)
            strip.flaws.append(Flaw(fault, spot(line.x, line.width)))

    def _check_width(self, paragraph: Paragraph, strip: FlowBox, bed: TextArea, line: int) -> None:
        if measure_paragraph(paragraph, self.fonts).min_width <= bed.width + 0.01:
            return
        if paragraph.hyphenate:
            whole = break_lines(paragraph, bed.width, self.fonts)
            if all(each.width <= bed.width + 0.01 for each in whole):
                return
        words = "".join(s.content for s in paragraph.spans if isinstance(s.content, str)).split()
        word = max(words, key=len, default="")
        shown = word if len(word) <= 28 else f"{word[:27]}…"
        message = f"“{shown}” is wider than its column, so it is split; shorten it"
        fault = self.finding("too-wide", message, line, "warning")
        strip.flaws.append(Flaw(fault, Box(bed.x, 0, bed.width, strip.height)))
