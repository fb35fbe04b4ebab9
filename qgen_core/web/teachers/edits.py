"""The server's half of the transcript editor.

The editor posts its edits to a route of their own. A tab's script does one thing at a time, so an edit sent
through it would wait for the models, and Streamlit would merge quick clicks.
"""

import logging
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from qgen_core.difficulty.rating import rate
from qgen_core.errors import QGenError, explain
from qgen_core.exercise import GapItem, gap_items
from qgen_core.records import Quiz
from qgen_core.services import Teacher, edits
from qgen_core.web import playback
from qgen_core.web.teachers import tickets


def page_version(quiz: Quiz) -> str:
    """Stands for what the page shows around the editor, which an undo or another tab can change."""
    return str(hash((quiz.settings, quiz.transcript.video)))


async def _exchange(request: Request) -> Response:
    teacher, quiz_id = tickets.redeem(request)
    return JSONResponse(await run_in_threadpool(_answer, teacher, quiz_id, await request.json()))


def _describe(request: Request) -> Response:
    teacher, quiz_id = tickets.redeem(request)
    teacher.quizzes.describe(quiz_id)
    return JSONResponse({})


def _answer(teacher: Teacher, quiz_id: str, message: dict[str, Any]) -> dict[str, object]:
    """Save the message's edits, and give the quiz as it now is, without sentences that the editor has."""
    quiz, problem = _save(teacher, quiz_id, message["edits"], message.get("revision"))
    text_version = str(hash(quiz.transcript))
    return {
        "revision": quiz.revision,
        "problem": problem,
        "last_edit": teacher.quizzes.last_edit(quiz.id),
        "described": all(gap.description for gap in quiz.gaps),
        "gaps": [_gap(quiz, question) for question in gap_items(quiz)],
        "unanchored": [{"id": gap.id, "answer": gap.answer} for gap in quiz.unanchored],
        "page_version": page_version(quiz),
        "text_version": text_version,
        "sentences": None if message.get("text_version") == text_version else _sentences(quiz),
    }


def _save(teacher: Teacher, quiz_id: str, sent: list[dict[str, Any]], seen: int | None) -> tuple[Quiz, str]:
    """Apply the edits in order. One that is refused does not hold up the rest."""
    quiz, problem = None, ""
    for edit in sent:
        try:
            if edit["action"] == "Undo":
                quiz = teacher.quizzes.undo(quiz_id, quiz.revision if quiz else seen, key=edit["key"])
            else:
                quiz = teacher.quizzes.edit(quiz_id, edits.parse(edit), key=edit["key"])
        except Exception as error:  # unacknowledged, it would be sent again for ever
            problem = explain(error)
            if not isinstance(error, QGenError):
                logging.getLogger(__name__).exception("An edit could not be saved")
    return quiz or teacher.quizzes.get(quiz_id), problem


def _gap(quiz: Quiz, question: GapItem) -> dict[str, object]:
    gap = next(gap for gap in quiz.gaps if gap.id == question.gap_id)
    rating = rate(quiz, gap)
    return {
        "id": gap.id,
        "sentence_id": gap.sentence_id,
        "start": gap.start,
        "end": gap.end,
        "answer": gap.answer,
        "state": gap.state,
        "picked_by": gap.suggestion and gap.suggestion.picked_by,
        "band": rating and rating.band,
        "reasons": rating.reasons if rating else (),
        "teacher_level": gap.teacher_level,
        "also_accept": gap.also_accept,
        "spellings": [answer for answer in question.other_answers if answer not in gap.also_accept],
        "alternatives": question.open_answers,
        "hint": question.hint,
        "distractors": gap.distractors,
    }


def _sentences(quiz: Quiz) -> list[dict[str, object]]:
    video = quiz.transcript.video
    return [
        {**playback.clip(video, sentence), "text": sentence.text} for sentence in quiz.transcript.sentences
    ]


ROUTES = [
    Route(tickets.QUIZ_PATH + "/edits", _exchange, methods=["POST"]),
    Route(tickets.QUIZ_PATH + "/descriptions", _describe, methods=["POST"]),
]
