"""Tells a browser what to play, and streams recordings to it."""

from collections.abc import Callable
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from qgen_core.exports.attribution import sentence_link, web_link
from qgen_core.records import Sentence, Video
from qgen_core.sources import youtube_id

_HEADERS = {"Content-Security-Policy": "sandbox", "Cache-Control": "private, no-cache"}


def media(video: Video, recording_address: str) -> dict[str, str]:
    """An address for each of the browser's players that might play the video, best first."""
    if video.recording_id:
        return dict.fromkeys(["file", "sound"], recording_address)
    if youtube := youtube_id(video.url):
        return {"youtube": youtube}
    return {"file": video.media_url} if web_link(video.media_url) else {}


def clip(video: Video, sentence: Sentence) -> dict[str, object]:
    link = sentence_link(video, sentence)
    return {"id": sentence.id, "start": sentence.start, "end": sentence.end, "link": link}


def routes(path: str, find: Callable[[Request], Path | None]) -> list[Route]:
    """Serves the recording that `find` allows: whole, and as the sound between two times."""

    def recording(request: Request) -> Path:
        if found := find(request):
            return found
        raise HTTPException(404)

    def whole(request: Request) -> Response:
        """From the disk and in ranges: `st.video` would hold the whole recording in memory."""
        return FileResponse(recording(request), headers=_HEADERS)

    def sound(request: Request) -> Response:
        from qgen_core.sources import recordings

        start, end = request.path_params["start"], request.path_params["end"]
        return Response(
            recordings.clip(recording(request), start, end), headers=_HEADERS, media_type="audio/mpeg"
        )

    return [Route(path, whole), Route(path + "/{start:float}/{end:float}", sound)]
