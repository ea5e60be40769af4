"""The export targets. Each is a module with a `make_bundle`, and a row of `TARGETS`."""

from typing import NamedTuple


class Target(NamedTuple):
    """What the command line must know of a target: the flags that it takes, and its least dpi."""

    flags: tuple[str, ...]
    min_dpi: int = 10


TARGETS = {
    "png": Target(("deck", "only", "dpi", "bleed", "round-corners")),
    "tts": Target(("deck", "only", "dpi", "base-url")),
    "screentop": Target(("deck", "only", "dpi")),
    "tgc": Target(("deck", "only")),
    "mpc": Target(("deck", "only", "dpi"), min_dpi=300),
    "kit": Target(()),
}
