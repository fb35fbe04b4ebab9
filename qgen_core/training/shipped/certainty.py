"""How surely the context decides a grammar word.

The masked model is too slow to ask about every word of a video, or even of the training sentences. It labels
some words, a small network learns from those to judge the rest, and the blank models learn from that.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.batches import in_batches
from qgen_core.answers.alternatives import ENOUGH_SUPPORT, support
from qgen_core.answers.guesser import shared_guesser
from qgen_core.records import text_around
from qgen_core.training.loop import DEVICE, fit
from qgen_core.training.rules import GRAMMAR_WORTH

_FEWEST_WORDS, _MOST_WORDS = 6, 40
# Blanks this far apart hardly hide each other's clues, so they can share a pass.
_WORDS_APART = 5
_BATCH_WORDS = 640

Masked = tuple[Analysis, list[int]]
Label = tuple[Tensor, float]


def train(sentences: Sequence[Analysis]) -> nn.Module:
    """From a word's features to the log-odds that no other word would be proposed in its place."""
    labels = _labels(sentences)
    judge = nn.Sequential(nn.Dropout(0.2), nn.Linear(len(labels[0][0]), 128), nn.GELU(), nn.Linear(128, 1))

    def loss(batch: list[Label]) -> Tensor:
        features, targets = zip(*batch, strict=True)
        odds = judge(torch.stack(features).float().to(DEVICE)).squeeze(-1)
        return binary_cross_entropy_with_logits(odds, torch.tensor(targets, device=DEVICE))

    fit(judge, lambda: labels, loss, epochs=6, batch_size=128)
    return judge.cpu()


def _labels(sentences: Sequence[Analysis]) -> list[Label]:
    uses = Counter(word.text for sentence in sentences for word in sentence.words)
    usable = (sentence for sentence in sentences if _FEWEST_WORDS <= len(sentence.words) <= _MOST_WORDS)
    masked = [(sentence, blanks) for sentence in usable if (blanks := _blanks(sentence, uses))]
    found = in_batches(masked, _label_batch, lambda each: len(each[0].words), _BATCH_WORDS)
    return [label for labels in found for label in labels]


def _blanks(sentence: Analysis, uses: Counter[str]) -> list[int]:
    """Rarer grammar words come first, or nearly every label would be for "the"."""
    askable = GRAMMAR_WORTH.keys() & shared_guesser().index.keys()
    words = {index: word.text for index, word in enumerate(sentence.words) if word.text in askable}
    blanks: list[int] = []
    for index in sorted(words, key=lambda index: random.random() * uses[words[index]] ** 0.5):
        if all(abs(index - other) >= _WORDS_APART for other in blanks):
            blanks.append(index)
    return sorted(blanks)


def _label_batch(batch: list[Masked]) -> Iterator[list[Label]]:
    guesser = shared_guesser()
    texts = [text_around(s.text, [s.span(range(i, i + 1)) for i in blanks]) for s, blanks in batch]
    guesses = iter(guesser.guess_between(texts))
    for sentence, blanks in batch:
        words = [sentence.words[index].text for index in blanks]
        rivals = support(torch.stack([next(guesses) for _ in blanks]), guesser.likeness(words))
        rivals[range(len(words)), [guesser.index[word] for word in words]] = 0
        certainty = ENOUGH_SUPPORT / (ENOUGH_SUPPORT + rivals.amax(1))
        yield list(zip(sentence.features[blanks], certainty.tolist(), strict=True))
