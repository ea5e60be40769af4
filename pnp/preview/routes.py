"""Every address that the preview answers. None of them leads to a file by its path."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pnp.preview import answers
from pnp.preview.edition import findings_of
from pnp.preview.live import Live
from pnp.preview.pictures import RESOLUTIONS, picture
from pnp.preview.shelf import Shelf
from pnp.text.catalog import package_folder

_MOST_BYTES = 4 * 2**20
_FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}
_FONTS = {"display": "fraunces", "text": "source_sans_3", "code": "source_code_pro"}
_QUESTIONS: dict[str, tuple[Callable[..., answers.Answer], type[BaseModel] | None]] = {
    "news": (answers.news, answers.Seen),
    "catalogue": (answers.catalogue, None),
    "looks": (answers.looks, answers.Recipes),
    "rulebook": (answers.rulebook, None),
    "pieces": (answers.pieces, None),
    "lists": (answers.lists, None),
    "verdict": (answers.verdict, answers.Deck),
    "figures": (answers.figures, answers.Balance),
    "sheets": (answers.sheets, answers.Sheets),
}


def application(shelf: Shelf) -> Starlette:
    app = Starlette(
        routes=[
            *(_fixed(address, path) for address, path in _page_files().items()),
            Route("/games", _games),
            Route("/games/{game}/pictures/{name}/{dpi:int}", _picture),
            Route("/games/{game}/sheets/{name}", _sheets),
            Route("/games/{game}/{question}", _ask, methods=["POST"]),
        ]
    )
    app.state.shelf = shelf
    return app


def _page_files() -> dict[str, Path]:
    page = Path(__file__).with_name("page")
    files = {f"/{path.name}": path for path in page.iterdir() if path.suffix in _TYPES}
    files["/"] = files.pop("/index.html")
    for role, family in _FONTS.items():
        folder = package_folder(f"fontpkg_{family}")
        for path in folder.rglob("*.ttf") if folder else ():
            if "Italic" not in path.name:
                files[f"/{role}.ttf"] = path
    return files


def _fixed(address: str, path: Path) -> Route:
    return Route(address, lambda _: Response(path.read_bytes(), media_type=_TYPES[path.suffix]))


def _failed(failure: Exception, status: int = 200) -> Response:
    return JSONResponse({"failed": answers.listed(findings_of(failure))}, status)


def _games(request: Request) -> Response:
    try:
        return JSONResponse({"games": list(request.app.state.shelf.titles().items())})
    except Exception as failure:
        return _failed(failure)


def _live(request: Request) -> Live:
    shelf: Shelf = request.app.state.shelf
    if (live := shelf.live(request.path_params["game"])) is None:
        raise HTTPException(404)
    return live


def _picture(request: Request) -> Response:
    live, dpi = _live(request), request.path_params["dpi"]
    face = live.face(request.path_params["name"])
    if face is None or dpi not in RESOLUTIONS:
        raise HTTPException(404)
    try:
        with live.visit():
            return Response(picture(face, dpi), media_type="image/jpeg", headers=_FOR_EVER)
    except Exception as failure:
        return _failed(failure, 422)


def _sheets(request: Request) -> Response:
    if (pdf := _live(request).sheets.get(request.path_params["name"])) is None:
        raise HTTPException(404)
    return Response(pdf, media_type="application/pdf")


async def _ask(request: Request) -> Response:
    if request.path_params["question"] not in _QUESTIONS:
        raise HTTPException(404)
    answer, model = _QUESTIONS[request.path_params["question"]]
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MOST_BYTES:
                raise HTTPException(413)
        details: list[Any] = [model.model_validate_json(body)] if model else []
    except (ValidationError, ClientDisconnect):
        raise HTTPException(400) from None

    def respond() -> Response:
        try:
            return JSONResponse(answer(_live(request), *details))
        except HTTPException:
            raise
        except Exception as failure:
            return _failed(failure)

    return await run_in_threadpool(respond)
