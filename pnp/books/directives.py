"""Expand `[[directives]]` into the blocks that they stand for."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from pnp.books.anchors import anchor_name
from pnp.books.game_data import GameData
from pnp.books.markdown import blocks as b
from pnp.books.markdown.blocks import BookBlock, Directive, FigureImage, Inline, InlineText
from pnp.books.markdown.inlines import InlineParser
from pnp.books.own_words import name_card, name_component, name_kind, name_pile
from pnp.cards.card import Card
from pnp.decks.names import MAIN, SIDE, loose_name
from pnp.decks.wording import name_section
from pnp.expressions.language import Expression
from pnp.findings import (
    Finding,
    InputError,
    PnpError,
    join_words,
    make_finding,
    near_matches,
    suggest,
)
from pnp.layout.state import LayoutResources
from pnp.text.model import Align
from pnp.values import Cost, is_translated, phrase_marks, printed, show


def _name_key(name: str) -> str:
    return " ".join(name.replace("’", "'").casefold().split())


def _as_heading(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def _value_inlines(value: object, line: int, bold: bool = False) -> InlineText:
    return (Inline(show(value, styled=True), line, "markup", bold),)


def _count_table(rows: Sequence[tuple[int, str]], line: int, title: str = "") -> b.TableBlock:
    header = [(sum(count for count, _ in rows), title)] if title else []
    cells = [((Inline(str(n), line, bold=True),), (Inline(s, line),)) for n, s in (*header, *rows)]
    return b.TableBlock(line, tuple(cells), ("right", "start"), bool(title), is_count_list=True)


class DirectiveExpander:
    """Expands one file's directives. `explained` has the keywords that `[[glossary]]` printed."""

    def __init__(self, game: GameData, resources: LayoutResources, parser: InlineParser) -> None:
        self.messages = resources.messages
        self.game = game
        self.keywords = resources.glossary
        self.parser = parser
        self.explained: set[str] = set()
        self.cards_by_name: dict[str, list[Card]] = {}
        for card in game.cards.cards or ():
            self.cards_by_name.setdefault(_name_key(card.name), []).append(card)
        for card in game.cards.zero_quantity:
            self.cards_by_name.setdefault(_name_key(card.name), [card])
        for card in game.cards.cards if resources.edition else ():
            self.cards_by_name.setdefault(_name_key(printed(card.name)), [card])
        self.edition = resources.edition
        self.cards_by_key = {_name_key(c.key): c for c in game.cards.cards if c.key != c.name}

    def expand(self, directive: Directive) -> list[BookBlock]:
        known: dict[str, Callable[[Directive], Iterable[BookBlock]]] = {
            "card": self.expand_card,
            "anatomy": self.expand_anatomy,
            "glossary": self.expand_glossary,
            "components": self.expand_components,
            "cards": self.expand_cards,
            "decks": self.expand_decks,
            "deck": self.expand_deck,
            "credits": self.expand_credits,
            "contents": lambda d: [b.ContentsBlock(d.line, d.argument or None)],
            "pagebreak": lambda d: [b.PageBreak(d.line)],
        }
        try:
            if directive.name not in known:
                hint = suggest(directive.name, known)
                raise InputError("unknown-directive", f"there is no [[{directive.name}]]{hint}")
            return list(known[directive.name](directive))
        except InputError as problem:
            return self.show_failure(directive, [problem.at(self.parser.place(directive.line))])
        except PnpError as failure:
            return self.show_failure(directive, failure.findings)

    def show_failure(self, directive: Directive, findings: Sequence[Finding]) -> list[BookBlock]:
        """Print the directive as typed, so that the gap shows and the words under it stay."""
        line, typed = directive.line, ": ".join(filter(None, (directive.name, directive.argument)))
        shown = Inline(f"[[{typed}]]", line, code=True, finding=findings[0])
        return [
            b.Prose(line, (shown,)),
            *(b.AnchorBlock(line, finding=finding) for finding in findings[1:]),
            *(b.Prose(at, self.parser.parse(text, at)) for at, text in directive.body),
        ]

    def find_card(self, name: str) -> Card:
        if card := self.cards_by_key.get(_name_key(name)):
            return card
        cards = self.cards_by_name.get(_name_key(name), [])
        keys = list(dict.fromkeys(card.key for card in cards))
        if len(keys) > 1:
            fix = f"write its key: {join_words(keys[:8], 'or')}"
            raise InputError("ambiguous-card", f"several cards are called {name}; {fix}")
        if not cards:
            near = near_matches(name, [card.name for card in self.game.cards.cards])
            hint = f"did you mean {near[0]}?" if near else "write its name as in the spreadsheet"
            raise InputError("unknown-card", f"there is no card {name!r}; {hint}")
        return cards[0]

    def split_names(self, argument: str) -> Iterator[str]:
        """Split card names at commas, except those that belong to a name."""
        parts = argument.split(",")
        while parts:
            joined = [",".join(parts[:n]) for n in range(min(len(parts), 4), 0, -1)]
            name = next((n for n in joined if _name_key(n) in self.cards_by_name), parts[0])
            del parts[: name.count(",") + 1]
            yield name.strip()

    def expand_card(self, directive: Directive) -> Iterator[BookBlock]:
        line, images = directive.line, []
        for name in self.split_names(directive.argument):
            try:
                images.append(FigureImage(name, line, face=self.game.face(self.find_card(name))))
            except InputError as problem:
                images.append(FigureImage(name, line, finding=problem.at(self.parser.place(line))))
        caption = self.parser.parse(" ".join(text for _, text in directive.body), line + 1)
        yield b.Figure(line, tuple(images), caption)

    def expand_anatomy(self, directive: Directive) -> Iterator[BookBlock]:
        card = self.find_card(directive.argument)
        face = self.game.face(card)
        layers = {_name_key(item.layer): item.layer for item in face.items if item.layer}
        notes = []
        for line, text in directive.body:
            name, colon, words = text.partition(":")
            name = name.strip("`* ")
            layer = layers.get(_name_key(name)) if colon else None
            inlines = self.parser.parse((words if layer else text).strip(), line)
            if not layer:
                hint = suggest(name, layers.values(), 40) or "; give the layer a `name`"
                lack = f"{card.name} shows no layer {name!r}{hint}"
                message = lack if colon else "write this as `layer: words`"
                finding = self.parser.finding("unknown-layer", message, line)
                inlines += (Inline("", line, finding=finding),)
            notes.append((layer, inlines))
        if not notes:
            some = f"; {card.name} shows {join_words(layers.values())}" if layers else ""
            message = f"put lines like `- layer: words` under this{some}"
            finding = self.parser.finding("unknown-layer", message, directive.line)
            yield b.AnchorBlock(directive.line, finding=finding)
        yield b.CardDiagram(directive.line, face, tuple(notes))

    def expand_glossary(self, directive: Directive) -> Iterator[BookBlock]:
        if not self.keywords:
            message = "the game has no keywords; name their table in the ruleset's `glossary`"
            raise InputError("unknown-keyword", message)
        known, line = {_name_key(word): word for word in self.keywords}, directive.line
        chosen = [name.strip() for name in directive.argument.split(",") if name.strip()]
        if edition := self.edition:  # the book may name keywords in either language
            place = self.parser.place(line)
            chosen = [
                n if _name_key(n) in known else printed(edition.translate_word(n, place))
                for n in chosen
            ]
        for name in chosen or sorted(self.keywords, key=self.sort_key):
            if word := known.get(_name_key(name)):
                self.explained.add(word)
                entry: InlineText = (Inline(word, line, bold=True), Inline("\u2002", line))
                entry += _value_inlines(self.keywords[word], line)
                yield b.Prose(line, entry, anchors=(anchor_name(word),), role="term")
            else:
                message = f"there is no keyword {name!r}{suggest(name, self.keywords)}"
                finding = self.parser.finding("unknown-keyword", message, line)
                yield b.Prose(line, (Inline(name, line, finding=finding),))

    def sort_key(self, word: str) -> str:
        return loose_name(word) if self.edition else anchor_name(word)

    def translate_name(self, name: str, line: int) -> str:
        """Give a deck format's or a section's name as the edition prints it."""
        if not self.edition or name in (MAIN, SIDE):
            return name
        return show(self.edition.translate_word(name, self.parser.place(line)), styled=True)

    def compile_expression(self, source: str, line: int) -> Expression:
        expression = Expression(source, self.parser.place(line))
        if findings := expression.check(self.game.card_vocabulary):
            raise PnpError(*findings)
        return expression

    def expand_components(self, directive: Directive) -> Iterator[BookBlock]:
        game, messages = self.game, self.messages
        if directive.argument:
            kind = self.compile_expression(directive.argument, directive.line)
            counts: Counter[str] = Counter()
            for card in game.cards.cards:
                value = kind.evaluate(game.card_scope(card))
                name = messages.yes_or_no(value) if isinstance(value, bool) else show(value)
                name = printed(value) + phrase_marks(value) if is_translated(value) else name
                counts["" if name == "Other" else name] += card.count
            rows = [(count, name_kind(name, count, messages)) for name, count in counts.items()]
        else:
            rows = [
                (count, name_pile(printed(name), count, messages)) for count, name in game.piles
            ]
        rows += [
            (count, name_component(printed(name), count, messages))
            for count, name in game.components
        ]
        yield _count_table(rows, directive.line)

    def read_columns(self, directive: Directive) -> Iterator[tuple[InlineText, Expression]]:
        for line, text in directive.body:
            typed = self.parser.restore_expressions(text)
            label, colon, source = typed.partition(": ")
            if not colon or any(sign in label for sign in "\"'([|"):
                label, source = (
                    _as_heading(show(self.game.cards.labels.get(typed, typed), True)),
                    typed,
                )
            try:
                yield self.parser.parse(label, line), self.compile_expression(source, line)
            except InputError as problem:
                raise PnpError(problem.at(self.parser.place(line))) from None

    def expand_cards(self, directive: Directive) -> Iterator[BookBlock]:
        line, game = directive.line, self.game
        wanted = self.compile_expression(directive.argument or "true", line)
        columns = list(self.read_columns(directive))
        cards = [card for card in game.cards.cards if wanted.is_true(game.card_scope(card))]
        if not cards:
            raise InputError("unknown-card", f"no card has {directive.argument}; mend the test")
        if not columns:
            for pile in dict.fromkeys(card.pile for card in cards):
                counted = [(card.count, card.name) for card in cards if card.pile == pile]
                yield self.list_cards(counted, line, printed(pile))
            return
        values = [[e.evaluate(game.card_scope(card)) for _, e in columns] for card in cards]
        aligns: list[Align] = [
            "center" if all(isinstance(v, int | float | Cost | None) for v in column) else "start"
            for column in zip(*values, strict=True)
        ]
        rows = [tuple(_value_inlines(v, line, not n) for n, v in enumerate(row)) for row in values]
        yield b.TableBlock(line, (tuple(label for label, _ in columns), *rows), tuple(aligns))

    def expand_decks(self, directive: Directive) -> Iterator[BookBlock]:
        formats, line = self.game.formats, directive.line
        chosen = [n for n in formats if _name_key(directive.argument) in ("", _name_key(n))]
        if not chosen:
            hint = suggest(directive.argument, formats) or "; add `decks` to the ruleset"
            lack = " ".join(filter(None, ("there is no deck format", directive.argument)))
            raise InputError("unknown-format", lack + hint)
        for name in chosen:
            if len(chosen) > 1:
                yield b.Heading(
                    line,
                    6,
                    (Inline(_as_heading(self.translate_name(name, line)), line),),
                    in_contents=False,
                )
            rules = tuple((b.Prose(line, _value_inlines(r, line)),) for r in formats[name]())
            yield b.ListBlock(line, rules)

    def expand_credits(self, directive: Directive) -> Iterator[BookBlock]:
        line = directive.line
        for credit, names in sorted(self.game.icon_credits().items(), key=lambda x: x[0][1::-1]):
            finding = None
            if not (credit.author and credit.licence):
                message = (
                    f"the icon set {credit.source} doesn't say who made it or under what licence; "
                    "use its file that has `info`, or write that credit yourself"
                )
                finding = make_finding("no-credit", message, self.parser.place(line))
            terms = ", ".join(filter(None, (credit.source, credit.url, credit.licence)))
            who = Inline(credit.author or credit.source, line, bold=True, finding=finding)
            yield b.Prose(line, (who, Inline(f" ({terms}): {', '.join(names)}", line)))

    def expand_deck(self, directive: Directive) -> Iterator[BookBlock]:
        for name, entries in self.game.read_deck(directive.argument).items():
            if entries:
                title = _as_heading(
                    name_section(self.translate_name(name, directive.line), self.messages)
                )
                yield self.list_cards(entries, directive.line, title)

    def list_cards(self, cards: Sequence[tuple[int, str]], line: int, title: str) -> BookBlock:
        rows = [(count, name_card(printed(name), self.messages)) for count, name in cards]
        return _count_table(rows, line, title)
