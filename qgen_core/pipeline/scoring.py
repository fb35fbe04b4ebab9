"""The models' view of given sentences: the lines that `qgen score` prints."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from qgen_core.answers.targets import Target
from qgen_core.blanks.exclusions import suits
from qgen_core.blanks.networks import Task
from qgen_core.blanks.ranking import Candidate, rank
from qgen_core.difficulty.estimator import sentence_levels
from qgen_core.pipeline.checking import exam_cost
from qgen_core.pipeline.describing import descriptions
from qgen_core.pipeline.models import Models
from qgen_core.pipeline.proposing import task_for
from qgen_core.records import DEFAULT_LEVEL, PURPOSES, Description, Form, Level, Pair, Purpose, Settings, Span

_EXAM_GAPS_CHECKED = 4


def score(
    pairs: Sequence[Pair], purpose: Purpose, level: Level | None, models: Models, form: Form | None = None
) -> list[dict[str, Any]]:
    """A pair's own purpose and level win over those given."""
    lines: dict[int, dict[str, Any]] = {}
    for each in PURPOSES:
        rows = [row for row, pair in enumerate(pairs) if (pair.purpose or purpose) == each]
        settings = Settings(each, level or DEFAULT_LEVEL, chosen_form=form)
        lines |= zip(rows, _score([pairs[row] for row in rows], settings, models), strict=True)
    return [lines[row] for row in range(len(pairs))]


def rankings(pairs: Sequence[Pair], settings: Settings, models: Models) -> list[dict[Span, float]]:
    """Each sentence's possible gaps and their scores, best first."""
    sentences = models.analyser.analyse([pair.text for pair in pairs])
    tasks = [
        task_for(sentence, replace(settings, level=pair.level or settings.level))
        for pair, sentence in zip(pairs, sentences, strict=True)
    ]
    ranked = zip(pairs, tasks, rank(models.blanks, tasks, models.styles), strict=True)
    return [_scores(pair, task, ranking, models) for pair, task, ranking in ranked]


def _scores(pair: Pair, task: Task, ranking: list[Candidate], models: Models) -> dict[Span, float]:
    scores = {task.sentence.span(c.unit.positions): c.score for c in ranking if suits(c.unit, task.aim)}
    if task.aim != "exam":
        return scores
    best = [
        Target(task.sentence, span, pair.before, pair.after) for span in list(scores)[:_EXAM_GAPS_CHECKED]
    ]
    models.judge.read(best)
    costs = {target.span: exam_cost(target, models) for target in best}
    worst = max(costs.values(), default=0)
    checked = {span: score * math.exp(-costs.get(span, worst)) for span, score in scores.items()}
    return dict(sorted(checked.items(), key=lambda entry: -entry[1]))


def _score(pairs: list[Pair], settings: Settings, models: Models) -> list[dict[str, Any]]:
    sentences = models.analyser.analyse([pair.text for pair in pairs])
    targets = [
        Target(sentence, span, pair.before, pair.after)
        for pair, sentence in zip(pairs, sentences, strict=True)
        for span in pair.gaps
    ]
    described = zip(targets, descriptions(targets, settings.purpose, models), strict=True)
    gaps = (_gap(target, said, settings.chosen_form or "typed") for target, said in described)
    return [
        {
            "suggestions": [
                {"start": start, "end": end, "score": float(f"{score:.4g}")}
                for (start, end), score in ranking.items()
            ],
            "sentence_level": sentence_level,
            "gaps": [next(gaps) for _ in pair.gaps],
        }
        for pair, ranking, sentence_level in zip(
            pairs,
            rankings(pairs, settings, models),
            sentence_levels(models.estimator, sentences),
            strict=True,
        )
    ]


def _gap(target: Target, said: Description, form: Form) -> dict[str, Any]:
    return {
        "start": target.span[0],
        "end": target.span[1],
        "difficulty": said.estimate.level_in(form),
        "word_level": said.estimate.word_level,
        "alternatives": [*said.also_right, *said.alternatives],
        "distractors": list(said.distractors),
    }
