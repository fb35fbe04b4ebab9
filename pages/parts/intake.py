"""The ways to bring a file or a text, and the step from a new transcript to its first suggestions."""

from dataclasses import replace
from typing import NoReturn

import streamlit as st

from pages.parts import charts, jobs
from pages.parts.session import review
from pages.parts.settings import CHOOSING
from pages.parts.text import plain, problems_shown
from qgen_core.errors import QGenError
from qgen_core.records import Quiz, Settings, Video
from qgen_core.services import Teacher, edits
from qgen_core.sources import is_link, is_recording


def begin(teacher: Teacher, quiz: Quiz, settings: Settings, video: Video | None = None) -> NoReturn:
    """`video` is what a failed link told us; with its address, the sentences can still be played."""
    if video:
        licence = video.licence.name if video.licence.kind == "open" else None
        teacher.quizzes.edit(quiz.id, edits.SetDetails(video.title or None, video.author, licence, video.url))
    with st.spinner(CHOOSING, show_time=True):
        charts.load_ahead()
        teacher.quizzes.suggest(quiz.id, settings)
    st.session_state.obstacle = None
    review(quiz.id)


def upload_form(teacher: Teacher, settings: Settings, video: Video | None = None) -> None:
    files = st.file_uploader(
        "Subtitles, a recording, or one of each", accept_multiple_files=True, key=f"upload-{bool(video)}"
    )
    st.caption(
        "Subtitles can be VTT, SRT, SBV, ASS, TTML, YouTube’s own formats or plain text. "
        "Add the video or sound to play each sentence. A recording alone is transcribed on this computer."
    )
    recordings = [file for file in files if is_recording(file.getvalue(), file.name)]
    subtitles = [file for file in files if file not in recordings]
    label = "Transcribe the recording" if recordings and not subtitles else "Make a quiz from the file"
    if not st.button(label, type="primary", disabled=not files, key=f"open-upload-{bool(video)}"):
        return
    with problems_shown():
        if len(recordings) > 1 or len(subtitles) > 1:
            raise QGenError(
                "A quiz is made from one subtitle file and one recording at most. Remove the others."
            )
        with st.spinner("Reading the file…"):
            if not subtitles:
                job = teacher.sources.transcribe_file(recordings[0].getvalue(), recordings[0].name)
                st.session_state.transcription = job.id
                st.rerun()
            quiz = teacher.sources.open_file(subtitles[0].getvalue(), subtitles[0].name)
            try:
                for recording in recordings:
                    teacher.sources.attach_recording(quiz.id, recording.getvalue(), recording.name)
            except QGenError:
                teacher.quizzes.delete(quiz.id)
                raise
        begin(teacher, quiz, settings, video)


def paste_form(teacher: Teacher, settings: Settings, video: Video | None = None) -> None:
    with st.form(f"paste-{bool(video)}", border=False):
        text = st.text_area(
            "Transcript or text",
            height=160,
            placeholder="On YouTube, copy it from “Show transcript”, under the description. Any text works.",
        )
        title = st.text_input("Title", video.title if video else "", placeholder="Pasted text")
        if not st.form_submit_button("Make a quiz from the text", type="primary"):
            return
    with problems_shown():
        if is_link(text.strip()):
            raise QGenError("That is a link, not a transcript. Put it in the box under “Link”.")
        with st.spinner("Reading the text…"):
            quiz = teacher.sources.open_text(text, title.strip() or "Pasted text")
        begin(teacher, quiz, settings, video and replace(video, title=title.strip()))


def transcriptions(teacher: Teacher, settings: Settings) -> None:
    """Show those under way, and open the one that this tab was watching once it is done."""
    watched = st.session_state.pop("transcription", None)
    for job in teacher.jobs.recent("transcribe"):
        if job.active:
            st.session_state.setdefault("transcription", job.id)
            jobs.watch(teacher, job.id, f"Transcribing “{job.title}”")
            st.caption(
                "The first time, QGen downloads a speech model before it starts. "
                "You can leave this page: the transcript will be in your library."
            )
        elif job.id == watched and job.state == "done":
            with problems_shown():
                begin(teacher, teacher.quizzes.get(job.quiz_id), settings)
        elif job.id == watched and job.state == "failed":
            st.error(plain(job.message), icon=":material/error:")
