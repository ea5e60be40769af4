"""JSON Schemas for rulesets and templates, with which editors complete keys."""

import json
from typing import Any

from pnp.layout.template import FaceTemplate
from pnp.project.ruleset import Ruleset

_ONE_OR_MORE = ("cards", "front", "back", "font", "heading_font", "panel")


def _allow_short_forms(schema: Any, key: str = "") -> Any:
    """Add to a schema what pydantic can't see: a lone value for a list, and a number for text."""
    if isinstance(schema, list):
        return [_allow_short_forms(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    done = {
        "anyOf" if name == "oneOf" else name: _allow_short_forms(part, name)
        for name, part in schema.items()
        if name != "discriminator" and not (name == "title" and isinstance(part, str))
    }
    if done.get("type") == "string" and done.keys() <= {"type", "default"}:
        done["type"] = ["string", "number"]
    if key in _ONE_OR_MORE and "items" in done:
        return {"anyOf": [done, done["items"]]}
    return done


def json_schemas() -> dict[str, bytes]:
    """Make each schema, by its file's name."""
    ruleset, template = (_allow_short_forms(m.model_json_schema()) for m in (Ruleset, FaceTemplate))
    ruleset["$defs"]["Component"]["properties"]["size"]["type"].append("number")
    for part in template["$defs"].values():
        part.pop("required", None)  # a style, or the template that is extended, may supply it
    head = {"$schema": "http://json-schema.org/draft-07/schema#"}
    schemas = {"ruleset.json": ruleset, "template.json": template}
    return {name: (json.dumps(head | s, indent=1) + "\n").encode() for name, s in schemas.items()}
