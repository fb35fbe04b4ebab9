"""Tells the browser what to play, and streams recordings to it."""

import secrets
from functools import cache
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from qgen_core.errors import QGenError
from qgen_core.exports.attribution import sentence_link, web_link
from qgen_core.records import Quiz, Sentence, Video
from qgen_core.services import Teacher
from qgen_core.sources import youtube_id

_recordings: dict[str, Path] = {}


def media(teacher: Teacher, quiz: Quiz) -> dict[str, str]:
    """An address for each of the browser's players that might play the video, best first."""
    video = quiz.transcript.video
    if recording := teacher.sources.recording(quiz):
        return dict.fromkeys(["file", "sound"], f"recordings/{_token(recording)}")
    if youtube := youtube_id(video.url):
        return {"youtube": youtube}
    return {"file": video.media_url} if web_link(video.media_url) else {}


def clip(video: Video, sentence: Sentence) -> dict[str, object]:
    return {
        "id": sentence.id,
        "start": sentence.start,
        "end": sentence.end,
        "link": sentence_link(video, sentence),
    }


def _recording(request: Request) -> Path:
    recording = _recordings.get(request.path_params["token"])
    if recording is None or not recording.is_file():
        raise HTTPException(404)
    return recording


def _serve_whole(request: Request) -> Response:
    """From the disk and in ranges: `st.video` would hold the whole recording in memory."""
    return FileResponse(_recording(request), headers={"Content-Security-Policy": "sandbox"})


def _serve_sound(request: Request) -> Response:
    from qgen_core.sources import recordings

    try:
        sound = recordings.clip(_recording(request), request.path_params["start"], request.path_params["end"])
    except QGenError as error:
        raise HTTPException(404, str(error)) from error
    return Response(sound, media_type="audio/mpeg")


@cache
def _token(recording: Path) -> str:
    """An address that cannot be guessed, given only to a page that the store let open the recording."""
    token = secrets.token_urlsafe()
    _recordings[token] = recording
    return token


ROUTES = [
    Route("/recordings/{token}", _serve_whole),
    Route("/recordings/{token}/{start:float}/{end:float}", _serve_sound),
]
