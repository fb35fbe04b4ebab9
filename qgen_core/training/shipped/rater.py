"""The estimator's rater: first its sentence and answer levels, then the whole question's on top of them."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor, nn

from qgen_core import weights
from qgen_core.analysis.analyser import Analyser
from qgen_core.answers.guesser import Guesser, shipped_guesser
from qgen_core.answers.targets import Target
from qgen_core.difficulty import features
from qgen_core.difficulty.features import Features, RatedGap
from qgen_core.difficulty.rater import Head, Posed, Rater, WholeQuestion, pose
from qgen_core.difficulty.reader import Cloze, Reader, read
from qgen_core.pipeline import estimating
from qgen_core.records import PURPOSES, Form, Purpose
from qgen_core.training import labels
from qgen_core.training.datasets import Rated
from qgen_core.training.loop import DEVICE, fit
from qgen_core.training.shipped.reader import ctest_split

_GAPS_A_PURPOSE = 5000
_SPARSE_COST, _MEASURES_COST, _DEEP_COST, _ATTENTION_COST = 0.002, 0.002, 0.002, 0.3
_ERRORS_WEIGHT = 25.0
_BANK_WORDS, _SHARE_UNREAD = 7, 0.2


class HeadExample(NamedTuple):
    """`levels` has one for each of the head's outputs, and NaN where there is no label."""

    features: Features
    levels: Tensor


class QuestionExample(NamedTuple):
    """`value` is a level or, where it is `an_error_rate`, the share of learners who went wrong."""

    gap: RatedGap
    form: Form
    value: float
    an_error_rate: bool = False


def train(analyser: Analyser, data: Path) -> Rater:
    reader, rater = weights.load(Reader(analyser.width), "reader"), Rater(analyser.width)
    teach_head(rater.sentence, sentence_examples(reader, analyser, data))
    teach_head(rater.answer, answer_examples(reader, analyser, data))
    teach_questions(rater.question, rater, reader, question_examples(analyser, shipped_guesser(), data)[0])
    return rater


def is_kept_out(text: str) -> bool:
    """A fifth of the labelled sentences trains nothing, to be measured on."""
    return zlib.crc32(text.encode()) % 5 == 0


def gaps_of(
    analyser: Analyser, rated: Sequence[Rated], purpose: Purpose
) -> tuple[list[RatedGap], list[Target]]:
    sentences = analyser.analyse([row.text for row in rated])
    targets = [
        Target(sentence, row.span, row.before, row.after)
        for row, sentence in zip(rated, sentences, strict=True)
        if row.span
    ]
    return estimating.rated_gaps(targets, [purpose] * len(targets), analyser), targets


def sentence_examples(reader: Reader, analyser: Analyser, data: Path) -> list[HeadExample]:
    rated = [
        Rated(s.passage.text, s.level) for s in labels.sentences(data) if not is_kept_out(s.passage.text)
    ]
    sentences = analyser.analyse([row.text for row in rated])
    rows = map(features.of_sentence, sentences, read(reader, list(map(Cloze, sentences))))
    return [HeadExample(found, torch.tensor([row.value])) for found, row in zip(rows, rated, strict=True)]


def answer_examples(reader: Reader, analyser: Analyser, data: Path) -> list[HeadExample]:
    """Sentences that have whole questions are left out: there, the head must be as wrong as in use."""
    questioned = {question.passage.text for question in labels.questions(data)}
    sentences = [
        s
        for s in labels.sentences(data)
        if s.passage.text not in questioned and not is_kept_out(s.passage.text)
    ]
    rated: list[Rated] = []
    for purpose in PURPOSES:
        own = suited_levels(sentences, purpose)
        rated += random.Random(0).sample(own, min(len(own), _GAPS_A_PURPOSE))
    gaps, _ = gaps_of(analyser, rated, "vocabulary")
    examples = []
    for row, gap, parts in zip(rated, gaps, read(reader, [gap.cloze for gap in gaps]), strict=True):
        levels = torch.tensor([row.value if purpose == row.group else torch.nan for purpose in PURPOSES])
        examples.append(HeadExample(features.of_answer(gap, parts), levels))
    return examples


