"""What QGen has learnt from this teacher, and the ways to teach it more or take it back."""

import streamlit as st

from pages.parts import charts, jobs
from pages.parts.session import signed_in_teacher
from pages.parts.text import PURPOSE_NAMES, local_time, plain, problems_shown
from qgen_core.records import LEVELS, PURPOSES
from qgen_core.services import Teacher
from qgen_core.wording import counted


def bullets(lines: tuple[str, ...]) -> None:
    st.markdown("\n".join(f"- {plain(line)}" for line in lines))


def retraining(teacher: Teacher) -> None:
    job = next(iter(teacher.jobs.recent("retrain")), None)
    if job and job.active:
        jobs.watch(teacher, job.id, "Learning from your choices")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Retrain", type="primary", icon=":material/model_training:"):
            with problems_shown():
                teacher.learning.retrain()
                st.rerun()
        if teacher.learning.paused():
            st.caption(
                "Since you went back, QGen has stopped retraining by itself. Retrain starts that again."
            )
        else:
            st.caption("QGen also retrains by itself when you export a quiz that you have reviewed.")
    if job and job.state != "cancelled":
        outcome = "finished" if job.state == "done" else "failed"
        show = st.info if job.state == "done" else st.error
        show(plain(job.message), title=f"Retraining {outcome} ({plain(local_time(job.created_at))})")


def share_kept(teacher: Teacher) -> None:
    st.header("Suggestions that you kept", anchor=False)
    quizzes = teacher.learning.kept()
    if not quizzes:
        st.write(
            "Accept or reject some suggestions, and the share that you kept will be drawn here, quiz by quiz."
        )
        return
    summary = (
        f"In your latest quiz you kept {quizzes[-1].kept} of the {quizzes[-1].reviewed} that you reviewed."
    )
    st.write(summary)
    titles = [f"{quiz.title}, {local_time(quiz.when)}" for quiz in quizzes]
    charts.show(charts.share_kept(titles, [quiz.share for quiz in quizzes]), summary)


def versions(teacher: Teacher) -> None:
    st.header("What has changed", anchor=False)
    history = teacher.learning.versions()
    if not any(version.live for version in history):
        st.write("QGen is suggesting gaps as it did when new. Your own versions will be listed here.")
    for version in history:
        status = " · in use" if version.live else " · damaged" if version.damaged else ""
        with st.expander(f"Version {version.number}{status}", expanded=version.live):
            st.caption(
                f"{local_time(version.created_at)} · learnt from {counted(version.pair_count, 'sentence')}"
            )
            bullets(version.changes)
            if not version.live and not version.damaged:
                roll_back = teacher.learning.roll_back
                st.button(f"Roll back to version {version.number}", on_click=roll_back, args=[version.number])
    if any(version.live for version in history):
        st.button(
            "Reset to QGen as new", on_click=teacher.learning.reset, help="Your versions stay in this list."
        )


def worksheets(teacher: Teacher) -> None:
    st.header("Teach it from old worksheets", anchor=False)
    with st.form("worksheets", border=False, clear_on_submit=True):
        text = st.text_area(
            "Text with each gap between stars", placeholder="She *gave up* smoking *in* March."
        )
        files = st.file_uploader(
            "Or files: starred text or Word, QGen’s CSV, JSONL", accept_multiple_files=True
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            purpose = st.selectbox("They practise", PURPOSES, index=1, format_func=PURPOSE_NAMES.__getitem__)
            level = st.selectbox("Class level", [None, *LEVELS], format_func=lambda level: level or "Any")
            submitted = st.form_submit_button("Add")
    sheets = [(file.getvalue(), file.name) for file in files]
    if text.strip() or not sheets:
        sheets.append((text.encode(), "Pasted worksheet"))
    for data, name in sheets if submitted else ():
        with problems_shown(), st.spinner("Reading…"):
            added = teacher.learning.import_pairs(data, name, purpose, level)
            st.success(
                plain(f"Added {counted(added, 'sentence')} from “{name}”. Press Retrain to learn from them.")
            )


@st.dialog("Delete these examples?")
def forget(teacher: Teacher, set_id: str | None, what: str) -> None:
    st.markdown(plain(f"QGen will not learn from {what} again. Your quizzes stay as they are."))
    if st.button("Delete the examples", type="primary"):
        teacher.learning.forget(set_id)
        st.rerun()


def examples(teacher: Teacher) -> None:
    st.header("What it learns from", anchor=False)
    example_sets = {examples.id: examples for examples in teacher.learning.example_sets()}
    if not example_sets:
        st.write("Nothing yet. Each gap that you accept, add, move or reject becomes an example.")
        return
    total = sum(examples.pair_count for examples in example_sets.values())
    st.write(f"{counted(total, 'example')} from your reviews and worksheets.")
    names = {
        key: f"{each.title} ({counted(each.pair_count, 'example')})" for key, each in example_sets.items()
    }
    chosen = st.selectbox("Quiz or worksheet", names, format_func=names.__getitem__)
    with st.container(horizontal=True):
        if st.button("Delete its examples"):
            forget(teacher, chosen, f"“{example_sets[chosen].title}”")
        if st.button("Delete all"):
            forget(teacher, None, "any of your earlier reviews and worksheets")
    st.download_button(
        "Download all examples (JSONL)",
        teacher.learning.export_pairs,
        "qgen-examples.jsonl",
        "application/jsonl",
        icon=":material/download:",
        on_click="ignore",
    )


teacher = signed_in_teacher()
with st.container(gap=None):
    st.title("Your style", anchor=False)
    st.write(
        "QGen learns which gaps you like, and how hard you think they are, from the choices that you make."
    )
with st.container():
    if warning := teacher.learning.warning():
        st.warning(plain(warning), icon=":material/warning:")
    retraining(teacher)
for pair in ((share_kept, versions), (worksheets, examples)):
    for column, section in zip(st.columns(2, border=True), pair, strict=True):
        with column:
            section(teacher)
