"""Take the quiz into the classroom: as paper, a web page, a spreadsheet or another tool's file."""

from typing import Any

import streamlit as st

from pages.parts import details, open_answers, settings
from pages.parts.session import finished_quiz, signed_in_teacher, stop_without_gaps
from pages.parts.text import plain, problems_shown
from qgen_core import exports
from qgen_core.exercise import BLANK, VERSIONS, Exercise, freeze
from qgen_core.exports import FORMATS, ExportSetup, Format
from qgen_core.records import Quiz
from qgen_core.services import Teacher

# What most lessons need comes first.
FORMAT_NAMES = {key: FORMATS[key].label for key in ["pdf", "docx", "html", "csv", *FORMATS]}
VERSION_NAMES = {
    (None,): "As you made it",
    ("support",): "Support: with options",
    ("core",): "Core: with cues",
    ("challenge",): "Challenge: with neither",
    VERSIONS: "All three, with one key",
}
EXTENT_NAMES = {
    "needed": "The text it needs",
    "questions": "The questions alone",
    "whole": "The whole transcript",
}
LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO")
MOST_PAGES_SHOWN = 8


def learn_from(teacher: Teacher, quiz: Quiz) -> None:
    if teacher.learning.exported(quiz.id):
        st.toast("QGen is learning from your review. See “Your style”.", icon=":material/school:")


def kept(key: str, names: dict[Any, str]) -> dict[str, Any]:
    """A widget's arguments, for a choice that outlasts another format, another page and a reload."""
    return {
        "options": names,
        "format_func": names.__getitem__,
        "key": key,
        "bind": "query-params",
        "persist_state": "session",
    }


def setup_controls(format: Format) -> ExportSetup:
    versions = (None,) if format.only_version else st.selectbox("Version", **kept("version", VERSION_NAMES))
    if not format.prints:
        return ExportSetup(versions=versions)
    extent = st.selectbox("Print", **kept("text", EXTENT_NAMES))
    # Browsers all over the world are set to American English.
    in_america = (st.context.timezone or "").startswith("America/")
    uses_letter = in_america and (st.context.locale or "").endswith(LETTER_COUNTRIES)
    papers = {"A4": "A4", "Letter": "Letter"}
    paper = st.radio("Paper", index=int(uses_letter), horizontal=True, **kept("paper", papers))
    return ExportSetup(versions=versions, extent=extent, paper=paper)


def page_preview(quiz: Quiz, setup: ExportSetup, is_word: bool) -> None:
    pictures, count = exports.page_pictures(quiz, setup, MOST_PAGES_SHOWN)
    st.header("The pages", anchor=False)
    if is_word:
        st.caption("As the PDF sets them. Word has the same text, in its own type.")
    for first in range(0, len(pictures), 2):
        for column, number in zip(st.columns(2), range(first, len(pictures)), strict=False):
            label = f"Page {number + 1} of {count}"
            column.container(border=True).image(pictures[number].decode(), label, width="stretch")


def question_list(exercise: Exercise) -> None:
    st.header("The questions and their key", anchor=False)
    for part in exercise.parts:
        st.markdown(plain(f"{part.heading}: {part.instructions}" if part.heading else part.instructions))
        if part.bank:
            st.markdown(f"**Word bank:** {plain(' · '.join(part.bank))}")
        lines = []
        for item in part.items:
            help_given = item.hint or " / ".join(
                item.options if item.lettered and item.kind != "match" else ()
            )
            prompt = item.before + (f"{BLANK} ({help_given})" if help_given else BLANK) + item.after
            key = " / ".join([item.answer, *item.other_answers])
            lines.append(f"{item.number}. {plain(prompt)}" + (f" → **{plain(key)}**" if key else ""))
        st.markdown("\n".join(lines))


teacher = signed_in_teacher()
quiz = finished_quiz(teacher)
details.heading(quiz)
stop_without_gaps(freeze(quiz))
quiz = settings.apply_changes(teacher, quiz)

choices, result = st.columns([1, 2.8], gap="medium")
with choices:
    chosen = st.radio("Export as", **kept("format", FORMAT_NAMES))
    format = FORMATS[chosen]
    setup = setup_controls(format)
    if not quiz.stages:
        settings.form_control(quiz.settings)
    wants_details = st.button("Video details", icon=":material/tune:")

with result, problems_shown():
    versions = (format.only_version,) if format.only_version else setup.versions
    exercises = [freeze(quiz, version).without(format.leaves_out) for version in versions]
    open_answers.ask(teacher, quiz, exercises)
    with st.container(border=True):
        st.header(format.label, anchor=False)
        st.markdown(plain(format.how_to_import))
        with st.spinner("Making the file…"):
            export = teacher.quizzes.export(quiz.id, chosen, setup)
        if export.losses:
            losses = "\n".join(f"- {plain(loss)}" for loss in export.losses)
            st.warning(losses, title="Before you download", icon=":material/warning:")
        st.download_button(
            f"Download the .{export.file_name.rpartition('.')[2]} file",
            export.data,
            export.file_name,
            export.mime,
            type="primary",
            icon=":material/download:",
            on_click=learn_from,
            args=(teacher, quiz),
        )
    if format.prints:
        page_preview(quiz, setup, is_word=chosen == "docx")
    elif export.mime == "text/html":
        st.header("What your students will see", anchor=False)
        st.iframe(export.data.decode(), height=640, alt="The practice page")
    else:
        question_list(exercises[0])

if wants_details:
    details.details_dialog(teacher, quiz)
