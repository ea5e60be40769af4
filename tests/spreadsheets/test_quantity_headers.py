"""The quantity column is found by the words of its header, and doubts get a warning."""

import pytest

from pnp.spreadsheets.quantity_headers import is_quantity_header

NAMES = ["Ant", "Bee", "Cat", "Dog", "Elk", "Fox", "Gnu"]


def table(header, values, **others):
    rows = [["Name", header, *others]]
    rows += [[NAMES[n], v, *(o[n] for o in others.values())] for n, v in enumerate(values)]
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


@pytest.mark.parametrize(
    "header",
    [
        *("Number in deck", "# in deck", "Qty per deck", "How many", "How many?", "No. of cards"),
        *("Copies to print", "Card count", "DECK QTY", "number_of_copies", "Cards per deck"),
        *("Anzahl Karten", "Anzahl im Deck", "Kartenanzahl", "Liczba kart", "Ilość sztuk"),
        *("Cantidad en el mazo", "Número de copias", "Nombre d'exemplaires", "Nombre de cartes"),
        *("Quantità nel mazzo", "Quantidade de cartas", "Aantal kaarten", "Antal kort"),
        *("Количество карт", "カード枚数", "卡牌数量"),
    ],
)
def test_a_header_of_several_words_is_the_quantity(read, header):
    found = read(table(header, [4, 3, 2]))
    assert (found.counts, found.codes) == ([4, 3, 2], [])


@pytest.mark.parametrize(
    "header",
    [
        *("Player count", "Card number", "Number of players", "Max copies", "Deck", "Dice count"),
        *("Anzahl Würfel", "Liczba graczy", "Country", "Counter", "Cards to draw", "Total"),
    ],
)
def test_a_count_of_something_else_is_not(read, header):
    assert not is_quantity_header(header)
    assert read(table(header, [4, 3, 2])).counts == [1, 1, 1]


def test_it_is_found_below_a_title_in_every_format(sheet):
    found = sheet([["My game"], [], ["Thing", "Number in deck"], ["Ant", 4], ["Bee", 5]])
    assert found.counts == [4, 5]


def test_a_plain_header_wins_and_two_worded_ones_must_be_chosen_from(read):
    assert read(table("Qty", [4, 3], **{"Cards per deck": [9, 9]})).counts == [4, 3]
    both = read(table("Number in deck", [4, 3], **{"Copies to print": [8, 6]}))
    assert both.only("ambiguous-quantity").severity == "error"


@pytest.mark.parametrize("header", ["Amount", "Number", "#", "Frequency", "x", "Starter copies"])
def test_a_column_that_could_be_the_quantity_gets_a_warning(read, header):
    data = table(header, [4, 1, 2, 2])
    finding = read(data).only("possible-quantity")
    assert (finding.severity, finding.place.cell) == ("warning", "B1")
    assert read(data, quantity_column="none").codes == []


@pytest.mark.parametrize(
    "data",
    [
        table("x", [4, 1, 2], y=[3, 3, 9]),
        table("x", [4.5, 1, -2]),
        table("Number", [1, 2, 3, 4, 5, 6, 7]),
        table("#", [101, 105, 230]),
        table("Amount", [500, 1000, 500]),
        table("Amount", [1, 1, 1]),
        table("Max copies", [3, 1, 3]),
        table("Cost", [3, 1, 3]),
    ],
)
def test_a_column_that_could_not_gets_nothing(read, data):
    assert read(data).codes == []
