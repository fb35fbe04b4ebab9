from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from qgen_core.errors import NotFound, QGenError
from qgen_core.records import Quiz, Sentence, Transcript, Video
from qgen_core.services import Teacher, edits
from qgen_core.sources.samples import SAMPLES
from qgen_core.store import Database, Store
from tests.teaching import TEXTS, answers, blank, span_of

pytestmark = pytest.mark.usefixtures("either_database")


def after_a_restart(store):
    return Teacher(Store(Database(store.database.url), store.owner))


def long_quiz(sentences):
    lines = tuple(Sentence(f"s{n}", f"This is line number {n}.", n, n + 1) for n in range(sentences))
    return Quiz(Transcript(Video("Long"), lines))


def test_every_kind_of_edit_survives_a_restart_and_is_undone_in_turn(teacher, store, quiz):
    history = [quiz]
    for action in (
        blank(quiz, "s3", "peas"),
        edits.Move("gave", *span_of(quiz, "s1", "job")),
        edits.AcceptAnswer("peas", "petits pois 🌱"),
        edits.RuleOut("peas", "'; DROP TABLE quizzes; --"),
        edits.SetHint("peas", ""),
        edits.ApproveWord("peas"),
        edits.SetLevel("peas", "C1"),
        edits.Correct("s2", TEXTS[1], "The garden needed rain."),
        edits.Split("s3", TEXTS[2], TEXTS[2].index("and")),
        edits.Join("s1"),
        edits.Shift(2.5),
        edits.SetForm("first_letter"),
        edits.SetDetails(title="<b>Café</b> 100%\0"),
    ):
        history.append(teacher.quizzes.edit(quiz.id, action))
    restarted = after_a_restart(store).quizzes
    assert restarted.get(quiz.id) == history[-1]
    assert [summary.title for summary in restarted.library()] == ["<b>Café</b> 100%"]
    for earlier in reversed(history[:-1]):
        assert replace(restarted.undo(quiz.id), revision=earlier.revision) == earlier
    assert restarted.standing(quiz.id).steps["undo"] == []
    for later in history[1:]:
        assert replace(restarted.redo(quiz.id), revision=later.revision) == later


def test_a_click_sent_twice_is_applied_once(teacher, quiz):
    for key in ("a", "a", "b"):
        teacher.quizzes.edit(quiz.id, edits.Shift(1), key)
    for _ in range(2):
        teacher.quizzes.receive(quiz.id, {"action": "Undo", "edit_key": "b", "key": "c"})
    assert teacher.quizzes.edit(quiz.id, edits.Shift(1), "b").transcript.sentence("s1").start == 6


def test_a_refused_edit_stays_refused_and_undoing_it_undoes_nothing_else(teacher, quiz):
    early = {"action": "SetLevel", "gap_id": "peas", "level": "C1", "key": "early"}
    refusal = teacher.quizzes.receive(quiz.id, early)
    added = teacher.quizzes.edit(quiz.id, blank(quiz, "s3", "peas"))
    assert teacher.quizzes.receive(quiz.id, early) == refusal != [""]
    assert teacher.quizzes.receive(quiz.id, {"action": "Undo", "edit_key": "early", "key": "undo"}) == [""]
    assert teacher.quizzes.get(quiz.id) == added


def test_a_new_edit_ends_what_could_be_redone(teacher, quiz):
    teacher.quizzes.edit(quiz.id, edits.Reject("gave"), "rejection")
    teacher.quizzes.undo(quiz.id)
    teacher.quizzes.edit(quiz.id, edits.Accept("gave"))
    [refusal] = teacher.quizzes.receive(quiz.id, {"action": "Redo", "edit_key": "rejection", "key": "k"})
    assert "has changed" in refusal
    assert answers(teacher.quizzes.redo(quiz.id)) == ["gave", "water"]


def test_two_servers_editing_at_once_lose_nothing(teacher, store):
    quiz = store.quizzes.add(long_quiz(30))
    tabs = [teacher, after_a_restart(store)]
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda n: tabs[n % 2].quizzes.edit(quiz.id, edits.AddGap(f"s{n}", 8, 12, "line")), range(30)
            )
        )
    assert [(len(tab.quizzes.get(quiz.id).gaps), tab.quizzes.revision(quiz.id)) for tab in tabs] == [
        (30, 30)
    ] * 2
    assert teacher.learning.example_sets()[0].pair_count == 30


def test_undo_does_not_take_back_an_edit_that_this_tab_has_not_seen(teacher, quiz):
    teacher.quizzes.edit(quiz.id, edits.Accept("gave"), "mine")
    teacher.quizzes.edit(quiz.id, blank(quiz, "s3", "peas"))
    [refusal] = teacher.quizzes.receive(quiz.id, {"action": "Undo", "edit_key": "mine", "key": "k"})
    assert "add a gap" in refusal
    assert "peas" in answers(teacher.quizzes.get(quiz.id))


def test_a_transaction_that_fails_leaves_no_trace(teacher, store, quiz):
    with pytest.raises(QGenError), store.writing():
        teacher.quizzes.edit(quiz.id, edits.Reject("gave"))
        teacher.quizzes.edit(quiz.id, edits.Accept("gave"))
    assert teacher.quizzes.get(quiz.id) == quiz
    assert teacher.learning.example_sets() == []


def test_a_click_in_a_long_transcript_writes_only_its_own_gap(teacher, store):
    quiz, sent = store.quizzes.add(long_quiz(1000)), []
    sa.event.listen(store.database.engine, "before_cursor_execute", lambda *call: sent.append(repr(call[3])))
    teacher.quizzes.edit(quiz.id, edits.AddGap("s500", 8, 12, "line"))
    assert 0 < len("".join(sent)) < 4000


def test_a_copy_is_independent_and_a_deleted_quiz_is_gone(teacher, quiz):
    copy = teacher.quizzes.copy(quiz.id)
    teacher.quizzes.edit(copy.id, edits.Reject("gave"))
    assert [(s.title, s.gap_count) for s in teacher.quizzes.library()] == [
        ("The garden (copy)", 1),
        ("The garden", 2),
    ]
    teacher.quizzes.delete(quiz.id)
    with pytest.raises(NotFound):
        teacher.quizzes.get(quiz.id)
    assert answers(teacher.quizzes.get(copy.id)) == ["water"]


def test_a_recording_is_kept_until_its_last_quiz_is_deleted(teacher):
    quiz = teacher.sources.open_sample(SAMPLES[0].key)
    copy = teacher.quizzes.copy(quiz.id)
    teacher.quizzes.delete(quiz.id)
    played = teacher.sources.recording(copy)
    assert played.read_bytes() == SAMPLES[0].recording.read_bytes()
    teacher.quizzes.delete(copy.id)
    assert teacher.sources.recording(copy) is None
    assert not played.exists()
