"""yt-dlp, set up to be quiet, to start no other downloader and, behind a guard, to go nowhere else."""

from pathlib import Path
from typing import Any

from yt_dlp import YoutubeDL
from yt_dlp.networking import Request
from yt_dlp.utils import determine_protocol

from qgen_core.sources.links.errors import LinkError
from qgen_core.sources.links.tracks import Info

PLAYLIST_LIMIT = 200
_OWN_PROTOCOLS = ("http", "https", "m3u8", "m3u8_native", "http_dash_segments")
# These keep to the proxy whatever a site answers. urllib would follow a redirect to FTP around it.
_GUARDABLE_HANDLERS = ("Requests", "CurlCFFI")


class Log:
    """Keeps the warnings, since only they tell of tracks that a site held back."""

    def __init__(self) -> None:
        self.warnings: list[str] = []

    def warning(self, message: str) -> None:
        self.warnings.append(message)

    def debug(self, message: str) -> None:
        """Progress is of no interest, and errors are raised as well as logged."""

    error = debug


class Client(YoutubeDL):
    def __init__(self, proxy: str | None, timeout: float) -> None:
        """A `proxy` is the only way out; "" means none, and None the system's."""
        self.log = Log()
        super().__init__(
            {
                "logger": self.log,
                "color": "never",
                "noprogress": True,
                "proxy": proxy,
                "socket_timeout": timeout,
                "extractor_retries": 1,
                "noplaylist": True,
                "extract_flat": "in_playlist",
                "playlistend": PLAYLIST_LIMIT,
                "writesubtitles": True,
                "writeautomaticsub": True,
                "ignore_no_formats_error": True,
                "format": "bestaudio[abr<=100]/bestaudio/worst[acodec!=none]/worst",
                "check_formats": False,
                "skip_unavailable_fragments": False,
                "hls_prefer_native": True,
                # ffmpeg would make connections of its own.
                "ffmpeg_location": str(Path(__file__, "none")),
            }
        )

    def save(self, stream: Info, path: Path, *, subtitle: bool = False) -> None:
        if determine_protocol(stream) not in _OWN_PROTOCOLS:
            raise LinkError("it leads to something that is not on the web")
        self.dl(str(path), stream, subtitle=subtitle)

    def process_subtitles(self, *_: Any) -> None:
        """QGen chooses the track. yt-dlp's own choosing fails on one that has no language."""

    def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
        if not self.params["proxy"]:
            return super().build_request_director(handlers, preferences)
        guardable = [handler for handler in handlers if handler.RH_KEY in _GUARDABLE_HANDLERS]
        director = super().build_request_director(guardable, preferences)
        if curl := director.handlers.get("CurlCFFI"):
            curl.proxies = {**curl.proxies, "no": ""}  # or curl obeys the environment's NO_PROXY
        return director

    def urlopen(self, req: Any) -> Any:
        if self.params["proxy"] and isinstance(req, Request):
            req.proxies = {}
            req.headers.pop("Ytdl-Request-Proxy", None)
        return super().urlopen(req)
