from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import pytest

from qgen_core import pipeline
from qgen_core.difficulty.changes import what_was_swapped
from qgen_core.difficulty.rating import ratings
from tests.marked import answers, sample_quiz
from tests.teaching import small_quiz


@pytest.mark.parametrize(("purpose", "count"), [("vocabulary", 8), ("listening", 5)])
def test_every_step_moves_the_quiz_its_own_way(models, purpose, count):
    quizzes = [
        pipeline.suggest(
            sample_quiz("market", purpose=purpose, level="A2", count=count, challenge=step), models
        )
        for step in range(-2, 3)
    ]
    levels = [fmean(each.rating.level for each in ratings(quiz)) for quiz in quizzes]
    assert all(len(quiz.gaps) == count for quiz in quizzes)
    assert all(easier <= harder for easier, harder in pairwise(levels))
    assert levels[1] < levels[2] < levels[3] < levels[4]
    said = what_was_swapped(quizzes[2], quizzes[3])
    assert all(word in said for word in set(answers(quizzes[2])) ^ set(answers(quizzes[3])))


@pytest.mark.parametrize(("state", "why"), [("suggested", "no harder gaps"), ("accepted", "you accepted")])
def test_a_step_that_swaps_nothing_says_why(state, why):
    quiz = small_quiz()
    quiz = replace(quiz, gaps=tuple(replace(gap, state=state) for gap in quiz.gaps))
    assert why in what_was_swapped(quiz, replace(quiz, settings=replace(quiz.settings, challenge=1)))


def test_the_notice_says_when_a_video_is_too_hard_for_the_class(models):
    for_beginners, for_advanced = (
        pipeline.choose(sample_quiz("night-sky", level=level, count=1), models).notice
        for level in ("A1", "C1")
    )
    assert "will be hard for a class at A1" in for_beginners
    assert for_advanced == ""
