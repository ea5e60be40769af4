"""Typeset Markdown as rulebook pages and quick-reference cards."""
