"""The addresses that only the studio answers. All that write need the page's key."""

import secrets
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from pnp.findings import PnpError
from pnp.preview.answering import answer, failure_response, read_body, read_details
from pnp.preview.card_choice import CardRequest
from pnp.preview.questions import Question
from pnp.preview.studio import (
    assets,
    book_texts,
    card_forms,
    card_translations,
    design_edits,
    design_view,
    game_forms,
    links,
    new_parts,
    piece_sheets,
    printing,
    translator_tables,
)
from pnp.preview.studio.edition_studio import EditionStudio
from pnp.preview.studio.game_studio import EditRequest, GameStudio
from pnp.preview.studio.job_run import JobRun, render_page
from pnp.preview.studio.start_screen import LinkRequest, OpenRequest, ProjectChoice, sample_picture
from pnp.preview.studio.studio import Studio

# These read and write the originals, whichever language the page shows.
_QUESTIONS: dict[str, Question] = {
    "forms": (game_forms.show_forms, None),
    "outline": (game_forms.show_outline, None),
    "design": (design_view.show_design, design_view.ViewRequest),
    "face": (design_view.show_face, design_view.ViewRequest),
    "change-design": (design_edits.change_design, design_edits.DesignEdit),
    "copy": (design_edits.copy_layers, design_edits.CopyRequest),
    "add-face": (new_parts.add_face, new_parts.NewFace),
    "add-expansion": (new_parts.add_expansion, new_parts.NewExpansion),
    "sheet": (piece_sheets.show_sheet, piece_sheets.SheetRequest),
    "change-sheet-cell": (piece_sheets.change_sheet_cell, piece_sheets.SheetCellEdit),
    "add-sheet-row": (piece_sheets.add_sheet_row, piece_sheets.SheetRowEdit),
    "change-cell": (card_forms.change_cell, card_forms.CellEdit),
    "add-column": (card_forms.add_column, card_forms.ColumnEdit),
    "change-art": (card_forms.change_art, card_forms.ArtEdit),
    "ruleset": (game_forms.show_ruleset, None),
    "change-ruleset": (game_forms.change_ruleset, game_forms.RulesetEdit),
    "tables": (translator_tables.list_tables, None),
    "add-language": (translator_tables.add_language, translator_tables.NewLanguage),
    "undo": (game_forms.undo, game_forms.UndoRequest),
    "versions": (game_forms.list_versions, None),
    "restore": (game_forms.restore_version, game_forms.RestoreRequest),
    "links": (links.list_links, None),
    "fetch": (links.fetch, links.FetchRequest),
    "assets": (assets.list_assets, None),
    "icons": (assets.search_icons, assets.IconSearch),
    "jobs": (printing.list_jobs, None),
    "job": (printing.follow_job, None),
}

_EDITION_QUESTIONS: dict[str, Question] = {
    "card": (card_translations.show_card, CardRequest),
    "add-card": (card_translations.add_card, card_forms.RowEdit),
    "change-translation": (card_translations.change_translation, card_translations.TranslationEdit),
    "text": (book_texts.show_text, book_texts.TextRequest),
    "change-text": (book_texts.change_text, book_texts.TextEdit),
    "start-text": (book_texts.start_text, book_texts.TextStart),
    "update-table": (translator_tables.update_table, EditRequest),
    "take-table": (translator_tables.take_returned, translator_tables.TableReturn),
    "start-job": (printing.start_job, printing.JobRequest),
}


def _open(studio: Studio, find: Callable[[], Any]) -> dict[str, object]:
    studio.open(find())
    return {}


_START_QUESTIONS: dict[str, Question] = {
    "choices": (lambda studio: studio.start.describe(), None),
    "link": (lambda studio, asked: studio.take_link(asked.url), LinkRequest),
    "try": (lambda studio, asked: studio.start.try_out(asked), ProjectChoice),
    "create": (lambda s, asked: _open(s, lambda: s.start.create(asked)), ProjectChoice),
    "open": (lambda s, asked: _open(s, lambda: s.start.find(asked)), OpenRequest),
}


