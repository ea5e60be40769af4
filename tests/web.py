"""A server on this computer that stands in for Google, Dropbox and any other site.

While it runs, pnp looks up no name: those in `Web.names` lead here, and any other is unknown.
"""

import io
import socket
import ssl
import threading
import uuid
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

import trustme
from openpyxl import Workbook

from pnp.links import addresses, download

HERE = "127.0.0.1"
EXPORTS = "doc-0s-sheets.googleusercontent.com"
PUBLIC = (
    *("docs.google.com", "drive.google.com", "drive.usercontent.google.com", EXPORTS),
    *("www.dropbox.com", "uc1.dl.dropboxusercontent.com", "files.example", "other.example"),
)
SHEET = "https://docs.google.com/spreadsheets/d/KEY/edit"
SIGN_IN = b"<!doctype html><html><head><title>Sign in</title></head></html>"


class _PublicAddress(str):
    """This computer's address, where it plays a public one."""


def workbook(**sheets):
    """Make an xlsx file whose bytes are new each time, as those of Google's are."""
    book, stream = Workbook(), io.BytesIO()
    book.remove(book.active)
    book.properties.identifier = uuid.uuid4().hex
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def csv(rows):
    return "\r\n".join(",".join(map(str, row)) for row in rows).encode()


def reply(body=b"", status=200, **headers):
    """Make an answer. A header that is None is left out."""

    def send(request):
        request.send_response(status)
        for name, value in ({"content_length": len(body)} | headers).items():
            if value is not None:
                request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(body)

    return send


def redirect(url, status=302, **headers):
    return reply(status=status, location=url, **headers)


class Web:
    """`pages` has an answer for each host and path, and `requests` all that were asked."""

    def __init__(self):
        self.names = dict.fromkeys(PUBLIC, _PublicAddress(HERE)) | {"nas.example": HERE, HERE: HERE}
        self.pages, self.requests, self.looked_up, self.ports = {}, [], [], {}
        self.ended = threading.Event()

    @property
    def asked(self):
        return [request.headers["host"] + request.path for request in self.requests]

    def share(self, title="My Game", **sheets):
        """Share a Google sheet at `SHEET`. Its tabs have the numbers 0, 100, 200 and so on."""

        def export(request):
            kind = request.query.get("format") or request.query["output"]
            name, body = f"{title}.xlsx", workbook(**sheets)
            if kind == "csv":
                tab = list(sheets)[int(request.query.get("gid", 0)) // 100]
                name, body = f"{title} - {tab}.csv", csv(sheets[tab])
            named = f"attachment; filename=\"x.{kind}\"; filename*=UTF-8''{quote(name)}"
            chunks = b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)
            headers = {"transfer_encoding": "chunked", "content_disposition": named}
            reply(chunks, content_length=None, **headers)(request)

        def pass_on(request):
            query = urlsplit(request.path).query
            redirect(f"https://{EXPORTS}/export?{query}", 307, set_cookie="NID=1")(request)

        self.pages[f"{EXPORTS}/export"] = export
        self.pages["docs.google.com/spreadsheets/d/e/2PACX-1/pub"] = pass_on
        self.answer_for_sheet(pass_on)

    def answer_for_sheet(self, answer):
        self.pages["docs.google.com/spreadsheets/d/KEY/export"] = answer

    def resolve(self, host, port):
        self.looked_up.append(host)
        if host not in self.names:
            raise socket.gaierror
        return [(self.names[host], self.ports[port])]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        with suppress(OSError):  # pnp hangs up on what it refuses
            self.handle_one_request()

    def do_GET(self):
        web, address = self.server.web, urlsplit(self.path)
        self.query = dict(parse_qsl(address.query))
        web.requests.append(self)
        web.pages.get(self.headers["host"] + address.path, reply(status=404))(self)

    def log_message(self, *_):
        pass


@contextmanager
def serve_web(monkeypatch):
    web, authority, is_public = Web(), trustme.CA(), addresses.is_public
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(*PUBLIC, "nas.example").configure_cert(serving)

    def make_tls_context(make=download.make_tls_context):
        authority.configure_trust(context := make())
        return context

    monkeypatch.setattr(download, "make_tls_context", make_tls_context)
    monkeypatch.setattr(addresses, "resolve", web.resolve)
    monkeypatch.setattr(
        addresses, "is_public", lambda each: isinstance(each, _PublicAddress) or is_public(each)
    )
    servers = {port: ThreadingHTTPServer((HERE, 0), _Handler) for port in (80, 443)}
    servers[443].socket = serving.wrap_socket(
        servers[443].socket, server_side=True, do_handshake_on_connect=False
    )
    for port, server in servers.items():
        server.web, web.ports[port] = web, server.server_port
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield web
    finally:
        web.ended.set()
        for server in servers.values():
            server.shutdown()
            server.server_close()
