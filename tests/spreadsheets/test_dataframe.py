import datetime
import io
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from pnp.cards.schema import Schema
from pnp.cards.validate import validate_cards
from pnp.findings import PnpError
from pnp.project.workspace import Workspace
from pnp.scaffold.workbook import write_dataframe
from pnp.settings.model import validate
from pnp.settings.yaml import read_yaml
from pnp.spreadsheets.dataframe import dataframe_settings
from pnp.spreadsheets.read import read_dataframe, read_tables
from pnp.spreadsheets.source import Source
from pnp.values import BOLD_OFF, BOLD_ON, show

ROOT = Path(__file__).parents[2]


def tables_of(frame, **settings):
    return read_dataframe(frame, "DataFrame", Source(file="DataFrame", **settings))


def texts(frame):
    (table,) = tables_of(frame)
    rows = [[cell.text for cell in cells] for cells, _ in table.rows()]
    return [[column.name for column in table.columns], *rows]


def cards_of(tables, schema=None):
    return validate_cards(schema or Schema(), tables, find_picture=str)


def saved(frame):
    source = Source(file="cards.xlsx", **dataframe_settings(frame))
    return read_tables(write_dataframe(frame, "DataFrame"), "cards.xlsx", source)


def printed(cards):
    fields = [{n: show(v, styled=True) for n, v in card.fields.items()} for card in cards.cards]
    return [(card.name, card.count) for card in cards.cards], fields, cards.labels


@pytest.mark.parametrize(
    ("column", "text", "kind"),
    [
        ([np.nan], "", "blank"),
        ([None], "", "blank"),
        ([pd.NaT], "", "blank"),
        (pd.array([None], "Int64"), "", "blank"),
        ([[]], "", "blank"),
        ([3.0], "3", "number"),
        ([0.1 + 0.2], "0.3", "number"),
        (np.array([0.1], "float32"), "0.1", "number"),
        ([Decimal("1.5")], "1.5", "number"),
        ([12345678901234567], "12345678901234567", "text"),
        ([np.inf], "#NUM!", "error"),
        ([True], "TRUE", "boolean"),
        (pd.array([False], "boolean"), "FALSE", "boolean"),
        (pd.to_datetime(["2026-01-02"]), "2026-01-02", "date"),
        ([datetime.date(2026, 1, 2)], "2026-01-02", "date"),
        ([["Fly", None, 2.0]], "Fly, 2", "text"),
        ([{"b", "a"}], "a, b", "text"),
        (pd.Categorical(["Unit"]), "Unit", "text"),
        ([" 007 "], "007", "text"),
    ],
)
def test_values_read_as_if_saved(column, text, kind):
    (table,) = tables_of(pd.DataFrame({"Name": ["Imp"], "Value": column}))
    cell = table.cells["Value"][0]
    assert (cell.text, cell.kind, str(cell.place)) == (text, kind, "DataFrame, cell B2")


def test_quantities_and_their_errors():
    frame = pd.DataFrame({"Name": list("abcd"), "Qty": [2, None, 0, 1.5]}, index=[9, 3, 7, 5])
    cards = cards_of(tables_of(frame))
    assert [(card.name, card.count) for card in cards.cards] == [("a", 2), ("b", 1), ("d", 1)]
    assert [(f.code, f.place.cell) for f in cards.findings] == [("bad-quantity", "B5")]


def test_column_names_that_are_not_text_or_not_distinct():
    frame = pd.DataFrame([["Imp", 1, 2, 3, 4]], columns=["Name", 7, "Cost", "Cost", None])
    assert texts(frame) == [["Name", "7", "Cost", "Cost (2)", "E"], ["Imp", "1", "2", "3", "4"]]
    assert [finding.code for finding in tables_of(frame)[0].findings] == ["repeated-header"]
    tiers = pd.MultiIndex.from_tuples([("Name", ""), ("Cost", "Gold")])
    assert texts(pd.DataFrame([["Imp", 1]], columns=tiers))[0] == ["Name", "Cost Gold"]


def test_an_index_is_read_unless_it_only_numbers_the_rows():
    frame = pd.DataFrame({"Set": ["A"], "Name": ["Imp"], "Cost": [1]})
    rows = [["Set", "Name", "Cost"], ["A", "Imp", "1"]]
    assert texts(frame.set_index("Set")) == texts(frame.set_index(["Set", "Name"])) == rows
    assert texts(frame.set_index("Name", drop=False)) == rows
    assert texts(pd.DataFrame({"Cost": [1]}, index=["Imp"])) == [["A", "Cost"], ["Imp", "1"]]


def test_empty_and_oversized_frames():
    for frame in pd.DataFrame(), pd.DataFrame(columns=["Name"]):
        assert [finding.code for finding in tables_of(frame)[0].findings] == ["no-cards"]
        assert [finding.code for finding in saved(frame.assign(Qty=[]))[0].findings] == ["no-cards"]
    with pytest.raises(PnpError, match="over 20,000 rows"):
        tables_of(pd.DataFrame({"Name": range(20_001)}))


