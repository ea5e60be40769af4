"""What a result owes to pnp itself: its code, and the libraries installed beside it."""

import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

_HOME = Path(__file__).parents[2]
_IMPORT = re.compile(rb"\bfrom (pnp[\w.]*) import (\([^)]*|.*)")


@cache
def _source(module: str) -> bytes:
    try:
        return _HOME.joinpath(*module.split(".")).with_suffix(".py").read_bytes()
    except OSError:  # a package, or a name inside a module
        return b""


def sources(module: str) -> list[bytes]:
    """The code of a module and of all of pnp that it imports, however indirectly or late."""
    found: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = _source(name)
            for parent, names in _IMPORT.findall(found[name]):
                home = parent.decode()
                members = [] if _source(home) else re.findall(rb"\w+", names)
                waiting += [home, *(f"{home}.{member.decode()}" for member in members)]
    return [found[name] for name in sorted(found) if found[name]]


@cache
def libraries() -> tuple[str, ...]:
    """Each installed distribution as `name-version`, in lower case."""
    found = set()
    for home in filter(os.path.isabs, sys.path):
        with suppress(OSError), os.scandir(home) as entries:
            names = (entry.name.lower().rpartition(".") for entry in entries)
            found |= {stem for stem, _, kind in names if kind in ("dist-info", "egg-info")}
    return tuple(sorted(found))
