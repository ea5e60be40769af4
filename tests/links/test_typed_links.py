"""A link as a command's SOURCE, and as the start of a project."""

import pytest

from pnp import Project, new_project
from tests.projects import pnp
from tests.web import EXPORTS, SHEET, SIGN_IN, csv, redirect, reply, workbook

CARDS = [["Name", "Qty", "Text"], ["Wolf", 2, "Bites."], ["Bear", 1, "Hugs."]]
EVENTS = [["Name", "Qty", "Text"], ["Storm", 1, "Rains."]]


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch, web):
    monkeypatch.chdir(tmp_path)
    web.share(Cards=CARDS, Events=EVENTS)


def listed(*arguments):
    return [card["name"] for card in pnp("list", *arguments, "--json").data["cards"]]


@pytest.mark.parametrize("command", [["sheets"], ["box"], ["export", "--to", "png"]])
def test_a_link_prints(tmp_path, web, command):
    assert pnp(*command, SHEET).exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["output"]
    assert list(tmp_path.glob("output/my-game/*"))
    assert len(web.requests) == 2


def test_the_api_fetches_each_time(web):
    project = Project()
    assert list(project.cards(SHEET)["name"]) == ["Wolf", "Bear"]
    web.share(Cards=EVENTS)
    assert list(project.cards(SHEET)["name"]) == ["Storm"]


def test_the_tab_of_the_link_is_read(web):
    assert listed(f"{SHEET}?gid=100#gid=100") == ["Storm"]
    assert listed(f"{SHEET}#gid=100", "--sheet", "Cards") == ["Wolf", "Bear"]
    assert listed("https://docs.google.com/spreadsheets/d/e/2PACX-1/pubhtml?gid=100") == ["Storm"]


def test_a_tab_whose_name_is_not_told_is_read_as_csv(web):
    answers = {"xlsx": workbook(Cards=CARDS, Events=EVENTS), "csv": csv(EVENTS)}
    web.pages[f"{EXPORTS}/export"] = lambda asked: reply(answers[asked.query["format"]])(asked)
    assert listed(f"{SHEET}#gid=100") == ["Storm"]


def test_dropbox_and_drive(web):
    def dropbox(request):
        is_file = request.query == {"rlkey": "r", "dl": "1"}
        (redirect(f"https://{store}") if is_file else reply(SIGN_IN))(request)

    store = "uc1.dl.dropboxusercontent.com/cd/0/get/file"
    web.pages["www.dropbox.com/scl/fi/a/c.xlsx"] = dropbox
    web.pages["drive.google.com/uc"] = redirect("https://drive.usercontent.google.com/get", 303)
    web.pages[store] = web.pages["drive.usercontent.google.com/get"] = reply(workbook(A=EVENTS))
    assert listed("https://www.dropbox.com/scl/fi/a/c.xlsx?rlkey=r&st=s&dl=0") == ["Storm"]
    assert listed("https://drive.google.com/file/d/K/view?usp=sharing") == ["Storm"]
    assert "in Dropbox, choose Share" in pnp("list", "www.dropbox.com/scl/fi/a/c.xlsx").stderr


def test_a_typed_link_may_be_private_but_may_not_lead_to_another_that_is(web):
    web.pages["nas.example/c.csv"] = reply(csv(EVENTS))
    web.pages["files.example/c.csv"] = redirect("http://nas.example/c.csv")
    assert pnp("list", "https://files.example/c.csv").exit_code == 2
    assert web.asked == ["files.example/c.csv"]
    assert listed("http://nas.example/c.csv") == ["Storm"]


def test_onedrive_is_refused_unasked(web):
    result = pnp("sheets", "https://1drv.ms/x/s!A")
    assert (result.exit_code, web.looked_up) == (2, [])
    assert "the folder that OneDrive syncs" in result.stderr


@pytest.mark.parametrize("design", [None, "euro"])
def test_a_new_project_has_the_copy_and_the_link(tmp_path, web, design):
    assert new_project("duel", f"{SHEET}#gid=100", design).ok
    ruleset = (tmp_path / "duel/templates/duel/ruleset.yaml").read_text("utf-8")
    assert f'{{file: my-game.xlsx, sheet: Events, url: "{SHEET}#gid=100"}}' in ruleset
    assert "schema" not in (tmp_path / "duel/fetched.yaml").read_text("utf-8")
    web.share(Cards=CARDS, Events=[*EVENTS, ["Fog", 1, "Hides."]])
    assert "1 × Fog" in pnp("-C", "duel", "fetch").stdout
    assert pnp("-C", "duel", "validate").exit_code == 0


def test_a_new_project_keeps_no_link_to_a_tab_that_it_does_not_read(tmp_path):
    assert pnp("new", "duel", "--from", f"{SHEET}#gid=100", "--sheet", "Cards").exit_code == 0
    assert f'url: "{SHEET}"' in (tmp_path / "duel/templates/duel/ruleset.yaml").read_text("utf-8")


@pytest.mark.parametrize(
    ("given", "saved"), [("../../run.py", "cards.csv"), ("..\\\\CON.xlsx", "con-cards.csv")]
)
def test_a_server_does_not_choose_where_its_file_goes(tmp_path, web, given, saved):
    named = f'attachment; filename="{given}"'
    web.pages["files.example/get"] = reply(csv(CARDS), content_disposition=named)
    assert pnp("new", "duel", "--from", "https://files.example/get").exit_code == 0
    assert (tmp_path / "duel" / saved).read_bytes() == csv(CARDS)


def test_a_private_sheet_makes_no_project(tmp_path, web):
    web.answer_for_sheet(reply(SIGN_IN))
    result = pnp("new", "duel", "--from", SHEET)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert f"{SHEET}: this spreadsheet isn't open to all" in result.stderr