def suited_levels(sentences: Sequence[labels.LabelledSentence], purpose: Purpose) -> list[Rated]:
    return [
        Rated(sentence.passage.text, fmean(gap.levels), gap.span, group=purpose)
        for sentence in sentences
        for gap in sentence.gaps[purpose]
        if gap.mark != "!"
    ]


def question_examples(
    analyser: Analyser, guesser: Guesser, data: Path
) -> tuple[list[QuestionExample], list[QuestionExample]]:
    """Those to train on, and the labelled ones that are kept out."""
    train_on: list[QuestionExample] = []
    kept_out: list[QuestionExample] = []
    questions, chance = labels.questions(data), random.Random(0)
    for purpose in PURPOSES:
        own = [question for question in questions if question.purpose == purpose]
        rated = [Rated(q.passage.text, 0, q.span, q.passage.before, q.passage.after) for q in own]
        gaps, targets = gaps_of(analyser, rated, purpose)
        if purpose != "listening":
            gaps = estimating.with_certainty(gaps, targets, guesser)
        answers = [target.answer for target in targets]
        banks = [chance.sample(answers, _BANK_WORDS) for _ in own]
        gaps = estimating.with_options(gaps, [question.options for question in own], banks, analyser)
        for question, gap in zip(own, gaps, strict=True):
            examples = [QuestionExample(gap, form, level) for form, level in question.levels.items()]
            (kept_out if is_kept_out(question.passage.text) else train_on).extend(examples)
    ctest = ctest_split(data)[0]
    gaps = estimating.with_certainty(*gaps_of(analyser, ctest, "vocabulary"), guesser)
    # A C-test shows the start of each word.
    train_on += [
        QuestionExample(gap, "first_letter", row.value, True) for gap, row in zip(gaps, ctest, strict=True)
    ]
    return train_on, kept_out


def teach_head(head: Head, examples: Sequence[HeadExample]) -> None:
    def loss(batch: list[HeadExample]) -> Tensor:
        levels = torch.stack([example.levels for example in batch]).to(DEVICE)
        errors = (head([example.features for example in batch]) - levels.nan_to_num()) * levels.isfinite()
        measures_size = sum(weight.square().sum() for weight in head.deep.parameters())
        cost = _SPARSE_COST * head.sparse.weight.square().sum() + _MEASURES_COST * measures_size
        return errors.square().sum(-1).mean() + cost

    fit(head, lambda: examples, loss, epochs=20, batch_size=128, rate=0.004)


def teach_questions(
    network: WholeQuestion, rater: Rater, reader: Reader, examples: Sequence[QuestionExample]
) -> None:
    """Some gaps are shown without the masked model's view, since a style is fitted without it."""
    gaps = [example.gap for example in examples]
    levels = rater.levels(gaps, read(reader, [gap.cloze for gap in gaps]))
    choices = [
        [
            (pose(gap, own, [example.form])[0], example)
            for gap in (example.gap, replace(example.gap, certainty=None))
        ]
        for example, own in zip(examples, levels, strict=True)
    ]
    # A line, learnt alongside, maps levels to the odds of an error.
    line = nn.ParameterList([torch.tensor(0.6), torch.tensor(-0.7)])

    def loss(batch: list[tuple[Posed, QuestionExample]]) -> Tensor:
        level, attended = network([posed for posed, _ in batch])
        values, is_rate = torch.tensor([(e.value, e.an_error_rate) for _, e in batch], device=DEVICE).unbind(
            -1
        )
        error_rate = (line[0] * (level - 3) + line[1]).sigmoid()
        errors = torch.where(is_rate > 0, _ERRORS_WEIGHT * (error_rate - values) ** 2, (level - values) ** 2)
        size = sum(weight.square().sum() for weight in network.deep.parameters())
        return errors.mean() + _ATTENTION_COST * attended.square().mean() + _DEEP_COST * size

    fit(
        nn.ModuleList([network, line]),
        lambda: [both[random.random() < _SHARE_UNREAD] for both in choices],
        loss,
        epochs=12,
        batch_size=48,
        rate=0.005,
        length=lambda each: len(each[0].gapped) // 6,
    )
