from pnp.preview.snapshot import Snapshot
from pnp.project.workspace import Workspace


def test_each_kind_of_save_redraws_just_what_it_changed(preview):
    assert preview.redrawn(lambda: preview.save(2, text="New.")) == [1]
    assert preview.redrawn(lambda: preview.write("art/unit.png", "red")) == [0, 2]
    assert preview.redrawn(lambda: preview.template("size: 11", "size: 12")) == [0, 1, 2]
    assert preview.redrawn(lambda: preview.template("size: 11", "size: 13")) == [0, 1, 2]
    preview.rows.insert(1, ["First", *preview.rows[1][1:]])
    assert preview.redrawn(preview.save) == [0]


def test_a_save_by_renaming_never_shows_as_broken(preview):
    preview.until(lambda news: news["checked"])
    heard = []
    preview.save(1, cost=12)
    preview.until(lambda news: heard.extend(news["errors"]) or news["findings"])
    assert heard == []


def test_findings_name_their_card_and_go_when_mended(preview):
    preview.rows[2][3] = 12
    preview.save(3, art="new.png")
    found = preview.until(lambda news: news["checked"])["findings"]
    assert [(f["cell"], f["cards"]) for f in found] == [("D3", [1]), ("F4", [2])]
    preview.write("art/new.png", "red")
    preview.until(lambda news: news["checked"] and len(news["findings"]) == 1)
    preview.template("size: 9", "size: 3")
    found = preview.until(lambda news: news["checked"] and len(news["findings"]) > 1)["findings"]
    assert [(f["cell"], f["severity"]) for f in found[1:]] == [(f"G{n}", "warning") for n in "234"]


def test_a_saved_rulebook_changes_its_page(preview):
    def pages():
        return [page["picture"] for page in preview.ask("rulebook")["pages"]]

    before = pages()
    preview.write("templates/g/rulebook.md", "# Rules\n\n## Setting up\n\nShuffle twice.\n")
    preview.until(lambda _: pages() != before)
    assert [old == new for old, new in zip(before, pages(), strict=True)] == [True, False]


def test_a_lone_spreadsheet_is_followed(preview):
    preview.write("loose/cards.csv", "Name,Text\nAnt,Bites\nBee,Stings\n")
    preview.start(str(preview.root / "loose/cards.csv"))

    def save():
        preview.write("loose/cards.csv", "Name,Text\nAnt,Bites\nBee,Buzzes\n")

    assert preview.redrawn(save, "cards.csv") == [1]


def test_a_card_follows_the_card_that_it_refers_to(preview):
    ruleset = "cards: h.csv\nfront: h.yaml\nfields: {name: text, hp: integer, next: reference}"
    layer = "{kind: text, box: [9, 9, 40, 9], text: '{{ name }} {{ next.hp }}'}"
    preview.write("templates/h/ruleset.yaml", ruleset)
    preview.write("templates/h/h.yaml", f"layers: [{layer}]")
    preview.write("h.csv", "Name,HP,Next\nEgg,1,Hen\nHen,5,\n")

    def save():
        preview.write("h.csv", "Name,HP,Next\nEgg,1,Hen\nHen,6,\n")

    assert preview.redrawn(save, "h") == [0]


def test_only_the_changed_card_is_laid_out_again(preview):
    old = Workspace(preview.root).game("g")
    first = Snapshot(old, None, iter)
    before = [first.lay_out(recipe) for recipe in first.cards]
    preview.save(2, text="New.")
    new = old.reload(old.files.dependencies.take_changes())
    second = Snapshot(new, first, iter)
    assert list(second.laid_out.values()) == [before[0], before[2]]
    assert new.fonts is old.fonts
    assert new.resources.art is old.resources.art
