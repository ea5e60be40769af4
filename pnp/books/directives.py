"""`[[directives]]` as the blocks that they stand for."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from pnp.books import blocks as b
from pnp.books.anchors import slug
from pnp.books.blocks import Block, Directive, Phrase, Phrases, Plate
from pnp.books.data import GameData
from pnp.books.inlines import Inlines
from pnp.cards.card import Card
from pnp.expressions.language import Expression
from pnp.expressions.values import Cost, show
from pnp.findings import Finding, Place, PnpError, Problem, near_matches, series, suggest
from pnp.text.model import Align

_PIECE = re.compile(
    r"(?i)\b(aid|board|card|chip|coin|counter|crystal|cube|dial|divider|gem|marker|mat|sheet"
    r"|standee|tile|token|track|tracker)s?$"
)


def _fold(name: str) -> str:
    return " ".join(name.replace("’", "'").casefold().split())


def _heading(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def _data(value: object, line: int, bold: bool = False) -> Phrases:
    return (Phrase(show(value, styled=True), line, "markup", bold),)


def _counts(rows: Sequence[tuple[int, str]], line: int, title: str | None = None) -> b.Table:
    header = [(sum(count for count, _ in rows), title)] if title else []
    cells = tuple(
        ((Phrase(str(count), line, bold=True),), (Phrase(name, line),))
        for count, name in (*header, *rows)
    )
    return b.Table(line, cells, ("right", "start"), bool(title), tally=True)


def _counted(count: int, name: str) -> str:
    """`Life trackers` or `Life tracker`. A name that ends in any other word stays as it is."""
    return _PIECE.sub(r"\1" if count == 1 else r"\1s", name)


class Directives:
    """`explained` collects the keywords that `[[glossary]]` has printed."""

    def __init__(
        self, game: GameData, glossary: Mapping[str, str], inlines: Inlines, english: bool
    ) -> None:
        self.english = english
        self.has_contents = False
        self.game = game
        self.keywords = glossary
        self.inlines = inlines
        self.explained: set[str] = set()
        self.named: dict[str, list[Card]] = {}
        for card in game.cards.cards or ():
            self.named.setdefault(_fold(card.name), []).append(card)
        for card in game.cards.shelved:
            self.named.setdefault(_fold(card.name), [card])
        self.keyed = {_fold(card.key): card for card in game.cards.cards if card.key != card.name}

    def expand(self, directive: Directive) -> list[Block]:
        known: dict[str, Callable[[Directive], Iterable[Block]]] = {
            "card": self.card,
            "anatomy": self.anatomy,
            "glossary": self.glossary,
            "components": self.components,
            "cards": self.cards,
            "decks": self.decks,
            "deck": self.deck,
            "contents": self.contents,
            "pagebreak": lambda d: [b.PageBreak(d.line)],
        }
        try:
            if directive.name not in known:
                mend = suggest(directive.name, known)
                raise Problem("unknown-directive", f"there is no [[{directive.name}]]{mend}")
            return list(known[directive.name](directive))
        except Problem as problem:
            return self.failed(directive, [self.fault(problem, directive.line)])
        except PnpError as failure:
            return self.failed(directive, failure.findings)

    def fault(self, problem: Problem, line: int) -> Finding:
        return problem.at(Place(self.inlines.file, line=line))

    def failed(self, directive: Directive, faults: Sequence[Finding]) -> list[Block]:
        """The directive as typed, so that the gap shows and the words under it stay."""
        line, typed = directive.line, ": ".join(filter(None, (directive.name, directive.argument)))
        shown = Phrase(f"[[{typed}]]", line, code=True, fault=faults[0])
        return [
            b.Prose(line, (shown,)),
            *(b.Mark(line, fault=fault) for fault in faults[1:]),
            *(b.Prose(at, self.inlines.parse(text, at)) for at, text in directive.body),
        ]

    def find(self, name: str) -> Card:
        if card := self.keyed.get(_fold(name)):
            return card
        cards = self.named.get(_fold(name), [])
        keys = list(dict.fromkeys(card.key for card in cards))
        if len(keys) > 1:
            message = f"several cards are called {name}; write its key: {series(keys[:8], 'or')}"
            raise Problem("ambiguous-card", message)
        if not cards:
            near = near_matches(name, [card.name for card in self.game.cards.cards])
            mend = f"did you mean {near[0]}?" if near else "write its name as in the spreadsheet"
            raise Problem("unknown-card", f"there is no card {name!r}; {mend}")
        return cards[0]

    def names(self, argument: str) -> Iterator[str]:
        """A comma parts two names, unless it belongs to one."""
        parts = argument.split(",")
        while parts:
            joined = [",".join(parts[:n]) for n in range(min(len(parts), 4), 0, -1)]
            name = next((n for n in joined if _fold(n) in self.named), parts[0])
            del parts[: name.count(",") + 1]
            yield name.strip()

    def contents(self, directive: Directive) -> Iterator[Block]:
        if not self.has_contents:
            self.has_contents = True
            yield b.Contents(directive.line, directive.argument or None)

    def card(self, directive: Directive) -> Iterator[Block]:
        line, plates = directive.line, []
        for name in self.names(directive.argument):
            try:
                plates.append(Plate(name, line, face=self.game.face(self.find(name))))
            except Problem as problem:
                plates.append(Plate(name, line, fault=self.fault(problem, line)))
        caption = self.inlines.parse(" ".join(text for _, text in directive.body), line + 1)
        yield b.Figure(line, tuple(plates), caption)

    def anatomy(self, directive: Directive) -> Iterator[Block]:
        card = self.find(directive.argument)
        face = self.game.face(card)
        layers = {_fold(item.layer): item.layer for item in face.items if item.layer}
        notes = []
        for line, text in directive.body:
            name, colon, words = text.partition(":")
            name = name.strip("`* ")
            layer = layers.get(_fold(name)) if colon else None
            phrases = self.inlines.parse((words if layer else text).strip(), line)
            if not layer:
                mend = suggest(name, layers.values(), 40) or "; give the layer a `name`"
                lack = f"{card.name} shows no layer {name!r}{mend}"
                problem = Problem(
                    "unknown-layer", lack if colon else "write this as `layer: words`"
                )
                phrases += (Phrase("", line, fault=self.fault(problem, line)),)
            notes.append((layer, phrases))
        if not notes:
            some = f"; {card.name} shows {series(layers.values())}" if layers else ""
            problem = Problem("unknown-layer", f"put lines like `- layer: words` under this{some}")
            yield b.Mark(directive.line, fault=self.fault(problem, directive.line))
        yield b.Anatomy(directive.line, face, tuple(notes))

    def glossary(self, directive: Directive) -> Iterator[Block]:
        if not self.keywords:
            message = "the game has no keywords; name their table in the ruleset's `glossary`"
            raise Problem("unknown-keyword", message)
        known, line = {_fold(word): word for word in self.keywords}, directive.line
        chosen = [name.strip() for name in directive.argument.split(",") if name.strip()]
        for name in chosen or sorted(self.keywords, key=slug):
            if word := known.get(_fold(name)):
                self.explained.add(word)
                entry: Phrases = (Phrase(word, line, bold=True), Phrase("\u2002", line))
                entry += _data(self.keywords[word], line)
                yield b.Prose(line, entry, anchors=(slug(word),), role="term")
            else:
                mend = suggest(name, self.keywords)
                problem = Problem("unknown-keyword", f"there is no keyword {name!r}{mend}")
                yield b.Prose(line, (Phrase(name, line, fault=self.fault(problem, line)),))

    def expression(self, source: str, line: int) -> Expression:
        expression = Expression(source, Place(self.inlines.file, line=line))
        if faults := expression.check(self.game.card_vocabulary):
            raise PnpError(*faults)
        return expression

    def components(self, directive: Directive) -> Iterator[Block]:
        rows = self.game.components
        if directive.argument:
            kind = self.expression(directive.argument, directive.line)
            counts: Counter[str] = Counter()
            for card in self.game.cards.cards:
                name = show(kind.evaluate(self.game.card_scope(card)))
                if self.english and not _PIECE.search(name):
                    name = f"{name or 'Other'} cards"
                counts[name or "–"] += card.count
            rows = (*((count, name) for name, count in counts.items()), *rows[1:])
        if self.english:
            rows = tuple((count, _counted(count, name)) for count, name in rows)
        yield _counts(rows, directive.line)

    def columns(self, directive: Directive) -> Iterator[tuple[Phrases, Expression]]:
        for line, text in directive.body:
            typed = self.inlines.as_typed(text)
            label, colon, source = typed.partition(": ")
            if not colon or any(sign in label for sign in "\"'([|"):
                label, source = _heading(self.game.cards.labels.get(typed, typed)), typed
            try:
                yield self.inlines.parse(label, line), self.expression(source, line)
            except Problem as problem:
                raise PnpError(self.fault(problem, line)) from None

    def cards(self, directive: Directive) -> Iterator[Block]:
        line, game = directive.line, self.game
        wanted = self.expression(directive.argument or "true", line)
        columns = list(self.columns(directive))
        cards = [card for card in game.cards.cards if wanted.holds(game.card_scope(card))]
        if not cards:
            raise Problem("unknown-card", f"no card has {directive.argument}; mend the test")
        if not columns:
            yield _counts([(card.count, card.name) for card in cards], line)
            return
        values = [[e.evaluate(game.card_scope(card)) for _, e in columns] for card in cards]
        aligns: list[Align] = [
            "center" if all(isinstance(v, int | float | Cost | None) for v in column) else "start"
            for column in zip(*values, strict=True)
        ]
        rows = [tuple(_data(v, line, not at) for at, v in enumerate(row)) for row in values]
        yield b.Table(line, (tuple(label for label, _ in columns), *rows), tuple(aligns))

    def decks(self, directive: Directive) -> Iterator[Block]:
        formats, line = self.game.formats, directive.line
        chosen = [n for n in formats if _fold(directive.argument) in ("", _fold(n))]
        if not chosen:
            mend = suggest(directive.argument, formats) or "; add `decks` to the ruleset"
            lack = " ".join(filter(None, ("there is no deck format", directive.argument)))
            raise Problem("unknown-format", lack + mend)
        for name in chosen:
            if len(chosen) > 1:
                yield b.Heading(line, 6, (Phrase(_heading(name), line),), listed=False)
            yield b.Listing(line, tuple((b.Prose(line, _data(r, line)),) for r in formats[name]))

    def deck(self, directive: Directive) -> Iterator[Block]:
        for name, entries in self.game.read_deck(directive.argument).items():
            if entries:
                yield _counts(entries, directive.line, _heading(name))
