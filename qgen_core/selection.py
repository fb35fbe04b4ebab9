"""The choice of a whole quiz's gaps: good ones, spread out, varied, and giving nothing away."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from qgen_core.blanks.focus import practises
from qgen_core.language.analysis import Analysis
from qgen_core.language.phrases import Unit
from qgen_core.records import Picker, Settings, level_number

# Costs are in the unit of a score's logarithm: 0.7 halves a score.
_CROWDING_COST = 0.9
_SAME_ANSWER_COST, _SAME_POINT_COST = 1.0, 0.15
_PHRASE_COST = 0.1
_TOO_HARD_COST = 0.5
_CHALLENGE_GAIN = 0.7
_UNRATED_COST = 0.4
_WORDS_A_GAP = 7
_WORDS_BETWEEN_GAPS = 3


@dataclass(frozen=True, eq=False)
class Option:
    """A possible gap in the sentence at `position`."""

    position: int
    sentence: Analysis
    unit: Unit
    score: float = 1.0
    picked_by: tuple[Picker, ...] = ()

    @cached_property
    def answer(self) -> str:
        return " ".join(self.sentence.words[index].text for index in self.unit.positions)

    @cached_property
    def stems(self) -> frozenset[str]:
        """What would give the answer away if it stood elsewhere. Grammar words are everywhere anyway."""
        words = (self.sentence.words[index] for index in self.unit.positions)
        telling = [word for word in words if word.is_content or word.pos in ("NUM", "PROPN")]
        rarest = min(telling, key=lambda word: word.frequency, default=None)
        return frozenset({rarest.lemma, rarest.text} if rarest and rarest.frequency < 6.2 else ())

    @cached_property
    def points(self) -> set:
        return practises(self.sentence.words, self.unit)


class Selection:
    """The gaps taken so far, and what each further option would cost beside them."""

    def __init__(self, sentences: Sequence[Analysis], settings: Settings, taken: Iterable[Option]) -> None:
        self._sentences, self._settings = sentences, settings
        self._offsets = [0, *accumulate(len(sentence.words) for sentence in sentences)]
        self.taken: list[Option] = []
        self._answered: set[str] = set()
        self._shown: set[str] = set()
        self._uses: Counter[str] = Counter()
        for option in taken:
            self._take(option)

    def fill(self, options: Iterable[Option], count: int, levels: dict[Option, float] | None = None) -> None:
        """Take the best options, at most one in each sentence, until there are `count` gaps in all."""
        options = list(options)
        if not options:
            return
        stretch = (
            self._offsets[max(o.position for o in options) + 1]
            - self._offsets[min(o.position for o in options)]
        )
        gains = [math.log(option.score + 1e-9) + self._level_gain(option, levels) for option in options]
        # Costs only grow, so an option that still leads once its cost is brought up to date is the best.
        waiting = [(-gain, index) for index, gain in enumerate(gains)]
        heapq.heapify(waiting)
        used: set[int] = set()
        while waiting and len(self.taken) < count:
            _, index = heapq.heappop(waiting)
            option = options[index]
            if option.position in used or not self._allows(option):
                continue
            entry = (self._cost(option, stretch / count) - gains[index], index)
            if waiting and entry > waiting[0]:
                heapq.heappush(waiting, entry)
            else:
                self._take(option)
                used.add(option.position)

    def _take(self, option: Option) -> None:
        self.taken.append(option)
        self._answered |= option.stems
        self._shown |= _stems(option.sentence)
        self._uses.update([option.answer, *(f"#{point}" for point in option.points)])

    def _allows(self, option: Option) -> bool:
        own, words = option.unit.positions, option.sentence.words
        beside = [other.unit.positions for other in self.taken if other.position == option.position]
        if beside and len(words) < _WORDS_A_GAP * (len(beside) + 1):
            return False
        if any(max(own.start - other.stop, other.start - own.stop) < _WORDS_BETWEEN_GAPS for other in beside):
            return False
        if option.stems & self._answered or (
            self._settings.form == "word_bank" and self._uses[option.answer]
        ):
            return False
        if self._settings.word_list:
            return True  # a teacher's own words are wanted however often the video says them
        elsewhere = {stem for i, word in enumerate(words) if i not in own for stem in (word.lemma, word.text)}
        for position in (option.position - 1, option.position + 1):
            if 0 <= position < len(self._sentences):
                elsewhere |= _stems(self._sentences[position])
        # A sentence that is already a question has been checked against every answer but this one.
        if beside:
            others = (other.sentence for other in self.taken if other.position != option.position)
            return option.stems.isdisjoint(elsewhere.union(*map(_stems, others)))
        return not (option.stems & (elsewhere | self._shown) or self._answered & _stems(option.sentence))

    def _cost(self, option: Option, spacing: float) -> float:
        nearest = min(
            (abs(self._offset(option) - self._offset(other)) for other in self.taken), default=spacing
        )
        cost = _CROWDING_COST * max(1 - nearest / spacing, 0) + _SAME_ANSWER_COST * self._uses[option.answer]
        if self._settings.purpose == "grammar" or len(self._settings.focus) > 1:
            cost += _SAME_POINT_COST * max((self._uses[f"#{point}"] for point in option.points), default=0)
        else:
            cost += _PHRASE_COST * sum(other.unit.kind == option.unit.kind != "word" for other in self.taken)
        return cost

    def _level_gain(self, option: Option, levels: dict[Option, float] | None) -> float:
        if not levels:
            return 0.0
        challenge, aim = self._settings.challenge, level_number(self._settings.level)
        level = levels.get(option, sum(levels.values()) / len(levels))
        gain = _CHALLENGE_GAIN * challenge * level - _TOO_HARD_COST * max(level - aim - 0.75 - challenge, 0)
        return gain - _UNRATED_COST * (option not in levels)

    def _offset(self, option: Option) -> int:
        return self._offsets[option.position] + option.unit.positions.start


def _stems(sentence: Analysis) -> set[str]:
    parts = (part for word in sentence.words for part in word.text.removesuffix("'s").split("-"))
    return {*parts, *(word.lemma for word in sentence.words), *(word.text for word in sentence.words)}
