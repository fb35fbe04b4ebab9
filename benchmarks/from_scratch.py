"""The blank models in the first paper's own configuration: random embeddings, 300 wide."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import torch

from qgen_core.analysis.analyser import Analysis
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import BlankModels, Pooling, Shape, Task
from qgen_core.blanks.ranking import rank
from qgen_core.records import Pair, Purpose, Span
from qgen_core.training import choices


def untrained(
    sentences: Sequence[Analysis], pooling: Pooling = "max"
) -> tuple[BlankModels, Callable[[Analysis], Analysis]]:
    """The networks, and what strips a sentence down to their input: word ids, with no tags or levels."""
    counts = Counter(word.text for sentence in sentences for word in sentence.words)
    ids = {word: index for index, word in enumerate((word for word, n in counts.items() if n > 1), start=1)}

    def as_ids(sentence: Analysis) -> Analysis:
        words = torch.tensor([ids.get(word.text, 0) for word in sentence.words], dtype=torch.long)
        return replace(sentence, features=words, levels=(3.0,) * len(words))

    return BlankModels(Shape(len(ids) + 1, 300, pooling, random_embeddings=True)), as_ids


def trained_from_scratch(
    pairs: Sequence[Pair], sentences: Sequence[Analysis], purpose: Purpose, epochs: int, batch_size: int
) -> tuple[BlankModels, Callable[[Analysis], Analysis]]:
    networks, as_ids = untrained(sentences)
    train_on(networks, pairs, list(map(as_ids, sentences)), purpose, epochs, batch_size)
    return networks, as_ids


def train_on(
    networks: BlankModels,
    pairs: Sequence[Pair],
    sentences: Sequence[Analysis],
    purpose: Purpose,
    epochs: int,
    batch_size: int,
) -> None:
    examples = [
        found for p, s in zip(pairs, sentences, strict=True) if (found := choices.example(p, s, purpose))
    ]
    choices.fit_networks(networks, lambda: examples, epochs=epochs, batch_size=batch_size)


def first_choices(
    networks: BlankModels, sentences: Sequence[Analysis], purpose: Purpose
) -> list[Span | None]:
    rankings = rank(networks, [Task(sentence, candidates(sentence.words), purpose) for sentence in sentences])
    return [
        s.span(ranking[0].unit.positions) if ranking else None
        for s, ranking in zip(sentences, rankings, strict=True)
    ]
