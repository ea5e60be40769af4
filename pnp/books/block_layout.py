"""Blocks as strips."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.assets.art import Stroke
from pnp.books import card_diagram, figures, tables
from pnp.books.contents import lay_out_contents
from pnp.books.flow import (
    BackgroundPanel,
    FlowBox,
    KeepWith,
    TextArea,
    draw_rule,
    keep_with_previous,
    total_height,
    with_tops,
)
from pnp.books.inline_layout import InlineLayout
from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import BookBlock, Inline
from pnp.books.theme import Theme
from pnp.faces import Flaw, Item, Shape
from pnp.geometry import Box, ellipse, polygon

_MIN_WRAP_WIDTH = 27  # em; in a narrower column no text runs beside a figure
_DISPLAY_BLOCKS = b.Callout, b.TableBlock, b.Figure, b.CodeBlock, b.CardDiagram, b.ThematicBreak


class BlockLayout:
    """Call `lay_out` again when the setter's folios change: only what prints one is set anew."""

    def __init__(self, blocks: Sequence[BookBlock], setter: InlineLayout) -> None:
        self.blocks = blocks
        self.inline_layout = setter
        self.theme = setter.theme
        self.headings = [h for h in b.walk(blocks) if isinstance(h, b.Heading) and h.in_contents]
        self._wide_chapter_headings = self.theme.columns > 1 and _has_long_chapters(
            blocks, self.theme
        )
        self._cache: dict[int, tuple[list[FlowBox], int]] = {}

    def lay_out(self) -> list[FlowBox]:
        design, setter = self.theme, self.inline_layout
        column, page = (
            TextArea(0, w, design.body) for w in (design.column_width, design.area.width)
        )
        groups, at = [], 0
        while at < len(self.blocks):
            asked = len(setter.referenced)
            if at in self._cache:
                strips, end = self._cache[at]
            else:
                wide = design.columns > 1 and self._spans_columns(at, column)
                strips, end = self._lay_out_next(self.blocks, at, page if wide else column)
                for strip in strips:
                    strip.wide = wide
                if len(setter.referenced) == asked:
                    self._cache[at] = strips, end
            groups.append((at, strips))
            at = end
        return self._join(self.blocks, groups, column)

    def _spans_columns(self, at: int, column: TextArea) -> bool:
        """Whether the block crosses both columns. A heading goes with what follows it."""
        for this in self.blocks[at : at + 6]:
            if isinstance(this, b.TableBlock):
                return tables.is_cramped(this, column, self.inline_layout)
            if isinstance(this, b.Figure):
                return len(this.images) > 2 or any(
                    p.share == 1 or (p.width or 0) > column.width for p in this.images
                )
            if not isinstance(this, b.Heading) or (this.level == 1 and self._wide_chapter_headings):
                return isinstance(this, b.Heading | b.CardDiagram | b.ContentsBlock)
        return False

    def _lay_out_blocks(self, blocks: Sequence[BookBlock], bed: TextArea) -> list[FlowBox]:
        groups, at = [], 0
        while at < len(blocks):
            strips, end = self._lay_out_next(blocks, at, bed)
            groups.append((at, strips))
            at = end
        return self._join(blocks, groups, bed)

    def _join(
        self,
        blocks: Sequence[BookBlock],
        groups: Sequence[tuple[int, list[FlowBox]]],
        bed: TextArea,
    ) -> list[FlowBox]:
        """Spaces and bonds between blocks. What has no strip goes to the next one that does."""
        joined: list[FlowBox] = []
        waiting, before = FlowBox(), None
        headed = 0  # where the strips after the last heading start
        for at, strips in groups:
            this = blocks[at]
            waiting.new_page |= isinstance(this, b.PageBreak)
            if isinstance(this, b.AnchorBlock):
                waiting.blocks.append(this)
                box = Box(bed.x, 0, bed.width, self.theme.em)
                waiting.flaws += [Flaw(this.finding, box)] if this.finding else []
            if not strips:
                continue
            first, bond = strips[0], _keep_between(before, this)
            introduced = headed and isinstance(before, b.Prose) and len(joined) - headed <= 2
            if introduced and isinstance(this, b.TableBlock | b.Figure | b.CardDiagram):
                bond = KeepWith.PREFER if self.theme.compact else KeepWith.ALWAYS
            first = replace(
                first,
                items=list(first.items),
                space=self._space_between(before, this, bed),
                keep=max(first.keep, bond),
                starts_block=this if blocks is self.blocks else None,
                new_page=waiting.new_page or first.new_page,
                blocks=[*waiting.blocks, this, *first.blocks],
                flaws=[*waiting.flaws, *first.flaws],
            )
            joined += [first, *strips[1:]]
            headed = len(joined) if isinstance(this, b.Heading) else headed
            waiting, before = FlowBox(), this
        if waiting.blocks:
            wide = bool(joined) and joined[-1].wide
            joined.append(
                replace(waiting, panels=bed.panels, keep=KeepWith.ALWAYS, new_page=False, wide=wide)
            )
        return joined

    def _space_between(self, before: BookBlock | None, this: BookBlock, bed: TextArea) -> float:
        design = self.theme
        if isinstance(before, b.Heading):
            return design.gap * (
                1.1 if before.level == 1 or isinstance(this, _DISPLAY_BLOCKS) else 0.45
            )
        if isinstance(this, b.Heading):
            return (
                design.gap * {1: 3.6, 2: 2.2}.get(this.level, 1.6) * (0.6 if design.compact else 1)
            )
        if isinstance(this, b.Prose) and this.role == "caption":
            return design.gap * 0.7
        if isinstance(before, b.ContentsBlock) or isinstance(this, b.ContentsBlock):
            return design.gap * 3.6
        if isinstance(before, _DISPLAY_BLOCKS) or isinstance(this, _DISPLAY_BLOCKS):
            return design.gap * (
                1 if isinstance(this, b.Callout) and type(before) is type(this) else 1.5
            )
        return design.gap * (0.4 if bed.list_depth and isinstance(this, b.ListBlock) else 1)

    def _lay_out_next(
        self, blocks: Sequence[BookBlock], at: int, bed: TextArea
    ) -> tuple[list[FlowBox], int]:
        """The strips of a block and of any that run beside it, and the place after them."""
        this, setter = blocks[at], self.inline_layout
        roomy = (
            bed.width > _MIN_WRAP_WIDTH * self.theme.em and not bed.panels and not bed.list_depth
        )
        if roomy and isinstance(this, b.Figure) and len(this.images) == 1 and this.images[0].face:
            figure, width = figures.lay_out_side_figure(this, bed, setter)
            narrow = bed.inset(0, width + self.theme.em * 1.2)
            end, text = at + 1, list[FlowBox]()
            while end < len(blocks) and isinstance(blocks[end], b.Prose | b.ListBlock | b.Callout):
                if total_height(text) > figure.height - 2 * self.theme.em:
                    break
                end += 1
                text = self._lay_out_blocks(blocks[at + 1 : end], narrow)
            if text:
                return _place_beside(figure, text, bed), end
        return self._lay_out_block(this, bed), at + 1

    def _lay_out_block(self, this: BookBlock, bed: TextArea) -> list[FlowBox]:
        match this:
            case b.Prose():
                return self._lay_out_prose(this, bed)
            case b.Heading():
                return self._lay_out_heading(this, bed)
            case b.ListBlock():
                return self._lay_out_list(this, bed)
            case b.Callout():
                return self._lay_out_callout(this, bed)
            case b.TableBlock():
                return tables.lay_out_table(this, bed, self.inline_layout)
            case b.Figure():
                return figures.lay_out_figure(this, bed, self.inline_layout)
            case b.CardDiagram():
                return self._lay_out_diagram(this, bed)
            case b.CodeBlock():
                return self._lay_out_code(this, bed)
            case b.ContentsBlock():
                title = (Inline(this.title or self.theme.contents_title, this.line),)
                entries = lay_out_contents(self.headings, bed, self.inline_layout)
                if entries:
                    entries[0].keep = KeepWith.ALWAYS
                return entries and [
                    *self._lay_out_heading(b.Heading(this.line, 1, title), bed),
                    *entries,
                ]
            case b.ThematicBreak():
                em, middle = self.theme.em, bed.x + bed.width / 2
                boxes = [Box(middle + n * em, em / 2, 0, 0).grow(em / 5) for n in (-1, 0, 1)]
                pips = [Item(Shape(polygon(box, 4, 0.4), self.theme.accent), box) for box in boxes]
                return [FlowBox(em, pips, bed.panels, KeepWith.PREFER)]
        return []

    def _lay_out_prose(self, prose: b.Prose, bed: TextArea) -> list[FlowBox]:
        if prose.role == "caption":
            return figures.lay_out_caption(prose.inlines, bed, self.inline_layout)
        leads = bed.panels or prose.role == "term"
        lead = bed.style._replace(color=self.theme.accent) if leads and not bed.list_depth else None
        hyphenate = prose.align == "start" and self.theme.hyphenate
        return self.inline_layout.lay_out_lines(
            prose.inlines, bed, prose.align, hyphenate=hyphenate, lead=lead
        )

    def _lay_out_heading(self, heading: b.Heading, bed: TextArea) -> list[FlowBox]:
        design = self.theme
        bed = bed._replace(style=design.heading_style(heading.level))
        lines = self.inline_layout.lay_out_lines(
            heading.inlines, bed, leading=design.leading * 0.86
        )
        if lines and heading.level == 1:
            last = lines[-1]
            last.height += design.em * (0.15 if design.compact else 0.3)
            last.items.append(
                draw_rule(bed.x, last.height - 0.4, bed.width, Stroke(design.accent, 0.8))
            )
        keep_with_previous(lines[1:], KeepWith.ALWAYS)
        return lines

    def _lay_out_list(self, listing: b.ListBlock, bed: TextArea) -> list[FlowBox]:
        design, em, start = self.theme, bed.style.size, listing.start
        digits = 0 if start is None else len(str(start + len(listing.items) - 1))
        indent = em * ((0.8 if design.compact else 1) + 0.52 * max(digits, 0.3))
        inside = bed.inset(indent)._replace(list_depth=bed.list_depth + 1)
        style = bed.style._replace(weight=700, color=design.accent, features=("lnum", "tnum"))
        strips: list[FlowBox] = []
        for number, item in enumerate(listing.items, start or 0):
            lines = self._lay_out_blocks(item, inside)
            if not lines or lines[0].baseline is None or (inside.x == bed.x and item):
                blank = FlowBox(em * design.leading, panels=bed.panels, baseline=em)
                keep_with_previous(lines[:1], KeepWith.ALWAYS)
                lines.insert(0, blank)
            first = lines[0]
            baseline = first.baseline or em
            if start is None:
                dot = Box(bed.x + em * 0.35, baseline - em * 0.28, 0, 0).grow(em * 0.15)
                hollow = Stroke(design.accent, em / 16) if bed.list_depth % 2 else None
                marker = Item(Shape(ellipse(dot), None if hollow else design.accent, hollow), dot)
            else:
                spot = Box(bed.x, 0, indent - em * 0.4, baseline)
                lettered = listing.letter and 1 <= number <= 26
                sign = chr(ord(listing.letter) + number - 1) if lettered else str(number)
                words = f".{sign}" if design.rtl else f"{sign}."
                marker = self.inline_layout.draw_label(words, spot, style, design.end, listing.line)
            first.items.insert(0, marker)
            first.space = design.gap * 0.4
            if strips and number - (start or 0) in (1, len(listing.items) - 1):
                lone = len(strips if number == (start or 0) + 1 else lines) <= 2
                keep_with_previous(
                    [first], KeepWith.ALWAYS if lone and not design.compact else KeepWith.PREFER
                )
            strips += lines
        return strips

    def _lay_out_callout(self, callout: b.Callout, bed: TextArea) -> list[FlowBox]:
        design, em = self.theme, self.theme.em * (0.6 if self.theme.compact else 1)
        plain = BackgroundPanel(bed.x, bed.width, em * 0.5)
        grey = design.paper.mix(design.colors.ink, 0.06)
        panel = {
            "example": replace(plain, fill=grey, radius=3),
            "ruling": replace(plain, fill=design.tint(0.09), bar=design.accent),
            "house-rule": replace(plain, edge=Stroke(design.accent, 0.6, (2.4, 1.8)), radius=3),
            "note": replace(plain, edge=Stroke(design.tint(0.5), 0.6), radius=3),
            "quote": replace(plain, pad=em * 0.1, bar=design.tint(0.35)),
        }[callout.kind]
        inside = bed.inset(em * 0.9, em * 0.8)
        if inside is bed:
            return self._lay_out_blocks(callout.blocks, bed)
        inside = inside.with_panel(panel)._replace(style=design.small_style(0.95), list_depth=0)
        strips = self._lay_out_blocks(callout.blocks, inside)
        if total_height(strips) < design.area.height / 2:
            keep_with_previous(strips[1:], KeepWith.PREFER)
        return strips

    def _lay_out_code(self, code: b.CodeBlock, bed: TextArea) -> list[FlowBox]:
        design, strips = self.theme, []
        grey = design.paper.mix(design.colors.ink, 0.06)
        inside = bed.inset(design.em * 0.7, design.em * 0.5)._replace(
            style=design.small_style(0.92)
        )
        inside = inside.with_panel(
            BackgroundPanel(bed.x, bed.width, design.em * 0.5, grey, radius=2)
        )
        for line, text in enumerate(code.text.split("\n"), code.line):
            indent = len(text) - len(text.lstrip(" "))
            kept = "\u00a0" * min(indent, 24) + text[indent:].replace("  ", "\u00a0 ")
            lines = self.inline_layout.lay_out_lines(
                [Inline(kept or "\u00a0", line, code=True)], inside, "left"
            )
            if len(lines) > 1 and not lines[0].flaws:
                message = "this line of code is wider than its column, so it wraps; shorten it"
                fault = self.inline_layout.finding("too-wide", message, line, "warning")
                lines[0].flaws.append(Flaw(fault, Box(bed.x, 0, bed.width, lines[0].height)))
            strips += lines
        keep_with_previous([*strips[1:2], *strips[1:][-1:]], KeepWith.ALWAYS)
        return strips

    def _lay_out_diagram(self, this: b.CardDiagram, bed: TextArea) -> list[FlowBox]:
        em = self.theme.em
        roomy = this.notes and bed.width > (_MIN_WRAP_WIDTH + 3) * em
        item = card_diagram.draw_diagram(
            this, bed.width * (0.56 if roomy else 1), self.inline_layout
        )
        width, height = item.box[2:]
        if roomy:
            notes = card_diagram.lay_out_legend(
                this, bed.inset(width + em * 1.4), self.inline_layout
            )
            figure = FlowBox(height, [item._replace(box=item.box.move(bed.x, 0))])
            return self._keep_together(_place_beside(figure, notes, bed))
        centred = item._replace(box=item.box.move(bed.x + (bed.width - width) / 2, 0))
        notes = card_diagram.lay_out_legend(this, bed, self.inline_layout)
        return self._keep_together([FlowBox(height, [centred], bed.panels), *notes])

    def _keep_together(self, strips: list[FlowBox]) -> list[FlowBox]:
        """Never parted, if a page has room for them and a heading."""
        if total_height(strips) < self.theme.area.height * 0.8:
            keep_with_previous(strips[1:], KeepWith.ALWAYS)
        return strips


