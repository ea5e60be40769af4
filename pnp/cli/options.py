"""Arguments and options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

Source = Annotated[
    str, typer.Argument(metavar="SOURCE", help="A game, a spreadsheet, or a folder of pictures.")
]
GameName = Annotated[str, typer.Argument(metavar="GAME", help="The name of the game's folder.")]
GameNames = Annotated[
    list[str] | None, typer.Argument(metavar="[GAME]...", help="With none, every game.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, for programs.")]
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
InkSaver = Annotated[bool, typer.Option("--ink-saver", help="Drop backgrounds and lighten art.")]
Printer = Annotated[
    str | None, typer.Option(metavar="NAME", help="Move backs as pnp calibrate measured.")
]
Only = Annotated[
    list[str] | None,
    typer.Option(metavar="CARD", help="Just this card, or those an expression holds for."),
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
_REPEATED = ("sheet", "substitute")


def with_source_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags for reading a source. It gets those set as `source_options`."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = {name: value for name in _SOURCE_OPTIONS if (value := arguments.pop(name))}
        if pairs := given.pop("substitute", None):
            if not all(pair.find("=", 1) > 0 for pair in pairs):
                raise typer.BadParameter("write it as OLD=NEW", param_hint="--substitute")
            cut = [(pair, pair.index("=", 1)) for pair in pairs]
            given["substitutions"] = {p[:at]: p[at + 1 :].replace("\\n", "\n") for p, at in cut}
        command(**arguments, source_options=given)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "source_options"]
    for name, (metavar, text) in _SOURCE_OPTIONS.items():
        kind: Any = list[str] | None if name in _REPEATED else str | None
        flag = f"--{name.replace('_', '-')}"
        option = typer.Option(
            flag, metavar=metavar, help=text, rich_help_panel="Reading a spreadsheet"
        )
        keyword = inspect.Parameter.KEYWORD_ONLY
        own.append(
            inspect.Parameter(name, keyword, default=None, annotation=Annotated[kind, option])
        )
    wrapper.__signature__ = inspect.Signature(own)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in own}
    return wrapper
