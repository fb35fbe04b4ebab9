"""Tells the browser what to play, and streams recordings to it."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from pages.parts import tickets
from qgen_core.exports.attribution import sentence_link, web_link
from qgen_core.records import Quiz, Sentence, Video
from qgen_core.services import Teacher
from qgen_core.sources import youtube_id


def media(teacher: Teacher, quiz: Quiz) -> dict[str, str]:
    """An address for each of the browser's players that might play the video, best first."""
    video = quiz.transcript.video
    if video.recording_id:
        # The id makes a new recording a new address.
        return dict.fromkeys(["file", "sound"], f"{tickets.address(teacher, quiz.id)}/{video.recording_id}")
    if youtube := youtube_id(video.url):
        return {"youtube": youtube}
    return {"file": video.media_url} if web_link(video.media_url) else {}


def clip(video: Video, sentence: Sentence) -> dict[str, object]:
    link = sentence_link(video, sentence)
    return {"id": sentence.id, "start": sentence.start, "end": sentence.end, "link": link}


def _recording(request: Request) -> Path:
    teacher, quiz_id = tickets.redeem(request)
    recording = teacher.sources.recording(teacher.quizzes.get(quiz_id))
    if recording is None:
        raise HTTPException(404)
    return recording


def _serve_whole(request: Request) -> Response:
    """From the disk and in ranges: `st.video` would hold the whole recording in memory."""
    return FileResponse(_recording(request), headers={"Content-Security-Policy": "sandbox"})


def _serve_sound(request: Request) -> Response:
    from qgen_core.sources import recordings

    sound = recordings.clip(_recording(request), request.path_params["start"], request.path_params["end"])
    return Response(sound, media_type="audio/mpeg")


ROUTES = [
    Route(tickets.QUIZ_PATH + "/{recording}", _serve_whole),
    Route(tickets.QUIZ_PATH + "/{recording}/{start:float}/{end:float}", _serve_sound),
]
