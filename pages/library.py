"""Every saved quiz, and the backup of them all."""

import streamlit as st

from pages.parts import addresses, giving, transcriptions
from pages.parts.components import component
from pages.parts.session import review, signed_in_teacher
from pages.parts.text import PURPOSE_NAMES, local_time, plain, problems_shown
from qgen_core.services import Teacher, edits, school
from qgen_core.store.quizzes import Summary
from qgen_core.wording import counted, has_words

PAGE_SIZE = 20


@st.dialog("Rename the quiz")
def rename(teacher: Teacher, quiz: Summary) -> None:
    with st.form("rename", border=False), problems_shown():
        title = st.text_input("Title", quiz.title, required=True)
        if st.form_submit_button("Rename", type="primary"):
            teacher.quizzes.edit(quiz.id, edits.SetDetails(title=title))
            st.rerun()


def copy(teacher: Teacher, quiz: Summary) -> None:
    teacher.quizzes.copy(quiz.id)
    st.rerun()


@st.dialog("Give a colleague a copy")
def hand_over(teacher: Teacher, quiz: Summary) -> None:
    with st.form("hand_over", border=False), problems_shown():
        address = st.text_input("The address they sign in with", type="email", required=True)
        if st.form_submit_button("Give a copy", type="primary"):
            teacher.quizzes.hand_to(quiz.id, address)
            st.success(plain(f"“{quiz.title}” is now in the library of {address}."))


@st.dialog("Delete this quiz?")
def delete(teacher: Teacher, quiz: Summary) -> None:
    st.markdown(plain(f"“{quiz.title}” will be deleted for good. What QGen learnt from it stays."))
    if st.button("Delete the quiz", type="primary"):
        teacher.quizzes.delete(quiz.id)
        st.session_state.open_quiz = None
        st.rerun()


def give(teacher: Teacher, quiz: Summary) -> None:
    giving.give_dialog(teacher, quiz.id)


def row(teacher: Teacher, quiz: Summary, class_names: list[str]) -> None:
    actions = {
        "Give to a class": give,
        "Rename": rename,
        "Make a copy": copy,
        "Give a colleague a copy": hand_over,
        "Delete": delete,
    }
    offered = [name for name, action in actions.items() if action is not hand_over or school.enabled()]
    facts = [
        PURPOSE_NAMES[quiz.purpose],
        quiz.level,
        counted(quiz.gap_count, "gap"),
        local_time(quiz.updated_at),
        *map(plain, class_names),
    ]
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            st.markdown(f"**{plain(quiz.title)}**")
            st.caption(" · ".join(facts))
        if st.button("Open", key=f"open-{quiz.id}"):
            review(quiz.id)
        if chosen := st.menu_button("More", offered, key=f"more-{quiz.id}"):
            actions[chosen](teacher, quiz)


def shelf(teacher: Teacher) -> None:
    quizzes = teacher.quizzes.library()
    if not quizzes:
        st.write("Nothing here yet. Every quiz that you make is saved here as you work.")
        st.page_link("pages/new_quiz.py", label="Make a quiz", icon=":material/add_circle:")
        return
    query = st.text_input("Search by title", type="search", live=True)
    given = {each.name: quiz_ids for each, quiz_ids in teacher.classes.quiz_ids().items() if quiz_ids}
    only = st.pills("Only one class’s", given, format_func=plain) if given else None
    found = [
        quiz for quiz in quizzes if has_words(quiz.title, query) and (not only or quiz.id in given[only])
    ]
    if not found:
        st.write("No title has those words.")
    rows, pages = st.container(), -(-len(found) // PAGE_SIZE)
    page = st.pagination(pages) if pages > 1 else 1
    with rows:
        for quiz in found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
            row(teacher, quiz, [name for name in given if quiz.id in given[name]])


teacher = signed_in_teacher()
st.title("Library", anchor=False)
quizzes, safety = st.columns([2, 1], gap="medium")
with quizzes:
    transcriptions.show(teacher)
    shelf(teacher)
with safety.container(border=True):
    # It triggers `restored` only to have the page run again.
    component("backup")(
        key="backup", data={"address": addresses.backups(teacher)}, on_restored_change=lambda: None
    )
