"""The labeler and the pointer of Marrese-Taylor et al. (2018), extended from words to phrases."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.batches import FeatureDropout
from qgen_core.analysis.phrases import KINDS, Unit
from qgen_core.records import PURPOSES, Purpose

Pooling = Literal["last", "max", "mean"]
_BRIEF_WIDTH = len(PURPOSES) + 7


@dataclass(frozen=True)
class Task:
    """One pass over a sentence. `blanked` are the words that earlier passes took."""

    sentence: Analysis
    units: list[Unit]
    purpose: Purpose
    level: int | None = None
    blanked: frozenset[int] = frozenset()

    def brief(self) -> Tensor:
        """What is asked for, word by word: [words, _BRIEF_WIDTH]."""
        asked = [purpose == self.purpose for purpose in PURPOSES] + [
            bool(self.level),
            (self.level or 3) / 2 - 1.5,
        ]
        rows = []
        for index, level in enumerate(self.sentence.levels):
            above = level - self.level if self.level else 0.0
            crowding = max((2 / (1 + abs(index - other)) for other in self.blanked), default=0)
            rows.append([*asked, level / 2 - 1.5, above, max(-above, 0), max(above - 1, 0), crowding])
        # Scaled up, so as not to be drowned by the hundreds of features beside it.
        return 3 * torch.tensor(rows)


class Batch(NamedTuple):
    words: Tensor  # [batch, words, width] features, or [batch, words] vocabulary ids
    briefs: Tensor  # [batch, words, _BRIEF_WIDTH]
    lengths: Tensor  # [batch]
    units: Tensor  # [batch, units, 4]: first word, last word, kind, level; -1 where padded

    @classmethod
    def of(cls, tasks: Sequence[Task], device: str = "cpu") -> "Batch":
        units = [
            [(u.positions[0], u.positions[-1], KINDS.index(u.kind), u.level) for u in t.units] for t in tasks
        ]
        words = pad_sequence([task.sentence.features for task in tasks], batch_first=True).to(device)
        return cls(
            words.float() if words.is_floating_point() else words,
            pad_sequence([task.brief() for task in tasks], batch_first=True).to(device),
            torch.tensor([len(task.sentence.words) for task in tasks]),
            pad_sequence(list(map(torch.tensor, units)), batch_first=True, padding_value=-1).to(device),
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
            else nn.Sequential(FeatureDropout(0.2), nn.Linear(shape.inputs, shape.width))
        )
        self.embed_brief = nn.Linear(_BRIEF_WIDTH, shape.width)
        self.dropout = nn.Dropout(0.2)
        self.lstm = nn.LSTM(shape.width, shape.width, num_layers=2, bidirectional=True, batch_first=True)
        self.embed_kind = nn.Embedding(len(KINDS), 16)
        self.embed_level = nn.Embedding(7, 16)
        self.join = nn.Sequential(
            nn.Linear(4 * shape.width + 32, 64), nn.Tanh(), nn.Linear(64, 2 * shape.width)
        )

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        x = self.dropout(self.embed(batch.words) + self.embed_brief(batch.briefs))  # [batch, words, width]
        h = self.dropout(self._read(x, batch.lengths))  # [batch, words, 2 width]

        # A word's state is its own; a phrase's is made from its two ends.
        first, last, kind, level = batch.units.clamp(min=0).unbind(-1)
        h_first, h_last = (h.take_along_dim(end[..., None], dim=1) for end in (first, last))
        phrase = self.join(torch.cat([h_first, h_last, self.embed_kind(kind), self.embed_level(level)], -1))
        return h, torch.where((first == last)[..., None], h_first, phrase)  # [batch, units, 2 width]

    def _read(self, x: Tensor, lengths: Tensor) -> Tensor:
        if lengths.min() == lengths.max():
            return self.lstm(x)[0]  # several times faster than a packed batch
        packed = pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)
        return pad_packed_sequence(self.lstm(packed)[0], batch_first=True)[0]


class Labeler(nn.Module):
    """Blank or not, for each unit: log-odds, [batch, units]."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.reader = Reader(shape)
        self.output = nn.Linear(2 * shape.width, 1)

    def forward(self, batch: Batch) -> Tensor:
        _, h_units = self.reader(batch)
        return self.output(h_units).squeeze(-1)


class Pointer(nn.Module):
    """Which one unit to blank: u = vᵀ tanh(W [hᵢ; h̄]), to be put through a softmax, [batch, units].

    The paper prints no tanh, but without it h̄ would cancel in the softmax.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.reader = Reader(shape)
        self.pooling = shape.pooling
        self.W = nn.Linear(4 * shape.width, shape.width)
        self.v = nn.Linear(shape.width, 1, bias=False)

    def forward(self, batch: Batch) -> Tensor:
        h, h_units = self.reader(batch)
        h_bar = self._pool(h, batch.lengths.to(h.device))[:, None].expand_as(h_units)
        return self.v(torch.tanh(self.W(torch.cat([h_units, h_bar], -1)))).squeeze(-1)

    def _pool(self, h: Tensor, lengths: Tensor) -> Tensor:
        if self.pooling == "mean":
            return h.sum(1) / lengths[:, None]
        if self.pooling == "max":
            padding = torch.arange(h.shape[1], device=h.device) >= lengths[:, None]
            return h.masked_fill(padding[..., None], -torch.inf).amax(1)
        forwards, backwards = h.chunk(2, dim=-1)
        return torch.cat([forwards[torch.arange(len(h)), lengths - 1], backwards[:, 0]], -1)


class BlankModels(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.labeler = Labeler(shape)
        self.pointer = Pointer(shape)

    def forward(self, batch: Batch) -> Tensor:
        """[batch, units, 2]: the labeler's score, then the pointer's."""
        return torch.stack([self.labeler(batch), self.pointer(batch)], dim=-1)
