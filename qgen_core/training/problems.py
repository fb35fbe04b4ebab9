"""A teacher's pairs and overruled levels, posed as the problems whose answers are their styles."""

from collections.abc import Sequence
from dataclasses import astuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from qgen_core.answers.targets import Target
from qgen_core.blanks.ranking import PICKERS, model_scores, style_features
from qgen_core.difficulty import estimator
from qgen_core.difficulty.rating import FORM_EASING
from qgen_core.pipeline.describing import clozes
from qgen_core.pipeline.models import Models
from qgen_core.records import Overrule, Pair, Purpose, level_number
from qgen_core.training import changes, choices
from qgen_core.training.gate import Problem

_BLANK_STRENGTHS = (15.0, 4.0)
_DIFFICULTY_STRENGTHS = (8.0, 2.0, 0.5)


def for_blanks(pairs: Sequence[Pair], purpose: Purpose, shipped: Models) -> Problem | None:
    sentences = shipped.analyser.analyse([pair.text for pair in pairs])
    found = [
        choices.example(pair, sentence, purpose) for pair, sentence in zip(pairs, sentences, strict=True)
    ]
    examples = list(filter(None, found))
    if not examples:
        return None
    tasks = [example.task for example in examples]
    opinions = model_scores(shipped.blanks, tasks)
    features = torch.cat(list(map(style_features, tasks, opinions)))  # [units, style width]
    scores = [opinion.own for opinion in opinions]
    sizes = [len(task.units) for task in tasks]
    base, marks = pad_sequence(scores, batch_first=True), choices.padded_marks(examples)
    padding = torch.arange(base.shape[1]) >= torch.tensor(sizes)[:, None]

    def losses(styles: Tensor) -> Tensor:
        added = base.new_zeros(*padding.shape, len(styles), len(PICKERS))
        added[~padding] = torch.einsum("uf,sfp->usp", features, styles)
        return choices.losses(base + added.permute(2, 0, 1, 3), marks, padding).sum(-1)

    def describe(old: Tensor, new: Tensor) -> str:
        before, after = ((torch.cat(scores) + features @ style).split(sizes) for style in (old, new))
        return changes.in_blanks(purpose, tasks, before, after)

    return Problem(
        shape=(features.shape[1], len(PICKERS)),
        losses=losses,
        describe=describe,
        rows=[row for row, example in enumerate(found) if example],
        weights=torch.tensor([example.weight for example in examples], dtype=torch.float),
        groups=[task.sentence.text for task in tasks],
        strengths=_BLANK_STRENGTHS,
    )


def for_difficulty(overrules: Sequence[Overrule], shipped: Models) -> Problem | None:
    if not overrules:
        return None
    sentences = shipped.analyser.analyse([overrule.text for overrule in overrules])
    targets = [Target(s, o.span, o.before, o.after) for s, o in zip(sentences, overrules, strict=True)]
    asked = clozes(targets, shipped)
    estimates = torch.tensor(list(map(astuple, estimator.estimate(shipped.estimator, asked))))
    features = estimator.style_features(asked, estimates)
    # The teacher rated the gap in its form, and the estimator rates it typed.
    typed = torch.tensor([level_number(o.level) + FORM_EASING.get(o.form, (0.0, ""))[0] for o in overrules])
    return Problem(
        shape=(features.shape[1], 1),
        losses=lambda styles: (estimates[:, 0] + (features @ styles).squeeze(-1) - typed).square(),
        describe=changes.in_difficulty,
        rows=range(len(overrules)),
        weights=torch.ones(len(overrules)),
        groups=[f"{overrule.text}{overrule.span}" for overrule in overrules],
        strengths=_DIFFICULTY_STRENGTHS,
    )
