"""The retraining job, and the loading of what it made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgen_core.errors import DamagedWeights
from qgen_core.jobs.attempt import Attempt
from qgen_core.records import ClassResult
from qgen_core.store import Store
from qgen_core.store.examples import TrainingData
from qgen_core.store.tables import now
from qgen_core.store.versions import SHIPPED

if TYPE_CHECKING:
    from qgen_core.pipeline import Models


def stored_results(store: Store) -> list[ClassResult]:
    from qgen_core.services.classes import Classes

    return [result.as_class_result() for result in Classes(store).gap_results()]


def training_data(store: Store) -> TrainingData:
    return TrainingData.of(store.log.example_sets(), stored_results(store))


def live_models(store: Store) -> tuple[int, Models]:
    """The live version's number and its models. A damaged version is set aside for the one before.

    One that was fitted on other models is first refitted from the log.
    """
    from qgen_core import pipeline
    from qgen_core.pipeline.models import OutdatedStyles

    while (number := store.versions.state().live_version) != SHIPPED:
        try:
            return number, pipeline.load_models(store.versions.weights(number), number)
        except OutdatedStyles as outdated:
            from qgen_core.training import personal

            data = training_data(store)
            store.versions.replace_weights(number, personal.refit(outdated.styles, data.pairs, data.levels))
        except DamagedWeights:
            pipeline.load_models()  # If this fails too, the damage is not the teacher's version's.
            store.versions.set_aside(number)
    return SHIPPED, pipeline.load_models()


def retrain(attempt: Attempt) -> None:
    store = attempt.store
    data = training_data(store)
    if not (data.pairs or data.levels) and store.versions.state().live_version == SHIPPED:
        attempt.succeed("There is nothing to learn from yet. Review a quiz or import a worksheet first.")
        return
    from qgen_core.training import personal

    current, _ = live_models(store)
    outcome = personal.retrain(data.pairs, data.levels, store.versions.weights(current), attempt.progress)
    with store.writing():
        attempt.succeed(" ".join(outcome.changes))
        store.versions.set_state(learned_from=data.digest)
        if outcome.weights:
            number = store.versions.add(outcome.weights, now(), len(data.pairs), outcome.changes)
            store.versions.set_state(live_version=number, warning="")
