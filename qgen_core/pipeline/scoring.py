"""The models' view of given sentences: the lines that `qgen score` prints."""

from collections.abc import Sequence
from typing import Any

from qgen_core.analysis.analyser import Analysis
from qgen_core.answers.targets import Target
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import Task
from qgen_core.blanks.ranking import Candidate, rank
from qgen_core.difficulty.estimator import sentence_levels
from qgen_core.pipeline.describing import answers, estimates
from qgen_core.pipeline.models import Models
from qgen_core.records import PURPOSES, Level, Pair, Purpose, level_number


def score(
    pairs: Sequence[Pair], purpose: Purpose, level: Level | None, models: Models
) -> list[dict[str, Any]]:
    """A pair's own purpose and level win over those given."""
    lines: dict[int, dict[str, Any]] = {}
    for each in PURPOSES:
        rows = [row for row, pair in enumerate(pairs) if (pair.purpose or purpose) == each]
        lines |= zip(rows, _score([pairs[row] for row in rows], each, level, models), strict=True)
    return [lines[row] for row in range(len(pairs))]


def _score(pairs: list[Pair], purpose: Purpose, level: Level | None, models: Models) -> list[dict[str, Any]]:
    sentences = models.analyser.analyse([pair.text for pair in pairs])
    tasks, targets = [], []
    for pair, sentence in zip(pairs, sentences, strict=True):
        class_level = pair.level or level
        tasks.append(
            Task(sentence, candidates(sentence.words), purpose, class_level and level_number(class_level))
        )
        targets += [Target(sentence, span, pair.before, pair.after) for span in pair.gaps]
    gaps = iter(
        {
            "start": target.span[0],
            "end": target.span[1],
            "difficulty": estimate.level,
            "word_level": estimate.word_level,
            "alternatives": list(found.alternatives),
            "distractors": list(found.distractors),
        }
        for target, estimate, found in zip(
            targets, estimates(targets, models), answers(targets, purpose), strict=True
        )
    )
    rankings = rank(models.blanks, tasks, models.styles.get(purpose))
    return [
        {
            "suggestions": [_suggestion(sentence, candidate) for candidate in ranking],
            "sentence_level": sentence_level,
            "gaps": [next(gaps) for _ in pair.gaps],
        }
        for pair, sentence, ranking, sentence_level in zip(
            pairs, sentences, rankings, sentence_levels(models.estimator, sentences), strict=True
        )
    ]


def _suggestion(sentence: Analysis, candidate: Candidate) -> dict[str, float]:
    start, end = sentence.span(candidate.unit.positions)
    return {"start": start, "end": end, "score": round(candidate.score, 5)}
