import io

import pytest
import sqlalchemy as sa

from qgen_core.records import Overrule, Pair, Settings, Shelved, Stage
from qgen_core.services import Teacher, edits
from qgen_core.services.edits.stages import AddStage
from qgen_core.store import Store, tables
from tests.teaching import TEXTS, answers, blank, small_quiz, span_of

pytestmark = pytest.mark.usefixtures("either_database")
QUIZ = small_quiz()


def taught(teacher):
    """Each word in the pairs, with its weight: below zero for a rejection."""
    pairs = [pair for examples in teacher.learning.example_sets() for pair in examples.pairs]
    return sorted(
        (pair.text[start:end], sign * pair.weight)
        for pair in pairs
        for sign, spans in ((1, pair.gaps), (-1, pair.rejected))
        for start, end in spans
    )


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([edits.Accept("gave"), edits.Reject("water")], [("gave", 1), ("water", -1)]),
        ([edits.Accept("gave"), edits.AcceptAll()], [("gave", 1), ("water", 0.3)]),
        ([edits.Move("gave", *span_of(QUIZ, "s3", "peas"))], [("gave", -1), ("peas", 1)]),
        ([edits.Accept("gave"), edits.Move("gave", *span_of(QUIZ, "s1", "gave up"))], [("gave up", 1)]),
        ([edits.AcceptAll(), edits.Reject("gave"), edits.TooHard("water")], [("gave", -1)]),
        ([edits.Reject("gave"), edits.AddGap(*span_of(QUIZ, "s1", "gave"))], [("gave", 1)]),
        ([blank(QUIZ, "s3", "peas"), edits.Reject("peas")], []),
        ([edits.Accept("gave"), edits.Correct("s1", TEXTS[0], "She gives up.")], []),
    ],
    ids=["clicks", "accept all", "move", "extend", "too hard", "second thoughts", "slip", "wrong caption"],
)
def test_the_last_word_on_each_gap_becomes_a_pair(teacher, quiz, actions, expected):
    for action in actions:
        teacher.quizzes.edit(quiz.id, action)
    assert taught(teacher) == expected


def test_undo_brings_back_the_earlier_decision_by_adding_to_the_log(teacher, store, quiz):
    teacher.quizzes.edit(quiz.id, edits.Accept("gave"))
    teacher.quizzes.edit(quiz.id, edits.Reject("gave"))
    teacher.quizzes.undo(quiz.id)
    assert taught(teacher) == [("gave", 1)]
    teacher.quizzes.undo(quiz.id)
    assert taught(teacher) == []
    with store.reading() as connection:
        assert connection.scalar(sa.select(sa.func.count()).select_from(tables.decisions)) == 4
    for step in (teacher.quizzes.redo, teacher.quizzes.undo, teacher.quizzes.redo):
        step(quiz.id)
    assert [made.verdict for made in teacher.learning.example_sets()[0].decisions] == ["accepted"]


def test_a_pair_outlives_its_quiz_until_the_teacher_deletes_it(teacher, quiz):
    teacher.quizzes.edit(quiz.id, edits.Accept("water"))
    teacher.quizzes.edit(quiz.id, blank(quiz, "s2", "garden"))
    teacher.quizzes.delete(quiz.id)
    teacher.learning.import_pairs(b"She *gave up*.", "old.txt", "grammar")
    worksheet, review = teacher.learning.example_sets()
    assert review.pairs == (
        Pair(TEXTS[1], ((4, 10), (18, 23)), (), TEXTS[0], TEXTS[2], "vocabulary", "B1", complete=False),
    )
    teacher.learning.forget(review.id)
    assert teacher.learning.example_sets() == [worksheet]
    teacher.learning.forget(None)
    assert teacher.learning.export_pairs() == b""


def test_the_log_says_what_was_suggested_and_how_much_of_it_was_kept(teacher, quiz):
    teacher.quizzes.edit(quiz.id, edits.Move("gave", *span_of(quiz, "s1", "gave up")))
    teacher.quizzes.edit(quiz.id, edits.Move("water", *span_of(quiz, "s2", "morning")))
    first = teacher.learning.example_sets()[0].decisions[0]
    assert (first.span, first.suggested, first.suggestion.model_version) == ((4, 11), (4, 8), 2)
    assert [(kept.title, kept.version, kept.share) for kept in teacher.learning.kept()] == [
        ("The garden", 2, 0.5)
    ]


def test_only_the_latest_level_of_a_gap_is_an_overrule(teacher, quiz):
    for gap_id, level in (("gave", "A1"), ("gave", "B2"), ("water", "C1"), ("water", None)):
        teacher.quizzes.edit(quiz.id, edits.SetLevel(gap_id, level))
    expected = Overrule(TEXTS[0], (4, 8), "B2", "vocabulary", "word_bank", "", TEXTS[1])
    assert teacher.learning.example_sets()[0].overrules == (expected,)


def test_decisions_on_answers_and_hints_are_logged_and_come_back_from_a_backup(teacher, store, quiz):
    for action in (
        edits.AcceptAnswer("water", "rain, sun"),
        edits.RuleOut("water", "care"),
        edits.Reconsider("water", "sun"),
        edits.SetHint("water", "a liquid"),
    ):
        decided = teacher.quizzes.edit(quiz.id, action)
    restored = Teacher(Store(store.database, "another@school.example"))
    teacher.backups.write(file := io.BytesIO())
    restored.backups.restore(file)

    assert restored.quizzes.get(quiz.id).gaps == decided.gaps
    assert [(made.verdict, made.wording) for made in restored.learning.example_sets()[0].decisions] == [
        ("accepted", None),
        ("fits", "rain"),
        ("fits", "sun"),
        ("does_not_fit", "care"),
        ("undecided", "sun"),
        ("hint", "a liquid"),
    ]
    assert taught(restored) == [("water", 1)]


def test_an_edit_goes_to_the_stage_that_the_teacher_saw_and_turning_to_another_teaches_nothing(teacher, quiz):
    teacher.quizzes.edit(quiz.id, edits.Accept("gave"))
    teacher.quizzes.edit(quiz.id, AddStage(Stage("other", "gaps", shelved=Shelved(Settings(), quiz.gaps))))
    teacher.quizzes.edit(quiz.id, edits.OpenStage("other"))
    teacher.quizzes.receive(quiz.id, {"action": "Reject", "gap_id": "water", "stage_id": "quiz", "key": "k"})
    lesson = teacher.quizzes.get(quiz.id)
    assert (answers(lesson), answers(lesson.gap_quizzes["quiz"])) == (["gave", "water"], ["gave"])
    assert taught(teacher) == [("gave", 1), ("water", -1)]


def test_exported_pairs_are_read_back_whole_and_not_doubled(teacher, quiz):
    teacher.quizzes.edit(quiz.id, edits.Reject("gave"))
    teacher.quizzes.edit(quiz.id, edits.AcceptAll())
    pairs, exported = teacher.learning.example_sets()[0].pairs, teacher.learning.export_pairs()
    assert teacher.learning.import_pairs(exported, "pairs.jsonl", "grammar") == 0
    teacher.learning.forget(None)
    assert teacher.learning.import_pairs(exported, "pairs.jsonl", "grammar") == 2
    assert teacher.learning.example_sets()[0].pairs == pairs