def test_a_list_keeps_its_items_whatever_the_separator():
    text = b"fields: {name: text, tags: {type: list, separator: '|'}}"
    schema = validate(Schema, read_yaml(text, "ruleset.yaml"))
    cards = cards_of(tables_of(pd.DataFrame({"name": ["Imp"], "tags": [["a, b", "c"]]})), schema)
    assert cards.cards[0].fields["tags"] == ("a, b", "c")


@pytest.mark.parametrize(
    ("text", "settings", "columns"),
    [
        ("Name,Anzahl,Cost\nImp,3,1\nOgre,,", {}, "name count cost"),
        ("Title,Cost\nImp,+1\nOgre,1\n007,50%", {}, "name count title cost"),
        ("Card Name,Name,Qty\nImp,Ann,2", {}, "card_name count name"),
        ("Spell,Name,Card Name\nZap,a,b", {"name_column": "A"},
         "card_name_2 count spell name card_name"),
        ("Name,Qty,Count\nImp,2,7", {"quantity_column": "Qty"}, "name copies count"),
        ("Name,Count,Copies\nImp,2,7", {"quantity_column": "none"}, "name copies_2 count copies"),
        ("Question,Answer\nWhy?,=So\nHow?,_x0041_", {}, "name count question answer"),
    ],
)  # fmt: skip
def test_a_frame_of_cards_reads_back_the_same(read, text, settings, columns):
    cards = cards_of(read(text.encode(), **settings).tables)
    frame = cards.frame
    assert list(frame) == columns.split()
    assert frame.iloc[:, :2].values.tolist() == [[card.name, card.count] for card in cards.cards]
    assert printed(cards_of(tables_of(frame))) == printed(cards)
    assert printed(cards_of(saved(frame))) == printed(cards)


def test_a_frame_holds_plain_values_and_can_be_edited(read):
    frame = cards_of(read(b"Name,Qty,Cost\nImp,2,+1\nOgre,1,+4\nRat,1,\nGone,0,9").tables).frame
    assert (frame["cost"].dtype, frame["cost"].sum(), frame["count"].sum()) == ("Int64", 5, 4)
    frame.loc[frame["name"] == "Ogre", ["cost", "count"]] = [5, 3]
    names, fields, _ = printed(cards_of(tables_of(frame.dropna().sort_values("count"))))
    assert (names, [card["cost"] for card in fields]) == ([("Imp", 2), ("Ogre", 3)], ["+1", "5"])


def test_a_name_that_is_changed_in_only_one_of_its_columns(read):
    frame = cards_of(read(b"Title,Cost\nImp,1").tables).frame.assign(name="Ogre")
    with pytest.raises(PnpError, match="name and title are one column"):
        tables_of(frame)
    assert cards_of(tables_of(frame.drop(columns="title"))).cards[0].fields["title"] == "Ogre"


def test_cards_of_a_sheet_without_names_are_kept_beside_named_ones(read):
    tables = read(b"Title,Cost\nImp,1").tables + read(b"Cost,Qty\n4,2").tables
    again = cards_of(tables_of(cards_of(tables).frame))
    assert printed(again)[0] == [("Imp", 1), ("Row 2", 2)]


def test_bold_words_survive(read, make):
    text = CellRichText(TextBlock(InlineFont(b=True), "Fly"), " away")
    frame = cards_of(
        read(make.file("xlsx", [["Name", "Text"], ["Imp", text]]), "xlsx").tables
    ).frame
    assert frame["text"][0] == "Fly away"
    for tables in tables_of(frame), saved(frame):
        assert tables[0].cells["Text"][0].styled == f"{BOLD_ON}Fly{BOLD_OFF} away"


def test_saved_text_stays_text():
    frame = pd.DataFrame({"=Name": ["=1+1", "a\x01b"], "Cost": [2.0, None]})
    sheet = openpyxl.load_workbook(io.BytesIO(write_dataframe(frame, "DataFrame"))).active
    cells = [(cell.value, cell.data_type) for row in sheet["A1:B2"] for cell in row]
    assert cells == [("=Name", "s"), ("Cost", "s"), ("=1+1", "s"), (2, "n")]
    assert saved(frame)[0].cells["=Name"][1].text == "a\x01b"
    with pytest.raises(PnpError, match="cell A2: a workbook's cell holds at most"):
        write_dataframe(pd.DataFrame({"Name": ["x" * 40_000]}), "DataFrame")


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("templates/*/ruleset.yaml")), ids=lambda p: p.parent.name
)
def test_the_bundled_games_read_back_the_same(path):
    ruleset = Workspace(ROOT).game(path.parent.name).ruleset
    schema = Schema().model_copy(
        update={key: getattr(ruleset, key) for key in ("key", "fields", "tables")}
    )
    source = ruleset.cards[0]
    cards = cards_of(read_tables((ROOT / source.file).read_bytes(), source.file, source), schema)
    assert len(cards.frame) >= 5
    again = cards_of(tables_of(cards.frame), schema)
    assert [finding for finding in again.findings if finding.severity != "note"] == []
    assert printed(again) == printed(cards)
    assert printed(cards_of(tables_of(cards.frame)))[0] == printed(cards)[0]
