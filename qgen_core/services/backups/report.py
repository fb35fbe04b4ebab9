"""What the teacher is told of a backup that was written or restored."""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from qgen_core.errors import DamagedWeights, NotFound, QGenError
from qgen_core.wording import counted

_PLURALS = {
    "quiz": "quizzes",
    "recording": "recordings",
    "class": "classes",
    "set of examples": "sets of examples",
    "word meaning": "word meanings",
    "model version": "model versions",
}
_MOST_NAMED = 30


@dataclass(frozen=True)
class Report:
    summary: str
    warnings: tuple[str, ...] = ()
    count: int = 0


class Tally:
    """Counts the things that were carried over, and keeps the names of those that could not be."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.damaged: list[str] = []
        self.deleted_students = 0

    @contextmanager
    def sparing_the_rest(self, name: str) -> Iterator[None]:
        """Damage, which can raise nearly anything, costs only the one thing. A full disk stops all."""
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError | QGenError) and not isinstance(error, DamagedWeights | NotFound):
                raise
            logging.getLogger(__name__).debug("Left out %s", name, exc_info=True)
            self.damaged.append(name)

    def report(self, verb: str, if_nothing: str) -> Report:
        counts = [(self.counts[one], one, many) for one, many in _PLURALS.items()]
        things = ", ".join(f"{count} {one if count == 1 else many}" for count, one, many in counts if count)
        warnings = [f"Left out, because it is damaged: {name}." for name in self.damaged[:_MOST_NAMED]]
        if more := self.damaged[_MOST_NAMED:]:
            warnings.append(f"{len(more)} more were left out too.")
        if self.deleted_students:
            warnings.append(
                f"Not brought back, because you deleted them: {counted(self.deleted_students, 'student')}."
            )
        return Report(f"{verb} {things}." if things else if_nothing, tuple(warnings), self.counts.total())
