"""The server's half of the transcript editor: saves the edits it sends, and answers with the quiz."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import streamlit as st

from pages.parts import playback
from pages.parts.components import component
from pages.parts.text import explain
from qgen_core.answers.accepted import comparable
from qgen_core.answers.questions import Question, questions
from qgen_core.difficulty.rating import rate
from qgen_core.errors import QGenError
from qgen_core.records import Picker, Quiz, Span
from qgen_core.services import Teacher, edits

Picks = dict[str, dict[Picker, Span]]

# A tab's script does one thing at a time, so the models run elsewhere and no click waits for them.
_describers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="describe")


def editor(teacher: Teacher, quiz: Quiz, picks: Picks) -> None:
    _exchange(teacher, quiz, picks)
    _survive_restarts()


@st.fragment(run_every="1h")
def _survive_restarts() -> None:
    """On reconnecting, Streamlit runs a page again only if it has a timer. No edit arrives until then."""


@st.fragment
def _exchange(teacher: Teacher, opened: Quiz, picks: Picks) -> None:
    key = f"editor-{opened.id}"
    message = st.session_state.get(key, {}).get("message") or {"id": None, "edits": [], "revision": None}
    quiz, problem = _save(teacher, opened.id, message["edits"], message["revision"])
    describing, failure = _describe_in_background(teacher, quiz)
    text_version = str(hash(quiz.transcript))
    data = {
        "quiz": quiz.id,
        "revision": quiz.revision,
        "answering": message["id"],
        "done": [edit["key"] for edit in message["edits"]],
        "problem": problem or failure,
        "describing": describing,
        "last_edit": teacher.quizzes.last_edit(quiz.id),
        "open_gap": st.query_params.get("gap"),
        "media": playback.media(teacher, quiz),
        "time_range": quiz.settings.time_range,
        "gaps": [_gap(quiz, question) for question in questions(quiz)],
        "unanchored": [{"id": gap.id, "answer": gap.answer} for gap in quiz.unanchored],
        "picks": _picks_still_valid(picks, opened, quiz),
        "text_version": text_version,
        "sentences": None if message.get("text_version") == text_version else _sentences(quiz),
    }
    component("editor")(key=key, data=data, on_message_change=lambda: None)
    # An undo or another tab can change what the rest of the page shows.
    if (quiz.settings, quiz.transcript.video) != (opened.settings, opened.transcript.video):
        st.rerun()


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


def _describe_in_background(teacher: Teacher, quiz: Quiz) -> tuple[bool, str]:
    """Whether levels are on their way, and why not if the last attempt failed."""
    if all(gap.estimate for gap in quiz.gaps):
        return False, ""
    work: Future[Quiz] | None
    version, work = st.session_state.get("describing", (None, None))
    if work and not work.done():
        return True, ""
    if work and version == (quiz.id, quiz.revision) and (error := work.exception()):
        return False, explain(error)
    st.session_state.describing = (
        (quiz.id, quiz.revision),
        _describers.submit(teacher.quizzes.describe, quiz.id),
    )
    return True, ""


def _gap(quiz: Quiz, question: Question) -> dict[str, object]:
    gap = question.gap
    rating = rate(quiz, gap)
    accepted = set(map(comparable, question.accepted))
    # Other words matter only to a student who types without hearing the sentence.
    open_ended = not question.options and quiz.settings.purpose != "listening"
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
        "alternatives": [
            word for word in gap.alternatives if open_ended and comparable(word) not in accepted
        ],
        "hint": question.hint,
        "distractors": gap.distractors,
    }


def _sentences(quiz: Quiz) -> list[dict[str, object]]:
    video = quiz.transcript.video
    return [
        {**playback.clip(video, sentence), "text": sentence.text} for sentence in quiz.transcript.sentences
    ]


def _picks_still_valid(picks: Picks, opened: Quiz, quiz: Quiz) -> dict[str, dict[Picker, dict[str, int]]]:
    """The picks were made when the page ran; a sentence corrected since then has none."""
    return {
        sentence.id: {
            picker: {"start": start, "end": end} for picker, (start, end) in picks[sentence.id].items()
        }
        for sentence in quiz.transcript.sentences
        if sentence.id in picks and opened.transcript.sentence(sentence.id).text == sentence.text
    }
