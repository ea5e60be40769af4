"""The questions that the page may ask about a game, each with its handler and its request."""

from collections.abc import Callable

from pydantic import BaseModel

from pnp.preview import handlers, languages
from pnp.preview.card_choice import CardChoice, CardRequest, DeckRequest

Question = tuple[Callable[..., handlers.JsonObject], type[BaseModel] | None]

# Asked of all the game's sessions, and with the language that the page would like.
NEWS: dict[str, Question] = {"news": (languages.follow_language, handlers.PollRequest)}

QUESTIONS: dict[str, Question] = {
    "catalogue": (handlers.list_cards, None),
    "choice": (handlers.choose, CardChoice),
    "looks": (handlers.lay_out_cards, handlers.FacesRequest),
    "translated": (languages.show_translated_card, CardRequest),
    "rulebook": (handlers.typeset_book, None),
    "pieces": (handlers.lay_out_pieces, None),
    "lists": (handlers.list_decks, None),
    "verdict": (handlers.check_deck, DeckRequest),
    "figures": (handlers.stats, handlers.StatsRequest),
    "sheets": (handlers.make_sheets, handlers.SheetsRequest),
}
