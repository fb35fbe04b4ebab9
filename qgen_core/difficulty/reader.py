"""The estimator's first network, which reads a gapped sentence among its neighbours."""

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

_CLAUSES = frozenset({"advcl", "relcl", "ccomp", "acl", "csubj", "pcomp"})
_MOST_QUESTION_WORDS, _MOST_NEIGHBOUR_WORDS = 80, 24
TEXT_SUMMARY_WIDTH = 10
_SUMMARY_WIDTH = 2 * TEXT_SUMMARY_WIDTH + 9
_BATCH_WORDS = 512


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
    """What the network predicts: each [batch], or one number."""

    word_level: Tensor
    sentence_level: Tensor
    passage_level: Tensor
    clues: Tensor


class Reader(nn.Module):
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
    gapped, answer_rows = cut_out(rows, gap, blank) if gap else (rows[:_MOST_QUESTION_WORDS], nothing)
    neighbours = [_rows(neighbour)[:_MOST_NEIGHBOUR_WORDS] for neighbour in question.neighbours]
    answer = [question.sentence.words[index] for index in gap]
    summary = [
        *text_summary([question.sentence]),
        *text_summary([question.sentence, *question.neighbours]),
        bool(gap),
        bool(neighbours),
        len(gap) > 1,
        question.listed_level - 2.5,
        min((word.frequency for word in answer), default=5) - 5,
        min(sum(len(word.text) for word in answer), 20) / 4 - 1.5,
        *_kinship(question),
    ]
    return Inputs(
        gapped,
        torch.cat([nothing, *neighbours]),
        answer_rows,
        torch.tensor(summary, dtype=torch.float),
        question.listed_level,
    )


def cut_out(rows: Tensor, gap: range, blank: Tensor) -> tuple[Tensor, Tensor]:
    """A sentence's rows with `blank` for the gap's, and the gap's own."""
    gapped = torch.cat([rows[: gap.start], blank, rows[gap.stop :]])
    first = max(gap.start - _MOST_QUESTION_WORDS // 2, 0)
    return gapped[first : first + _MOST_QUESTION_WORDS], rows[gap.start : gap.stop][:_MOST_NEIGHBOUR_WORDS]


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


def text_summary(sentences: Sequence[Analysis]) -> list[float]:
    """Averages and counts, which max-pooling cannot see."""
    rated = [
        (word, level)
        for sentence in sentences
        for index, (word, level) in enumerate(zip(sentence.words, sentence.levels, strict=True))
        if word.is_spoken and not is_name(sentence.words, index)
    ]
    if not rated:
        return [0.0] * TEXT_SUMMARY_WIDTH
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
def read(reader: Reader, questions: Sequence[Cloze]) -> list[Parts]:
    def parts(batch: list[Cloze]) -> list[Parts]:
        return [Parts(*row) for row in torch.stack(reader(list(map(inputs, batch))), -1).cpu()]

    return in_batches(questions, parts, lambda question: len(question.sentence.words), _BATCH_WORDS)
