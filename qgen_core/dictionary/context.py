"""Which of a word's senses its sentence means.

The word's state in its sentence is compared with the states of "word: meaning". The weights are a logistic
regression's, on 237 model-labelled uses of words that have several senses.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import normalize

from qgen_core import hub
from qgen_core.analysis.encoder import Encoder
from qgen_core.analysis.words import straightened
from qgen_core.caching import Recent, once
from qgen_core.dictionary.uses import Use
from qgen_core.english.dictionary import Sense
from qgen_core.records import Span, level_number

# Senses come apart only in the encoder's upper layers, which the analyser does not run.
_LAYER = 6
_WORDS_EITHER_SIDE = 20
_PER_PLACE_IN_ENTRY, _PER_LEVEL = -0.4, -0.35
_LIKENESS_WEIGHTS = torch.tensor([11.8, 11.0])  # to the word in its definition, and to the meaning

_Reading = tuple[str, tuple[Span, ...]]
_states: Recent[_Reading, Tensor] = Recent(2000)


def usual_odds(senses: Sequence[Sense]) -> Tensor:
    """Log odds, before any sentence is read: [senses]"""
    levels = torch.tensor([level_number(sense.level) for sense in senses])
    return _PER_PLACE_IN_ENTRY * torch.arange(len(senses)) + _PER_LEVEL * levels


def odds_in_context(uses: Sequence[Use]) -> list[Tensor]:
    """For each use, the log odds of its senses. The encoder reads only those that have a choice."""
    readings = [[_in_sentence(use), *map(_defined, use.senses)] if use.senses[1:] else [] for use in uses]
    states = iter(_states.get([reading for group in readings for reading in group], _read))
    odds = [usual_odds(use.senses) for use in uses]
    for position, group in enumerate(readings):
        if group:
            said, *defined = (next(states) for _ in group)
            likeness = torch.stack(defined) @ said[1]  # [senses, 2]
            odds[position] += likeness @ _LIKENESS_WEIGHTS
    return odds


def _in_sentence(use: Use) -> _Reading:
    """The first and last spans only set how much is read."""
    first, stop = use.positions.start, use.positions.stop
    window = use.analysis.words[max(first - _WORDS_EITHER_SIDE, 0) : stop + _WORDS_EITHER_SIDE]
    spans = (
        (window[0].start, window[0].end),
        use.analysis.span(use.positions),
        (window[-1].start, window[-1].end),
    )
    return straightened(use.analysis.text), spans


def _defined(sense: Sense) -> _Reading:
    text = f"{sense.word}: {sense.meaning}"
    return text, ((0, len(sense.word)), (len(text) - len(sense.meaning), len(text)))


def _read(readings: list[_Reading]) -> list[Tensor]:
    texts, spans = [text for text, _ in readings], [spans for _, spans in readings]
    return [normalize(states.float()) for states in _encoder().encode(texts, spans)] if readings else []


@once
def _encoder() -> Encoder:
    return Encoder(hub.ENCODER, [_LAYER])
