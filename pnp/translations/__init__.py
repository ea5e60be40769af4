"""Translated editions: a game's texts, their translations, and the translator's table."""
