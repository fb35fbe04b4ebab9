"""Bringing a video by its link, and the way forward from each thing that can stop it."""

from dataclasses import dataclass, field, replace
from uuid import uuid4

import streamlit as st

from pages.parts import intake
from pages.parts.text import plain, problems_shown, show_error
from qgen_core.errors import QGenError
from qgen_core.records import Settings, Video
from qgen_core.services import Teacher, updates
from qgen_core.sources import Captions, licences
from qgen_core.sources.addresses import open_licence_searches
from qgen_core.sources.links.errors import HOW_TO_UPDATE, BadSubtitles, LinkError, NoSubtitles, PlaylistLink
from qgen_core.wording import one_line


@dataclass(frozen=True)
class Obstacle:
    """Why a link went no further: an error, or captions that wait for a licence or an author.

    Its widgets have its `key`, so that nothing typed for one video is offered for the next.
    """

    error: QGenError | None
    captions: Captions | None = None
    key: str = field(default_factory=lambda: uuid4().hex)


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
            if licences.lacks_its_author(licences.require_usable(captions.video)):
                st.session_state.obstacle = Obstacle(None, captions)
                return
            quiz = teacher.sources.open_link(captions)
    except QGenError as error:
        is_licence = isinstance(error, licences.LicenceNeeded)
        st.session_state.obstacle = Obstacle(error, captions if is_licence else None)
        return
    with problems_shown():
        intake.begin(teacher, quiz, settings)


def _way_forward(teacher: Teacher, settings: Settings, obstacle: Obstacle) -> None:
    error = obstacle.error
    if obstacle.captions:
        _ask_for_the_credit(teacher, settings, obstacle, obstacle.captions)
    elif isinstance(error, PlaylistLink):
        _ask_which_video(teacher, settings, error)
    elif error:
        if isinstance(error, NoSubtitles):
            st.warning(plain(str(error)), icon=":material/subtitles_off:")
        elif HOW_TO_UPDATE in str(error) and updates.can_update():
            show_error(QGenError(str(error).replace(HOW_TO_UPDATE, "")))
            _offer_an_update()
        else:
            show_error(error)
        if isinstance(error, LinkError) and error.video:
            licence, author = _credit_inputs(error.video, obstacle.key)
            video = replace(error.video, author=one_line(author) or error.video.author)
            if isinstance(error, NoSubtitles | BadSubtitles) and video.title:
                _offer_transcription(teacher, settings, video, licence)
            _offer_upload_and_paste(teacher, settings, licences.with_statement(video, licence), obstacle.key)


def _offer_an_update() -> None:
    if st.button("Update yt-dlp", icon=":material/update:"):
        with problems_shown(), st.spinner("Updating. This can take a minute.", show_time=True):
            st.success(plain(updates.update_yt_dlp()))


def _credit_inputs(video: Video, key: str) -> tuple[str, str]:
    """The licence and the author, as far as the site has not given them."""
    licence = author = ""
    with st.container(horizontal=True):
        if video.licence.kind != "open":
            licence = st.text_input(
                "The licence, or your permission to use it",
                placeholder="For example: CC BY 4.0, my own video, or the author agreed by email",
                key=f"licence-{key}",
            )
        if not video.author:
            author = st.text_input("Who made the video?", placeholder="For the credit", key=f"author-{key}")
    return licence, author


def _ask_for_the_credit(teacher: Teacher, settings: Settings, obstacle: Obstacle, captions: Captions) -> None:
    video = captions.video
    why = obstacle.error or (
        f"{video.licence.name} asks you to name the author, and the site does not say who that is. "
        "Look on the video’s page. You can also add the name later, under Video details."
    )
    with st.form(f"credit-{obstacle.key}"):
        st.subheader(plain(video.title), anchor=False)
        st.warning(plain(str(why)), icon=":material/copyright:")
        licence, author = _credit_inputs(video, obstacle.key)
        if st.form_submit_button("Continue", type="primary"):
            with problems_shown():
                intake.begin(teacher, teacher.sources.open_link(captions, licence, author), settings)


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


def _offer_transcription(teacher: Teacher, settings: Settings, video: Video, licence: str) -> None:
    if st.button("Transcribe the video", type="primary"):
        with problems_shown():
            teacher.sources.transcribe_link(video, licence, settings)
            st.session_state.obstacle = None
            st.rerun()


def _offer_upload_and_paste(teacher: Teacher, settings: Settings, video: Video, key: str) -> None:
    paste, upload = st.columns(2, border=True)
    with paste:
        st.subheader("Paste its transcript", anchor=False)
        intake.paste_form(teacher, settings, video, key)
    with upload:
        st.subheader("Or upload it", anchor=False)
        intake.upload_form(teacher, settings, video, key)


def _searches() -> None:
    with st.expander("Find a video with an open licence", icon=":material/search:"):
        topic = st.text_input("Topic", placeholder="volcanoes", live=True)
        with st.container(horizontal=True):
            for site, url in open_licence_searches(topic).items():
                st.link_button(site, url, icon=":material/open_in_new:")
