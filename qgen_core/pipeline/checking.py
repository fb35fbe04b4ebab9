"""Checking a proposed gap before it is chosen: is its sentence sound, and is it closed in its form?

Costs are in the unit of a score's logarithm: 0.7 halves a score, and infinity passes the gap over.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch

from qgen_core.answers import distractors
from qgen_core.answers.closure import ARTICLE_HINT, Closure, close
from qgen_core.answers.targets import Target
from qgen_core.pipeline.describing import as_read, unrated_descriptions
from qgen_core.pipeline.models import Models
from qgen_core.records import Description, Gap, Settings, level_number

_UNSOUND, _SOUNDNESS_WEIGHT = 0.45, 2.0
_LETTERS_COST, _FULL_CUE_COST, _ARTICLE_HINT_COST, _SECOND_KEY_COST = 4.0, 0.2, 0.2, 0.2
_DOUBT_COST, _OPENNESS_COST, _TOO_FEW_OPTIONS_COST = 5.0, 0.12, 2.0
_EXAM_CERTAINTY_WEIGHT, _UNKNOWN_WORDS_CHANCE = 3.0, 0.05
_HARMLESS_FIT, _CLASH_COST = 0.06, 5.0


class Check(NamedTuple):
    """The cost of the sentence holds for any other gap in it too."""

    of_sentence: float
    of_gap: float


def check(targets: Sequence[Target], settings: Settings, models: Models) -> list[Check]:
    read = [as_read(target, settings.purpose) for target in targets]
    models.judge.read(read)  # together, which is faster
    unsoundness = [_unsoundness(target, models) for target in read]
    return [
        Check(cost, _unfairness(target, settings, models) if cost < math.inf else 0.0)
        for target, cost in zip(targets, unsoundness, strict=True)
    ]


def exam_cost(target: Target, models: Models) -> float:
    """Examiners gap the words that a fluent reader would be sure of."""
    (reading,) = models.judge.read([target])
    chance = models.judge.guesser.chance(target.answer, reading) or _UNKNOWN_WORDS_CHANCE
    return -_EXAM_CERTAINTY_WEIGHT * math.log(chance)


def clashes(target: Target, bank: Sequence[str], models: Models) -> dict[str, float]:
    """What it costs to have each of these words in the same bank as a gap's answer."""
    verdicts = models.judge.weigh(target, bank)
    return {verdict.word: _CLASH_COST * max(verdict.fits - _HARMLESS_FIT, 0) for verdict in verdicts}


def _unsoundness(target: Target, models: Models) -> float:
    chance = models.judge.soundness(target)
    return -_SOUNDNESS_WEIGHT * math.log(chance) if chance > _UNSOUND else math.inf


def _unfairness(target: Target, settings: Settings, models: Models) -> float:
    if settings.purpose == "listening":
        return 0.0
    if settings.form == "word_bank":  # its other words are judged once there is a draft
        (reading,) = models.judge.read([target])
        return _OPENNESS_COST * float(torch.special.entr(reading.chances).sum())
    (said,) = unrated_descriptions([target], settings.purpose, models)
    if settings.form == "multiple_choice":
        return _TOO_FEW_OPTIONS_COST * (len(said.distractors) < distractors.WANTED)
    closure = _closure(target, said, settings)
    if closure.open_answers:
        return math.inf
    # Each of these is probably wrong, but a student may hit on the one that is not.
    listed = said.also_right + said.alternatives
    faint = {v.word: v.fits for v in models.judge.weigh_rivals(target) if v.word not in listed}
    unsure = replace(
        said, alternatives=tuple(faint), other_forms=tuple(filter(target.follows_the_cue, faint))
    )
    doubt = sum(faint[word] ** 2 for word in _closure(target, unsure, settings, closure.hint).open_answers)
    keyed = sum(word in closure.accepted for word in said.also_right)
    cost = _DOUBT_COST * doubt + _SECOND_KEY_COST * keyed + _hint_cost(closure, said, settings)
    return cost + exam_cost(target, models) if settings.form == "exam" else cost


def _hint_cost(closure: Closure, said: Description, settings: Settings) -> float:
    spells_it_out = closure.hint.replace(" + ", " ") == closure.accepted[0].lower()
    if spells_it_out or (closure.gives_letters and _could_do_without_letters(settings)):
        return _LETTERS_COST
    if closure.hint and closure.hint == said.full_cue:
        return _FULL_CUE_COST * level_number(settings.level)  # it leaves little for an advanced class to do
    return _ARTICLE_HINT_COST * (closure.hint == ARTICLE_HINT)


def _could_do_without_letters(settings: Settings) -> bool:
    """Nearly every content word that is typed needs them."""
    return settings.purpose == "grammar" and settings.form != "first_letter"


def _closure(target: Target, said: Description, settings: Settings, hint: str | None = None) -> Closure:
    text, (start, end) = target.sentence.text, target.span
    return close(Gap("", "", start, end, text[start:end], description=said, own_hint=hint), text, settings)
