"""The labeler and the pointer of Marrese-Taylor et al. (2018), extended to phrases, aims and levels.

Each reads a sentence once, and says of every unit what it is worth for each aim, and which class it suits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

import torch
from torch import Tensor, nn
from torch.nn.functional import smooth_l1_loss, softplus
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.batches import FeatureDropout
from qgen_core.analysis.phrases import KINDS, Unit
from qgen_core.english.structures import STRUCTURES
from qgen_core.records import DEFAULT_LEVEL, Form, Purpose, level_number

Pooling = Literal["last", "max", "mean"]
Aim = Literal["listening", "vocabulary", "grammar", "exam"]
AIMS: tuple[Aim, ...] = get_args(Aim)
_STRUCTURE_NUMBERS = {structure: number for number, structure in enumerate((None, *STRUCTURES.values()))}


def aim_of(purpose: Purpose, form: Form | None) -> Aim:
    return "exam" if form == "exam" and purpose != "listening" else purpose


@dataclass(frozen=True)
class Task:
    """A sentence to rank the units of, for a class at `level`."""

    sentence: Analysis
    units: list[Unit]
    aim: Aim
    level: float = level_number(DEFAULT_LEVEL)

    def listed_levels(self, unit: Unit) -> tuple[float, ...]:
        """For each aim, the level that the word lists or the named structure give a unit."""
        of_words = max(unit.level, *(self.sentence.levels[index] for index in unit.positions))
        of_grammar = level_number(unit.structure.level if unit.structure else DEFAULT_LEVEL)
        return of_words, of_words, of_grammar, of_grammar


class Batch(NamedTuple):
    words: Tensor  # [batch, words, width] features, or [batch, words] vocabulary ids
    word_levels: Tensor  # [batch, words]
    lengths: Tensor  # [batch]
    units: Tensor  # [batch, units, 4]: first word, last word, kind, structure; -1 where padded
    listed_levels: Tensor  # [batch, units, aims]
    aims: Tensor  # [batch]
    class_levels: Tensor  # [batch, classes]

    @classmethod
    def of(cls, tasks: Sequence[Task], device: str = "cpu") -> "Batch":
        def padded(rows: Sequence[Sequence[object]], filler: int = 0) -> Tensor:
            return pad_sequence(list(map(torch.tensor, rows)), True, filler).to(device)

        units = [
            [
                (u.positions[0], u.positions[-1], KINDS.index(u.kind), _STRUCTURE_NUMBERS[u.structure])
                for u in t.units
            ]
            for t in tasks
        ]
        words = pad_sequence([task.sentence.features for task in tasks], batch_first=True).to(device)
        return cls(
            words.float() if words.is_floating_point() else words,
            padded([task.sentence.levels for task in tasks]),
            torch.tensor([len(task.sentence.words) for task in tasks]),
            padded(units, -1),
            padded([[tuple(map(float, task.listed_levels(unit))) for unit in task.units] for task in tasks]),
            torch.tensor([AIMS.index(task.aim) for task in tasks], device=device),
            padded([[float(task.level)] for task in tasks]),
        )

    @property
    def padding(self) -> Tensor:
        return self.units[..., 0] < 0


@dataclass(frozen=True)
class Shape:
    """`inputs` is the width of the frozen features or, with `random_embeddings`, the vocabulary's size."""

    inputs: int
    width: int = 128
    pooling: Pooling = "max"
    random_embeddings: bool = False


