"""The dialog that gives a quiz to a class, and the fields of a new class."""

from typing import NoReturn

import streamlit as st

from pages.parts.text import LEVEL_NAMES, problems_shown
from qgen_core.classes.records import Mode
from qgen_core.records import LEVELS, Level
from qgen_core.services import Teacher

MODE_NAMES: dict[Mode, str] = {"practice": "Practice", "test": "Test"}
_MODE_CAPTIONS = ["Marked at once, with the reason and another try", "Marked when they hand it in"]
_NEW_CLASS = ""


def show_results(assignment_id: str, view: str = "Results") -> NoReturn:
    st.switch_page("pages/results.py", query_params={"given": assignment_id, "view": view})


def class_fields(level: Level = "B1") -> tuple[str, Level, str]:
    name = st.text_input("Name of the class", placeholder="7B")
    level = st.selectbox("Level", LEVELS, LEVELS.index(level), format_func=LEVEL_NAMES.__getitem__)
    nicknames = st.text_area(
        "Nicknames, one on each line", placeholder="Leave this empty, and the students type their own."
    )
    return name, level, nicknames


@st.dialog("Give it to a class")
def give_dialog(teacher: Teacher, quiz_id: str = "", class_id: str = "") -> None:
    """It asks for whichever of the two is not known."""
    quizzes = {quiz.id: quiz for quiz in teacher.quizzes.library()}
    names = {each.id: each.name for each in teacher.classes.all()} | {_NEW_CLASS: "A new class…"}
    if not quizzes:
        st.page_link("pages/new_quiz.py", label="Make a quiz first", icon=":material/add_circle:")
        return
    quiz_id = quiz_id or st.selectbox("Quiz", quizzes, format_func=lambda id: quizzes[id].title) or ""
    if not class_id and len(names) > 1:
        class_id = st.selectbox("Class", names, format_func=names.__getitem__) or _NEW_CLASS
    with st.form("give", border=False, enter_to_submit=False), problems_shown():
        new_class = class_fields(teacher.quizzes.get(quiz_id).settings.level) if not class_id else None
        mode = st.radio("As", list(MODE_NAMES), format_func=MODE_NAMES.__getitem__, captions=_MODE_CAPTIONS)
        st.caption("The class gets the quiz as it is now. Later edits do not change it.")
        if st.form_submit_button("Give it", type="primary"):
            with st.spinner("Getting it ready…"):
                teacher.assignments.publishable(quiz_id)  # before a class is made for nothing
                class_id = teacher.classes.add(*new_class).id if new_class else class_id
                given = teacher.assignments.give(quiz_id, class_id, mode)
            show_results(given.id, "Join")
