"""The shipped estimator against labels that it was not trained on (Spearman), beside simple baselines."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr

from benchmarks.common import benchmark, row
from qgen_core import pipeline
from qgen_core.analysis.words import frequency
from qgen_core.difficulty.estimator import estimate
from qgen_core.training import datasets
from qgen_core.training.datasets import Rated
from qgen_core.training.shipped.estimator import clozes, completion_split, ctest_split


def _compare(name: str, rated: Sequence[Rated], *outputs: str) -> None:
    models = pipeline.load_models()
    estimates = estimate(models.estimator, clozes(models.analyser, rated))
    columns = {output: [getattr(found, output) for found in estimates] for output in outputs}
    columns["sentence length"] = [len(item.text.split()) for item in rated]
    if rated[0].span:
        columns["rarity"] = [-frequency(item.text[slice(*item.span)].lower()) for item in rated if item.span]
    values = [item.value for item in rated]
    figures = (f"{label} {spearmanr(column, values)[0]:.3f}" for label, column in columns.items())
    row(name, len(rated), *figures)


@benchmark
def main(data: Path) -> None:
    _compare("CEFR-SP dev", datasets.sentence_levels(data, "dev"), "sentence_level")
    _compare("CompLex test", datasets.complexity(data, "test"), "word_level")
    _compare("Peelle, kept-out sentences", completion_split(data)[1], "clues")
    _compare(
        "C-test errors, kept-out texts",
        ctest_split(data)[1],
        "level",
        "word_level",
        "sentence_level",
        "clues",
    )
    exams = [
        Rated(found.pair.text, found.exam == "high", found.pair.gaps[0], found.pair.before, found.pair.after)
        for found in random.sample(datasets.cloth(data, "valid"), 2000)
    ]
    _compare("CLOTH middle or high school", exams, "level", "word_level", "sentence_level", "clues")

    models, versions = pipeline.load_models(), {}
    for title, version, sentences in datasets.articles(data):
        if title < "C":
            rated = estimate(
                models.estimator, clozes(models.analyser, [Rated(text, 0) for text in sentences])
            )
            versions[title, version] = fmean(found.sentence_level for found in rated)
    ordered = [
        level < versions[title, version + 1] for (title, version), level in versions.items() if version < 2
    ]
    row("OneStopEnglish: the simpler version is rated easier", len(ordered), fmean(ordered))


if __name__ == "__main__":
    main()
