"""Arguments and options that several commands share."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE", help="A game, a spreadsheet or its link, or a folder of pictures."
    ),
]
GameName = Annotated[str, typer.Argument(metavar="GAME", help="The name of the game's folder.")]
GameNames = Annotated[
    list[str] | None, typer.Argument(metavar="[GAME]...", help="With none, every game.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, for programs.")]
Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="The edition in this language, such as fr.")
]
AllFindings = Annotated[
    bool, typer.Option("--all-findings", help="List every finding, with none folded into one.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="PDF", help="Where to write it.")
]
Paper = Annotated[
    str | None, typer.Option(metavar="SIZE", help="a4, letter, a3, legal, or a size like 200x280.")
]
Flip = Annotated[
    Literal["long", "short"], typer.Option(help="The edge that the printer turns the paper on.")
]
Layout = Annotated[
    Literal["fronts", "duplex", "gutterfold", "single", "backs"],
    typer.Option(help="How faces are arranged."),
]
Draft = Annotated[
    bool, typer.Option("--draft", help="Print even what doesn't fit, with the spot marked.")
]
Compact = Annotated[
    bool, typer.Option("--compact", help="A small file to send by email, with softer pictures.")
]
InkSaver = Annotated[bool, typer.Option("--ink-saver", help="Drop backgrounds and lighten art.")]
Printer = Annotated[
    str | None, typer.Option(metavar="NAME", help="Move backs as pnp calibrate measured.")
]
Only = Annotated[
    list[str] | None,
    typer.Option(metavar="CARD", help="Just this card, or those an expression holds for."),
]
Pile = Annotated[list[str] | None, typer.Option(metavar="NAME", help="Just this pile of cards.")]
Component = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Just this token, board or other piece.")
]
Deck = Annotated[str | None, typer.Option(metavar="LIST", help="Just the cards of this deck list.")]
DeckFormat = Annotated[
    str | None,
    typer.Option("--format", metavar="NAME", help="The deck format; by default the first."),
]

_SOURCE_OPTIONS = {
    "sheet": ("NAME", "A sheet to read, or a pattern like 'Cards*'."),
    "header": ("ROW", "The header's row or first cell, or none."),
    "columns": ("A,B,C", "Names for the columns, where there is no header."),
    "name_column": ("NAME", "The column with the cards' names."),
    "quantity_column": ("NAME", "The column with the quantities, or none."),
    "encoding": ("NAME", "A csv file's encoding, such as cp850."),
    "delimiter": ("MARK", "What parts a csv file's cells."),
    "decimal": ("MARK", "The decimal mark: point or comma."),
    "substitute": ("OLD=NEW", "Replace this text in every cell."),
    "picture_bleed": ("MM", "The bleed that a folder's pictures already have."),
    "size": ("SIZE", "The card size: poker, tarot, 63x88 and so on."),
}
KEYWORD = inspect.Parameter.KEYWORD_ONLY
_REPEATED = ("sheet", "substitute")


def source_parameters() -> Iterator[inspect.Parameter]:
    """Make a command's parameter for each of the flags that say how to read a source."""
    for name, (metavar, text) in _SOURCE_OPTIONS.items():
        kind: Any = list[str] | None if name in _REPEATED else str | None
        flag, panel = f"--{name.replace('_', '-')}", "Reading a spreadsheet"
        option = typer.Option(flag, metavar=metavar, help=text, rich_help_panel=panel)
        yield inspect.Parameter(name, KEYWORD, default=None, annotation=Annotated[kind, option])


def take_source_options(arguments: dict[str, Any]) -> dict[str, object]:
    """Remove those flags from a command's arguments, and return the ones that are set."""
    given = {name: value for name in _SOURCE_OPTIONS if (value := arguments.pop(name))}
    if pairs := given.pop("substitute", None):
        if not all(pair.find("=", 1) > 0 for pair in pairs):
            raise typer.BadParameter("write it as OLD=NEW", param_hint="--substitute")
        cut = [(pair, pair.index("=", 1)) for pair in pairs]
        given["substitutions"] = {p[:at]: p[at + 1 :].replace("\\n", "\n") for p, at in cut}
    return given
