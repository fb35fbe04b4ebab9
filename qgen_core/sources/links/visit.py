"""One visit to a link: find its video, then take the subtitles or the sound."""

import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urldefrag, urlsplit

from yt_dlp.networking.exceptions import RequestError
from yt_dlp.utils import DownloadError, UnsupportedError

from qgen_core.errors import QGenError
from qgen_core.records import Video
from qgen_core.sources import files, limits
from qgen_core.sources.captions import Captions
from qgen_core.sources.languages import ForeignText
from qgen_core.sources.links import errors, tracks
from qgen_core.sources.links.client import Client
from qgen_core.sources.links.guard import Policy, guarding
from qgen_core.sources.links.tracks import Info

TIMEOUT_SECONDS = 20
# What yt-dlp adds to any refusal, whatever the site's reason was.
_OWN_WARNING = re.compile(
    r"Requested format is not available|No video formats found|No title found|Extractor failed to obtain"
)
# Videos that share one page have no links of their own, so they are told apart by a fragment.
_NTH_VIDEO = re.compile(r"#video-([1-9]\d*)$")


@contextmanager
def visit(url: str, allows: Policy | None = None, timeout: float = TIMEOUT_SECONDS) -> Iterator["Page"]:
    """Opens a link, reaching only the addresses that `allows` accepts. Every failure becomes a QGenError."""
    url = _web_address(url)
    with ExitStack() as stack:
        guard = stack.enter_context(guarding(allows)) if allows else None
        is_local = re.fullmatch(r"localhost|127(?:\.\d+){3}|::1", urlsplit(url).hostname or "")
        client = stack.enter_context(Client(guard.url if guard else "" if is_local else None, timeout))
        page = Page(client, url)
        try:
            if guard:
                client.prove_guarded(guard)
            yield page
        except errors.LinkError as error:
            error.video = page.video
            raise
        except QGenError:
            raise
        except Exception as error:  # a site's extractor can fail in any way when the site changes
            explained = errors.Refused() if guard and guard.has_refused else page.explain(error)
            explained.video = page.video
            raise explained from error


def _web_address(text: str) -> str:
    url = text.strip().strip("<>\"'")
    if re.match(r"[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?]|$)", url):
        url = f"https://{url}"
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return parts.geturl()
    except ValueError:
        pass
    raise errors.NotALink(text[:100])


