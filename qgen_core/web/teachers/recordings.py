"""A quiz's recording, for the editor and the presenter."""

from pathlib import Path

from starlette.requests import Request

from qgen_core.web import playback
from qgen_core.web.teachers import tickets


def _recording(request: Request) -> Path | None:
    teacher, quiz_id = tickets.redeem(request, "play")
    return teacher.sources.recording(teacher.quizzes.get(quiz_id))


ROUTES = playback.routes(tickets.QUIZ_PATH + "/{recording}", _recording)
