import pytest
import safetensors.torch

from qgen_core.errors import NotFound
from qgen_core.jobs.queue import queue_of
from qgen_core.jobs.retraining import live_models
from qgen_core.records import Settings
from qgen_core.services import edits
from qgen_core.store import tables
from tests.teaching import prepositions_worksheet


def suggesting_version(teacher, quiz):
    suggested = teacher.quizzes.suggest(quiz.id, Settings("grammar", count=3))
    [version] = {gap.suggestion.model_version for gap in suggested.gaps if gap.state == "suggested"}
    return version


def test_exporting_a_reviewed_quiz_retrains_once_and_the_new_version_suggests(
    either_database, teacher, store, quiz
):
    teacher.learning.import_pairs(prepositions_worksheet(), "old.txt", "grammar")
    assert teacher.learning.exported(quiz.id) is None
    teacher.quizzes.edit(quiz.id, edits.Accept("gave"))
    job = teacher.learning.exported(quiz.id)
    queue_of(store.database).work_until_empty()

    assert (teacher.jobs.get(job.id).state, teacher.jobs.get(job.id).progress) == ("done", 1)
    assert [(version.live, version.pair_count) for version in teacher.learning.versions()] == [(True, 37)]
    assert teacher.learning.exported(quiz.id) is None
    assert suggesting_version(teacher, quiz) == 1
    teacher.learning.reset()
    assert suggesting_version(teacher, quiz) == 0


def test_going_back_stops_automatic_retraining_until_the_teacher_retrains(
    either_database, teacher, store, quiz
):
    older, newer = (store.versions.add(weights, tables.now(), 1, ()) for weights in (b"older", b"newer"))
    store.versions.set_state(live_version=newer)
    teacher.quizzes.edit(quiz.id, edits.Accept("gave"))
    under_way = teacher.learning.exported(quiz.id)

    teacher.learning.roll_back(older)
    teacher.quizzes.edit(quiz.id, edits.Accept("water"))
    assert teacher.jobs.get(under_way.id).state == "cancelled"
    assert (teacher.learning.exported(quiz.id), teacher.learning.paused()) == (None, True)
    assert [version.live for version in teacher.learning.versions()] == [False, True]
    teacher.learning.retrain()
    assert not teacher.learning.paused()


def test_retraining_forgets_pairs_that_were_deleted(teacher):
    teacher.learning.import_pairs(prepositions_worksheet(), "old.txt", "grammar")
    teacher.learning.retrain_and_wait()
    assert teacher.learning.models().styles
    teacher.learning.forget(None)
    teacher.learning.retrain_and_wait()
    assert not teacher.learning.models().styles


def test_damaged_versions_are_set_aside_with_a_warning(teacher, store, quiz):
    store.versions.add(b"not safetensors", tables.now(), 1, ())
    store.versions.set_state(live_version=store.versions.add(b"weights", tables.now(), 1, ()))
    with store.writing() as connection:
        connection.execute(tables.model_versions.update().filter_by(number=2).values(weights=b"weighty"))

    assert suggesting_version(teacher, quiz) == 0
    assert "damaged, so QGen is using the models it came with" in teacher.learning.warning()
    assert [version.damaged for version in teacher.learning.versions()] == [True, True]
    with pytest.raises(NotFound, match="damaged"):
        teacher.learning.roll_back(2)


def test_a_style_fitted_on_other_models_is_refitted_from_the_log(teacher, store):
    teacher.learning.import_pairs(prepositions_worksheet(), "old.txt", "grammar")
    teacher.learning.retrain_and_wait()
    fitted = safetensors.torch.load(store.versions.weights(1))
    # As release 0.1 stored it: no fingerprint, and fewer features.
    released = {"grammar": fitted["grammar"][:-11].clone(), "grammar.seen": fitted["grammar.seen"]}
    store.versions.replace_weights(1, safetensors.torch.save(released))
    teacher.learning.import_pairs(b"This came *later* than the version.", "new.txt", "grammar")

    number, models = live_models(store)
    assert (number, teacher.learning.warning()) == (1, "")
    assert models.styles["grammar"].equal(fitted["grammar"])
