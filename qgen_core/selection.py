"""The choice of a whole quiz's gaps: good ones, spread out, varied, and giving nothing away."""

import heapq
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from statistics import fmean

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.words import Word
from qgen_core.blanks.focus import practises
from qgen_core.records import GrammarPoint, Picker, Settings, Span, WordClass, level_number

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
class Proposal:
    """A possible gap in the sentence at `position`."""

    position: int
    sentence: Analysis
    unit: Unit
    score: float = 1.0
    picked_by: tuple[Picker, ...] = ()

    @property
    def span(self) -> Span:
        return self.sentence.span(self.unit.positions)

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
    def points(self) -> set[GrammarPoint | WordClass]:
        return practises(self.sentence.words, self.unit)


def filled(
    sentences: Sequence[Analysis],
    settings: Settings,
    taken: list[Proposal],
    options: list[Proposal],
    count: int,
    levels: dict[Proposal, float] | None = None,
) -> list[Proposal]:
    """`taken`, then the best of `options`, at most one in each sentence, until there are `count` in all."""
    quiz = _Draft(sentences, settings)
    for option in taken:
        quiz.take(option)
    if not options or len(taken) >= count:
        return quiz.taken
    spacing = quiz.words_spanned_by(options) / count
    typical = fmean(levels.values()) if levels else None
    gains = [
        math.log(o.score + 1e-9) + _level_gain((levels or {}).get(o), typical, settings) for o in options
    ]
    # Costs only grow, so an option that still leads once its cost is brought up to date is the best.
    waiting = sorted((-gain, index) for index, gain in enumerate(gains))
    used: set[int] = set()
    while waiting and len(quiz.taken) < count:
        _, index = heapq.heappop(waiting)
        option = options[index]
        if option.position in used or not quiz.allows(option):
            continue
        entry = (quiz.cost(option, spacing) - gains[index], index)
        if waiting and entry > waiting[0]:
            heapq.heappush(waiting, entry)
        else:
            quiz.take(option)
            used.add(option.position)
    return quiz.taken


def _level_gain(level: float | None, typical: float | None, settings: Settings) -> float:
    """An option that was not shortlisted has no level: it counts as typical, and as a second choice."""
    if typical is None:
        return 0.0
    if level is None:
        return _level_gain(typical, typical, settings) - _UNRATED_COST
    too_hard_by = max(level - level_number(settings.level) - 0.75 - settings.challenge, 0)
    return _CHALLENGE_GAIN * settings.challenge * level - _TOO_HARD_COST * too_hard_by


class _Draft:
    """The gaps taken so far, and what a further one would cost beside them."""

    def __init__(self, sentences: Sequence[Analysis], settings: Settings) -> None:
        self._sentences, self._settings = sentences, settings
        self._offsets = [0, *accumulate(len(sentence.words) for sentence in sentences)]
        self._stems_at = cache(lambda position: _stems(sentences[position].words))
        self.taken: list[Proposal] = []
        self._answered: set[str] = set()
        self._shown: Counter[str] = Counter()
        self._answers: Counter[str] = Counter()
        self._points: Counter[str] = Counter()

    def words_spanned_by(self, options: list[Proposal]) -> int:
        positions = [option.position for option in options]
        return self._offsets[max(positions) + 1] - self._offsets[min(positions)]

    def take(self, option: Proposal) -> None:
        if not self._gaps_beside(option):
            self._shown.update(self._stems_at(option.position))
        self.taken.append(option)
        self._answered |= option.stems
        self._answers[option.answer] += 1
        self._points.update(option.points)

    def allows(self, option: Proposal) -> bool:
        own, beside = option.unit.positions, self._gaps_beside(option)
        if beside and len(option.sentence.words) < _WORDS_A_GAP * (len(beside) + 1):
            return False
        if any(max(own.start - other.stop, other.start - own.stop) < _WORDS_BETWEEN_GAPS for other in beside):
            return False
        if option.stems & self._answered or (
            self._settings.form == "word_bank" and self._answers[option.answer]
        ):
            return False
        # A teacher's own words are wanted however often the video says them.
        return bool(self._settings.word_list) or not self._gives_away(option, in_a_question=bool(beside))

    def cost(self, option: Proposal, spacing: float) -> float:
        distances = (abs(self._offset(option) - self._offset(other)) for other in self.taken)
        cost = _CROWDING_COST * max(1 - min(distances, default=spacing) / spacing, 0)
        cost += _SAME_ANSWER_COST * self._answers[option.answer]
        if self._settings.purpose == "grammar" or len(self._settings.focus) > 1:
            return cost + _SAME_POINT_COST * max(map(self._points.__getitem__, option.points), default=0)
        return cost + _PHRASE_COST * sum(
            other.unit.kind == option.unit.kind != "word" for other in self.taken
        )

    def _gives_away(self, option: Proposal, in_a_question: bool) -> bool:
        """Whether the answer stands nearby or in another question, or its sentence holds another answer."""
        words, own, here = option.sentence.words, option.unit.positions, option.position
        neighbours = [self._stems_at(at) for at in (here - 1, here + 1) if 0 <= at < len(self._sentences)]
        if not in_a_question and not self._answered.isdisjoint(self._stems_at(here)):
            return True
        return any(
            self._shown[stem] > in_a_question
            or any(stem in stems for stems in neighbours)
            or stem in _stems([*words[: own.start], *words[own.stop :]])
            for stem in option.stems
        )

    def _gaps_beside(self, option: Proposal) -> list[range]:
        return [other.unit.positions for other in self.taken if other.position == option.position]

    def _offset(self, option: Proposal) -> int:
        return self._offsets[option.position] + option.unit.positions.start


def _stems(words: Sequence[Word]) -> set[str]:
    return {
        stem for word in words for stem in (word.lemma, word.text, *word.text.removesuffix("'s").split("-"))
    }
