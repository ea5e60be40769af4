"""`pnp fetch`, against the tests' own server."""

import gzip
import io
import time
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.chart import BarChart

from pnp import PnpError, Project
from pnp.files.lookup import Files
from pnp.files.versions import VersionStore
from pnp.links import download
from tests.projects import pnp, write
from tests.web import EXPORTS, SHEET, SIGN_IN, csv, redirect, reply, workbook

ROWS = [["Name", "Qty", "Cost"], ["Wolf", 2, 1], ["Bear", 1, 3], ["Owl", 1, 2]]
LATER = [["Name", "Qty", "Cost"], ["Wolf", 3, 4], ["Owl", 1, 2], ["Fox", 1, 5]]
PLAIN = "https://files.example/c.csv"


def ruleset(root, cards, game="g"):
    write(root, {f"templates/{game}/ruleset.yaml": f"cards: {cards}\n"})


def link(root, file="cards.xlsx", url=SHEET, game="g", more=""):
    ruleset(root, f"[{{file: '{file}', url: '{url}'{more}}}]", game)


def fetch(root, *arguments, before=()):
    result = pnp("-C", root, *before, "fetch", *arguments, "--json")
    result.codes = [finding["code"] for finding in result.data["findings"]]
    result.outcomes = [file["outcome"] for file in result.data.get("fetched", ())]
    return result


def names(root, game="g"):
    return list(Project(root).cards(game)["name"])


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def root(tmp_path, web):
    """A project that has fetched its Google sheet once."""
    web.share(Cards=ROWS)
    link(tmp_path)
    assert fetch(tmp_path).outcomes == ["saved"]
    web.requests.clear()
    return tmp_path


def test_only_fetch_reaches_the_network(tmp_path, web):
    web.share(Cards=ROWS)
    link(tmp_path, "data/cards.xlsx")
    missing = pnp("-C", tmp_path, "build")
    assert missing.exit_code == 2
    assert "ruleset.yaml, line 1: data/cards.xlsx isn't here yet; run pnp fetch" in missing.stderr
    assert web.looked_up == []
    assert pnp("-C", tmp_path, "fetch").stdout == "data/cards.xlsx: fetched, with 3 cards.\n"
    assert pnp("-C", tmp_path, "build").exit_code == 0
    assert web.looked_up == ["docs.google.com", EXPORTS]


def test_it_says_which_cards_changed(root, web):
    web.share(Cards=LATER)
    assert pnp("-C", root, "fetch").stdout.splitlines() == [
        "cards.xlsx: fetched, with these changes.",
        *("Added", "   1 × Fox", "Removed", "   1 × Bear"),
        *("Changed", "  Wolf", "    Cost: “1” → “4”", "    quantity: 2 → 3"),
    ]
    web.share(Cards=ROWS)
    report = Project(root).fetch("g")
    [file] = report.data["fetched"]
    assert report.files == (root / "cards.xlsx",)
    assert (file["file"], file["url"], file["outcome"]) == ("cards.xlsx", SHEET, "saved")
    assert [card["name"] for card in file["added"] + file["removed"]] == ["Bear", "Fox"]
    assert file["changed"][0]["fields"] == {"Cost": {"old": "4", "new": "1"}}


def test_a_card_is_followed_by_its_key(tmp_path, web):
    rules = f"cards: {{file: c.xlsx, url: '{SHEET}'}}\nkey: id\nfields: {{id: , name: , cost: }}"
    write(tmp_path, {"templates/g/ruleset.yaml": rules})
    for name, cost in ("Wolf", 1), ("Hound", 2):
        web.share(Cards=[["ID", "Name", "Cost"], ["a1", name, cost]])
        [file] = fetch(tmp_path).data["fetched"]
    assert [(card["old_name"], card["name"]) for card in file["changed"]] == [("Wolf", "Hound")]


