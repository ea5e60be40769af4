"""Blocks as strips."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.assets.art import Stroke
from pnp.books import anatomy, figures, tables
from pnp.books import blocks as b
from pnp.books.blocks import Block, Phrase
from pnp.books.contents import set_contents
from pnp.books.design import Design
from pnp.books.setter import Setter
from pnp.books.strips import Bed, Bond, Panel, Strip, depth_of, hold, rule, tops
from pnp.geometry import Box, ellipse, polygon
from pnp.layout.face import Flaw, Item, Shape

_ROOM_BESIDE = 27  # em; in a narrower column no text runs beside a figure
_DISPLAYS = b.Callout, b.Table, b.Figure, b.Code, b.Anatomy, b.Rule


class Galley:
    """Call `strips` again when the setter's folios change: only what prints one is set anew."""

    def __init__(self, blocks: Sequence[Block], setter: Setter) -> None:
        self.blocks = blocks
        self.setter = setter
        self.design = setter.design
        self.headings = [h for h in b.walk(blocks) if isinstance(h, b.Heading) and h.listed]
        self._banners = self.design.columns > 1 and _long_chapters(blocks, self.design)
        self._kept: dict[int, tuple[list[Strip], int]] = {}

    def strips(self) -> list[Strip]:
        design, setter = self.design, self.setter
        column, page = (Bed(0, w, design.body) for w in (design.column_width, design.area.width))
        groups, at = [], 0
        while at < len(self.blocks):
            asked = len(setter.asked)
            if at in self._kept:
                strips, end = self._kept[at]
            else:
                wide = design.columns > 1 and self._spans(at, column)
                strips, end = self._next(self.blocks, at, page if wide else column)
                for strip in strips:
                    strip.wide = wide
                if len(setter.asked) == asked:
                    self._kept[at] = strips, end
            groups.append((at, strips))
            at = end
        return self._joined(self.blocks, groups, column)

    def _spans(self, at: int, column: Bed) -> bool:
        """Whether the block crosses both columns. A heading goes with what follows it."""
        for this in self.blocks[at : at + 6]:
            if isinstance(this, b.Table):
                return tables.is_cramped(this, column, self.setter)
            if isinstance(this, b.Figure):
                return len(this.plates) > 2 or any(
                    p.share == 1 or (p.width or 0) > column.width for p in this.plates
                )
            if not isinstance(this, b.Heading) or (this.level == 1 and self._banners):
                return isinstance(this, b.Heading | b.Anatomy | b.Contents)
        return False

    def _sequence(self, blocks: Sequence[Block], bed: Bed) -> list[Strip]:
        groups, at = [], 0
        while at < len(blocks):
            strips, end = self._next(blocks, at, bed)
            groups.append((at, strips))
            at = end
        return self._joined(blocks, groups, bed)

    def _joined(
        self, blocks: Sequence[Block], groups: Sequence[tuple[int, list[Strip]]], bed: Bed
    ) -> list[Strip]:
        """Spaces and bonds between blocks. What has no strip goes to the next one that does."""
        joined: list[Strip] = []
        waiting, before = Strip(), None
        headed = 0  # where the strips after the last heading start
        for at, strips in groups:
            this = blocks[at]
            waiting.new_page |= isinstance(this, b.PageBreak)
            if isinstance(this, b.Mark):
                waiting.blocks.append(this)
                box = Box(bed.x, 0, bed.width, self.design.em)
                waiting.flaws += [Flaw(this.fault, box)] if this.fault else []
            if not strips:
                continue
            first, bond = strips[0], _bond(before, this)
            introduced = headed and isinstance(before, b.Prose) and len(joined) - headed <= 2
            if introduced and isinstance(this, b.Table | b.Figure | b.Anatomy):
                bond = Bond.CLOSE if self.design.compact else Bond.FAST
            first = replace(
                first,
                items=list(first.items),
                space=self._space(before, this, bed),
                bond=max(first.bond, bond),
                opens=this if blocks is self.blocks else None,
                new_page=waiting.new_page or first.new_page,
                blocks=[*waiting.blocks, this, *first.blocks],
                flaws=[*waiting.flaws, *first.flaws],
            )
            joined += [first, *strips[1:]]
            headed = len(joined) if isinstance(this, b.Heading) else headed
            waiting, before = Strip(), this
        if waiting.blocks:
            wide = bool(joined) and joined[-1].wide
            joined.append(
                replace(waiting, panels=bed.panels, bond=Bond.FAST, new_page=False, wide=wide)
            )
        return joined

    def _space(self, before: Block | None, this: Block, bed: Bed) -> float:
        design = self.design
        if isinstance(before, b.Heading):
            return design.gap * (1.1 if before.level == 1 or isinstance(this, _DISPLAYS) else 0.45)
        if isinstance(this, b.Heading):
            return (
                design.gap * {1: 3.6, 2: 2.2}.get(this.level, 1.6) * (0.6 if design.compact else 1)
            )
        if isinstance(this, b.Prose) and this.role == "caption":
            return design.gap * 0.7
        if isinstance(before, b.Contents) or isinstance(this, b.Contents):
            return design.gap * 3.6
        if isinstance(before, _DISPLAYS) or isinstance(this, _DISPLAYS):
            return design.gap * (
                1 if isinstance(this, b.Callout) and type(before) is type(this) else 1.5
            )
        return design.gap * (0.4 if bed.depth and isinstance(this, b.Listing) else 1)

    def _next(self, blocks: Sequence[Block], at: int, bed: Bed) -> tuple[list[Strip], int]:
        """The strips of a block and of any that run beside it, and the place after them."""
        this, setter = blocks[at], self.setter
        roomy = bed.width > _ROOM_BESIDE * self.design.em and not bed.panels and not bed.depth
        if roomy and isinstance(this, b.Figure) and len(this.plates) == 1 and this.plates[0].face:
            figure, width = figures.set_aside(this, bed, setter)
            narrow = bed.inset(0, width + self.design.em * 1.2)
            end, text = at + 1, list[Strip]()
            while end < len(blocks) and isinstance(blocks[end], b.Prose | b.Listing | b.Callout):
                if depth_of(text) > figure.height - 2 * self.design.em:
                    break
                end += 1
                text = self._sequence(blocks[at + 1 : end], narrow)
            if text:
                return _beside(figure, text, bed), end
        return self._block(this, bed), at + 1

    def _block(self, this: Block, bed: Bed) -> list[Strip]:
        match this:
            case b.Prose():
                return self._prose(this, bed)
            case b.Heading():
                return self._heading(this, bed)
            case b.Listing():
                return self._listing(this, bed)
            case b.Callout():
                return self._callout(this, bed)
            case b.Table():
                return tables.set_table(this, bed, self.setter)
            case b.Figure():
                return figures.set_figure(this, bed, self.setter)
            case b.Anatomy():
                return self._anatomy(this, bed)
            case b.Code():
                return self._code(this, bed)
            case b.Contents():
                title = (Phrase(this.title or self.design.contents_title, this.line),)
                entries = set_contents(self.headings, bed, self.setter)
                if entries:
                    entries[0].bond = Bond.FAST
                return entries and [*self._heading(b.Heading(this.line, 1, title), bed), *entries]
            case b.Rule():
                em, middle = self.design.em, bed.x + bed.width / 2
                boxes = [Box(middle + n * em, em / 2, 0, 0).grown(em / 5) for n in (-1, 0, 1)]
                pips = [Item(Shape(polygon(box, 4, 0.4), self.design.accent), box) for box in boxes]
                return [Strip(em, pips, bed.panels, Bond.CLOSE)]
        return []

    def _prose(self, prose: b.Prose, bed: Bed) -> list[Strip]:
        if prose.role == "caption":
            return figures.caption(prose.phrases, bed, self.setter)
        leads = bed.panels or prose.role == "term"
        lead = bed.style._replace(color=self.design.accent) if leads and not bed.depth else None
        hyphenate = prose.align == "start" and self.design.hyphenate
        return self.setter.lines(prose.phrases, bed, prose.align, hyphenate=hyphenate, lead=lead)

    def _heading(self, heading: b.Heading, bed: Bed) -> list[Strip]:
        design = self.design
        bed = bed._replace(style=design.heading(heading.level))
        lines = self.setter.lines(heading.phrases, bed, leading=design.leading * 0.86)
        if lines and heading.level == 1:
            last = lines[-1]
            last.height += design.em * (0.15 if design.compact else 0.3)
            last.items.append(rule(bed.x, last.height - 0.4, bed.width, Stroke(design.accent, 0.8)))
        hold(lines[1:], Bond.FAST)
        return lines

    def _listing(self, listing: b.Listing, bed: Bed) -> list[Strip]:
        design, em, start = self.design, bed.style.size, listing.start
        digits = 0 if start is None else len(str(start + len(listing.items) - 1))
        indent = em * ((0.8 if design.compact else 1) + 0.52 * max(digits, 0.3))
        inside = bed.inset(indent)._replace(depth=bed.depth + 1)
        style = bed.style._replace(weight=700, color=design.accent, features=("lnum", "tnum"))
        strips: list[Strip] = []
        for number, item in enumerate(listing.items, start or 0):
            lines = self._sequence(item, inside)
            if not lines or lines[0].baseline is None or (inside.x == bed.x and item):
                blank = Strip(em * design.leading, panels=bed.panels, baseline=em)
                hold(lines[:1], Bond.FAST)
                lines.insert(0, blank)
            first = lines[0]
            baseline = first.baseline or em
            if start is None:
                dot = Box(bed.x + em * 0.35, baseline - em * 0.28, 0, 0).grown(em * 0.15)
                hollow = Stroke(design.accent, em / 16) if bed.depth % 2 else None
                marker = Item(Shape(ellipse(dot), None if hollow else design.accent, hollow), dot)
            else:
                spot = Box(bed.x, 0, indent - em * 0.4, baseline)
                lettered = listing.letter and 1 <= number <= 26
                sign = chr(ord(listing.letter) + number - 1) if lettered else str(number)
                words = f".{sign}" if design.rtl else f"{sign}."
                marker = self.setter.label(words, spot, style, design.end, listing.line)
            first.items.insert(0, marker)
            first.space = design.gap * 0.4
            if strips and number - (start or 0) in (1, len(listing.items) - 1):
                lone = len(strips if number == (start or 0) + 1 else lines) <= 2
                hold([first], Bond.FAST if lone and not design.compact else Bond.CLOSE)
            strips += lines
        return strips

    def _callout(self, callout: b.Callout, bed: Bed) -> list[Strip]:
        design, em = self.design, self.design.em * (0.6 if self.design.compact else 1)
        plain = Panel(bed.x, bed.width, em * 0.5)
        grey = design.paper.mixed(design.colors.ink, 0.06)
        panel = {
            "example": replace(plain, fill=grey, radius=3),
            "ruling": replace(plain, fill=design.tint(0.09), bar=design.accent),
            "house-rule": replace(plain, edge=Stroke(design.accent, 0.6, (2.4, 1.8)), radius=3),
            "note": replace(plain, edge=Stroke(design.tint(0.5), 0.6), radius=3),
            "quote": replace(plain, pad=em * 0.1, bar=design.tint(0.35)),
        }[callout.kind]
        inside = bed.inset(em * 0.9, em * 0.8)
        if inside is bed:
            return self._sequence(callout.blocks, bed)
        inside = inside.on(panel)._replace(style=design.small(0.95), depth=0)
        strips = self._sequence(callout.blocks, inside)
        if depth_of(strips) < design.area.height / 2:
            hold(strips[1:], Bond.CLOSE)
        return strips

    def _code(self, code: b.Code, bed: Bed) -> list[Strip]:
        design, strips = self.design, []
        grey = design.paper.mixed(design.colors.ink, 0.06)
        inside = bed.inset(design.em * 0.7, design.em * 0.5)._replace(style=design.small(0.92))
        inside = inside.on(Panel(bed.x, bed.width, design.em * 0.5, grey, radius=2))
        for line, text in enumerate(code.text.split("\n"), code.line):
            indent = len(text) - len(text.lstrip(" "))
            kept = "\u00a0" * min(indent, 24) + text[indent:].replace("  ", "\u00a0 ")
            lines = self.setter.lines([Phrase(kept or "\u00a0", line, code=True)], inside, "left")
            if len(lines) > 1 and not lines[0].flaws:
                message = "this line of code is wider than its column, so it wraps; shorten it"
                fault = self.setter.finding("too-wide", message, line, "warning")
                lines[0].flaws.append(Flaw(fault, Box(bed.x, 0, bed.width, lines[0].height)))
            strips += lines
        hold([*strips[1:2], *strips[1:][-1:]], Bond.FAST)
        return strips

    def _anatomy(self, this: b.Anatomy, bed: Bed) -> list[Strip]:
        em = self.design.em
        roomy = this.notes and bed.width > (_ROOM_BESIDE + 3) * em
        item = anatomy.annotated_card(this, bed.width * (0.56 if roomy else 1), self.setter)
        width, height = item.box[2:]
        if roomy:
            notes = anatomy.legend(this, bed.inset(width + em * 1.4), self.setter)
            figure = Strip(height, [item._replace(box=item.box.moved(bed.x, 0))])
            return self._together(_beside(figure, notes, bed))
        centred = item._replace(box=item.box.moved(bed.x + (bed.width - width) / 2, 0))
        notes = anatomy.legend(this, bed, self.setter)
        return self._together([Strip(height, [centred], bed.panels), *notes])

    def _together(self, strips: list[Strip]) -> list[Strip]:
        """Never parted, if a page has room for them and a heading."""
        if depth_of(strips) < self.design.area.height * 0.8:
            hold(strips[1:], Bond.FAST)
        return strips


