"""Lay out styled text as lines, with their links and flaws."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from pnp.assets.art import Stroke, art_findings
from pnp.books.anchors import anchor_name
from pnp.books.flow import FlowBox, KeepWith, TextArea, draw_rule, prevent_widows
from pnp.books.line_polish import break_and_polish
from pnp.books.markdown.blocks import BookBlock, Inline
from pnp.books.punctuation import punctuate
from pnp.books.theme import CODE_FONT, ERROR_COLOR, Theme
from pnp.faces import Flaw, Item
from pnp.findings import Finding, Place, Severity, suggest
from pnp.geometry import Box
from pnp.layout.state import LayoutResources
from pnp.text.fallback import missing_glyph_hint
from pnp.text.lines import ParagraphWidths, break_lines, measure_paragraph
from pnp.text.model import Align, InlineIcon, Line, Paragraph, Span, Style, TextBlock
from pnp.text.punctuation import restore_search_text

_WEB = re.compile(r"(?i)https?://|mailto:")
_VERY_LONG_WORD = re.compile(r"[!-\u052f]{500}")  # splitting one takes its length squared
_MAX_SUGGESTIONS = 50  # broken links that get a suggestion, which takes long in a large book


class InlineLayout:
    """Lays out the running text and labels of one book.

    `page_numbers` has the page of each block that links lead to, as far as that is known yet.
    `referenced` collects the blocks whose page was printed.
    """

    def __init__(
        self, theme: Theme, resources: LayoutResources, file: str, anchors: Mapping[str, BookBlock]
    ) -> None:
        self.theme = theme.with_true_bold(resources.fonts)
        self.fonts, self.messages = resources.fonts, resources.messages
        self.lenient = resources.lenient
        self.file = file
        self.anchors = anchors
        self.page_numbers: Mapping[BookBlock, str] = {}
        self.referenced: list[BookBlock] = []
        self._suggestions: dict[str, str] = {}

    def finding(self, code: str, message: str, line: int, severity: Severity = "error") -> Finding:
        place = Place(self.file, line=line or None)
        return Finding("warning" if self.lenient else severity, code, message, place)

    def warn_too_wide(self, flow_box: FlowBox, area: TextArea, message: str, line: int) -> None:
        finding = self.finding("too-wide", message, line, "warning")
        flow_box.flaws.append(Flaw(finding, Box(area.x, 0, area.width, flow_box.height)))

    def page_number(self, block: BookBlock) -> str:
        self.referenced.append(block)
        return self.page_numbers.get(block, "0")

    def link_target(self, inline: Inline) -> BookBlock | str | None:
        link = inline.link or ""
        if _WEB.match(link):
            return link
        if link.startswith("www."):
            return f"https://{link}"
        file, sign, name = link.partition("#")
        here = sign and file.removeprefix("./") in ("", PurePath(self.file).name)
        return self.anchors.get(anchor_name(name)) if here else None

    def _resolve_link(self, inline: Inline) -> Inline:
        link = inline.link
        if link is None:
            return inline
        if to := self.link_target(inline):
            if inline.kind == "page" and isinstance(to, BookBlock):
                return inline._replace(text=self.page_number(to))
            return inline
        if link.startswith("#"):
            if link not in self._suggestions and len(self._suggestions) < _MAX_SUGGESTIONS:
                self._suggestions[link] = suggest(link, [f"#{name}" for name in self.anchors], 0)
            hint = self._suggestions.get(link) or "; mend the link"
            finding = self.finding("broken-link", f"no heading is called {link}{hint}", inline.line)
        else:
            fix = "link to a #heading or an https:// address"
            message = f"a PDF can't lead to {link[:80]!r}; {fix}"
            finding = self.finding("broken-link", message, inline.line, "warning")
        text = "??" if inline.kind == "page" else inline.text
        return inline._replace(text=text, link=None, finding=inline.finding or finding)

    def _span(self, inline: Inline, style: Style, index: int) -> Span:
        if inline.bold or inline.italic:
            weight = max(700, style.weight) if inline.bold else style.weight
            style = style._replace(weight=weight, italic=style.italic != inline.italic)
        if inline.code:
            style = style._replace(fonts=(CODE_FONT, *style.fonts), size=style.size * 0.9)
        if inline.finding and inline.finding.severity == "error":
            style = style._replace(color=ERROR_COLOR)
        elif inline.link and style.color == self.theme.colors.ink and inline.kind != "page":
            style = style._replace(color=self.theme.accent)
        marked, text = inline.link or inline.struck or inline.finding or inline.note, inline.text
        text = _VERY_LONG_WORD.sub("\\g<0>\u200b", text) if len(text) > 999 else text
        return Span(inline.icon or text, style, str(index) if marked else None)

    def _spans(self, inlines: Sequence[Inline], style: Style) -> tuple[Span, ...]:
        return tuple(self._span(p, style, at) for at, p in enumerate(inlines) if p.text or p.icon)

    def measure(self, inlines: Sequence[Inline], style: Style) -> ParagraphWidths:
        printed, _ = punctuate([self._resolve_link(p) for p in inlines], self.theme.language)
        return measure_paragraph(Paragraph(self._spans(printed, style)), self.fonts)

    def lay_out_lines(
        self,
        inlines: Sequence[Inline],
        area: TextArea,
        align: Align = "start",
        *,
        leading: float = 1,
        running: bool = False,
        lead: Style | None = None,
    ) -> list[FlowBox]:
        """Make a box for each line. Only `running` text is hyphenated.

        `leading` is a share of the theme's. `lead` is the style of bold words that come first.
        """
        if not inlines:
            return []
        theme = self.theme
        inlines, typed = punctuate([self._resolve_link(p) for p in inlines], theme.language)
        spans = self._spans(inlines, area.style)
        if lead and spans and inlines[0].bold and inlines[0].text:
            spans = (self._span(inlines[0], lead, 0), *spans[1:])
        hyphenate = running and theme.hyphenate and align == "start"
        hyphenate &= not any(inline.code for inline in inlines)
        align = theme.start if align == "start" else align
        paragraph = Paragraph(spans, align, theme.leading * leading, hyphenate=hyphenate)
        names = theme.language != "de"  # where every noun has a capital
        lines = break_and_polish(paragraph, area.width, self.fonts, names)
        place, boxes = Place(self.file, line=inlines[0].line or None), list[FlowBox]()
        unmarked = {at for at, inline in enumerate(inlines) if inline.finding}
        pending_notes = {at for at, inline in enumerate(inlines) if inline.note}
        keep = KeepWith.FREE
        for line in restore_search_text(lines, typed):
            height = line.ascent + line.descent
            text = TextBlock(((line.ascent, line),), missing=line.missing)
            item = Item(text, Box(area.x, 0, area.width, height), place=place)
            boxes.append(FlowBox(height, [item], area.panels, keep, baseline=line.ascent))
            self._annotate(boxes[-1], line, inlines, unmarked, pending_notes)
            keep = KeepWith.PREFER if line.text.endswith(("-", "\u00ad")) else KeepWith.FREE
        if unmarked:
            boxes = boxes or [FlowBox(panels=area.panels)]
            box = Box(area.x, 0, area.width, boxes[-1].height)
            findings = filter(None, (inlines[at].finding for at in sorted(unmarked)))
            boxes[-1].flaws += [Flaw(finding, box) for finding in findings]
        if lines[1:] and any(x.width > area.width * 0.8 and " " not in x.text for x in lines):
            self._check_width(paragraph, boxes[0], area, inlines[0].line)
        prevent_widows(boxes)
        return boxes

    def draw_label(self, text: str, box: Box, style: Style, align: Align, line: int = 0) -> Item:
        """Draw a few words on one line, with their baseline at the bottom of the box."""
        (inline,), typed = punctuate([Inline(text, line)], self.theme.language)
        paragraph = Paragraph((Span(inline.text, style),), align)
        needed = measure_paragraph(paragraph, self.fonts).max_width
        scale = min(1, box.width / (needed + 0.01))
        lines = restore_search_text(break_lines(paragraph, box.width, self.fonts, scale), typed)
        block = TextBlock(tuple((box.height, each) for each in lines))
        box = box._replace(height=box.height + style.size * 0.25)
        return Item(block, box, place=Place(self.file, line=line or None))

    def _annotate(
        self,
        flow_box: FlowBox,
        line: Line,
        inlines: Sequence[Inline],
        unmarked: set[int],
        pending_notes: set[int],
    ) -> None:
        """Add a line's links, flaws and footnotes. The sets have the inlines still to be met."""
        area = flow_box.items[0].box

        def spot(x: float, width: float) -> Box:
            x = area.width - x - width if self.theme.rtl else x  # the page will be mirrored
            return Box(area.x + x, 0, width, flow_box.height)

        for run in line.runs:
            if isinstance(run, InlineIcon):
                found = art_findings(run.icon.art)
                flow_box.flaws += [Flaw(each, spot(run.box.x, run.box.width)) for each in found]
            if run.link is None:
                continue
            inline = inlines[index := int(run.link)]
            inked = run.box if isinstance(run, InlineIcon) else run
            box = spot(inked.x, inked.width)
            if to := self.link_target(inline):
                flow_box.links.append((box, to))
            if inline.note and index in pending_notes:
                pending_notes.remove(index)
                flow_box.notes += self._lay_out_note(inline.note)
            if inline.struck:
                stroke = Stroke(run.style.color, run.style.size / 16)
                y = line.ascent - run.style.size / 4
                flow_box.items.append(draw_rule(box.x, y, box.width, stroke))
            if inline.finding and index in unmarked:
                unmarked.remove(index)
                flow_box.flaws.append(Flaw(inline.finding, box))
        if line.missing:
            at = next((p for p in inlines if line.missing[0] in p.text), inlines[0]).line
            named = ", ".join(f"{c} (U+{ord(c):04X})" for c in line.missing[:4])
            message = f"no font has {named}; {missing_glyph_hint(line.missing)}"
            finding = self.finding("missing-glyph", message, at)
            flow_box.flaws.append(Flaw(finding, spot(line.x, line.width)))

    def _lay_out_note(self, note: Sequence[Inline]) -> list[FlowBox]:
        area = TextArea(0, self.theme.area.width, self.theme.small_style(0.82))
        lines = self.lay_out_lines(note, area, leading=0.92, running=True)
        lines[0].space = self.theme.gap * 0.3
        return lines

    def _check_width(self, paragraph: Paragraph, box: FlowBox, area: TextArea, line: int) -> None:
        if measure_paragraph(paragraph, self.fonts).min_width <= area.width + 0.01:
            return
        if paragraph.hyphenate:
            whole = break_lines(paragraph, area.width, self.fonts)
            if all(each.width <= area.width + 0.01 for each in whole):
                return
        words = "".join(s.content for s in paragraph.spans if isinstance(s.content, str)).split()
        word = max(words, key=len, default="")
        shown = word if len(word) <= 28 else f"{word[:27]}…"
        message = f"“{shown}” is wider than its column, so it is split; shorten it"
        self.warn_too_wide(box, area, message, line)
