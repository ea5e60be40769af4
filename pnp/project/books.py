"""A game's rulebook and reference cards, and the book of a lone Markdown file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pnp.books.game_data import DeckSections, GameData
from pnp.books.markdown.blocks import AnchorBlock
from pnp.books.markdown.manuscript import MAX_BYTES, Manuscript, read_manuscript
from pnp.books.own_words import CARDS, REFERENCE_CARDS
from pnp.books.reference import typeset_reference
from pnp.books.rulebook import (
    Book,
    CoverParts,
    page_size,
    typeset,
    written_language,
    written_subtitle,
)
from pnp.books.settings import BookSettings
from pnp.cards.card import PILE_NAMES
from pnp.cards.schema import freeze
from pnp.decks.names import MAIN, SIDE, loose_name
from pnp.decks.wording import describe_format
from pnp.expressions.known_names import KnownNames, ValueType
from pnp.faces import Face, Flaw, Piece
from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, Place, PnpError, failing_at, make_finding, suggest
from pnp.languages.messages import Messages, use_messages
from pnp.layout.art_library import ArtLibrary
from pnp.layout.components import Component
from pnp.layout.state import LayoutResources
from pnp.project.decks import find_game_lists, make_deck_checker, read_game_list
from pnp.project.game import Game
from pnp.project.icon_credits import find_icon_credits
from pnp.project.message_files import open_messages
from pnp.settings.yaml import decode_text
from pnp.text.library import FontLibrary
from pnp.translations.codes import twin_name
from pnp.units import Size
from pnp.values import phrase_marks, printed

RULEBOOK = "rulebook.md"
REFERENCE = "reference.md"


def has_manuscript(game: Game, name: str) -> bool:
    """Whether the game's folder has its `RULEBOOK` or its `REFERENCE`. A rulebook may be a PDF."""
    if name == RULEBOOK and game.ruleset.rulebook.file:
        return True
    own = twin_name(name, game.edition.code).casefold() if game.edition else name
    return not {name, own}.isdisjoint(map(str.casefold, game.files.names(game.folder)))


def find_manuscript(game: Game, name: str) -> Path:
    """Find the file to typeset: the edition's own, if it has one."""
    path = game.files.find_optional(name, (game.folder,)) or game.folder / name
    return (game.resources.twins and game.resources.twins.find(path)) or path


def _read_game_manuscript(game: Game, name: str) -> Manuscript:
    with failing_at(Place(game.files.label(game.folder / name))):
        bases = game.source.base_folders if name == REFERENCE else ()  # it may have their `count`
        path = game.files.find_optional(name, (game.folder, *bases))
        found: Sequence[Finding] = ()
        if twins := game.resources.twins:
            path, found = twins.choose_book(path, game.folder / name)
        if path is None:
            raise InputError("missing-file", "there is no such file; write it, in Markdown")
        data = game.files.read(path, MAX_BYTES)
    manuscript = read_manuscript(data, game.files.label(path), True, game.ruleset.substitutions)
    return _with_findings(manuscript, found) if found else manuscript


def _with_findings(manuscript: Manuscript, findings: Sequence[Finding]) -> Manuscript:
    """Put each finding into the text, before the block that its line is in."""
    blocks = list(manuscript.blocks)
    for finding in findings:
        line = finding.place.line or 0
        before = max((at for at, block in enumerate(blocks) if block.line <= line), default=0)
        at = min(max(before, 1), max(len(blocks) - 1, 0))  # a title must stay first
        blocks.insert(at, AnchorBlock(blocks[at].line if blocks else 1, finding=finding))
    return replace(manuscript, blocks=tuple(blocks))


def _read_game_pdf(game: Game, settings: BookSettings) -> Book:
    from pnp.books.pdf_book import MAX_PDF_BYTES, read_pdf_book, require_bleed

    with failing_at(settings.place_of("file")):
        homes: Sequence[str | Path] = (game.folder, *game.source.base_folders, "")
        path = game.files.find(settings.file or "", homes, what="PDF")
        found: Sequence[Finding] = ()
        own = game.source.translation
        if (twins := game.resources.twins) and not (own and own.rulebook.file):
            twin, found = twins.choose_book(path, path)
            path = twin or path
        data, label = game.files.read(path, MAX_PDF_BYTES), game.files.label(path)
    book = require_bleed(read_pdf_book(data, label, game.ruleset.keywords()), settings.bleed, label)
    if not found:
        return book
    first, *others = book.document.pages
    face = replace(first.face, flaws=(*first.face.flaws, *map(Flaw, found)))
    return replace(
        book, document=replace(book.document, pages=(replace(first, face=face), *others))
    )


