"""Bringing a video by its link, and the way forward from each thing that can stop it."""

from dataclasses import dataclass

import streamlit as st

from pages.parts import intake
from pages.parts.text import plain, problems_shown, show_error
from qgen_core.errors import QGenError
from qgen_core.records import Settings, Video
from qgen_core.services import Teacher
from qgen_core.sources import Captions, is_link
from qgen_core.sources.addresses import open_licence_searches
from qgen_core.sources.licences import LicenceNeeded
from qgen_core.sources.links.errors import NoSubtitles, PlaylistLink


@dataclass(frozen=True)
class Obstacle:
    """Why a link went no further, and its captions if they were reached."""

    url: str
    error: QGenError
    captions: Captions | None = None


def link_form(teacher: Teacher, settings: Settings) -> None:
    with st.form("link", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        url = st.text_input("Link to a video", placeholder="YouTube, PeerTube, Wikimedia Commons, Vimeo…")
        submitted = st.form_submit_button("Make a quiz", type="primary")
    with st.container():
        if submitted:
            _follow(teacher, settings, url.strip())
        if obstacle := st.session_state.get("obstacle"):
            _way_forward(teacher, settings, obstacle)
    _searches()


def _follow(teacher: Teacher, settings: Settings, url: str) -> None:
    st.session_state.obstacle = captions = None
    try:
        with st.spinner("Fetching the subtitles…", show_time=True):
            captions = teacher.sources.fetch(url)
            quiz = teacher.sources.open_link(captions)
    except QGenError as error:
        st.session_state.obstacle = Obstacle(url, error, captions)
        return
    with problems_shown():
        intake.begin(teacher, quiz, settings)


def _way_forward(teacher: Teacher, settings: Settings, obstacle: Obstacle) -> None:
    error = obstacle.error
    if isinstance(error, LicenceNeeded) and obstacle.captions:
        _ask_licence(teacher, settings, obstacle.captions, str(error))
    elif isinstance(error, PlaylistLink):
        _ask_which_video(teacher, settings, error)
    elif isinstance(error, NoSubtitles):
        st.warning(plain(str(error)), icon=":material/subtitles_off:")
        _offer_transcription(teacher, error.video)
        _offer_upload_and_paste(teacher, settings, error.video)
    else:
        show_error(error)
        if is_link(obstacle.url):
            _offer_upload_and_paste(teacher, settings, Video(title="", url=obstacle.url))


def _licence_input() -> str:
    return st.text_input(
        "The licence, or your permission to use it",
        placeholder="For example: CC BY 4.0, my own video, or the author agreed by email",
    )


def _ask_licence(teacher: Teacher, settings: Settings, captions: Captions, why: str) -> None:
    with st.form("licence"):
        st.subheader(plain(captions.video.title), anchor=False)
        st.warning(plain(why), icon=":material/copyright:")
        licence = _licence_input()
        if st.form_submit_button("Continue", type="primary"):
            with problems_shown():
                intake.begin(teacher, teacher.sources.open_link(captions, licence), settings)


def _ask_which_video(teacher: Teacher, settings: Settings, playlist: PlaylistLink) -> None:
    with st.form("playlist"):
        videos = list(enumerate(playlist.videos, start=1))
        _, (_, url) = st.selectbox(
            "This link has several videos. Which one?",
            videos,
            format_func=lambda video: f"{video[0]}. {video[1][0]}",
        )
        if st.form_submit_button("Use this video", type="primary"):
            _follow(teacher, settings, url)
            if st.session_state.obstacle:
                st.rerun()


def _offer_transcription(teacher: Teacher, video: Video) -> None:
    with st.form("transcribe"):
        licence = "" if video.licence.kind == "open" else _licence_input()
        if st.form_submit_button("Transcribe the video", type="primary"):
            with problems_shown():
                st.session_state.transcription = teacher.sources.transcribe_link(video, licence).id
                st.session_state.obstacle = None
                st.rerun()


def _offer_upload_and_paste(teacher: Teacher, settings: Settings, video: Video) -> None:
    paste, upload = st.columns(2, border=True)
    with paste:
        st.subheader("Paste its transcript", anchor=False)
        intake.paste_form(teacher, settings, video)
    with upload:
        st.subheader("Or upload it", anchor=False)
        intake.upload_form(teacher, settings, video)


def _searches() -> None:
    with st.expander("Find a video with an open licence", icon=":material/search:"):
        topic = st.text_input("Topic", placeholder="volcanoes", live=True)
        with st.container(horizontal=True):
            for site, url in open_licence_searches(topic).items():
                st.link_button(site, url, icon=":material/open_in_new:")
