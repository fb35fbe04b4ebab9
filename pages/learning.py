"""What QGen has learnt from this teacher, and the ways to teach it more or take it back."""

import streamlit as st

from pages.parts import charts, jobs, previews
from pages.parts.session import signed_in_teacher
from pages.parts.text import PURPOSE_NAMES, local_time, plain, problems_shown
from qgen_core.records import LEVELS, PURPOSES, Level, Pair, Purpose
from qgen_core.services import Teacher, worksheets
from qgen_core.wording import counted

read_worksheet = st.cache_resource(max_entries=16, ttl=600, show_spinner="Reading…")(worksheets.read)


def bullets(lines: tuple[str, ...]) -> None:
    st.markdown("\n".join(f"- {plain(line)}" for line in lines))


def retraining(teacher: Teacher) -> None:
    job = next(iter(teacher.jobs.recent("retrain")), None)
    if job and job.active:
        jobs.watch(teacher, job.id, "Learning from your choices")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Learn now", type="primary", icon=":material/model_training:"):
            with problems_shown():
                teacher.learning.retrain()
                st.rerun()
        if teacher.learning.paused():
            st.caption(
                "Since you went back, QGen has stopped learning by itself. “Learn now” starts that again."
            )
        else:
            st.caption(
                "QGen also learns by itself when you export a reviewed quiz, or a class’s results are in."
            )
    if job and job.state != "cancelled":
        outcome = "finished" if job.state == "done" else "failed"
        show = st.info if job.state == "done" else st.error
        show(plain(job.message), title=f"Learning {outcome} ({plain(local_time(job.created_at))})")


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
                st.button(f"Go back to version {version.number}", on_click=roll_back, args=[version.number])
    if any(version.live for version in history):
        st.button(
            "Reset to QGen as new", on_click=teacher.learning.reset, help="Your versions stay in this list."
        )


def old_worksheets(teacher: Teacher) -> None:
    st.header("Teach it from old worksheets", anchor=False)
    round_key = st.session_state.get("worksheets_added", 0)  # a new one empties the boxes
    text = st.text_area(
        "Text with each gap between stars, or with blanks and an answer key",
        placeholder="She *gave up* smoking *in* March.",
        key=f"sheet-{round_key}",
    )
    files = st.file_uploader(
        "Or files: Word, PDF, text, or what QGen exported",
        accept_multiple_files=True,
        key=f"sheets-{round_key}",
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        purpose = st.selectbox("They practise", PURPOSES, index=1, format_func=PURPOSE_NAMES.__getitem__)
        level = st.selectbox("Class level", [None, *LEVELS], format_func=lambda level: level or "Any")
        asked = st.button("Find the gaps")
    sheets = [(file.getvalue(), file.name) for file in files]
    sheets += filter(None, [st.session_state.get("offered_worksheet")])
    if text.strip() or (asked and not sheets):
        sheets.append((text.encode(), "Pasted worksheet"))
    found = [
        (gaps_found(*sheet, purpose, level, f"{round_key}-{n}"), sheet[1]) for n, sheet in enumerate(sheets)
    ]
    with st.container(horizontal=True):
        if any(pairs for pairs, _ in found) and st.button("Learn from these gaps", type="primary"):
            with problems_shown():
                added = sum(teacher.learning.add_pairs(pairs, name) for pairs, name in found)
                teacher.learning.retrain()
                st.session_state.worksheet_news = f"Added {counted(added, 'sentence')}."
                clear_worksheets()
                st.rerun()
        if sheets:
            st.button("Clear", on_click=clear_worksheets)
    if news := st.session_state.pop("worksheet_news", None):
        st.toast(news, icon=":material/check_circle:")


def gaps_found(data: bytes, name: str, purpose: Purpose, level: Level | None, key: str) -> list[Pair]:
    encoding = previews.encoding_choice(data, name, f"{key}-{name}")
    with problems_shown():
        pairs, notes = read_worksheet(data, name, purpose, level, encoding)
        gaps = counted(sum(len(pair.gaps) for pair in pairs), "gap")
        st.caption(plain(f"“{name}”: {gaps} in {counted(len(pairs), 'sentence')}. Are these the right ones?"))
        previews.gaps(pairs)
        for note in notes:
            st.warning(plain(note), icon=":material/warning:")
        return pairs
    return []


def clear_worksheets() -> None:
    st.session_state.offered_worksheet = None
    st.session_state.worksheets_added = st.session_state.get("worksheets_added", 0) + 1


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
        "Download all examples",
        teacher.learning.export_pairs,
        "qgen-examples.jsonl",
        "application/jsonl",
        icon=":material/download:",
        help="A file that another copy of QGen can learn from.",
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
for pair in ((share_kept, versions), (old_worksheets, examples)):
    for column, section in zip(st.columns(2, border=True), pair, strict=True):
        with column:
            section(teacher)
