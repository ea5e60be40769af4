"""Markdown to rulebook pages and quick-reference cards."""
