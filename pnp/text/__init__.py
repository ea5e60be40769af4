"""Markup, fonts, shaping, line breaking and fitting: one engine for cards and books."""