class Reader(nn.Module):
    """The two-layer BiLSTM that both models start with."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.embed = (
            nn.Embedding(shape.inputs, shape.width)
            if shape.random_embeddings
            else nn.Sequential(FeatureDropout(0.3), nn.Linear(shape.inputs, shape.width))
        )
        self.embed_level = nn.Linear(1, shape.width)
        self.dropout = nn.Dropout(0.2)
        self.lstm = nn.LSTM(shape.width, shape.width, num_layers=2, bidirectional=True, batch_first=True)
        self.embed_kind = nn.Embedding(len(KINDS), 16)
        self.embed_structure = nn.Embedding(len(_STRUCTURE_NUMBERS), 32)
        self.join = nn.Sequential(
            nn.Linear(6 * shape.width + 48 + len(AIMS), shape.width),
            nn.GELU(),
            nn.Linear(shape.width, 2 * shape.width),
        )

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        x = self.embed(batch.words) + self.embed_level(batch.word_levels[..., None] / 2 - 1)
        x = self.dropout(x)  # [batch, words, width]
        h = self.dropout(self._read(x, batch.lengths))  # [batch, words, 2 width]

        # A unit's state is made from its two ends, and from what kind of thing it is.
        first, last, kind, structure = batch.units.clamp(min=0).unbind(-1)
        ends = [torch.cat([x, h], -1).take_along_dim(end[..., None], dim=1) for end in (first, last)]
        facts = [self.embed_kind(kind), self.embed_structure(structure), batch.listed_levels - 3]
        return h, ends[1][..., -h.shape[-1] :] + self.join(torch.cat([*ends, *facts], -1))

    def _read(self, x: Tensor, lengths: Tensor) -> Tensor:
        if lengths.min() == lengths.max():
            return self.lstm(x)[0]  # several times faster than a packed batch
        packed = pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)
        return pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]


class Output(nn.Module):
    """A unit's score for a class: its worth, less a cost for being too hard or too easy."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.v = nn.Linear(width, len(AIMS))
        self.level_shift = nn.Linear(width, len(AIMS))
        self.costs = nn.Parameter(torch.ones(2, len(AIMS)))

    def forward(self, u: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        """Scores, [batch, classes, units, aims], and the level that each unit suits, [batch, units, aims]."""
        levels = batch.listed_levels + self.level_shift(u)
        above = levels[:, None] - batch.class_levels[..., None, None]
        distance = smooth_l1_loss(above, torch.zeros_like(above), reduction="none")
        too_hard, too_easy = softplus(3 * self.costs) / 3
        return self.v(u)[:, None] - distance * torch.where(above > 0, too_hard, too_easy), levels


class Labeler(nn.Module):
    """Blank or not, for each unit, as log-odds."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.reader = Reader(shape)
        self.output = Output(2 * shape.width)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        _, h_units = self.reader(batch)
        return self.output(h_units, batch)


class Pointer(nn.Module):
    """Which one unit to blank: u = vᵀ tanh(W [hᵢ; h̄]), to be put through a softmax.

    The paper prints no tanh, but without it h̄ would cancel in the softmax.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.reader = Reader(shape)
        self.pooling = shape.pooling
        self.W = nn.Linear(4 * shape.width, shape.width)
        self.output = Output(shape.width)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        h, h_units = self.reader(batch)
        h_bar = self._pool(h, batch.lengths.to(h.device))[:, None].expand_as(h_units)
        return self.output(torch.tanh(self.W(torch.cat([h_units, h_bar], -1))), batch)

    def _pool(self, h: Tensor, lengths: Tensor) -> Tensor:
        if self.pooling == "mean":
            return h.sum(1) / lengths[:, None]
        if self.pooling == "max":
            padding = torch.arange(h.shape[1], device=h.device) >= lengths[:, None]
            return h.masked_fill(padding[..., None], -torch.inf).amax(1)
        forwards, backwards = h.chunk(2, dim=-1)
        return torch.cat([forwards[torch.arange(len(h)), lengths - 1], backwards[:, 0]], -1)


class Opinions(NamedTuple):
    """The last axis holds the labeler's, then the pointer's."""

    scores: Tensor  # [batch, classes, units, aims, 2]
    levels: Tensor  # [batch, units, aims, 2]

    def as_asked(self, batch: Batch) -> Tensor:
        """The scores for each task's own aim and class: [batch, units, 2]."""
        return self.scores[torch.arange(len(batch.aims)), 0, :, batch.aims]


class BlankModels(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.labeler = Labeler(shape)
        self.pointer = Pointer(shape)

    def forward(self, batch: Batch) -> Opinions:
        both = zip(self.labeler(batch), self.pointer(batch), strict=True)
        return Opinions(*(torch.stack(pair, dim=-1) for pair in both))
