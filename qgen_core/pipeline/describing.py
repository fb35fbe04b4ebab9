"""What goes with a gap: its difficulty, the other words that fit, and three that do not."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from qgen_core.answers import distractors
from qgen_core.answers.alternatives import alternatives, bank_rivals
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.difficulty.estimator import Question, estimate
from qgen_core.pipeline.models import DIFFICULTY, Models
from qgen_core.records import Estimate, Gap, Purpose, Quiz, Span, Transcript


class Answers(NamedTuple):
    alternatives: tuple[str, ...]
    distractors: tuple[str, ...]


def describe(quiz: Quiz, models: Models) -> Quiz:
    """Fill in each gap that has no estimate, and note where its answer would also fit an earlier gap."""
    transcript, purpose = quiz.transcript, quiz.settings.purpose
    targets = {
        gap: target_in(transcript, transcript.positions[gap.sentence_id], gap.span, models)
        for gap in quiz.gaps
    }
    waiting = {gap: target for gap, target in targets.items() if gap.estimate is None}
    bank = [target.answer for target in targets.values()]
    new = list(waiting.values())
    described = {
        gap: replace(
            gap,
            estimate=gap_estimate,
            alternatives=others,
            distractors=gap.distractors if gap.distractors_edited else wrong,
            base_form=waiting[gap].base_form,
            other_forms=tuple(filter(waiting[gap].shares_base_form, others)),
        )
        for gap, gap_estimate, (others, wrong) in zip(
            waiting, estimates(new, models), answers(new, purpose, bank), strict=True
        )
    }
    if purpose != "listening" and waiting:
        earlier = {gap: target for gap, target in targets.items() if gap not in waiting}
        described |= _with_rivals(earlier, [target.answer for target in new])
    return replace(quiz, gaps=tuple(described.get(gap, gap) for gap in quiz.gaps))


def _with_rivals(targets: dict[Gap, Target], words: list[str]) -> dict[Gap, Gap]:
    guesses = shared_guesser().guess([target.blank for target in targets.values()])
    return {
        gap: gap.with_alternatives(bank_rivals(target, chances, words))
        for (gap, target), chances in zip(targets.items(), guesses, strict=True)
    }


def target_in(transcript: Transcript, position: int, span: Span, models: Models) -> Target:
    (sentence,) = models.analyser.analyse([transcript.sentences[position].text])
    return Target(sentence, span, *transcript.neighbours(position))


def questions(targets: Sequence[Target], models: Models) -> list[Question]:
    texts = [text for target in targets for text in (target.before, target.after)]
    neighbours = dict(zip(texts, models.analyser.analyse(texts), strict=True))
    return [
        Question(t.sentence, t.unit, tuple(neighbours[x] for x in (t.before, t.after) if neighbours[x].words))
        for t in targets
    ]


def estimates(targets: Sequence[Target], models: Models) -> list[Estimate]:
    return estimate(models.estimator, questions(targets, models), models.styles.get(DIFFICULTY))


def answers(targets: Sequence[Target], purpose: Purpose, bank: Sequence[str] = ()) -> list[Answers]:
    """A student who hears the clip has no doubt which word it is, so listening needs no alternatives."""
    if purpose == "listening" or not targets:
        return [Answers((), distractors.for_listening(target)) for target in targets]
    guesser = shared_guesser()
    guesses = guesser.guess([target.blank for target in targets])
    likenesses = guesser.likeness([target.key.text for target in targets])
    return [
        Answers(
            tuple(
                dict.fromkeys([*alternatives(target, chances, likeness), *bank_rivals(target, chances, bank)])
            ),
            distractors.for_reading(target, chances, likeness, verb_forms=purpose == "grammar"),
        )
        for target, chances, likeness in zip(targets, guesses, likenesses, strict=True)
    ]
