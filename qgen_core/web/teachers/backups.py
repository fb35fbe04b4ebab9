"""Backups, streamed both ways. Streamlit's own download and upload hold a whole file in memory."""

import os
from collections.abc import AsyncIterator
from concurrent.futures import Future, ThreadPoolExecutor
from tempfile import TemporaryFile

from cachetools import LRUCache
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Send

from qgen_core.errors import explain
from qgen_core.paths import data_home
from qgen_core.services import backups
from qgen_core.store.failures import plain_failures
from qgen_core.web.teachers import tickets

_PIECE_BYTES = 1024 * 1024

# By the download's address, which the page makes up for each click.
_downloads: LRUCache[str, Future[backups.Report]] = LRUCache(maxsize=1000)


async def _download(request: Request) -> Response:
    teacher, _ = await run_in_threadpool(tickets.redeem, request, "back up")
    reading_end, writing_end = os.pipe()
    pipe = os.fdopen(reading_end, "rb")

    def write() -> backups.Report:
        with os.fdopen(writing_end, "wb") as file:
            return teacher.backups.write(file)

    writing = _downloads[request.url.path] = ThreadPoolExecutor(1).submit(write)

    async def pieces() -> AsyncIterator[bytes]:
        while piece := await run_in_threadpool(pipe.read, _PIECE_BYTES):
            yield piece
        await run_in_threadpool(writing.result)  # A failure must break the download, not shorten it.

    class Download(StreamingResponse):
        async def stream_response(self, send: Send) -> None:
            with pipe:  # Closing it stops the writer, if the browser has gone.
                await super().stream_response(send)

    headers = {
        "Content-Disposition": f'attachment; filename="{backups.file_name()}"',
        "Content-Encoding": "identity",  # or it would be compressed a second time
        "Cache-Control": "no-store",
    }
    return Download(pieces(), headers=headers, media_type="application/zip")


async def _report(request: Request) -> Response:
    await run_in_threadpool(tickets.redeem, request, "back up")
    writing = _downloads.get(request.url.path)
    if not writing or not writing.done():
        return JSONResponse({"started": bool(writing)})
    error = writing.exception()
    return JSONResponse({"problem": explain(error)} if error else vars(writing.result()))


async def _restore(request: Request) -> Response:
    teacher, _ = await run_in_threadpool(tickets.redeem, request, "back up")
    with plain_failures():
        data_home().mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryFile(dir=data_home()) as file:  # The system's folder may be in memory.
            async for piece in request.stream():
                await run_in_threadpool(file.write, piece)
            return JSONResponse(vars(await run_in_threadpool(lambda: teacher.backups.restore(file))))


ROUTES = [
    Route(tickets.QUIZ_PATH + "/backups/{key}", _download),
    Route(tickets.QUIZ_PATH + "/backups/{key}", _report, methods=["POST"]),
    Route(tickets.QUIZ_PATH + "/backups", _restore, methods=["POST"]),
]
