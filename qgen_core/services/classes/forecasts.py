"""How many of a class will get each gap right, going by its level and the class's earlier results."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from qgen_core.classes.results import Results
from qgen_core.difficulty import abilities
from qgen_core.exercise import GapItem
from qgen_core.records import Span
from qgen_core.services.classes.assignments import results_of
from qgen_core.store import Store
from qgen_core.store.classes import ClassStore

# A class changes, so older results say little of it.
_LATEST_ASSIGNMENTS = 8


class Forecast(NamedTuple):
    right: int
    out_of: int

    def __str__(self) -> str:
        return f"about {self.right} of your {self.out_of}"


class Forecasts:
    def __init__(self, store: Store) -> None:
        self._store = store

    def for_levels(self, class_id: str, gap_levels: Sequence[float]) -> list[Forecast]:
        """For a quiz that is not yet given. None for a class that has no students."""
        school_class = self._store.classes.open(class_id)
        return _for_everyone(school_class, _fitted(school_class), gap_levels)

    def for_assignment(self, results: Results) -> dict[int, Forecast]:
        """By item number: of those who answered or, until someone has, of the whole class.

        Only earlier assignments count, so that it is a forecast even afterwards.
        """
        school_class = self._store.classes.open(results.assignment.class_id)
        fit, level = _fitted(school_class, results.assignment.id), school_class.details().level
        items = [
            item for item in results.published.as_set.items if isinstance(item, GapItem) and item.difficulty
        ]
        if not any(result.attempts for result in results.items):
            found = _for_everyone(school_class, fit, [item.difficulty or 0 for item in items])
            return {item.number: forecast for item, forecast in zip(items, found, strict=False)}
        # Each version of the sheet asks a gap in a form, and so at a level, of its own.
        expected: dict[tuple[str, Span, str], float] = defaultdict(float)
        attempts: dict[tuple[str, Span, str], int] = defaultdict(int)
        for result in results.gap_results(level):
            asked, who = result.asked, [*result.by_student, *[""] * result.unnamed.attempts]
            if asked.predicted:
                key = asked.text, asked.span, asked.purpose
                expected[key] += fit.expected_right(asked.predicted, school_class.id, level, who)
                attempts[key] += len(who)
        keys = {
            item.number: (item.sentence.text, item.span, part.purpose or "")
            for part in results.published.as_set.parts
            for item in part.items
            if isinstance(item, GapItem)
        }
        return {n: Forecast(round(expected[key]), attempts[key]) for n, key in keys.items() if attempts[key]}


def _for_everyone(
    school_class: ClassStore, fit: abilities.Fit, gap_levels: Sequence[float]
) -> list[Forecast]:
    students, level = [student.id for student in school_class.students()], school_class.details().level
    expected = (fit.expected_right(each, school_class.id, level, students) for each in gap_levels)
    return [Forecast(round(right), len(students)) for right in expected if students]


def _fitted(school_class: ClassStore, before: str = "") -> abilities.Fit:
    """On the class's latest results, or on those from `before` an assignment."""
    given = sorted(school_class.assignments(), key=lambda each: each.given_at)
    earlier = given[: next((at for at, each in enumerate(given) if each.id == before), None)]
    level = school_class.details().level
    results = [
        result
        for each in earlier[-_LATEST_ASSIGNMENTS:]
        for result in results_of(school_class, each).gap_results(level)
        if result.asked.predicted
    ]
    estimates = [result.asked.predicted or 0 for result in results]
    return abilities.fit([result.as_class_result() for result in results], estimates)
