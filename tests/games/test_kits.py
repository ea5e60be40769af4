"""What holds for every bundled game."""

import shutil
from collections import Counter
from itertools import product

import pytest
from openpyxl import load_workbook

from pnp.project.workspace import Workspace
from pnp.units import CARD_SIZES
from tests import readback
from tests.projects import GAMES, ROOT, pnp


@pytest.mark.parametrize("name", GAMES)
def test_the_kit_builds_whole_and_proofs_clean(tmp_path, name):
    base = Workspace(ROOT).game(name).ruleset.extends
    for folder, owner in product(("templates", "art"), filter(None, (name, base))):
        shutil.copytree(ROOT / folder / owner, tmp_path / folder / owner)
    shutil.copy(ROOT / "cards.xlsx", tmp_path)
    built = pnp("-C", tmp_path, "build", "--json")
    assert [f for f in built.data["findings"] if f["severity"] != "note"] == []
    made = {path.stem for path in tmp_path.glob(f"output/{name}/*.pdf")}
    assert made >= {"cards", "cards-duplex", "rulebook", "booklet", "box"}
    assert base or made >= {"reference", "tokens"}  # an expansion is played with its base game's
    game = Workspace(tmp_path).game(name)
    copies = game.cards.copies + game.ruleset.reference.count
    pages = readback.sizes((game.output / "cards.pdf").read_bytes())
    assert (game.ruleset.size, len(pages)) == (CARD_SIZES["poker"], -(-copies // 9))
    proof = pnp("-C", tmp_path, "proof", name, "--strict", "--json")
    assert (proof.exit_code, proof.data["findings"]) == (0, [])


@pytest.mark.parametrize("name", GAMES)
def test_every_card_has_a_picture_of_its_own(name):
    game = Workspace(ROOT).game(name)
    pictures = Counter(
        game.resources.art.picture(card.fields["art"]).digest for card in game.cards.cards
    )
    assert set(pictures.values()) == {1}


def test_the_workbook_is_ready_to_edit_and_the_art_is_small():
    book = load_workbook(ROOT / "cards.xlsx")
    rulesets = [Workspace(ROOT).game(name).ruleset for name in GAMES]
    sources = [entry for ruleset in rulesets for entry in ruleset.cards]
    sources += [s for r in rulesets for c in r.components for s in (c.rows, c.cells) if s]
    assert set(book.sheetnames) == {title for source in sources for title in source.sheet}
    for sheet in book:
        assert sheet.freeze_panes
        assert "list" in {check.type for check in sheet.data_validations.dataValidation}
    assert sum(path.stat().st_size for path in ROOT.glob("art/**/*.*")) < 15e6
