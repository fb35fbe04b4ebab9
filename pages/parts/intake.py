"""The ways to bring a file or a text, and the step from a new transcript to its first suggestions."""

from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

import streamlit as st

from pages.parts import charts, previews
from pages.parts.session import review
from pages.parts.settings import CHOOSING
from pages.parts.text import plain, problems_shown, show_error
from qgen_core import sources
from qgen_core.captions.sentences import build_transcript
from qgen_core.errors import QGenError
from qgen_core.records import Quiz, Settings, Transcript, Video
from qgen_core.services import Teacher
from qgen_core.sources.blanks import HasGaps


def begin(teacher: Teacher, quiz: Quiz, settings: Settings) -> NoReturn:
    with st.spinner(CHOOSING, show_time=True):
        charts.load_ahead()
        teacher.quizzes.suggest(quiz.id, settings)
    st.session_state.obstacle = None
    review(quiz.id)


def upload_form(teacher: Teacher, settings: Settings, link: Video | None = None, key: str = "") -> None:
    """`link` is what a failed link told us, and `key` tells its forms from any others."""
    files = st.file_uploader(
        "Subtitles or a text, a recording, or one of each",
        accept_multiple_files=True,
        key=f"upload-{key}-{st.session_state.get('recordings_sent', 0)}",
    )
    st.caption(
        "Any kind of subtitle file, or a Word, PDF or text file. Add the video or sound to play each "
        "sentence. A recording with no subtitles is transcribed on this computer."
    )
    uploads = [(file.getvalue(), file.name) for file in files]
    recordings = [upload for upload in uploads if sources.is_recording(*upload)]
    texts = [upload for upload in uploads if not sources.is_recording(*upload)]
    encoding = previews.encoding_choice(*texts[0], key=files[0].file_id) if len(texts) == 1 else ""
    label = "Transcribe the recording" if recordings and not texts else "Make a quiz from the file"
    wanted = st.button(label, type="primary", disabled=not files, key=f"open-upload-{key}")
    outcome = st.container()
    if len(recordings) > 1 or len(texts) > 1:
        show_error(QGenError("A quiz is made from one text and one recording at most. Remove the others."))
    elif texts:
        transcript = _shown(lambda: _read_file(*texts[0], encoding), texts[0], f"upload-{key}")
        if transcript and wanted:
            with outcome, problems_shown():
                quiz = teacher.sources.open_transcript(transcript, link, next(iter(recordings), None))
                begin(teacher, quiz, settings)
    elif wanted and recordings:
        with problems_shown(), st.spinner("Reading the file…"):
            teacher.sources.transcribe_file(*recordings[0], settings, link)
            st.session_state.recordings_sent = st.session_state.get("recordings_sent", 0) + 1
            st.rerun()


def paste_form(teacher: Teacher, settings: Settings, link: Video | None = None, key: str = "") -> None:
    text = st.text_area(
        "Transcript or text",
        height=160,
        placeholder="On YouTube, copy it from “Show transcript”, under the description. Any text works.",
        key=f"text-{key}",
    )
    title = st.text_input("Title", link.title if link else "", placeholder="Pasted text", key=f"title-{key}")
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = st.button("Make a quiz from the text", type="primary", key=f"open-text-{key}")
        # Leaving the box is what sends its text, so this needs no action of its own.
        checking = st.button("Show its sentences", key=f"check-text-{key}")
        line_by_line = st.toggle("Each line is a sentence", key=f"lines-{key}")
    outcome = st.container()
    if not (text.strip() or wanted or checking):
        return
    transcript = _shown(lambda: _read_text(text, line_by_line), (text.encode(), "Pasted worksheet"), key)
    if transcript and wanted:
        title = title.strip() or transcript.video.title
        transcript = replace(transcript, video=replace(transcript.video, title=title))
        with outcome, problems_shown():
            quiz = teacher.sources.open_transcript(transcript, link and replace(link, title=title))
            begin(teacher, quiz, settings)


def _shown(read: Callable[[], Transcript], source: tuple[bytes, str], key: str) -> Transcript | None:
    """The transcript, with its sentences on the page; or else the reason why there is none."""
    try:
        transcript = read()
    except HasGaps:
        st.info(
            plain("This already has gaps, so it looks like a worksheet. A new quiz needs the whole text.")
        )
        if st.button("Learn from its gaps in Your style", icon=":material/school:", key=f"learn-{key}"):
            st.session_state.offered_worksheet = source
            st.switch_page("pages/learning.py")
    except QGenError as error:
        show_error(error)
    else:
        previews.sentences(transcript)
        return transcript
    return None


@st.cache_resource(max_entries=8, ttl=600, show_spinner="Reading the file…")
def _read_file(data: bytes, name: str, encoding: str) -> Transcript:
    return build_transcript(sources.read_file(data, name, encoding))


@st.cache_resource(max_entries=8, ttl=600, show_spinner="Reading the text…")
def _read_text(text: str, line_by_line: bool) -> Transcript:
    if sources.is_link(text) and len(text.split()) == 1:
        raise QGenError("That is a link, not a transcript. Put it in the box under “Link”.")
    return build_transcript(sources.read_text(text, "", line_by_line=line_by_line))
