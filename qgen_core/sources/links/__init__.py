"""Subtitles, details and sound from a link, through yt-dlp."""

from pathlib import Path

from qgen_core.sources.captions import Captions
from qgen_core.sources.links.guard import is_public


def fetch(url: str, *, public_only: bool = False) -> Captions:
    """The English subtitles of a video's page, or of a link straight to a subtitle file."""
    from qgen_core.sources.links.visit import visit  # yt-dlp is slow to load

    with visit(url, is_public if public_only else None) as page:
        return page.captions()


def download_audio(url: str, folder: Path, *, public_only: bool = False) -> Path:
    """Saves the video's sound in the folder."""
    from qgen_core.sources.links.visit import visit

    with visit(url, is_public if public_only else None) as page:
        return page.audio(folder)
