"""The version of pnp's code and of the libraries beside it, on which cached results depend."""

import hashlib
import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


@cache
def code_version() -> str:
    """A hash of pnp's modules and catalogues, and of the libraries' names and versions."""
    hashed = hashlib.sha256(repr(_installed_libraries()).encode())
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.glob("languages/catalogues/*.po")]):
        hashed.update(path.read_bytes())
    return hashed.hexdigest()


def _installed_libraries() -> list[str]:
    """Each distribution's `name-version` folder; `importlib.metadata` is many times slower."""
    found = set()
    for home in filter(os.path.isabs, sys.path):
        with suppress(OSError), os.scandir(home) as entries:
            found |= {e.name for e in entries if e.name.endswith((".dist-info", ".egg-info"))}
    return sorted(found)
