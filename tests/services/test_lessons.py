import io
from dataclasses import replace

import pytest

from qgen_core.answers.giveaways import HIDDEN
from qgen_core.english.structures import STRUCTURES
from qgen_core.errors import Conflict, QGenError
from qgen_core.exercise import freeze
from qgen_core.lessons import Planner
from qgen_core.lessons.planning import CATCH_ALLS
from qgen_core.paths import ASSETS
from qgen_core.records import OwnQuestion, Quiz, Settings, Transcript, WordToLearn
from qgen_core.services import edits
from qgen_core.services.edits import stages
from qgen_core.transcripts import transcript_of
from tests.exports.importers import anki_cards
from tests.exports.quizzes import build, lesson


def sample(name="repair-cafe"):
    return transcript_of(ASSETS / "samples" / f"{name}.vtt", licence=None)


def test_a_planned_lesson_has_four_parts_that_keep_clear_of_each_other(teacher):
    quiz = teacher.lessons.make(teacher.quizzes.add(Quiz(sample(), Settings("grammar", "B1"))).id)

    words, story, listening, focus = parts = freeze(quiz).parts
    assert 6 <= len(words.items) <= 10
    assert len(story.items) in (5, 6)
    assert min(len(listening.items), len(focus.items)) >= 3
    used = [{item.sentence.id for item in part.items} for part in parts[1:]]
    assert len(set().union(*used)) == sum(map(len, used))
    assert not any(HIDDEN in line.text for part in (words, story) for line in part.lines)
    assert {item.practises for item in focus.items} == set(quiz.settings.focus)
    assert teacher.quizzes.undo(quiz.id).stages == ()


def test_the_catch_alls_are_structures():
    assert set(CATCH_ALLS) <= STRUCTURES.keys()


def test_gaps_that_the_teacher_reviewed_stay_and_a_meaning_is_remembered(teacher):
    quiz = teacher.quizzes.suggest(teacher.quizzes.add(Quiz(sample(), Settings("listening", count=3))).id)
    reviewed = teacher.quizzes.edit(quiz.id, edits.Accept(quiz.gaps[0].id))

    made = teacher.lessons.make(quiz.id)
    words = made.stages[0]
    teacher.lessons.set_word(quiz.id, words.id, words.words[0].word, translation="palabra")
    again = teacher.lessons.suggest(quiz.id, words.id)

    assert [(gap.id, gap.state) for gap in made.gaps] == [(gap.id, gap.state) for gap in reviewed.gaps]
    assert made.open_stage.heading == "Listening"
    assert again.stages[0].words[0] == replace(words.words[0], translation="palabra")


def test_no_two_words_to_match_explain_each_other(teacher):
    meanings = {"link": "to connect things", "connect": "to join", "select": "to choose"}
    offered = [WordToLearn(word, "verb", meaning) for word, meaning in meanings.items()]
    planned = Planner(teacher.learning.models(), lambda quiz: offered).filled(lesson(), ["words"])
    assert [word.word for word in planned.stages[0].words] == ["link", "select"]


def test_a_long_video_gets_three_to_five_minutes_and_a_short_one_all(teacher):
    said = [
        sentence for name in ("market", "night-sky", "repair-cafe") for sentence in sample(name).sentences
    ]
    sentences = tuple(replace(s, id=f"s{n}", start=8.0 * n, end=8.0 * n + 7) for n, s in enumerate(said))
    start, end = teacher.lessons.best_stretch(Quiz(Transcript(sample().video, sentences)))
    assert 180 <= end - start <= 300
    assert teacher.lessons.best_stretch(Quiz(sample())) is None


def test_an_anki_card_carries_the_meaning(teacher):
    cards, _ = anki_cards(teacher.quizzes.export(teacher.quizzes.add(lesson()).id, "anki").data)
    [(front, back)] = (card for card in cards if "Ann opened" in card[0])
    assert ("Meaning" in front, "Meaning" in back, "bread" in back) == (False, True, True)


def test_opening_another_part_changes_nothing_for_students_and_teaches_the_models_nothing(teacher, store):
    quiz = teacher.quizzes.add(lesson())
    quiz = teacher.quizzes.edit(quiz.id, edits.AcceptAll(tuple(gap.id for gap in quiz.gaps)))
    logged = teacher.learning.export_pairs()

    opened = teacher.quizzes.edit(quiz.id, stages.OpenStage("focus"))

    assert [gap.answer for gap in opened.gaps] == ["in"]
    assert freeze(opened) == freeze(quiz)
    assert teacher.learning.export_pairs() == logged != b""


def test_removing_the_part_under_review_opens_another_and_the_last_part_stays():
    quiz = stages.RemoveStage("heard").apply(lesson())
    assert (quiz.open_stage.id, [gap.answer for gap in quiz.gaps]) == ("focus", ["in"])
    for stage_id in ("focus", "words", "story"):
        quiz = stages.RemoveStage(stage_id).apply(quiz)
    assert [part.id for part in freeze(quiz).parts] == ["own"]
    with pytest.raises(QGenError, match="only part"):
        stages.RemoveStage("own").apply(quiz)


def test_a_question_that_another_tab_changed_is_not_overwritten():
    with pytest.raises(Conflict):
        stages.SetQuestion("own", OwnQuestion("Gone?"), OwnQuestion("New?")).apply(lesson())


def test_a_plan_made_before_an_edit_does_not_replace_it(teacher):
    quiz = teacher.quizzes.add(lesson())
    edited = teacher.quizzes.edit(quiz.id, stages.MoveStage("own", -1))
    with pytest.raises(Conflict):
        teacher.quizzes.edit(quiz.id, stages.Replan("plan", quiz, quiz))
    assert teacher.quizzes.get(quiz.id) == edited


def test_a_lesson_comes_back_whole_from_a_backup(teacher):
    quiz, backup = teacher.quizzes.add(lesson()), io.BytesIO()
    teacher.backups.write(backup)
    teacher.quizzes.delete(quiz.id)
    backup.seek(0)
    teacher.backups.restore(backup)
    [restored] = teacher.quizzes.library()
    assert teacher.quizzes.get(restored.id).stages == quiz.stages


def test_too_little_text_is_refused_and_the_quiz_is_left_alone(teacher):
    quiz = teacher.quizzes.add(build("Hello there."))
    with pytest.raises(QGenError, match="too little text"):
        teacher.lessons.make(quiz.id)
    assert teacher.quizzes.get(quiz.id) == quiz
