"""Reprints: the record of what is on paper, and what has changed since."""
