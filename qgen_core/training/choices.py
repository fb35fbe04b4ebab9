"""A teacher's choices in a sentence as the two blank models' targets, and the loss of each model."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import Batch, BlankModels, Task
from qgen_core.records import DEFAULT_LEVEL, Pair, Purpose, level_number
from qgen_core.training.loop import DEVICE, fit


class Example(NamedTuple):
    """`marks` is [units, 3]: whether each unit is wanted, whether that is known, and if it was rejected."""

    task: Task
    marks: Tensor
    weight: float = 1.0


def example(pair: Pair, sentence: Analysis, purpose: Purpose) -> Example | None:
    """None where the pair says nothing about any unit that could be suggested."""
    units = candidates(sentence.words)
    gaps, rejections = ([sentence.positions(span) for span in spans] for spans in (pair.gaps, pair.rejected))
    marks = torch.zeros(len(units), 3)
    wanted, known, rejected = marks.unbind(-1)
    for index, unit in enumerate(units):
        rejected[index] = unit.positions in rejections and unit.positions not in gaps
    for gap in filter(None, gaps):
        standing_for = [index for index in units_for(gap, units, sentence) if not rejected[index]]
        wanted[standing_for] = 1 / max(len(standing_for), 1)
    known[:] = 1 if pair.complete else ((wanted > 0) | (rejected > 0)).float()
    if not known.any() or pair.weight <= 0:
        return None
    return Example(
        Task(sentence, units, purpose, level_number(pair.level or DEFAULT_LEVEL)), marks, pair.weight
    )


def units_for(gap: range, units: list[Unit], sentence: Analysis) -> list[int]:
    """A chunk that is no unit speaks for the units within it, and for its content words above all."""
    inside = [index for index, unit in enumerate(units) if set(unit.positions) <= set(gap)]
    exact = [index for index in inside if units[index].positions == gap]
    content = [index for index in inside if any(sentence.words[p].is_content for p in units[index].positions)]
    return exact or content or inside


def padded_marks(examples: Sequence[Example]) -> Tensor:
    return pad_sequence([example.marks for example in examples], batch_first=True)


def losses(scores: Tensor, marks: Tensor, padding: Tensor) -> Tensor:
    """Scores [..., sentences, units, 2] -> the labeler's and the pointer's loss, [..., sentences, 2]."""
    labeler, pointer = scores.unbind(-1)
    wanted, known, rejected = marks.unbind(-1)
    labeling = binary_cross_entropy_with_logits(labeler, wanted.expand_as(labeler), reduction="none") * known
    log_p = pointer.masked_fill(padding, -1e4).log_softmax(-1)
    share = wanted / wanted.sum(-1, keepdim=True).clamp(min=1)
    # A rejection lowers its own position's probability, and says nothing of the others.
    pointing = -share * log_p - rejected * torch.log1p(1e-4 - log_p.exp())
    return torch.stack([labeling.sum(-1), pointing.sum(-1)], dim=-1)


def _batch_loss(networks: BlankModels, examples: Sequence[Example]) -> Tensor:
    batch = Batch.of([example.task for example in examples], DEVICE)
    weights = torch.tensor([example.weight for example in examples], device=DEVICE)
    return (
        losses(networks(batch).as_asked(batch), padded_marks(examples).to(DEVICE), batch.padding).sum(-1)
        * weights
    ).mean()


def fit_networks(networks: BlankModels, examples: Callable[[], Sequence[Example]], **options: Any) -> None:
    fit(
        networks,
        examples,
        partial(_batch_loss, networks),
        length=lambda e: len(e.task.sentence.words),
        **options,
    )
