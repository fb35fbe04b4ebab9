"""What the web server does besides running the pages."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from qgen_core import services
from qgen_core.errors import QGenError
from qgen_core.paths import ASSETS
from qgen_core.services import school
from qgen_core.web import guards, students, teachers

_WAIT_FOR_A_PAGE_SECONDS = 4
# A save gives up Python's lock at each database call. Beside the models, it would wait 5 ms each time.
_THREAD_TURN_SECONDS = 0.0005


class _Scripts(StaticFiles):
    """The browser asks again each time, so that an upgrade never meets last week's scripts."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


ROUTES = [Mount("/ui", _Scripts(directory=ASSETS / "ui")), *teachers.ROUTES, students.mounted()]


def middleware(hosts: list[str]) -> list[Middleware]:
    # Streamlit itself checks the Host header only on its WebSocket.
    known_hosts = Middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    if not school.enabled():
        return [known_hosts, Middleware(guards.OwnPagesOnly)]
    own_pages = Middleware(guards.OwnPagesOnly, school.public_address())
    return [known_hosts, own_pages, Middleware(guards.SignedInDownloads)]


def _refuse(_request: Request, error: Exception) -> Response:
    return JSONResponse({"problem": str(error)}, status_code=409)


EXCEPTION_HANDLERS = {QGenError: _refuse}


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    # The first page starts this once it is drawn, but jobs must also run if nobody comes.
    asyncio.get_running_loop().call_later(_WAIT_FOR_A_PAGE_SECONDS, services.start_background)
    yield
