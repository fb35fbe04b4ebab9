"""A gap's level in every form: the reader, then the rater, then what a teacher's class has shown."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.batches import in_batches
from qgen_core.analysis.traits import TRAIT_WIDTH
from qgen_core.difficulty import features
from qgen_core.difficulty.features import RatedGap
from qgen_core.difficulty.rater import Rater, pose
from qgen_core.difficulty.reader import Cloze, Reader, read
from qgen_core.records import PURPOSES, RATED_FORMS, Estimate

_BATCH_WORDS = 256
# A feature's scale is how readily a style uses it.
_STATE_SCALE, _TRAIT_SCALE, _ENDING_SCALE = 0.04, 0.2, 0.3
_ENDING_SLOTS = 128


class Estimator(NamedTuple):
    reader: Reader
    rater: Rater


@torch.no_grad()
def estimate(estimator: Estimator, gaps: Sequence[RatedGap], style: Tensor | None = None) -> list[Estimate]:
    """`style`, [style width, 1], moves the levels towards a teacher's ratings and classes' results."""

    def estimates(batch: list[RatedGap]) -> list[Estimate]:
        parts = read(estimator.reader, [gap.cloze for gap in batch])
        levels = estimator.rater.levels(batch, parts)
        posed = [each for gap, own in zip(batch, levels, strict=True) for each in pose(gap, own, RATED_FORMS)]
        by_form = estimator.rater.question(posed)[0].cpu().view(len(batch), -1)  # [gaps, forms]
        by_form = by_form.minimum(by_form[:, :1])  # help never makes a gap harder than it is typed
        found = []
        for gap, own, said, row in zip(batch, levels, parts, by_form, strict=True):
            if style is not None:
                row = row + style_features(gap, float(row[0]), own.word, own.sentence) @ style
            typed, *helped = map(_on_the_scale, row.tolist())
            chance = gap.certainty and gap.certainty.chance
            clues = round(float(said.clues if chance is None else chance), 3)
            word, sentence = _on_the_scale(own.word), _on_the_scale(own.sentence)
            found.append(Estimate(typed, word, sentence, clues, tuple(helped), gap.sense_level))
        return found

    return in_batches(gaps, estimates, lambda gap: len(gap.cloze.sentence.words), _BATCH_WORDS)


def style_features(gap: RatedGap, level: float, word_level: float, sentence_level: float) -> Tensor:
    """The states and the ending let a style learn which words are like those of the class's own language."""
    states, traits = features.answer_features(gap.cloze).tensor_split([-TRAIT_WIDTH])
    ending = torch.zeros(_ENDING_SLOTS)
    ending[features.slot(gap.cloze.sentence.words[gap.cloze.positions[-1]].lemma[-2:], _ENDING_SLOTS)] = 1
    measures = [
        1,
        *((each - 3) / 2 for each in (level, word_level, sentence_level)),
        len(gap.cloze.positions) > 1,
        *(0.3 * (gap.purpose == purpose) for purpose in PURPOSES),
    ]
    scaled = (_STATE_SCALE * states, _TRAIT_SCALE * traits, _ENDING_SCALE * ending)
    return torch.cat([torch.tensor(measures), *scaled])


def style_width(feature_width: int) -> int:
    return 5 + len(PURPOSES) + feature_width + _ENDING_SLOTS


@torch.no_grad()
def sentence_levels(estimator: Estimator, sentences: Sequence[Analysis]) -> list[float]:
    """Each sentence's level by itself. One with no words is as easy as can be."""
    worded = [sentence for sentence in sentences if sentence.words]
    parts = read(estimator.reader, list(map(Cloze, worded)))
    rated = iter(estimator.rater.sentence_levels(worded, parts) if worded else ())
    return [_on_the_scale(next(rated)) if sentence.words else 1.0 for sentence in sentences]


def _on_the_scale(level: float) -> float:
    return round(min(max(level, 1.0), 6.0), 3)
