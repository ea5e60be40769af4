"""Holding the printed number, set size and version still, while all else follows their values."""

import re
from collections.abc import Mapping

from pnp.layout.values import Scope
from pnp.values import show

# In a scope, the values that text shows in place of the real ones. No template can name it.
HELD = "held values"
_ONE = re.compile(r"(?<!\d)0*1(?!\d)")
_MAX_ONES = 12  # past which matching could take long


def hold_numbering(text: str, held_text: str, scope: Scope) -> str:
    """Give the text made of the held values if it differs in nothing but numbering, else the real.

    Every held value is 1, so each 1 in that text may stand for a number, a set size or a version.
    """
    game = scope.get("game")
    version = show(game.get("version")) if isinstance(game, Mapping) else ""
    numbers = {f"0*{re.escape(show(scope.get(name)))}(?!\\d)" for name in ("number", "set_size")}
    either = f"(?:{'|'.join(sorted({re.escape(version), '0*1(?![0-9])', *numbers}))})"
    parts = _ONE.split(held_text)
    if len(parts) > _MAX_ONES:
        return held_text
    pattern = either.join(map(re.escape, parts))
    return held_text if re.fullmatch(pattern, text, re.IGNORECASE) else text
