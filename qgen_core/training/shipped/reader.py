"""The estimator's reader: each kind of label trains the output that it measures."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor, nn

from qgen_core.analysis.analyser import Analyser, Analysis
from qgen_core.analysis.phrases import Unit, unit_at
from qgen_core.blanks.exclusions import candidates
from qgen_core.difficulty.reader import Cloze, Reader, inputs
from qgen_core.training import datasets
from qgen_core.training.datasets import Rated
from qgen_core.training.loop import DEVICE, fit
from qgen_core.training.shipped.corpus import mixed_sentences

# Each label's weight in the loss also makes up for its scale.
_LABELS = {"word": 0.4, "sentence": 2.0, "passage": 1.0, "clues": 5.0, "complexity": 30.0, "errors": 6.0}


class Example(NamedTuple):
    question: Cloze
    labels: dict[str, float]


def clozes(analyser: Analyser, rated: Sequence[Rated]) -> list[Cloze]:
    texts = list({text: None for row in rated for text in (row.text, row.before, row.after) if text})
    found = dict(zip(texts, analyser.analyse(texts), strict=True))
    return [
        Cloze(
            found[row.text],
            row.span and unit_at(found[row.text].words, found[row.text].positions(row.span)),
            tuple(found[text] for text in (row.before, row.after) if text),
        )
        for row in rated
    ]


def ctest_split(data: Path) -> tuple[list[Rated], list[Rated]]:
    """Every other text is kept out of training, to be measured on."""
    return _split(datasets.ctest_gaps(data), every=2)


def completion_split(data: Path) -> tuple[list[Rated], list[Rated]]:
    """Every tenth sentence is kept out of training, to be measured on."""
    return _split(datasets.completions(data), every=10)


def _split(rated: list[Rated], every: int) -> tuple[list[Rated], list[Rated]]:
    kept_out = set(sorted({row.group for row in rated})[::every])
    return [r for r in rated if r.group not in kept_out], [r for r in rated if r.group in kept_out]


def train(analyser: Analyser, data: Path) -> Reader:
    def labelled(label: str, rated: Sequence[Rated]) -> list[Example]:
        return [Example(q, {label: row.value}) for q, row in zip(clozes(analyser, rated), rated, strict=True)]

    sentences = labelled(
        "sentence", datasets.sentence_levels(data, "train") + 2 * datasets.model_labelled(data)[1]
    )
    completions = labelled("clues", completion_split(data)[0])
    complexity = labelled("complexity", datasets.complexity(data, "train"))
    errors = labelled("errors", ctest_split(data)[0] + datasets.word_error_rates(data))
    unlabelled = analyser.analyse(mixed_sentences(data, 8000))
    headwords = analyser.analyse(random.sample([word for word, _ in datasets.word_levels(data)], 3000))
    in_passage = _passage_maker(sentences)

    def among_strangers(example: Example) -> Example:
        sentence, answer = example.question.sentence, example.question.answer
        return Example(
            Cloze(sentence, answer, tuple(random.sample(unlabelled, random.choice((0, 0, 2))))),
            example.labels,
        )

    def examples() -> list[Example]:
        anchors = map(_anchor, random.sample(unlabelled + headwords, 4000))
        in_context = [*anchors, *random.sample(complexity, 4000), *completions]
        passages = map(in_passage, random.sample(sentences, 4000))
        return [*sentences, *passages, *errors, *map(among_strangers, in_context)]

    reader = Reader(analyser.width)
    # Complexity and error rates are on scales of their own: a line, learnt alongside, maps levels to each.
    scales = nn.ParameterDict({"complexity": torch.tensor([0.06, 0.3]), "errors": torch.tensor([0.4, -0.5])})

    def loss(batch: list[Example]) -> Tensor:
        parts = reader([inputs(example.question) for example in batch])
        predicted = [
            parts.word_level,
            parts.sentence_level,
            parts.passage_level,
            parts.clues,
            scales["complexity"][0] * (parts.word_level - 3) + scales["complexity"][1],
            (scales["errors"][0] * (parts.word_level - 3 - parts.clues) + scales["errors"][1]).sigmoid(),
        ]
        targets = torch.tensor(
            [[e.labels.get(name, torch.nan) for name in _LABELS] for e in batch], device=DEVICE
        )
        errors = (torch.stack(predicted, -1) - targets.nan_to_num()) * targets.isfinite()
        return (errors.square() @ torch.tensor(list(_LABELS.values()), device=DEVICE)).mean()

    fit(nn.ModuleList([reader, scales]), examples, loss, epochs=5, length=_length)
    return reader


def _length(example: Example) -> int:
    return len(example.question.sentence.words) // 4 + 100 * bool(example.question.neighbours)


def _any_gap(sentence: Analysis) -> Unit:
    return random.choice(candidates(sentence.words) or [Unit(range(1))])


def _anchor(sentence: Analysis) -> Example:
    """The lexicon has learnt the word lists. Only evidence from context may move a word from its level."""
    question = Cloze(sentence, _any_gap(sentence))
    return Example(question, {"word": question.listed_level})


def _passage_maker(sentences: list[Example]) -> Callable[[Example], Example]:
    """Rated sentences stand alone, so passages are made up of ones near in level, and rated by their mean."""
    by_band = defaultdict(list)
    for example in sentences:
        by_band[round(example.labels["sentence"])].append(example)

    def in_passage(example: Example) -> Example:
        sentence, level = example.question.sentence, example.labels["sentence"]
        bands = [min(max(round(random.gauss(level, 0.9)), 1), 5) for _ in range(random.choice((0, 1, 2, 2)))]
        neighbours = [random.choice(by_band[band]) for band in bands]
        passage = fmean([level, *(neighbour.labels["sentence"] for neighbour in neighbours)])
        question = Cloze(
            sentence, _any_gap(sentence), tuple(neighbour.question.sentence for neighbour in neighbours)
        )
        return Example(question, {"sentence": level, "passage": passage})

    return in_passage
