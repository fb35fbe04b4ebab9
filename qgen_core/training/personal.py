"""Learning a teacher's style: a regularised layer on each model's output, recomputed from their whole log."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import safetensors.torch
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from qgen_core import pipeline
from qgen_core.answers.targets import Target
from qgen_core.blanks.scoring import model_scores, style_features
from qgen_core.difficulty import estimator
from qgen_core.difficulty.rating import FORM_EASING
from qgen_core.errors import DamagedWeights
from qgen_core.pipeline.describing import questions
from qgen_core.pipeline.models import DIFFICULTY, Models
from qgen_core.records import PURPOSES, Overrule, Pair, Purpose, level_number
from qgen_core.training import changes, choices
from qgen_core.training.gate import Problem, learn

# For each purpose. Older choices are kept, but no longer shape the suggestions.
MOST_PAIRS = 2000
_BLANK_STRENGTHS = (12.0, 4.0, 1.3)
_DIFFICULTY_STRENGTHS = (8.0, 2.0, 0.5)


@dataclass(frozen=True)
class Outcome:
    """`weights` is None when the current version stays. `changes` is in a teacher's words."""

    weights: bytes | None
    changes: tuple[str, ...]


def retrain(
    pairs: Sequence[Pair],
    overrules: Sequence[Overrule],
    current: bytes | None,
    progress: Callable[[float], None] | None = None,
) -> Outcome:
    """Each purpose, and difficulty, is learnt and gated apart, so that none can spoil another."""
    try:
        old = pipeline.load_models(current).styles
    except DamagedWeights:
        old = {}
    shipped = pipeline.load_models()
    styles, notes = {}, []
    for step, name in enumerate((*PURPOSES, DIFFICULTY)):
        if progress:
            progress(step / (len(PURPOSES) + 1))
        records = (
            list(overrules) if name == DIFFICULTY else [p for p in pairs if p.purpose == name][-MOST_PAIRS:]
        )
        learnt, note = _learn_one(name, records, old, shipped)
        styles |= learnt
        notes += note
    if styles.keys() == old.keys() and all(styles[key].equal(old[key]) for key in old):
        return Outcome(None, tuple(notes) or ("There was nothing new to learn from.",))
    return Outcome(safetensors.torch.save(styles), tuple(notes))


def _learn_one(
    name: str, records: list, old: dict[str, Tensor], shipped: Models
) -> tuple[dict[str, Tensor], list[str]]:
    """A style is stored with the fingerprints of the records behind it: the gate needs to know them."""
    seen_key = f"{name}.seen"
    fingerprints = torch.tensor([_fingerprint(record) for record in records], dtype=torch.int64)
    seen = old.get(seen_key, fingerprints[:0])
    if fingerprints.sort().values.equal(seen):
        return {key: old[key] for key in (name, seen_key) if key in old}, []

    problem, describe = (
        _difficulty_problem(records, shipped)
        if name == DIFFICULTY
        else _blank_problem(records, name, shipped)
    )
    known = torch.isin(fingerprints, seen)
    style, passed = learn(problem, known) if problem else (None, False)
    if not passed and name in old and torch.isin(seen, fingerprints).all():
        return {name: old[name], seen_key: seen}, [changes.no_better(name)]
    if style is None:
        return {}, [changes.forgotten(name) if name in old else changes.no_better(name)]
    behind = fingerprints if passed else fingerprints[known]
    return {name: style, seen_key: behind.sort().values}, [
        describe(old.get(name, torch.zeros_like(style)), style)
    ]


def _fingerprint(record: Pair | Overrule) -> int:
    return int.from_bytes(hashlib.blake2b(repr(record).encode(errors="replace"), digest_size=7).digest())


Describe = Callable[[Tensor, Tensor], str]


def _blank_problem(pairs: list[Pair], purpose: Purpose, shipped: Models) -> tuple[Problem | None, Describe]:
    sentences = shipped.analyser.analyse([pair.text for pair in pairs])
    found = [
        choices.example(pair, sentence, purpose) for pair, sentence in zip(pairs, sentences, strict=True)
    ]
    rows = [row for row, example in enumerate(found) if example]
    examples = [example for example in found if example]
    tasks = [example.task for example in examples]
    scores = model_scores(shipped.blanks, tasks)
    features = [style_features(task, task_scores) for task, task_scores in zip(tasks, scores, strict=True)]

    def describe(old: Tensor, new: Tensor) -> str:
        return changes.in_blanks(
            purpose,
            tasks,
            [s + f @ old for s, f in zip(scores, features, strict=True)],
            [s + f @ new for s, f in zip(scores, features, strict=True)],
        )

    if not examples:
        return None, describe
    base, marks = pad_sequence(scores, batch_first=True), choices.padded_marks(examples)
    padding = torch.arange(base.shape[1]) >= torch.tensor([len(task.units) for task in tasks])[:, None]
    stacked = torch.cat(features)

    def losses(styles: Tensor) -> Tensor:
        added = base.new_zeros(*padding.shape, len(styles), 2)
        added[~padding] = torch.einsum("uf,kfm->ukm", stacked, styles)
        return choices.losses(base + added.permute(2, 0, 1, 3), marks, padding).sum(-1)

    weights = torch.tensor([example.weight for example in examples])
    texts = [task.sentence.text for task in tasks]
    return Problem((stacked.shape[1], 2), losses, rows, weights, texts, _BLANK_STRENGTHS), describe


def _difficulty_problem(overrules: list[Overrule], shipped: Models) -> tuple[Problem | None, Describe]:
    sentences = shipped.analyser.analyse([overrule.text for overrule in overrules])
    asked = questions(
        [Target(s, o.span, o.before, o.after) for s, o in zip(sentences, overrules, strict=True)], shipped
    )
    if not asked:
        return None, changes.in_difficulty
    estimates = torch.tensor(
        [
            [e.level, e.word_level, e.sentence_level, e.clues]
            for e in estimator.estimate(shipped.estimator, asked)
        ]
    )
    features = estimator.style_features(asked, estimates)
    # The teacher rated the gap in its form, and the estimator rates it typed.
    typed = torch.tensor([level_number(o.level) + FORM_EASING.get(o.form, (0.0, ""))[0] for o in overrules])

    def losses(styles: Tensor) -> Tensor:
        return (estimates[:, 0] + (features @ styles).squeeze(-1) - typed).square()

    texts = [f"{overrule.text}{overrule.span}" for overrule in overrules]
    rows = list(range(len(overrules)))
    problem = Problem(
        (features.shape[1], 1), losses, rows, torch.ones(len(rows)), texts, _DIFFICULTY_STRENGTHS
    )
    return problem, changes.in_difficulty
