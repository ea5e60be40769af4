from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.cards.stats import draw_odds, format_percent


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.booleans(), min_size=1, max_size=11), st.data())
def test_odds_agree_with_dealing_every_hand(deck, data):
    draws = data.draw(st.integers(1, len(deck)))
    at_least = data.draw(st.integers(1, draws))
    hands = list(combinations(deck, draws))
    good = sum(sum(hand) >= at_least for hand in hands)
    assert draw_odds(len(deck), sum(deck), draws, at_least) == Fraction(good, len(hands))


def test_odds_of_a_full_deck_agree_with_drawing_card_by_card():
    chances = {0: Fraction(1)}
    for left in range(60, 50, -1):
        after = dict.fromkeys(range(len(chances) + 1), Fraction(0))
        for held, chance in chances.items():
            after[held + 1] += chance * Fraction(24 - held, left)
            after[held] += chance * Fraction(left - (24 - held), left)
        chances = after
    assert draw_odds(60, 24, 10, 4) == sum(chance for held, chance in chances.items() if held >= 4)


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(0), "0%"),
        (Fraction(1), "100%"),
        (Fraction(2, 3), "66.7%"),
        (Fraction(1, 10**6), "under 0.1%"),
        (1 - Fraction(1, 10**6), "over 99.9%"),
    ],
)
def test_only_a_certainty_is_called_one(chance, text):
    assert format_percent(chance) == text
