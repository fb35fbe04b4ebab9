"""A masked language model's guesses at a gap. It is the costly model, so it reads only a window of text."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize
from torch.nn.utils.rnn import pad_sequence

from qgen_core import hub
from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.words import frequency, straightened
from qgen_core.caching import Recent, once

_SPACE = "Ġ"
_RAREST_WORD = 2.5
_REMEMBERED_BLANKS = 600
_BATCH_PIECES = 768


class Blank(NamedTuple):
    """The text on either side of one word, within its sentence and beyond. `window` is in word pieces."""

    left: str
    right: str
    before: str
    after: str
    window: int


class Guesser:
    def __init__(self) -> None:
        from transformers import AutoModelForMaskedLM

        self.model = hub.load_pretrained(AutoModelForMaskedLM, hub.MASKED_MODEL, dtype=torch.float32)
        # Converted afterwards, since loading in bf16 changes torch's default for every thread meanwhile.
        if any(map(torch.cpu.get_capabilities().get, ("amx_bf16", "avx512_bf16"))):
            self.model.bfloat16()
        self.tokenizer = hub.load_tokenizer(hub.MASKED_MODEL)
        self.tokenizer.no_padding()
        self.tokenizer.encode_special_tokens = True
        self._open, self._mask, self._close = map(self.tokenizer.token_to_id, ("[CLS]", "[MASK]", "[SEP]"))

        pieces = self.tokenizer.get_vocab()
        whole = (
            piece[1:]
            for piece in pieces
            if piece[0] == _SPACE and piece[1:].isascii() and piece[1:].isalpha()
        )
        self.words = sorted({word for word in whole if word.islower() and frequency(word) >= _RAREST_WORD})
        self.index = {word: position for position, word in enumerate(self.words)}
        self.frequencies = torch.tensor([frequency(word) for word in self.words])
        # "The", " the" and " The" are one word; every other piece goes to a last, unused slot.
        self._word_of_piece = torch.full((self.model.config.vocab_size,), len(self.words))
        self._word_of_piece[list(pieces.values())] = torch.tensor(
            [self.index.get(piece.removeprefix(_SPACE).lower(), len(self.words)) for piece in pieces]
        )
        embeddings = (
            self.model.get_input_embeddings().weight[[pieces[_SPACE + word] for word in self.words]].float()
        )
        self._centre = embeddings.mean(0)
        self._meanings = normalize(embeddings - self._centre)
        self._recent: Recent[Blank, Tensor] = Recent(_REMEMBERED_BLANKS)

    def likeness(self, words: Sequence[str]) -> Tensor:
        """How like each of `words` every known word is, from -1 to 1: [words, known words]."""
        embeddings = self.model.get_input_embeddings().weight
        vectors = torch.stack([embeddings[self._pieces(f" {word}")].float().mean(0) for word in words])
        return normalize(vectors - self._centre) @ self._meanings.T

    def guess(self, blanks: Sequence[Blank]) -> list[Tensor]:
        """For each blank, the chance of every known word."""
        return self._recent.get(blanks, self._guess_afresh)

    def guess_between(self, texts: Sequence[Sequence[str]]) -> Tensor:
        """Each text is the stretches around several blanks, which share one pass: [blanks, known words]."""
        windows = []
        for *stretches, last in texts:
            ids = [id for stretch in stretches for id in (*self._pieces(stretch.rstrip()), self._mask)]
            windows.append(torch.tensor([self._open, *ids, *self._pieces(last), self._close]))
        return self._chances(windows)

    def _guess_afresh(self, blanks: list[Blank]) -> list[Tensor]:
        return in_batches(list(map(self._window, blanks)), self._chances, len, _BATCH_PIECES)

    @torch.inference_mode()
    def _chances(self, windows: list[Tensor]) -> Tensor:
        ids = pad_sequence(windows, batch_first=True, padding_value=self.model.config.pad_token_id)
        states = self.model.model(input_ids=ids, attention_mask=ids != self.model.config.pad_token_id)[0]
        # The vocabulary is projected only at the mask.
        pieces = self.model.decoder(self.model.head(states[ids == self._mask])).float().softmax(-1)
        words = torch.zeros(len(pieces), len(self.words) + 1).index_add(1, self._word_of_piece, pieces)
        return words[:, :-1]

    def _window(self, blank: Blank) -> Tensor:
        """As much of the gap's own sentence as fits, then of the one before, then of the one after."""
        own_left, right = self._pieces(blank.left.rstrip()), self._pieces(blank.right)
        right = right[: max(blank.window - len(own_left), blank.window // 2)]
        left = self._pieces(f"{blank.before} {blank.left}".strip())[-(blank.window - len(right)) or None :]
        left = left if len(right) < blank.window else []
        right += self._pieces(blank.after and f" {blank.after}")[: blank.window - len(left) - len(right)]
        return torch.tensor([self._open, *left, self._mask, *right, self._close])

    def _pieces(self, text: str) -> list[int]:
        return self.tokenizer.encode(straightened(text), add_special_tokens=False).ids


@once
def shared_guesser() -> Guesser:
    return Guesser()