def rulebook_size(game: Game, paper: Size) -> Size | None:
    """Give the size of the rulebook's pages, if the game has one."""
    if not (game.in_project and has_manuscript(game, RULEBOOK)):
        return None
    settings = game.ruleset.rulebook
    return (
        _read_game_pdf(game, settings).faces[0].size
        if settings.file
        else page_size(settings, paper)
    )


def typeset_rulebook(
    game: Game, paper: Size | None = None, settings: BookSettings | None = None
) -> Book:
    """Typeset the rulebook; problems are flaws. `paper` and `settings` overrule the ruleset's."""
    if (chosen := settings or game.ruleset.rulebook).file:
        return _read_game_pdf(game, chosen)
    manuscript = _read_game_manuscript(game, RULEBOOK)
    size = page_size(chosen, paper or game.ruleset.paper)
    subtitle = chosen.subtitle or written_subtitle(manuscript)
    cover, back_cover, page = (
        game.faces_with(chosen.bleed).face(name, size, chosen.place_of(key), {"subtitle": subtitle})
        if (name := getattr(chosen, key))
        else None
        for key in ("cover", "back_cover", "page")
    )
    version = f"v{v}" if (v := game.ruleset.version or "")[:1].isdigit() else v
    cards = () if cover else _cover_cards(game)
    cover_parts = CoverParts(game.title, version, cards, cover, back_cover, page)
    data = _game_data(game, [face for face in (cover, back_cover, page) if face])
    return typeset(manuscript, chosen, size, game.faces.resources, data, cover_parts)


