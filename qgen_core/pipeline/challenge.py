"""One step easier or harder: half of the suggestions make way for gaps that are further that way."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from qgen_core.analysis.analyser import Analysis
from qgen_core.answers.targets import Target
from qgen_core.difficulty.estimator import estimate
from qgen_core.difficulty.rating import haste, rate
from qgen_core.pipeline.describing import descriptions
from qgen_core.pipeline.estimating import rated_gaps
from qgen_core.pipeline.models import DIFFICULTY, Models
from qgen_core.pipeline.proposing import propose
from qgen_core.records import Gap, Quiz
from qgen_core.selection import Proposal

_RATED_FOR_EACH_SWAP, _FEWEST_RATED = 10, 60
_LEAST_MOVE = 0.25
# In the unit of a score's logarithm. A gap that was to go stays only if no fair one takes its place.
_GAIN_A_LEVEL, _STAYING_COST = 1.0, 12.0

Fill = Callable[[list[Proposal], dict[Proposal, float]], list[Proposal]]


def stepped(
    quiz: Quiz, sentences: list[Analysis], chosen: list[Proposal], step: int, fill: Fill, models: Models
) -> list[Proposal]:
    """`chosen` is the choice one step nearer to the class's level, which stays unless it can be bettered.

    `fill` completes some of its gaps from others, given what each would gain.
    """
    side = math.copysign(1, step)
    levels = dict(zip(chosen, _shown_levels(quiz, chosen, models), strict=True))
    free = sorted((each for each in chosen if not each.listed), key=lambda each: side * levels[each])
    going = free[: math.ceil(len(free) / 2)]
    if not going:
        return chosen
    staying, bar = [each for each in chosen if each not in going], fmean(map(levels.__getitem__, going))

    gains = propose(replace(quiz, settings=replace(quiz.settings, challenge=step)), sentences, models)
    taken = {(each.position, each.span) for each in chosen}
    others = sorted((p for p in gains if (p.position, p.span) not in taken), key=lambda p: -gains[p])
    others = others[: max(_RATED_FOR_EACH_SWAP * len(going), _FEWEST_RATED)]
    moves = zip(others, (side * (level - bar) for level in _rough_levels(quiz, others, models)), strict=True)
    offered = {each: gains[each] + _GAIN_A_LEVEL * move for each, move in moves if move >= _LEAST_MOVE}
    offered |= {each: side * (levels[each] - bar) - _STAYING_COST for each in going}

    swapped = staying + fill(staying, offered)
    if len(swapped) < len(chosen):
        return chosen
    moved_by = fmean(_shown_levels(quiz, swapped, models)) - fmean(levels.values())
    return swapped if side * moved_by > 0 else chosen


def target_of(proposal: Proposal, quiz: Quiz) -> Target:
    return Target(proposal.sentence, proposal.span, *quiz.transcript.neighbours(proposal.position))


def _shown_levels(quiz: Quiz, proposals: Sequence[Proposal], models: Models) -> list[float]:
    """As the teacher would see them, hints and all."""
    targets = [target_of(proposal, quiz) for proposal in proposals]
    found = descriptions(targets, quiz.settings.purpose, models, [target.answer for target in targets])
    gaps = (
        Gap(
            "",
            quiz.transcript.sentences[p.position].id,
            *p.span,
            p.sentence.text[slice(*p.span)],
            description=said,
        )
        for p, said in zip(proposals, found, strict=True)
    )
    return [rating.level for gap in gaps if (rating := rate(quiz, gap))]


def _rough_levels(quiz: Quiz, proposals: Sequence[Proposal], models: Models) -> list[float]:
    """Without the masked model, and so without options or hints."""
    settings, targets = quiz.settings, [target_of(proposal, quiz) for proposal in proposals]
    gaps = rated_gaps(targets, [settings.purpose] * len(targets), models.analyser)
    found = zip(
        proposals, targets, estimate(models.estimator, gaps, models.styles.get(DIFFICULTY)), strict=True
    )
    return [
        said.level_in(settings.form if target.base_form or settings.form != "base_form" else "typed")
        + haste(quiz.transcript.sentences[proposal.position]) * (settings.purpose == "listening")
        for proposal, target, said in found
    ]
