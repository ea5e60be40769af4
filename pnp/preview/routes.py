"""Every address that the preview answers. None of them leads to a file by its path."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pnp.assets.packages import find_package_folder
from pnp.preview import handlers
from pnp.preview.pictures import RESOLUTIONS, render_jpeg
from pnp.preview.questions import QUESTIONS
from pnp.preview.session import Session
from pnp.preview.sessions import Sessions
from pnp.preview.snapshot import exception_findings

_MAX_BYTES = 4 * 2**20
_IMMUTABLE = {"Cache-Control": "private, max-age=31536000, immutable"}
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FONTS = {"display": "fraunces", "text": "source_sans_3", "code": "source_code_pro"}


def create_app(sessions: Sessions) -> Starlette:
    routes = [
        *(_static_route(address, path) for address, path in _page_files().items()),
        Route("/games", _get_games),
        Route("/games/{game}/pictures/{name}/{dpi:int}", _get_picture),
        Route("/games/{game}/sheets/{name}", _get_sheets),
        Route("/games/{game}/{question}", _dispatch, methods=["POST"]),
    ]
    app = Starlette(routes=routes)
    app.state.sessions = sessions
    return app


def _page_files() -> dict[str, Path]:
    page = Path(__file__).with_name("page")
    files = {f"/{path.name}": path for path in page.iterdir() if path.suffix in _MEDIA_TYPES}
    files["/"] = files.pop("/index.html")
    for role, family in _FONTS.items():
        folder = find_package_folder(f"fontpkg_{family}")
        for path in folder.rglob("*.ttf") if folder else ():
            if "Italic" not in path.name:
                files[f"/{role}.ttf"] = path
    return files


def _static_route(address: str, path: Path) -> Route:
    kind = _MEDIA_TYPES[path.suffix]
    return Route(address, lambda _: Response(path.read_bytes(), media_type=kind))


def _failure_response(failure: Exception, status: int = 200) -> Response:
    return JSONResponse({"failed": handlers.findings_json(exception_findings(failure))}, status)


def _get_games(request: Request) -> Response:
    try:
        return JSONResponse({"games": list(request.app.state.sessions.titles().items())})
    except Exception as failure:
        return _failure_response(failure)


def _find_session(request: Request) -> Session:
    sessions: Sessions = request.app.state.sessions
    if (session := sessions.session(request.path_params["game"])) is None:
        raise HTTPException(404)
    return session


def _get_picture(request: Request) -> Response:
    session, dpi = _find_session(request), request.path_params["dpi"]
    face = session.face(request.path_params["name"])
    if face is None or dpi not in RESOLUTIONS:
        raise HTTPException(404)
    try:
        with session.foreground():
            return Response(render_jpeg(face, dpi), media_type="image/jpeg", headers=_IMMUTABLE)
    except Exception as failure:
        return _failure_response(failure, 422)


def _get_sheets(request: Request) -> Response:
    if (pdf := _find_session(request).sheets.get(request.path_params["name"])) is None:
        raise HTTPException(404)
    return Response(pdf, media_type="application/pdf")


async def _dispatch(request: Request) -> Response:
    if request.path_params["question"] not in QUESTIONS:
        raise HTTPException(404)
    answer, model = QUESTIONS[request.path_params["question"]]
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MAX_BYTES:
                raise HTTPException(413)
        details: list[Any] = [model.model_validate_json(body)] if model else []
    except (ValidationError, ClientDisconnect):
        raise HTTPException(400) from None

    def respond() -> Response:
        try:
            return JSONResponse(answer(_find_session(request), *details))
        except HTTPException:
            raise
        except Exception as failure:
            return _failure_response(failure)

    return await run_in_threadpool(respond)
