"""The three to five minutes of a long video that suit a class best."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from qgen_core import pipeline
from qgen_core.english.word_lists import POINTS_BACK
from qgen_core.records import Level, Sentence, Transcript, level_number

_SHORTEST, _LONGEST, _LONG_VIDEO = 180, 300, 360  # seconds
_FEWEST_WORDS = 250  # for a lesson
_PLENTY_OF_SPEECH = 110  # words a minute
_CLEAR_PAUSE = 3.0  # seconds
# Costs are in levels: 1 is as bad as text a whole level from the class.
_SILENCE_COST, _ROUGH_START_COST, _ROUGH_END_COST, _SHORTNESS_COST, _HOLE_COST = 3.0, 0.4, 0.15, 0.1, 2.0


def best_stretch(transcript: Transcript, level: Level, models: pipeline.Models) -> tuple[float, float] | None:
    """Whole sentences, near the class's level, full of speech and cut at pauses.

    None if the video is short, or says too little to spare any.
    """
    sentences = transcript.sentences
    times = [(sentence.start or 0, sentence.end or 0) for sentence in sentences]
    if times[-1][1] - times[0][0] <= _LONG_VIDEO:
        return None
    levels = pipeline.profile(transcript, models).sentence_levels
    lengths = [len(sentence.text.split()) for sentence in sentences]
    misfits = (
        length * (abs(found - level_number(level)) + _HOLE_COST * sentence.has_a_hole)
        for length, found, sentence in zip(lengths, levels, sentences, strict=True)
    )
    words_to, misfit_to = [0, *accumulate(lengths)], [0, *accumulate(misfits)]
    breaks = [_break_before(at, sentences, times) for at in range(len(sentences) + 1)]

    def cost(window: tuple[int, int]) -> float:
        first, stop = window
        words, seconds = words_to[stop] - words_to[first], times[stop - 1][1] - times[first][0]
        return (
            (misfit_to[stop] - misfit_to[first]) / words
            + _SILENCE_COST * max(1 - 60 * words / seconds / _PLENTY_OF_SPEECH, 0)
            + _SHORTNESS_COST * (_LONGEST - seconds) / (_LONGEST - _SHORTEST)
            + _ROUGH_START_COST * (1 - breaks[first])
            + _ROUGH_END_COST * (1 - breaks[stop])
        )

    windows = (w for w in _windows(times) if words_to[w[1]] - words_to[w[0]] >= _FEWEST_WORDS)
    best = min(windows, key=cost, default=None)
    return best and (math.floor(times[best[0]][0]), math.ceil(times[best[1] - 1][1]))


def _windows(times: Sequence[tuple[float, float]]) -> Iterator[tuple[int, int]]:
    for first, (start, _) in enumerate(times):
        for last in range(first, len(times)):
            seconds = math.ceil(times[last][1]) - math.floor(start)
            if seconds > _LONGEST:
                break
            if seconds >= _SHORTEST:
                yield first, last + 1


def _break_before(at: int, sentences: Sequence[Sentence], times: Sequence[tuple[float, float]]) -> float:
    """From 0, in mid-thought, to 1, at either end of the video."""
    if at in (0, len(sentences)):
        return 1.0
    pause = min(max(times[at][0] - times[at - 1][1], 0) / _CLEAR_PAUSE, 1)
    return 0.0 if POINTS_BACK.match(sentences[at].text) else 0.3 + 0.4 * pause
