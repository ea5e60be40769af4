from collections import Counter

import pytest

from pnp.geometry import flatten
from pnp.project.workspace import Workspace
from tests.games.bundled import assert_each_fault_is_found_once, validate_edited
from tests.projects import ROOT, pnp

CYCLES = ["Water Fire Metal Earth Wind Forest Water", "Light Shadow Mystic Light"]
KINDS = {"Charm", "Hex", "Keystone", "Neutralizer", "Ingredient"}
DECKS = sorted((ROOT / "templates/conjurers/decks").glob("*.txt"))
# The card, the column, the bad value, the finding's code, and words of its message.
FAULTS = [
    ("Lantern Koi", "HP", 0, "out-of-range", "1"),
    ("Coral Seahorse", "HP", 501, "out-of-range", "500"),
    ("Tidecrown Serpent", "ATK", 1000, "out-of-range", "999"),
    ("Ember Salamander", "ATK", -1, "out-of-range", "0"),
    ("Cinder Fox", "DEF", 1000, "out-of-range", "999"),
    ("Dawn Phoenix", "DEF", -1, "out-of-range", "0"),
    ("Clockwork Dragonfly", "Level", 0, "out-of-range", "1"),
    ("Gilded Scarab", "Level", 7, "out-of-range", "6"),
    ("Rallying Bell", "Level", None, "missing-value", "level"),
    ("Geode Snail", "Element", "Ice", "unknown-choice", "Ice"),
    ("Homeward Key", "Type", "Sorcery", "unknown-choice", "Sorcery"),
    ("Briar Snare", "Kind", "Curse", "unknown-choice", "Curse"),
    ("Burrow Hare", "Element", None, "broken-rule", "needs an Element"),
    ("Gale Swallow", "HP", None, "broken-rule", "needs HP"),
    ("Cloud Whale", "ATK", None, "broken-rule", "needs ATK"),
    ("Lilypad Frog", "DEF", None, "broken-rule", "needs DEF"),
    ("Silken Web", "Element", "Shadow", "broken-rule", "Only a Familiar has an Element"),
    ("Spiteful Mirror", "HP", 100, "broken-rule", "clear the HP"),
    ("Candle Snuffer", "ATK", 0, "broken-rule", "clear the ATK"),
    ("Elder Grove", "DEF", 100, "broken-rule", "clear the DEF"),
    ("Windmill Heights", "Text", None, "broken-rule", "write what"),
    ("Friendship Garland", "Kind", None, "broken-rule", "needs a Kind"),
    ("Halo Swan", "Kind", "Charm", "broken-rule", "Only an Enchantment"),
    ("Evening Lantern", "Longevity", None, "broken-rule", "needs a Longevity"),
    ("Patient Hourglass", "Longevity", 0, "out-of-range", "1"),
    ("Vesper Bat", "Longevity", 1, "broken-rule", "Only a Keystone"),
    ("Potion of Healing", "Recipe", None, "broken-rule", "needs a recipe"),
    ("Potion of Blindness", "Recipe", "Cane Sugar", "out-of-range", "2"),
    ("Smoke Bomb", "Recipe", "Cane Sugar, Plant Fod", "unknown-card", "Plant Food"),
    ("Tea for Two", "Recipe", "Cane Sugar, Moon Moth", "wrong-card", "Moon Moth"),
    ("Elixir of Ascent", "Recipe", ", ".join(["Cane Sugar"] * 7), "broken-rule", "six places"),
    ("Midnight Cat", "Recipe", "Cane Sugar, Plant Food", "broken-rule", "Only a Potion"),
    ("Grand Conjunction", "Text", "You win.", "broken-rule", "its condition"),
    ("Century Bloom", "Instant Victory", None, "broken-rule", "put Yes"),
    ("Lily Lagoon", "Level", 3, "broken-rule", "4 or more"),
    ("Silver Shears", "Level", 5, "broken-rule", "4 or less"),
    ("Oracle Owl", "Art", "conjurers/moon-moth.svg", "repeated-value", "moon-moth"),
]
FAMILIARS = "2 Cinder Fox\n2 Moon Moth\n2 Halo Swan\n2 Vesper Bat\n"
CHARMS = "3 Rallying Bell\n3 Homeward Key\n3 Briar Snare\n3 Silken Web\n"


@pytest.fixture(scope="module")
def game():
    return Workspace(ROOT).game("conjurers")


