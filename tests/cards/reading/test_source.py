import subprocess
import sys

import pytest

from pnp.cards.headers import fold
from pnp.cards.source import Source
from pnp.findings import PnpError
from pnp.settings.model import validate


def test_headers_match_whatever_their_case_accents_and_punctuation():
    assert fold(" Coût  (Mana) ") == fold("cout_mana") == fold("COUT-MANA")
    assert fold("⚔️") == fold("⚔")


def test_different_headers_stay_apart():
    headers = ["🔥", "💧", "🔥 cost", "💧 cost", "cost", "#", "%", "1", "カ", "ガ", "कल", "काल"]
    assert len({fold(header) for header in headers}) == len(headers)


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
        "import sys, pnp.cards.source, pnp.cards.reading.decoding; print('pandas' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, cwd=pytestconfig.rootpath
    )
    assert run.stdout.strip() == b"False"
