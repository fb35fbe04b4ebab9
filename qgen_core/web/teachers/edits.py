"""The server's half of the transcript editor.

The editor posts its edits to a route of their own. A tab's script does one thing at a time, so an edit sent
through it would wait for the models, and Streamlit would merge quick clicks.
"""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qgen_core.services import Teacher, edits
from qgen_core.web.teachers import editor_view, tickets


async def _exchange(request: Request) -> Response:
    teacher, quiz_id = tickets.redeem(request)
    return JSONResponse(await run_in_threadpool(_answer, teacher, quiz_id, await request.json()))


def _describe(request: Request) -> Response:
    teacher, quiz_id = tickets.redeem(request)
    teacher.quizzes.describe(quiz_id)
    return JSONResponse({})


def _answer(teacher: Teacher, quiz_id: str, message: dict[str, Any]) -> dict[str, object]:
    """Settle the message's edits in order, and give the quiz as it now is.

    One that is refused does not hold up the rest. One that cannot be stored fails the whole message.
    """
    sent = message["edits"]
    refusals = [
        {"key": edit["key"], "name": edits.label_of(edit), "reason": reason}
        for edit, reason in zip(sent, teacher.quizzes.receive(quiz_id, *sent), strict=True)
        if reason
    ]
    standing = teacher.quizzes.standing(quiz_id, message.get("known_patches", ()))
    return {"refusals": refusals, **editor_view.view(standing, message.get("text_version"))}


ROUTES = [
    Route(tickets.QUIZ_PATH + "/edits", _exchange, methods=["POST"]),
    Route(tickets.QUIZ_PATH + "/descriptions", _describe, methods=["POST"]),
]
