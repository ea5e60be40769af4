"""The text engine for cards and books: markup, fonts, shaping, line breaking and fitting."""
