"""What the page needs to show a template for editing."""

from bisect import bisect_left
from collections.abc import Collection
from pathlib import PurePosixPath

from pydantic import BaseModel

from pnp.editing.bindings import read_binding, read_condition, split_hidden
from pnp.editing.dragging import is_loose_group, locked_parts
from pnp.editing.template_source import CHILD_KEYS, SourceLayer
from pnp.editing.yaml_document import plain
from pnp.findings import Place, failing_at, unique_findings
from pnp.preview.handlers import JsonObject, findings_json
from pnp.preview.studio.game_studio import GameStudio
from pnp.preview.studio.template_drawer import DrawnFace, TemplateDrawer
from pnp.proof.checks import find_quick_flaws

_MAX_COPIES = 40  # of one layer, that can be clicked on
_TEMPLATE_KEYS = ("design_size", "min_size", "dpi", "size", "lenient", "mirror", "let")


class ViewRequest(BaseModel):
    target: str | None = None
    card: int | None = None


def _source_of(layer: SourceLayer, key: str, own_file: str) -> str | None:
    """Say where a setting comes from, unless that is the layer itself in the file on show."""
    place = layer.styled.places[key]
    file = PurePosixPath(place.file or "").name
    if key in layer.written:
        return None if place.file == own_file else file
    styles = layer.value("style")
    named = ", ".join(map(str, styles)) if isinstance(styles, list) else styles
    return f"the style {named}" + ("" if place.file == own_file else f" in {file}")


def _describe_layer(layer: SourceLayer, drawn: DrawnFace, fields: Collection[str]) -> JsonObject:
    is_hidden, when = split_hidden(layer.value("when"))
    condition, copies = read_condition(when, fields), drawn.copies.get(layer.id, [])
    settings = {
        key: {
            "value": when if key == "when" else layer.value(key),
            "from": _source_of(layer, key, drawn.source.files[0]),
            "own": key in layer.written,
            "binding": (found := read_binding(layer.value(key), fields)) and found.model_dump(),
        }
        for key in layer.styled
        if key not in CHILD_KEYS
    }
    return {
        "id": layer.id,
        "kind": layer.kind,
        "file": layer.homes[0][0],
        "lines": [(place.file, place.line) for place in layer.written.places.values()],
        "hidden": is_hidden,
        "shown": any(copy.is_shown for copy in copies),
        "stacked": layer.is_stacked,
        "panel": layer.is_panel,
        "loose": is_loose_group(layer),
        "locked": locked_parts(layer),
        "condition": condition and condition.model_dump(),
        "settings": settings,
        "copies": [
            {"box": copy.box, "matrix": copy.matrix, "container": copy.container}
            for copy in copies[:_MAX_COPIES]
        ],
        "children": [_describe_layer(child, drawn, fields) for child in layer.children],
    }


def read_now(drawer: TemplateDrawer, label: str) -> bytes:
    files = drawer.game.files
    with failing_at(Place(label)):
        return files.read(files.root / label)


def describe_design(
    studio: GameStudio, drawer: TemplateDrawer, asked: ViewRequest
) -> tuple[JsonObject, DrawnFace]:
    held: dict[str, bytes] = {}

    def read(label: str) -> bytes:
        return held.setdefault(label, read_now(drawer, label))

    target, game = drawer.target(asked.target), drawer.game
    drawn = drawer.draw(target, asked.card, read)
    source, (positions, hardest) = drawn.source, drawer.cards_for(target)
    flaws = find_quick_flaws(drawn.face, game.ruleset.proof)
    fields = game.cards.labels if target.side else {}
    at = bisect_left(positions, drawn.card or 0)
    view: JsonObject = {
        "target": target.id,
        "side": target.side,
        "files": source.files,
        "seen": {label: studio.editor.remember(held[label]) for label in source.files},
        "face": studio.describe_face(drawn.face),
        "safe": game.ruleset.proof.safe_zone,
        "layers": [_describe_layer(layer, drawn, fields) for layer in source.top],
        "template": {key: plain(source.written.get(key)) for key in _TEMPLATE_KEYS},
        "styles": list(source.template.styles),
        "findings": findings_json(unique_findings(flaw.finding for flaw in flaws)),
        "card": drawn.card,
        "card_name": None if drawn.card is None else drawer.cards[drawn.card].name,
        "card_number": [at + 1, len(positions)],
        "neighbours": [positions[(at + n) % len(positions)] for n in (-1, 1)] if positions else [],
        "hardest": [(n, drawer.cards[n].name, why) for n, why in hardest.items()],
        "history": studio.editor.titles(),
    }
    return view, drawn


def show_design(studio: GameStudio, asked: ViewRequest) -> JsonObject:
    with studio.drawer() as drawer:
        return describe_design(studio, drawer, asked)[0]


def show_face(studio: GameStudio, asked: ViewRequest) -> JsonObject:
    """Give just the face, for a small picture of another card."""
    with studio.drawer() as drawer:
        target = drawer.target(asked.target)
        drawn = drawer.draw(target, asked.card, lambda label: read_now(drawer, label))
        return {"face": studio.describe_face(drawn.face)}
