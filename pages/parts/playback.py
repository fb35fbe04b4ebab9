"""Tells the browser what to play, and streams recordings to it."""

import secrets
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response

from qgen_core.exports.attribution import sentence_link, web_link
from qgen_core.records import Quiz, Sentence, Video
from qgen_core.services import Teacher
from qgen_core.sources import youtube_id

_recordings: dict[str, Path] = {}


def media(teacher: Teacher, quiz: Quiz) -> dict[str, str | None]:
    video = quiz.transcript.video
    if recording := teacher.sources.recording(quiz):
        return {"file": f"recordings/{_token(recording)}"}
    if youtube := youtube_id(video.url):
        return {"youtube": youtube}
    return {"file": web_link(video.media_url)}


def clip(video: Video, sentence: Sentence) -> dict[str, object]:
    return {
        "id": sentence.id,
        "start": sentence.start,
        "end": sentence.end,
        "link": sentence_link(video, sentence),
    }


def serve(request: Request) -> Response:
    """From the disk and in ranges: `st.video` would hold the whole recording in memory."""
    recording = _recordings.get(request.path_params["token"])
    if recording is None or not recording.is_file():
        return Response(status_code=404)
    return FileResponse(recording, headers={"Content-Security-Policy": "sandbox"})


@cache
def _token(recording: Path) -> str:
    """An address that cannot be guessed, given only to a page that the store let open the recording."""
    token = secrets.token_urlsafe()
    _recordings[token] = recording
    return token
