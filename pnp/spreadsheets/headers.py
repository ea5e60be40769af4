"""How headers are compared, and what designers usually call the name and quantity columns."""

import re
import unicodedata
from functools import lru_cache

_NOT_ALPHANUMERIC = re.compile("[^a-zA-Z0-9]+")
_EMOJI_MARKS = "\ufe0e\ufe0f"  # they choose how an emoji is drawn, not which it is


def match_key(text: str) -> str:
    """The form under which values and sheet names match, whatever their case or spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


@lru_cache(maxsize=4096)
def fold_header(header: str) -> str:
    """The form under which headers match, whatever their case, accents, spacing or punctuation.

    Emoji count as letters. A header of nothing but punctuation, such as `#`, stays itself.
    """
    if header.isascii():  # the same, many times quicker
        return _NOT_ALPHANUMERIC.sub("", header).lower() or "".join(header.split())
    letters = unicodedata.normalize("NFKD", header.casefold()).casefold()
    kept = "".join(filter(_is_significant, letters))
    return unicodedata.normalize("NFC", kept) or "".join(header.split())


def _is_significant(character: str) -> bool:
    category = unicodedata.category(character)
    if category[0] == "M":
        # Only accents go: in Thai, Hindi or Japanese a mark makes another word.
        return character > "\u036f" and character not in _EMOJI_MARKS
    return category[0] in "LN" or category in ("So", "Co", "Cn")


def _fold_all(headers: str) -> tuple[str, ...]:
    return tuple(fold_header(header) for header in headers.split(","))


# Both are folded. Of several name columns, the one that comes first here wins.
NAME_HEADERS = _fold_all(
    "card name, name, card title, title, nom de la carte, nom, titre, kartenname, titel, "
    "nombre de la carta, nombre, título, nome, titolo, naam, namn, navn, nimi, nazwa, tytuł, "
    "název, név, название, имя, назва, カード名, 名前, 名称, 名稱, 이름"
)
QUANTITY_HEADERS = _fold_all(
    "qty, quantity, card quantity, card qty, count, card count, cnt, copies, card copies, "
    "number of copies, no of copies, num copies, number of cards, duplication, duplicates, "
    "print quantity, print qty, deck quantity, deck qty, deck count, quantité, qté, exemplaires, "
    "nombre de cartes, nombre d'exemplaires, anzahl, menge, stückzahl, cantidad, copias, "
    "quantità, quantidade, qtd, aantal, antal, antall, ilość, počet, количество, кол-во, "
    "кількість, 枚数, 数量, 數量, 수량"
)
