"""A quiz's heading, and the form for its video's details."""

import streamlit as st

from pages.parts.text import plain, problems_shown
from qgen_core.records import Quiz
from qgen_core.services import Teacher, edits

_CAPTION_WARNINGS = {
    "automatic": "These are the site’s automatic captions.",
    "transcribed": "This text is machine-made from the recording.",
}


def heading(quiz: Quiz) -> None:
    video = quiz.transcript.video
    credit = [video.author and f"By {video.author}", f"Licence: {video.licence.name}"]
    with st.container(gap=None):
        st.title(plain(video.title), anchor=False)
        st.caption(plain(" · ".join(filter(None, credit))))


def source_notes(quiz: Quiz) -> None:
    video = quiz.transcript.video
    if warning := _CAPTION_WARNINGS.get(video.captions):
        st.warning(f"{warning} Words may be wrong, so listen to each gap.", icon=":material/hearing:")
    if quiz.transcript.sentences[0].start is None:
        st.caption("This text has no times, so its sentences cannot be played.")
    elif not (video.url or video.recording_id):
        st.caption("To play the sentences, add the video’s link or a recording under Video details.")


@st.dialog("Video details", width="medium")
def details_dialog(teacher: Teacher, quiz: Quiz) -> None:
    """`quiz` stays as it was when the dialog opened, so only what is changed here is saved."""
    video = quiz.transcript.video
    licence = "" if video.licence.kind == "unknown" else video.licence.name
    shown = {"title": video.title, "author": video.author, "licence": licence, "url": video.url}
    timed = quiz.transcript.sentences[0].start is not None
    with st.form("details", border=False):
        typed = {
            "title": st.text_input("Title", shown["title"], required=True),
            "author": st.text_input("Author", shown["author"]),
            "licence": st.text_input("Licence, or your permission", licence, placeholder="CC BY 4.0"),
            "url": st.text_input("Link to the video", shown["url"], placeholder="https://…"),
        }
        st.caption("These four go into every export.")
        recording = st.file_uploader("A recording to play the sentences from", disabled=not timed)
        drops_recording = bool(video.recording_id) and st.checkbox(
            "Remove the present recording, which plays in place of the link"
        )
        shift = st.number_input(
            "Shift all the subtitles by this many seconds",
            value=0.0,
            step=0.25,
            disabled=not timed,
            help="If every clip starts too early, use a positive number; if too late, a negative one.",
        )
        if not st.form_submit_button("Save", type="primary"):
            return
    with problems_shown(), st.spinner("Saving…"):
        changes = {field: value for field, value in typed.items() if value != shown[field]}
        teacher.quizzes.edit(quiz.id, edits.SetDetails(**changes, drops_recording=drops_recording))
        if recording:
            teacher.sources.attach_recording(quiz.id, recording.getvalue(), recording.name)
        if shift:
            teacher.quizzes.edit(quiz.id, edits.Shift(shift))
        st.rerun()
