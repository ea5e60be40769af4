"""The options of a job, as the user typed them, and how they are checked."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, get_args

from pnp.decks.legality import Verdict
from pnp.findings import InputError, join_words, option_error
from pnp.press.options import Layout, Marks, SheetOptions
from pnp.press.paper import Flip
from pnp.project.decks import DeckData, check_deck_list
from pnp.project.game import Game
from pnp.units import PAPERS, Size, parse_length, parse_size

T = TypeVar("T")
V = TypeVar("V")


@dataclass(frozen=True)
class PrintOptions:
    """The flags that say how to print. What is None is left to the game or the layout."""

    paper: str | None = None
    layout: Layout = "fronts"
    flip: Flip = "long"
    gap: str | float | None = None
    bleed: str | float | None = None
    margin: str | float | None = None
    marks: Marks = "corners"
    printer: str | None = None
    ink_saver: bool = False
    draft: bool = False
    compact: bool = False

    def sheet_options(self, default_paper: Size) -> SheetOptions:
        calibration = None
        if self.printer:
            from pnp.press.printers import load_printer

            calibration = load_printer(self.printer)
        for name, kind in ("layout", Layout), ("flip", Flip), ("marks", Marks):
            if getattr(self, name) not in get_args(kind):
                raise option_error(f"--{name} is {join_words(get_args(kind), 'or')}")
        gap, bleed, margin = (
            parse_length_option(name, getattr(self, name)) for name in ("gap", "bleed", "margin")
        )
        paper = parse_paper_option(self.paper, default_paper)
        return SheetOptions(
            paper, self.layout, self.flip, gap, bleed, margin, self.marks, calibration
        )


@dataclass(frozen=True)
class CardSelection:
    """The flags that say which cards. With nothing set, it is the whole set."""

    only: tuple[str, ...] = ()
    deck: str | DeckData | None = None
    deck_format: str | None = None
    piles: tuple[str, ...] = ()
    components: tuple[str, ...] = ()

    @property
    def has_cards(self) -> bool:
        """Whether it asks for any cards. With components alone, `only` picks among those."""
        return bool(self.piles or self.deck or not self.components)

    def check_deck(self, game: Game) -> Verdict | None:
        """Check the deck list, if there is one."""
        if self.deck_format and not self.deck:
            raise option_error("--format is for a deck; name its list with --deck")
        return check_deck_list(game, self.deck, self.deck_format) if self.deck else None

    @property
    def deck_name(self) -> str:
        return Path(str(self.deck or "")).stem


def parse_option(name: str, value: V, parse: Callable[[V], T]) -> T:
    """Parse a flag's value, naming the flag if it is wrong."""
    try:
        return parse(value)
    except InputError as problem:
        raise option_error(f"--{name}: {problem}") from None


def parse_length_option(name: str, value: str | float | None) -> float | None:
    return None if value is None else parse_option(name, value, parse_length)


def parse_paper_option(value: str | None, default: Size = PAPERS["a4"]) -> Size:
    return parse_option("paper", value, lambda v: parse_size(v, PAPERS)) if value else default
