"""The words that pnp adds to a book: names in a list of components, and the labels of call-outs."""

import re
from collections.abc import Callable

from pnp.languages.messages import Messages

# What `GameData` calls the cards that are in no pile, and the reference cards.
CARDS, REFERENCE_CARDS = "Cards", "Reference cards"

_ENGLISH_NOUN = re.compile(
    r"(?i)\b(aid|board|card|chip|coin|counter|crystal|cube|dial|divider|gem|marker|mat|sheet"
    r"|standee|tile|token|track|tracker)s?$"
)


def name_component(name: str, count: int, messages: Messages) -> str:
    """Name so many of a component. A name that ends in a known English noun agrees with them."""
    if name == CARDS:
        return messages.counted("Card", "Cards", count)
    if name == REFERENCE_CARDS:
        return messages.counted("Reference card", "Reference cards", count)
    return _ENGLISH_NOUN.sub(r"\1" if count == 1 else r"\1s", name) if messages.is_english else name


def name_pile(name: str, count: int, messages: Messages) -> str:
    """Name so many cards of a pile: `Quests` can stand after a number, but `Market` can't."""
    if name == CARDS or (messages.is_english and name.endswith("s")):
        return name_component(name, count, messages)
    return name_kind(name, count, messages)


def name_kind(name: str, count: int, messages: Messages) -> str:
    """Name so many cards of a kind, adding the word for cards unless the name has it."""
    if not name:
        return messages.counted("Other card", "Other cards", count)
    if _names_things(name, messages) or not messages.has("{name} card"):
        return name_component(name, count, messages)
    return messages.counted("{name} card", "{name} cards", count, name=name)


def _names_things(name: str, messages: Messages) -> bool:
    if messages.is_english:
        return bool(_ENGLISH_NOUN.search(name))
    forms = (form for each in messages.catalogues for form in each.translations.get("Card", ()))
    return any(form.casefold() in name.casefold() for form in forms)


def name_card(name: str, messages: Messages) -> str:
    """Give a card's name, which is pnp's own for a card that is only called after its row."""
    row = re.fullmatch(r"Row (\d+)", name)
    return messages.text("Row {number}", number=row[1]) if row else name


def label_callout(alert: str, messages: Messages) -> str:
    """Give the label for `[!NOTE]` and its like. Any other word is the writer's own."""
    text = messages.text
    labels: dict[str, Callable[[], str]] = {
        "note": lambda: text("Note."),
        "tip": lambda: text("Tip."),
        "important": lambda: text("Important."),
        "warning": lambda: text("Warning."),
        "caution": lambda: text("Caution."),
        "example": lambda: text("Example."),
        "ruling": lambda: text("Ruling."),
    }
    return labels[alert.lower()]() if alert.lower() in labels else f"{alert.capitalize()}."