def _long_chapters(blocks: Sequence[Block], design: Design) -> bool:
    """Whether they average half a page. Headings across shorter ones would chop the columns up."""
    letters = sum(len(p.text) for x in b.walk(blocks) if isinstance(x, b.Prose) for p in x.phrases)
    chapters = sum(isinstance(x, b.Heading) and x.level == 1 for x in blocks)
    page = design.area.width * design.area.height / (0.7 * design.em**2 * design.leading)
    return letters > chapters * page / 2


def _bond(before: Block | None, this: Block) -> Bond:
    if isinstance(before, b.Heading):
        return Bond.FAST
    leads_in = isinstance(before, b.Prose) and b.plain(before.phrases[-1:]).endswith((":", "："))
    return Bond.CLOSE if leads_in and not isinstance(this, b.Heading) else Bond.FREE


def _beside(figure: Strip, text: list[Strip], bed: Bed) -> list[Strip]:
    """The figure hangs from an empty strip, and the text stays with it."""
    text[0].space = 0
    hold((strip for top, strip in tops(text) if top < figure.height), Bond.FAST)
    rest = figure.height - depth_of(text)
    hung = replace(figure, height=0, reach=figure.height, panels=bed.panels)
    return [hung, *text, *([Strip(rest, panels=bed.panels, bond=Bond.FAST)] if rest > 0 else [])]
