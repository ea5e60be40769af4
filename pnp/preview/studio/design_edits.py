"""The page's requests to change a template."""

from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from pnp.editing.bindings import (
    Binding,
    Condition,
    hide_condition,
    split_hidden,
    write_binding,
    write_condition,
)
from pnp.editing.dragging import Drag
from pnp.editing.layer_edits import LayerEditor
from pnp.editing.new_layers import NEW_KINDS, make_layer
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.template_source import Home
from pnp.findings import PnpError, job_error
from pnp.preview.handlers import JsonObject
from pnp.preview.studio.design_view import ViewRequest, describe_design
from pnp.preview.studio.game_studio import EditRequest, GameStudio
from pnp.preview.studio.template_drawer import DrawnFace, TemplateDrawer
from pnp.project.game import Game
from pnp.units import MM, Size

_KIND_OF_FIELD = {"image": "image", "color": "rectangle"}
_KEY_OF_KIND = {"image": "src", "rectangle": "fill", "text": "text"}


class LayerChange(BaseModel):
    """One thing to do to `layers`. Which of the other values count depends on `do`."""

    model_config = ConfigDict(allow_inf_nan=False)

    do: Literal[
        "set", "drag", "add", "paste", "delete", "duplicate", "hide", "rename", "place", "group",
        "stack", "template",
    ]  # fmt: skip
    layers: list[str] = []
    key: str = ""
    value: Any = None
    binding: Binding | None = None
    condition: Condition | None = None
    drag: tuple[float, float, float, float, float] = (0, 0, 0, 0, 0)
    kind: str = "text"
    field: str | None = None
    settings: dict[str, Any] = {}
    at: tuple[float, float] | None = None
    pasted: list[dict[str, Any]] = []
    parent: str | None = None
    below: str | None = None


class DesignEdit(EditRequest, ViewRequest):
    changes: list[LayerChange] = Field(min_length=1, max_length=500)


class CopyRequest(ViewRequest):
    layers: list[str]


def _is_list(game: Game, name: str) -> bool:
    return any(isinstance(card.fields.get(name), list | tuple) for card in game.cards.cards[:200])


def _value_to_set(change: LayerChange, game: Game) -> object:
    if binding := change.binding:
        return write_binding(binding, _is_list(game, binding.field))
    if condition := change.condition:
        has = condition.test == "is" and _is_list(game, condition.field)
        return write_condition(condition.model_copy(update={"test": "has"} if has else {}))
    return change.value


def _new_layer(change: LayerChange, drawn: DrawnFace, game: Game) -> dict[str, Any]:
    kind, settings, ruler = change.kind, dict(change.settings), drawn.ruler
    if name := change.field:
        declared = game.ruleset.fields.get(name)
        kind = _KIND_OF_FIELD.get((declared and declared.type) or "", "text")
        settings |= {"name": name, _KEY_OF_KIND[kind]: f"{{{{ {name} }}}}"}
    if kind not in NEW_KINDS:
        raise job_error("bad-value", f"there is no kind of layer {kind!r}")
    width, height = drawn.face.size
    x, y = change.at or (width / 2, height / 2)
    across, down = ruler.across * MM, ruler.down * MM
    return make_layer(kind, Size(width / across, height / down), (x / across, y / down), settings)


def _apply(
    change: LayerChange, edit: PendingEdit, drawn: DrawnFace, game: Game
) -> list[Home] | None:
    """Make one change. Gives the homes of the layers to select, if those are others now."""
    source = drawn.source
    editor = LayerEditor(edit, source, drawn.first_copies)
    chosen = [source.layer(name) for name in change.layers]
    match change.do:
        case "add":
            return editor.add([_new_layer(change, drawn, game)])
        case "paste":
            return editor.add(change.pasted, offset=2)
        case "template":
            label = source.written.places[change.key].file if change.key in source.written else None
            document = edit.yaml(label or source.files[0])
            value = change.value
            document.remove([change.key]) if value is None else document.set([change.key], value)
        case "delete":
            editor.delete(chosen)
            return []
        case "duplicate":
            return editor.duplicate(chosen, drawn.ruler)
        case "group" | "stack" if chosen:
            return editor.wrap(chosen, change.do)
        case "place" if chosen:
            parent, below = (source.layer(n) if n else None for n in (change.parent, change.below))
            return editor.place(chosen[0], parent, below, drawn.ruler)
    for layer in chosen:
        if change.do == "drag":
            editor.drag(layer, Drag(*change.drag))
        elif change.do == "hide":
            editor.hide(layer, bool(change.value))
        elif change.do == "rename":
            editor.rename(layer, str(change.value or ""))
        elif change.key == "when" and split_hidden(layer.value("when"))[0]:
            editor.set(layer, "when", hide_condition(_value_to_set(change, game)))
        else:
            editor.set(layer, change.key, _value_to_set(change, game))
    return None


def _check_others(drawer: TemplateDrawer, edit: PendingEdit) -> None:
    """Refuse an edit that breaks another template, one that extends the edited file."""
    for target in drawer.targets.values():
        was_sound = False
        with suppress(PnpError):
            before = drawer.source(target, lambda label: edit.before(label) or b"")
            if edit.changes().keys().isdisjoint(before.files):
                continue
            drawer.check(target, before)
            was_sound = True
        if was_sound:
            drawer.check(target, drawer.source(target, edit.read))


def change_design(studio: GameStudio, asked: DesignEdit) -> JsonObject:
    """Make the changes, if the template is still sound with them, and show the result."""
    with studio.editor.lock, studio.drawer() as drawer:
        target, homes = drawer.target(asked.target), None
        if asked.target not in (None, target.id):
            raise job_error("no-template", "that design is no longer part of the game")
        with studio.editing(asked, reload=False) as edit:
            drawn = drawer.draw(target, asked.card, edit.read)
            for change in asked.changes:
                homes = _apply(change, edit, drawn, drawer.game)
            drawer.draw(target, asked.card, edit.read)
            if any(change.do != "drag" for change in asked.changes):
                _check_others(drawer, edit)
        view, drawn = describe_design(studio, drawer, asked)
    every = drawn.source.layers.values()
    chosen = None if homes is None else [layer.id for layer in every if layer.homes[0] in homes]
    return view | {"selected": chosen}


def copy_layers(studio: GameStudio, asked: CopyRequest) -> JsonObject:
    with studio.drawer() as drawer:
        drawn = describe_design(studio, drawer, asked)[1]
        editor = LayerEditor(PendingEdit(studio.editor), drawn.source, drawn.first_copies)
        return {"layers": editor.copy([drawn.source.layer(n) for n in asked.layers], drawn.ruler)}
