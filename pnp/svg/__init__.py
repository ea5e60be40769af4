"""SVG files as editors save them, made plain enough for the converter to draw them truly."""
