"""Downloading one file: within limits of time and size, and with nothing said about the user.

No password, cookie or proxy is used, whatever the environment has. A proxy would look the name up
itself, so the address that a request reaches couldn't be checked.
"""

import re
import socket
import ssl
import threading
import time
from collections.abc import Collection
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from email.message import Message
from http.client import HTTPException
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

import truststore
from urllib3 import HTTPResponse, exceptions
from urllib3.connection import HTTPConnection, HTTPSConnection

from pnp.findings import InputError
from pnp.links import addresses
from pnp.links.link import Origin, SheetLink, split_url
from pnp.version import __version__

MAX_BYTES = 50 * 2**20
MAX_SECONDS = 120.0
MAX_SILENCE = 30.0  # seconds
MAX_REDIRECTS = 10

_CONNECT_SECONDS = 10.0  # for each of a host's addresses
_REDIRECTS = (301, 302, 303, 307, 308)
_SIGN_IN = re.compile(r"accounts\.google\.com/.*|(www\.)?dropbox\.com/(login|sm/password)\b.*")
_PAGE = re.compile(rb"(?is)(\xef\xbb\xbf)?\s*<(!doctype html|!--|(html|head|body|script|meta)\b)")
_WORKBOOKS = b"PK", b"\xd0\xcf\x11\xe0"
_TIMEOUTS = TimeoutError, exceptions.ReadTimeoutError, exceptions.ConnectTimeoutError


class Download(NamedTuple):
    """A whole answer, and what the server or else the address calls it. The name isn't safe."""

    data: bytes
    name: str


