"""Patterns over a sentence's words, in the notation that english/structures.toml describes.

spaCy's Matcher needs its own tokens, and cannot say which words of a match were marked. Here a set of words
is the bits of one number, so that a pattern is tried at every position at once.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from qgen_core.analysis.verbs import clitic, verb_groups
from qgen_core.analysis.words import Word
from qgen_core.english.verbs import MODAL_VERBS


class _Step(NamedTuple):
    """A word passes if, for each of `tests`, it has one of the features, or none where that is negated."""

    tests: tuple[tuple[bool, tuple[str, ...]], ...]
    repeat: str
    marked: bool


class Pattern:
    def __init__(self, text: str, sets: Mapping[str, str]) -> None:
        self.steps = [_step(item, sets) for item in text.replace("…", "ANY*").split()]

    def words_passing(self, features: "Features") -> list[int]:
        """For each step, the words that it reads in some match; nothing if there is no match."""
        passing, reached = [], [(features.everything << 1) | 1]
        for step in self.steps:
            passing.append(features.having(step))
            reached.append(_advance(reached[-1], passing[-1], step.repeat))
            if not reached[-1]:
                return []
        read, ends = [], reached[-1]
        for index, step in reversed(list(enumerate(self.steps))):
            starts = _retreat(ends, passing[index], step.repeat)
            if step.repeat == "*":
                read.append(reached[index + 1] & passing[index] & (starts >> 1))
            else:
                read.append(reached[index] & passing[index] & (ends >> 1))
            ends = starts & reached[index]
        return read[::-1]

    def marked(self, features: "Features") -> int:
        """The words in angle brackets, as bits."""
        found = 0
        for step, words in zip(self.steps, self.words_passing(features), strict=False):
            found |= words * step.marked
        return found

    def starts(self, features: "Features") -> list[int]:
        first = next(iter(self.words_passing(features)), 0)
        return [index for index in range(first.bit_length()) if first >> index & 1]


class Features:
    """Which of a sentence's words have each feature."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.everything = (1 << len(words)) - 1
        bits: dict[str, int] = defaultdict(int, ANY=self.everything)
        for index, word in enumerate(words):
            head = words[word.head]
            opens = index == 0 or words[index - 1].text in ('"', "'", ";", ":")
            own = (word.text, f"~{word.lemma}", word.pos, word.tag, f":{word.dep}", clitic(word))
            for feature in (*own, f"@{head.dep}", f"@{head.pos}", f"@~{head.lemma}", "FIRST" * opens):
                bits[feature] |= 1 << index
            bits["@PREVIOUS"] |= (word.head == index - 1) << index
            bits["QUESTION"] |= (word.text == "?") << index
        for verb, positions, form in verb_groups(words):
            members = sum(1 << index for index in positions)
            kind = "modal" if form.opening in MODAL_VERBS else ""
            for name in (form.opening, kind, words[verb].dep, *(form.aspects or ["simple"])):
                bits[f"%{name}"] |= members
        self._bits = dict(bits)

    def having(self, step: _Step) -> int:
        found = self.everything
        for negated, features in step.tests:
            either = 0
            for feature in features:
                either |= self._bits.get(feature, 0)
            found &= ~either if negated else either
        return found


@lru_cache(maxsize=64)
def features_of(words: tuple[Word, ...]) -> Features:
    return Features(words)


def _step(item: str, sets: Mapping[str, str]) -> _Step:
    repeat = item[-1] if item[-1] in "?*" else ""
    item = item.removesuffix(repeat)
    tests = []
    for test in item.strip("<>").split("&"):
        names = test.removeprefix("!").split("|")
        features = (each for name in names for each in (sets[name[1:]].split() if name[0] == "$" else [name]))
        tests.append((test[0] == "!", tuple(features)))
    return _Step(tuple(tests), repeat, item[0] == "<")


def _advance(reached: int, passing: int, repeat: str) -> int:
    """Bit i of `reached` says that a match has come as far as word i."""
    further = (reached & passing) << 1
    while repeat == "*" and further & ~reached:
        reached |= further
        further = (reached & passing) << 1
    return reached | further if repeat else further


def _retreat(ends: int, passing: int, repeat: str) -> int:
    earlier = (ends >> 1) & passing
    while repeat == "*" and earlier & ~ends:
        ends |= earlier
        earlier = (ends >> 1) & passing
    return ends | earlier if repeat else earlier
