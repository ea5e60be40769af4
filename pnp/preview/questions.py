"""The questions that the page may ask about a game, each with its handler and its request."""

from collections.abc import Callable

from pydantic import BaseModel

from pnp.preview import handlers
from pnp.preview.card_choice import CardChoice, DeckRequest

Question = tuple[Callable[..., handlers.JsonObject], type[BaseModel] | None]

QUESTIONS: dict[str, Question] = {
    "news": (handlers.poll, handlers.PollRequest),
    "catalogue": (handlers.list_cards, None),
    "choice": (handlers.choose, CardChoice),
    "looks": (handlers.lay_out_cards, handlers.FacesRequest),
    "rulebook": (handlers.typeset_book, None),
    "pieces": (handlers.lay_out_pieces, None),
    "lists": (handlers.list_decks, None),
    "verdict": (handlers.check_deck, DeckRequest),
    "figures": (handlers.stats, handlers.StatsRequest),
    "sheets": (handlers.make_sheets, handlers.SheetsRequest),
}
