"""The preview's server, on this computer's loopback address only."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from pnp.findings import option_error
from pnp.preview.origin_check import SameOriginMiddleware
from pnp.preview.routes import create_app
from pnp.preview.sessions import Sessions
from pnp.preview.studio.studio import Studio
from pnp.project.workspace import Workspace
from pnp.sources.lone_spreadsheet import NO_OPTIONS, SourceOptions

DEFAULT_PORT = 8635

_LOOPBACK = "127.0.0.1"


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, DEFAULT_PORT if port is None else port))
    except OSError:
        if port is None:
            return _listen(0)
        message = f"port {port} is in use or not allowed; choose another, or leave --port out"
        raise option_error(message) from None


@contextmanager
def serve_preview(
    workspace: Workspace,
    source: str | None = None,
    options: SourceOptions = NO_OPTIONS,
    port: int | None = None,
    editing: bool = False,
) -> Iterator[str]:
    """Serve the preview for as long as the block runs; gives its address. Port 0 is any.

    With `editing` it is the studio.
    """
    sessions = (Studio if editing else Sessions)(workspace, source, options)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        # Small answers would otherwise wait 40 ms each for the browser's acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            SameOriginMiddleware(create_app(sessions), port),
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
            sessions.close()
            thread.join(5)
