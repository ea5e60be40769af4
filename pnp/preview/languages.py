"""The page's requests about a game's languages: following one, and one card in any of them."""

from collections.abc import Sequence

from pnp.languages.codes import base_language, language_names, reads_from_right
from pnp.preview.card_choice import CardRequest, find_card
from pnp.preview.editions import Editions
from pnp.preview.handlers import JsonObject, PollRequest, findings_json, poll
from pnp.preview.session import Session
from pnp.translations.codes import find_code
from pnp.values import printed


def describe_language(code: str, among: Sequence[str]) -> JsonObject:
    """Name a language in its own tongue and in English; by its region only to tell it apart."""
    base = base_language(code)
    is_alone = base and list(map(base_language, among)).count(base) == 1
    english, native = language_names(base if is_alone else code)
    if code == "und":  # a lone spreadsheet doesn't say what it is written in
        english = native = "Original"
    name = native[:1].title() + native[1:]
    return {"tag": code, "name": name, "english": english, "rtl": reads_from_right(code)}


def follow_language(editions: Editions, wanted: str | None, seen: PollRequest) -> JsonObject:
    """Give the news of the wanted language or, if the game lacks that, of its own.

    The page knows the game's own language by an empty code.
    """
    session = editions.find(wanted)
    news, codes = poll(session or editions.original, seen), editions.codes()
    listed = [describe_language(c, codes) | {"code": c if n else ""} for n, c in enumerate(codes)]
    is_lacking = wanted and codes and not find_code(wanted, codes)
    return news | {
        "language": (session and session.language) or "",
        "languages": listed if len(listed) > 1 else [],
        "lacking": language_names(wanted).english if is_lacking else None,
    }


def show_translated_card(session: Session, asked: CardRequest) -> JsonObject:
    """Give one card as its files now are, with its own findings, to stand beside its others."""
    session.refresh()
    with session.locked_snapshot() as snapshot:
        if session.errors:  # its last good look would pass for the present one
            return {"failed": findings_json(session.errors)}
        position, card = find_card(snapshot, asked)
        faces = snapshot.faces_json(list(snapshot.cards)[position])
        own = [finding for finding, cards in snapshot.findings().items() if position in cards]
    return {"name": printed(card.name), "faces": faces, "findings": findings_json(own)}
