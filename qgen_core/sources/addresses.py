"""What can be told from a link without opening it."""

import re
from urllib.parse import quote_plus, urldefrag

from qgen_core.records import Video

_LINK = re.compile(r"[a-z][a-z0-9+.-]+://|file:|www\.|(?:m\.)?(?:youtube\.com|youtu\.be|vimeo\.com)/", re.I)
_YOUTUBE = re.compile(
    r"(?:https?://)?(?:[\w-]+\.)?"
    r"(?:youtu\.be/|youtube(?:-nocookie)?\.com/(?:embed/|shorts/|live/|v/|watch/?\?(?:[^#]*&)?v=))"
    r"(?!videoseries)([\w-]{11})(?![\w-])",
    re.I | re.A,
)
_SUBTITLE_FILE = re.compile(r"\.(?:vtt|srt|sbv|ass|ssa|ttml|dfxp|json3|xml|txt)(?:$|\?)", re.I)
_PEERTUBE = re.compile(r"https?://[^/]+/(?:w|videos/watch)/[\w-]{22,36}$")


def is_link(source: str) -> bool:
    """Whether this is a link, even one of a kind that will be refused, and not a file's path."""
    return bool(_LINK.match(source.strip()))


def youtube_id(url: str) -> str | None:
    match = _YOUTUBE.match(url.strip())
    return match[1] if match else None


def timed_link(video: Video, seconds: float) -> str:
    """A link that opens the video at this moment, or "" where the video has no address."""
    moment = max(int(seconds), 0)
    if video_id := youtube_id(video.url):
        return f"https://www.youtube.com/watch?v={video_id}&t={moment}s"
    if _PEERTUBE.match(video.url):
        return f"{video.url}?start={moment}s"
    address = video.media_url or video.url
    return f"{urldefrag(address).url}#t={moment}" if address and not _SUBTITLE_FILE.search(address) else ""


def open_licence_searches(query: str) -> dict[str, str]:
    """Each site's search for the query, filtered to licences that allow a quiz."""
    words = quote_plus(query.strip())
    # PeerTube's numbers for BY, BY-SA, BY-NC, BY-NC-SA, CC0 and the public domain.
    licences = "".join(f"&licenceOneOf={number}" for number in (1, 2, 4, 5, 7, 8))
    return {
        "YouTube": f"https://www.youtube.com/results?search_query={words}&sp=EgIwAQ%253D%253D",
        "PeerTube": f"https://sepiasearch.org/search?search={words}&languageOneOf=en{licences}",
        "Wikimedia Commons": (
            f"https://commons.wikimedia.org/w/index.php?search={words}&title=Special:MediaSearch&type=video"
        ),
    }
