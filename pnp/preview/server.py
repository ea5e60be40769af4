"""The preview's server, on this computer's loopback address only."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from pnp.findings import PnpError, error
from pnp.preview.guard import Guard
from pnp.preview.routes import application
from pnp.preview.shelf import Shelf
from pnp.project.workspace import NO_READING, Reading, Workspace

USUAL_PORT = 8635

_LOOPBACK = "127.0.0.1"


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, USUAL_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listener(0)
        message = f"port {port} is in use or not allowed; choose another, or leave --port out"
        raise PnpError(error("bad-option", message)) from None


@contextmanager
def serving(
    workspace: Workspace,
    source: str | None = None,
    reading: Reading = NO_READING,
    port: int | None = None,
) -> Iterator[str]:
    """Serve the preview for as long as the block runs; gives its address. Port 0 is any."""
    shelf = Shelf(workspace, source, reading)
    with _listener(port) as listener:
        port = listener.getsockname()[1]
        # Small answers would otherwise wait 40 ms each for the browser's acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            Guard(application(shelf), port),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://{_LOOPBACK}:{port}/"
        finally:
            server.should_exit = True
            shelf.close()
            thread.join(5)
