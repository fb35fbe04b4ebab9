"""How alike words are, out of context, by the embeddings of a model's word pieces."""

from collections.abc import Sequence
from itertools import accumulate

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import embedding_bag, normalize


class WordVectors:
    """`known` has a row for each of the words given. The dot product of two rows is their likeness."""

    def __init__(self, embeddings: Tensor, tokenizer: Tokenizer, words: Sequence[str]) -> None:
        self._embeddings, self._tokenizer = embeddings, tokenizer
        means = self._means(words)
        self._centre = means.mean(0)
        self.known = normalize(means - self._centre)

    def of(self, words: Sequence[str]) -> Tensor:
        return normalize(self._means(words) - self._centre)

    def _means(self, words: Sequence[str]) -> Tensor:
        spaced = [f" {word}" for word in words]
        pieces = [found.ids for found in self._tokenizer.encode_batch(spaced, add_special_tokens=False)]
        offsets = torch.tensor([0, *accumulate(map(len, pieces[:-1]))])
        flat = torch.tensor([piece for word in pieces for piece in word], dtype=torch.long)
        return embedding_bag(flat, self._embeddings, offsets).float()
