"""How the class did: the grid, and each gap with its wrong answers."""

import time
from statistics import fmean

import streamlit as st

from pages.parts.templates import render
from pages.parts.text import local_time, plain
from qgen_core.classes.results import ItemResult, Results
from qgen_core.exports import results as tables
from qgen_core.exports.sheets import csv_text, workbook
from qgen_core.services import Teacher
from qgen_core.services.classes.forecasts import Forecast

_LOOK_SECONDS, _REDRAW_SECONDS = 2, 10
_WRONG_ANSWERS_SHOWN = 4
_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def show(teacher: Teacher, results: Results) -> None:
    forecasts = teacher.forecasts.for_assignment(results)
    if not any(result.attempts for result in results.items):
        _wait_for_answers(teacher, results)
        # Without the words, as this page may be on the projector.
        for item in results.published.as_set.items:
            if item.number in forecasts:
                st.caption(f"Question {item.number}: {forecasts[item.number]} will get this.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        # Off at each visit, as this page may be on the projector.
        names = st.toggle("Show names")
        st.space("stretch")
        _downloads(teacher, results.assignment.id)
    _follow_the_class(teacher, results, time.monotonic(), names)
    if weak := results.weak_points():
        st.markdown(
            "**Weak points:** " + plain(", ".join(f"{name} ({share:.0%} right)" for name, share in weak))
        )
    st.header("Gap by gap", anchor=False)
    if misses := [
        abs(each.right - forecasts[n].right) for each in results.items if (n := each.item.number) in forecasts
    ]:
        st.caption(
            "QGen’s forecasts of how many would get each gap right "
            f"were out by {fmean(misses):.1f} students on average."
        )
    for result in results.items:
        with st.container(border=True, gap="xsmall"):
            _gap(teacher, results, result, forecasts.get(result.item.number), names)


@st.fragment(run_every=_LOOK_SECONDS)
def _wait_for_answers(teacher: Teacher, shown: Results) -> None:
    if teacher.assignments.results(shown.assignment.id) != shown:
        st.rerun()
    st.info("No answers yet. They appear here as they are given.")


@st.fragment(run_every=_LOOK_SECONDS)
def _follow_the_class(teacher: Teacher, shown: Results, shown_at: float, names: bool) -> None:
    """The grid keeps up. The rest takes longer to draw and has buttons, which should not keep moving."""
    latest = teacher.assignments.results(shown.assignment.id)
    if latest != shown and time.monotonic() > shown_at + _REDRAW_SECONDS:
        st.rerun()
    _grid(latest, names)


def _downloads(teacher: Teacher, assignment_id: str) -> None:
    def excel() -> bytes:
        results = teacher.assignments.results(assignment_id)
        sheets = {"Students": tables.by_student, "Gaps": tables.by_question, "Answers": tables.every_answer}
        return workbook({name: table(results) for name, table in sheets.items()})

    def csv() -> bytes:
        answers = tables.every_answer(teacher.assignments.results(assignment_id))
        return csv_text(answers).encode("utf-8-sig")  # Excel needs the mark.

    st.download_button("Excel", excel, "results.xlsx", _EXCEL, icon=":material/download:", on_click="ignore")
    st.download_button("CSV", csv, "results.csv", "text/csv", icon=":material/download:", on_click="ignore")


def _grid(results: Results, names: bool) -> None:
    students = [student for student in results.students if student.id in results.sittings]
    if not names:
        students.sort(key=lambda student: student.id)  # In the list's order, a row would give its name away.
    rows = [
        (student.nickname if names else f"Student {place}", student.id, results.score(student.id))
        for place, student in enumerate(students, 1)
    ]
    st.html(render("grid.html", items=results.items, rows=rows))
    first_tries = " First tries count." if results.assignment.mode == "practice" else ""
    st.caption(f"✓ right · ≈ misspelt · ✗ wrong. Point at a cell to see the answer.{first_tries}")
    if names and (absent := [each.nickname for each in results.students if each not in students]):
        st.caption(plain(f"No answers yet: {', '.join(absent)}."))


def _gap(
    teacher: Teacher, results: Results, result: ItemResult, forecast: Forecast | None, names: bool
) -> None:
    item, given = result.item, results.assignment
    answer = f"**{plain(item.answer)}**" if item.answer else ""
    after = " " * item.after.startswith(" ") + plain(item.after)
    st.markdown(f"{item.number}\\. {plain(item.before)} {answer}{after}")
    if not item.accepted:
        for student in results.students if names else sorted(results.students, key=lambda each: each.id):
            if written := result.answers.get(student.id):
                st.text(f"{student.nickname}: {written.text}" if names else written.text)
        return
    facts = [
        f"{result.share:.0%} right ({result.right} of {result.attempts})" if result.share is not None else "",
        f"QGen expected about {forecast.right}" if forecast else "",
        item.level and f"predicted {item.level}",
        item.practises,
    ]
    st.caption(plain(" · ".join(filter(None, facts))))
    wrong, accepted = result.wrong_answers, [each for each in given.accepted if each.number == item.number]
    with st.container(horizontal=True, gap="xsmall"):
        for text, count in wrong if names else wrong[:_WRONG_ANSWERS_SHOWN]:
            label = plain(f"{text} ×{count}") + (" :gray[· spelling]" if result.is_near_miss(text) else "")
            if st.menu_button(label, ["Accept this answer"], key=f"wrong-{item.number}-{text}"):
                joined = teacher.assignments.accept(given.id, item.number, text)
                in_key = "It is in the quiz’s key too." if joined else "The quiz no longer has this gap."
                st.toast(plain(f"“{text}” is now right for everyone. {in_key}"))
                st.rerun()
        for entry in accepted:
            label, when = plain(f"✓ {entry.answer}"), f"You accepted this on {local_time(entry.accepted_at)}."
            if st.menu_button(
                label, ["Take it back"], key=f"accepted-{item.number}-{entry.answer}", help=when
            ):
                teacher.assignments.take_back(given.id, entry)
                st.rerun()
