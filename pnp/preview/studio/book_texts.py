"""The page's requests about the books' Markdown. An edition's is the twin, `rulebook.fr.md`."""

from typing import Literal

from pydantic import BaseModel

from pnp.editing.project_editor import conflict_error, read_text, write_text
from pnp.findings import Place, job_error
from pnp.preview.handlers import JsonObject
from pnp.preview.studio.edition_studio import EditionStudio
from pnp.preview.studio.game_forms import own_label
from pnp.preview.studio.game_studio import EditRequest
from pnp.translations.codes import twin_name


class TextRequest(BaseModel):
    book: Literal["rulebook.md", "reference.md"] = "rulebook.md"


class TextEdit(EditRequest, TextRequest):
    text: str


class TextStart(EditRequest, TextRequest):
    pass


def _find_label(studio: EditionStudio, book: str) -> str:
    code = studio.session.language
    return own_label(studio.game, twin_name(book, code) if code else book)


def show_text(studio: EditionStudio, asked: TextRequest) -> JsonObject:
    label, editor = _find_label(studio, asked.book), studio.game.editor
    data = editor.read(label)
    return {
        "file": label.rpartition("/")[2],
        "text": read_text(data or b"", label).replace("\r\n", "\n"),
        "seen": {} if data is None else {label: editor.remember(data)},
        "can_start": data is None and editor.read(own_label(studio.game, asked.book)) is not None,
    }


def change_text(studio: EditionStudio, asked: TextEdit) -> JsonObject:
    editor = studio.game.editor
    with studio.game.editing(asked, reload=False) as edit:
        label = _find_label(studio, asked.book)
        if other := next((seen for seen in asked.seen if seen != label), None):
            message = f"this text is that of {other}; reload the page"
            raise job_error("cannot-edit", message, Place(label))
        if label not in asked.seen and edit.before(label) is not None and not asked.force:
            raise conflict_error("another program has just made this file", Place(label))
        edit.put(label, typed := write_text(asked.text, edit.before(label)))
    typed_version = {label: editor.remember(typed)}
    return show_text(studio, asked) | {"typed": typed_version, "history": editor.titles()}


def start_text(studio: EditionStudio, asked: TextStart) -> JsonObject:
    """Make the edition's book a copy of the original, to be translated line by line."""
    studio.require_code()
    with studio.game.editing(asked, reload=False) as edit:
        if edit.before(label := _find_label(studio, asked.book)) is not None:
            raise job_error("cannot-edit", "this has been started already", Place(label))
        edit.put(label, edit.read(own_label(studio.game, asked.book)))
    return show_text(studio, asked) | {"history": studio.game.editor.titles()}
