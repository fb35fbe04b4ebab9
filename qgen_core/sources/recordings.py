"""Checks, decodes and cuts recordings with PyAV, a little at a time."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
import pysubs2
from av.container import InputContainer
from av.subtitles.subtitle import AssSubtitle
from numpy.typing import NDArray

from qgen_core.errors import QGenError
from qgen_core.sources import limits

SAMPLE_RATE = 16_000
Samples = NDArray[np.float32]

_CLIP_BIT_RATE = 32_000
_QUICKLY = {"compression_level": "7"}
# FFmpeg also opens playlists, which would have it read whichever files and addresses they name.
_ONLY_RECORDINGS = {
    "format_whitelist": "aac,aiff,asf,avi,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,wav",
    "protocol_whitelist": "none",
}
# A decoder needs a run-up after a jump.
_RUN_UP_SECONDS = 1.0


def check(path: Path, name: str = "") -> float:
    """A recording's length in seconds, if it has sound and is within the limits. `name` is for messages."""
    name = name or path.name
    limits.check_recording(path.stat().st_size, 0, name)
    with _opened(path, name) as container:
        if container.duration:
            seconds = container.duration / av.time_base
        else:  # a browser's recorder writes no length
            packets = container.demux(container.streams.audio[0])
            seconds = max((float(p.pts * p.time_base) for p in packets if p.pts and p.time_base), default=0)
    limits.check_recording(0, seconds, name)
    return seconds


def clip(path: Path, start: float, end: float) -> bytes:
    """A stretch of a recording's sound as a small mono MP3."""
    wanted = round((end - max(start, 0)) * SAMPLE_RATE)
    parts: list[Samples] = []
    for samples in sound(path, max(start, 0)):
        parts.append(samples[: max(wanted, 0)])
        if (wanted := wanted - len(samples)) <= 0:
            break
    if not sum(map(len, parts)):
        raise QGenError(
            f"The recording has no sound between {start:.1f} and {end:.1f} seconds. "
            "Check that it belongs to these subtitles, or shift their times."
        )
    return _mp3(np.concatenate(parts))


def sound(path: Path, start: float = 0) -> Iterator[Samples]:
    """The sound from `start` on, in mono at SAMPLE_RATE, in short pieces."""
    with _opened(path, path.name) as container:
        origin = container.start_time or 0
        if start > _RUN_UP_SECONDS:
            container.seek(origin + int((start - _RUN_UP_SECONDS) * av.time_base))
        resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
        early: int | None = None
        for frame in _frames(container):
            if early is None:
                early = round((start - (frame.time or 0) + origin / av.time_base) * SAMPLE_RATE)
                if early < 0:  # the sound starts after the picture
                    yield np.zeros(min(-early, 60 * SAMPLE_RATE), np.float32)
            for resampled in resampler.resample(frame):
                samples = resampled.to_ndarray()[0].astype(np.float32)
                yield samples[max(early, 0) :]
                early -= len(samples)


def subtitle_tracks(path: Path) -> Iterator[str]:
    """The text subtitles that a video carries, each as ASS, with those that may be English first."""
    with _opened(path, path.name) as container:
        streams = [
            stream
            for stream in container.streams.subtitles
            if stream.language in ("eng", "en", "und", None)
            and stream.disposition.forced not in stream.disposition
        ]
        tracks = {
            stream.index: pysubs2.SSAFile() for stream in sorted(streams, key=lambda s: s.language != "eng")
        }
        size, origin = 0, (container.start_time or 0) / av.time_base
        for packet in container.demux(tuple(streams)) if streams else ():
            if packet.pts is None or not packet.time_base:
                continue
            start = max(round((packet.pts * packet.time_base - origin) * 1000), 0)
            end = start + round((packet.duration or 0) * packet.time_base * 1000)
            for subtitle in packet.decode():
                if isinstance(subtitle, AssSubtitle):  # and not a picture, as on a DVD
                    _, _, style, name, *_, text = subtitle.ass.decode(errors="replace").split(",", 8)
                    tracks[packet.stream_index].append(
                        pysubs2.SSAEvent(start, end, text, style=style, name=name)
                    )
                    limits.check_subtitle_size(size := size + len(text), path.name)
    yield from (track.to_string("ass") for track in tracks.values() if track)


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    for packet in container.demux(container.streams.audio[0]):
        try:
            yield from packet.decode()
        except av.InvalidDataError:  # as in a player, one bad packet is only a click
            continue


@contextmanager
def _opened(path: Path, name: str) -> Iterator[InputContainer]:
    try:
        with path.open("rb") as file, av.open(file, "r", options=_ONLY_RECORDINGS) as container:
            if not container.streams.audio:
                raise QGenError(
                    f"“{name}” has no sound. Choose a recording with speech, or bring its subtitles."
                )
            yield container
    except (av.FFmpegError, OSError, ValueError) as error:
        raise QGenError(
            f"“{name}” cannot be played: it is damaged, or not a recording. Try an MP3, M4A, MP4 or WAV file."
        ) from error


def _mp3(samples: Samples) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", format="mp3") as container:
        stream = container.add_stream(
            "mp3", SAMPLE_RATE, layout="mono", bit_rate=_CLIP_BIT_RATE, options=_QUICKLY
        )
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="flt", layout="mono")
        frame.sample_rate = SAMPLE_RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()
