"""Checks on every request, including those to Streamlit's own routes."""

import re
from urllib.parse import urlsplit

from cachetools import LRUCache
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from qgen_core.web.teachers import browsers

_DOWNLOAD = re.compile(rb"/media/[0-9a-f]{16,}")  # but not Streamlit's own /static/media/fireworks.gif


class OwnPagesOnly:
    """Other sites may link to QGen, but not call it or frame it. Streamlit trusts every port of localhost."""

    def __init__(self, app: ASGIApp, public_address: str = "") -> None:
        self._app = app
        self._public_origin = "://".join(urlsplit(public_address)[:2])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_unframed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["X-Frame-Options"] = "SAMEORIGIN"
            await send(message)

        if scope["type"] == "lifespan" or self._allows(HTTPConnection(scope)):
            await self._app(scope, receive, send_unframed)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("Another site may not use QGen.", 403)(scope, receive, send)

    def _allows(self, request: HTTPConnection) -> bool:
        if origin := request.headers.get("origin"):
            return urlsplit(origin).netloc == request.headers.get("host") or origin == self._public_origin
        # A <video> or <script> on another site sends no origin.
        from_elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return not from_elsewhere or request.headers.get("sec-fetch-mode") == "navigate"


class SignedInDownloads:
    """Streamlit gives a download to anyone with its address. In a school, only its teacher may have it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._offered: LRUCache[tuple[str, bytes], bool] = LRUCache(maxsize=100_000)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)

        async def note_downloads(message: Message) -> None:
            addresses = _DOWNLOAD.findall(message.get("bytes") or b"")
            if addresses and (teacher := browsers.teacher_with(request.cookies)):
                self._offered.update({(teacher.owner, address): True for address in addresses})
            await send(message)

        if scope["type"] == "websocket":
            return await self._app(scope, receive, note_downloads)
        teacher = browsers.teacher_with(request.cookies)
        if teacher and scope["path"].endswith("/auth/logout"):
            await run_in_threadpool(teacher.sign_out)
        if address := _DOWNLOAD.search(scope["path"].encode()):
            offered = teacher and (teacher.owner, address[0]) in self._offered
            if not (teacher and offered and await run_in_threadpool(teacher.is_signed_in)):
                return await PlainTextResponse("Sign in to download this.", 403)(scope, receive, send)
        return await self._app(scope, receive, send)
