"""What a link means, and which addresses are public. Nothing here opens a socket."""

import pytest

from pnp.cli.windows_arguments import expand_paths
from pnp.findings import InputError
from pnp.links import addresses
from pnp.links.link import Origin, is_link, parse_link, split_url

D = "https://docs.google.com/spreadsheets/d"
DRIVE = "https://drive.google.com/uc?export=download&id=K"
BOX = "https://www.dropbox.com"


@pytest.mark.parametrize(
    ("pasted", "suffix", "asked"),
    [
        (f"{D}/K/edit?usp=sharing", ".xlsx", f"{D}/K/export?format=xlsx"),
        (f" {D}/K/edit#gid=7\n", ".xlsx", f"{D}/K/export?format=xlsx"),
        (f"{D}/K/edit?gid=1#gid=7&range=A1", ".csv", f"{D}/K/export?format=csv&gid=7"),
        (f"{D}/K/view?gid=7", ".tsv", f"{D}/K/export?format=tsv&gid=7"),
        (f"{D}/K/htmlview", ".ods", f"{D}/K/export?format=ods"),
        (f"{D}/K/export?format=csv", ".xlsx", f"{D}/K/export?format=xlsx"),
        ("docs.google.com/spreadsheets/u/0/d/K", ".csv", f"{D}/K/export?format=csv"),
        ("http://docs.google.com/a/x.org/spreadsheets/d/K/", ".ods", f"{D}/K/export?format=ods"),
        (f"{D}/K/edit?resourcekey=0-a", ".xlsx", f"{D}/K/export?resourcekey=0-a&format=xlsx"),
        (f"{D}/e/2P-1/pubhtml", ".xlsx", f"{D}/e/2P-1/pub?output=xlsx"),
        (f"{D}/e/2P-1/pubhtml?gid=7", ".csv", f"{D}/e/2P-1/pub?output=csv&gid=7&single=true"),
        (f"{D}/K/edit?usp=sharing&rtpof=true&sd=true", ".xlsx", DRIVE),
        ("https://drive.google.com/file/d/K/view?usp=drive_link", ".ods", DRIVE),
        ("https://drive.google.com/open?id=K", ".xlsx", DRIVE),
        ("https://dropbox.com/s/a/c.xlsx?dl=0", ".xlsx", f"{BOX}/s/a/c.xlsx?dl=1"),
        (f"{BOX}/scl/fi/a/c.csv?rlkey=r&st=s&dl=0", ".csv", f"{BOX}/scl/fi/a/c.csv?rlkey=r&dl=1"),
        ("https://x.example/c.csv?v=1#top", ".csv", "https://x.example/c.csv?v=1"),
    ],
)
def test_a_pasted_link_leads_to_its_file(pasted, suffix, asked):
    assert is_link(pasted)
    assert parse_link(pasted).download_url(suffix) == asked


@pytest.mark.parametrize(
    ("pasted", "advice"),
    [
        ("https://1drv.ms/x/s!A", "OneDrive syncs"),
        ("https://onedrive.live.com/edit?id=1", "OneDrive syncs"),
        ("https://team-my.sharepoint.com/:x:/g/a", "OneDrive syncs"),
        ("https://docs.google.com/document/d/K/edit", "isn't to a spreadsheet"),
        ("https://drive.google.com/drive/folders/K", "isn't to a spreadsheet"),
        ("https://me:secret@x.example/c.csv", "pnp sends none"),
        ("https://x.example\\@docs.google.com/spreadsheets/d/K", "pnp sends none"),
        *((text, "isn't a web link") for text in ("", "cards", "file:///c.csv", "javascript:a")),
        *((f"https://{t}", "isn't a web link") for t in ("", "a b/", "a:x/", "[::/", "a..b/")),
        ("https://x.example/a\r\nCookie: b", "isn't a web link"),
    ],
)
def test_a_link_that_cannot_work_says_why(pasted, advice):
    with pytest.raises(InputError, match=advice) as caught:
        parse_link(pasted)
    assert caught.value.code == "bad-link"
    assert "secret" not in caught.value.message


def test_paths_and_names_are_not_links():
    assert not any(map(is_link, ["cards.xlsx", "C://cards.xlsx", "dropbox/cards.xlsx", "http"]))


def test_an_address_is_sent_in_ascii():
    origin, target = split_url("https://Bücher.example.:8443/my cards%20é.csv?a=b c")
    assert origin.authority == "xn--bcher-kva.example:8443"
    assert target == "/my%20cards%20%C3%A9.csv?a=b%20c"


def test_windows_expands_nothing_in_a_link(monkeypatch):
    monkeypatch.setenv("HOME", "/home")
    assert expand_paths(["https://x.example/$HOME"]) == ["https://x.example/$HOME"]


PRIVATE = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 224.0.0.1
    255.255.255.255 198.18.0.1 :: ::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1 ::ffff:127.0.0.1
    ::ffff:100.64.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1
"""


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses(address):
    assert not addresses.is_public(address)


@pytest.mark.parametrize("address", ["1.2.3.4", "2a00::1", "::ffff:1.2.3.4", "64:ff9b::1.2.3.4"])
def test_public_addresses(address):
    assert addresses.is_public(address)


def test_only_the_public_addresses_of_a_name_are_used(monkeypatch):
    monkeypatch.setattr(addresses, "resolve", lambda _, port: [("::1", port), ("1.2.3.4", port)])
    origin = Origin("https", "x.example", 443)
    assert addresses.find_endpoints(origin, (), None) == [("1.2.3.4", 443)]
    assert len(addresses.find_endpoints(origin, ["a..b", "X.example"], None)) == 2
