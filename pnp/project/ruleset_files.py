"""Reading a ruleset with those that it extends, and with its piles' settings gathered."""

import json
from pathlib import Path
from typing import NamedTuple

from pnp.cards.card import PILE_NAME
from pnp.files.lookup import Files
from pnp.findings import NOWHERE, InputError, failing_at
from pnp.settings.located import YamlList, YamlMap, YamlStr
from pnp.settings.model import one_or_more
from pnp.settings.yaml import read_yaml
from pnp.spreadsheets.source import Source

RULESET = "ruleset.yaml"

_MAX_DEPTH = 20
_PILE_KEYS = ("front", "back", "size", "fields", "rules")
_MERGED_KEYS = (
    *("fields", "tables", "icons", "substitutions", "decks", "piles"),
    *("rulebook", "reference", "box", "proof"),
)
_OWN_KEYS = ("extends", "set_rules")  # these are about one game, and not handed on
_SHARED_FIELD_KEYS = ("type", "column", "compute", "default", "separator", "worth", "many", "where")


class BaseGame(NamedTuple):
    """A game that another extends: its folder, and its `cards` unless the other takes them."""

    folder: Path
    cards: object
    translations: object = None  # as its ruleset has them


def read_ruleset(
    files: Files, folder: Path, text: bytes | None = None
) -> tuple[YamlMap, list[BaseGame]]:
    """Read a game's ruleset as one mapping, and list the games that it extends, nearest first.

    `text` stands in for its own file.
    """
    with failing_at(NOWHERE):
        data, bases = _read_with_bases(files, folder / RULESET, (), text)
    return _lift_pile_checks(data), bases


def _read_with_bases(
    files: Files, path: Path, chain: tuple[Path, ...], text: bytes | None = None
) -> tuple[YamlMap, list[BaseGame]]:
    data = _gather_piles(read_yaml(files.read(path) if text is None else text, files.label(path)))
    if not isinstance(name := data.get("extends"), str):
        return data, []
    with failing_at(data.places["extends"]):
        homes = (path.parent, "templates")
        found = files.find_optional(f"{name}/{RULESET}", homes)
        found = files.require_inside(found or files.find(name, homes, what="ruleset"), name)
        if found in (*chain, path) or len(chain) > _MAX_DEPTH:
            raise InputError("bad-value", f"{name} ends up extending itself; remove one `extends`")
        base, bases = _read_with_bases(files, found, (*chain, path))
    inherited = base.merge_over({})
    for key in _OWN_KEYS:
        inherited.pop(key, None)
    merged = data.merge_over(inherited)
    for key in _MERGED_KEYS:
        if isinstance(own := data.get(key), YamlMap) and isinstance(
            theirs := base.get(key), YamlMap
        ):
            merged[key] = own.merge_over(theirs)
    languages = base.get("translations")
    if isinstance(languages, YamlMap) and isinstance(data.get("translations", languages), YamlMap):
        merged["translations"] = _inherit_languages(data.get("translations"), languages)
    cards = base.get("cards") if "cards" in data else None
    return merged, [BaseGame(found.parent, cards, languages), *bases]


def _inherit_languages(own: object, theirs: YamlMap) -> YamlMap:
    """Give an expansion its base's languages and their settings, but not their tables."""
    merged = own.merge_over(theirs) if isinstance(own, YamlMap) else theirs.merge_over({})
    for code, settings in theirs.items():
        handed = YamlMap(theirs.places[code])
        for key in settings.keys() - Source.model_fields if isinstance(settings, YamlMap) else ():
            assert isinstance(settings, YamlMap)
            handed.put(key, settings[key], settings.places[key])
        written = Source.expand(own.get(code) or {}) if isinstance(own, YamlMap) else {}
        if isinstance(written, dict):
            located = written if isinstance(written, YamlMap) else YamlMap(merged.places[code])
            merged[code] = located.merge_over(written).merge_over(handed)
    return merged


def _as_list(value: object) -> list[object]:
    return [] if value is None else list(one_or_more(value))  # type: ignore[call-overload]


def _gather_piles(data: YamlMap) -> YamlMap:
    """Move the settings on the entries of `cards` to their piles."""
    piles = data.get("piles", YamlMap(data.place))
    for entry in _as_list(data.get("cards")):
        if isinstance(entry, YamlMap) and isinstance(piles, YamlMap) and entry.keys() & _PILE_KEYS:
            if "pile" not in entry:
                sheet = entry.get("sheet")
                name = sheet if isinstance(sheet, str) else Path(str(entry.get("file"))).stem
                entry.put("pile", name, entry.place)
            own, name = YamlMap(entry.place), str(entry["pile"])
            for key in entry.keys() & _PILE_KEYS:
                own.put(key, entry.pop(key), entry.places[key])
            known = piles.get(name)
            piles.put(
                name, own.merge_over(known if isinstance(known, YamlMap) else {}), entry.place
            )
            data.put("piles", piles, data.places.get("piles", entry.place))
    return data


def _lift_pile_checks(data: YamlMap) -> YamlMap:
    """Add each pile's rules to the game's, and its fields without their limits."""
    piles, fields = data.get("piles"), data.get("fields")
    if not isinstance(piles, YamlMap):
        return data
    rules, lifted = YamlList(data.place), YamlMap(data.place)
    for rule in _as_list(data.get("rules")):
        rules.add(rule, getattr(rule, "place", data.place))
    for name, pile in piles.items():
        for rule in _as_list(pile.get("rules")) if isinstance(pile, YamlMap) else ():
            rules.add(_limit_to_pile(rule, name), getattr(rule, "place", data.place))
        own = pile.get("fields") if isinstance(pile, YamlMap) else None
        for key, field in own.items() if isinstance(own, YamlMap) else ():
            assert isinstance(own, YamlMap)
            loose = _without_limits(field)
            if (
                lifted.get(key, loose) != loose
            ):  # two piles disagree, so each cell is as it is typed
                loose = YamlMap(own.places[key])
            lifted.put(key, loose, own.places[key])
    if rules:
        data.put("rules", rules, data.places.get("rules", data.place))
    if isinstance(fields, YamlMap) and fields:
        data["fields"] = _in_order(fields, lifted)
    return data


def _in_order(fields: YamlMap, more: YamlMap) -> YamlMap:
    merged = fields.merge_over({})
    for key in (key for key in more if key not in fields):
        merged.put(key, more[key], more.places[key])
    return merged


def _limit_to_pile(rule: object, pile: str) -> object:
    if not isinstance(rule, YamlMap):
        return rule
    test = f"{PILE_NAME} == {json.dumps(pile, ensure_ascii=False)}"
    when = YamlStr(f"{test} and ({rule['when']})" if "when" in rule else test)
    when.place = rule.places.get("when", rule.place)
    limited = rule.merge_over({})
    limited.put("when", when, when.place)
    return limited


def _without_limits(field: object) -> object:
    if not isinstance(field, YamlMap):
        return field
    loose = YamlMap(field.place)
    for key in (key for key in field if key in _SHARED_FIELD_KEYS):
        loose.put(key, field[key], field.places[key])
    if "of" in field:
        loose.put("of", field["of"], field.places["of"])
    return loose
