"""A class's list of students, and what the teacher can do with each."""

import streamlit as st

from pages.parts import room
from pages.parts.templates import render
from pages.parts.text import plain, problems_shown
from qgen_core.classes.records import SchoolClass, Student
from qgen_core.exercise import Version
from qgen_core.services import Teacher, school

_VERSION_NAMES: dict[Version | None, str] = {
    None: "As you set each quiz",
    "support": "Support: with options",
    "core": "Core: with cues",
    "challenge": "Challenge: with neither",
}


def roster(teacher: Teacher, school_class: SchoolClass) -> None:
    students = teacher.classes.students(school_class.id)
    st.header(f"Students ({len(students)})", anchor=False)
    if school_class.self_join:
        st.caption("Students can add their own nicknames.")
    with st.container(horizontal=True):
        if st.button("Add students"):
            _add(teacher, school_class)
        if st.button("Personal links", disabled=not students):
            _all_links(teacher, school_class)
    actions = {
        "Rename, or set the version": _change,
        "Personal link": _link,
        "Merge": _merge,
        "Remove": _remove,
    }
    with st.container(horizontal=True, gap="xsmall"):
        for student in students:
            label = plain(student.nickname) + (f" :gray[· {student.version}]" if student.version else "")
            if chosen := st.menu_button(label, list(actions), key=f"student-{student.id}"):
                actions[chosen](teacher, school_class.id, student)


@st.dialog("Add students")
def _add(teacher: Teacher, school_class: SchoolClass) -> None:
    with st.form("add", border=False), problems_shown():
        nicknames = st.text_area("Nicknames, one on each line", height=200)
        if st.form_submit_button("Add", type="primary"):
            teacher.classes.add_students(school_class.id, nicknames)
            st.rerun()


@st.dialog("Personal links", width="medium")
def _all_links(teacher: Teacher, school_class: SchoolClass) -> None:
    st.write(
        "Each opens one student’s work and their missed words, on any device. Print them and cut them up."
    )
    if room.link(""):
        students = teacher.classes.students(school_class.id)
        cards = [
            (each.nickname, room.link(each.link), room.qr_code(room.link(each.link))) for each in students
        ]
        page = render("personal_links.html", title=school_class.name, cards=cards)
        st.download_button(
            "Download the page to print", page, "personal-links.html", "text/html", type="primary"
        )
        if not school.enabled():
            st.caption("They work while this computer is open to the room, and keeps the same address.")
    else:
        room.controls()
    st.divider()
    st.write(
        "Has the class changed devices, or this computer its network? Free the names to be chosen again."
    )
    if st.button("Free all the names"):
        teacher.classes.free_names(school_class.id)
        st.success("The names are free. Work done so far opens only with each personal link.")


@st.dialog("Change this student")
def _change(teacher: Teacher, class_id: str, student: Student) -> None:
    with st.form("change", border=False), problems_shown():
        nickname = st.text_input("Nickname", student.nickname)
        versions = list(_VERSION_NAMES)
        version = st.radio("Version", versions, versions.index(student.version), _VERSION_NAMES.__getitem__)
        st.caption("All versions have the same gaps and numbers. What they have begun stays as it is.")
        if st.form_submit_button("Save", type="primary"):
            teacher.classes.change_student(class_id, student.id, nickname, version)
            st.rerun()


@st.dialog("Personal link")
def _link(teacher: Teacher, class_id: str, student: Student) -> None:
    st.markdown(plain(f"Only for {student.nickname}. Do not show it on the projector."))
    shown = st.container()
    if st.button("Reset it", help="The old link and the old device stop working. The answers stay."):
        teacher.classes.reset_link(class_id, student.id)
        st.success("The old link and device no longer work, and the name is free.")
    code = next(each.link for each in teacher.classes.students(class_id) if each.id == student.id)
    with shown:
        if address := room.link(code):
            st.image(room.qr_code(address), width=240, alt="The link as a QR code")
            st.code(address, None, wrap_lines=True)
        else:
            room.controls()


@st.dialog("Merge two students")
def _merge(teacher: Teacher, class_id: str, student: Student) -> None:
    others = {each.id: each.nickname for each in teacher.classes.students(class_id) if each.id != student.id}
    with st.form("merge", border=False), problems_shown():
        into = st.selectbox(plain(f"{student.nickname} is really"), others, None, others.__getitem__)
        st.caption("The answers move to that name, and this one goes.")
        if st.form_submit_button("Merge", type="primary") and into:
            teacher.classes.merge(class_id, student.id, into)
            st.rerun()


@st.dialog("Remove this student?")
def _remove(teacher: Teacher, class_id: str, student: Student) -> None:
    st.markdown(
        plain(f"{student.nickname} and all their answers will be deleted. No backup brings them back.")
    )
    if st.button("Remove the student", type="primary"):
        teacher.classes.remove_student(class_id, student.id)
        st.rerun()
