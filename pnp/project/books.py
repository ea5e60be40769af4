"""A game's rulebook and reference cards, and the book of a lone Markdown file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pnp.assets.files import Files
from pnp.assets.library import ArtLibrary
from pnp.books.data import DeckSections, GameData
from pnp.books.manuscript import MOST_BYTES, Manuscript, read_manuscript
from pnp.books.reference import reference_cards
from pnp.books.rulebook import Book, Jacket, page_size, typeset, written_subtitle
from pnp.books.settings import BookSettings
from pnp.cards.schema import frozen
from pnp.expressions.vocabulary import Shape, Vocabulary
from pnp.findings import Place, PnpError, Problem, error, suggest
from pnp.layout.context import Studio
from pnp.layout.face import Face, Flaw, Piece
from pnp.project.decks import judge_for, own_lists, read_own
from pnp.project.game import Game
from pnp.project.workspace import read_named
from pnp.text.library import FontLibrary
from pnp.units import Size

RULEBOOK = "rulebook.md"
REFERENCE = "reference.md"


def has_manuscript(game: Game, name: str) -> bool:
    """Whether the game's folder has its `RULEBOOK` or its `REFERENCE`."""
    return name in map(str.casefold, game.files.names(game.folder))


def _manuscript(game: Game, name: str) -> Manuscript:
    place = Place(game.files.label(game.folder / name))
    try:
        path = game.files.look(name, (game.folder,))
        if path is None:
            raise Problem("missing-file", "there is no such file; write it, in Markdown")
        return read_manuscript(game.files.read(path, MOST_BYTES), game.files.label(path), True)
    except Problem as problem:
        raise PnpError(problem.at(place)) from None


def game_book(game: Game, paper: Size | None = None, settings: BookSettings | None = None) -> Book:
    """The rulebook, with its problems as flaws. `paper` and `settings` overrule the ruleset's."""
    manuscript, chosen = _manuscript(game, RULEBOOK), settings or game.ruleset.rulebook
    size = page_size(chosen, paper or game.ruleset.paper)
    subtitle = chosen.subtitle or written_subtitle(manuscript)
    cover, back_cover, page = (
        game.faces.face(name, size, chosen.place_of(key), {"subtitle": subtitle})
        if (name := getattr(chosen, key))
        else None
        for key in ("cover", "back_cover", "page")
    )
    version = f"v{v}" if (v := game.ruleset.version or "")[:1].isdigit() else v
    jacket = Jacket(game.title, version, () if cover else _hand(game), cover, back_cover, page)
    return typeset(manuscript, chosen, size, game.faces.studio, _data(game), jacket)


def _hand(game: Game) -> tuple[Face, ...]:
    """Three cards from across the set, the first in the middle."""
    cards = game.cards.cards
    picks = [cards[at] for at in (len(cards) // 3, 0, 2 * len(cards) // 3)] if cards else []
    return tuple(game.faces.card(card).front for card in dict.fromkeys(picks))


def lone_book(
    path: Path, label: str, settings: BookSettings, paper: Size, allowed: Sequence[Path] = ()
) -> tuple[Book, FontLibrary]:
    """Its pictures may lie in its own folder or, if that is below this one, anywhere here."""
    manuscript = read_manuscript(read_named(path, label), label, False)
    home, here = path.parent.resolve(), Path.cwd().resolve()
    files = Files(home, (*allowed, *([here] if home.is_relative_to(here) else [])))
    fonts = FontLibrary(files)
    studio = Studio(ArtLibrary(files, ("", "art")), fonts, lenient=True)
    return typeset(manuscript, settings, page_size(settings, paper), studio), fonts


def reference_pieces(game: Game) -> list[Piece]:
    """One copy of each reference card."""
    manuscript, ruleset = _manuscript(game, REFERENCE), game.ruleset
    settings, background = ruleset.reference, None
    if settings.template:
        background = game.faces.face(settings.template, ruleset.size, settings.place_of("template"))
    studio, data = game.faces.studio, _data(game)
    return list(
        reference_cards(
            manuscript, settings, ruleset.rulebook, ruleset.size, studio, data, background
        )
    )


def deck_reference(game: Game) -> list[Piece]:
    """The reference cards that the ruleset counts as part of the set."""
    settings = game.ruleset.reference
    if not settings.count:
        return []
    pieces = reference_pieces(game)
    copies, spare = divmod(settings.count, len(pieces))
    if spare:  # set rules have counted on this number, so it can't be rounded
        message = (
            f"{REFERENCE} takes {len(pieces)} cards, but `count` is {settings.count}; "
            f"make it a multiple of {len(pieces)}, or shorten the text"
        )
        flaw = Flaw(error("reference-count", message, settings.place_of("count")))
        front = pieces[0].front
        pieces[0] = replace(pieces[0], front=replace(front, flaws=(*front.flaws, flaw)))
    return [replace(piece, count=max(1, copies)) for piece in pieces]


def _shape(data: object) -> Shape:
    if not isinstance(data, Mapping):
        return Shape()
    return Shape(members=Vocabulary().having({key: _shape(v) for key, v in data.items()}))


def _data(game: Game) -> GameData:
    ruleset, cards, shared = game.ruleset, game.cards, game.scope()
    known = game.vocabulary
    written = {key: frozen(value) for key, value in (ruleset._source or {}).items()} | {
        **game.about
    }
    views = ({"name": card.name, "count": card.count, **card.fields} for card in cards.cards)
    copies = tuple(v for v, c in zip(views, cards.cards, strict=True) for _ in range(c.count))
    shapes = {key: _shape(value) for key, value in written.items()}
    shapes |= {name: known.shape(name) for name in shared} | {"cards": Shape(members=known)}
    reference = [(ruleset.reference.count, "Reference cards")]
    pieces = [(component.count, component.name) for component in ruleset.components]
    return GameData(
        cards,
        lambda card: game.faces.card(card).front,
        {**written, **shared, "cards": copies},
        Vocabulary().having(shapes),
        game.scope,
        known,
        ((cards.copies, "Cards"), *(row for row in (*reference, *pieces) if row[0])),
        {name: deck_format.describe() for name, deck_format in ruleset.decks.items()},
        lambda name: _deck(game, name),
    )


def _deck(game: Game, name: str) -> DeckSections:
    home, wanted = game.folder / "decks", name.replace("\\", "/").casefold().removeprefix("decks/")
    lists = {path.relative_to(home).as_posix(): (path, own) for path, own in own_lists(game)}
    for label, (path, deck_format) in lists.items():
        if wanted in map(str.casefold, (label, path.name, path.stem)):
            verdict = judge_for(game, deck_format).verdict(read_own(game, path))
            if not verdict.complete:
                raise PnpError(*verdict.findings)
            return {
                section: [(count, card.name) for card, count in entries]
                for section, entries in verdict.cards.items()
            }
    mend = suggest(name, lists) or f"; put it in {game.files.label(home)}/"
    raise Problem("missing-file", f"there is no deck list {name!r}{mend}")
