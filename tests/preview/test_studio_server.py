import json
import os

import pytest

from pnp.editing.setting_forms import layer_forms
from pnp.scaffold.json_schemas import json_schemas
from tests.preview.conftest import CARD, png
from tests.projects import write

TITLE = "2"


def template(preview):
    return (preview.root / "templates/g/card.yaml").read_text()


def change(preview, seen=None, force=False, **what):
    return preview.edit("change-design", changes=[what], seen=seen or {}, force=force)


def set_size(preview, size, **more):
    return change(preview, do="set", layers=[TITLE], key="size", value=size, **more)


def test_the_inspector_has_every_key_of_the_schema():
    kinds = json.loads(json_schemas()["template.json"])["$defs"]
    for kind, entries in layer_forms().items():
        keys = kinds[f"{kind.title()}Layer"]["properties"].keys() - {"kind", "layers", "panel"}
        assert {entry["key"] for entry in entries} == keys


def test_only_the_studios_own_page_can_write(preview):
    body = json.dumps({"changes": [{"do": "delete", "layers": ["0"]}]})
    preview.start()
    assert preview.request("/games/g/studio/change-design", body).status == 404
    preview.start(editing=True)
    key = {"X-Studio-Key": json.loads(preview.request("/games").data)["key"]}
    for headers in {}, {"X-Studio-Key": "guess"}, key | {"Origin": "http://example.com"}:
        assert preview.request("/games/g/studio/change-design", body, headers).status == 403
    assert template(preview) == CARD


def test_a_bad_value_is_refused_and_nothing_changes(preview):
    assert "type size" in set_size(preview, -3)["failed"][0]["message"]
    assert template(preview) == CARD


def test_a_drag_keeps_units_and_leaves_expressions(preview):
    preview.template("[5, 5, 53, 8]", '["10%", "{{ cost }}", "600px", 0.25in]')
    drag = [18 + 3.6, 0, 7.2, 0, 0]
    assert "failed" not in change(preview, do="drag", layers=[TITLE], drag=drag)
    assert '["20%", "{{ cost }}", "630px", 0.25in]' in template(preview)
    refused = change(preview, do="drag", layers=[TITLE], drag=[0, 9, 0, 0, 0])
    assert "{{ cost }}" in refused["failed"][0]["message"]


def test_a_drag_on_a_scaled_design_lands_where_it_was_let_go(preview):
    preview.write(
        "templates/g/card.yaml",
        "design_size: square\nlayers: [{kind: ellipse, box: [9, 9, 20, 20]}]",
    )
    x, y, width, height = preview.edit("design")["layers"][0]["copies"][0]["box"]
    moved = change(preview, do="drag", layers=["0"], drag=[15, 25, 10, 10, 0])
    expected = [x + 10, y + 20, width + 10, height + 10]
    assert moved["layers"][0]["copies"][0]["box"] == pytest.approx(expected, abs=0.05)


def test_an_inherited_value_says_where_it_comes_from_and_changes_there(preview):
    base = (
        "styles: {big: {size: 20}}\nlayers: [{name: t, kind: text, box: trim, text: x, style: big}]"
    )
    preview.write("templates/g/base.yaml", base)
    preview.write("templates/g/card.yaml", "extends: base.yaml\nlayers: [{name: t, color: red}]")
    settings = preview.edit("design")["layers"][0]["settings"]
    sources = [settings[key]["from"] for key in ("color", "text", "size")]
    assert sources == [None, "base.yaml", "the style big in base.yaml"]
    change(preview, do="set", layers=["0"], key="text", value="y")
    assert (preview.root / "templates/g/base.yaml").read_text() == base.replace(
        "text: x", "text: y"
    )


def test_an_edit_that_would_break_another_template_is_refused(preview):
    preview.write(
        "templates/g/back.yaml", "extends: card.yaml\nlayers: [{name: title, color: red}]"
    )
    assert "title" in change(preview, do="delete", layers=[TITLE])["failed"][0]["message"]
    assert template(preview) == CARD


def test_a_change_made_outside_is_taken_in_unless_it_clashes(preview):
    seen = preview.edit("design")["seen"]
    preview.template("layers:\n", "layers:\n  - {kind: ellipse, box: trim}\n")
    seen = set_size(preview, 14, seen=seen)["seen"]
    assert template(preview) == CARD.replace("size: 11", "size: 14").replace(
        "layers:\n", "layers:\n  - {kind: ellipse, box: trim}\n"
    )
    preview.write(
        "templates/g/card.yaml", theirs := template(preview).replace("size: 14", "size: 15")
    )
    mine = {"do": "set", "layers": ["3"], "key": "size", "value": 16, "seen": seen}
    assert change(preview, **mine)["failed"][0]["code"] == "edit-conflict"
    assert template(preview) == theirs
    change(preview, **mine, force=True)
    assert "size: 16" in template(preview)
    preview.edit("undo", way="undo")
    assert template(preview) == theirs


