import subprocess
import sys

import pytest

from pnp.findings import PnpError
from pnp.settings.model import validate
from pnp.spreadsheets.headers import fold_header
from pnp.spreadsheets.source import Source


def test_headers_match_whatever_their_case_accents_and_punctuation():
    assert fold_header(" Coût  (Mana) ") == fold_header("cout_mana") == fold_header("COUT-MANA")
    assert fold_header("⚔️") == fold_header("⚔")


def test_different_headers_stay_apart():
    headers = ["🔥", "💧", "🔥 cost", "💧 cost", "cost", "#", "%", "1", "カ", "ガ", "कल", "काल"]
    assert len({fold_header(header) for header in headers}) == len(headers)


def test_short_forms():
    assert validate(Source, "cards.xlsx").file == "cards.xlsx"
    given = {"sheet": 2024, "header": 3, "columns": "a, b", "delimiter": "tab", "decimal": "comma"}
    source = validate(Source, {"file": "a", **given})
    assert [getattr(source, key) for key in given] == [("2024",), "3", ("a", "b"), "\t", ","]


@pytest.mark.parametrize(
    ("key", "value"),
    [("header", "top"), ("header", 0), ("encoding", "klingon"), ("encoding", "zlib"),
     ("delimiter", ";;"), ("decimal", ";")],
)  # fmt: skip
def test_bad_settings(key, value):
    with pytest.raises(PnpError, match=f"{key}: .*{value}"):
        validate(Source, {"file": "a", key: value})


def test_settings_and_decoding_load_without_pandas(pytestconfig):
    code = (
        "import sys, pnp.spreadsheets.source, pnp.spreadsheets.encoding;"
        "print('pandas' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, cwd=pytestconfig.rootpath
    )
    assert run.stdout.strip() == b"False"
