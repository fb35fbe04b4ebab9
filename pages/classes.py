"""The teacher's classes: what each was given, what is due for revision, and who is in it."""

import streamlit as st

from pages.parts import giving, students
from pages.parts.session import review, signed_in_teacher
from pages.parts.text import LEVEL_NAMES, local_time, plain, problems_shown
from qgen_core.classes.records import SchoolClass
from qgen_core.records import LEVELS
from qgen_core.services import Teacher

PAGE_SIZE = 8


@st.dialog("New class")
def add_class(teacher: Teacher) -> None:
    with st.form("class", border=False), problems_shown():
        fields = giving.class_fields()
        if st.form_submit_button("Make the class", type="primary"):
            st.session_state.open_class = teacher.classes.add(*fields).id
            st.rerun()


@st.dialog("Change the class")
def change(teacher: Teacher, school_class: SchoolClass) -> None:
    with st.form("change", border=False), problems_shown():
        name = st.text_input("Name of the class", school_class.name)
        level = st.selectbox("Level", LEVELS, LEVELS.index(school_class.level), LEVEL_NAMES.__getitem__)
        self_join = st.checkbox("Students can add their own nicknames", school_class.self_join)
        if st.form_submit_button("Save", type="primary"):
            teacher.classes.change(school_class.id, name, level, self_join)
            st.rerun()


@st.dialog("Delete this class?")
def delete(teacher: Teacher, school_class: SchoolClass) -> None:
    st.markdown(
        plain(f"“{school_class.name}”, its students and all their answers will be deleted. ")
        + " No backup brings them back. Only the counts of right and wrong stay, without names."
    )
    if st.button("Delete the class", type="primary"):
        teacher.classes.delete(school_class.id)
        st.rerun()


def exercises(teacher: Teacher, school_class: SchoolClass) -> None:
    given = [each for each in teacher.assignments.all() if each.class_id == school_class.id]
    st.header("Exercises", anchor=False)
    if st.button("Give a quiz", type="secondary" if given else "primary", icon=":material/qr_code_2:"):
        giving.give_dialog(teacher, class_id=school_class.id)
    rows, pages = st.container(), -(-len(given) // PAGE_SIZE)
    page = st.pagination(pages) if pages > 1 else 1
    for each in given[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
        facts = [giving.MODE_NAMES[each.mode], "Closed" if each.closed else "Open", local_time(each.given_at)]
        with rows.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
            with st.container(gap=None):
                st.markdown(f"**{plain(each.title)}**")
                st.caption(" · ".join(facts))
            if st.button("Results", key=f"results-{each.id}"):
                giving.show_results(each.id)


def revision(teacher: Teacher, school_class: SchoolClass) -> None:
    st.header("Revision", anchor=False)
    words = teacher.revision.due_words(school_class.id)
    st.markdown(
        plain(f"Due by next week: {', '.join(words)}.") if words else "What the class misses comes back here."
    )
    if st.button("Make the revision quiz", disabled=not words, icon=":material/history_edu:"):
        with problems_shown(), st.spinner("Finding sentences…"):
            review(teacher.revision.make_quiz(school_class.id).id)


teacher = signed_in_teacher()
classes = {each.id: each for each in teacher.classes.all()}
st.title("Classes", anchor=False)
if not classes:
    st.write(
        "Give a quiz to a class, and see what they missed. A class is a name, a level and some nicknames."
    )
with st.container(horizontal=True, vertical_alignment="center"):
    if classes:
        last = st.session_state.get("open_class")
        st.session_state.open_class = last if last in classes else next(iter(classes))
        st.session_state.class_pills = st.session_state.open_class
        st.pills(
            "Class",
            classes,
            format_func=lambda id: plain(f"{classes[id].name} · {classes[id].level}"),
            key="class_pills",
            required=True,
            label_visibility="collapsed",
            on_change=lambda: st.session_state.update(open_class=st.session_state.class_pills),
        )
    if st.button("New class", type="secondary" if classes else "primary", icon=":material/add:"):
        add_class(teacher)
    actions = {"Change the class": change, "Delete the class": delete}
    if classes and (chosen := st.menu_button("More", list(actions))):
        actions[chosen](teacher, classes[st.session_state.open_class])
if classes:
    school_class = classes[st.session_state.open_class]
    work, people = st.columns([3, 2], gap="medium")
    with work:
        exercises(teacher, school_class)
    with people:
        with st.container(border=True):
            revision(teacher, school_class)
        with st.container(border=True):
            students.roster(teacher, school_class)
