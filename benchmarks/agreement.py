"""How often the first suggestion is what CLOTH's teachers blanked, at B1: as shipped, and after learning."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import click

from benchmarks.common import benchmark, row
from benchmarks.from_scratch import first_choices, trained_from_scratch
from qgen_core import pipeline
from qgen_core.analysis.analyser import Analysis
from qgen_core.records import Pair, Purpose, Settings, Span
from qgen_core.training import datasets, personal

_SIZES = (50, 200)
_DRAWS = 3


def agreement(pairs: Sequence[Pair], choices: Sequence[Span | None]) -> float:
    return fmean(choice in pair.gaps for pair, choice in zip(pairs, choices, strict=True))


def stand_in(data: Path, split: str, purpose: Purpose, most: int) -> list[Pair]:
    """All of CLOTH's blanks stand in for vocabulary, and its function-word blanks for grammar."""
    pairs = [replace(found.pair, purpose=purpose, level="B1") for found in datasets.cloth(data, split)]
    pairs = random.Random(0).sample(pairs, min(most, len(pairs)))
    if purpose == "vocabulary":
        return pairs
    kept = []
    for pair, sentence in zip(pairs, _analysed(pairs), strict=True):
        words = ([sentence.words[index] for index in sentence.positions(span)] for span in pair.gaps)
        gaps = [
            span for span, gap in zip(pair.gaps, words, strict=True) if not any(w.is_content for w in gap)
        ]
        if gaps:
            kept.append(replace(pair, gaps=tuple(gaps)))
    return kept


def _analysed(pairs: Sequence[Pair]) -> list[Analysis]:
    return pipeline.load_models().analyser.analyse([pair.text for pair in pairs])


def _ours(pairs: list[Pair], settings: Settings, weights: bytes | None = None) -> float:
    rankings = pipeline.rankings(pairs, settings, pipeline.load_models(weights))
    return agreement(pairs, [next(iter(ranking), None) for ranking in rankings])


@benchmark
@click.option("--from-scratch", is_flag=True, help="Also train the paper's own model on the same sentences.")
def main(data: Path, from_scratch: bool) -> None:
    purposes: tuple[Purpose, ...] = ("vocabulary", "grammar")
    for purpose in purposes:
        test, pool = stand_in(data, "valid", purpose, 3000), stand_in(data, "train", purpose, 1200)
        sentences = _analysed(test)
        spoken = [[word for word in sentence.words if word.text.isalpha()] for sentence in sentences]
        row(purpose, "sentences", len(test))
        for name, pick in (
            ("random", random.choice),
            ("rarest word", lambda ws: min(ws, key=lambda w: w.frequency)),
        ):
            row(purpose, name, agreement(test, [pick(words)[1:3] if words else None for words in spoken]))
        row(purpose, "as shipped", _ours(test, Settings(purpose)))
        for size in _SIZES:
            ours, seconds = [], []
            for draw in range(_DRAWS):
                taught = random.Random(draw).sample(pool, size)
                began = time.perf_counter()
                weights = personal.retrain(taught, [], None).weights
                seconds.append(time.perf_counter() - began)
                ours.append(_ours(test, Settings(purpose), weights))
            row(purpose, f"after {size}", fmean(ours), f"{max(seconds):.1f} s")
            if from_scratch:
                networks, as_ids = trained_from_scratch(
                    taught, _analysed(taught), purpose, epochs=10, batch_size=16
                )
                choices = first_choices(networks, list(map(as_ids, sentences)), purpose)
                row(purpose, f"from scratch on {size}", agreement(test, choices))


if __name__ == "__main__":
    main()
