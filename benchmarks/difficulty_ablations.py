"""What parts of the rater add, by training it without them (Spearman)."""

from pathlib import Path
from statistics import fmean
from unittest.mock import patch

from scipy.stats import spearmanr

from benchmarks.common import benchmark, row
from qgen_core import pipeline
from qgen_core.difficulty.estimator import Estimator, estimate
from qgen_core.difficulty.rater import Rater, WholeQuestion
from qgen_core.pipeline.estimating import with_certainty
from qgen_core.records import level_number
from qgen_core.training import labels
from qgen_core.training.loop import seed
from qgen_core.training.shipped import rater as training
from qgen_core.training.shipped.reader import ctest_split

_SEEDS = 3


def _attention(data: Path) -> None:
    models = pipeline.load_models()
    (reader, shipped), analyser, guesser = models.estimator, models.analyser, models.judge.guesser
    examples, kept_out = training.question_examples(analyser, guesser, data)
    errors = ctest_split(data)[1]
    gaps = with_certainty(*training.gaps_of(analyser, errors, "vocabulary"), guesser)
    ctest = [training.QuestionExample(g, "first_letter", e.value) for g, e in zip(gaps, errors, strict=True)]
    rater = Rater(analyser.width).eval()
    rater.sentence, rater.answer = shipped.sentence, shipped.answer
    for attention in (True, False):
        figures = []
        for number in range(_SEEDS):
            seed(number)
            rater.question = WholeQuestion(analyser.width, attention)
            training.teach_questions(rater.question, rater, reader, examples)
            figures.append([_agreement(Estimator(reader, rater), each) for each in (kept_out, ctest)])
        questions, ctests = map(fmean, zip(*figures, strict=True))
        row(
            f"Attention {'on' if attention else 'off'}", f"questions {questions:.3f}", f"C-tests {ctests:.3f}"
        )


def _agreement(estimator: Estimator, examples: list[training.QuestionExample]) -> float:
    gaps = {id(example.gap): example.gap for example in examples}
    estimates = dict(zip(gaps, estimate(estimator, list(gaps.values())), strict=True))
    found = [estimates[id(example.gap)].level_in(example.form) for example in examples]
    return spearmanr(found, [example.value for example in examples])[0]


def _structures(data: Path) -> None:
    """The rater reads a structure's level, so only one that never saw any can be measured against them."""
    models = pipeline.load_models()
    (reader, shipped), analyser = models.estimator, models.analyser
    kept_out = [each for each in labels.sentences(data) if training.is_kept_out(each.passage.text)]
    gaps, _ = training.gaps_of(analyser, training.suited_levels(kept_out, "grammar"), "grammar")
    named = [(gap, unit.structure) for gap in gaps if (unit := gap.cloze.answer) and unit.structure]
    listed = [level_number(structure.level) for _, structure in named]

    def agreement(rater: Rater) -> float:
        found = estimate(Estimator(reader, rater), [gap for gap, _ in named])
        return spearmanr([said.level_in("base_form") for said in found], listed)[0]

    row("Grammar gaps, reading their structure's level", len(named), agreement(shipped))
    with patch("qgen_core.difficulty.features.structure_level", return_value=3):
        seed()
        row("Grammar gaps, trained without it", len(named), agreement(training.train(analyser, data)))


@benchmark
def main(data: Path) -> None:
    _attention(data)
    _structures(data)


if __name__ == "__main__":
    main()
