"""What the models learn from a teacher: the pairs, the retraining and its versions."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from qgen_core import jobs
from qgen_core.errors import NotFound, QGenError
from qgen_core.jobs.retraining import stored_results, training_data
from qgen_core.records import Level, Pair, Purpose
from qgen_core.services import worksheets
from qgen_core.services.worksheets import jsonl
from qgen_core.store import Store
from qgen_core.store.examples import ExampleSet, Kept, TrainingData
from qgen_core.store.jobs import Job
from qgen_core.store.scope import new_id
from qgen_core.store.tables import now
from qgen_core.store.versions import SHIPPED, Version
from qgen_core.wording import one_line

if TYPE_CHECKING:
    from qgen_core.pipeline import Models


class Learning:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._loaded: tuple[int, Models] | None = None

    def models(self) -> Models:
        """The teacher's live models or, where those are damaged, the last sound ones."""
        number, loaded = self._store.versions.state().live_version, self._loaded
        if not loaded or loaded[0] != number:
            loaded = self._loaded = jobs.live_models(self._store)
        return loaded[1]

    def warning(self) -> str:
        return self._store.versions.state().warning

    def retrain(self) -> Job:
        self._store.versions.set_state(paused=False)
        return jobs.submit(self._store, "retrain", "Retraining")

    def retrain_and_wait(self) -> str:
        """Retrain, with or without a worker, and say what changed."""
        job = jobs.finish(self._store, self.retrain().id)
        if job.state != "done":
            raise QGenError(f"The pairs are saved, but retraining did not finish. {job.message}")
        return job.message

    def exported(self, quiz_id: str) -> Job | None:
        """Start retraining if the quiz was reviewed and there is something new to learn."""
        reviewed = any(examples.decisions for examples in self._store.log.example_sets(quiz_id))
        return self.retrain_if_new() if reviewed else None

    def retrain_if_new(self) -> Job | None:
        state, data = self._store.versions.state(), training_data(self._store)
        if state.paused or not (data.pairs or data.levels) or data.digest == state.learned_from:
            return None
        return jobs.submit(self._store, "retrain", "Retraining")

    def paused(self) -> bool:
        """Whether automatic retraining is off, as it is from a roll back or reset until `retrain`."""
        return self._store.versions.state().paused

    def versions(self) -> list[Version]:
        return self._store.versions.all()

    def roll_back(self, number: int) -> None:
        with self._store.writing():
            sound = {SHIPPED} | {version.number for version in self.versions() if not version.damaged}
            if number not in sound:
                raise NotFound(f"Version {number} is missing or damaged. Choose another, or reset.")
            # Retraining reads the whole log, so it would bring back what the teacher has just turned down.
            for job in self._store.jobs.active("retrain"):
                self._store.jobs.cancel(job.id)
            self._store.versions.set_state(live_version=number, paused=True, learned_from="", warning="")

    def reset(self) -> None:
        self.roll_back(SHIPPED)

    def kept(self) -> list[Kept]:
        """Oldest first."""
        return [kept for examples in self._store.log.example_sets() if (kept := examples.kept)]

    def example_sets(self) -> list[ExampleSet]:
        """Newest first."""
        return [
            examples
            for examples in reversed(self._store.log.example_sets())
            if examples.pairs or examples.overrules
        ]

    def forget(self, set_id: str | None) -> None:
        self._store.log.forget(set_id)

    def import_pairs(
        self, data: bytes, name: str, purpose: Purpose, level: Level | None = None, encoding: str = ""
    ) -> int:
        """Read a worksheet and add its pairs. What was guessed or passed over is logged as a warning."""
        pairs, notes = worksheets.read(data, name, purpose, level, encoding)
        for note in notes:
            logging.getLogger(__name__).warning(note)
        return self.add_pairs(pairs, name)

    def add_pairs(self, pairs: list[Pair], name: str) -> int:
        """Add those of a worksheet's pairs that are not in the log yet, and return their number."""
        with self._store.writing():
            known = set(self._all_pairs())
            if new := tuple(pair for pair in pairs if pair not in known):
                self._store.log.add(ExampleSet(new_id(), one_line(name), now(), imported_pairs=new))
        return len(new)

    def export_pairs(self) -> bytes:
        return jsonl.write_pairs(self._all_pairs())

    def _all_pairs(self) -> list[Pair]:
        logged = TrainingData.of(self._store.log.example_sets()).pairs
        return [*logged, *(result.as_pair() for result in stored_results(self._store))]
