"""Lay out paragraphs, headings, lists and other blocks as a run of flow boxes."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.assets.art import Stroke
from pnp.books import card_diagram, figures, flow, tables
from pnp.books.contents import contents_title, lay_out_contents
from pnp.books.flow import BackgroundPanel, FlowBox, KeepWith, TextArea
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import BookBlock, Inline
from pnp.books.theme import Theme
from pnp.faces import Flaw, Item, Shape
from pnp.geometry import Box, ellipse, polygon

_MIN_WRAP_WIDTH = 27  # em; in a narrower column no text runs beside a figure
_DISPLAY_BLOCKS = b.Callout, b.TableBlock, b.Figure, b.CodeBlock, b.CardDiagram, b.ThematicBreak


class BlockLayout:
    """Lays out a book's blocks, and caches those that print no page number."""

    def __init__(self, blocks: Sequence[BookBlock], layout: InlineLayout) -> None:
        self.blocks = blocks
        self.layout = layout
        self.theme = layout.theme
        self.headings = [h for h in b.walk(blocks) if isinstance(h, b.Heading) and h.in_contents]
        self._wide_chapter_headings = _has_long_chapters(blocks, self.theme)
        self._cache: dict[int, tuple[list[FlowBox], int]] = {}

    def lay_out(self) -> list[FlowBox]:
        """Lay out every block. Call it again when the page numbers change."""
        column = TextArea(0, self.theme.column_width, self.theme.body)
        return self._lay_out_blocks(self.blocks, column)

    def _lay_out_top_level(self, at: int, column: TextArea) -> tuple[list[FlowBox], int]:
        if at in self._cache:
            return self._cache[at]
        asked = len(self.layout.referenced)
        wide = self.theme.columns > 1 and self._spans_columns(at, column)
        area = column._replace(width=self.theme.area.width) if wide else column
        boxes, end = self._lay_out_next(self.blocks, at, area)
        for flow_box in boxes:
            flow_box.wide = wide
        if len(self.layout.referenced) == asked:
            self._cache[at] = boxes, end
        return boxes, end

    def _spans_columns(self, at: int, column: TextArea) -> bool:
        """Whether the block crosses both columns. A heading goes with what follows it."""
        for this in self.blocks[at : at + 6]:
            if isinstance(this, b.TableBlock):
                return tables.is_cramped(this, column, self.layout)
            if isinstance(this, b.Figure) and not this.images[0].side:
                broad = any(p.share == 1 or (p.width or 0) > column.width for p in this.images)
                return broad or len(this.images) > 2
            if not isinstance(this, b.Heading) or (this.level == 1 and self._wide_chapter_headings):
                return isinstance(this, b.Heading | b.CardDiagram | b.ContentsBlock)
        return False

    def _lay_out_blocks(self, blocks: Sequence[BookBlock], area: TextArea) -> list[FlowBox]:
        """Lay out blocks with spaces and keeps between. An invisible one joins the next box."""
        joined: list[FlowBox] = []
        waiting, before, top_level = FlowBox(), None, blocks is self.blocks
        headed = at = 0  # `headed` is where the boxes after the last heading start
        while at < len(blocks):
            this = blocks[at]
            if top_level:
                boxes, at = self._lay_out_top_level(at, area)
            else:
                boxes, at = self._lay_out_next(blocks, at, area)
            waiting.new_page |= isinstance(this, b.PageBreak)
            if isinstance(this, b.AnchorBlock):
                waiting.blocks.append(this)
                box = Box(area.x, 0, area.width, self.theme.em)
                waiting.flaws += [Flaw(this.finding, box)] if this.finding else []
            if not boxes:
                continue
            first, keep = boxes[0], _keep_between(before, this)
            if self.theme.compact and not isinstance(before, b.Heading):
                keep = min(keep, KeepWith.PREFER)
            introduced = headed and isinstance(before, b.Prose) and len(joined) - headed <= 2
            if introduced and isinstance(this, b.TableBlock | b.Figure | b.CardDiagram):
                keep = KeepWith.PREFER if self.theme.compact else KeepWith.ALWAYS
            first = replace(
                first,
                items=list(first.items),
                space=self.theme.gap * self._space_between(before, this, area),
                keep=max(first.keep, keep),
                starts_block=this if top_level else None,
                new_page=waiting.new_page or first.new_page,
                blocks=[*waiting.blocks, this, *first.blocks],
                flaws=[*waiting.flaws, *first.flaws],
            )
            joined += [first, *boxes[1:]]
            headed = len(joined) if isinstance(this, b.Heading) else headed
            waiting, before = FlowBox(), this
        if waiting.blocks:
            waiting.wide, waiting.new_page = bool(joined) and joined[-1].wide, False
            joined.append(replace(waiting, panels=area.panels, keep=KeepWith.ALWAYS))
        return joined

    def _space_between(self, before: BookBlock | None, this: BookBlock, area: TextArea) -> float:
        """The space above a block, in paragraph gaps."""
        if isinstance(before, b.Heading):
            return 1.1 if before.level == 1 or isinstance(this, _DISPLAY_BLOCKS) else 0.45
        if isinstance(this, b.Heading):
            return {1: 3.6, 2: 2.2}.get(this.level, 1.6) * (0.6 if self.theme.compact else 1)
        if isinstance(this, b.Prose) and this.role == "caption":
            return 0.7
        if isinstance(before, b.ContentsBlock) or isinstance(this, b.ContentsBlock):
            return 3.6
        if isinstance(before, _DISPLAY_BLOCKS) or isinstance(this, _DISPLAY_BLOCKS):
            return 1 if isinstance(this, b.Callout) and type(before) is type(this) else 1.5
        return 0.4 if area.list_depth and isinstance(this, b.ListBlock) else 1

    def _lay_out_next(
        self, blocks: Sequence[BookBlock], at: int, area: TextArea
    ) -> tuple[list[FlowBox], int]:
        """Lay out a block and any that run beside it. Also returns the index after them."""
        this, em = blocks[at], self.theme.em
        roomy = area.width > _MIN_WRAP_WIDTH * em and not area.panels and not area.list_depth
        image = this.images[0] if isinstance(this, b.Figure) and len(this.images) == 1 else None
        if isinstance(this, b.Figure) and image and (image.side or (roomy and image.face)):
            figure, narrow = figures.lay_out_side_figure(this, area, self.layout)
            end, text = at + 1, list[FlowBox]()
            while narrow and end < len(blocks) and _runs_beside(blocks[end], bool(image.side)):
                is_covered = flow.total_height(text) > figure.height - (1 if image.side else 2) * em
                if text and is_covered and not isinstance(blocks[end - 1], b.Heading):
                    break
                end += 1
                text = self._lay_out_blocks(blocks[at + 1 : end], narrow)
            while text and isinstance(blocks[end - 1], b.Heading) and narrow:
                end -= 1
                text = self._lay_out_blocks(blocks[at + 1 : end], narrow)
            if text:
                return _place_beside(figure, text, area), end
            if image.side:
                return [replace(figure, panels=area.panels)], at + 1
        return self._lay_out_block(this, area), at + 1

    def _lay_out_block(self, this: BookBlock, area: TextArea) -> list[FlowBox]:
        match this:
            case b.Prose():
                return self._lay_out_prose(this, area)
            case b.Heading():
                return self._lay_out_heading(this, area)
            case b.ListBlock():
                return self._lay_out_list(this, area)
            case b.Callout():
                return self._lay_out_callout(this, area)
            case b.TableBlock():
                return tables.lay_out_table(this, area, self.layout)
            case b.Figure():
                return figures.lay_out_figure(this, area, self.layout)
            case b.CardDiagram():
                return self._lay_out_diagram(this, area)
            case b.CodeBlock():
                return self._lay_out_code(this, area)
            case b.ContentsBlock():
                words = this.title or contents_title(self.theme.language, self.layout.messages)
                title = b.Heading(this.line, 1, (Inline(words, this.line),))
                entries = lay_out_contents(self.headings, area, self.layout)
                flow.keep_with_previous(entries[:1], KeepWith.ALWAYS)
                is_titled = entries and not this.is_headed
                return (self._lay_out_heading(title, area) if is_titled else []) + entries
            case b.ThematicBreak():
                em, middle = self.theme.em, area.x + area.width / 2
                spots = [Box(middle + n * em, em / 2, 0, 0).grow(em / 5) for n in (-1, 0, 1)]
                pips = [Item(Shape(polygon(box, 4, 0.4), self.theme.accent), box) for box in spots]
                return [FlowBox(em, pips, area.panels, KeepWith.PREFER)]
        return []

    def _lay_out_prose(self, prose: b.Prose, area: TextArea) -> list[FlowBox]:
        if prose.role == "caption":
            return figures.lay_out_caption(prose.inlines, area, self.layout)
        leads = (area.panels or prose.role == "term") and not area.list_depth
        lead = area.style._replace(color=self.theme.accent) if leads else None
        return self.layout.lay_out_lines(prose.inlines, area, prose.align, running=True, lead=lead)

    def _lay_out_heading(self, heading: b.Heading, area: TextArea) -> list[FlowBox]:
        theme = self.theme
        area = area._replace(style=theme.heading_style(heading.level))
        lines = self.layout.lay_out_lines(heading.inlines, area, leading=0.86)
        if lines and heading.level == 1:
            last, stroke = lines[-1], Stroke(theme.accent, 0.8)
            last.height += theme.em * (0.15 if theme.compact else 0.3)
            last.items.append(flow.draw_rule(area.x, last.height - 0.4, area.width, stroke))
        flow.keep_with_previous(lines[1:], KeepWith.ALWAYS)
        return lines

    def _lay_out_list(self, list_block: b.ListBlock, area: TextArea) -> list[FlowBox]:
        theme, em, start = self.theme, area.style.size, list_block.start
        digits = 0 if start is None else len(str(start + len(list_block.items) - 1))
        indent = em * ((0.8 if theme.compact else 1) + 0.52 * max(digits, 0.3))
        inside = area.inset(indent)._replace(list_depth=area.list_depth + 1)
        style = area.style._replace(weight=700, color=theme.accent, features=("lnum", "tnum"))
        boxes: list[FlowBox] = []
        for number, item in enumerate(list_block.items, start or 0):
            lines = self._lay_out_blocks(item, inside)
            if not lines or lines[0].baseline is None or (inside.x == area.x and item):
                blank = FlowBox(em * theme.leading, panels=area.panels, baseline=em)
                flow.keep_with_previous(lines[:1], KeepWith.ALWAYS)
                lines.insert(0, blank)
            first = lines[0]
            baseline = first.baseline or em
            if start is None:
                dot = Box(area.x + em * 0.35, baseline - em * 0.28, 0, 0).grow(em * 0.15)
                hollow = Stroke(theme.accent, em / 16) if area.list_depth % 2 else None
                marker = Item(Shape(ellipse(dot), None if hollow else theme.accent, hollow), dot)
            else:
                spot = Box(area.x, 0, indent - em * 0.4, baseline)
                lettered = list_block.letter and 1 <= number <= 26
                sign = chr(ord(list_block.letter) + number - 1) if lettered else str(number)
                words = f".{sign}" if theme.rtl else f"{sign}."
                marker = self.layout.draw_label(words, spot, style, theme.end, list_block.line)
            first.items.insert(0, marker)
            first.space = theme.gap * 0.4
            if boxes and number - (start or 0) in (1, len(list_block.items) - 1):
                lone = len(boxes if number == (start or 0) + 1 else lines) <= 2
                keep = KeepWith.ALWAYS if lone and not theme.compact else KeepWith.PREFER
                first.keep = max(first.keep, keep)
            boxes += lines
        return boxes

    def _lay_out_callout(self, callout: b.Callout, area: TextArea) -> list[FlowBox]:
        theme, em = self.theme, self.theme.em * (0.6 if self.theme.compact else 1)
        plain = BackgroundPanel(area.x, area.width, em * 0.5)
        panel = {
            "example": replace(plain, fill=theme.grey, radius=3),
            "ruling": replace(plain, fill=theme.tint(0.09), bar=theme.accent),
            "house-rule": replace(plain, edge=Stroke(theme.accent, 0.6, (2.4, 1.8)), radius=3),
            "note": replace(plain, edge=Stroke(theme.tint(0.5), 0.6), radius=3),
            "quote": replace(plain, pad=em * 0.1, bar=theme.tint(0.35)),
        }[callout.kind]
        inside = area.inset(em * 0.9, em * 0.8)
        if inside is area:
            return self._lay_out_blocks(callout.blocks, area)
        inside = inside.with_panel(panel)._replace(style=theme.small_style(0.95), list_depth=0)
        boxes = self._lay_out_blocks(callout.blocks, inside)
        if flow.total_height(boxes) < theme.area.height / 2:
            flow.keep_with_previous(boxes[1:], KeepWith.PREFER)
        return boxes

    def _lay_out_code(self, code: b.CodeBlock, area: TextArea) -> list[FlowBox]:
        theme, boxes = self.theme, []
        panel = BackgroundPanel(area.x, area.width, theme.em * 0.5, theme.grey, radius=2)
        inside = area.inset(theme.em * 0.7, theme.em * 0.5).with_panel(panel)
        inside = inside._replace(style=theme.small_style(0.92))
        for line, text in enumerate(code.text.split("\n"), code.line):
            indent = len(text) - len(text.lstrip(" "))
            kept = "\u00a0" * min(indent, 24) + text[indent:].replace("  ", "\u00a0 ")
            words = Inline(kept or "\u00a0", line, code=True)
            lines = self.layout.lay_out_lines([words], inside, "left")
            if len(lines) > 1 and not lines[0].flaws:
                message = "this line of code is wider than its column, so it wraps; shorten it"
                self.layout.warn_too_wide(lines[0], area, message, line)
            boxes += lines
        flow.keep_with_previous([*boxes[1:2], *boxes[1:][-1:]], KeepWith.ALWAYS)
        return boxes

    def _lay_out_diagram(self, this: b.CardDiagram, area: TextArea) -> list[FlowBox]:
        em = self.theme.em
        roomy = this.notes and area.width > (_MIN_WRAP_WIDTH + 3) * em
        item = card_diagram.draw_diagram(this, area.width * (0.56 if roomy else 1), self.layout)
        width, height = item.box[2:]
        legend = area.inset(width + em * 1.4) if roomy else area
        notes = card_diagram.lay_out_legend(this, legend, self.layout)
        x = area.x + (0 if roomy else (area.width - width) / 2)
        figure = FlowBox(height, [item._replace(box=item.box.move(x, 0))], area.panels)
        boxes = _place_beside(figure, notes, area) if roomy else [figure, *notes]
        if flow.total_height(boxes) < self.theme.area.height * 0.8:  # leaves room for a heading
            flow.keep_with_previous(boxes[1:], KeepWith.ALWAYS)
        return boxes


