"""A frozen BERT-family encoder, read out word by word."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn.functional import layer_norm
from torch.nn.utils.rnn import pad_sequence

from qgen_core import hub
from qgen_core.analysis.batches import in_batches
from qgen_core.caching import once
from qgen_core.records import Span

SHIPPED_LAYERS = (0, 3)
# Longer texts are read in stretches that stay within the encoders' 512 pieces.
_MOST_WORDS = 200
_BATCH_PIECES = 320


class _Stretch(NamedTuple):
    pieces: Encoding
    words: Sequence[Span]


class Encoder:
    """A word's state joins the outputs of `layers`; layer 0 is the word's embedding, free of context."""

    def __init__(self, name: str, layers: Sequence[int], device: str = "cpu") -> None:
        from transformers import AutoModel

        self.layers, self.device = tuple(layers), device
        self.model = hub.load_pretrained(AutoModel, name, num_hidden_layers=max(layers), dtype=torch.float32)
        self.model.to(device)
        self.tokenizer = hub.load_tokenizer(name)
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(512)
        self.tokenizer.encode_special_tokens = True  # "[MASK]" in a caption is text
        self.width: int = self.model.config.hidden_size * len(self.layers)

    @torch.no_grad()
    def encode(self, texts: Sequence[str], spans: Sequence[Sequence[Span]]) -> list[Tensor]:
        """For each text, the states of its spans: [words, width], in half precision to save memory."""
        stretches = [
            (owner, words[first : first + _MOST_WORDS])
            for owner, words in enumerate(spans)
            for first in range(0, len(words), _MOST_WORDS)
        ]
        pieces = self.tokenizer.encode_batch([texts[owner][s[0][0] : s[-1][1]] for owner, s in stretches])
        budget = _BATCH_PIECES if self.device == "cpu" else 64 * _BATCH_PIECES
        items = [_Stretch(encoding, words) for encoding, (_, words) in zip(pieces, stretches, strict=True)]
        states = in_batches(items, self._word_states, lambda item: len(item.pieces), budget)
        parts = [[torch.empty(0, self.width, dtype=torch.half)] for _ in texts]
        for (owner, _), found in zip(stretches, states, strict=True):
            parts[owner].append(found)
        return [torch.cat(part) for part in parts]

    def _word_states(self, batch: list[_Stretch]) -> list[Tensor]:
        piece_states = self._piece_states([stretch.pieces.ids for stretch in batch])
        piece_spans = self._padded([s.pieces.offsets for s in batch])[:, None]  # [batch, 1, pieces, 2]
        word_spans = self._padded([stretch.words for stretch in batch])
        word_spans = (word_spans - word_spans[:, :1, :1])[:, :, None]  # [batch, words, 1, 2]
        inside = (piece_spans[..., 0] < word_spans[..., 1]) & (word_spans[..., 0] < piece_spans[..., 1])
        pooled = (inside.float() @ piece_states).unflatten(-1, (len(self.layers), -1))
        pooled = layer_norm(pooled, pooled.shape[-1:]).flatten(-2).half().cpu()
        return [states[: len(stretch.words)] for states, stretch in zip(pooled, batch, strict=True)]

    def _piece_states(self, ids: list[list[int]]) -> Tensor:
        padded, mask = self._padded(ids), self._padded([[1] * len(row) for row in ids])
        hidden = self.model(input_ids=padded, attention_mask=mask, output_hidden_states=True).hidden_states
        embeddings = self.model.get_input_embeddings()(padded)
        return torch.cat([hidden[layer] if layer else embeddings for layer in self.layers], dim=-1)

    def _padded(self, rows: Sequence[Sequence[object]]) -> Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True).to(self.device)


@once
def shipped_encoder() -> Encoder:
    """The encoder that the shipped weights were trained on."""
    return Encoder(hub.ENCODER, SHIPPED_LAYERS)
