"""Bring a video: by link, as a file, as pasted text, or one of the samples."""

from dataclasses import replace

import streamlit as st

from pages.parts import intake, links, settings, transcriptions
from pages.parts.session import signed_in_teacher
from pages.parts.text import problems_shown
from qgen_core.records import Settings
from qgen_core.services import Teacher
from qgen_core.sources.samples import SAMPLES


def class_settings(teacher: Teacher) -> Settings:
    """What was chosen here, starting from the class of the last quiz."""
    if "new_settings" not in st.session_state:
        recent = (Settings(summary.purpose, summary.level) for summary in teacher.quizzes.library())
        st.session_state.new_settings = next(recent, Settings())
    asked = st.session_state.pop("asked", None) or {}
    st.session_state.new_settings = replace(st.session_state.new_settings, **asked)
    with st.container(horizontal=True):
        settings.class_controls(st.session_state.new_settings)
    return st.session_state.new_settings


def samples(teacher: Teacher, chosen: Settings) -> None:
    st.header("Or try a sample", anchor=False)
    columns = st.columns(len(SAMPLES), border=True)
    for column, sample in zip(columns, SAMPLES, strict=True):
        column.subheader(sample.title, anchor=False)
        column.caption(sample.description)
        column.button(f"Try it at {sample.level}", key=sample.key, icon=":material/play_arrow:")
    # Only once all are drawn, so that none is missing while the models work.
    for column, sample in zip(columns, SAMPLES, strict=True):
        if st.session_state[sample.key]:
            with column, problems_shown():
                quiz = teacher.sources.open_sample(sample.key)
                intake.begin(teacher, quiz, replace(chosen, level=sample.level))


teacher = signed_in_teacher()
with st.container(horizontal_alignment="center"), st.container(width=960):
    with st.container(gap=None):
        st.title("Make a gap-fill quiz from a video", anchor=False)
        st.write("Say who it is for and bring a video. QGen suggests the gaps, and you have the last word.")
    chosen = class_settings(teacher)
    transcriptions.show(teacher)
    link, upload, paste = st.tabs(
        [
            ":material/link: Link",
            ":material/upload_file: Upload a file",
            ":material/content_paste: Paste text",
        ]
    )
    with link:
        links.link_form(teacher, chosen)
    with upload:
        intake.upload_form(teacher, chosen)
    with paste:
        intake.paste_form(teacher, chosen)
    samples(teacher, chosen)
