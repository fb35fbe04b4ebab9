"""Chooses the English track, and reads a video's details, from what yt-dlp found."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from qgen_core.records import Video
from qgen_core.sources import licences
from qgen_core.sources.addresses import youtube_id
from qgen_core.wording import one_line

Info = dict[str, Any]
# json3 has word times and no rolling lines.
_FORMATS = ("json3", "vtt", "srt", "ttml", "dfxp", "srv3", "ass")
_ENGLISH = re.compile(r"(?:en|eng|english)(?![a-z])", re.I)
_UNNAMED = re.compile(r"|und|unk|unknown|default|cc|captions|subtitles|asr|auto.*", re.I)
_AUTOMATIC = re.compile(r"autogen|auto-generated|automatic", re.I)
_AUTHORS = ("creator", "artist", "uploader", "channel")
_PLAYABLE = ("mp4", "webm", "m4a", "mp3", "ogg", "oga", "opus", "wav")


class Track(NamedTuple):
    language: str
    automatic: bool
    file: Info


def is_english(language: str) -> bool:
    return bool(_ENGLISH.match(language))


def english_track(info: Info) -> Track | None:
    """People's subtitles before a machine's, never a machine's translation, and an unnamed track last."""
    spoken_in_english = is_english(info.get("language") or "en")
    candidates = [
        track
        for track in all_tracks(info)
        if (is_english(track.language) or _UNNAMED.fullmatch(track.language))
        # A dubbed video has automatic captions for each of its voices.
        and (spoken_in_english or not track.automatic)
    ]
    return min(candidates, key=_rank, default=None)


def all_tracks(info: Info) -> Iterator[Track]:
    for key in ("subtitles", "automatic_captions"):
        for language, files in (info.get(key) or {}).items():
            for file in files:
                if language not in ("live_chat", "rechat", "danmaku") and "tlang=" not in file.get("url", ""):
                    described = f"{language} {file.get('name', '')}"
                    yield Track(
                        language or "", key != "subtitles" or bool(_AUTOMATIC.search(described)), file
                    )


def _rank(track: Track) -> tuple[bool, bool, bool, bool, int]:
    extension = track.file.get("ext")
    return (
        not is_english(track.language),
        track.automatic,
        "forced" in f"{track.language} {track.file.get('name', '')}".lower(),  # only the foreign lines
        track.language != ("en-orig" if track.automatic else "en"),
        _FORMATS.index(extension) if extension in _FORMATS else len(_FORMATS),
    )


def details(info: Info, url: str) -> Video:
    page = info.get("webpage_url") or url
    title = info.get("title") or page
    if info.get("extractor") == "html5":  # which numbers even a page's only video
        title = title.removesuffix(" (1)")
    return Video(
        title=title,
        author=one_line(next(filter(None, map(info.get, _AUTHORS)), "")),
        url=page,
        licence=licences.recognise(info.get("license")),
        media_url="" if youtube_id(page) else _playable_file(info),
    )


def _playable_file(info: Info) -> str:
    """The best whole file, with sound and of a modest size, that a browser can play."""
    files = [
        file
        for file in info.get("formats") or [info]
        if file.get("protocol") in ("http", "https")
        and file.get("ext") in _PLAYABLE
        and file.get("acodec") != "none"
    ]
    files = [file for file in files if file.get("vcodec") != "none"] or files
    modest = [file for file in files if (file.get("height") or 0) <= 720]
    return str((modest or files[:1])[-1]["url"]) if files else ""
