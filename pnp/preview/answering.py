"""Reading the page's requests, and answering them with JSON."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from pnp.preview.handlers import JsonObject, findings_json
from pnp.preview.questions import Question
from pnp.preview.snapshot import exception_findings

_MAX_BYTES = 4 * 2**20


def failure_response(failure: Exception, status: int = 200) -> Response:
    return JSONResponse({"failed": findings_json(exception_findings(failure))}, status)


async def read_body(request: Request, most: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise HTTPException(413)
    except ClientDisconnect:
        raise HTTPException(400) from None
    return bytes(body)


async def read_details(
    request: Request, questions: Mapping[str, Question]
) -> tuple[Callable[..., JsonObject], list[Any]]:
    """Give the handler of the question in the address, and its details from the body."""
    if request.path_params["question"] not in questions:
        raise HTTPException(404)
    handler, model = questions[request.path_params["question"]]
    body = await read_body(request, _MAX_BYTES)
    try:
        return handler, [model.model_validate_json(body)] if model else []
    except ValidationError:
        raise HTTPException(400) from None


async def answer(work: Callable[[], JsonObject]) -> Response:
    """Do the work in a thread. Whatever goes wrong comes back as findings, under `failed`."""

    def respond() -> Response:
        try:
            return JSONResponse(work())
        except HTTPException:
            raise
        except Exception as failure:
            return failure_response(failure)

    return await run_in_threadpool(respond)
