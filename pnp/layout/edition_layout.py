"""What layout needs of a translated edition."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from pnp.expressions.language import Template
from pnp.findings import Finding, Place
from pnp.layout.values import Scope
from pnp.values import with_translation


class PrintedPhrase(Protocol):
    """A text of the edition. `cell` is where its translation is written, if it has one."""

    @property
    def translation(self) -> str: ...

    @property
    def cell(self) -> Place | None: ...

    @property
    def findings(self) -> tuple[Finding, ...]: ...


@dataclass(frozen=True)
class EditionLayout:
    """An edition's words, fonts and direction.

    `read_marks` takes a text and what it is printed on. `mark_picture` gives, for a picture with
    words in it, a text to pass to that.
    """

    read_marks: Callable[[str, str], tuple[str, Sequence[PrintedPhrase]]]
    translate_word: Callable[[str, Place], str]
    translate_typed: Callable[[Template, str | None], Template]
    mark_picture: Callable[[str], str]
    swap_font: Callable[[str], str]
    is_right_to_left: bool
    mirrors: bool

    def list_item(self, scope: Scope, place: Place, text: Template | str) -> object:
        """Work out a text in a list that is typed in a template, with its translation."""
        if isinstance(text, str):
            return self.translate_word(text, place)
        if not isinstance(value := text.evaluate(scope), str):
            return value
        return with_translation(value, self.translate_typed(text, None).render(scope, styled=True))
