"""What a video's levels mean for a class: how many of its words they know, and its hard stretches."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from qgen_core.records import LEVELS, Level, level_band, level_number


@dataclass(frozen=True)
class WordLevel:
    sentence_id: str
    lemma: str
    level: float


@dataclass(frozen=True)
class Profile:
    sentence_levels: tuple[float, ...]
    words: tuple[WordLevel, ...]
    level: float


@dataclass(frozen=True)
class Stretch:
    """A run of sentences, from position `first` to `last`."""

    first: int
    last: int
    level: float


def steps_above(level: float, class_level: Level) -> int:
    return level_number(level_band(level)) - level_number(class_level)


def is_above(level: float, class_level: Level) -> bool:
    return steps_above(level, class_level) > 0


def word_shares(profile: Profile) -> dict[Level, float]:
    counts = Counter(level_band(word.level) for word in profile.words)
    return {band: counts[band] / max(counts.total(), 1) for band in LEVELS}


def trend(levels: tuple[float, ...]) -> list[float]:
    """Each level averaged with its neighbours: one hard sentence is not a hard stretch."""
    reach = min(max(len(levels) // 40, 1), 15)
    return [fmean(levels[max(at - reach, 0) : at + reach + 1]) for at in range(len(levels))]


def hard_stretches(levels: tuple[float, ...], class_level: Level, most: int = 3) -> list[Stretch]:
    """The hardest runs that are above both the class and two thirds of the video, in order of time."""
    smooth = trend(levels)
    threshold = max(level_number(class_level) + 0.5, sorted(smooth)[len(smooth) * 2 // 3])
    stretches = []
    for hard, run in groupby(range(len(smooth)), key=lambda at: smooth[at] >= threshold):
        if hard:
            positions = list(run)
            stretches.append(Stretch(positions[0], positions[-1], fmean(smooth[at] for at in positions)))
    hardest = sorted(stretches, key=lambda stretch: -stretch.level)[:most]
    return sorted(hardest, key=lambda stretch: stretch.first)
