"""Everything that the models need to know about a sentence, worked out once and remembered."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.encoder import Encoder
from qgen_core.analysis.traits import TRAIT_WIDTH, traits
from qgen_core.analysis.words import Word, straightened, tag
from qgen_core.caching import Recent
from qgen_core.english.dictionary import senses
from qgen_core.records import Span, level_number, overlap
from qgen_core.sources.limits import MAX_WORDS

# The longest transcript, with its punctuation. With less, each pass over it would push out its own start.
_REMEMBERED_WORDS = MAX_WORDS * 3 // 2
_SENTENCES_AT_ONCE = 512


@dataclass(frozen=True, eq=False)
class Analysis:
    text: str
    words: tuple[Word, ...]
    features: Tensor  # [words, width]: encoder states, then traits
    levels: tuple[float, ...]

    def positions(self, span: Span) -> range:
        """The words that a span of characters touches; none if it holds only spaces."""
        touched = [index for index, word in enumerate(self.words) if overlap((word.start, word.end), span)]
        return range(touched[0], touched[-1] + 1) if touched else range(0)

    def span(self, positions: range) -> Span:
        return self.words[positions[0]].start, self.words[positions[-1]].end


class Lexicon(nn.Module):
    """A word's CEFR level from its features. Cheap enough to run on every word of a video.

    It gives two opinions, which are averaged: a deep one, that learns a word list's own quirks, and a linear
    one, that can only learn what words like this usually are. A list's level is itself a rough measurement.
    """

    def __init__(self, input_width: int) -> None:
        super().__init__()
        self.deep = nn.Sequential(
            nn.Linear(input_width, 384),
            nn.GELU(),
            nn.Dropout(0.2),
            nn.Linear(384, 64),
            nn.GELU(),
            nn.Linear(64, 1),
        )
        self.linear = nn.Linear(input_width, 1)
        self.dropout = nn.Dropout(0.15)

    def forward(self, features: Tensor) -> Tensor:
        """[words, width] -> [words, 2]"""
        states, word_traits = features.float().tensor_split([-TRAIT_WIDTH], dim=-1)
        x = torch.cat([self.dropout(states), 3 * word_traits], dim=-1)
        return 3 + torch.cat([self.deep(x), self.linear(x / 4)], dim=-1)


class Analyser:
    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.width = encoder.width + TRAIT_WIDTH
        self.lexicon = Lexicon(self.width).eval()
        self._recent: Recent[str, Analysis] = Recent(_REMEMBERED_WORDS, lambda found: len(found.words) + 1)

    def analyse(self, texts: Sequence[str]) -> list[Analysis]:
        return self._recent.get(texts, self._analyse_missing)

    def _analyse_missing(self, texts: list[str]) -> list[Analysis]:
        return in_batches(texts, self._analyse_afresh, lambda text: 1, _SENTENCES_AT_ONCE)

    @torch.no_grad()
    def _analyse_afresh(self, texts: list[str]) -> list[Analysis]:
        tagged = tag(texts)
        spans = [[(word.start, word.end) for word in words] for words in tagged]
        states = self.encoder.encode([straightened(text) for text in texts], spans)
        features = [torch.cat([s, traits(words).half()], 1) for s, words in zip(states, tagged, strict=True)]
        learnt = (
            self.lexicon(torch.cat(features)).mean(-1).clamp(1, 6).split([len(words) for words in tagged])
        )
        levels = (tuple(map(_level, words, row.tolist())) for words, row in zip(tagged, learnt, strict=True))
        return list(map(Analysis, texts, tagged, features, levels))


def _level(word: Word, learnt: float) -> float:
    """Halfway between the lexicon's opinion and the dictionary's, for the word's commonest sense."""
    listed = senses(word.lemma, word.pos)
    return (learnt + level_number(listed[0].level)) / 2 if listed else learnt