@pytest.fixture(scope="module")
def cards():
    return pnp("-C", ROOT, "list", "conjurers", "--json").data["cards"]


def check(tmp_path, text, deck_format):
    (tmp_path / "pot.txt").write_text(text, encoding="utf-8")
    options = "--format", deck_format, "--json"
    return pnp("-C", ROOT, "check", "conjurers", tmp_path / "pot.txt", *options).data


def test_the_set_has_every_element_kind_and_level(game, cards):
    def values(field):
        return {card["fields"][field] for card in cards} - {None}

    assert not game.cards.findings
    assert len(cards) >= 50
    assert values("element") == set(" ".join(CYCLES).split())
    assert values("kind") == KINDS
    assert values("type") == {"Familiar", "Enchantment", "Potion", "Arena"}
    assert values("level") == set(range(1, 7))
    assert values("instant_victory") == {True, False}


def test_the_draft_s_three_potions_keep_their_recipes(cards):
    recipes = {card["name"]: card["fields"]["recipe"] for card in cards}
    assert recipes["Potion of Healing"] == ["Cane Sugar", "Enchanted Springwater"]
    assert recipes["Potion of Blindness"] == ["Enchanted Springwater", "Ink of the Sleeping Squid"]
    assert recipes["Smoke Bomb"] == ["Cane Sugar", "Plant Food"]


def test_the_level_shape_has_as_many_sides_as_the_level(game):
    samples = {game.scope(card)["level"]: card for card in game.cards.cards}
    for level, card in samples.items():
        (shape,) = [item for item in game.faces.card(card).front.items if item.layer == "level"]
        steps = [step[0] for step in shape.content.outline]
        if level > 2:
            assert len(set(flatten(shape.content.outline)[0])) == level
        else:
            assert steps.count("C") == {1: 4, 2: 2}[level]


def test_each_broken_cell_is_found_once(tmp_path):
    assert_each_fault_is_found_once(tmp_path, "conjurers", FAULTS)


def test_stats_may_reach_their_limits_but_no_element_may_be_left_out(tmp_path):
    limits = {"HP": (1, 500), "ATK": (0, 999), "DEF": (0, 999)}
    changes = {
        (card, column): value
        for column, ends in limits.items()
        for card, value in zip(("Moon Moth", "Cinder Fox"), ends, strict=True)
    }
    changes |= {(card, "Element"): "Water" for card in ("Gale Swallow", "Cloud Whale")}
    (finding,), _ = validate_edited(tmp_path, "conjurers", changes)
    assert (finding.severity, finding.code) == ("warning", "set-rule")
    assert "No Familiar is Wind" in finding.message


@pytest.mark.parametrize("deck_format", ["open", "duel"])
def test_the_sample_pots_are_legal(deck_format):
    result = pnp("-C", ROOT, "check", "conjurers", *DECKS, "--format", deck_format, "--json").data
    assert [deck["legal"] for deck in result["decks"]] == [True] * 3
    assert not result["findings"]


def test_one_set_builds_all_the_sample_pots_at_once(cards):
    used = Counter()
    for deck in DECKS:
        for line in deck.read_text(encoding="utf-8").splitlines():
            if line[:1].isdigit():
                count, name = line.split(" ", 1)
                used[name] += int(count)
    assert used.total() > 60
    assert not used - Counter({card["name"]: card["count"] for card in cards})


def test_an_open_pot_needs_only_one_draw(tmp_path):
    assert check(tmp_path, "4 Cinder Fox\n", "open")["ok"]


@pytest.mark.parametrize(
    ("deck_format", "text", "code", "line", "words"),
    [
        ("open", "3 Cinder Fox\n", "section-size", None, "add 1"),
        ("duel", FAMILIARS, "section-size", None, "add 12"),
        ("duel", FAMILIARS + CHARMS + "4 Cane Sugar\n", "too-many-copies", 9, "Cane Sugar"),
        ("duel", FAMILIARS + CHARMS + "1 Smoke Bomb\n1 Cane Sugar\n", "deck-rule", 9, "Plant"),
        ("duel", CHARMS + "3 Moon Moth\n3 Halo Swan\n2 Cane Sugar\n", "deck-rule", None, "8"),
    ],
)
def test_an_illegal_pot_is_told_what_to_change(tmp_path, deck_format, text, code, line, words):
    (finding,) = check(tmp_path, text, deck_format)["findings"]
    assert (finding["code"], finding["line"]) == (code, line)
    assert words in finding["message"]
