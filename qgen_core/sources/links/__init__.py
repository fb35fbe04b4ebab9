"""Subtitles, details and sound from a link, through yt-dlp."""

from pathlib import Path

from qgen_core.records import Video
from qgen_core.sources.addresses import open_licence_searches
from qgen_core.sources.captions import Captions
from qgen_core.sources.links.errors import (
    Blocked,
    LinkError,
    Missing,
    NoSubtitles,
    NotEnglish,
    PlaylistLink,
    Private,
    RateLimited,
    Refused,
    TimedOut,
)
from qgen_core.sources.links.guard import is_public

__all__ = [
    "Blocked",
    "LinkError",
    "Missing",
    "NoSubtitles",
    "NotEnglish",
    "PlaylistLink",
    "Private",
    "RateLimited",
    "Refused",
    "TimedOut",
    "download_audio",
    "fetch",
    "open_licence_searches",
]


def fetch(url: str, *, public_only: bool = False) -> Captions:
    """The English subtitles of a video's page, or of a link straight to a subtitle file."""
    from qgen_core.sources.links.visit import visit  # yt-dlp is slow to load

    with visit(url, is_public if public_only else None) as page:
        return page.captions()


def download_audio(url: str, folder: Path, *, public_only: bool = False) -> tuple[Path, Video]:
    """Saves the video's sound in the folder."""
    from qgen_core.sources.links.visit import visit

    with visit(url, is_public if public_only else None) as page:
        return page.audio(folder)
