"""What goes with a gap: its difficulty, the other words that fit, and three that do not."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from qgen_core.answers import distractors
from qgen_core.answers.alternatives import alternatives, bank_rivals
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.difficulty.estimator import Cloze, estimate
from qgen_core.pipeline.models import DIFFICULTY, Models
from qgen_core.records import Description, Estimate, Purpose, Quiz, Span, Transcript


class Answers(NamedTuple):
    alternatives: tuple[str, ...]
    distractors: tuple[str, ...]


def describe(quiz: Quiz, models: Models) -> Quiz:
    transcript = quiz.transcript
    targets = [target_in(transcript, transcript.positions[g.sentence_id], g.span, models) for g in quiz.gaps]
    found = answers(targets, quiz.settings.purpose, [target.answer for target in targets])
    descriptions = (
        Description(
            e,
            (),
            a.alternatives,
            a.distractors,
            t.base_form,
            tuple(filter(t.shares_base_form, a.alternatives)),
        )
        for t, e, a in zip(targets, estimates(targets, models), found, strict=True)
    )
    return replace(
        quiz, gaps=tuple(replace(g, description=d) for g, d in zip(quiz.gaps, descriptions, strict=True))
    )


def target_in(transcript: Transcript, position: int, span: Span, models: Models) -> Target:
    (sentence,) = models.analyser.analyse([transcript.sentences[position].text])
    return Target(sentence, span, *transcript.neighbours(position))


def clozes(targets: Sequence[Target], models: Models) -> list[Cloze]:
    texts = [text for target in targets for text in (target.before, target.after)]
    neighbours = dict(zip(texts, models.analyser.analyse(texts), strict=True))
    return [
        Cloze(t.sentence, t.unit, tuple(neighbours[x] for x in (t.before, t.after) if neighbours[x].words))
        for t in targets
    ]


def estimates(targets: Sequence[Target], models: Models) -> list[Estimate]:
    return estimate(models.estimator, clozes(targets, models), models.styles.get(DIFFICULTY))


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
