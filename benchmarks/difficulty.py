"""The shipped estimator against labels that it was not trained on (Spearman), beside simple baselines."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr

from benchmarks.common import benchmark, row
from qgen_core import pipeline
from qgen_core.analysis.words import frequency
from qgen_core.difficulty.estimator import estimate, sentence_levels
from qgen_core.pipeline.estimating import with_certainty
from qgen_core.records import Estimate, Purpose
from qgen_core.training import datasets, labels
from qgen_core.training.datasets import Rated
from qgen_core.training.shipped.rater import gaps_of, is_kept_out, question_examples
from qgen_core.training.shipped.reader import ctest_split


def _sentence_levels(texts: Sequence[str]) -> list[float]:
    models = pipeline.load_models()
    return sentence_levels(models.estimator, models.analyser.analyse(texts))


def _estimates(rated: Sequence[Rated], purpose: Purpose, masked_model: bool = True) -> list[Estimate]:
    models = pipeline.load_models()
    gaps, targets = gaps_of(models.analyser, rated, purpose)
    return estimate(
        models.estimator, with_certainty(gaps, targets, models.judge.guesser) if masked_model else gaps
    )


def _compare(name: str, rated: Sequence[Rated], **columns: Sequence[float]) -> None:
    columns["length"] = [len(item.text.split()) for item in rated]
    if rated[0].span:
        columns["rarity"] = [-frequency(item.text[slice(*item.span)].lower()) for item in rated if item.span]
    values = [item.value for item in rated]
    row(
        name,
        len(rated),
        *(f"{label} {spearmanr(column, values)[0]:.3f}" for label, column in columns.items()),
    )


def _compare_gaps(name: str, rated: Sequence[Rated]) -> None:
    found = _estimates(rated, "vocabulary")
    first_letter = [each.level_in("first_letter") for each in found]
    _compare(name, rated, typed=[each.level for each in found], first_letter=first_letter)


def _compare_questions(data: Path) -> None:
    models = pipeline.load_models()
    kept_out = question_examples(models.analyser, models.judge.guesser, data)[1]
    estimates = estimate(models.estimator, [example.gap for example in kept_out])
    found = [said.level_in(example.form) for said, example in zip(estimates, kept_out, strict=True)]
    values = [example.value for example in kept_out]
    error = fmean(abs(one - other) for one, other in zip(found, values, strict=True))
    row(
        "Model-labelled questions, kept out",
        len(found),
        spearmanr(found, values)[0],
        f"mean error {error:.2f}",
    )
    row("  their lowest and highest estimate", min(found), max(found))


@benchmark
def main(data: Path) -> None:
    everyday = [Rated(s.passage.text, s.level) for s in labels.sentences(data) if is_kept_out(s.passage.text)]
    for name, rated in (
        ("CEFR-SP dev", datasets.sentence_levels(data, "dev")),
        ("Model-labelled sentences", everyday),
    ):
        _compare(name, rated, sentence_level=_sentence_levels([item.text for item in rated]))
    words = datasets.complexity(data, "test")
    _compare("CompLex test", words, word_level=[e.word_level for e in _estimates(words, "vocabulary", False)])
    _compare_questions(data)
    _compare_gaps("C-test errors, kept-out texts", ctest_split(data)[1])
    exams = [
        Rated(found.pair.text, found.exam == "high", found.pair.gaps[0], found.pair.before, found.pair.after)
        for found in random.Random(0).sample(datasets.cloth(data, "valid"), 1000)
    ]
    _compare_gaps("CLOTH middle or high school", exams)

    versions = {
        (title, version): fmean(_sentence_levels(sentences))
        for title, version, sentences in datasets.articles(data)
        if title < "C"
    }
    ordered = [
        level < versions[title, version + 1] for (title, version), level in versions.items() if version < 2
    ]
    row("OneStopEnglish: the simpler version is rated easier", len(ordered), fmean(ordered))


if __name__ == "__main__":
    main()
