"""Deck lists are read, and judged against a format of the ruleset."""
