"""Make the quiz a whole lesson, and edit its parts."""

from functools import partial
from uuid import uuid4

import streamlit as st

from pages.parts import details, giving, stages
from pages.parts.session import finished_quiz, signed_in_teacher
from pages.parts.stages import Request
from pages.parts.text import plain, problems_shown
from qgen_core import exports
from qgen_core.errors import Conflict
from qgen_core.exercise import Exercise, freeze
from qgen_core.records import Quiz
from qgen_core.services import Teacher
from qgen_core.services.lessons import HEADINGS
from qgen_core.wording import clock, counted

PAGES_SHOWN = 3
LONG_VIDEO = 360  # seconds


def invitation(teacher: Teacher, quiz: Quiz) -> None:
    st.markdown(
        "A lesson adds **words to learn** before watching, **sentences to order** at the first viewing, "
        "**listening** and a **language focus**, on both sides of one sheet. "
        "Gaps that you have reviewed stay as they are, and you can undo it."
    )
    make = Request(partial(teacher.lessons.make, quiz.id), "Planning the lesson…")
    st.button("Make it a lesson", type="primary", icon=":material/auto_stories:", on_click=make.send)


def stretch_control(teacher: Teacher, quiz: Quiz) -> None:
    duration, chosen = (
        int(max(sentence.end or 0 for sentence in quiz.transcript.sentences)) + 1,
        quiz.settings.time_range,
    )
    if duration <= LONG_VIDEO and not chosen:
        return
    label = f"Watch {clock(chosen[0])} to {clock(chosen[1])}" if chosen else f"Watch all {clock(duration)}"
    popover = st.popover(plain(label), icon=":material/timer:", key="stretch", on_change="rerun")
    if not popover.open:
        return
    with popover:
        best, shown = teacher.lessons.best_stretch(quiz), chosen or (0, duration)
        times = sorted({*range(0, duration, 5 * (duration // 1200 + 1)), *shown, duration})
        asked = st.select_slider("Part of the video", times, shown, format_func=clock, width=420)
        choices = {"Plan the lesson for this part": None if asked == (0, duration) else asked}
        if best and best != chosen:
            choices[f"Use the best part for this class, {clock(best[0])} to {clock(best[1])}"] = best
        for name, stretch in choices.items():
            plan = Request(partial(teacher.lessons.set_stretch, quiz.id, stretch), "Planning the lesson…")
            st.button(plain(name), on_click=plan.send)


def toolbar(teacher: Teacher, quiz: Quiz) -> None:
    with st.container(horizontal=True):
        headings = {heading: kind for kind, heading in HEADINGS.items()}

        def add() -> None:
            kind = headings[st.session_state["new-part"]]
            Request(partial(teacher.lessons.add, quiz.id, kind), "Planning the part…").send()

        st.menu_button("Add a part", headings, icon=":material/add:", key="new-part", on_click=add)
        if quiz.stages:
            stretch_control(teacher, quiz)
        for last in teacher.quizzes.standing(quiz.id).steps["undo"][:1]:
            undo = Request(partial(undo_edit, teacher, quiz.id, last.key))
            st.button(plain(f"Undo: {last.name}"), icon=":material/undo:", on_click=undo.send)


def undo_edit(teacher: Teacher, quiz_id: str, edit_key: str) -> None:
    """The edit that the button named, and never a later one from another tab."""
    message = {"key": uuid4().hex, "action": "Undo", "edit_key": edit_key}
    [refusal] = teacher.quizzes.receive(quiz_id, message)
    if refusal:
        raise Conflict(refusal)


def preview(quiz: Quiz, exercise: Exercise) -> None:
    for note in exercise.notes:
        st.warning(plain(note), icon=":material/warning:")
    if exercise.items:
        pictures, count = exports.page_pictures(quiz, exports.ExportSetup(), PAGES_SHOWN)
        st.caption(f"{counted(len(exercise.items), 'question')}, on {counted(count, 'page')} with the key.")
        for picture in pictures:
            st.container(border=True).image(picture.decode(), width="stretch")


teacher = signed_in_teacher()
with st.container():
    stages.carry_out_requests()
quiz = finished_quiz(teacher)
with st.container(horizontal=True, vertical_alignment="center", wrap=False):
    details.heading(quiz)
    wants_giving = st.button("Give to a class", icon=":material/qr_code_2:")
    if st.button("Export", type="primary" if quiz.stages else "secondary", icon=":material/download:"):
        st.switch_page("pages/export.py", query_params={"quiz": quiz.id})

exercise = freeze(quiz)
parts, pages = st.columns([1.25, 1], gap="medium")
with parts:
    if not quiz.stages:
        invitation(teacher, quiz)
    toolbar(teacher, quiz)
    for stage in quiz.stages and quiz.lesson:
        part = next((part for part in exercise.parts if part.id == stage.id), None)
        stages.StageEditor(teacher, quiz, stage, part).draw()
with pages, problems_shown():
    preview(quiz, exercise)
if wants_giving:
    giving.give_dialog(teacher, quiz.id)
