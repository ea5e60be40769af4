import time

from pnp.files.lookup import Files
from pnp.preview.snapshot import Snapshot, inherit
from pnp.preview.watch import Sources
from pnp.project.workspace import Workspace


def test_each_kind_of_save_redraws_just_what_it_changed(studio):
    assert studio.redrawn(lambda: studio.save(2, text="New.")) == [1]
    assert studio.redrawn(lambda: studio.write("art/unit.png", "red")) == [0, 2]
    assert studio.redrawn(lambda: studio.template("size: 11", "size: 12")) == [0, 1, 2]
    assert studio.redrawn(lambda: studio.template("size: 11", "size: 13")) == [0, 1, 2]
    studio.rows.insert(1, ["First", *studio.rows[1][1:]])
    assert studio.redrawn(studio.save) == [0]


def test_a_save_by_renaming_never_shows_as_broken(studio):
    studio.until(lambda news: news["checked"])
    heard = []
    studio.save(1, cost=12)
    studio.until(lambda news: heard.extend(news["errors"]) or news["findings"])
    assert heard == []


def test_findings_name_their_card_and_go_when_mended(studio):
    studio.rows[2][3] = 12
    studio.save(3, art="new.png")
    found = studio.until(lambda news: news["checked"])["findings"]
    assert [(f["cell"], f["cards"]) for f in found] == [("D3", [1]), ("F4", [2])]
    studio.write("art/new.png", "red")
    studio.until(lambda news: news["checked"] and len(news["findings"]) == 1)
    studio.template("size: 9", "size: 3")
    found = studio.until(lambda news: news["checked"] and len(news["findings"]) > 1)["findings"]
    assert [(f["cell"], f["severity"]) for f in found[1:]] == [(f"G{n}", "warning") for n in "234"]


def test_a_saved_rulebook_changes_its_page(studio):
    def pages():
        return [page["picture"] for page in studio.ask("rulebook")["pages"]]

    before = pages()
    studio.write("templates/g/rulebook.md", "# Rules\n\n## Setting up\n\nShuffle twice.\n")
    studio.until(lambda _: pages() != before)
    assert [old == new for old, new in zip(before, pages(), strict=True)] == [True, False]


def test_a_lone_spreadsheet_is_followed(studio):
    studio.write("loose/cards.csv", "Name,Text\nAnt,Bites\nBee,Stings\n")
    studio.start(str(studio.root / "loose/cards.csv"))

    def save():
        studio.write("loose/cards.csv", "Name,Text\nAnt,Bites\nBee,Buzzes\n")

    assert studio.redrawn(save, "cards.csv") == [1]


def test_a_card_follows_the_card_that_it_refers_to(studio):
    ruleset = "cards: h.csv\nfront: h.yaml\nfields: {name: text, hp: integer, next: reference}"
    layer = "{kind: text, box: [9, 9, 40, 9], text: '{{ name }} {{ next.hp }}'}"
    studio.write("templates/h/ruleset.yaml", ruleset)
    studio.write("templates/h/h.yaml", f"layers: [{layer}]")
    studio.write("h.csv", "Name,HP,Next\nEgg,1,Hen\nHen,5,\n")

    def save():
        studio.write("h.csv", "Name,HP,Next\nEgg,1,Hen\nHen,6,\n")

    assert studio.redrawn(save, "h") == [0]


def test_only_the_changed_card_is_laid_out_again(studio):
    old = Workspace(studio.root).game("g")
    first = Snapshot(old, old.cards.cards)
    before = [first.lay_out(recipe) for recipe in first.cards]
    studio.save(2, text="New.")
    new = Workspace(studio.root).game("g")
    second = Snapshot(new, new.cards.cards, first, inherit(new, old, [studio.root / "cards.xlsx"]))
    assert list(second.laid_out.values()) == [before[0], before[2]]
    assert new.fonts is old.fonts
    assert new.art is old.art


def test_lock_files_are_no_change_but_a_save_during_reading_is(tmp_path):
    files, sources = Files(tmp_path), Sources([])
    (path := files.root / "cards.csv").write_bytes(b"Name")
    start = time.time_ns()
    files.read(files.find("cards.csv"))
    path.write_bytes(b"Name\nAnt")
    sources.learn(files, start)
    assert sources.changes() == {path}
    for name in "~$cards.xlsx", ".~lock.cards.ods#", "lu12345.tmp", "card.yaml~":
        (tmp_path / name).write_bytes(b"")
    assert sources.changes() == set()
