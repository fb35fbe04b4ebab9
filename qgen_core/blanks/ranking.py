"""One score for each candidate, from both models and the teacher's style, comparable across sentences."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid, one_hot

from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.phrases import KINDS, Unit
from qgen_core.analysis.traits import TRAIT_WIDTH
from qgen_core.blanks.networks import AIMS, Batch, BlankModels, Task
from qgen_core.records import Picker

PICKERS: tuple[Picker, ...] = ("labeler", "pointer")
_BATCH_WORDS = 1024
# A feature's scale is how readily a style uses it: least the encoder's many states, most the models' scores.
_STATE_SCALE = 0.1


@dataclass(frozen=True)
class Candidate:
    """`merit` is the better of the shipped and the personal score: learning never makes a quiz shorter.

    `level` is that of the class that it suits, which no style changes.
    """

    unit: Unit
    score: float
    merit: float
    level: float
    picked_by: tuple[Picker, ...]


class Scores(NamedTuple):
    """The labeler's log-odds and the pointer's log-probability, for the task's aim and for every aim."""

    own: Tensor  # [units, 2]
    by_aim: Tensor  # [units, aims, 2]
    levels: Tensor  # [units]


@torch.no_grad()
def model_scores(networks: BlankModels, tasks: Sequence[Task]) -> list[Scores]:
    """Every task must have a unit."""
    device = str(next(networks.parameters()).device)

    def scores(batch: list[Task]) -> Iterator[Scores]:
        opinions = networks(Batch.of(batch, device))
        for task, padded, levels in zip(batch, opinions.scores.cpu(), opinions.levels.cpu(), strict=True):
            labeler, pointer = padded[0, : len(task.units)].unbind(-1)
            by_aim, aim = torch.stack([labeler, pointer.log_softmax(0)], dim=-1), AIMS.index(task.aim)
            yield Scores(by_aim[:, aim], by_aim, levels[: len(task.units), aim].mean(-1))

    return in_batches(tasks, scores, lambda task: len(task.sentence.words), _BATCH_WORDS)


def style_features(task: Task, scores: Scores) -> Tensor:
    """What a teacher's style weighs in each unit, the models' own scores included: [units, style width]."""
    members = torch.tensor(
        [[index in unit.positions for index in range(len(task.sentence.words))] for unit in task.units]
    ).float()
    members /= members.sum(1, keepdim=True)
    states, traits = (members @ task.sentence.features.float()).tensor_split([-TRAIT_WIDTH], dim=-1)
    kinds = one_hot(torch.tensor([KINDS.index(unit.kind) for unit in task.units]), len(KINDS))
    # Against the class's level, so that what is learnt with one class carries over to another.
    above = scores.levels[:, None] - task.level
    levels = torch.cat([above.clamp(min=0), above.clamp(max=0), torch.full_like(above, 5)], dim=-1)
    opinions = torch.cat([1.5 * (scores.own + 3), 0.7 * (scores.by_aim.flatten(1) + 3)], dim=-1)
    return torch.cat([states * _STATE_SCALE, traits, 2 * kinds, levels, opinions], dim=-1)


def style_width(feature_width: int) -> int:
    return feature_width + len(KINDS) + 3 + len(PICKERS) * (1 + len(AIMS))


def rank(
    networks: BlankModels, tasks: Sequence[Task], styles: Mapping[str, Tensor] | None = None
) -> list[list[Candidate]]:
    """Each task's candidates, best first. A purpose's style, [style width, 2], adds to the two outputs."""
    found = iter(model_scores(networks, [task for task in tasks if task.units]))
    by_aim = {**styles, "exam": styles.get("grammar")} if styles else {}
    return [_ranked(task, next(found), by_aim.get(task.aim)) if task.units else [] for task in tasks]


def _ranked(task: Task, shipped: Scores, style: Tensor | None) -> list[Candidate]:
    scores = shipped.own if style is None else shipped.own + style_features(task, shipped) @ style
    combined = _combined(scores)
    merits = combined if style is None else torch.maximum(combined, _combined(shipped.own))
    picks = list(zip(PICKERS, scores.argmax(0).tolist(), strict=True))
    figures = torch.stack([combined, merits, shipped.levels], dim=-1).tolist()
    candidates = [
        Candidate(unit, score, merit, level, tuple(picker for picker, pick in picks if pick == index))
        for index, (unit, (score, merit, level)) in enumerate(zip(task.units, figures, strict=True))
    ]
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _combined(scores: Tensor) -> Tensor:
    """The geometric mean of two chances. The pointer's is scaled to a sentence of 20 units, or else the
    only word of "Thank you." would beat everything."""
    labeler, pointer = scores.unbind(-1)
    return ((logsigmoid(labeler) + pointer.log_softmax(0) + math.log(min(len(scores), 20) / 20)) / 2).exp()
