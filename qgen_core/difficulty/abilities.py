"""Students' abilities and gaps' levels, fitted together: a Rasch model, shrunk towards the estimates."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from qgen_core.records import ClassResult, Level, level_number

# A student at a gap's level gets it right two times in three.
_ODDS_AT_LEVEL, _ODDS_A_LEVEL = math.log(2), 1.0
# In levels: how far a class usually is from its stated level, a student from their class, and a gap from
# its estimate.
_CLASS_SPREAD, _STUDENT_SPREAD, _GAP_SPREAD = 1.0, 0.7, 0.7


@dataclass(frozen=True)
class Fit:
    """`gap_levels` has one for each result. `offsets` are by class, and by class and student."""

    gap_levels: Sequence[float] = ()
    offsets: dict[Hashable, float] = field(default_factory=dict)

    def expected_right(self, gap_level: float, class_id: str, level: Level, students: Iterable[str]) -> float:
        """A student with no results yet counts as an average one of their class."""
        lead = level_number(level) + self.offsets.get(class_id, 0) - gap_level
        leads = (lead + self.offsets.get((class_id, student), 0) for student in students)
        return sum(1 / (1 + math.exp(-_ODDS_AT_LEVEL - _ODDS_A_LEVEL * each)) for each in leads)


def fit(results: Sequence[ClassResult], estimates: Sequence[float]) -> Fit:
    """A class that misses everything is found to be weak, and its gaps keep their levels."""
    places: dict[Hashable, int] = {}
    rows, columns = [], []
    for result, estimate in zip(results, estimates, strict=True):
        for student, right, attempts in result.tallies:
            keys = result.class_id, (result.class_id, student), gap_key(result)
            columns.append([places.setdefault(key, len(places)) for key in keys])
            rows.append((level_number(result.level) - estimate, right, attempts))
    if not rows:
        return Fit()
    offsets = dict(zip(places, _likeliest_offsets(rows, columns, len(places)), strict=True))
    levels = [level + offsets[gap_key(result)] for result, level in zip(results, estimates, strict=True)]
    return Fit(levels, offsets)


def reliability(attempts: int) -> float:
    """From 0 to 1: how much of a gap's fitted level comes from its answers, and not from its estimate."""
    information = attempts * (_ODDS_A_LEVEL * _GAP_SPREAD) ** 2 * 2 / 9
    return information / (1 + information)


def gap_key(result: ClassResult) -> Hashable:
    return result.text, result.span, result.purpose


def _likeliest_offsets(
    rows: list[tuple[float, int, int]], columns: list[list[int]], count: int
) -> list[float]:
    """Each tally has a row (the class's lead over the gap, right, attempts) and its three offsets' places."""
    import torch
    from torch.nn.functional import softplus

    lead, right, attempts = torch.tensor(rows, dtype=torch.double).T
    terms = torch.tensor(columns)  # [tallies, 3]
    spreads = torch.empty(count, dtype=torch.double)
    spreads[terms] = spreads.new_tensor([_CLASS_SPREAD, _STUDENT_SPREAD, -_GAP_SPREAD])
    deviations = torch.zeros_like(spreads, requires_grad=True)
    optimiser = torch.optim.LBFGS([deviations], max_iter=200, history_size=10, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        odds = _ODDS_AT_LEVEL + _ODDS_A_LEVEL * (lead + (spreads * deviations)[terms].sum(1))
        total = attempts @ softplus(odds) - right @ odds + deviations @ deviations / 2
        total.backward()
        return total.detach()

    optimiser.step(loss)
    return (spreads.abs() * deviations).tolist()
