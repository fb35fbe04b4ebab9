"""Choose what the quiz practises, and review its gaps in the transcript."""

from functools import partial

import streamlit as st

from pages.parts import details, giving, left_out, settings
from pages.parts.editor import Picks, editor
from pages.parts.session import open_quiz, signed_in_teacher
from pages.parts.stages import Request
from pages.parts.text import plain, problems_shown

teacher = signed_in_teacher()
quiz = open_quiz(teacher)

with st.container(horizontal=True, vertical_alignment="center", wrap=False):
    details.heading(quiz)
    wants_details = st.button("Video details", icon=":material/tune:")
    wants_giving = st.button("Give to a class", icon=":material/qr_code_2:")
    if st.button("Back to the lesson" if quiz.stages else "Make it a lesson", icon=":material/auto_stories:"):
        Request(partial(teacher.lessons.make, quiz.id), "Planning the lesson…").send()
        st.switch_page("pages/lesson.py", query_params={"quiz": quiz.id})
    if st.button("Export", type="primary", icon=":material/download:"):
        st.switch_page("pages/export.py", query_params={"quiz": quiz.id})

controls = st.container(horizontal=True, vertical_alignment="bottom")
# Everything that comes and goes is in this one container, so that the editor never moves or restarts.
with st.container():
    quiz = settings.apply_changes(teacher, quiz)
    with controls:
        settings.class_controls(quiz.settings)
        settings.form_control(quiz.settings)
        settings.focus_control(teacher, quiz)
        st.button(
            "Suggest again" if quiz.gaps else "Suggest gaps",
            type="secondary" if quiz.gaps else "primary",
            icon=":material/refresh:",
            help="Fills the quiz up again. What you accepted, added or rejected stays as it is.",
            on_click=settings.ask,
        )
        with st.popover("More"):
            wants_picks = st.toggle("Show ideas for gaps")
            st.caption("Underlines the best word to blank in every sentence, to help you find more gaps.")
    if quiz.open_stage:
        st.caption(plain(f"These are the gaps of the lesson’s part “{quiz.open_stage.heading}”."))
    settings.focus_summary(quiz.settings)
    details.source_notes(quiz)
    quiz = left_out.show(teacher, quiz)
    if warning := teacher.learning.warning():
        st.warning(plain(warning), icon=":material/warning:")
    if quiz.notice:
        st.info(plain(quiz.notice), icon=":material/info:")
    picks: Picks = {}
    if wants_picks:
        with problems_shown(), st.spinner("Looking through every sentence…"):
            picks = teacher.quizzes.picks(quiz)

editor(teacher, quiz, picks)
if wants_details:
    details.details_dialog(teacher, quiz)
elif wants_giving:
    giving.give_dialog(teacher, quiz.id)
