"""Find the installed packages that hold fonts and icons."""

from importlib.util import find_spec
from pathlib import Path


def find_package_folder(module: str) -> Path | None:
    """Find where a package is installed, without running it."""
    spec = find_spec(module)
    return Path(spec.origin).parent if spec and spec.origin else None
