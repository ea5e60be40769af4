"""What holds for every bundled game."""

import shutil
from collections import Counter

import pytest
from openpyxl import load_workbook

from pnp.project.workspace import Workspace
from pnp.units import CARD_SIZES
from tests import readback
from tests.projects import GAMES, ROOT, pnp


@pytest.mark.parametrize("name", GAMES)
def test_the_kit_builds_whole_and_proofs_clean(tmp_path, name):
    for folder in "templates", "art":
        shutil.copytree(ROOT / folder / name, tmp_path / folder / name)
    shutil.copy(ROOT / "cards.xlsx", tmp_path)
    built = pnp("-C", tmp_path, "build", "--json")
    assert [f for f in built.data["findings"] if f["severity"] != "note"] == []
    made = {path.stem for path in tmp_path.glob(f"output/{name}/*.pdf")}
    assert made >= {"cards", "cards-duplex", "rulebook", "booklet", "reference", "tokens", "box"}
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
    assert len(book.worksheets) == len(GAMES)
    for sheet in book:
        assert sheet.freeze_panes
        assert "list" in {check.type for check in sheet.data_validations.dataValidation}
    assert sum(path.stat().st_size for path in ROOT.glob("art/**/*.*")) < 15e6