def make_tls_context() -> ssl.SSLContext:
    """Trust the certificates that the system does."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def download(
    link: SheetLink, suffix: str, hosts: Collection[str] = (), typed: bool = False
) -> Download:
    """Download a link's file, asking for the format of `suffix`, or raise `InputError`.

    Every address on the way must be https and public, but for the `hosts` that the user allowed
    and, if they `typed` the link, its own.
    """
    transfer = _Transfer(link, link.download_url(suffix), hosts, typed)
    # In a thread, as no socket's timeout bounds a slow look-up or an answer that comes in drips.
    threading.Thread(target=transfer.run, daemon=True).start()
    try:
        while not wait([transfer.result], 0.1).done:  # in steps, for Ctrl+C on Windows
            transfer.check_time()
        return transfer.result.result()
    finally:
        transfer.stop()


def _fetch_error(message: str) -> InputError:
    return InputError("cannot-fetch", message)


def _cut_off_error() -> InputError:
    return _fetch_error("the download was cut off before its end; try again")


class _Transfer:
    """One download, from the first request through its redirects."""

    def __init__(self, link: SheetLink, url: str, hosts: Collection[str], typed: bool) -> None:
        self.result = Future[Download]()
        self._link, self._url, self._hosts = link, url, hosts
        self._origin, self._target = split_url(url)
        self._typed = self._origin if typed and not link.service else None
        self._deadline = time.monotonic() + MAX_SECONDS
        self._socket: socket.socket | None = None

    def run(self) -> None:
        try:
            self.result.set_result(self._follow_redirects())
        except (OSError, HTTPException, exceptions.HTTPError) as failure:
            self.result.set_exception(self._explain(failure))
        except Exception as failure:
            self.result.set_exception(failure)

    def stop(self) -> None:
        """Make the thread end, if it hasn't."""
        self._deadline = 0
        if self._socket:
            with suppress(OSError):
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)  # beneath any TLS

    def check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise _fetch_error(f"the download took over {MAX_SECONDS:g} seconds; try again later")

    def _follow_redirects(self) -> Download:
        for _ in range(MAX_REDIRECTS + 1):
            with closing(self._connect(self._origin)) as connection:
                self._socket = connection.sock
                self.check_time()
                headers = {"Host": self._origin.authority, "User-Agent": f"pnp/{__version__}"}
                connection.request("GET", self._target, headers=headers, preload_content=False)
                with connection.getresponse() as answer:
                    if answer.status not in _REDIRECTS or "location" not in answer.headers:
                        return self._read(answer)
                    self._redirect(answer.headers["location"])
        raise _fetch_error("the link leads round in circles; " + self._link.how_to_share)

    def _redirect(self, location: str) -> None:
        try:
            self._url = urljoin(self._url, location.encode("latin-1").decode(errors="replace"))
            self._origin, self._target = split_url(self._url)
        except ValueError as failure:
            why = f": {failure}" if isinstance(failure, InputError) else "; check the link"
            message = f"{self._origin.host} passes the link on to one that pnp can't use{why}"
            raise InputError("bad-link", message) from None
        if _SIGN_IN.fullmatch(self._origin.host + self._target):
            raise self._unshared_error("it asks to sign in")

    def _connect(self, origin: Origin) -> HTTPConnection:
        failure: Exception = OSError()
        for address, port in addresses.find_endpoints(origin, self._hosts, self._typed):
            self.check_time()
            connection = HTTPConnection(address, port)
            if origin.scheme == "https":
                connection = HTTPSConnection(
                    address, port, server_hostname=origin.host, ssl_context=make_tls_context()
                )
            connection.timeout = min(_CONNECT_SECONDS, MAX_SILENCE)
            try:
                connection.connect()
            except (OSError, exceptions.HTTPError) as refusal:
                connection.close()
                if isinstance(failure := refusal, ssl.SSLError):
                    break
            else:
                connection.timeout = MAX_SILENCE
                return connection
        raise failure

    def _unshared_error(self, why: str) -> InputError:
        message = f"this spreadsheet isn't open to all ({why}); {self._link.how_to_share}"
        return InputError("unshared-link", message)

    def _check_status(self, status: int) -> None:
        if status in (401, 403):
            raise self._unshared_error("access was refused")
        if status in (404, 410):
            raise _fetch_error(
                "there is nothing at this link; copy it again, and check that the file is still "
                "there and shared"
            )
        if status != 200:
            advice = "try again later" if status == 429 or status >= 500 else "copy the link again"
            raise _fetch_error(f"{self._origin.host} answered with error {status}; {advice}")

    def _read(self, answer: HTTPResponse) -> Download:
        self._check_status(answer.status)
        if answer.headers.get("content-encoding", "").lower() not in ("", "identity", "gzip"):
            raise _fetch_error("the answer is packed in a way that pnp didn't ask for; try later")
        has_end = answer.chunked or answer.length_remaining is not None
        _check_size(answer.length_remaining or 0)
        body = bytearray()
        for chunk in answer.stream(2**16):
            body += chunk
            _check_size(len(body))
            self.check_time()
        if not body.startswith(_WORKBOOKS):
            if _PAGE.match(body) or "html" in answer.headers.get("content-type", "").lower():
                raise self._page_error()
            # A cut workbook can't be opened, but cut text reads as fewer cards.
            if not has_end and not body.rstrip(b"\0").endswith((b"\n", b"\r")):
                raise _cut_off_error()
        return Download(bytes(body), _name_file(answer, self._url))

    def _page_error(self) -> InputError:
        if self._link.service:
            return self._unshared_error("a web page came in its place")
        message = f"this link gives a web page, not a spreadsheet; {self._link.how_to_share}"
        return InputError("not-a-spreadsheet", message)

    def _explain(self, failure: Exception) -> InputError:
        host = self._origin.host
        if isinstance(failure, ssl.SSLCertVerificationError):
            return _fetch_error(
                f"{host} can't prove who it is, as its certificate isn't valid; check the link "
                "and this computer's clock"
            )
        if isinstance(failure, exceptions.ProtocolError | exceptions.DecodeError):
            return _cut_off_error()
        if isinstance(failure, _TIMEOUTS) and not isinstance(
            failure, exceptions.NewConnectionError
        ):
            return _fetch_error(f"{host} didn't answer in time; try again later")
        return _fetch_error(
            f"{host} can't be reached; check the link and that you are online (pnp uses no proxy)"
        )


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = (
            f"the download is over {MAX_BYTES // 2**20} MB; take pictures out of the spreadsheet, "
            "or copy the cards to a new one"
        )
        raise InputError("too-large", message)


def _name_file(answer: HTTPResponse, url: str) -> str:
    header = answer.headers.get("content-disposition", "")
    if full := re.search(r"(?i)filename\*=utf-8''([^;\s]+)", header):
        return unquote(full[1])
    message = Message()
    message["content-disposition"] = header
    return message.get_filename() or unquote(urlsplit(url).path.rpartition("/")[2])