def _cover_cards(game: Game) -> tuple[Face, ...]:
    """Pick three cards from across the set, the first in the middle."""
    cards = game.cards.cards
    picks = [cards[at] for at in (len(cards) // 3, 0, 2 * len(cards) // 3)] if cards else []
    return tuple(game.faces.card(card).front for card in dict.fromkeys(picks))


def typeset_markdown_file(
    path: Path, label: str, settings: BookSettings, paper: Size, allowed: Sequence[Path] = ()
) -> tuple[Book, FontLibrary, Messages]:
    """Typeset a lone file, whose pictures are in its folder or, if that is below, anywhere here."""
    home, here = path.parent.resolve(), Path.cwd().resolve()
    files = Files(home, (*allowed, *([here] if home.is_relative_to(here) else [])))
    with failing_at(Place(label)):
        data = files.read(path, typed=True)
    words = partial(decode_text, data, label)
    manuscript, fonts = read_manuscript(data, label, False), FontLibrary(files, texts=words)
    messages = open_messages(
        files, [home], settings.language or written_language(manuscript), Place(label)
    )
    art = ArtLibrary(files, ("", "art"))
    resources = LayoutResources(art, fonts, lenient=True, messages=messages)
    return typeset(manuscript, settings, page_size(settings, paper), resources), fonts, messages


def typeset_reference_cards(game: Game) -> list[Piece]:
    """Typeset one copy of each reference card."""
    manuscript, ruleset = _read_game_manuscript(game, REFERENCE), game.ruleset
    settings, background = ruleset.reference, None
    if settings.template:
        background = game.faces.face(settings.template, ruleset.size, settings.place_of("template"))
    resources, data = game.faces.resources, _game_data(game)
    book, size = ruleset.rulebook, ruleset.size
    return list(typeset_reference(manuscript, settings, book, size, resources, data, background))


def reference_cards_in_set(game: Game) -> list[Piece]:
    """Typeset the reference cards that the ruleset counts as part of the set."""
    settings = game.ruleset.reference
    if not settings.count:
        return []
    pieces = typeset_reference_cards(game)
    copies, spare = divmod(settings.count, len(pieces))
    if spare:  # set rules have counted on this number, so it can't be rounded
        message = (
            f"{REFERENCE} takes {len(pieces)} cards, but `count` is {settings.count}; "
            f"make it a multiple of {len(pieces)}, or shorten the text"
        )
        flaw = Flaw(make_finding("reference-count", message, settings.place_of("count")))
        front = pieces[0].front
        pieces[0] = replace(pieces[0], front=replace(front, flaws=(*front.flaws, flaw)))
    return [replace(piece, count=max(1, copies)) for piece in pieces]


def reference_cards(game: Game) -> list[Piece]:
    """Typeset as many reference cards as the game's set has, or else one of each."""
    return reference_cards_in_set(game) or typeset_reference_cards(game)


def _value_type(data: object) -> ValueType:
    if not isinstance(data, Mapping):
        return ValueType()
    return ValueType(members=KnownNames().with_types({k: _value_type(v) for k, v in data.items()}))


def _game_data(game: Game, pages: Sequence[Face] = ()) -> GameData:
    ruleset, cards, shared = game.ruleset, game.cards, game.scope()
    known = game.vocabulary
    written = {key: freeze(value) for key, value in (ruleset._source or {}).items()}
    if edition := game.edition:
        written = {
            key: edition.words_in(v, key, ruleset.place_of(key)) for key, v in written.items()
        }
    written.update(game.about)
    views = (
        {
            "name": card.name,
            "count": card.count,
            **dict.fromkeys(PILE_NAMES, card.pile or None),
            **card.fields,
        }
        for card in cards.cards
    )
    copies = tuple(v for v, c in zip(views, cards.cards, strict=True) for _ in range(c.count))
    shapes = {key: _value_type(value) for key, value in written.items()}
    shapes |= {name: known.type_of(name) for name in shared} | {"cards": ValueType(members=known)}
    reference = [(ruleset.reference.count, REFERENCE_CARDS)]
    piles = Counter[str]()
    for card in cards.cards:
        piles[card.pile or CARDS] += card.count
    pieces = [(count_pieces(game, component), component.name) for component in ruleset.components]
    shown = partial(_word_for_rules, game)
    return GameData(
        cards,
        lambda card: game.faces.card(card).front,
        {**written, **shared, "cards": copies},
        KnownNames().with_types(shapes),
        game.scope,
        known,
        tuple((count, name) for name, count in piles.items()) or ((0, CARDS),),
        tuple(row for row in (*reference, *pieces) if row[0]),
        {
            name: partial(describe_format, f, game.messages, shown)
            for name, f in ruleset.decks.items()
        },
        lambda name: _deck_sections(game, name),
        lambda: find_icon_credits(game, pages),
    )


def _word_for_rules(game: Game, text: str) -> str:
    """Give a name, a value or a description in a deck's rules as the edition prints it."""
    if not game.edition or text in (MAIN, SIDE):
        return text
    named = (card.name for card in game.cards.cards if loose_name(card.name) == loose_name(text))
    word = game.cards.labels.get(text) or next(named, None)
    value = word or game.edition.word(text, game.ruleset.place_of("decks"))
    words, marks = printed(value), phrase_marks(value)
    return words + marks if words[-1:].isalnum() else marks + words  # a sentence's stop stays last


def count_pieces(game: Game, component: Component) -> int:
    if component.is_die or not component.rows:
        return component.count
    with use_messages(game.messages):
        rows = game.source.read_rows(component, "rows", game.resources.art)
    return component.count * rows.copies


def _deck_sections(game: Game, name: str) -> DeckSections:
    home, wanted = game.folder / "decks", name.replace("\\", "/").casefold().removeprefix("decks/")
    lists = {path.relative_to(home).as_posix(): (path, own) for path, own in find_game_lists(game)}
    for label, (path, deck_format) in lists.items():
        if wanted in map(str.casefold, (label, path.name, path.stem)):
            verdict = make_deck_checker(game, deck_format).check(read_game_list(game, path))
            if not verdict.complete:
                raise PnpError(*verdict.findings)
            return {
                section: [(count, card.name) for card, count in entries]
                for section, entries in verdict.cards.items()
            }
    hint = suggest(name, lists) or f"; put it in {game.files.label(home)}/"
    raise InputError("missing-file", f"there is no deck list {name!r}{hint}")