def _has_long_chapters(blocks: Sequence[BookBlock], theme: Theme) -> bool:
    """Whether chapters average half a page; wide headings on shorter ones chop up columns."""
    letters = sum(len(p.text) for x in b.walk(blocks) if isinstance(x, b.Prose) for p in x.inlines)
    chapters = sum(isinstance(x, b.Heading) and x.level == 1 for x in blocks)
    page = theme.area.width * theme.area.height / (0.7 * theme.em**2 * theme.leading)
    return letters > chapters * page / 2


def _runs_beside(block: BookBlock, is_floated: bool) -> bool:
    is_minor = isinstance(block, b.AnchorBlock) or (
        isinstance(block, b.Heading) and block.level > 1
    )
    return isinstance(block, b.Prose | b.ListBlock | b.Callout) or (is_floated and is_minor)


def _keep_between(before: BookBlock | None, this: BookBlock) -> KeepWith:
    if isinstance(before, b.Heading):
        return KeepWith.ALWAYS
    if isinstance(this, b.Figure | b.CardDiagram) and b.is_label(before):
        return KeepWith.ALWAYS
    ending = b.plain_text(before.inlines[-1:]) if isinstance(before, b.Prose) else ""
    is_run_in_heading = b.is_label(before, bold=True) and not ending.endswith((".", "!"))
    if is_run_in_heading and not isinstance(this, b.Heading):
        return KeepWith.ALWAYS
    leads_in = ending.endswith((":", "："))
    return KeepWith.PREFER if leads_in and not isinstance(this, b.Heading) else KeepWith.FREE


def _place_beside(figure: FlowBox, text: list[FlowBox], area: TextArea) -> list[FlowBox]:
    """Hang the figure from an empty box, and keep the text with it."""
    text[0].space = 0
    beside = (flow_box for top, flow_box in flow.with_tops(text) if top < figure.height)
    flow.keep_with_previous(beside, KeepWith.ALWAYS)
    rest = FlowBox(figure.height - flow.total_height(text), [], area.panels, KeepWith.ALWAYS)
    hung = replace(figure, height=0, reach=figure.height, panels=area.panels)
    return [hung, *text, rest] if rest.height > 0 else [hung, *text]
