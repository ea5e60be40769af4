"""Turn a spreadsheet of cards into a print-and-play game.

The names in `__all__` are the whole public interface; every module is private.
"""

from typing import TYPE_CHECKING

from pnp.version import __version__

if TYPE_CHECKING:
    from pnp.api import Finding, Place, PnpError, Project, Report, new_project

__all__ = ["Finding", "Place", "PnpError", "Project", "Report", "__version__", "new_project"]


def __getattr__(name: str) -> object:
    """The interface is imported on first use, so that the command line starts without it."""
    if name not in __all__:
        raise AttributeError(f"module 'pnp' has no attribute {name!r}")
    from pnp import api

    return getattr(api, name)
