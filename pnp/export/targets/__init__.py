"""The export targets. Each is a module with a `make_bundle`, and a row of `TARGETS`."""

from typing import NamedTuple


class Target(NamedTuple):
    """What the command line must know of a target: the flags that it takes, and its least dpi."""

    flags: tuple[str, ...]
    min_dpi: int = 10


TARGETS = {
    "png": Target(("deck", "only", "pile", "component", "dpi", "bleed", "round-corners")),
    "pages": Target(("dpi", "bleed")),
    "tts": Target(("deck", "only", "pile", "component", "dpi", "base-url")),
    "vtt": Target(("deck", "only", "pile", "component", "dpi")),
    "screentop": Target(("deck", "only", "pile", "component", "dpi")),
    "tgc": Target(("deck", "only", "pile", "component", "quantities")),
    "mpc": Target(("deck", "only", "pile", "dpi"), min_dpi=300),
    "drivethru": Target(("deck", "only", "pile", "dpi"), min_dpi=300),
    "press": Target(("deck", "only", "pile", "component", "dpi", "bleed", "profile", "x1a"), 150),
    "cricut": Target(("deck", "only", "pile", "component", "dpi")),
    "kit": Target(()),
}
