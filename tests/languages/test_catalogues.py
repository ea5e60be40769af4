"""The catalogues that come with pnp, and what is known of languages."""

import ast
import re

import pytest
from babel import Locale

from pnp.files.lookup import Files
from pnp.languages.catalogue import FOLDER, known_messages, shipped_catalogue, shipped_languages
from pnp.languages.codes import language_names, reads_from_right
from pnp.languages.po_files import as_forms
from pnp.project.message_files import open_messages
from pnp.units import CARD_SIZES
from tests.projects import ROOT

SHIPPED = ["de", "es", "fr", "it", "ja", "pl", "pt"]


def messages(language):
    return open_messages(Files(ROOT), (), language)


def source_messages():
    """The English of each call to `text` or `counted`, and the names that it is given."""
    for path in (ROOT / "pnp").rglob("*.py"):
        if "pnp.languages" not in (code := path.read_text("utf-8")) and ".messages" not in code:
            continue
        for call in (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)):
            name = getattr(call.func, "attr", getattr(call.func, "id", ""))
            if forms := {"text": 1, "counted": 2}.get(name):
                english = tuple(map(ast.literal_eval, call.args[:forms]))
                yield english, {each.arg for each in call.keywords} | {"count" * (forms - 1)}


def test_the_list_of_messages_is_what_the_source_uses():
    used = list(source_messages())
    assert {english for english, _ in used} == {as_forms(m.id) for m in known_messages().values()}
    for english, given in used:
        assert None in given or set(re.findall(r"\{(\w+)\}", " ".join(english))) <= given, english
    assert [english for english, known in known_messages().items() if not known.auto_comments] == []


@pytest.mark.parametrize("language", SHIPPED)
def test_a_catalogue_is_whole_and_sound(language):
    assert shipped_languages() == SHIPPED
    catalogue = shipped_catalogue(language)
    assert catalogue.findings == ()  # of placeholders and of the number of forms
    assert catalogue.translations.keys() == known_messages().keys()
    assert "Model-translated" in (FOLDER / f"{language}.po").read_text("utf-8")[:300]
    category = Locale.parse(language).plural_form
    served = [set(map(category, numbers)) for numbers in catalogue.plural_forms.numbers]
    assert [len(each) for each in served] == [1] * len(set().union(*served))


@pytest.mark.parametrize(
    ("language", "counts", "expected"),
    [
        ("pl", (1, 2, 5, 12, 22), "1 karta, 2 karty, 5 kart, 12 kart, 22 karty"),
        ("FR", (0, 1, 2), "0 carte, 1 carte, 2 cartes"),
        ("de-AT", (1, 2), "1 Karte, 2 Karten"),
        ("de", (1200,), "1.200 Karten"),
        ("pt_BR", (2,), "2 cartas"),
        ("pt-ZZ", (2,), "2 cartas"),
        ("ja", (1, 2), "カード1枚, カード2枚"),
        ("en-GB", (0, 1, 1200), "0 cards, 1 card, 1,200 cards"),
        (None, (2,), "2 cards"),
    ],
)
def test_plurals(language, counts, expected):
    words = messages(language)
    assert ", ".join(words.counted("{count} card", "{count} cards", n) for n in counts) == expected
    assert words.findings == []


def test_lists_and_sizes():
    assert messages("de").series("abc", "or") == "a, b oder c"
    assert messages("en-US").series("abc") == "a, b and c"
    assert messages("qqq").series("abc", "or") == "a / b / c"
    assert messages("de").size(CARD_SIZES["poker"]) == "63,5 × 88,9\u00a0mm"


def test_a_value_is_never_read_as_a_placeholder():
    assert messages("de").text("{title} box", title="{title.x}") == "{title.x} – Schachtel"


def test_names_and_directions():
    assert language_names("DE") == ("German", "Deutsch")
    assert language_names("pt_br") == ("Portuguese (Brazil)", "português (Brasil)")
    assert language_names("qqq") == ("qqq", "qqq")
    codes = ["ar", "he-IL", "FA", "de", "en", None, "qqq", "../x"]
    assert list(filter(reads_from_right, codes)) == ["ar", "he-IL", "FA"]
