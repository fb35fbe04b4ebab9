"""One quiz as given to one class: its link for the projector, its results, and answers from elsewhere."""

import streamlit as st

from pages.parts import giving, room
from pages.parts import results as report
from pages.parts.session import signed_in_teacher
from pages.parts.text import plain, problems_shown
from qgen_core.classes.codes import in_groups
from qgen_core.classes.results import Results
from qgen_core.errors import NotFound
from qgen_core.services import Teacher, school
from qgen_core.services.classes.entering import Entered
from qgen_core.web import students

VIEWS = ["Join", "Results", "Add answers"]


@st.fragment(run_every=2)
def arrivals(teacher: Teacher, assignment_id: str, address_shown: str) -> None:
    results = teacher.assignments.results(assignment_id)
    if room.link(results.assignment.link) != address_shown:  # The room has closed.
        st.rerun()
    finished = sum(sitting.handed_in for sitting in results.sittings.values())
    handed_in = f", and {finished} handed in" if results.assignment.mode == "test" else ""
    st.subheader(f"{len(results.sittings)} of {len(results.students)} started{handed_in}", anchor=False)


def join(teacher: Teacher, results: Results) -> None:
    given = results.assignment
    if given.closed:
        st.info("This exercise is closed. Open it again to take more answers.")
        return
    code, words = st.columns([2, 3], gap="large", vertical_alignment="center")
    if address := room.link(given.link):
        code.image(room.qr_code(address), width="stretch", alt="The link as a QR code")
        words.header("Scan the code, or type:", anchor=False)
        words.container(key="class-link").code(address, None, wrap_lines=True)
        with words:
            arrivals(teacher, given.id, address)
    with words if address else code:
        room.controls()
        if not school.enabled():
            st.markdown(
                f"[Open the students’ page on this computer](.{students.PREFIX}/{in_groups(given.link)})"
            )


def add_answers(teacher: Teacher, results: Results) -> None:
    given = results.assignment
    codes, sheet = st.columns(2, gap="medium", border=True)
    with codes:
        st.header("Hand-in codes", anchor=False)
        st.write("With no shared network, send the class the practice page. It ends in a code for you.")
        st.download_button(
            "Download the practice page",
            lambda: teacher.assignments.practice_page(given.id),
            "practice.html",
            "text/html",
            on_click="ignore",
        )
        with st.form("codes", border=False), problems_shown():
            pasted = st.text_area(
                "Names and codes, one on each line", placeholder="Ana: 7K3M9-QX24F", height=160
            )
            if st.form_submit_button("Add the codes", type="primary") and pasted.strip():
                tell(teacher, teacher.assignments.add_codes(given.id, pasted))
    with sheet:
        st.header("A spreadsheet", anchor=False)
        st.write("For answers on paper. Give it the columns student, number and answer; or student, 1, 2, 3…")
        with st.form("sheet", border=False), problems_shown():
            file = st.file_uploader("A CSV or Excel file")
            if st.form_submit_button("Add its answers", type="primary") and file:
                tell(teacher, teacher.assignments.add_sheet(given.id, file.getvalue(), file.name))
        label = "Or count hands in Present"
        st.page_link(
            "pages/present.py", label=label, query_params={"quiz": given.quiz_id}, icon=":material/pan_tool:"
        )


def set_closed(teacher: Teacher, assignment_id: str, closed: bool) -> None:
    teacher.assignments.set_closed(assignment_id, closed)
    if closed:
        teacher.learning.retrain_if_new()


def tell(teacher: Teacher, entered: Entered) -> None:
    if entered.students:
        teacher.learning.retrain_if_new()
        st.success(plain(str(entered)))
    for note in entered.notes:
        st.warning(plain(note))
    if entered.refused:
        st.error("These were not added. The name or code is mistyped, or the page had other questions.")
        st.code("\n".join(entered.refused), None)


@st.dialog("Delete these results?")
def delete(teacher: Teacher, assignment_id: str) -> None:
    st.write("The link stops working, and every answer to this exercise is deleted. The quiz stays.")
    if st.button("Delete the results", type="primary"):
        teacher.assignments.delete(assignment_id)
        st.switch_page("pages/classes.py")


teacher = signed_in_teacher()
try:
    results = teacher.assignments.results(st.query_params.get("given", ""))
except NotFound:
    st.switch_page("pages/classes.py")
given = results.assignment
school_class = teacher.classes.get(given.class_id)
st.session_state.open_class = school_class.id

with st.container(horizontal=True, vertical_alignment="center"):
    with st.container(gap=None):
        st.title(plain(results.published.as_set.title), anchor=False)
        st.caption(
            plain(f"{school_class.name} · {giving.MODE_NAMES[given.mode]}" + " · Closed" * given.closed)
        )
    view = st.segmented_control(
        "Show",
        VIEWS,
        default="Results",
        key="view",
        bind="query-params",
        required=True,
        label_visibility="collapsed",
    )
    st.button(
        "Take answers again" if given.closed else "Stop taking answers",
        help="A closed exercise takes no more answers, and shows the students the key.",
        on_click=set_closed,
        args=(teacher, given.id, not given.closed),
    )
    if st.menu_button("More", ["Delete these results"]):
        delete(teacher, given.id)

with st.container():
    if view == "Join":
        join(teacher, results)
    elif view == "Results":
        report.show(teacher, results)
    else:
        add_answers(teacher, results)
