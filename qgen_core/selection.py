"""The choice of a whole quiz's gaps: good ones, spread out, varied, and giving nothing away."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.words import Word
from qgen_core.blanks.focus import practises
from qgen_core.records import Picker, Settings, Span

# Costs are in the unit of a score's logarithm: 0.7 halves a score.
_CROWDING_COST, _SHARED_SENTENCE_COST = 0.7, 0.6
_SAME_ANSWER_COST, _SAME_STRUCTURE_COST, _SAME_FOCUS_COST, _SAME_PHRASE_KIND_COST = 1.0, 0.25, 0.3, 0.1
_CHUNK_SHARE, _CHUNK_GAIN = 1 / 3, 0.7
_WORDS_A_GAP = 7
_WORDS_BETWEEN_GAPS = 3


@dataclass(frozen=True, eq=False)
class Proposal:
    """A possible gap in the sentence at `position`. It is `listed` if the teacher asked for its words.

    `style_cost` is what their style has taken off its gain.
    """

    position: int
    sentence: Analysis
    unit: Unit
    score: float = 1.0
    picked_by: tuple[Picker, ...] = ()
    listed: bool = False
    style_cost: float = 0.0

    @cached_property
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
    def points(self) -> set[str]:
        return practises(self.sentence.words, self.unit)

    @property
    def is_chunk(self) -> bool:
        """Whether hearing it takes more than knowing one word's spelling."""
        return self.unit.kind != "word" or "numbers" in self.points or "'" in self.answer


Clashes = Mapping[Proposal, Mapping[str, float]]


def select(
    sentences: Sequence[Analysis],
    settings: Settings,
    kept: list[Proposal],
    gains: Mapping[Proposal, float],
    clashes: Clashes,
) -> list[Proposal]:
    """The proposals that best fill the quiz, beside those that the teacher has `kept`.

    `clashes` has, for a gap, the cost of each other answer that may fit it too.
    """
    if not gains:
        return []
    proposals = list(gains)
    draft = _Draft(sentences, settings, proposals, clashes)
    for proposal in kept:
        draft.take(proposal)
    # Costs only grow, so a proposal that still leads once its cost is brought up to date is the best.
    waiting = sorted((-gains[proposal] - _CHUNK_GAIN, index) for index, proposal in enumerate(proposals))
    while waiting and len(draft.taken) < settings.count:
        _, index = heapq.heappop(waiting)
        proposal = proposals[index]
        if not draft.allows(proposal):
            continue
        entry = (draft.cost(proposal) - gains[proposal], index)
        if waiting and entry > waiting[0]:
            heapq.heappush(waiting, entry)
        else:
            draft.take(proposal)
    return draft.taken[len(kept) :]


class _Draft:
    """The gaps taken so far, and what a further one would cost beside them."""

    def __init__(
        self, sentences: Sequence[Analysis], settings: Settings, proposals: list[Proposal], clashes: Clashes
    ) -> None:
        self._sentences, self._settings, self._clashes = sentences, settings, clashes
        self._offsets = [0, *accumulate(len(sentence.words) for sentence in sentences)]
        positions = [proposal.position for proposal in proposals]
        self._spacing = (self._offsets[max(positions) + 1] - self._offsets[min(positions)]) / settings.count
        self._stems_at = cache(lambda position: _stems(sentences[position].words))
        self.taken: list[Proposal] = []
        self._answered: set[str] = set()
        self._shown: Counter[str] = Counter()
        self._answers: Counter[str] = Counter()

    def take(self, proposal: Proposal) -> None:
        if not self._gaps_beside(proposal):
            self._shown.update(self._stems_at(proposal.position))
        self.taken.append(proposal)
        self._answered |= proposal.stems
        self._answers[proposal.answer] += 1

    def allows(self, proposal: Proposal) -> bool:
        own, beside = proposal.unit.positions, self._gaps_beside(proposal)
        if len(beside) > 1 and self._settings.form != "exam" and not proposal.listed:
            return False
        if beside and len(proposal.sentence.words) < _WORDS_A_GAP * (len(beside) + 1):
            return False
        if any(max(own.start - other.stop, other.start - own.stop) < _WORDS_BETWEEN_GAPS for other in beside):
            return False
        once_only = self._settings.form == "word_bank" or self._settings.purpose == "listening"
        if proposal.stems & self._answered or (once_only and self._answers[proposal.answer]):
            return False
        # A teacher's own words are wanted however often the video says them.
        return proposal.listed or not self._gives_away(proposal, in_a_question=bool(beside))

    def cost(self, proposal: Proposal) -> float:
        distances = (abs(self._offset(proposal) - self._offset(other)) for other in self.taken)
        cost = _CROWDING_COST * max(1 - min(distances, default=self._spacing) / self._spacing, 0)
        cost += _SHARED_SENTENCE_COST * len(self._gaps_beside(proposal)) * (self._settings.form != "exam")
        cost += _SAME_ANSWER_COST * self._answers[proposal.answer]
        cost += sum(self._clash(proposal, other) + self._clash(other, proposal) for other in self.taken)
        return cost + self._sameness(proposal)

    def _clash(self, gap: Proposal, other: Proposal) -> float:
        return self._clashes[gap].get(other.answer, 0.0) if gap in self._clashes else 0.0

    def _sameness(self, proposal: Proposal) -> float:
        settings, unit = self._settings, proposal.unit
        if settings.focus:
            asked = proposal.points.intersection(settings.focus)
            return (
                _SAME_FOCUS_COST * (len(settings.focus) > 1) * sum(bool(asked & o.points) for o in self.taken)
            )
        if settings.purpose == "listening":
            has_enough = sum(other.is_chunk for other in self.taken) + 0.5 > _CHUNK_SHARE * settings.count
            return proposal.is_chunk * (_CHUNK_GAIN if has_enough else -_CHUNK_GAIN)
        if settings.purpose == "grammar" or settings.form == "exam":
            return _SAME_STRUCTURE_COST * sum(other.unit.structure is unit.structure for other in self.taken)
        return _SAME_PHRASE_KIND_COST * sum(other.unit.kind == unit.kind != "word" for other in self.taken)

    def _gives_away(self, proposal: Proposal, in_a_question: bool) -> bool:
        """Whether the answer stands nearby or in another question, or its sentence holds another answer."""
        words, own, here = proposal.sentence.words, proposal.unit.positions, proposal.position
        neighbours = [self._stems_at(at) for at in (here - 1, here + 1) if 0 <= at < len(self._sentences)]
        if not in_a_question and not self._answered.isdisjoint(self._stems_at(here)):
            return True
        return any(
            self._shown[stem] > in_a_question
            or any(stem in stems for stems in neighbours)
            or stem in _stems([*words[: own.start], *words[own.stop :]])
            for stem in proposal.stems
        )

    def _gaps_beside(self, proposal: Proposal) -> list[range]:
        return [other.unit.positions for other in self.taken if other.position == proposal.position]

    def _offset(self, proposal: Proposal) -> int:
        return self._offsets[proposal.position] + proposal.unit.positions.start


def _stems(words: Sequence[Word]) -> set[str]:
    return {
        stem for word in words for stem in (word.lemma, word.text, *word.text.removesuffix("'s").split("-"))
    }
