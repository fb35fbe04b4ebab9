"""The difficulty network of Song et al. (2021): dual co-attention, a transformer, max-pooling and an MLP."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from qgen_core.analysis.batches import FeatureDropout


class Tokens(NamedTuple):
    states: Tensor  # [batch, tokens, width]
    padding: Tensor  # [batch, tokens], true where there is no token

    @classmethod
    def of(cls, rows: Sequence[Tensor], device: str | torch.device = "cpu") -> "Tokens":
        states = pad_sequence(list(rows), batch_first=True).to(device)
        lengths = torch.tensor([len(row) for row in rows], device=device)
        return cls(states, torch.arange(states.shape[1], device=device) >= lengths[:, None])


class Duma(nn.Module):
    """`co_attention` and `transformer` can be switched off, to measure what each adds."""

    def __init__(
        self,
        input_width: int,
        outputs: int,
        summary_width: int = 0,
        width: int = 96,
        co_attention: bool = True,
        transformer: bool = True,
    ) -> None:
        super().__init__()
        self.project = nn.Sequential(FeatureDropout(0.2), nn.Linear(input_width, width), nn.LayerNorm(width))
        self.roles = nn.Parameter(0.1 * torch.randn(3, width))
        self.attention = nn.MultiheadAttention(width, 4, batch_first=True) if co_attention else None
        self.transformer = (
            nn.TransformerEncoderLayer(width, 4, 2 * width, dropout=0.0, batch_first=True)
            if transformer
            else None
        )
        self.mlp = nn.Sequential(nn.Linear(width + summary_width, 128), nn.GELU(), nn.Linear(128, outputs))

    def forward(
        self, question: Tokens, components: Sequence[Tokens], summary: Tensor | None = None
    ) -> Tensor:
        q, *a = (
            Tokens(self.project(part.states.float()) + role, part.padding)
            for part, role in zip((question, *components), self.roles, strict=True)
        )
        # Hᵢ = concat(MHA(q, aᵢ, aᵢ), MHA(aᵢ, q, q)), and H joins every Hᵢ: [batch, tokens, width]
        parts = [part for a_i in a for part in (self._attend(q, a_i), self._attend(a_i, q))]
        h, padding = (torch.cat(pieces, dim=1) for pieces in zip(*parts, strict=True))
        if self.transformer:
            h = self.transformer(h, src_key_padding_mask=padding)
        pooled = h.masked_fill(padding[..., None], -torch.inf).amax(1)  # [batch, width]
        return self.mlp(pooled if summary is None else torch.cat([pooled, summary], -1))

    def _attend(self, query: Tokens, memory: Tokens) -> Tokens:
        if not self.attention:
            return query
        attended, _ = self.attention(
            query.states, memory.states, memory.states, memory.padding, need_weights=False
        )
        # The residual keeps the question's own words when a component is empty.
        return Tokens(query.states + attended, query.padding)
