"""The lexicon: CEFR-J's levels, learnt on each word alone and in real sentences."""

import random
import re
from collections import Counter, defaultdict
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from qgen_core.analysis.analyser import Analyser, Lexicon
from qgen_core.analysis.forms import inflections
from qgen_core.analysis.words import Word
from qgen_core.training import datasets
from qgen_core.training.loop import DEVICE, fit
from qgen_core.training.shipped.corpus import all_sentences

_SENTENCES_A_FORM = 2
_USES_A_WORD = 12


class WordList:
    def __init__(self, data: Path) -> None:
        self.levels = datasets.word_levels(data)
        self.lowest: dict[str, int] = {}
        for (headword, _), level in self.levels.items():
            self.lowest[headword] = min(self.lowest.get(headword, 6), level)

    def level(self, word: Word) -> int | None:
        if word.pos == "PROPN" and word.capitalised:
            return None
        pos = word.pos if word.is_content else ""
        listed = self.levels.get((word.text, pos)) or self.levels.get((word.lemma, pos))
        return listed or self.lowest.get(word.text) or self.lowest.get(word.lemma)

    def forms(self) -> set[str]:
        inflected = (inflections(headword, pos).values() for headword, pos in self.levels if pos)
        return set(self.lowest) | {form for word in inflected for forms in word for form in forms}


def train(analyser: Analyser, data: Path) -> Lexicon:
    word_list = WordList(data)
    uses: dict[tuple[str, str], list[tuple[Tensor, float]]] = defaultdict(list)
    for sentence in analyser.analyse(_sentences_with(word_list.forms(), data)):
        for word, features in zip(sentence.words, sentence.features, strict=True):
            if level := word_list.level(word):
                uses[word.lemma, word.pos].append((features, level))
    headwords = [headword for headword in word_list.lowest if headword.isalpha()]
    alone = [(found.features[0], word_list.lowest[found.text]) for found in analyser.analyse(headwords)]

    def examples() -> list[tuple[Tensor, float]]:
        return 2 * alone + [
            use for rows in uses.values() for use in random.sample(rows, min(len(rows), _USES_A_WORD))
        ]

    def loss(batch: list[tuple[Tensor, float]]) -> Tensor:
        features, levels = zip(*batch, strict=True)
        predicted = analyser.lexicon(torch.stack(features).to(DEVICE))
        return mse_loss(
            predicted, torch.tensor(levels, dtype=torch.float, device=DEVICE)[:, None].expand(-1, 2)
        )

    fit(analyser.lexicon, examples, loss, epochs=16, batch_size=256)
    return analyser.lexicon


def _sentences_with(forms: set[str], data: Path) -> list[str]:
    """Few sentences, that between them use every form that the corpus has."""
    lines = [line for line in all_sentences(data) if len(line) < 160]
    random.shuffle(lines)
    seen: Counter[str] = Counter()
    chosen = []
    for line in lines:
        present = forms.intersection(re.findall(r"[a-z]+", line))
        if any(seen[form] < _SENTENCES_A_FORM for form in present):
            seen.update(present)
            chosen.append(line)
    return chosen
