"""A gap question as the difficulty network's input, and the network's outputs as one level."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.traits import TRAIT_WIDTH
from qgen_core.blanks.exclusions import is_name
from qgen_core.difficulty.duma import Duma, Tokens
from qgen_core.records import Estimate

_CLAUSES = frozenset({"advcl", "relcl", "ccomp", "acl", "csubj", "pcomp"})
_MOST_QUESTION_WORDS, _MOST_NEIGHBOUR_WORDS = 80, 24
_SUMMARY_WIDTH = 29
_BATCH_WORDS = 512
STYLE_WIDTH = 5


@dataclass(frozen=True)
class Cloze:
    """A sentence with one unit blanked or, to rate the sentence itself, none."""

    sentence: Analysis
    answer: Unit | None = None
    neighbours: tuple[Analysis, ...] = ()

    @property
    def positions(self) -> range:
        return self.answer.positions if self.answer else range(0)

    @property
    def listed_level(self) -> float:
        """The answer's level before its context is read. A phrase is at least as hard as its hardest word."""
        return (
            max(self.answer.level, *(self.sentence.levels[i] for i in self.positions)) if self.answer else 1
        )


class Inputs(NamedTuple):
    gapped: Tensor
    neighbours: Tensor
    answer: Tensor
    summary: Tensor
    listed_level: float


class Parts(NamedTuple):
    """What the network predicts, each [batch]."""

    word_level: Tensor
    sentence_level: Tensor
    passage_level: Tensor
    clues: Tensor

    @property
    def level(self) -> Tensor:
        """No open set rates whole gap questions, so this one step is a rule. See docs/model-card.md."""
        text_level = 0.3 * self.sentence_level + 0.7 * self.passage_level
        return 0.4 * self.word_level + 0.6 * text_level + 0.5 * (0.4 - self.clues)


class Estimator(nn.Module):
    def __init__(self, feature_width: int) -> None:
        super().__init__()
        self.duma = Duma(feature_width + 2, len(Parts._fields), _SUMMARY_WIDTH)

    def forward(self, batch: Sequence[Inputs]) -> Parts:
        device = self.duma.roles.device
        gapped, neighbours, answer, summary, listed = zip(*batch, strict=True)
        components = [Tokens.of(neighbours, device), Tokens.of(answer, device)]
        outputs = self.duma(Tokens.of(gapped, device), components, torch.stack(summary).to(device))
        word, sentence, passage, clues = outputs.unbind(-1)
        return Parts(torch.tensor(listed, device=device) + word, 3 + sentence, 3 + passage, clues.sigmoid())


def inputs(question: Cloze) -> Inputs:
    rows, gap = _rows(question.sentence), question.positions
    nothing = torch.zeros_like(rows[:1])
    blank = nothing.index_fill(1, torch.tensor(-1), 8.0)
    gapped = torch.cat([rows[: gap.start], blank, rows[gap.stop :]]) if gap else rows
    first = max(gap.start - _MOST_QUESTION_WORDS // 2, 0)
    neighbours = [_rows(neighbour)[:_MOST_NEIGHBOUR_WORDS] for neighbour in question.neighbours]
    answer = [question.sentence.words[index] for index in gap]
    summary = [
        *_text_summary([question.sentence]),
        *_text_summary([question.sentence, *question.neighbours]),
        bool(gap),
        bool(neighbours),
        len(gap) > 1,
        question.listed_level - 2.5,
        min((word.frequency for word in answer), default=5) - 5,
        min(sum(len(word.text) for word in answer), 20) / 4 - 1.5,
        *_kinship(question),
    ]
    return Inputs(
        gapped[first : first + _MOST_QUESTION_WORDS],
        torch.cat([nothing, *neighbours]),
        rows[gap.start : gap.stop][:_MOST_NEIGHBOUR_WORDS] if gap else nothing,
        torch.tensor(summary, dtype=torch.float),
        question.listed_level,
    )


def _rows(sentence: Analysis) -> Tensor:
    """Each word's features, its level, and a column that is left for marking the blank."""
    extra = torch.tensor([[3 * (level - 2), 0] for level in sentence.levels], dtype=sentence.features.dtype)
    return torch.cat([sentence.features, extra], dim=1)


def _kinship(question: Cloze) -> list[float]:
    """How close in meaning the answer is to the content words around it: the closest one, two, and all."""
    sentence, gap = question.sentence, question.positions
    others = [index for index, word in enumerate(sentence.words) if word.is_content and index not in gap]
    if not gap or not others:
        return [0.0] * 3
    states = sentence.features[:, :-TRAIT_WIDTH].float()
    closeness = cosine_similarity(states[gap.start : gap.stop].mean(0), states[others], dim=-1).sort().values
    return [8 * float(part.mean()) - 1.5 for part in (closeness[-1:], closeness[-2:], closeness)]


def _text_summary(sentences: Sequence[Analysis]) -> list[float]:
    """Averages and counts, which max-pooling cannot see."""
    rated = [
        (word, level)
        for sentence in sentences
        for index, (word, level) in enumerate(zip(sentence.words, sentence.levels, strict=True))
        if word.is_spoken and not is_name(sentence.words, index)
    ]
    if not rated:
        return [0.0] * 10
    words, levels = [word for word, _ in rated], sorted(level for _, level in rated)
    return [
        2 * math.log(len(words) / len(sentences)) - 5,
        3 * (fmean(levels) - 1.7),
        fmean(levels[-3 * len(sentences) :]) - 3,
        levels[-1] - 3.5,
        math.log1p(sum(level > 2.5 for level in levels) / len(sentences)) * 2 - 2,
        2 * (fmean(word.frequency for word in words) - 5.6),
        fmean(len(word.text) for word in words) - 4.5,
        min(sum(word.dep in _CLAUSES for word in words) / len(sentences), 4) - 1,
        min(sum(word.tag in ("VBN", "MD") for word in words) / len(sentences), 4) - 1,
        6 * fmean(word.is_content for word in words) - 3,
    ]


@torch.no_grad()
def estimate(estimator: Estimator, questions: Sequence[Cloze], style: Tensor | None = None) -> list[Estimate]:
    """`style`, [STYLE_WIDTH, 1], moves the level towards a teacher's own ratings."""

    def estimates(batch: list[Cloze]) -> list[Estimate]:
        parts = estimator(list(map(inputs, batch)))
        rows = torch.stack([parts.level, parts.word_level, parts.sentence_level, parts.clues], -1).cpu()
        if style is not None:
            rows[:, :1] += style_features(batch, rows) @ style
        rows[:, :3] = rows[:, :3].clamp(1, 6)
        return [Estimate(*(round(number, 3) for number in row)) for row in rows.tolist()]

    return in_batches(questions, estimates, lambda question: len(question.sentence.words), _BATCH_WORDS)


def style_features(questions: Sequence[Cloze], estimates: Tensor) -> Tensor:
    """What a teacher's ratings weigh, from rows laid out as `Estimate`: [questions, STYLE_WIDTH]."""
    _, word_level, sentence_level, clues = estimates.unbind(-1)
    phrase = torch.tensor([len(question.positions) > 1 for question in questions])
    return torch.stack(
        [torch.ones_like(clues), word_level / 3 - 1, sentence_level / 3 - 1, clues - 0.3, phrase], -1
    )


def sentence_levels(estimator: Estimator, sentences: Sequence[Analysis]) -> list[float]:
    """Each sentence's level by itself. One with no words is as easy as can be."""
    rated = iter(estimate(estimator, [Cloze(sentence) for sentence in sentences if sentence.words]))
    return [next(rated).sentence_level if sentence.words else 1.0 for sentence in sentences]
