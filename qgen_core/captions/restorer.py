"""Case and punctuation for captions that have none."""

import math
from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

from qgen_core import weights
from qgen_core.analysis.encoder import Encoder, shipped_encoder
from qgen_core.analysis.words import straightened
from qgen_core.caching import once

MARKS = ("", ",", ".", "?")
CASES = (str.lower, str.capitalize, str.upper)
WINDOW = 96
_WINDOWS_AT_ONCE = 32
_SURE_OF_AN_END = 0.25
_TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st"})


class Restorer(nn.Module):
    """For each word, the mark that follows it and its case."""

    def __init__(self, input_width: int, width: int = 256) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Dropout(0.15), nn.Linear(input_width, width), nn.Dropout(0.1))
        self.lstm = nn.LSTM(width, width, num_layers=2, dropout=0.25, bidirectional=True, batch_first=True)
        self.output = nn.Sequential(nn.Dropout(0.2), nn.Linear(2 * width, len(MARKS) + len(CASES)))

    def forward(self, states: Tensor) -> Tensor:
        """[windows, words, input width] -> [windows, words, marks + cases]"""
        return self.output(self.lstm(self.embed(states.float()))[0])


def bare(word: str) -> str:
    return straightened(word).lower().strip(".,;:!?\"'()…—–-") or word


def window_states(encoder: Encoder, windows: Sequence[Sequence[str]]) -> Tensor:
    ends = [accumulate(len(word) + 1 for word in window) for window in windows]
    spans = [
        [(end - len(word) - 1, end - 1) for word, end in zip(window, window_ends, strict=True)]
        for window, window_ends in zip(windows, ends, strict=True)
    ]
    return torch.stack(encoder.encode([" ".join(window) for window in windows], spans))


@once
def _shipped() -> Restorer:
    return weights.load(Restorer(shipped_encoder().width), "restorer")


def restore(words: Sequence[str], pauses: Sequence[float] | None = None) -> list[str]:
    """The same words, cased and punctuated. `pauses` are the seconds from each word's start to the next's."""
    if not words:
        return []
    mark_scores, case_scores = _scores([bare(word) for word in words]).tensor_split([len(MARKS)], dim=-1)
    if pauses:
        mark_scores[:, 2:] += torch.tensor(list(map(_pause_evidence, words, pauses)))[:, None]
    # All-capitals captions bring their own sentence ends.
    punctuated = 30 * sum(word[-1] in ".?!" for word in words) >= len(words)
    shouted = 2 * sum(map(str.isupper, words)) > len(words)
    restored: list[str] = []
    opens = True
    for word, marks, case in zip(
        words, mark_scores.softmax(-1).tolist(), case_scores.argmax(-1), strict=True
    ):
        title = bare(word) in _TITLES
        if word[-1].isalnum() and not (punctuated or title):
            word += _mark(marks, last=len(restored) == len(words) - 1)
        restored.append(_cased(word, 0 if title else int(case), capital=opens or title, shouted=shouted))
        opens = word.rstrip("\"'”’)")[-1:] in tuple(".?!") and not title
    return restored


@torch.no_grad()
def _scores(words: list[str]) -> Tensor:
    """Windows overlap by half, and each one's say fades towards its edges, where context is short."""
    size = min(WINDOW, len(words))
    firsts = [*range(0, len(words) - size, WINDOW // 2), len(words) - size]
    say = torch.hann_window(size + 2, periodic=False)[1:-1, None]
    scores, says = torch.zeros(len(words), len(MARKS) + len(CASES)), torch.zeros(len(words), 1)
    for group in range(0, len(firsts), _WINDOWS_AT_ONCE):
        starts = firsts[group : group + _WINDOWS_AT_ONCE]
        states = window_states(shipped_encoder(), [words[first : first + size] for first in starts])
        for first, window_scores in zip(starts, _shipped()(states), strict=True):
            scores[first : first + size] += say * window_scores
            says[first : first + size] += say
    return scores / says


def _pause_evidence(word: str, seconds: float) -> float:
    """Log-odds of a sentence end, from the silence after a word. A rule: no open text has word times."""
    silence = seconds - (0.15 + 0.05 * len(word))
    return min(2.5 * max(silence - 0.15, 0), 3.0) - 0.3 if math.isfinite(silence) else 0.0


def _mark(chances: list[float], last: bool) -> str:
    nothing, comma, stop, question = chances
    if last or stop + question > _SURE_OF_AN_END:
        return "?" if question > stop else "."
    return "," if comma + stop > nothing else ""


def _cased(word: str, case: int, capital: bool, shouted: bool) -> str:
    first = next((index for index, character in enumerate(word) if character.isalnum()), 0)
    opening, rest = word[:first], word[first:]
    if not (rest.islower() or (rest.isupper() and shouted)):
        return word  # "YouTube" or "NASA" was written so on purpose
    if bare(word).partition("'")[0] == "i":
        return opening + rest.capitalize()
    return opening + CASES[max(case, capital)](rest)
