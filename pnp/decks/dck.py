"""Deck lists saved as .dck, by Forge and by XMage: text lists with more on each line."""

import re

_START = re.compile(r"\s*(?:\[metadata\]\s|(?:NAME:.*\s+)?\d+ \[\w+:\w+\] )", re.IGNORECASE)
_SETTINGS = re.compile(r"^\[metadata\].*?(?=^\[|\Z)", re.IGNORECASE | re.MULTILINE | re.DOTALL)
_XMAGE_SETTING = re.compile(r"^(?:NAME|AUTHOR|LAYOUT \w+):.*", re.MULTILINE)
_PRINTING = re.compile(r"\+?\|.*|\+$|(?<=\d )\[\w+:[^\]\n]+\] ", re.MULTILINE)


def is_dck(text: str, label: str) -> bool:
    """Whether the list is a .dck file, by its name or its first line."""
    return label.lower().endswith(".dck") or bool(_START.match(text))


def as_text_list(text: str) -> str:
    """Take out the deck's settings and the cards' printings. Every line keeps its number."""
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    text = _SETTINGS.sub(lambda settings: "\n" * settings[0].count("\n"), text)
    return _PRINTING.sub("", _XMAGE_SETTING.sub("", text))
