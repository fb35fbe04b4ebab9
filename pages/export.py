"""Take the quiz into the classroom: as paper, a web page, a spreadsheet or another tool's file."""

import streamlit as st

from pages.parts import details, settings
from pages.parts.session import finished_quiz, signed_in_teacher, stop_without_gaps
from pages.parts.text import plain
from qgen_core.answers.questions import BLANK, instructions, questions, word_bank
from qgen_core.exports import FORMATS
from qgen_core.records import Quiz
from qgen_core.services import Teacher

# What most lessons need comes first.
FORMAT_KEYS = list(dict.fromkeys(["docx", "html", "csv", *FORMATS]))
LAYOUTS = {True: "The whole transcript", False: "The questions alone"}


def learn_from(teacher: Teacher, quiz: Quiz) -> None:
    if teacher.learning.exported(quiz.id):
        st.toast("QGen is learning from your review. See “Your style”.", icon=":material/school:")


def question_list(quiz: Quiz) -> None:
    st.write(instructions(quiz))
    if bank := word_bank(quiz):
        st.markdown(f"**Word bank:** {plain(' · '.join(bank))}")
    lines = []
    for question in questions(quiz):
        help_given = question.hint or " / ".join(() if bank else question.options)
        prompt = question.before + (f"{BLANK} ({help_given})" if help_given else BLANK) + question.after
        key = " / ".join([question.gap.answer, *question.other_answers])
        lines.append(f"{question.number}. {plain(prompt)} → **{plain(key)}**")
    st.markdown("\n".join(lines))


teacher = signed_in_teacher()
quiz = finished_quiz(teacher)
details.heading(quiz)
stop_without_gaps(quiz)
quiz = settings.apply_changes(teacher, quiz)

choices, result = st.columns([1, 2.4], gap="medium")
with choices:
    chosen = st.radio(
        "Export as",
        FORMAT_KEYS,
        format_func=lambda key: FORMATS[key].label,
        key="format",
        persist_state="session",
    )
    settings.form_control(quiz.settings)
    running_text = chosen != "docx" or st.radio("Print", LAYOUTS, format_func=LAYOUTS.__getitem__)
    wants_details = st.button("Video details", icon=":material/tune:")

with result:
    with st.container(border=True):
        st.header(FORMATS[chosen].label, anchor=False)
        st.markdown(plain(FORMATS[chosen].how_to_import))
        with st.spinner("Making the file…"):
            export = teacher.quizzes.export(quiz.id, chosen, running_text)
        if export.losses:
            losses = "\n".join(f"- {plain(loss)}" for loss in export.losses)
            st.warning(losses, title="Before you download", icon=":material/warning:")
        st.download_button(
            f"Download the .{FORMATS[chosen].extension} file",
            export.data,
            export.file_name,
            export.mime,
            type="primary",
            icon=":material/download:",
            on_click=learn_from,
            args=(teacher, quiz),
        )
    if chosen == "html":
        st.header("What your students will see", anchor=False)
        st.iframe(export.data.decode(), height=640, alt="The practice page")
    else:
        st.header("The questions and their key", anchor=False)
        question_list(quiz)

if wants_details:
    details.details_dialog(teacher, quiz.id)
