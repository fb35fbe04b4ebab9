"""yt-dlp, set up to be quiet, to start no other downloader and, behind a guard, to go nowhere else."""

import socket
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any

import certifi
import truststore
from yt_dlp import YoutubeDL
from yt_dlp.networking import Request
from yt_dlp.networking.exceptions import CertificateVerifyError, RequestError
from yt_dlp.networking.impersonate import ImpersonateTarget
from yt_dlp.utils import determine_protocol

from qgen_core.sources.links import sites
from qgen_core.sources.links.errors import LinkError, Unguarded
from qgen_core.sources.links.guard import Guard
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
        for extractor in sites.EXTRACTORS:
            self.add_info_extractor(extractor())

    def prove_guarded(self, guard: Guard) -> None:
        """Keeping to the proxy rests on yt-dlp's insides, so each visit first tries a port of our own."""
        if not set(self._request_director.handlers) <= set(_GUARDABLE_HANDLERS):
            raise Unguarded
        with socket.create_server(("127.0.0.1", 0)) as own:
            for disguise in ({}, {"impersonate": ImpersonateTarget()}):
                url = f"http://127.0.0.1:{own.getsockname()[1]}/"
                with suppress(RequestError):
                    self.urlopen(Request(url, proxies={"all": None}, extensions={"timeout": 2, **disguise}))
                if not guard.has_refused:
                    raise Unguarded
                guard.has_refused = False

    def save(self, stream: Info, path: Path, *, subtitle: bool = False) -> None:
        if determine_protocol(stream) not in _OWN_PROTOCOLS:
            raise LinkError("it leads to something that is not on the web")
        self.dl(str(path), stream, subtitle=subtitle)

    def process_subtitles(self, *_: Any) -> None:
        """QGen chooses the track. yt-dlp's own choosing fails on one that has no language."""

    def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
        is_guarded = bool(self.params["proxy"])
        allowed = [handler for handler in handlers if not is_guarded or handler.RH_KEY in _GUARDABLE_HANDLERS]
        director = super().build_request_director(allowed, preferences)
        director.handlers["Requests"]._make_sslcontext = _trusting_the_system
        if is_guarded and (curl := director.handlers.get("CurlCFFI")):
            curl.proxies = {**curl.proxies, "no": ""}  # or curl obeys the environment's NO_PROXY
        return director

    def urlopen(self, req: Any) -> Any:
        if self.params["proxy"] and isinstance(req, Request):
            req.proxies = {}
            req.headers.pop("Ytdl-Request-Proxy", None)
        try:
            return super().urlopen(req)
        except CertificateVerifyError:
            # curl, which poses as a browser, cannot ask the system. Where a school inspects the traffic with
            # its own certificate, the site never sees the pose anyway.
            if not isinstance(req, Request) or req.extensions.pop("impersonate", None) is None:
                raise
            return super().urlopen(req)


def _trusting_the_system(legacy_ssl_support: bool | None = None) -> ssl.SSLContext:
    """yt-dlp alone trusts only certifi, and so not a certificate that a school has installed."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(certifi.where())
    context.set_alpn_protocols(["http/1.1"])
    return context