def test_the_same_cells_in_other_bytes_change_no_file(root):
    before = contents(root)
    assert pnp("-C", root, "fetch").stdout == "cards.xlsx: nothing has changed.\n"
    assert contents(root) == before


def test_a_change_to_another_sheet_is_saved(root, web):
    web.share(Cards=ROWS, Notes=[["Test on Friday"]])
    assert "No card was added, removed or changed" in pnp("-C", root, "fetch").stdout
    assert fetch(root).outcomes == ["unchanged"]


def test_a_chart_and_a_sheet_too_large_to_read_are_no_obstacle(root, web):
    book = load_workbook(io.BytesIO(workbook(Cards=LATER, Log=[[n] for n in range(20_001)])))
    book.create_chartsheet("Curve", 1).add_chart(BarChart())
    book.save(stream := io.BytesIO())
    web.answer_for_sheet(reply(stream.getvalue()))
    assert fetch(root).outcomes + fetch(root).outcomes == ["saved", "unchanged"]


def test_a_file_that_games_and_pieces_share_is_fetched_once(tmp_path, web):
    web.share(Cards=ROWS, More=LATER, Coins=[["Name"], ["Gold"]])
    link(tmp_path, more=", sheet: Cards")
    link(tmp_path, "Cards.xlsx", f"{SHEET}#gid=100", "h", ", sheet: More")
    coins = "components: [{name: coins, size: [20, 20], front: a.yaml, rows: {%s, sheet: Coins}}]"
    ruleset(tmp_path, "{file: cards.xlsx, sheet: Cards}\n" + coins % "file: cards.xlsx", "i")
    [file] = fetch(tmp_path).data["fetched"]
    assert len(file["added"]) == 7
    assert len(web.requests) == 2
    assert names(tmp_path, "h") == ["Wolf", "Owl", "Fox"]
    assert fetch(tmp_path, "i").outcomes == ["unchanged"]
    ruleset(tmp_path, "other.csv\n" + coins % f"file: coins.xlsx, url: '{SHEET}'", "i")
    assert fetch(tmp_path, "i").data["files"] == [str(tmp_path / "coins.xlsx")]


def test_two_links_for_one_file(root, web):
    link(root, url=PLAIN, game="h")
    [finding] = fetch(root, "g").data["findings"]
    assert (finding["code"], finding["file"]) == ("bad-link", "templates/h/ruleset.yaml")
    assert "another link at templates/g/ruleset.yaml, line 1" in finding["message"]
    assert web.requests == []


def test_one_failure_stops_no_other_file(root, web):
    link(root, "gone.csv", PLAIN, "a")
    ruleset(root, "{url: nonsense, file: b.csv}", "b")
    web.share(Cards=LATER)
    result = fetch(root)
    assert (result.exit_code, result.outcomes) == (2, ["failed", "saved"])
    assert result.codes == ["bad-link", "cannot-fetch"]
    with pytest.raises(PnpError, match="nothing at this link"):
        Project(root).fetch("a")


def test_no_links(tmp_path):
    ruleset(tmp_path, "cards.csv")
    assert fetch(tmp_path).data == {"ok": True, "findings": [], "fetched": []}
    assert "Add a `url`" in pnp("-C", tmp_path, "fetch").stdout


def test_the_format_follows_the_name(tmp_path, web):
    web.share(Cards=ROWS, More=LATER)
    link(tmp_path, "more.csv", f"{SHEET}#gid=100")
    assert fetch(tmp_path).codes == []
    assert (tmp_path / "more.csv").read_bytes() == csv(LATER)
    link(tmp_path, "more.xlsx", f"{SHEET}#gid=100")
    [warning] = fetch(tmp_path).data["findings"]
    assert (warning["severity"], warning["code"]) == ("warning", "other-sheets")
    link(tmp_path, "more.xls")
    assert fetch(tmp_path).codes == ["bad-link"]


