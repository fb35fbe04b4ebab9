"""One page for every link, the files that it loads, and the messages that it sends."""

import hashlib
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route

from qgen_core.errors import NotFound, QGenError, Unavailable
from qgen_core.paths import ASSETS
from qgen_core.services.classes.sheets import LONGEST_ANSWER
from qgen_core.services.classes.visits import Visit
from qgen_core.services.classes.work import Given
from qgen_core.web import playback
from qgen_core.web.students import limits, views

PREFIX = "/s"
_COOKIE, _COOKIE_SECONDS = "qgen_device", 365 * 24 * 3600
# The students' own threads, so that they never queue behind requests that wait for the models.
_THREADS = 4
_UI = ASSETS / "ui"
_FILES = {
    file.relative_to(_UI).as_posix(): file
    for file in (*(_UI / "students").iterdir(), *(_UI / f"{name}.js" for name in ("clips", "players", "dom")))
}
_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "same-origin", "X-Robots-Tag": "noindex"}
_PAGE_HEADERS = _HEADERS | {
    "Content-Security-Policy": "default-src 'self'; img-src data:; media-src 'self' http: https:; "
    "frame-src https://www.youtube-nocookie.com"
}

Short = Annotated[str, Field(pattern=r"^[\w-]*$", max_length=64)]


class _Answer(BaseModel):
    key: Short
    item: Short
    text: str = Field(max_length=LONGEST_ANSWER)


class _Message(BaseModel):
    student: Short = ""
    name: str = ""
    answers: list[_Answer] = Field([], max_length=100)
    hand_in: bool = False


def mounted() -> Mount:
    """One for each listener, as its threads belong to that listener's event loop."""
    threads = CapacityLimiter(_THREADS)

    def route(name: str, act: Callable[[Visit, _Message, Request], object]) -> Route:
        return Route(f"/{{code}}/{name}", partial(_exchange, act, threads), methods=["POST"])

    routes = [
        Route("/ui/{name:path}", _file),
        Route("/{code}", _page),
        *(route(act.__name__.lstrip("_"), act) for act in (_look, _claim, _leave, _answer)),
        *playback.routes("/{code}/sound/{task}", _recording),
    ]
    refusals = dict.fromkeys((QGenError, HTTPException), _refuse)
    return Mount(PREFIX, Starlette(routes=routes, exception_handlers=refusals))


async def _page(request: Request) -> Response:
    """The same for every code, so it holds nothing. Its script asks for the rest."""
    response = FileResponse(_FILES["students/page.html"], headers=_PAGE_HEADERS)
    cookie = request.cookies.get(_COOKIE) or secrets.token_urlsafe()
    folder, is_secure = request.url.path.rpartition("/")[0], request.url.scheme == "https"
    response.set_cookie(_COOKIE, cookie, _COOKIE_SECONDS, path=folder, secure=is_secure, httponly=True)
    return response


async def _file(request: Request) -> Response:
    if file := _FILES.get(request.path_params["name"]):
        return FileResponse(file, headers={"Cache-Control": "no-cache"})
    raise HTTPException(404)


async def _exchange(
    act: Callable[[Visit, _Message, Request], object], threads: CapacityLimiter, request: Request
) -> Response:
    device = _device(request)
    try:
        message = _Message.model_validate_json(await limits.body_of(request))
    except ValidationError as error:
        raise HTTPException(400, "That could not be read. Reload the page.") from error

    def answer() -> object:
        return act(
            Visit(request.path_params["code"], device, request.query_params.get("task", "")), message, request
        )

    return JSONResponse(await to_thread.run_sync(answer, limiter=threads), headers=_HEADERS)


def _look(visit: Visit, _message: _Message, request: Request) -> object:
    sound = f"{request.path_params['code']}/sound/{request.query_params.get('task') or 'class'}"
    return views.screen(visit.look(), sound) | {"personal": visit.is_personal}


def _claim(visit: Visit, message: _Message, request: Request) -> object:
    visit.claim(message.student, message.name)
    return _look(visit, message, request)


def _leave(visit: Visit, _message: _Message, _request: Request) -> object:
    visit.leave()
    return {}


def _answer(visit: Visit, message: _Message, _request: Request) -> object:
    answers = [Given(each.key, each.item, each.text) for each in message.answers]
    return views.progress(visit.answer(message.student, answers, message.hand_in))


def _recording(request: Request) -> Path | None:
    device, asked = _device(request), request.path_params
    if "end" in asked:
        limits.check_cutting(device, asked["end"] - asked["start"])
    return Visit(asked["code"], device, asked["task"]).recording()


def _device(request: Request) -> str:
    cookie = request.cookies.get(_COOKIE, "")
    device = hashlib.sha256(cookie.encode()).hexdigest() if cookie else ""
    limits.check_rate(request, device)
    if not device:
        raise HTTPException(
            403, "This page needs one cookie, to keep your name. Allow cookies, then reload it."
        )
    return device


def _refuse(_request: Request, error: Exception) -> Response:
    """The page tries again after a 429 or a 503. The database's own words are not for students."""
    if isinstance(error, HTTPException):
        return JSONResponse(
            {"problem": error.detail}, error.status_code, _HEADERS | dict(error.headers or {})
        )
    if isinstance(error, Unavailable):
        return JSONResponse({"problem": "QGen cannot save just now. Tell your teacher."}, 503, _HEADERS)
    return JSONResponse({"problem": str(error)}, 404 if isinstance(error, NotFound) else 409, _HEADERS)
