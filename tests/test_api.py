import pandas as pd
import pytest

import pnp
from tests import readback
from tests.projects import project, write

CARD = "layers: [{kind: text, box: [5, 5, 50, 10], text: '{{ name }} {{ cost }}'}]"
RULES = """
fields: {name: text, cost: {type: integer, max: 9}}
decks: {duel: {sections: {main: {size: 3}}}}
"""
ROWS = [["Name", "Cost", "Qty"], ["Pike", 1, 3], ["Spark", 4, 2]]


@pytest.fixture
def api(tmp_path, monkeypatch):
    monkeypatch.chdir(project(tmp_path, ROWS, CARD, RULES))
    return pnp.Project()


def text_of(report):
    return " ".join(readback.texts(report.files[0].read_bytes()))


def test_cards_come_as_a_dataframe_that_prints(api):
    frame = api.cards("g")
    assert frame[["name", "count", "cost"]].to_numpy().tolist() == [["Pike", 3, 1], ["Spark", 2, 4]]
    text = text_of(api.sheets(frame[frame["cost"] > 2]))
    assert (text.count("Spark"), text.count("Pike")) == (2, 0)


def test_cards_with_errors_are_refused_rather_than_blank(api, tmp_path):
    write(tmp_path, {"cards.xlsx": [*ROWS, ["Titan", 12, 1]]})
    with pytest.raises(pnp.PnpError) as caught:
        api.cards("g")
    assert [(f.code, f.place.cell) for f in caught.value.findings] == [("out-of-range", "B4")]


def test_a_dataframe_serves_wherever_a_spreadsheet_does(api):
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    assert api.list(frame).data == api.list("cards.xlsx").data
    assert api.stats(frame).data == api.stats("cards.xlsx").data
    assert readback.texts(api.box(frame).files[0].read_bytes())
    assert {path.name for path in api.export(frame, to="png").files} >= {"pike.png", "spark.png"}
    deck = pd.DataFrame({"Name": ["Pike", "Spark"], "Count": [1, 2]})
    assert api.check("g", deck).data["decks"][0]["sections"] == {"main": 3}
    assert text_of(api.sheets("g", deck=deck)).count("Spark") == 2
    assert pnp.new_project("fresh", api.cards("g")).ok
    assert pnp.Project("fresh").cards("fresh")["count"].tolist() == [3, 2]


def test_stats_printed_and_diff(api, tmp_path):
    assert api.stats("g", odds="cost == 1", draws=1).data["stats"]["odds"]["fraction"] == "3/5"
    assert api.printed("g").files == (tmp_path.resolve() / "templates/g/printed.yaml",)
    write(tmp_path, {"cards.xlsx": [*ROWS[:2], ["Spark", 5, 2]]})
    (changed,) = api.diff("g").data["changed"]
    assert (changed["name"], changed["fields"]) == ("Spark", {"cost": {"old": "4", "new": "5"}})
    text = text_of(api.sheets("g", changed=True))
    assert (text.count("Spark 5"), text.count("Pike")) == (2, 0)


def test_a_box_is_as_deep_as_its_cards(api):
    thin, thick = (api.box("g", f"{n}.pdf", cards=n).files[0].read_bytes() for n in (10, 90))
    assert thin != thick
    with pytest.raises(pnp.PnpError, match="1 or more"):
        api.box("g", cards=0)
