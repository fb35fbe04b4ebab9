"""Alternatives against open-cloze keys, and distractors against CLOTH's teachers."""

import random
import re
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.common import benchmark, row
from qgen_core import pipeline
from qgen_core.records import Pair, Purpose
from qgen_core.training import datasets


def _described(pairs: list[Pair], purpose: Purpose) -> list[dict]:
    return [line["gaps"][0] for line in pipeline.score(pairs, purpose, "B2", pipeline.load_models())]


def open_cloze() -> tuple[list[Pair], list[set[str]]]:
    """Each item, and its other right answers."""
    lines = (Path(__file__).parent / "data" / "open_cloze.txt").read_text("utf-8").splitlines()[1:]
    pairs = [
        pair for line in lines for pair in datasets.marked_pairs(re.sub(r"\|.*}", "}", line)) if pair.gaps
    ]
    return pairs, [set(re.findall(r"\|(\w+)", line.lower())) for line in lines]


@benchmark
def main(data: Path) -> None:
    pairs, others = open_cloze()
    gaps = list(zip(_described(pairs, "grammar"), others, strict=True))
    proposed = sum(len(keys.intersection(gap["alternatives"])) for gap, keys in gaps)
    row("other keyed answers proposed", proposed / sum(map(len, others)), sum(map(len, others)))
    row("proposals a gap", fmean(len(gap["alternatives"]) for gap, _ in gaps), len(gaps))
    flagged = [bool(gap["alternatives"]) for gap, keys in gaps if not keys]
    row("one-answer gaps flagged", fmean(flagged), len(flagged))
    also_right = [bool(keys.intersection(gap["distractors"])) for gap, keys in gaps if keys]
    row("gaps with a distractor that is keyed", fmean(also_right), len(also_right))

    blanks = [
        (replace(found.pair, gaps=(span,)), {word.lower() for word in wrong})
        for found in datasets.cloth(data, "valid")
        for span, wrong in zip(found.pair.gaps, found.distractors, strict=True)
    ]
    pairs, teachers = map(list, zip(*random.sample(blanks, 300), strict=True))
    ours = [gap["distractors"] for gap in _described(pairs, "vocabulary")]
    row(
        "distractors' F1@3",
        fmean(2 * len(t.intersection(o)) / (len(t) + len(o)) for t, o in zip(teachers, ours, strict=True)),
    )
    row("gaps with three distractors", fmean(len(words) == 3 for words in ours))


if __name__ == "__main__":
    main()
