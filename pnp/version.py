"""The version of pnp."""

__version__ = "0.1.0"