def test_earlier_versions_outlast_a_restart(preview):
    set_size(preview, 14)
    set_size(preview, 15)
    preview.stack.close()
    preview.start(editing=True)
    oldest = preview.edit("versions")["versions"][-1]
    preview.edit("restore", file=oldest["file"], replaced=oldest["replaced"])
    assert template(preview) == CARD


def test_a_workbook_that_is_open_or_has_changed_is_put_to_the_user(preview):
    cell = {"card": 0, "key": "Card 1", "column": "Text", "value": "Mine", "was": "Hi."}
    preview.start(editing=True)
    preview.save(1, text="Theirs")
    assert "Theirs" in preview.edit("change-cell", **cell)["failed"][0]["message"]
    assert (
        "is open" in preview.edit("change-cell", **cell | {"was": "Theirs"})["failed"][0]["message"]
    )
    (preview.root / "~$cards.xlsx").unlink()
    preview.rows[1:] = preview.rows[:0:-1]
    write(preview.root, {"cards.xlsx": preview.rows})
    assert preview.edit("change-cell", **cell | {"was": "Theirs"})["card"] == 2
    assert [card["texts"][-1] for card in preview.ask("catalogue")["cards"]] == [
        "Hi.",
        "Hi.",
        "Mine",
    ]


def test_a_formulas_cell_says_where_to_change_it(preview):
    preview.rows[1][3] = "=1+1"
    write(preview.root, {"cards.xlsx": preview.rows})
    cells = preview.edit("card", card=0, key="Card 1")["cells"]
    assert [cell["cell"] for cell in cells if cell["fixed"]] == ["D2"]
    refused = preview.edit("change-cell", card=0, key="Card 1", column="Cost", value="3", was="")
    assert "Cards!D2" in refused["failed"][0]["message"]


def test_uploads_stay_inside_art_and_overwrite_nothing(preview):
    assert preview.edit("upload", name="../../unit.png", data=png("red")) == {
        "picture": "unit-2.png"
    }
    assert (preview.root / "art/unit.png").read_bytes() == png("white")
    for name, data in ("page.html", b"<script>"), ("a.png", b"no picture"), ("a.ttf", b"no font"):
        assert preview.edit("upload", name=name, data=data)["failed"]
    assert sorted(p.name for p in (preview.root / "art").iterdir()) == [
        "spell.png",
        "unit-2.png",
        "unit.png",
    ]


@pytest.mark.skipif(os.name == "nt", reason="links need special rights")
def test_nothing_is_written_outside_the_project(preview, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "rules.md").write_text("# Theirs")
    (preview.root / "templates/g/rulebook.md").unlink()
    (preview.root / "templates/g/rulebook.md").symlink_to(outside / "rules.md")
    assert (
        preview.edit("change-text", text="# Mine", force=True)["failed"][0]["code"]
        == "outside-project"
    )
    assert (
        preview.edit("restore", file="../x", replaced=1)["failed"][0]["code"] == "outside-project"
    )
    assert (outside / "rules.md").read_text() == "# Theirs"


@pytest.mark.parametrize(
    ("job", "options", "made"),
    [
        ("sheets", {"layout": "duplex", "only": "Card 1", "bleed": 2}, "sheets.pdf"),
        ("proof", {"strict": True}, "proof.pdf"),
        ("rulebook", {"booklet": True}, "booklet.pdf"),
        ("box", {"sleeved": True, "cards": 40}, "box.pdf"),
        ("calibration", {}, "calibration.pdf"),
        ("reprints", {}, ".pdf"),
        *(
            ("export", {"to": to}, "manifest.json")
            for to in ("png", "pages", "tts", "vtt", "screentop", "tgc", "mpc", "cricut", "kit")
        ),
    ],
)
def test_every_job_hands_over_its_files(preview, job, options, made):
    def run(job, options):
        answer = preview.edit("start-job", job=job, options=options)
        while "progress" in answer:
            answer = preview.edit("job")
        return answer

    if job == "reprints":
        assert run("printed", {})["files"]
        preview.save(1, text="New.")
    sources = {path: path.read_bytes() for path in preview.root.rglob("*") if path.is_file()}
    answer = run(job, options)
    index, file = next(each for each in enumerate(answer["files"]) if made in each[1]["name"])
    assert len(preview.request(f"/games/g/made/{answer['run']}/{index}").data) == file["bytes"]
    assert all(path.read_bytes() == data for path, data in sources.items())
