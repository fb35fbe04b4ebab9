"""What a retraining changed, in a teacher's words."""

from collections import Counter
from collections.abc import Sequence

from torch import Tensor

from qgen_core.blanks.focus import kind_of_word
from qgen_core.blanks.networks import Task
from qgen_core.wording import counted

_NOTICEABLE_SHARE, _NOTICEABLE_LEVELS = 0.04, 0.1


def in_blanks(purpose: str, tasks: Sequence[Task], old: Sequence[Tensor], new: Sequence[Tensor]) -> str:
    """Compares what the two versions would blank in the teacher's own sentences."""
    shift = _shares(purpose, tasks, new)
    shift.subtract(_shares(purpose, tasks, old))
    more = [kind for kind, change in shift.most_common(2) if change > _NOTICEABLE_SHARE]
    fewer = [kind for kind, change in shift.most_common()[:-3:-1] if change < -_NOTICEABLE_SHARE]
    moves = [f"{word} {' and '.join(kinds)}" for word, kinds in (("more", more), ("fewer", fewer)) if kinds]
    summary = "; ".join(moves) or "small adjustments"
    sentences = len({task.sentence.text for task in tasks})
    return f"{purpose.capitalize()}: {summary}, going by {sentences} of your sentences."


def _shares(purpose: str, tasks: Sequence[Task], scores: Sequence[Tensor]) -> Counter:
    shares: Counter = Counter()
    for task, task_scores in zip(tasks, scores, strict=True):
        for unit, chance in zip(task.units, task_scores.mean(-1).softmax(0).tolist(), strict=True):
            kinds: set[str] = {kind_of_word(task.sentence.words, unit)}
            if purpose == "grammar" and unit.structure:
                kinds = {*unit.structure.groups} or {unit.structure.name}
            if task.sentence.levels[unit.positions[0]] > 3.5:
                kinds.add("advanced words")
            if len(unit.positions) > 1:
                kinds.add("phrases")
            shares.update(dict.fromkeys(sorted(kinds), chance / len(tasks)))
    return shares


def in_difficulty(answers: Sequence[str], shifts: Tensor, answered: int) -> str:
    """`shifts` has the change in each answer's level. Classes have `answered` that many of the gaps."""
    sources = [
        *([f"your classes’ results on {counted(answered, 'gap')}"] if answered else []),
        *([f"{len(answers) - answered} of your own ratings"] if len(answers) > answered else []),
    ]
    change, moves = float(shifts.mean()), []
    if abs(change) >= _NOTICEABLE_LEVELS:
        moves.append(
            f"gaps are rated about {abs(change):.1f} of a level {'harder' if change > 0 else 'easier'}"
        )
    for direction, moved in (("harder", shifts - change), ("easier", change - shifts)):
        furthest = (
            answers[at] for at in moved.argsort(descending=True) if moved[at] > 2 * _NOTICEABLE_LEVELS
        )
        if words := list(dict.fromkeys(furthest))[:2]:
            moves.append(f"words like {' and '.join(f'“{word}”' for word in words)} are {direction}")
    return f"Difficulty: {'; '.join(moves) or 'small adjustments'}, going by {' and '.join(sources)}."


def no_better(name: str) -> str:
    return f"{name.capitalize()}: unchanged. Your latest choices show no clear pattern yet, but are kept."


def forgotten(name: str) -> str:
    return f"{name.capitalize()}: back to how QGen came."
