from dataclasses import replace

import pytest

from qgen_core.exercise import VERSIONS, freeze, from_json, to_json
from qgen_core.records import Stage, WordToLearn
from tests.exports.quizzes import build, lesson, with_first_gap


def changed(quiz, stage_id, **changes):
    [stage] = (stage for stage in quiz.stages if stage.id == stage_id)
    return quiz.with_stage(replace(stage, **changes))


def shown(exercise):
    return [line.text for part in exercise.parts for passage in part.passages for line in passage]


def test_a_plain_quiz_is_a_lesson_with_one_part():
    [part] = freeze(build("A ‹tree›.")).parts
    assert (part.heading, part.kind) == ("", "gaps")


@pytest.mark.parametrize("version", [None, *VERSIONS])
def test_every_version_has_the_same_numbers_and_survives_json(version):
    exercise = from_json(to_json(freeze(lesson(), version)))
    kinds = "match match order order order gap gap gap choice open".split()
    assert [(item.number, item.kind) for item in exercise.items] == list(enumerate(kinds, 1))
    assert [item.mark(item.answer) for item in exercise.items] == [True] * 9 + [None]
    assert [item.mark("zebra") for item in exercise.items] == [False] * 9 + [None]


def test_no_meaning_or_sentence_stands_in_its_own_place():
    words, story, *_ = freeze(lesson()).parts
    assert [item.right_letters for item in words.items] == ["B", "A"]
    assert words.items[1].answer == "give for money (vender)"
    assert all(item.answer != str(place) for place, item in enumerate(story.items, 1))
    assert sorted((item.answer, item.sentence.id) for item in story.items) == [
        ("1", "s2"),
        ("2", "s4"),
        ("3", "s6"),
    ]


def test_no_part_shows_the_answers_of_another():
    text = shown(freeze(changed(lesson(), "story", sentence_ids=("s2", "s5"))))
    assert "_____ The […] was small." in text
    assert "_____ She has been […] Rome since." in text
    assert "Ann opened a _____ in town." in text


def test_the_sentences_to_order_are_not_printed_in_order_elsewhere():
    text = shown(freeze(lesson(), extent="whole"))
    assert [line for line in text if "a flood" in line] == ["_____ Then came a flood."]


def test_a_word_without_a_meaning_or_that_is_an_answer_waits_and_is_named():
    words = (
        WordToLearn("flood", meaning="water"),
        WordToLearn("town"),
        WordToLearn("bakery", meaning="a shop"),
    )
    exercise = freeze(changed(lesson(), "words", words=words))
    assert [item.word for item in exercise.parts[0].items] == ["flood"]
    assert ["“town”" in exercise.notes[0], "“bakery”" in exercise.notes[1]] == [True, True]


def test_the_wrong_word_is_a_sound_alike_and_a_gap_without_one_stays_a_gap():
    quiz = changed(with_first_gap(lesson(), distractors=("battery",)), "heard", kind="wrong_words")
    quiz = replace(quiz, gaps=(quiz.gaps[0], replace(quiz.gaps[1], description=None)))
    mistake, gap = freeze(quiz).parts[2].items
    assert mistake.prompt == "Ann opened a battery in town. → _____"
    assert (mistake.mark("Bakery."), mistake.mark("battery"), gap.kind) == (True, False, "gap")


def test_in_a_phrase_it_is_enough_to_correct_the_word_that_differs():
    quiz = with_first_gap(build("Keep ‹standing up›.", purpose="listening"), distractors=("landing up",))
    [item] = freeze(replace(quiz, stages=(Stage("a", "wrong_words"),))).items
    assert list(map(item.mark, ["standing up", "standing", "up", "landing"])) == [True, True, False, False]


def test_the_stretch_to_watch_covers_every_part():
    quiz = lesson()
    quiz = replace(quiz, settings=replace(quiz.settings, time_range=(0, 12)))
    assert freeze(quiz).stretch is None
    focus = quiz.gap_quizzes["focus"]
    quiz = quiz.with_gaps_of("focus", replace(focus, settings=replace(focus.settings, time_range=(8, 20))))
    assert freeze(quiz).stretch == freeze(quiz.opened("focus")).stretch == (0, 20)


def test_a_wrong_word_part_that_is_changed_to_reading_asks_gaps_again():
    [part] = freeze(
        replace(build("A ‹tree›.", purpose="vocabulary"), stages=(Stage("a", "wrong_words"),))
    ).parts
    assert (part.kind, part.items[0].prompt) == ("gaps", "A _____.")


def test_a_language_focus_prints_its_structures_rule_unless_the_teacher_wrote_one():
    quiz = build("It ‹was built› here.", purpose="grammar", focus=("passive",))
    assert freeze(quiz).parts[0].rule == ""
    quiz = replace(quiz, stages=(Stage("focus", "gaps"),))
    assert freeze(quiz).parts[0].rule.startswith("Passive. Be + past participle")
    assert freeze(changed(quiz, "focus", rule="Mine.")).parts[0].rule == "Mine."
