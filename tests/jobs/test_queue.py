import pytest

from qgen_core.jobs.attempt import Attempt, Stopped
from qgen_core.jobs.queue import queue_of
from qgen_core.store.jobs import MAX_ATTEMPTS
from tests.teaching import fall_silent, small_quiz, work_after_a_silence

pytestmark = pytest.mark.usefixtures("either_database")


def test_a_queued_job_is_run_once_however_often_it_is_asked_for(teacher, store):
    job = teacher.learning.retrain()
    assert teacher.learning.retrain().id == job.id
    queue_of(store.database).work_until_empty()
    [done] = teacher.jobs.recent()
    assert (done.state, done.attempt) == ("done", 1)
    assert "nothing to learn from yet" in done.message


def test_a_job_whose_message_was_lost_is_still_run(store):
    job = store.jobs.add("retrain", "Never queued")
    work_after_a_silence(store)
    assert store.jobs.get(job.id).state == "done"


def test_a_job_is_taken_from_a_silent_worker_but_not_from_a_live_one(store):
    first = store.jobs.claim(store.jobs.add("retrain", "Retraining").id)
    queue_of(store.database).revive()
    assert store.jobs.report(first, progress=0.5)
    work_after_a_silence(store)
    assert not store.jobs.report(first, state="failed")
    assert (store.jobs.get(first.id).state, store.jobs.get(first.id).attempt) == ("done", 2)


def test_a_job_that_keeps_killing_its_worker_is_given_up(store):
    job = store.jobs.add("retrain", "Retraining")
    for _ in range(MAX_ATTEMPTS):
        assert store.jobs.claim(job.id)
        fall_silent(store)
        queue_of(store.database).revive()
    assert store.jobs.get(job.id).state == "failed"
    assert "interrupted 3 times" in store.jobs.get(job.id).message


def test_a_teachers_second_retraining_waits_for_the_first(teacher, store):
    store.jobs.claim(teacher.learning.retrain().id)
    second = teacher.learning.retrain()
    queue_of(store.database).work_until_empty()
    assert teacher.jobs.get(second.id).state == "queued"
    work_after_a_silence(store)
    assert [job.state for job in teacher.jobs.recent()] == ["done", "done"]


def test_a_job_cancelled_at_the_last_moment_saves_nothing(store):
    job = store.jobs.claim(store.jobs.add("transcribe", "Talk").id)
    store.jobs.cancel(job.id)
    with pytest.raises(Stopped), store.writing():
        Attempt(store, job).succeed("Done.", store.quizzes.add(small_quiz()).id)
    assert (store.jobs.get(job.id).state, store.quizzes.library()) == ("cancelled", [])
