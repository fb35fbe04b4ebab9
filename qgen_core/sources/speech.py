"""Transcribes a recording on this computer, thirty seconds at a time, so that memory stays flat.

The long-form mode of transformers does not serve: it wants all the sound in memory, and names one language
for the whole of it, so music and foreign speech come out as invented English. faster-whisper would add a
second runtime and a second copy of the model.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from qgen_core.errors import QGenError
from qgen_core.records import Cue, Video
from qgen_core.sources import files, recordings
from qgen_core.sources.captions import Captions
from qgen_core.sources.recordings import SAMPLE_RATE, Samples

_WINDOW_SECONDS = 30
_WINDOW = _WINDOW_SECONDS * SAMPLE_RATE
_SHORTEST_SOUND = SAMPLE_RATE // 2
_MOMENT = SAMPLE_RATE // 5


def captions_of(path: Path, video: Video, progress: Callable[[float], None]) -> Captions:
    """A recording's own English subtitles or, if it has none, what is heard in it."""
    video = replace(video, recording_seconds=recordings.check(path, video.title))
    for track in recordings.subtitle_tracks(path):
        with suppress(QGenError):  # in another language after all, or with no words
            captions = files.read_text(track, video.title)
            return replace(captions, video=replace(video, captions=captions.video.captions))
    return Captions(replace(video, captions="transcribed"), transcribe(path, progress))


def transcribe(path: Path, progress: Callable[[float], None]) -> tuple[Cue, ...]:
    """The English speech, and what was unclear. `progress` is told the share done, and cancels by raising."""
    duration = recordings.check(path)
    progress(0)
    from qgen_core.sources.whisper import Whisper  # loads torch

    whisper = Whisper()
    sound = recordings.sound(path)
    waiting: Samples = np.zeros(0, np.float32)
    position = 0.0
    cues: list[Cue] = []
    other_languages: Counter[str] = Counter()
    while True:
        while len(waiting) <= _WINDOW and (piece := next(sound, None)) is not None:
            waiting = np.concatenate([waiting, piece])
        if len(waiting) < _SHORTEST_SOUND:
            break
        heard, language = whisper.hear(_window(waiting))
        other_languages.update(filter(None, [language]))
        finished = _finished(waiting, [cue for cue in heard if not cue.unspoken])
        # What is unclear and comes later than that is about to be heard again.
        kept = (cue for cue in heard if not cue.unspoken or cue.word_times[0] * SAMPLE_RATE < finished)
        cues += [_shifted(cue, position) for cue in kept]
        position += finished / SAMPLE_RATE
        waiting = waiting[finished:]
        progress(min(position / max(duration, 1), 1))
    if all(cue.unspoken for cue in cues):
        raise _nothing_heard(other_languages)
    progress(1)
    return tuple(cues)


def _window(waiting: Samples) -> Samples:
    """As much sound as Whisper takes, cut in a pause and not in a word."""
    if len(waiting) <= _WINDOW:
        return waiting
    return waiting[: _quietest(waiting, _WINDOW_SECONDS - 5, _WINDOW_SECONDS)]


def _finished(waiting: Samples, heard: list[Cue]) -> int:
    """The samples done with. Whisper may stop early, so what follows its last word is heard again."""
    if not heard:
        # Speech that starts late in a window of music gets a second chance.
        return len(waiting) if len(waiting) <= _WINDOW else _quietest(waiting, 15, 20)
    last_word, end = heard[-1].word_times[-1], heard[-1].end or 0
    return max(_quietest(waiting, last_word + 0.2, min(end, last_word + 1.2) + 0.3), _SHORTEST_SOUND)


def _quietest(samples: Samples, earliest: float, latest: float) -> int:
    """The middle of the quietest moment between two times, in samples."""
    first = round(earliest * SAMPLE_RATE)
    energy = np.cumsum(np.square(samples[first : round(latest * SAMPLE_RATE)], dtype=np.float64))
    if len(energy) <= _MOMENT:
        return first + len(energy)
    return first + int(np.argmin(energy[_MOMENT:] - energy[:-_MOMENT])) + _MOMENT // 2


def _shifted(cue: Cue, seconds: float) -> Cue:
    times = tuple(round(time + seconds, 2) for time in cue.word_times)
    return replace(cue, start=times[0], end=round((cue.end or 0) + seconds, 2), word_times=times)


def _nothing_heard(other_languages: Counter[str]) -> QGenError:
    # Music can pass for a language once, but seldom for the same one throughout.
    for language, windows in other_languages.most_common(1):
        if windows > other_languages.total() / 2:
            return QGenError(
                f"The recording is not in English: it sounds like {language}. Choose another one."
            )
    return QGenError(
        "No speech was heard in the recording, only silence, music or sounds that QGen cannot make out. "
        "Choose another one, or paste a transcript."
    )
