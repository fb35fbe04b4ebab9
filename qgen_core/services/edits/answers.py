"""Actions on one gap's answers and level. Each also accepts the gap, so that suggesting again spares it."""

from dataclasses import dataclass, replace

from qgen_core.answers.accepted import is_accepted
from qgen_core.errors import QGenError
from qgen_core.records import Level, Quiz
from qgen_core.services.edits.action import Action, accepted, find_gap, with_gap
from qgen_core.wording import one_line


@dataclass(frozen=True)
class SetAnswers(Action):
    """`seen` is the list that the teacher was shown: changes made to it since are kept."""

    label = "change the accepted answers"
    gap_id: str
    answers: tuple[str, ...]
    seen: tuple[str, ...] | None = None

    def apply(self, quiz: Quiz) -> Quiz:
        gap = accepted(find_gap(quiz.gaps, self.gap_id))
        answers = _merged(gap.also_accept, self.answers, self.seen)
        extra = tuple(answer for answer in answers if answer.casefold() != gap.answer.casefold())
        return with_gap(quiz, replace(gap, also_accept=extra))


@dataclass(frozen=True)
class AcceptAnswer(Action):
    label = "accept an answer"
    gap_id: str
    answer: str

    def apply(self, quiz: Quiz) -> Quiz:
        return SetAnswers(self.gap_id, (self.answer,), seen=()).apply(quiz)


@dataclass(frozen=True)
class SetDistractors(Action):
    """`seen` is as in `SetAnswers`. An empty list goes back to the models' distractors."""

    label = "change the wrong options"
    gap_id: str
    distractors: tuple[str, ...]
    seen: tuple[str, ...] | None = None

    def apply(self, quiz: Quiz) -> Quiz:
        gap = accepted(find_gap(quiz.gaps, self.gap_id))
        distractors = _merged(gap.distractors, self.distractors, self.seen)
        sentence = quiz.transcript.sentence(gap.sentence_id)
        for word in distractors:
            if word not in gap.distractors and is_accepted(gap, word, sentence.text):
                raise QGenError(f"“{word}” is a right answer here, so it cannot be a wrong option.")
        if distractors != gap.distractors:
            gap = replace(gap, own_distractors=distractors)
        return with_gap(quiz, gap)


@dataclass(frozen=True)
class SetLevel(Action):
    """None goes back to the estimate."""

    label = "change a level"
    gap_id: str
    level: Level | None

    def apply(self, quiz: Quiz) -> Quiz:
        return with_gap(quiz, replace(accepted(find_gap(quiz.gaps, self.gap_id)), teacher_level=self.level))


def _merged(
    current: tuple[str, ...], wanted: tuple[str, ...], seen: tuple[str, ...] | None
) -> tuple[str, ...]:
    if seen is not None and tuple(seen) != current:
        kept = (word for word in current if word in wanted or word not in seen)
        wanted = (*kept, *(word for word in wanted if word not in seen))
    distinct: dict[str, str] = {}
    for word in filter(None, map(one_line, wanted)):
        distinct.setdefault(word.casefold(), word)
    return tuple(distinct.values())