class Page:
    def __init__(self, client: Client, url: str) -> None:
        self._client = client
        self._url = url
        self.video = Video("", url=url)

    def captions(self) -> Captions:
        info = self._video_info()
        if info is None:
            name = unquote(PurePosixPath(urlsplit(self._url).path).name) or "subtitles"
            captions = self._read({"url": self._url}, name)
            return replace(captions, video=replace(captions.video, url=self._url))
        video = self.video = self._details(info)
        track = tracks.english_track(info)
        if track is None:
            raise self._why_no_track(info, video)
        captions = self._read({"http_headers": info.get("http_headers"), **track.file}, "subtitles")
        kind = "automatic" if track.automatic else captions.video.captions
        return replace(captions, video=replace(video, captions=kind))

    def audio(self, folder: Path) -> Path:
        info = self._video_info()
        if info is None or not info.get("url"):
            raise errors.NoVideo
        video = self._details(info)
        seconds = info.get("duration") or 0
        limits.check_recording(info.get("filesize") or 0, seconds, video.title)
        extension = info["ext"] if info.get("ext") in files.RECORDING_EXTENSIONS else "mp4"
        path = folder / f"recording.{extension}"
        self._save(info, path, lambda size: limits.check_recording(size, seconds, video.title))
        return path

    def explain(self, error: Exception) -> errors.LinkError:
        """A robot check may come with status 200, and then passes for a page that has changed."""
        explained = errors.explain(f"{error} ({type(error).__name__})")
        if type(explained) in (errors.LinkError, errors.NoVideo):
            with suppress(RequestError), self._client.urlopen(self._url) as response:
                if errors.is_robot_check(response.read(65536).decode(errors="replace")):
                    return errors.Blocked()
        return explained

    def _details(self, info: Info) -> Video:
        video = tracks.details(info, self._url)
        return replace(video, url=self._url) if _NTH_VIDEO.search(self._url) else video

    def _video_info(self) -> Info | None:
        """What yt-dlp knows of the link's one video, or None where the link is to some other file."""
        try:
            info: Info = self._client.extract_info(urldefrag(self._url).url, download=False)
        except DownloadError as error:
            if isinstance(error.exc_info[1], UnsupportedError) and not self._is_web_page():
                return None
            raise
        while "entries" in info:
            info = self._chosen_entry([entry for entry in info["entries"] if entry])
        if info.get("live_status") in ("is_live", "is_upcoming"):
            raise errors.Live
        if info.get("direct"):
            with self._client.urlopen(info["url"]) as response:
                return info if files.is_recording(response.read(4096), f".{info.get('ext')}") else None
        return info

    def _is_web_page(self) -> bool:
        with self._client.urlopen(self._url) as response:
            is_declared = "html" in response.headers.get("Content-Type", "")
            return is_declared or b"<html" in response.read(4096).lower()

    def _chosen_entry(self, entries: list[Info]) -> Info:
        if not entries:
            raise errors.NoVideo
        nth = _NTH_VIDEO.search(self._url)
        if len(entries) > 1 and not (nth and int(nth[1]) <= len(entries)):
            raise errors.PlaylistLink([self._offer(entry, number) for number, entry in enumerate(entries, 1)])
        entry = entries[int(nth[1]) - 1 if nth and len(entries) > 1 else 0]
        info: Info = self._client.process_ie_result(entry, download=False) if _is_reference(entry) else entry
        return info

    def _offer(self, entry: Info, number: int) -> tuple[str, str]:
        page = urldefrag(self._url).url
        link = urldefrag(entry["url"] if _is_reference(entry) else entry.get("webpage_url") or page).url
        if link == page or not link.startswith("http") or entry.get("extractor") in ("html5", "generic"):
            link = f"{page}#video-{number}"
        return entry.get("title") or f"Video {number}", link

    def _why_no_track(self, info: Info, video: Video) -> errors.LinkError:
        # With formats optional, yt-dlp only warns of a private video, a robot check or withheld subtitles.
        is_playable = info.get("formats") or info.get("url")
        said = [warning for warning in self._client.log.warnings if not _OWN_WARNING.search(warning)]
        causes = [
            errors.explain(w, errors.Withheld) for w in said if not is_playable or "subtitles" in w.lower()
        ]
        # The site's own reason comes last. A page that was missing before that was only a detour.
        for cause in reversed(causes):
            is_a_detour = type(cause) is errors.Missing and cause is not causes[-1]
            if type(cause) not in (errors.Withheld, errors.NoVideo) and not is_a_detour:
                return cause
        if not is_playable:
            return causes[-1] if causes else errors.NoVideo()
        if not tracks.is_english(spoken := info.get("language") or "en"):
            return errors.NotEnglish(f"its language is “{spoken}”")
        if others := sorted({track.language for track in tracks.all_tracks(info)}):
            return errors.NotEnglish(f"it has only: {', '.join(others[:10])}")
        return errors.NoSubtitles(video.title)

    def _read(self, track: Info, name: str) -> Captions:
        if (text := track.get("data")) is not None:
            data = text.encode()
        else:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "track")
                self._save(track, path, lambda size: limits.check_subtitle_size(size, name), subtitle=True)
                data = path.read_bytes()
        try:
            return files.read_file(data, name)
        except ForeignText as error:
            raise errors.NotEnglish(f"its subtitles seem to be in {error.language}") from error
        except QGenError as error:
            if errors.is_robot_check(data[:65536].decode(errors="replace")):
                raise errors.Blocked from error
            raise errors.BadSubtitles(str(error)) from error

    def _save(
        self, stream: Info, path: Path, check_size: Callable[[int], None], subtitle: bool = False
    ) -> None:
        self._client.add_progress_hook(
            lambda state: check_size(state.get("total_bytes") or state.get("downloaded_bytes") or 0)
        )
        self._client.save(stream, path, subtitle=subtitle)


def _is_reference(entry: Info) -> bool:
    return entry.get("_type") in ("url", "url_transparent")
