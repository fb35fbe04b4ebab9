"""The addresses by which this tab's scripts reach the teacher's routes."""

import streamlit as st

from qgen_core.records import Quiz
from qgen_core.services import Teacher
from qgen_core.web import playback
from qgen_core.web.teachers import tickets


def editing(teacher: Teacher, quiz_id: str) -> str:
    return _address(teacher, "edit", quiz_id)


def backups(teacher: Teacher) -> str:
    return _address(teacher, "back up", tickets.LIBRARY)


def media(teacher: Teacher, quiz: Quiz) -> dict[str, str]:
    video = quiz.transcript.video
    # The id makes a new recording a new address.
    return playback.media(video, f"{_address(teacher, 'play', quiz.id)}/{video.recording_id}")


def _address(teacher: Teacher, use: tickets.Use, quiz_id: str) -> str:
    held, key = st.session_state.setdefault("tickets", {}), (teacher.owner, use, quiz_id)
    if key not in held:
        held[key] = tickets.issue(teacher, use, quiz_id)
    return held[key].address