def drip(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nServer: ")
    while not request.server.web.ended.wait(0.05):
        request.wfile.write(b"a")


def with_broken_sheet():
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Cards=LATER, Notes=ROWS))) as whole,
        zipfile.ZipFile(stream := io.BytesIO(), "w") as broken,
    ):
        for name in whole.namelist():
            broken.writestr(name, whole.read(name)[: -20 if "sheet2" in name else None])
    return stream.getvalue()


BOOK = workbook(Cards=LATER)
LOGIN = "https://accounts.google.com/ServiceLogin?continue=a"
FAILURES = {
    "sign-in": (redirect(LOGIN), "unshared-link", "Anyone with the link"),
    "sign-in page": (reply(SIGN_IN), "unshared-link", "Anyone with the link"),
    "refused": (reply(SIGN_IN, 401), "unshared-link", "Anyone with the link"),
    "deleted": (reply(status=410), "cannot-fetch", "nothing at this link"),
    "busy": (reply(status=429), "cannot-fetch", "try again later"),
    "part": (reply(BOOK, 206), "cannot-fetch", "error 206"),
    "silent": (lambda request: request.server.web.ended.wait(), "cannot-fetch", "in time"),
    "dripping": (drip, "cannot-fetch", "took over 2 seconds"),
    "hung up": (lambda _: None, "cannot-fetch", "docs.google.com"),
    "not http": (lambda r: r.wfile.write(b"hello\r\n"), "cannot-fetch", "docs.google.com"),
    "short": (reply(BOOK[:900], content_length=len(BOOK)), "cannot-fetch", "cut off"),
    "short chunks": (
        reply(b"5\r\nPKabc\r\n", content_length=None, transfer_encoding="chunked"),
        *("cannot-fetch", "cut off"),
    ),
    "short unsaid": (reply(BOOK[:900], content_length=None), "damaged-file", "cut short"),
    "said to be huge": (reply(content_length=2**40), "too-large", "over 1 MB"),
    "huge": (reply(b"a" * 2**21, content_length=None), "too-large", "over 1 MB"),
    "bomb": (reply(gzip.compress(bytes(2**24)), content_encoding="gzip"), "too-large", "1 MB"),
    "bad gzip": (reply(BOOK, content_encoding="gzip"), "cannot-fetch", "try again"),
    "packed": (reply(BOOK, content_encoding="br"), "cannot-fetch", "packed"),
    "empty": (reply(), "empty-file", "empty"),
    "pdf": (reply(b"%PDF-1.7"), "not-a-spreadsheet", "a PDF"),
    "csv": (reply(csv(LATER)), "misnamed-file", "in .csv"),
    "broken sheet": (reply(with_broken_sheet()), "damaged-file", "at the link"),
    "no cards": (reply(workbook(Cards=ROWS[:1])), "no-cards", "no cards"),
    "loop": (redirect("/spreadsheets/d/KEY/export"), "cannot-fetch", "circles"),
    "to http": (redirect("http://files.example/c"), "unsafe-link", "--allow-host files.example"),
    "to private": (redirect("https://nas.example/c"), "unsafe-link", "--allow-host nas.example"),
    "to loopback": (redirect("https://127.0.0.1/c"), "unsafe-link", "this computer"),
    "to file": (redirect("file:///c.xlsx"), "bad-link", "passes the link on"),
    "to nonsense": (redirect("https://[/"), "bad-link", "passes the link on"),
    "to password": (redirect("https://a:b@files.example/"), "bad-link", "pnp sends none"),
    "to nowhere": (redirect("https://unknown.example/"), "cannot-fetch", "you are online"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_bad_answer_leaves_the_last_good_copy(root, web, monkeypatch, failure):
    answer, code, words = FAILURES[failure]
    monkeypatch.setattr(download, "MAX_BYTES", 2**20)
    if failure in ("silent", "dripping"):
        monkeypatch.setattr(download, "MAX_SILENCE" if failure == "silent" else "MAX_SECONDS", 2)
    web.answer_for_sheet(answer)
    before, started = contents(root), time.monotonic()
    result = fetch(root, "--overwrite")
    assert (result.exit_code, result.codes, result.outcomes) == (2, [code], ["failed"])
    assert words in result.data["findings"][0]["message"]
    assert contents(root) == before
    assert {request.headers["host"] for request in web.requests} == {"docs.google.com"}
    assert time.monotonic() - started < 20


@pytest.mark.parametrize(
    ("answer", "codes"),
    [
        (reply(gzip.compress(csv(ROWS)), content_encoding="gzip"), []),
        (reply(csv(ROWS) + b"\n", content_length=None), []),
        (reply(csv(ROWS)[:-2], content_length=None), ["cannot-fetch"]),
        (reply(b"<!-- hello -->\n<p>Sign in,\nplease"), ["not-a-spreadsheet"]),
        (reply(b"Sign in,\nplease", content_type="text/html"), ["not-a-spreadsheet"]),
        (reply(b"Too many requests"), ["no-cards"]),
        (reply(BOOK), ["misnamed-file"]),
    ],
)
def test_text_is_saved_only_if_it_is_whole_and_lists_cards(tmp_path, web, answer, codes):
    web.pages["files.example/c.csv"] = answer
    link(tmp_path, "c.csv", PLAIN)
    assert fetch(tmp_path).codes == codes
    assert (tmp_path / "c.csv").exists() == (not codes)


def test_a_renamed_sheet(root, web):
    link(root, more=", sheet: Cards")
    web.share(Card=LATER)
    assert "at the link, there is no sheet 'Cards'; did you mean Card?" in fetch(root).stdout
    link(root, more=", sheet: Card")
    assert fetch(root).outcomes == ["saved"]


def test_a_false_certificate(tmp_path, web):
    web.names["impostor.example"] = web.names["files.example"]
    link(tmp_path, "c.csv", "https://impostor.example/c.csv")
    assert "certificate isn't valid" in fetch(tmp_path).stdout
    assert web.requests == []


@pytest.mark.parametrize("url", ["http://nas.example/c.csv", "https://nas.example/c.csv"])
def test_only_the_user_can_allow_a_private_server(tmp_path, web, url):
    web.pages["nas.example/c.csv"] = reply(csv(ROWS))
    link(tmp_path, "c.csv", url)
    assert fetch(tmp_path, before=["--allow-host", "files.example"]).codes == ["unsafe-link"]
    assert web.requests == []
    assert fetch(tmp_path, before=["--allow-host", "nas.example"]).outcomes == ["saved"]
    assert Project(tmp_path, allow_hosts="nas.example").fetch().ok


def test_no_credentials_are_sent_and_no_proxy_is_used(root, web, monkeypatch):
    write(root, {"netrc": "default login me password secret"})
    monkeypatch.setenv("NETRC", str(root / "netrc"))
    for name in "HTTPS_PROXY", "ALL_PROXY", "https_proxy":
        monkeypatch.setenv(name, f"http://me:secret@127.0.0.1:{web.ports[80]}")
    assert fetch(root).outcomes == ["unchanged"]
    sent = [sorted(request.headers) for request in web.requests]
    assert sent == [["Accept-Encoding", "Host", "User-Agent"]] * 2


@pytest.mark.parametrize(
    ("file", "code"),
    [
        *((name, "bad-name") for name in ("run.py", "templates/g/ruleset.yaml", ".git/a.csv")),
        *((name, "bad-name") for name in ("run.py:a.csv", "nul.csv", "linked.csv", "")),
        *((name, "outside-project") for name in ("../c.csv", "C:/c.csv", "out/c.csv")),
    ],
)
def test_a_link_is_saved_only_as_a_spreadsheet_in_the_project(tmp_path, web, file, code):
    root = write(tmp_path / "project", {"run.py": "pass"})
    if file in ("linked.csv", "out/c.csv"):
        try:
            (root / "linked.csv").symlink_to("run.py")
            (root / "out").symlink_to(tmp_path, target_is_directory=True)
        except OSError:
            pytest.skip("symbolic links aren't allowed here")
    link(root, file, PLAIN)
    assert fetch(root, "--overwrite", before=["--allow", tmp_path]).codes == [code]
    assert web.looked_up == []


def test_an_edited_copy_is_replaced_only_when_asked_and_is_kept(root, web):
    write(root, {"cards.xlsx": [*ROWS, ["Mine", 1, 1]]})
    mine = (root / "cards.xlsx").read_bytes()
    web.share(Cards=LATER)
    refused = pnp("-C", root, "fetch")
    assert (refused.exit_code, refused.stdout) == (2, "cards.xlsx is as it was.\n")
    assert "was edited after it was fetched" in refused.stderr
    assert "Mine" in names(root)
    assert "earlier versions" in pnp("-C", root, "fetch", "--overwrite").stdout
    assert names(root) == ["Wolf", "Owl", "Fox"]
    store = VersionStore(Files(root))
    assert [store.read(file, replaced) for file, replaced, _ in store.versions()] == [mine]


def test_a_copy_that_was_only_restyled_still_counts_as_edited(root, web):
    write(root, {"cards.xlsx": ROWS})
    assert fetch(root).outcomes == ["unchanged"]
    web.share(Cards=LATER)
    assert fetch(root).codes == ["edited-copy"]


def test_a_copy_that_pnp_never_fetched(tmp_path, web):
    link(write(tmp_path, {"cards.xlsx": ROWS}))
    web.share(Cards=LATER)
    assert fetch(tmp_path).codes == ["edited-copy"]
    web.share(Cards=ROWS)
    assert fetch(tmp_path).outcomes == ["unchanged"]
    web.share(Cards=LATER)
    assert fetch(tmp_path).outcomes == ["saved"]


def test_a_save_at_the_last_moment_is_not_lost(root, web, monkeypatch):
    monkeypatch.setattr(VersionStore, "keep", lambda *_: write(root, {"cards.xlsx": ROWS[:2]}))
    web.share(Cards=LATER)
    assert fetch(root).codes == ["edited-copy"]
    assert names(root) == ["Wolf"]


def test_line_ends_that_git_changed_are_no_edit(root, web):
    link(root, "c.csv")
    fetch(root)
    (root / "c.csv").write_bytes(csv(ROWS).replace(b"\r", b""))
    web.share(Cards=LATER)
    assert fetch(root).outcomes == ["saved"]


@pytest.mark.parametrize(("text", "code"), [("[", "bad-record"), ("format: 2", "newer-format")])
def test_a_record_that_cannot_be_read_is_left_alone(root, web, text, code):
    before = contents(write(root, {"fetched.yaml": text}))
    web.share(Cards=LATER)
    assert fetch(root).codes == [code]
    assert contents(root) == before


def test_a_translators_table_is_fetched_like_the_cards(tmp_path, web):
    languages = f"translations: {{fr: {{file: fr.xlsx, url: '{SHEET}'}}}}"
    write(
        tmp_path,
        {"c.csv": "Name\nWolf\n", "templates/g/ruleset.yaml": f"cards: c.csv\n{languages}"},
    )
    french = Project(tmp_path, language="fr")
    assert "run pnp fetch" in str(french.list("g").findings[0])
    for name in "Loup", "Louve":
        web.share(Notes=[["Hello"]], Cards=[["key", "Name"], ["Wolf", name]])
        result = fetch(tmp_path)
        assert list(french.cards("g")["name"]) == [name]
    assert [card["name"] for card in result.data["fetched"][0]["changed"]] == ["Wolf"]
    web.share(Cards=[["Name"], ["Garou"]])
    assert fetch(tmp_path).codes == ["missing-column"]
    assert list(french.cards("g")["name"]) == ["Louve"]
