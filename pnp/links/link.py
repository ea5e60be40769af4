"""A link as people paste it, and the addresses of its file and of its page."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit, urlunsplit

from pnp.findings import InputError

Service = Literal["Google Sheets", "Google Drive", "Dropbox", ""]

_MAX_LENGTH = 8000
_PORTS = {"https": 443, "http": 80}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_BARE = re.compile(r"((docs|drive)\.google\.com|(www\.)?dropbox\.com|1drv\.ms)/", re.IGNORECASE)
_HOST = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")
_MICROSOFT = re.compile(r"(.+\.)?(1drv\.ms|onedrive\.live\.com|onedrive\.com|sharepoint\.com)")
_SHEET = re.compile(r"(?:/a/[^/]+)?(?:/u/\d+)?/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)(?:/.*)?")
_DRIVE_FILE = re.compile(r"(?:/a/[^/]+)?(?:/u/\d+)?/file(?:/u/\d+)?/d/([\w-]+)(?:/.*)?")
_DRIVE_QUERY = re.compile(r"(?:/a/[^/]+)?(?:/u/\d+)?/(open|uc)")
_SHEETS = "https://docs.google.com/spreadsheets/d"
_SHARING = {
    "Google Sheets": "in Google Sheets, press Share and set General access to “Anyone with the "
    "link” (Viewer is enough)",
    "Google Drive": "in Google Drive, choose Share and set General access to “Anyone with the "
    "link” (Viewer is enough)",
    "Dropbox": "in Dropbox, choose Share, let anyone with the link view it without a password, "
    "and copy the whole link again",
    "": "use a link that downloads the file for anyone, with no signing in",
}


class Origin(NamedTuple):
    """Where a request goes. `host` is in lower-case ASCII, with no brackets."""

    scheme: str
    host: str
    port: int

    @property
    def authority(self) -> str:
        """The host and any unusual port, as an address has them."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _PORTS[self.scheme] else f"{host}:{self.port}"


def fold_host(host: str) -> str:
    """Spell a host's name as `Origin` does. Raises `ValueError` if it can't be one."""
    return host.strip("[]").rstrip(".").encode("idna").decode().lower()


def split_url(url: str) -> tuple[Origin, str]:
    """Give a web address's origin, and the path and query to ask for there."""
    try:
        parts = urlsplit(url)
        host, port = fold_host(parts.hostname or ""), parts.port
        target = urlunsplit(("", "", "", parts.query, ""))
        target = quote((parts.path or "/") + target, safe="%/?:@!$&'()*+,;=")
    except ValueError:
        raise _not_a_link() from None
    if parts.scheme not in _PORTS or not _HOST.fullmatch(host) or len(url) > _MAX_LENGTH:
        raise _not_a_link()
    if "@" in parts.netloc:
        message = "this link has a name or a password in it, and pnp sends none; " + _SHARING[""]
        raise InputError("bad-link", message)
    if _MICROSOFT.fullmatch(host):
        message = (
            "OneDrive and SharePoint give files only to those who sign in; keep the project in "
            "the folder that OneDrive syncs to this computer, and name the file there"
        )
        raise InputError("bad-link", message)
    return Origin(parts.scheme, host, port or _PORTS[parts.scheme]), target


def _not_a_link() -> InputError:
    message = "this isn't a web link; copy the whole of it again, from https:// onwards"
    return InputError("bad-link", message)


@dataclass(frozen=True)
class SheetLink:
    """A link to a spreadsheet. `tab` is the number (gid) by which Google knows one of its sheets.

    `file_url` gives the file as it is stored, and `export_url` has Google make one in the format
    that is added to its end. `page` is where people edit it, if that is known.
    """

    url: str
    service: Service = ""
    file_url: str | None = None
    export_url: str | None = None
    page: str | None = None
    tab: str | None = None

    @property
    def how_to_share(self) -> str:
        if self.export_url and not self.page:
            return "in Google Sheets, choose File, Share, Publish to web, and publish it for anyone"
        return _SHARING[self.service]

    def download_url(self, suffix: str = ".xlsx") -> str:
        """Give the address of the file, in the format of `suffix` where there is a choice."""
        if self.file_url and (not self.export_url or suffix in (".xlsx", ".xlsm", ".xls")):
            return self.file_url
        if suffix not in (".xlsx", ".ods", ".csv", ".tsv"):
            message = f"Google Sheets makes no {suffix} file; end the file's name with .xlsx"
            raise InputError("bad-link", message)
        tab = f"&gid={self.tab}" if self.tab and suffix in (".csv", ".tsv") else ""
        single = "&single=true" if tab and not self.page else ""
        return f"{self.export_url}{suffix[1:]}{tab}{single}"

    def page_at(self, cell: str | None = None) -> str | None:
        """Give the address of the page that is open at this link's tab, and at a cell of it."""
        if not (self.page and self.tab):
            return self.page
        return f"{self.page}#gid={self.tab}" + (f"&range={cell}" if cell else "")


def is_link(text: str) -> bool:
    """Whether something that was typed is meant as a link, and not as a path or a name."""
    return bool(_SCHEME.match(text.strip()) or _BARE.match(text.strip()))


def parse_link(text: str) -> SheetLink:
    """Work out what a link is, without a network. Raises `InputError` if it can't be used."""
    url = f"https://{text.strip()}" if _BARE.match(text.strip()) else text.strip()
    if not url.isprintable():
        raise _not_a_link()
    host, parts = split_url(url)[0].host, urlsplit(url)
    query = dict(parse_qsl(parts.query))
    if host in ("docs.google.com", "drive.google.com"):
        return _parse_google(url, parts.path, query | dict(parse_qsl(parts.fragment)))
    if host in ("dropbox.com", "www.dropbox.com"):
        kept = {key: value for key, value in query.items() if key not in ("dl", "raw", "st", "e")}
        start = f"https://www.dropbox.com{parts.path}?"
        file_url, page = (start + urlencode(kept | {"dl": flag}) for flag in "10")
        return SheetLink(url, "Dropbox", file_url, page=page)
    return SheetLink(url, file_url=url.partition("#")[0])


def _parse_google(url: str, path: str, query: dict[str, str]) -> SheetLink:
    key = f"resourcekey={quote(query['resourcekey'])}" if "resourcekey" in query else ""
    also, alone = key and f"{key}&", key and f"?{key}"
    stored = f"https://drive.google.com/uc?{also}export=download&id="
    if sheet := _SHEET.fullmatch(path):
        tab = query["gid"] if re.fullmatch("[0-9]+", query.get("gid", "")) else None
        if sheet[1]:
            return SheetLink(
                url, "Google Sheets", None, f"{_SHEETS}/e/{sheet[2]}/pub?output=", tab=tab
            )
        home = f"{_SHEETS}/{sheet[2]}"
        # `rtpof` marks an Excel file that is only open in Sheets.
        file_url = stored + sheet[2] if query.get("rtpof") == "true" else None
        export_url = f"{home}/export?{also}format="
        return SheetLink(url, "Google Sheets", file_url, export_url, f"{home}/edit{alone}", tab)
    file = _DRIVE_FILE.fullmatch(path)
    name = file[1] if file else query.get("id", "") if _DRIVE_QUERY.fullmatch(path) else ""
    if not re.fullmatch(r"[\w-]+", name):
        message = (
            "this Google link isn't to a spreadsheet; open the sheet, press Share, and copy "
            "the link from there"
        )
        raise InputError("bad-link", message)
    page = f"https://drive.google.com/file/d/{name}/view{alone}"
    return SheetLink(url, "Google Drive", stored + name, page=page)
