"""The page's request to give the game a template, a component, a pile or an expansion."""

from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import Field

from pnp.editing.new_parts import NEW_COMPONENTS, first_cards, plain_face
from pnp.editing.pending_edit import PendingEdit
from pnp.editing.yaml_document import YamlDocument
from pnp.findings import job_error
from pnp.layout.playtest import write_playtest_template
from pnp.preview.handlers import JsonObject
from pnp.preview.studio.game_forms import own_label, require_sound
from pnp.preview.studio.game_studio import EditRequest, GameStudio
from pnp.project.card_source import RULESET
from pnp.project.game import Game
from pnp.scaffold.yaml_text import yaml_pair
from pnp.slugs import slugify

AddFile = Callable[[str, str, str | bytes], str]  # takes a stem and a suffix; gives a free name


class NewFace(EditRequest):
    what: Literal["front", "back", "cover", "pile", "token", "tile", "board", "standee", "die"]
    name: str = Field("", max_length=80)


class NewExpansion(EditRequest):
    name: str = Field(min_length=1, max_length=80)


def _require_free(name: str, taken: list[str]) -> None:
    if name.casefold() in map(str.casefold, taken):
        raise job_error("bad-name", f"the name {name!r} is taken; choose another")


def _add_component(game: Game, document: YamlDocument, add: AddFile, what: str, name: str) -> str:
    _require_free(name, [component.name for component in game.ruleset.components])
    if game.ruleset.components and not document.get(["components"]):
        message = "this game's pieces are those of the game that it extends; add it there"
        raise job_error("cannot-edit", message)
    new, stem = NEW_COMPONENTS[what], slugify(name)
    file = add(stem, "yaml", new.template)
    sheets = {key: add(stem, "csv", text) for key, text in new.sheets.items()}
    settings = {"name": name, **new.settings, "front": file, **sheets}
    document.insert(["components"], len(game.ruleset.components), settings)
    return file


def _add_pile(game: Game, document: YamlDocument, add: AddFile, name: str) -> str:
    _require_free(name, [pile for table in game.source.tables for pile in table.piles])
    stem, entries = slugify(name), document.get(["cards"])
    if not entries:
        message = "this game's cards are those of the game that it extends; add it there"
        raise job_error("cannot-edit", message)
    entry = {"file": add(stem, "csv", first_cards(game, f"{name} 1")), "pile": name}
    if fronts := game.ruleset.look_of(next(iter(game.source.tables[0].piles), "")).front:
        entry["front"] = add(stem, "yaml", f"{yaml_pair(('extends', fronts[-1].template))}\n")
    entry["back"] = add(f"{stem}-back", "yaml", plain_face("card_pile"))
    if isinstance(entries, list):
        document.insert(["cards"], len(entries), entry)
    else:
        document.set(["cards"], [entries, entry])
    return entry.get("front", entry["back"])


def _file_adder(studio: GameStudio, edit: PendingEdit) -> AddFile:
    def add(stem: str, suffix: str, content: str | bytes) -> str:
        game = studio.snapshot.game
        homes: Sequence[str | Path] = ("", game.folder, *game.source.base_folders)
        files = (f"{stem}{f'-{n}' if n > 1 else ''}.{suffix}" for n in count(1))
        file = next(name for name in files if not game.files.find_optional(name, homes))
        edit.put(own_label(studio, file), content.encode() if isinstance(content, str) else content)
        return file

    return add


def add_face(studio: GameStudio, asked: NewFace) -> JsonObject:
    """Give the game a part that it lacks, with a template to start from."""
    with studio.editing(asked) as edit:
        game, what = studio.snapshot.game, asked.what
        name, add = " ".join(asked.name.split()) or what.capitalize(), _file_adder(studio, edit)
        document = edit.yaml(ruleset := own_label(studio, RULESET))
        if what in NEW_COMPONENTS:
            file = _add_component(game, document, add, what, name)
        elif what == "pile":
            file = _add_pile(game, document, add, name)
        elif what == "front":
            file = add("card", "yaml", write_playtest_template(game.cards, game.ruleset.size))
            document.set([what], file)
        else:
            file = add(what, "yaml", plain_face("game.title"))
            document.set(["rulebook", "cover"] if what == "cover" else [what], file)
        require_sound(edit, ruleset, game)
    return {"template": file, "history": studio.editor.titles()}


def add_expansion(studio: GameStudio, asked: NewExpansion) -> JsonObject:
    """Start a game that extends this one, with a card of its own."""
    with studio.editing(asked) as edit:
        own_label(studio, RULESET)
        game, name = studio.snapshot.game, " ".join(asked.name.split())
        folder = f"{studio.name}-{slugify(name)}"
        if studio.workspace.has_game(folder):
            raise job_error("bad-name", f"there is a game called {folder}; choose another name")
        pile = next(iter(game.source.tables[0].piles), None)
        settings = {
            "extends": studio.name,
            "title": f"{game.title}: {name}",
            "cards": [{"file": f"{folder}.csv", **({"pile": pile} if pile else {})}],
            "components": [],
        }
        text = "".join(f"{yaml_pair(pair)}\n" for pair in settings.items())
        edit.put(f"templates/{folder}/{RULESET}", text.encode())
        edit.put(f"templates/{folder}/{folder}.csv", first_cards(game, f"{name} 1"))
    return {"game": folder, "history": studio.editor.titles()}
