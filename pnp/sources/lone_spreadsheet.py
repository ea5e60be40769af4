"""A spreadsheet or a DataFrame with no ruleset, which prints as a playtest deck."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from pnp.files.lookup import Files
from pnp.findings import Place, failing_at
from pnp.project.card_source import CardSource
from pnp.project.ruleset import Ruleset
from pnp.settings.model import validate
from pnp.spreadsheets.table import Table

if TYPE_CHECKING:
    import pandas as pd

# The flags that say how to read a source: those of a `Source`, `substitutions`, `size` and so on.
SourceOptions = Mapping[str, Any]
NO_OPTIONS: SourceOptions = MappingProxyType({})


def flag_name(key: str) -> str:
    return "--" + key.replace("_", "-").replace("substitutions", "substitute")


def _playtest_ruleset(file: str, options: SourceOptions, language: str | None) -> Ruleset:
    own = {key: options[key] for key in ("substitutions", "size") if key in options}
    source = {key: value for key, value in options.items() if key not in own}
    if language:  # there is no ruleset to say what the cards' own is
        own |= {"language": "und" if language == "en" else "en", "translations": {language: {}}}
    return validate(Ruleset, {"cards": [{"file": file, **source}], **own})


class LoneSpreadsheet(CardSource):
    """A spreadsheet that the user named as `label`. `files` are those of its folder."""

    def __init__(
        self,
        files: Files,
        path: Path,
        label: str,
        options: SourceOptions,
        language: str | None = None,
    ) -> None:
        ruleset = _playtest_ruleset(path.name, options, language)
        super().__init__(path.stem, ruleset, files, files.root)
        self.path, self.label, self.options = files.root / path.name, label, options
        self.choose_language(language)

    def reopen(self) -> "LoneSpreadsheet":
        return LoneSpreadsheet(self.files, self.path, self.label, self.options, self.language)

    def read_bytes(self) -> bytes:
        with failing_at(Place(self.label)):
            return self.files.read(self.path, typed=True)

    def read_tables(self) -> Sequence[Table]:
        from pnp.spreadsheets.read import read_tables

        (source,), substitutions = self.ruleset.cards, self.ruleset.substitutions
        tables = read_tables(self.read_bytes(), self.label, source, substitutions=substitutions)
        return list(map(self.set_translations_apart, tables))


class DataFrameSource(CardSource):
    """A table that a program has given. Its pictures are looked for among `files`."""

    def __init__(
        self,
        files: Files,
        frame: "pd.DataFrame",
        options: SourceOptions,
        language: str | None = None,
    ) -> None:
        ruleset = _playtest_ruleset("DataFrame", options, language)
        super().__init__("cards", ruleset, files, files.root)
        self.frame, self.label, self.options = frame, "DataFrame", options
        self.choose_language(language)

    def reopen(self) -> "DataFrameSource":
        return self

    def read_tables(self) -> Sequence[Table]:
        from pnp.spreadsheets.read import read_dataframe

        tables = read_dataframe(self.frame, self.label, self.ruleset.cards[0])
        return list(map(self.set_translations_apart, tables))
