"""What a class's results on 300 words teach the estimator about other words (Spearman).

The error rates are real learners', in five groups of proficiency. They come without counts, so each is taken
as a share of 25 students. The reader was trained on these words' mean rates, which flatters "before".
"""

import json
import random
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr

from benchmarks.common import benchmark, row
from qgen_core import pipeline
from qgen_core.difficulty.estimator import estimate
from qgen_core.pipeline.models import DIFFICULTY
from qgen_core.records import LEVELS, ClassResult, Level
from qgen_core.training import personal
from qgen_core.training.datasets import Rated
from qgen_core.training.shipped.rater import gaps_of
from qgen_core.training.shipped.reader import ctest_split

_TAUGHT, _STUDENTS, _DRAWS = 300, 25, 3


def _before_and_after(taught: list[Rated], unseen: list[Rated], level: Level) -> tuple[float, float]:
    results = [
        ClassResult(
            each.text, each.span, level, "vocabulary", "typed", "class", (tally,), each.before, each.after
        )
        for each in taught
        if each.span and (tally := ("", round(_STUDENTS * (1 - each.value)), _STUDENTS))
    ]
    models = pipeline.load_models(personal.retrain([], results, None).weights)
    gaps, _ = gaps_of(models.analyser, unseen, "vocabulary")
    before, after = (
        spearmanr(
            [said.level for said in estimate(models.estimator, gaps, style)], [e.value for e in unseen]
        )[0]
        for style in (None, models.styles.get(DIFFICULTY))
    )
    return before, after


def _compare(name: str, rated: list[Rated], level: Level) -> None:
    figures = []
    for draw in range(_DRAWS):
        words = sorted({_word(each) for each in rated})
        random.Random(draw).shuffle(words)
        places = {word: place for place, word in enumerate(words)}
        ordered = sorted(rated, key=lambda each: places[_word(each)])
        met = {_word(each) for each in ordered[:_TAUGHT]}
        figures.append(
            _before_and_after(ordered[:_TAUGHT], [e for e in ordered if _word(e) not in met], level)
        )
    row(name, *map(fmean, zip(*figures, strict=True)))


def _word(rated: Rated) -> str:
    return rated.text[slice(*rated.span or (0, 0))].lower()


@benchmark
def main(data: Path) -> None:
    row("Learners", "before", "after")
    for group in range(5):
        rates = json.loads((data / "open" / "ctest" / f"prof_{group}.json").read_text("utf-8"))
        rated = [Rated(word, rate, (0, len(word))) for word, rate in rates.items() if word.isalpha()]
        _compare(f"Group {group}", rated, LEVELS[group])
    _compare("C-test texts that no weight has seen", ctest_split(data)[1], "B2")


if __name__ == "__main__":
    main()
