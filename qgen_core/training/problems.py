"""A teacher's pairs, levels and classes' results, posed as the problems whose answers are their styles."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from qgen_core.answers.targets import Target
from qgen_core.blanks.ranking import PICKERS, model_scores, style_features
from qgen_core.difficulty import abilities, estimator
from qgen_core.pipeline.estimating import rated_gaps
from qgen_core.pipeline.models import Models
from qgen_core.records import ClassResult, Overrule, Pair, Purpose, level_number
from qgen_core.sources.limits import PARAGRAPH_CHARACTERS
from qgen_core.training import changes, choices
from qgen_core.training.gate import Problem

_BLANK_STRENGTHS = (15.0, 4.0)
_DIFFICULTY_STRENGTHS = (2.5, 0.6)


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


def for_difficulty(records: Sequence[Overrule | ClassResult], shipped: Models) -> Problem | None:
    """The gaps are estimated without the masked model, which would take minutes over a term's results."""
    if not records:
        return None
    sentences = shipped.analyser.analyse([each.text for each in records])
    targets = [
        Target(s, each.span, each.before[-PARAGRAPH_CHARACTERS:], each.after[:PARAGRAPH_CHARACTERS])
        for s, each in zip(sentences, records, strict=True)
    ]
    gaps = rated_gaps(targets, [each.purpose for each in records], shipped.analyser)
    estimates = estimator.estimate(shipped.estimator, gaps)
    features = torch.stack(
        [
            estimator.style_features(gap, said.level, said.word_level, said.sentence_level)
            for gap, said in zip(gaps, estimates, strict=True)
        ]
    )
    expected = [said.level_in(each.form) for said, each in zip(estimates, records, strict=True)]
    harder_by, weights = torch.tensor(_corrections(records, expected)).T
    answered = sum(isinstance(each, ClassResult) for each in records)
    return Problem(
        shape=(features.shape[1], 1),
        losses=lambda styles: (styles.squeeze(-1) @ features.T - harder_by).square(),
        describe=lambda old, new: changes.in_difficulty(
            [target.answer for target in targets], (features @ (new - old)).squeeze(-1), answered
        ),
        rows=range(len(records)),
        weights=weights,
        # A style must earn its place on other words than those that it has seen.
        groups=[target.answer for target in targets],
        strengths=_DIFFICULTY_STRENGTHS,
    )


def _corrections(
    records: Sequence[Overrule | ClassResult], expected: list[float]
) -> list[tuple[float, float]]:
    """How much harder each gap proved than was expected, and how much that counts."""
    answered = {at: each for at, each in enumerate(records) if isinstance(each, ClassResult)}
    fitted = iter(abilities.fit(list(answered.values()), [expected[at] for at in answered]).gap_levels)
    attempts: Counter = Counter()
    for result in answered.values():
        attempts[abilities.gap_key(result)] += result.attempts
    corrections = []
    for record, level in zip(records, expected, strict=True):
        if isinstance(record, Overrule):
            corrections.append((level_number(record.level) - level, 1.0))
            continue
        # The fit has drawn a doubtful gap towards its estimate. Here its weight does that instead.
        in_all = attempts[abilities.gap_key(record)]
        reliability = abilities.reliability(in_all)
        corrections.append(((next(fitted) - level) / reliability, reliability * record.attempts / in_all))
    return corrections
