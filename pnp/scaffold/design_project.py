"""The files of a new project that uses a ready design, and which column went where."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pnp.cards.card import CardSet
from pnp.cards.infer import infer_fields
from pnp.files.lookup import Files
from pnp.findings import Finding, InputError, Place, join_words, make_finding
from pnp.layout.art_library import ArtLibrary, split_page
from pnp.project.card_source import RULESET
from pnp.project.ruleset import Ruleset
from pnp.scaffold import project_files, ready_designs
from pnp.scaffold.column_matching import ColumnMatch, match_columns
from pnp.scaffold.workbook import CardSheet, write_workbook
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.sources.lone_spreadsheet import DataFrameSource, LoneSpreadsheet
from pnp.spreadsheets.table import Table
from pnp.values import show

_PART_WORDS = {
    "title": "the title",
    "kind": "the type line, and the card's colour",
    "cost": "the number in the badge",
    "art": "the picture",
    "icon": "the icon, shown until there is a picture",
    "color": "the card's colour",
    "stats": "the labelled numbers",
    "texts": "the text",
    "flavour": "the italic line under the text",
    "details": "the small print under the text",
}


class DesignProject(NamedTuple):
    """A project's files, a line for each part that shows a column, and the columns left out."""

    contents: project_files.ProjectFiles
    placed: list[str]
    findings: list[Finding]


class _Pictures:
    """The pictures that a spreadsheet names, as they lie beside it."""

    def __init__(self, files: Files) -> None:
        self._files, self._art = files, ArtLibrary(files, ("", "art"), ("art/icons", "art", ""))

    def has_picture(self, name: str) -> bool:
        with suppress(InputError):
            return bool(self._art.picture(name))
        return False

    def has_icon(self, name: str) -> bool:
        with suppress(InputError):
            return bool(self._art.icon(name.strip("{}")))
        return False

    def copy(self, names: set[str]) -> project_files.ProjectFiles:
        """Give the named files, at the paths where the same names will find them."""
        copies = {}
        for name in sorted(names):
            with suppress(InputError):  # a bundled icon has no file
                path = self._art.find(split_page(name)[0])
                inside = Path(self._files.label(path)).as_posix().removeprefix("art/")
                copies[f"art/{inside}"] = self._files.read(path)
        return copies


def _describe(match: ColumnMatch, cards: CardSet, tables: Sequence[Table]) -> list[str]:
    lines = []
    for part, words in _PART_WORDS.items():
        found = getattr(match, part)
        if names := [found] if isinstance(found, str) else found:
            lines.append(f"  {join_words(cards.labels[name] for name in names)}: {words}")
    if counted := dict.fromkeys(filter(None, (table.quantity_column for table in tables))):
        lines.append(f"  {join_words(counted)}: how many copies are printed")
    return lines


def _rename(match: ColumnMatch, names: Mapping[str, str]) -> ColumnMatch:
    renamed = ColumnMatch()
    for part in _PART_WORDS:
        found: list[str] | str = getattr(match, part) or ""
        new = [names[n] for n in found] if isinstance(found, list) else names.get(found)
        if new:
            setattr(renamed, part, new)
    return renamed


def from_design(
    design: str,
    sheet: LoneSpreadsheet | DataFrameSource,
    cards: CardSet,
    game: project_files.NewGame,
    is_sample: bool,
) -> DesignProject:
    """Make a project of a design and a spreadsheet: the user's, or the design's sample cards."""
    pictures = _Pictures(sheet.files)
    match = match_columns(cards, pictures.has_picture, pictures.has_icon)
    inferred = infer_fields(sheet.tables)
    names = {name: name for name in inferred}
    for name in ready_designs.RESERVED_NAMES & inferred.keys():
        while names[name] in inferred:
            names[name] += "_column"
        inferred[name].setdefault("column", cards.labels[name])
    fields = {names[name]: settings for name, settings in inferred.items()}
    if is_sample:  # the sample values are no guide to the designer's own
        fields = {n: {"type": "integer" if "max" in f else "text"} for n, f in fields.items()}
        file, data, reading = "cards.xlsx", b"", dict[str, object](sheet="Cards")
    else:
        file, data, reading = project_files.copy_spreadsheet(sheet)
    settings = ready_designs.write_settings(design, cards, match.kind)
    ruleset = project_files.write_ruleset(game, file, reading, fields, settings)
    if is_sample:
        rows = project_files.read_sample_rows(ready_designs.FOLDER / design / "cards.csv")
        data = write_workbook([CardSheet("Cards", rows, validate(Ruleset, read_yaml(ruleset, "")))])
    labels = {names[name]: label for name, label in cards.labels.items() if name in names}
    own = {RULESET: ruleset, **ready_designs.write_templates(design, _rename(match, names), labels)}
    shown = (
        show(card.fields.get(n or "")) for card in cards.cards for n in (match.art, match.icon)
    )
    contents = {file: data, "art/.gitkeep": b"", **pictures.copy(set(filter(None, shown)))}
    contents |= {f"templates/{game.name}/{name}": text for name, text in own.items()}
    findings = [
        make_finding(
            "column-not-shown",
            f"the column {cards.labels[name]} isn't on the cards, as {why}; put its pictures in "
            f"art/, then write `the_art: {names[name]}` in card.yaml",
            Place(sheet.label),
        )
        for name, why in match.unshown.items()
    ]
    return DesignProject(contents, _describe(match, cards, sheet.tables), findings)
