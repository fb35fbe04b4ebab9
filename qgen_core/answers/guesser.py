"""A masked language model's reading of a gap, in its whole sentence and the nearer part of its neighbours."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import layer_norm
from torch.nn.utils.rnn import pad_sequence

from qgen_core import hub
from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.words import frequency, straightened
from qgen_core.caching import Recent, once

_SPACE = "Ġ"
_RAREST_WORD = 2.5
_REMEMBERED_BLANKS = 600
_BATCH_PIECES = 256
# In word pieces. A short sentence gets more of its neighbours.
_MOST_A_SIDE, _USUAL_WINDOW, _FEWEST_FROM_NEIGHBOURS = 64, 34, 9
_GIST_LAYERS = (11, 22)


class Blank(NamedTuple):
    """The text on either side of a gap, within its sentence and beyond."""

    left: str
    right: str
    before: str
    after: str


class Reading(NamedTuple):
    chances: Tensor  # [known words]
    gist: Tensor  # the mean state of the gap's own sentence


class _Window(NamedTuple):
    ids: Tensor
    sentence: slice


class Guesser:
    """`words` are those that the model holds as one piece. It has no chance for any other."""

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
        whole = (p[1:] for p in pieces if p[0] == _SPACE and p[1:].isascii() and p[1:].isalpha())
        self.words = sorted({word for word in whole if word.islower() and frequency(word) >= _RAREST_WORD})
        self.index = {word: position for position, word in enumerate(self.words)}
        self.frequencies = torch.tensor([frequency(word) for word in self.words])
        # "The", " the" and " The" are one word; every other piece goes to a last, unused slot.
        self._word_of_piece = torch.full((self.model.config.vocab_size,), len(self.words))
        self._word_of_piece[list(pieces.values())] = torch.tensor(
            [self.index.get(piece.removeprefix(_SPACE).lower(), len(self.words)) for piece in pieces]
        )
        self._recent: Recent[Blank, Reading] = Recent(_REMEMBERED_BLANKS)

    def read(self, blanks: Sequence[Blank]) -> list[Reading]:
        return self._recent.get(blanks, self._read_afresh)

    def chance(self, word: str, reading: Reading) -> float | None:
        return float(reading.chances[self.index[word]]) if word in self.index else None

    def _read_afresh(self, blanks: list[Blank]) -> list[Reading]:
        return in_batches(list(map(self._window, blanks)), self._read, lambda w: len(w.ids), _BATCH_PIECES)

    @torch.no_grad()
    def _read(self, windows: list[_Window]) -> Iterator[Reading]:
        padding = self.model.config.pad_token_id
        ids = pad_sequence([window.ids for window in windows], batch_first=True, padding_value=padding)
        output = self.model.model(input_ids=ids, attention_mask=ids != padding, output_hidden_states=True)
        # The vocabulary is projected only at the mask.
        at_mask = self.model.head(output.last_hidden_state[ids == self._mask])
        pieces = self.model.decoder(at_mask).float().softmax(-1)
        words = torch.zeros(len(pieces), len(self.words) + 1).index_add(1, self._word_of_piece, pieces)
        states = torch.stack([output.hidden_states[layer] for layer in _GIST_LAYERS], dim=2).float()
        states = layer_norm(states, states.shape[-1:]).flatten(2)
        for row, window in enumerate(windows):
            yield Reading(words[row, :-1].clone(), states[row, window.sentence].mean(0))

    def _window(self, blank: Blank) -> _Window:
        left, right = self._pieces(blank.left.rstrip())[-_MOST_A_SIDE:], self._pieces(blank.right)
        own = [*left, self._mask, *right[:_MOST_A_SIDE]]
        room = max(_USUAL_WINDOW - len(own), _FEWEST_FROM_NEIGHBOURS)
        before = self._pieces(blank.before)[-(2 * room // 3) :]
        if before and left:
            own[: len(left)] = self._pieces(f" {blank.left}".rstrip())[-_MOST_A_SIDE:]
        after = self._pieces(blank.after and f" {blank.after}")[: room - len(before)]
        ids = [self._open, *before, *own, *after, self._close]
        return _Window(torch.tensor(ids), slice(1 + len(before), 1 + len(before) + len(own)))

    def _pieces(self, text: str) -> list[int]:
        return self.tokenizer.encode(straightened(text), add_special_tokens=False).ids


@once
def shipped_guesser() -> Guesser:
    return Guesser()
