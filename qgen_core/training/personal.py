"""Learning a teacher's style: a regularised layer on each model's output, recomputed from their log."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import safetensors.torch
import torch
from torch import Tensor

from qgen_core import pipeline
from qgen_core.errors import DamagedWeights
from qgen_core.pipeline.models import DIFFICULTY, FITTED_ON, fingerprint
from qgen_core.records import PURPOSES, ClassResult, Overrule, Pair
from qgen_core.training import changes, problems
from qgen_core.training.gate import Problem, learn
from qgen_core.training.recent import recent

Styles = dict[str, Tensor]


@dataclass(frozen=True)
class Outcome:
    """`weights` is None when the current version stays. `changes` is in a teacher's words."""

    weights: bytes | None
    changes: tuple[str, ...]


def retrain(
    pairs: Sequence[Pair],
    levels: Sequence[Overrule | ClassResult],
    current: bytes | None,
    progress: Callable[[float], None] = lambda share: None,
) -> Outcome:
    """Each purpose, and difficulty, is learnt and gated apart, so that none can spoil another."""
    try:
        old = pipeline.load_models(current).styles
    except DamagedWeights:
        old = {}
    shipped = pipeline.load_models()
    levels = recent(levels)
    results = []
    for step, purpose in enumerate(PURPOSES):
        progress(step / (len(PURPOSES) + 1))
        own = recent([p for p in pairs if p.purpose == purpose and (p.weight or not p.results)])
        results.append(_updated(purpose, own, partial(problems.for_blanks, own, purpose, shipped), old))
    results.append(_updated(DIFFICULTY, levels, partial(problems.for_difficulty, levels, shipped), old))

    new = {key: value for styles, _ in results for key, value in styles.items()}
    notes = tuple(note for _, note in results if note)
    if new.keys() == old.keys() and all(new[key].equal(old[key]) for key in old):
        return Outcome(None, notes or ("There was nothing new to learn from.",))
    return Outcome(_saved(new), notes)


def refit(outdated: Styles, pairs: Sequence[Pair], levels: Sequence[Overrule | ClassResult]) -> bytes:
    """The same styles for today's models: fitted on those of the records that they had learnt from."""
    seen = {
        number for key, numbers in outdated.items() if key.endswith(".seen") for number in numbers.tolist()
    }
    own_pairs = [pair for pair in pairs if _digest(pair) in seen]
    own_levels = [each for each in levels if _digest(each) in seen]
    return retrain(own_pairs, own_levels, None).weights or _saved({})


def _saved(styles: Styles) -> bytes:
    return safetensors.torch.save({**styles, FITTED_ON: fingerprint()})


def _updated(
    name: str,
    records: Sequence[Pair | Overrule | ClassResult],
    pose: Callable[[], Problem | None],
    old: Styles,
) -> tuple[Styles, str]:
    """A style is stored with the digests of the records behind it, which the gate needs to know."""
    seen_key = f"{name}.seen"
    current = {key: old[key] for key in (name, seen_key) if key in old}
    digests = torch.tensor(list(map(_digest, records)), dtype=torch.int64)
    seen = old.get(seen_key, digests[:0])
    if digests.sort().values.equal(seen):
        return current, ""

    known = torch.isin(digests, seen)
    problem = pose()
    style, passed = learn(problem, known) if problem else (None, False)
    # What the teacher has deleted must go, even if nothing better takes its place.
    if not passed and torch.isin(seen, digests).all():
        return current, changes.no_better(name)
    if problem is None or style is None:
        return {}, changes.forgotten(name)
    behind = digests if passed else digests[known]
    return {name: style, seen_key: behind.sort().values}, problem.describe(old.get(name, 0 * style), style)


def _digest(record: Pair | Overrule | ClassResult) -> int:
    return int.from_bytes(hashlib.blake2b(ascii(record).encode(), digest_size=7).digest())
