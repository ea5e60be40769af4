import pytest

from pnp.findings import PnpError
from pnp.geometry import Box, rotation, translation
from pnp.paint.pdf import render_pdf
from pnp.press.calibration import Calibration, draw_calibration_sheet, from_readings
from pnp.press.printers import load_printer, load_printers, printers_file, save_printer
from pnp.units import MM, PAPERS
from tests import readback
from tests.press.sample_faces import (
    A4,
    BACK,
    LETTER,
    POKER,
    behind,
    codes,
    deck,
    fonts,
    found,
    mm,
    paired_corners,
    printed,
)


@pytest.fixture(autouse=True)
def config_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CONFIG_DIR", str(tmp_path / "config"))


def held_to_the_light(pdf, flip, drift):
    """What a person reads where the back's lines cross the front's numbered scales."""
    page, readings = readback.sizes(pdf)[0], []
    numbers = {w.text: w.box.center for w in readback.words(pdf)[0] if w.box.height < 9}
    pointers = [
        [drift.point(*behind(point, page, flip)) for point in line.points]
        for line in readback.lines(pdf)[1]
        if abs(sum(line.points[0]) - sum(line.points[-1])) == pytest.approx(16 * MM, abs=0.1)
    ]
    ticks = [line.points for line in readback.lines(pdf)[0]]
    for middle, axis in (20, 0), (50, 1), (80, 0):
        near = numbers[str(middle)]
        tick = min(ticks, key=lambda t: abs(t[-1][0] - near[0]) + abs(t[-1][1] - near[1]))[0]
        for start, end in pointers:
            across = sorted((start[1 - axis], end[1 - axis]))
            if (
                across[0] < tick[1 - axis] - MM
                and across[1] > tick[1 - axis] - 4 * MM
                and abs(start[axis] - tick[axis]) < 10 * MM
            ):
                readings.append(middle + (start[axis] - tick[axis]) / MM)
    return readings


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("size", [POKER, POKER.swap_sides()])
def test_reading_the_sheet_cures_a_printer_that_shifts_and_skews(size, paper, flip):
    drift = rotation(0.5, (100, 50)).then(translation(3 * MM, -2.5 * MM))
    readings = held_to_the_light(
        render_pdf(draw_calibration_sheet(paper, flip, fonts())), flip, drift
    )
    save_printer("home", from_readings(readings[::-1], paper, flip))
    calibration = load_printer("Home")
    _, pdf = printed(
        deck(9, size), paper=paper, layout="duplex", flip=flip, calibration=calibration
    )
    fronts, backs = found(pdf)
    # A driver may turn a landscape page either way, so a calibrated job has none.
    assert readback.sizes(pdf) == [pytest.approx(paper, abs=0.01)] * 2
    assert len(fronts) == 9
    for number, front in fronts.items():
        for ahead, corner in paired_corners(front, backs[number + BACK]):
            assert drift.point(*behind(corner, paper, flip)) == pytest.approx(ahead, abs=0.1 * MM)


def test_with_the_wrong_flip_no_line_falls_on_a_scale():
    pdf = render_pdf(draw_calibration_sheet(A4, "long", fonts()))
    assert held_to_the_light(pdf, "long", translation(0, 0)) == pytest.approx(
        [20, 50, 80], abs=0.01
    )
    assert held_to_the_light(pdf, "short", translation(0, 0)) == []


def test_backs_move_by_just_what_was_asked_and_fronts_not_at_all():
    plain = found(printed(deck(9), layout="duplex")[1])
    moved = found(printed(deck(9), layout="duplex", calibration=Calibration(MM, -2 * MM))[1])
    assert moved[0] == plain[0]
    for number, back in plain[1].items():
        assert moved[1][number].trim == pytest.approx(back.trim.move(MM, -2 * MM), abs=0.01)


def test_a_gutterfold_is_not_moved():
    calibrated = printed(deck(2), layout="gutterfold", calibration=Calibration(MM, MM))[1]
    assert calibrated == printed(deck(2), layout="gutterfold")[1]


def test_backs_moved_into_the_margin_get_a_warning():
    calibration = Calibration(down=3 * MM, paper=LETTER)
    sheets, _ = printed(deck(9), paper=LETTER, layout="duplex", calibration=calibration)
    assert "crosses-margin" in codes(sheets)


@pytest.mark.parametrize("options", [{"flip": "short"}, {"paper": LETTER}])
def test_another_flip_or_paper_is_refused(options):
    with pytest.raises(PnpError, match="measured on A4 with --flip long"):
        printed(deck(1), layout="duplex", calibration=Calibration(MM), **options)


@pytest.mark.parametrize("readings", [(1, 0, -1), (20, 50), (20, 21, 80), (20, 50, float("nan"))])
def test_numbers_that_are_not_on_the_scales_are_refused(readings):
    with pytest.raises(PnpError, match="10 to 30, 40 to 60 and 70 to 90"):
        from_readings(readings)


@pytest.mark.parametrize("paper", [PAPERS["a5"], PAPERS["half-letter"], PAPERS["a3"]])
def test_the_sheet_gives_the_command_for_its_paper_and_flip(paper):
    pdf = render_pdf(draw_calibration_sheet(paper, "short", fonts()))
    assert "--reading 20 50 80 --paper" in readback.texts(pdf)[0]
    assert "--flip short" in readback.texts(pdf)[0]
    assert all(Box(0, 0, *paper).grow(-4 * MM).contains(w.box) for w in readback.words(pdf)[0])


def test_printers_are_kept_by_name_and_replaced():
    assert load_printers() == {}
    names = ["No", "007", "Büro: #2"]
    for name in names:
        save_printer(name, Calibration(MM))
    save_printer("no", Calibration(0, 2 * MM, 0.25, mm(200, 300), "short"))
    assert sorted(load_printers()) == sorted(["no", *names[1:]])
    assert load_printer("NO") == Calibration(0, 2 * MM, 0.25, mm(200, 300), "short")
    assert "format: 1" in printers_file().read_text(encoding="utf-8")
    with pytest.raises(PnpError, match="did you mean Büro"):
        load_printer("Buro: #2")
    with pytest.raises(PnpError, match="a name"):
        save_printer("<<", Calibration())


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("format: 2\n", "newer-format", 1),
        (
            "format: 1\nprinters:\n  a: {paper: a4, flip: up, right: 0, down: 0, skew: 0}\n",
            "bad-value",
            3,
        ),
        (
            "format: 1\nprinters:\n  a: {paper: a4, flip: long, right: 99, down: 0, skew: 0}\n",
            "bad-value",
            3,
        ),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(text, code, line):
    printers_file().parent.mkdir()
    printers_file().write_text(text, encoding="utf-8")
    with pytest.raises(PnpError) as refusal:
        save_printer("home", Calibration())
    assert [(f.code, f.place.line) for f in refusal.value.findings] == [(code, line)]
    assert printers_file().read_text(encoding="utf-8") == text
