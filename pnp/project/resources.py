"""A game's resources: the pictures, fonts and templates that its faces are made with."""

import uuid
from collections.abc import Collection, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.assets.art import ALL_PICTURE_SUFFIXES
from pnp.findings import Place, PnpError, failing_at
from pnp.languages.codes import reads_from_right
from pnp.languages.messages import Messages
from pnp.layout.art_library import ArtLibrary
from pnp.layout.template import FaceTemplate, load_template
from pnp.project.card_source import RULESET, SPREADSHEET_SUFFIXES, CardSource
from pnp.project.message_files import message_folders, open_messages

if TYPE_CHECKING:
    from pnp.layout.edition_layout import EditionLayout
    from pnp.layout.state import LayoutResources
    from pnp.text.library import FontLibrary
    from pnp.translations.twin_files import TwinFiles

# The kinds of file that may change without touching the templates, the art, or the fonts.
_KEEP_TEMPLATES = {*SPREADSHEET_SUFFIXES, ".md", ".txt"}
_KEEP_ART = {*_KEEP_TEMPLATES, ".yaml", ".yml"}
_KEEP_FONTS = {*_KEEP_ART, *ALL_PICTURE_SUFFIXES}


class Resources:
    """The files, art, fonts and templates of one game, each opened when first needed.

    `revision` stays the same for as long as all of them do.
    """

    def __init__(self, source: CardSource) -> None:
        self.files, self._folder, self._ruleset = source.files, source.folder, source.ruleset
        self._source = source
        self.revision = uuid.uuid4().hex
        own = f"art/{source.name}"
        bases = [f"art/{folder.name}" for folder in source.base_folders]
        icons = (*(f"{art}/icons" for art in (own, *bases)), "art/icons", "art", own, *bases, "")
        self.twins: TwinFiles | None = None
        if edition := source.edition:
            from pnp.translations import twin_files

            others = [code for code in self._ruleset.translations if code != edition.code]
            self.twins = twin_files.TwinFiles(edition, self.files, others)
        self.art = ArtLibrary(
            self.files,
            ("art", "", own, self._folder, *bases, *source.base_folders),
            icons,
            self._ruleset.icons,
            lambda: self.fonts,
            self.twins.choose_picture if self.twins else Path,
        )
        self._fonts: FontLibrary | None = None
        self._templates: dict[str, FaceTemplate] = {}
        self._layouts: dict[float, LayoutResources] = {}

    @property
    def fonts(self) -> "FontLibrary":
        if self._fonts is None:
            from pnp.text.library import FontLibrary

            fonts = FontLibrary(self.files, texts=partial(_cell_texts, self._source))
            if own := self._source.translation:
                for key, names in ("font", own.font), ("fonts", own.fonts.values()):
                    with failing_at(own.place_of(key)):
                        for name in names:
                            fonts.require(name)
            with failing_at(self._ruleset.place_of("font")):
                for name in self._ruleset.font:
                    fonts.require(name)
            self._fonts = fonts
        return self._fonts

    @cached_property
    def messages(self) -> Messages:
        ruleset, folders = self._ruleset, message_folders(self._source)
        return open_messages(self.files, folders, ruleset.language, ruleset.place_of("language"))

    def template(self, name: str, place: Place) -> FaceTemplate:
        """Load the template that is asked for at `place`."""
        if name not in self._templates:
            homes: list[Path | str] = [self._folder, *self._source.base_folders, "templates"]
            find_twin = self.twins.find if self.twins else None
            self._templates[name] = load_template(name, self.files, homes, place, find_twin)
        return self._templates[name]

    def for_layout(self, bleed: float) -> "LayoutResources":
        """Return what layout needs for faces with this bleed, with all that it has cached."""
        from pnp.layout.state import LayoutResources

        if bleed not in self._layouts:
            ruleset = self._ruleset
            places = {name.casefold(): ruleset.place_of("icons", name) for name in ruleset.icons}
            self._layouts[bleed] = LayoutResources(
                self.art,
                self.fonts,
                ruleset.font,
                ruleset.language,
                ruleset.keywords(),
                bleed,
                icon_places=places,
                edition=self._edition_layout(),
                messages=self.messages,
            )
        return self._layouts[bleed]

    def _edition_layout(self) -> "EditionLayout | None":
        edition, own = self._source.edition, self._source.translation
        if not (edition and own and self.twins):
            return None
        from pnp.layout.edition_layout import EditionLayout
        from pnp.translations.typed_text import TypedTexts

        is_leftward = reads_from_right(edition.code)
        turns = is_leftward != reads_from_right(self._source.original_ruleset.language)
        return EditionLayout(
            edition.read_marks,
            edition.word,
            TypedTexts(edition).translate,
            self.twins.mark_picture,
            own.swap_font,
            is_leftward,
            turns if own.mirror is None else own.mirror,
        )

    def reload(self, source: CardSource, changed: Collection[Path]) -> "Resources":
        """Return the resources of the reopened source, keeping all that no change can touch."""
        kinds = {"" if path.name == RULESET else path.suffix.lower() for path in changed}
        if self._fonts and self._fonts.usual_language.cache_info().currsize:
            from pnp.text.unicode import usual_language

            if usual_language(_cell_texts(source)) != self._fonts.usual_language():
                return Resources(source)
        is_original = not source.edition  # an edition's layouts and art name its own phrases
        if is_original and kinds <= _KEEP_TEMPLATES:
            kept = copy(self)
            kept._source = source
            if not source.ruleset.front:  # the playtest layout is made afresh from the cards
                kept._layouts = {}
            return kept
        fresh = Resources(source)
        fresh._fonts = self._fonts if kinds <= _KEEP_FONTS else None
        fresh.art = self.art if is_original and kinds <= _KEEP_ART else fresh.art
        return fresh


def _cell_texts(source: CardSource) -> Iterator[str]:
    with suppress(PnpError):  # whatever needs the cards reports it
        yield from (cell.text for table in source.tables for row, _ in table.rows() for cell in row)
