"""Settings with a short form that editors should accept too."""

from typing import ClassVar

from pydantic import GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from pnp.settings.model import Model


class Shorthand(Model):
    """`short_types` are the JSON types that `expand` accepts in place of a mapping."""

    short_types: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> JsonSchemaValue:
        schema = handler(core_schema)
        handler.resolve_ref_schema(schema)["type"] = ["object", *cls.short_types]
        return schema
