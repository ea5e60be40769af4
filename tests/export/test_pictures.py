import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp import workers
from pnp.export import images
from pnp.progress import report_progress_to
from pnp.slugs import UniqueNames
from tests.projects import pnp

RED, BLUE, LIME = (255, 0, 0), (0, 0, 255), (0, 255, 0)
ROWS = [["Imp", 2, "red", "blue"], ["Elf", 1, "lime", "blue"], ["Orc", 1, "blue", "lime"]]


def export(root, target, *flags):
    result = pnp("-C", root, "export", "g", "--to", target, "--json", *flags)
    assert result.exit_code == 0, result.output
    folder = root / "output/g" / target
    return folder, json.loads((folder / "manifest.json").read_bytes()), result.data["findings"]


def rim(image):
    width, height = image.size
    strips = (
        (0, 0, width, 1),
        (0, 0, 1, height),
        (0, height - 1, width, height),
        (width - 1, 0, width, height),
    )
    return {color for strip in strips for _, color in image.crop(strip).getcolors()}


def test_png_has_each_distinct_face_once_and_tokens_cut_to_shape(game, picture):
    ruleset = """
    back: back.yaml
    components: [{name: Coin, size: 1in, shape: round, front: coin.yaml, count: 9}]
    """
    coin = {"templates/g/coin.yaml": "layers: [{kind: frame, box: full, fill: red}]"}
    folder, manifest, _ = export(game(ROWS, ruleset, files=coin), "png", "--dpi", 100)
    assert [(c["name"], c["count"], c["front"], c["back"]) for c in manifest["cards"]] == [
        ("Imp", 2, "imp.png", "back.png"),
        ("Elf", 1, "elf.png", "back.png"),
        ("Orc", 1, "orc.png", "orc-back.png"),
    ]
    assert len(list(folder.rglob("*.png"))) == 6
    imp, coin = picture(folder / "imp.png"), picture(folder / manifest["components"][0]["front"])
    assert (imp.size, rim(imp), round(imp.info["dpi"][0])) == ((250, 350), {RED}, 100)
    assert (coin.getpixel((8, 8))[3], coin.getpixel((50, 2))) == (0, (*RED, 255))


def test_bleed_and_round_corners(game, picture):
    root = game(ROWS[:1])
    wide = picture(export(root, "png", "--dpi", 100, "--bleed", "0.2in")[0] / "imp.png")
    assert (wide.size, rim(wide)) == ((290, 390), {RED})
    rounded = picture(export(root, "png", "--dpi", 100, "--round-corners")[0] / "imp.png")
    assert [rounded.getpixel(spot)[3] for spot in ((0, 0), (249, 349), (20, 0), (249, 99))] == [
        0,
        0,
        255,
        255,
    ]


def test_workers_make_the_same_files_and_report_progress(game, monkeypatch):
    root, steps = game(ROWS), []
    alone = export(root, "png", "--dpi", 30)[1]
    monkeypatch.setattr(images, "_BATCH_PIXELS", 1)
    monkeypatch.setattr(images, "_MIN_PARALLEL_PIXELS", 1)
    monkeypatch.setattr(workers, "core_count", lambda: 2)
    with report_progress_to(lambda *step: steps.append(step)):
        assert export(root, "png", "--dpi", 30)[1] == alone
    assert steps[-1] == ("Making pictures", 5, 5)


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.text()
        | st.sampled_from(["CON", "nul", "Com1", "Wolf", "wolf?", "wolf-2", "../x", "狼" * 99])
    )
)
def test_names_never_collide_and_suit_windows(texts):
    names = UniqueNames()
    given_out = [names.new(text) for text in texts]
    assert len({name.casefold() for name in given_out}) == len(texts)
    for name in given_out:
        assert re.fullmatch(r'[^<>:"/\\|?*. \x00-\x1f]+', name)
        assert name not in ("con", "nul", "com1")
        assert len(name.encode()) < 80


@pytest.mark.parametrize(
    ("target", "size", "canvas"),
    [
        ("tgc", "poker", (825, 1125)),
        ("mpc", "poker", (822, 1122)),
        ("tgc", "us-game", (750, 1125)),
        ("mpc", "mini landscape", (597, 822)),
    ],
)
def test_services_get_their_canvas_with_no_white_edge(game, picture, target, size, canvas):
    folder, manifest, _ = export(game(ROWS, f"back: back.yaml\nsize: {size}"), target)
    wanted = {"Imp": (RED, BLUE), "Elf": (LIME, BLUE), "Orc": (BLUE, LIME)}
    assert sum(card["count"] for card in manifest["cards"]) == 4
    for card in manifest["cards"]:
        for side, color in zip(("front", "back"), wanted[card["name"]], strict=True):
            image = picture(folder / card[side])
            assert (image.size, image.mode, rim(image)) == (canvas, "RGB", {color})
    if target == "mpc":
        fronts, backs = (
            sorted(p.name[:7] for p in folder.glob(f"*/{s}/*")) for s in ("fronts", "backs")
        )
        assert fronts == backs == ["001-imp", "002-imp", "003-elf", "004-orc"]


def test_a_background_without_bleed_is_extended_and_the_trim_is_centred(game, picture):
    card = """
    layers:
      - {kind: frame, box: [0, 0, 63.5, 88.9], fill: red}
      - {kind: frame, box: [1in, 1in, 1in, 1in], fill: blue}
    """
    folder, manifest, findings = export(game(ROWS[:1], "", card), "mpc")
    image = picture(folder / manifest["cards"][0]["front"])
    assert rim(image) == {RED}
    assert [image.getpixel((x, x)) for x in (334, 337, 634, 637)] == [RED, BLUE, BLUE, RED]
    assert {"short-bleed", "no-back"} <= {finding["code"] for finding in findings}


def test_a_size_that_is_not_sold_names_the_nearest(game):
    root = game(ROWS, "size: [70, 118]")
    result = pnp("-C", root, "export", "g", "--to", "tgc")
    assert result.exit_code == 1
    assert "the nearest is tarot" in result.stderr
    assert not (root / "output").exists()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("tgc --dpi 600", "--dpi is for"),
        ("kit --only Imp", "--only is for"),
        ("png --dpi 0", "--dpi is from 10"),
        ("png --bleed 3 --round-corners", "one or the other"),
        ("png --bleed -1", "--bleed is from 0"),
        ("png --dpi 2400 --bleed 30", "megapixels"),
        ("tts --base-url example.com", "--base-url is"),
        ("tts --dpi 900", "up to 585 dpi"),
    ],
)
def test_a_flag_that_cannot_be_obeyed_is_refused(game, flags, said):
    root = game(ROWS)
    result = pnp("-C", root, "export", "g", "--to", *flags.split())
    assert (result.exit_code, said in result.stderr) == (2, True)
    assert not (root / "output").exists()


def test_errors_stop_an_export_unless_it_is_a_draft(game):
    root = game(ROWS, "", 'layers: [{kind: text, box: [5, 5, 2, 1], text: "{{ name }}", size: 30}]')
    assert pnp("-C", root, "export", "g", "--to", "png").exit_code == 1
    assert not (root / "output").exists()
    assert len(export(root, "png", "--draft", "--dpi", 20)[1]["files"]) == 3
