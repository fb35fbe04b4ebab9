"""The blank models: the rules give them a start, and the model-labelled sentences teach them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from qgen_core.analysis.analyser import Analyser, Analysis
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import AIMS, Batch, BlankModels, Shape, Task
from qgen_core.training import choices, labels
from qgen_core.training.loop import DEVICE, fit
from qgen_core.training.rules import rule_scores
from qgen_core.training.shipped.corpus import mixed_sentences

_CLASSES = torch.arange(1.0, 7.0)
# How much a gap is still wanted by a class that is one level from those that it suits, and so on.
_WANTED_AT_A_DISTANCE = torch.tensor([1, 0.4, 0.12, 0.03, 0.01, 0])
_ORDINARY_GAP = 0.6
_LEVEL_WEIGHT, _LISTED_LEVEL_WEIGHT, _TEMPTING_WEIGHT = 4.0, 0.15, 3.0


class Example(NamedTuple):
    task: Task
    marks: Tensor  # [units, classes, aims, 3], as in `choices.Example`
    levels: Tensor  # [units, aims]; NaN where no class was named


def train(analyser: Analyser, data: Path) -> BlankModels:
    unlabelled = analyser.analyse(mixed_sentences(data, 8000))
    labelled = labels.sentences(data)
    analysed = analyser.analyse([sentence.passage.text for sentence in labelled])
    networks = BlankModels(Shape(analyser.width))
    teach(networks, [imitation(found) for found in unlabelled if candidates(found.words)], epochs=1)
    pairs = zip(labelled, analysed, strict=True)
    teach(networks, [example(*pair) for pair in pairs if candidates(pair[1].words)], epochs=8)
    return networks


def teach(networks: BlankModels, examples: Sequence[Example], **options: object) -> None:
    loss = partial(_loss, networks)
    fit(networks, lambda: examples, loss, batch_size=16, rate=0.002, length=_length, **options)  # type: ignore[arg-type]


def example(labelled: labels.LabelledSentence, sentence: Analysis) -> Example:
    task = Task(sentence, candidates(sentence.words), "vocabulary")
    marks = torch.zeros(len(task.units), len(_CLASSES), len(AIMS), 3)
    levels = torch.full((len(task.units), len(AIMS)), torch.nan)
    wanted, known, _ = marks.unbind(-1)
    known[:] = 1
    for column, aim in enumerate(AIMS):
        for gap in labelled.gaps[aim]:
            rows = choices.units_for(sentence.positions(gap.span), task.units, sentence)
            if gap.mark == "!":
                known[rows, :, column] = _TEMPTING_WEIGHT
                continue
            distances = torch.maximum(gap.levels[0] - _CLASSES, _CLASSES - gap.levels[-1]).clamp(min=0)
            worth = (1 if gap.mark == "*" else _ORDINARY_GAP) / max(len(rows), 1)
            for row in rows:
                wanted[row, :, column].clamp_(min=worth * _WANTED_AT_A_DISTANCE[distances.long()])
            if len(rows) == 1 and aim != "exam":
                levels[rows, column] = (gap.levels[0] + gap.levels[-1]) / 2
    levels[:, AIMS.index("exam")] = levels[:, AIMS.index("grammar")]
    return Example(task, marks, levels)


def imitation(sentence: Analysis) -> Example:
    task = Task(sentence, candidates(sentence.words), "vocabulary")
    scores = [[rule_scores(sentence, task.units, aim, int(level)) for aim in AIMS] for level in _CLASSES]
    wanted = torch.tensor(scores).permute(2, 0, 1).sigmoid()
    marks = torch.stack([wanted, torch.ones_like(wanted), torch.zeros_like(wanted)], dim=-1)
    return Example(task, marks, torch.full((len(task.units), len(AIMS)), torch.nan))


def _loss(networks: BlankModels, examples: list[Example]) -> Tensor:
    batch = Batch.of([example.task for example in examples], DEVICE)
    batch = batch._replace(class_levels=_CLASSES.to(DEVICE).expand(len(examples), -1))
    scores, levels = networks(batch)
    marks = pad_sequence([example.marks for example in examples], batch_first=True).to(DEVICE)
    choosing = choices.losses(scores.permute(1, 3, 0, 2, 4), marks.permute(2, 3, 0, 1, 4), batch.padding)

    named = pad_sequence([example.levels for example in examples], True, torch.nan).to(DEVICE)
    # Where no class was named, a unit stays near the level that the lists give it.
    targets = torch.where(named.isnan(), batch.listed_levels, named)
    weights = torch.where(named.isnan(), _LISTED_LEVEL_WEIGHT, _LEVEL_WEIGHT) * ~batch.padding[..., None]
    levelling = ((levels - targets[..., None]).square().mean(-1) * weights).sum() / 4
    return (choosing.mean(0).sum() + levelling) / len(examples)


def _length(example: Example) -> int:
    return len(example.task.sentence.words)