def studio_routes() -> list[Route]:
    return [
        Route("/start/pictures/{name}", _get_sample),
        Route("/start/upload", _upload_sheet, methods=["POST"]),
        Route("/start/{question}", _ask_start, methods=["POST"]),
        Route("/games/{game}/studio/upload", _upload_asset, methods=["POST"]),
        Route("/games/{game}/studio/upload-pdf", _upload_asset, methods=["POST"]),
        Route("/games/{game}/studio/upload-table", _upload_asset, methods=["POST"]),
        Route("/games/{game}/studio/table", _get_table),
        Route("/games/{game}/studio/{question}", _ask_game, methods=["POST"]),
        Route("/games/{game}/made/{run}/all", _get_zip),
        Route("/games/{game}/made/{run}/{file:int}", _get_file),
        Route("/games/{game}/made/{run}/{file:int}/{page:int}", _get_page),
    ]


def _trusted_studio(request: Request) -> Studio:
    """Give the studio, if the request has the key that only its own page can have read."""
    studio: Studio = request.app.state.studio
    if not secrets.compare_digest(
        request.headers.get("x-studio-key", "").encode(), studio.key.encode()
    ):
        raise HTTPException(403)
    return studio


def _find_game(request: Request) -> GameStudio:
    studio: Studio = request.app.state.studio
    if (game := studio.game(request.path_params["game"])) is None:
        raise HTTPException(404)
    return game


def _find_edition(request: Request) -> EditionStudio:
    game = _find_game(request)
    return EditionStudio(game, game.editions.session(request.query_params.get("language")))


async def _ask_start(request: Request) -> Response:
    studio = _trusted_studio(request)
    handler, details = await read_details(request, _START_QUESTIONS)
    return await answer(lambda: handler(studio, *details))


async def _ask_game(request: Request) -> Response:
    _trusted_studio(request)
    handler, details = await read_details(request, _QUESTIONS | _EDITION_QUESTIONS)
    find = _find_game if request.path_params["question"] in _QUESTIONS else _find_edition
    return await answer(lambda: handler(find(request), *details))


async def _upload_sheet(request: Request) -> Response:
    studio, name = _trusted_studio(request), request.query_params.get("name", "")
    data = await read_body(request, assets.MAX_UPLOAD_BYTES)
    return await answer(lambda: studio.start.take_sheet(name, data))


async def _upload_asset(request: Request) -> Response:
    _trusted_studio(request)
    name, data = (
        request.query_params.get("name", ""),
        await read_body(request, assets.MAX_UPLOAD_BYTES),
    )
    if request.url.path.endswith("-table"):
        check = translator_tables.check_returned
        return await answer(lambda: check(_find_edition(request), name, data))
    take = printing.take_pdf if request.url.path.endswith("-pdf") else assets.take_upload
    return await answer(lambda: take(_find_game(request), name, data))


def _get_table(request: Request) -> Response:
    try:
        name, data = translator_tables.read_table_file(_find_edition(request))
    except PnpError as failure:
        return failure_response(failure, 404)
    named = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(data, media_type="application/octet-stream", headers=named)


def _jpeg(data: bytes | None) -> Response:
    if data is None:
        raise HTTPException(404)
    return Response(data, media_type="image/jpeg")


def _get_sample(request: Request) -> Response:
    name, studio = request.path_params["name"], request.app.state.studio
    return _jpeg(studio.start.trial_picture if name == "trial" else sample_picture(name))


def _find_run(request: Request) -> JobRun:
    run = _find_game(request).job
    if run is None or run.name != request.path_params["run"] or run.file(0) is None:
        raise HTTPException(404)
    return run


def _get_zip(request: Request) -> Response:
    return Response(_find_run(request).zip(), media_type="application/zip")


def _get_file(request: Request) -> Response:
    path = _find_run(request).file(request.path_params["file"])
    if path is None or not path.is_file():
        raise HTTPException(404)
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")


def _get_page(request: Request) -> Response:
    path = _find_run(request).file(request.path_params["file"])
    return _jpeg(
        render_page(path, request.path_params["page"]) if path and path.is_file() else None
    )