def _has_long_chapters(blocks: Sequence[BookBlock], design: Theme) -> bool:
    """Whether they average half a page. Headings across shorter ones would chop the columns up."""
    letters = sum(len(p.text) for x in b.walk(blocks) if isinstance(x, b.Prose) for p in x.inlines)
    chapters = sum(isinstance(x, b.Heading) and x.level == 1 for x in blocks)
    page = design.area.width * design.area.height / (0.7 * design.em**2 * design.leading)
    return letters > chapters * page / 2


def _keep_between(before: BookBlock | None, this: BookBlock) -> KeepWith:
    if isinstance(before, b.Heading):
        return KeepWith.ALWAYS
    leads_in = isinstance(before, b.Prose) and b.plain_text(before.inlines[-1:]).endswith(
        (":", "：")
    )
    return KeepWith.PREFER if leads_in and not isinstance(this, b.Heading) else KeepWith.FREE


def _place_beside(figure: FlowBox, text: list[FlowBox], bed: TextArea) -> list[FlowBox]:
    """The figure hangs from an empty strip, and the text stays with it."""
    text[0].space = 0
    keep_with_previous(
        (strip for top, strip in with_tops(text) if top < figure.height), KeepWith.ALWAYS
    )
    rest = figure.height - total_height(text)
    hung = replace(figure, height=0, reach=figure.height, panels=bed.panels)
    return [
        hung,
        *text,
        *([FlowBox(rest, panels=bed.panels, keep=KeepWith.ALWAYS)] if rest > 0 else []),
    ]
