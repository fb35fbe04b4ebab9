import pytest

from qgen_core import services
from qgen_core.errors import NotFound, QGenError
from qgen_core.services import edits
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import Store
from qgen_core.store.tables import now

pytestmark = pytest.mark.usefixtures("either_database")
BEN = "ben@school.example"


def test_a_colleague_can_neither_see_nor_change_a_teachers_things(teacher, store, quiz):
    sample = teacher.sources.open_sample(SAMPLES[0].key)
    quiz = teacher.quizzes.edit(quiz.id, edits.Accept("gave"))
    version, job = store.versions.add(b"weights", now(), 1, ()), teacher.learning.retrain()
    ben = services.teacher(BEN)

    assert (
        ben.quizzes.library()
        == ben.learning.example_sets()
        == ben.learning.versions()
        == ben.jobs.recent()
        == []
    )
    assert ben.sources.recording(sample) is None
    for attempt in (ben.quizzes.get, ben.quizzes.copy, ben.quizzes.undo, ben.quizzes.delete):
        with pytest.raises(NotFound):
            attempt(quiz.id)
    with pytest.raises(NotFound):
        ben.learning.roll_back(version)
    with pytest.raises(NotFound):
        ben.jobs.get(job.id)
    ben.jobs.cancel(job.id)
    ben.learning.forget(None)
    Store(store.database, BEN).quizzes.delete(quiz.id)

    assert teacher.quizzes.get(quiz.id) == quiz
    assert teacher.jobs.get(job.id).active
    assert len(teacher.learning.example_sets()) == 1


def test_a_handed_copy_is_the_colleagues_own_with_its_recording_but_no_pairs(teacher, monkeypatch):
    monkeypatch.setenv("QGEN_ALLOWED", "school.example")
    quiz = teacher.sources.open_sample(SAMPLES[0].key)
    word = quiz.transcript.sentences[0].text.split()[0]
    quiz = teacher.quizzes.edit(quiz.id, edits.AddGap("s1", 0, len(word), word))
    teacher.quizzes.hand_to(quiz.id, " Ben@School.example ")
    with pytest.raises(QGenError, match="not on this school's list"):
        teacher.quizzes.hand_to(quiz.id, "ben@elsewhere.example")
    teacher.quizzes.delete(quiz.id)

    ben = services.teacher(BEN)
    copy = ben.quizzes.get(ben.quizzes.library()[0].id)
    assert copy.gaps == quiz.gaps
    assert ben.sources.recording(copy).read_bytes() == SAMPLES[0].recording.read_bytes()
    assert ben.learning.example_sets() == []
