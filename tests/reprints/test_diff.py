from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.reprints.diff import diff_cards
from pnp.reprints.record import PrintedCard
from tests.projects import pnp


def diff(game, *flags):
    return pnp("-C", game.root, "diff", "g", *flags)


def test_nothing_changed(game):
    result = diff(game)
    assert result.exit_code == 0
    assert result.stdout == "Test: nothing has changed since version 0.1 was printed\n"


def test_changes_are_listed_field_by_field(game):
    ash, elm = ["Ash", 4, "omega", "ash.png"], ["Elm", 2, "beta"]
    game.save([game.rows[0], ash, elm, ["Yew", 2, "delta"]])
    assert diff(game).stdout.splitlines()[1:] == [
        "Added",
        "   2 × Yew",
        "Removed",
        "   1 × Oak",
        "Changed",
        "  Ash",
        "    text: “alpha” → “omega”",
        "    quantity: 3 → 4",
        "  Elm",
        "    notes: “strong” → (blank)",
        "    it looks the same",
        "6 cards to print and 4 to pull: pnp sheets g --changed",
    ]
    data = diff(game, "--json").data
    names = {key: [c["name"] for c in data[key]] for key in ("added", "removed", "print", "pull")}
    assert list(names.values()) == [["Yew"], ["Oak"], ["Ash", "Yew"], ["Ash", "Oak"]]
    assert data["changed"][0]["fields"] == {"text": {"old": "alpha", "new": "omega"}}
    assert [card["sides"] for card in data["changed"]] == [["front"], []]


def test_a_rename_is_one_change(game):
    game.set(2, "Name", "Alder")
    data = diff(game, "--json").data
    assert (data["added"], data["removed"]) == ([], [])
    assert [(card["old_name"], card["name"]) for card in data["changed"]] == [("Elm", "Alder")]


def test_a_key_follows_a_card_through_any_change(start):
    card = 'layers: [{kind: text, box: [5, 5, 50, 9], text: "{{ name }}"}]'
    fields = "key: id\nfields: {id: {type: text}, name: {type: text}, text: {type: text}}"
    game = start([["Name", "Id", "Text"], ["Ash", "A1", "a"], ["Elm", "A2", "b"]], card, fields)
    game.save([game.rows[0], ["Elm", "A1", "c"], ["Oak", "A2", "d"]])
    changed = diff(game, "--json").data["changed"]
    assert [(c["key"], c["old_name"], c["name"]) for c in changed] == [
        ("A1", "Ash", "Elm"),
        ("A2", "Elm", "Oak"),
    ]


def test_without_a_record_the_message_says_how_to_make_one(game):
    game.record.unlink()
    result = diff(game)
    assert result.exit_code == 2
    assert "pnp printed g" in result.stderr


CARDS = st.lists(
    st.builds(
        PrintedCard,
        name=st.sampled_from(["", "Ash", "Elm"]),
        key=st.sampled_from(["", "", "1"]),
        reference=st.just(False),
        count=st.integers(1, 4),
        front=st.sampled_from(["a" * 16, "b" * 16, "c" * 16]),
        back=st.none(),
        fields=st.dictionaries(st.sampled_from("xy"), st.sampled_from("12")),
    ),
    max_size=6,
)


def deck(counted):
    return Counter(card.fingerprints for card, count in counted if card for _ in range(count))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(CARDS, CARDS)
def test_pulling_and_printing_turns_the_old_deck_into_the_new_with_no_waste(old, new):
    changes = diff_cards(old, new)
    was, now = (deck((card, card.count) for card in cards) for cards in (old, new))
    assert deck((c.new, c.to_print) for c in changes) == now - was
    assert deck((c.old, c.to_pull) for c in changes) == was - now
    assert sorted(id(c.old) for c in changes if c.old) == sorted(map(id, old))
