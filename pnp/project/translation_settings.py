"""One entry of a ruleset's `translations`: where a language's texts are, and what it changes."""

from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from pnp.books.settings import BookSettings, Fonts, ReferenceSettings
from pnp.findings import InputError
from pnp.layout.art_library import IconSetting
from pnp.press.options import BoxSettings
from pnp.proof.settings import ProofSettings
from pnp.settings.model import one_or_more
from pnp.spreadsheets.source import Source

_NOT_FOR_TABLES = ("header", "columns", "decimal", "quantity_column")


class Translation(Source):
    """A language. `file` is its translator's table, and `keep` has fields that stay as they are.

    `font` goes before the game's own, and `fonts` has one to use in place of each that it names.
    The blocks change those of the ruleset, key by key.
    """

    file: str = ""
    keep: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
    font: Fonts = ()
    fonts: dict[str, str] = Field(default_factory=dict)
    mirror: bool | None = None
    icons: dict[str, IconSetting] = Field(default_factory=dict)
    rulebook: BookSettings = Field(default_factory=BookSettings)
    reference: ReferenceSettings = Field(default_factory=ReferenceSettings)
    box: BoxSettings = Field(default_factory=BoxSettings)
    proof: ProofSettings = Field(default_factory=ProofSettings)

    def swap_font(self, font: str) -> str:
        """Give the font that this language uses in place of one."""
        others = {name.casefold(): other for name, other in self.fonts.items()}
        return others.get(font.casefold(), font)

    @classmethod
    def expand(cls, data: object) -> object:
        return {} if data is None else super().expand(data)

    @model_validator(mode="after")
    def _check_reading(self) -> Self:
        if key := next((key for key in _NOT_FOR_TABLES if key in self.model_fields_set), None):
            message = f"a translator's table is found by its key column; remove `{key}`"
            raise InputError("bad-value", message)
        if self.url and not self.file:
            message = "a link is saved as a `file`; name one, such as french.xlsx"
            raise InputError("missing-key", message)
        return self
