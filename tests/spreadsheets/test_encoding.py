import json
import subprocess
import sys

import pytest

from pnp.decks.read import read_deck
from pnp.findings import InputError, PnpError
from pnp.spreadsheets.encoding import decode


@pytest.mark.parametrize(
    ("encoding", "name", "text"),
    [
        ("cp1255", "דרקון אש", "שלוף קלף אחד מהחפיסה"),
        ("cp1256", "تنين النار", "اسحب بطاقة واحدة"),
        ("cp874", "มังกรไฟ", "จั่วการ์ดหนึ่งใบ"),
        ("cp1250", "Żołnierz", "Dobierz kartę i zadaj 2 obrażenia"),
        ("cp1252", "Épée brûlée", "Défaussez une carte à la fin du tour"),
    ],
)
def test_pnp_list_reads_windows_encodings(tmp_path, encoding, name, text):
    file = tmp_path / "cards.csv"
    file.write_bytes(f"Name;Qty;Text\r\n{name};2;{text}\r\n".encode(encoding))
    command = [sys.executable, "-m", "pnp", "list", str(file), "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [(card["name"], card["fields"]["text"]) for card in report["cards"]] == [(name, text)]
    assert [finding["code"] for finding in report["findings"]] == ["guessed-encoding"]
    assert f"--encoding {encoding}" in report["findings"][0]["message"]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Épée d’or – 5 €"),
        ("cp1252", "Größe für Bär"),
        ("cp1252", "Poción mágica del dragón"),
        ("cp850", "né à Paris, français, en août"),
        ("cp850", "Größe für Bär"),
        ("mac_roman", "Épée brûlée à côté, déjà"),
        ("cp1250", "Żółć gęślą jaźń, książę"),
        ("cp1250", "Příliš žluťoučký kůň"),
        ("cp1251", "Огненный шар наносит урон"),
        ("cp866", "Огненный шар наносит урон"),
        ("cp1253", "Η φωτιά καίει τον εχθρό"),
        ("cp1254", "Ateş büyüsü düşmanı yakar, dağ"),
        ("cp932", "カードを二枚引く"),
        ("gbk", "抽两张牌,造成伤害"),
        ("cp949", "카드를 두 장 뽑습니다"),
        ("utf-16-le", "Épée"),
        ("utf-16-be", "Épée"),
    ],
)
def test_a_guessed_encoding_is_right_and_announced(read, encoding, text):
    data = f"Name;Text\nx;{text}\n".encode(encoding)
    got = read(data)
    assert got.texts == [["x", text]]
    assert "--encoding" in got.only("guessed-encoding").message
    got = read(data, encoding=encoding)
    assert (got.texts, got.codes) == ([["x", text]], [])


@pytest.mark.parametrize(
    ("encoding", "text"), [("cp950", "抽兩張牌並造成傷害"), ("cp1252", "Wait… it’s “free”")]
)
def test_a_given_encoding_overrules_a_wrong_guess(read, encoding, text):
    data = f"Name;Text\nx;{text}\n".encode(encoding)
    assert "guessed-encoding" in read(data).codes
    got = read(data, encoding=encoding)
    assert (got.texts, got.codes) == ([["x", text]], [])


def test_a_given_encoding_that_does_not_fit(read):
    with pytest.raises(InputError, match="line 2"):
        decode(b"Name\n\xe9", "utf-8")
    assert read("Name\nÉpée".encode(), encoding="cp850").codes == ["doubtful-encoding"]
    assert decode("É".encode("utf-8-sig"), "cp850").text == "É"


def test_the_whole_file_decides():
    text = "Name\n" + "Scout\n" * 50_000 + "Épée\n"
    decoded = decode(text.encode())
    assert (decoded.text, decoded.is_guess) == (text, False)


def test_utf8_with_bytes_from_an_older_program_is_never_read_silently(read):
    data = "Name\népée dorée\n".encode() + b"caf\xe9"
    assert read(data + b" noir\n").only("guessed-encoding").place.line == 2
    with pytest.raises(PnpError, match="line 3 is not in the encoding utf-8; save"):
        read(data)


def test_a_deck_list_announces_a_guess():
    (guess,) = read_deck("1 Imp\r2 Огненный шар\r".encode("cp1251"), "deck.txt").findings
    assert (guess.code, guess.severity, guess.place.line) == ("guessed-encoding", "note", 2)
    assert "cp1251, which gives 'Огненный'" in guess.message
    assert read_deck("2 Огненный шар\n".encode(), "deck.txt").findings == ()
