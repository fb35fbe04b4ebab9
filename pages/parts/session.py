"""Who is here, and which quiz they have open."""

from collections.abc import Callable
from functools import partial
from typing import NoReturn

import streamlit as st

from pages.parts.text import plain, problems_shown, show_error
from qgen_core import services
from qgen_core.errors import NotFound, QGenError
from qgen_core.exercise import Exercise
from qgen_core.records import Quiz
from qgen_core.services import Teacher, school
from qgen_core.services.sign_ins import SignedInTeacher
from qgen_core.web.teachers import browsers


def signed_in_teacher() -> Teacher:
    """The gate, and every page's only way to its data."""
    if not school.enabled():
        return services.teacher()
    if not st.user.get("is_logged_in"):
        _ask_to_sign_in("Sign in with your school account to reach your quizzes.")
    try:
        teacher = SignedInTeacher(st.user.to_dict())
    except QGenError as error:
        _account(st.logout)
        show_error(error)
        st.stop()
    if not teacher.is_signed_in():
        _ask_to_sign_in("Your sign-in has ended. Sign in again to carry on where you were.")
    browsers.remember(st.context.cookies, teacher)
    _account(partial(_sign_out, teacher))
    _leave_when_signed_out(teacher)
    return teacher


def open_quiz(teacher: Teacher) -> Quiz:
    """The quiz in the address; or else the one last open in this tab, or last changed."""
    quiz_id = st.query_params.get("quiz") or st.session_state.get("open_quiz")
    quiz_id = quiz_id or next((summary.id for summary in teacher.quizzes.library()), None)
    if not quiz_id:
        _no_quiz("No quiz yet", "Bring a video, or try a sample, and your quiz will be here.")
    try:
        quiz = teacher.quizzes.get(quiz_id)
    except NotFound as error:
        st.session_state.open_quiz = None
        _no_quiz("This quiz is not here", str(error))
    st.session_state.open_quiz = quiz.id
    if "quiz" not in st.query_params:
        st.query_params["quiz"] = quiz.id
    return quiz


def finished_quiz(teacher: Teacher) -> Quiz:
    """The open quiz with all its levels and answers worked out, for a page that only shows it."""
    quiz = open_quiz(teacher)
    with st.container():
        if not quiz.is_described:
            with problems_shown(), st.spinner("Working out levels and answers…"):
                quiz = teacher.quizzes.describe(quiz.id)
    _follow_other_tabs(teacher, quiz.id, quiz.revision)
    return quiz


def stop_without_gaps(exercise: Exercise) -> None:
    if not exercise.items:
        st.info("This quiz has no gaps yet.")
        st.page_link("pages/review.py", label="Choose its gaps", icon=":material/edit_note:")
        st.stop()


def review(quiz_id: str, **also: str) -> NoReturn:
    st.switch_page("pages/review.py", query_params={"quiz": quiz_id, **also})


def _ask_to_sign_in(advice: str) -> NoReturn:
    st.title("Welcome to QGen")
    st.write(advice)
    st.button("Sign in", type="primary", on_click=st.login)
    st.stop()


def _account(sign_out: Callable[[], None]) -> None:
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        st.text(st.user.get("email", ""))
        st.button("Sign out", type="tertiary", on_click=sign_out)


def _sign_out(teacher: SignedInTeacher) -> None:
    teacher.sign_out()
    st.logout()


@st.fragment(run_every=5)
def _leave_when_signed_out(teacher: SignedInTeacher) -> None:
    if not teacher.is_signed_in():
        st.rerun()


@st.fragment(run_every=3)
def _follow_other_tabs(teacher: Teacher, quiz_id: str, revision: int) -> None:
    if teacher.quizzes.revision(quiz_id) != revision:
        st.rerun()


def _no_quiz(title: str, advice: str) -> NoReturn:
    st.title(title, anchor=False)
    st.markdown(plain(advice))
    st.page_link("pages/new_quiz.py", label="Make a quiz", icon=":material/add_circle:")
    st.page_link("pages/library.py", label="Open the library", icon=":material/folder_open:")
    st.stop()
