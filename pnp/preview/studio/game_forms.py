"""The page's requests about the ruleset, and undoing."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from pnp.cards.fields import Field as CardField
from pnp.decks.formats import DeckFormat
from pnp.editing.new_layers import NEW_KINDS
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.project_editor import read_text
from pnp.editing.setting_forms import describe_model, layer_forms
from pnp.editing.yaml_document import YamlDocument
from pnp.findings import PnpError, has_errors, job_error, unique_findings
from pnp.layout.template import FaceTemplate
from pnp.preview.handlers import JsonObject
from pnp.preview.studio.design_view import read_now
from pnp.preview.studio.game_studio import EditRequest, GameStudio
from pnp.project.card_source import RULESET
from pnp.project.game import Game
from pnp.project.ruleset import Ruleset
from pnp.project.ruleset_files import read_ruleset
from pnp.project.translation_settings import Translation
from pnp.settings.model import validate

_MAX_VALUES = 40  # of a column, to offer for "differs by"


class RulesetEdit(EditRequest):
    path: list[str | int] = Field(min_length=1, max_length=12)
    value: Any = None


class UndoRequest(BaseModel):
    way: Literal["undo", "redo"]
    force: bool = False


class RestoreRequest(BaseModel):
    file: str
    replaced: int


def own_label(studio: GameStudio, file: str) -> str:
    """Give the label of a file in the game's folder, as it is spelt there."""
    if not studio.workspace.has_game(studio.name):
        raise job_error("no-project", "this is a spreadsheet alone; make a project of it first")
    home = studio.editor.path(f"templates/{studio.name}")
    spelt = next((p.name for p in home.iterdir() if p.name.casefold() == file.casefold()), file)
    return f"templates/{studio.name}/{spelt}"


def show_forms(_: GameStudio) -> JsonObject:
    """Give every form, which depends on no game."""
    return {
        "layers": layer_forms(),
        "kinds": NEW_KINDS,
        "template": describe_model(FaceTemplate),
        "ruleset": describe_model(Ruleset),
        "field": describe_model(CardField),
        "deck": describe_model(DeckFormat),
        "translation": describe_model(Translation),
    }


def show_outline(studio: GameStudio) -> JsonObject:
    """List what there is to design, and the columns with their values."""
    with studio.drawer() as drawer:
        game, targets = drawer.game, []
        for target in drawer.targets.values():
            try:
                files = drawer.source(target, lambda label: read_now(drawer, label)).files
            except PnpError:
                files = []
            targets.append({"id": target.id, "title": target.title, "files": files})
        return {
            "in_project": game.in_project,
            "targets": targets,
            "piles": list(dict.fromkeys(card.pile for card in drawer.cards if card.pile)),
            "columns": [
                {"name": name, "label": label, "values": drawer.column_values(name)[:_MAX_VALUES]}
                for name, label in game.cards.labels.items()
            ],
            "history": studio.editor.titles(),
        }


def show_ruleset(studio: GameStudio) -> JsonObject:
    label = own_label(studio, RULESET)
    data = studio.editor.read(label) or b""
    document = YamlDocument(read_text(data, label), label)
    return {"data": document.data, "seen": {label: studio.editor.remember(data)}}


def require_sound(edit: PendingEdit, label: str, game: Game) -> None:
    """Raise `PnpError` unless the game's ruleset, as it is with this edit, can be used."""
    ruleset = validate(Ruleset, read_ruleset(game.files, game.folder, edit.read(label))[0])
    if has_errors(findings := ruleset.check()):
        raise PnpError(*unique_findings(findings))


def change_ruleset(studio: GameStudio, asked: RulesetEdit) -> JsonObject:
    with studio.editing(asked) as edit:
        document = edit.yaml(label := own_label(studio, RULESET))
        was_sound = not studio.session.errors
        document.remove(asked.path) if asked.value is None else document.set(
            asked.path, asked.value
        )
        if was_sound:
            require_sound(edit, label, studio.snapshot.game)
    return show_ruleset(studio) | {"history": studio.editor.titles()}


def undo(studio: GameStudio, asked: UndoRequest) -> JsonObject:
    (studio.editor.undo if asked.way == "undo" else studio.editor.redo)(asked.force)
    studio.session.refresh()
    return {"history": studio.editor.titles()}


def list_versions(studio: GameStudio) -> JsonObject:
    return {"versions": [version._asdict() for version in studio.editor.store.versions()]}


def restore_version(studio: GameStudio, asked: RestoreRequest) -> JsonObject:
    studio.editor.restore(asked.file, asked.replaced)
    studio.session.refresh()
    return {"history": studio.editor.titles()}
