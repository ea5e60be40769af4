"""Edits to a project's own files: small, whole, and always possible to undo."""
