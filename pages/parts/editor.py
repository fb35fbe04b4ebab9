"""Puts the transcript editor on the page. It saves through qgen_core/web/teachers/edits.py."""

import streamlit as st

from pages.parts import addresses
from pages.parts.components import component
from qgen_core.records import Picker, Quiz, Span
from qgen_core.services import Teacher
from qgen_core.web.teachers.editor_view import page_version

Picks = dict[str, dict[Picker, Span]]


def editor(teacher: Teacher, quiz: Quiz, picks: Picks) -> None:
    data = {
        "quiz": quiz.id,
        "revision": quiz.revision,  # a new one makes the editor fetch the quiz at once
        "address": addresses.editing(teacher, quiz.id),
        "page_version": page_version(quiz),
        "open_gap": st.query_params.get("gap"),
        "media": addresses.media(teacher, quiz),
        "time_range": quiz.settings.time_range,
        "picks": {id: {"text": quiz.transcript.sentence(id).text, "spans": picks[id]} for id in picks},
    }
    # The editor triggers `stale` only to have the page run again.
    component("editor")(key=f"editor-{quiz.id}", data=data, on_stale_change=lambda: None)
