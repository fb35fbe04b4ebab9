"""One score for each candidate, from both models and the teacher's style, comparable across sentences."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid, one_hot

from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.phrases import KINDS, Unit
from qgen_core.analysis.traits import TRAIT_WIDTH
from qgen_core.blanks.networks import Batch, BlankModels, Task
from qgen_core.records import Picker

PICKERS: tuple[Picker, ...] = ("labeler", "pointer")
_BATCH_WORDS = 1024
# A feature's scale is how readily a style uses it: least the encoder's many states, most the models' scores.
_STATE_SCALE = 0.1


@dataclass(frozen=True)
class Candidate:
    """`merit` is the better of the shipped and the personal score: learning never makes a quiz shorter."""

    unit: Unit
    score: float
    merit: float
    picked_by: tuple[Picker, ...]


@torch.no_grad()
def model_scores(networks: BlankModels, tasks: Sequence[Task]) -> list[Tensor]:
    """For each task, [units, 2]: the labeler's log-odds, and the pointer's log-probability."""
    device = str(next(networks.parameters()).device)

    def scores(batch: list[Task]) -> Iterator[Tensor]:
        for task, padded in zip(batch, networks(Batch.of(batch, device)).cpu(), strict=True):
            labeler, pointer = padded[: len(task.units)].unbind(-1)
            yield torch.stack([labeler, pointer.log_softmax(0)], dim=-1)

    answerable = [task for task in tasks if task.units]
    found = iter(in_batches(answerable, scores, lambda task: len(task.sentence.words), _BATCH_WORDS))
    return [next(found) if task.units else torch.empty(0, 2) for task in tasks]


def style_features(task: Task, scores: Tensor) -> Tensor:
    """What a teacher's style weighs in each unit, the models' own scores included: [units, style width]."""
    members = torch.tensor(
        [[index in unit.positions for index in range(len(task.sentence.words))] for unit in task.units]
    ).float()
    members /= members.sum(1, keepdim=True)
    states, traits = (members @ task.sentence.features.float()).tensor_split([-TRAIT_WIDTH], dim=-1)
    kinds = one_hot(torch.tensor([KINDS.index(unit.kind) for unit in task.units]), len(KINDS))
    levels = members @ torch.tensor(task.sentence.levels)[:, None] / 2 - 1
    calibration = torch.cat([1.5 * (scores + 3), torch.full_like(levels, 5)], dim=-1)
    return torch.cat([states * _STATE_SCALE, traits, 2 * kinds, levels, calibration], dim=-1)


def style_width(feature_width: int) -> int:
    return feature_width + len(KINDS) + len(PICKERS) + 2


def rank(networks: BlankModels, tasks: Sequence[Task], style: Tensor | None = None) -> list[list[Candidate]]:
    """Each task's candidates, best first. `style`, [style width, 2], is added to the two models' outputs."""
    rankings: list[list[Candidate]] = []
    for task, shipped in zip(tasks, model_scores(networks, tasks), strict=True):
        if not task.units:
            rankings.append([])
            continue
        scores = shipped if style is None else shipped + style_features(task, shipped) @ style
        combined = _combined(scores)
        merits = torch.maximum(combined, _combined(shipped)).tolist()
        picks = list(zip(PICKERS, scores.argmax(0).tolist(), strict=True))
        candidates = [
            Candidate(unit, score, merits[index], tuple(picker for picker, pick in picks if pick == index))
            for index, (unit, score) in enumerate(zip(task.units, combined.tolist(), strict=True))
        ]
        rankings.append(sorted(candidates, key=lambda candidate: -candidate.score))
    return rankings


def _combined(scores: Tensor) -> Tensor:
    """The geometric mean of two chances. The pointer's is scaled to a sentence of 20 units, or else the
    only word of "Thank you." would beat everything."""
    labeler, pointer = scores.unbind(-1)
    return ((logsigmoid(labeler) + pointer.log_softmax(0) + math.log(min(len(scores), 20) / 20)) / 2).exp()
