"""Printing inks: press profiles, and faces as the CMYK pages of a PDF/X file."""
