"""The `proof` block of a ruleset: the limits that a proof holds the game to."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from pnp.findings import InputError
from pnp.settings.model import Length, Model, Points, one_or_more
from pnp.units import MM


def _require_not_negative(length: float) -> float:
    if length < 0:
        raise InputError("bad-value", "this can't be less than 0; use 0 to turn its check off")
    return length


class ProofSettings(Model):
    """A limit of 0 turns its check off, and `ignore` names layers that are only decoration.

    `words` are the game's own, which the spelling check accepts.
    """

    min_type_size: Annotated[Points, AfterValidator(_require_not_negative)] = 6
    safe_zone: Annotated[Length, AfterValidator(_require_not_negative)] = 3 * MM
    bleed: Annotated[Length, AfterValidator(_require_not_negative)] = 3 * MM
    min_ppi: float = Field(default=200, ge=0)
    min_contrast: float = Field(default=3, ge=0, le=21)
    ignore: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
    spelling: bool = True
    words: Annotated[tuple[str, ...], BeforeValidator(one_or_more)] = ()
