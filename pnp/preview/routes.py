"""Every address that the preview answers. None of them leads to a file by its path.

A question is about the edition in its `?language=`, or else about the game's own language.
"""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pnp.assets.packages import find_package_folder
from pnp.preview.answering import answer, failure_response, read_details
from pnp.preview.editions import Editions
from pnp.preview.pictures import RESOLUTIONS, render_jpeg
from pnp.preview.questions import NEWS, QUESTIONS
from pnp.preview.sessions import Sessions
from pnp.preview.studio.routes import studio_routes
from pnp.preview.studio.studio import Studio

_IMMUTABLE = {"Cache-Control": "private, max-age=31536000, immutable"}
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FONTS = {"display": "fraunces", "text": "source_sans_3", "code": "source_code_pro"}


def create_app(served: Sessions | Studio) -> Starlette:
    """Make the preview of these sessions, or the studio."""
    studio = served if isinstance(served, Studio) else None
    routes = [
        *(_static_route(address, path) for address, path in _page_files().items()),
        Route("/games", _get_games),
        Route("/games/{game}/pictures/{name}/{dpi:int}", _get_picture),
        Route("/games/{game}/sheets/{name}", _get_sheets),
        Route("/games/{game}/{question}", _dispatch, methods=["POST"]),
        *(studio_routes() if studio else ()),
    ]
    app = Starlette(routes=routes)
    app.state.studio, app.state.sessions = studio, None if studio else served
    return app


def _page_files() -> dict[str, Path]:
    page = Path(__file__).with_name("page")
    found = (path for path in page.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {f"/{path.relative_to(page).as_posix()}": path for path in found}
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


def _current_sessions(request: Request) -> Sessions | None:
    state = request.app.state
    sessions: Sessions | None = state.studio.sessions if state.studio else state.sessions
    return sessions


def _get_games(request: Request) -> Response:
    studio, sessions = request.app.state.studio, _current_sessions(request)
    try:
        games = list(sessions.titles().items()) if sessions else []
        more: dict[str, str | None] = {"key": studio.key} if studio else {}
        if sessions and sessions.language:
            more |= {"first": sessions.first, "language": sessions.language}
        return JSONResponse({"games": games, **more})
    except Exception as failure:
        return failure_response(failure)


def _find_editions(request: Request) -> Editions:
    sessions = _current_sessions(request)
    if sessions is None or (editions := sessions.editions(request.path_params["game"])) is None:
        raise HTTPException(404)
    return editions


def _get_picture(request: Request) -> Response:
    name, dpi = request.path_params["name"], request.path_params["dpi"]
    found = [(each, face) for each in _find_editions(request).opened() if (face := each.face(name))]
    if not found or dpi not in RESOLUTIONS:
        raise HTTPException(404)
    session, face = found[0]
    try:
        with session.foreground():
            picture = render_jpeg(face, dpi, "press" in request.query_params)
            return Response(picture, media_type="image/jpeg", headers=_IMMUTABLE)
    except Exception as failure:
        return failure_response(failure, 422)


def _get_sheets(request: Request) -> Response:
    name = request.path_params["name"]
    made = (session.sheets.get(name) for session in _find_editions(request).opened())
    if (pdf := next(filter(None, made), None)) is None:
        raise HTTPException(404)
    return Response(pdf, media_type="application/pdf")


async def _dispatch(request: Request) -> Response:
    handler, details = await read_details(request, NEWS | QUESTIONS)
    language = request.query_params.get("language")
    if request.path_params["question"] in NEWS:
        return await answer(lambda: handler(_find_editions(request), language, *details))
    return await answer(lambda: handler(_find_editions(request).session(language), *details))
