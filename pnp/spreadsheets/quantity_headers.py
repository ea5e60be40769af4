"""Tell from a header's words whether its column is, or could be, the number of copies."""

import re
from collections.abc import Sequence

from pnp.spreadsheets.headers import fold_header

_MAX_HEADER = 60
_MAX_LIKELY_COPIES = 200


def _any_of(words: str) -> str:
    """A pattern for any of the words, as folded headers spell them."""
    return f"(?:{'|'.join(sorted(map(fold_header, words.split()), key=len, reverse=True))})"


# Words that count copies unless the header says otherwise.
_COPIES = _any_of(
    "qty quantity quantities copies duplicates quantité qté exemplaires exemplare kopien stückzahl "
    "copias ejemplares copie quantità quantidade qtd qtde cantidad exemplaren kopieën kopior "
    "kopier kopii egzemplarzy kopií копий экземпляров копій 枚数 张数 張數 份数 매수 장수"
)
# Words that count whatever the header names: `Card count`, but also `Player count`.
_COUNT = _any_of(
    "count cnt howmany combien anzahl menge wieviele cuántas cuántos quante quanti quantas aantal "
    "hoeveel antal antall määrä lukumäärä ilość liczba počet množství darabszám mennyiség "
    "количество колво сколько кількість 数量 數量 個数 수량 개수"
)
# Words that may as well number the cards: `Number of cards`, but `Card number`.
_NUMBER = _any_of("number num no nr nb nbr nbre amount amt total nombre número zahl число")
_CARDS = _any_of(
    "cards cartes karten cartas carte kaarten kort kart karet карт карток カード 卡牌 카드"
)
_DECK = _any_of(
    "deck decks paquet pioche stapel kartenstapel mazo baraja mazzo baralho kortlek kortleken "
    "kortstokk pakka pakassa talii talia balíčku pakliban колоде колоді "
    "デッキ 山札 牌组 牌組 卡组 덱"
)
_IN = _any_of("in per im pro dans par en por nel em no na i w v в у")
_ARTICLE = _any_of("the a each le la el del o het dem")
_OTHER = _any_of(
    "of to for card this print printed needed required total set box game de d des du les dans "
    "jeu imprimer der von karte spiel drucken gesamt carta las juego imprimir di da stampare do "
    "jogo van kaart spel av sztuk grze druku 内 中 の 的 印刷"
)
_FILLER = f"(?:{_CARDS}|{_DECK}|{_IN}|{_ARTICLE}|{_OTHER}|{_NUMBER})"
_QUANTITY = re.compile(
    f"{_FILLER}*(?:(?:{_COPIES}|{_COUNT}){_FILLER}*)+"
    f"|(?:{_NUMBER}|{_CARDS}){_IN}{_ARTICLE}?{_DECK}"
    f"|{_NUMBER}{_OTHER}?{_CARDS}(?:{_IN}{_ARTICLE}?{_DECK})?"
    f"|{_NUMBER}toprint|karten{_NUMBER}"
)
_POSSIBLE = re.compile(
    f".*{_COPIES}.*|.*(?:{_COUNT}|amount).*{_DECK}.*|.*{_DECK}.*(?:{_COUNT}|amount).*"
    f"|{_OTHER}?(?:amount|amt|freq|frequency|occurrences|instances|repeats?|times|copy|prints?)"
    f"|(?:{_IN}{_ARTICLE}?)?{_DECK}|{_CARDS}|toprint|[xq]"
)
_POSSIBLE_UNLESS_DISTINCT = re.compile(f"(?:{_NUMBER}|n)(?:{_IN}{_ARTICLE}?{_OTHER})?")
_LIMIT = re.compile("max|^min|limit|allowed")


def _fold(header: str) -> str:
    return fold_header(header[:_MAX_HEADER].replace("#", " number "))


def is_quantity_header(header: str) -> bool:
    """Whether the header is made only of words that mean the number of copies of a card."""
    return bool(_QUANTITY.fullmatch(_fold(header)))


def is_numbering(numbers: Sequence[float]) -> bool:
    """Whether the numbers count the rows, over too many rows for that to be chance."""
    return len(numbers) > 5 and list(numbers) == [numbers[0] + n for n in range(len(numbers))]


def could_be_quantity(header: str, numbers: Sequence[float], others: Sequence[str]) -> bool:
    """Whether a column may well hold copies, by its header, its numbers and the other headers."""
    word = _fold(header)
    if any(n < 0 or n > _MAX_LIKELY_COPIES or not n.is_integer() for n in numbers):
        return False
    if set(numbers) <= {1} or is_numbering(numbers) or _LIMIT.search(word):
        return False
    if word == "x" and "y" in map(fold_header, others):
        return False
    if _POSSIBLE_UNLESS_DISTINCT.fullmatch(word):
        return list(numbers) != sorted(set(numbers)) and len(set(numbers)) < max(len(numbers), 6)
    return bool(_POSSIBLE.fullmatch(word))
