import pytest

from pnp.books.markdown.manuscript import read_manuscript
from pnp.books.reference import typeset_reference
from pnp.books.settings import BookSettings, ReferenceSettings
from pnp.findings import PnpError
from pnp.settings.model import validate
from pnp.text.model import TextBlock
from pnp.units import CARD_SIZES, MM


@pytest.fixture
def cards(resources, game):
    def make(text, **settings):
        manuscript = read_manuscript(text.encode(), "reference.md", True)
        chosen = validate(ReferenceSettings, settings)
        return typeset_reference(
            manuscript, chosen, BookSettings(), CARD_SIZES["poker"], resources, game
        )

    return make


def texts(face):
    return [item for item in face.items if isinstance(item.content, TextBlock)]


def words(face):
    return [word for item in texts(face) for word in item.content.text.split()]


def size(face):
    return texts(face)[0].content.lines[0][1].runs[0].style.size


def filler(count):
    return [f"w{n}x" for n in range(count)]


def test_a_rule_turns_the_card_over(cards):
    (card,) = cards("Life {{ life }}\n\n---\n\nBack")
    assert (words(card.front), words(card.back)) == (["Life", "20"], ["Back"])
    assert size(card.front) == 10


def test_type_shrinks_a_little_to_save_a_side(cards):
    (card,) = cards(" ".join(filler(170)))
    assert words(card.front) == filler(170)
    assert 7 <= size(card.front) < 10


def test_long_text_goes_on_to_more_cards_inside_the_safe_zone(cards):
    pieces = cards(" ".join(filler(1000)), min_type_size=8)
    sides = list(dict.fromkeys(face for piece in pieces for face in (piece.front, piece.back)))
    assert len(pieces) >= 3
    assert [word for side in sides for word in words(side)] == filler(1000)
    assert min(map(size, sides)) >= 8
    assert all(s.trim.grow(-3.175 * MM).contains(i.box) for s in sides for i in texts(s))


def test_a_box_off_the_card_is_refused(cards):
    with pytest.raises(PnpError, match="must lie on the card"):
        cards("Text", box=[10, 10, 60, 60])
