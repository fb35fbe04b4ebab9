import re
from dataclasses import replace
from itertools import pairwise

import pytest

from qgen_core import pipeline
from qgen_core.english.structures import STRUCTURES
from qgen_core.exercise import gap_items
from qgen_core.records import PURPOSES, Pair, overlap
from tests.marked import answers, quiz_of, sample_quiz


@pytest.mark.parametrize("purpose", PURPOSES)
@pytest.mark.parametrize(("key", "level"), [("market", "A2"), ("repair-cafe", "B1"), ("night-sky", "C1")])
def test_every_sample_makes_a_full_described_quiz(models, key, level, purpose):
    quiz = pipeline.suggest(sample_quiz(key, purpose=purpose, level=level), models)
    assert len(quiz.gaps) in (14, 15)
    assert bool(quiz.notice) == (len(quiz.gaps) < 15)
    for gap in quiz.gaps:
        assert quiz.transcript.sentence(gap.sentence_id).text[gap.start : gap.end] == gap.answer
        assert 1 <= gap.description.estimate.level <= 6
        assert len(gap.distractors) == 3


def test_the_same_input_gives_the_same_quiz(models):
    assert pipeline.suggest(sample_quiz(), models) == pipeline.suggest(sample_quiz(), models)


def test_gaps_are_spread_over_the_video(models):
    quiz = pipeline.suggest(sample_quiz(purpose="listening", count=6), models)
    places = [
        quiz.transcript.positions[gap.sentence_id] / len(quiz.transcript.sentences) for gap in quiz.gaps
    ]
    assert max(later - earlier for earlier, later in pairwise([0, *places, 1])) < 0.4


def test_no_question_or_neighbour_gives_an_answer_away(models):
    quiz = pipeline.suggest(sample_quiz(), models)
    sentences, positions = quiz.transcript.sentences, quiz.transcript.positions
    questions = {positions[gap.sentence_id] for gap in quiz.gaps}
    for gap in quiz.gaps:
        here = positions[gap.sentence_id]
        shown = " ".join(
            sentences[i].text for i in questions | {here - 1, here + 1} if 0 <= i < len(sentences)
        )
        assert len(re.findall(rf"\b{gap.answer}\b", shown, re.IGNORECASE)) == 1


def test_grammar_answers_vary(models):
    assert len(set(map(str.lower, answers(pipeline.suggest(sample_quiz(purpose="grammar"), models))))) >= 14


def test_a_short_video_is_not_padded(models):
    quiz = pipeline.suggest(quiz_of("Thank you.", "Oh, yeah.", "The storm destroyed their boat."), models)
    assert answers(quiz) == ["destroyed"]
    assert "Only 1 good gap" in quiz.notice


def test_a_long_sentence_gets_further_gaps_when_they_are_needed(models):
    text = "The exhausted climbers finally reached the shelter, where a shepherd offered them blankets."
    first, second = pipeline.suggest(quiz_of(text, purpose="listening", count=2), models).gaps
    assert len(text[first.end : second.start].split()) >= 2


def test_suggesting_again_leaves_decisions_alone(models):
    quiz = pipeline.suggest(sample_quiz(), models)
    kept = replace(quiz.gaps[0], state="accepted", also_accept=("mine",), own_distractors=("x",))
    rejected = quiz.gaps[1]
    again = pipeline.suggest(replace(quiz, gaps=(kept, *quiz.gaps[2:]), rejected=(rejected,)), models)
    (same,) = [gap for gap in again.gaps if gap.id == kept.id]
    assert (same.span, same.state, same.also_accept, same.distractors) == (
        kept.span,
        "accepted",
        ("mine",),
        ("x",),
    )
    assert not any(
        g.sentence_id == rejected.sentence_id and overlap(g.span, rejected.span) for g in again.gaps
    )
    assert len(again.gaps) == 15


FOCUSED = {
    "tenses": ("Yesterday my aunt bought fresh bread.", {"bought"}),
    "passives": ("We laughed, but the window was broken by the storm.", {"was broken", "broken", "was"}),
    "modals": ("You must wear a helmet on the bike.", {"must", "must wear"}),
    "conditionals": (
        "We like trips. We will stay unless it rains.",
        {"unless", "will", "will stay", "rains"},
    ),
    "prepositions": ("The result depends on the weather.", {"on"}),
    "articles": ("She works as an engineer in town.", {"an"}),
    "relative pronouns": ("I met the woman who wrote that book.", {"who"}),
    "linkers": ("We went out although it was raining.", {"although"}),
}


@pytest.mark.parametrize("point", FOCUSED)
def test_a_focus_finds_its_grammar_point(models, point):
    text, wanted = FOCUSED[point]
    (answer,) = answers(pipeline.suggest(quiz_of(text, purpose="grammar", focus=(point,), count=1), models))
    assert answer in wanted


def test_a_word_list_is_found_in_any_form_and_the_rest_is_named(models):
    texts = ("The children gave up on Monday.", "Both geese were sleeping near the pond.")
    quiz = pipeline.suggest(quiz_of(*texts, word_list=("to give up", "Goose", "volcano")), models)
    assert answers(quiz) == ["gave up", "geese"]
    assert "Not in this video: volcano." in quiz.notice


def test_a_time_range_limits_the_gaps(models):
    quiz = pipeline.suggest(sample_quiz(purpose="listening", count=4, time_range=(30, 70)), models)
    assert [25 < quiz.transcript.sentence(gap.sentence_id).start < 70 for gap in quiz.gaps] == [True] * 4


@pytest.mark.parametrize("purpose", PURPOSES)
def test_the_challenge_makes_a_quiz_easier_or_harder(models, purpose):
    quizzes = (
        pipeline.suggest(sample_quiz(purpose=purpose, count=8, challenge=step), models) for step in (-1, 0, 1)
    )
    easier, usual, harder = (sum(gap.description.estimate.level for gap in quiz.gaps) for quiz in quizzes)
    assert easier < usual < harder


def test_both_models_pick_in_every_sentence(models):
    quiz = sample_quiz()
    assert [set(found) for found in pipeline.picks(quiz, models).values()] == [{"labeler", "pointer"}] * len(
        quiz.transcript.sentences
    )


@pytest.mark.parametrize("purpose", PURPOSES)
def test_odd_lines_are_scored_too(models, purpose):
    odd = [
        Pair(""),
        Pair("  "),
        Pair("?!", ((0, 2),)),
        Pair("cat", ((0, 3),)),
        Pair("🙂 日本 isn't", ((0, 1), (2, 4), (7, 10))),
    ]
    lines = pipeline.score(odd, purpose, None, models)
    assert [len(line["gaps"]) for line in lines] == [0, 0, 1, 1, 3]
    assert all(1 <= line["sentence_level"] <= 6 for line in lines)


@pytest.mark.parametrize("form", ["base_form", "typed", "word_bank", "multiple_choice", "exam"])
def test_every_suggested_gap_is_closed_in_its_form(models, form):
    quiz = pipeline.suggest(sample_quiz("night-sky", purpose="grammar", level="B2", chosen_form=form), models)
    assert [item.open_answers for item in gap_items(quiz)] == [()] * 15


def test_without_hints_only_gaps_that_need_none_are_suggested(models):
    items = gap_items(pipeline.suggest(sample_quiz(purpose="grammar", hints=False, count=6), models))
    assert [(item.hint, item.open_answers) for item in items] == [("", ())] * 6


def test_a_grammar_quiz_names_its_structures_and_seldom_gives_letters(models):
    items = gap_items(pipeline.suggest(sample_quiz(purpose="grammar"), models))
    assert all(item.reason == STRUCTURES[item.practises].rule for item in items)
    assert sum(item.hint.endswith("…") for item in items) <= 1


def test_exam_gaps_are_single_words_with_no_hints(models):
    items = gap_items(pipeline.suggest(sample_quiz(level="B2", chosen_form="exam", count=8), models))
    assert [(item.answer.isalpha(), item.hint) for item in items] == [(True, "")] * 8


def test_about_a_third_of_listening_gaps_are_chunks(models):
    found = answers(pipeline.suggest(sample_quiz(purpose="listening"), models))
    assert 3 <= sum(not answer.isalpha() for answer in found) <= 6


@pytest.mark.parametrize("purpose", PURPOSES)
def test_two_classes_get_different_gaps(models, purpose):
    lower, higher = (
        pipeline.choose(sample_quiz("night-sky", purpose=purpose, level=level, count=10), models).gap_ids
        for level in ("B1", "C1")
    )
    assert len(lower & higher) <= 4


def test_a_word_bank_has_spare_words_that_are_no_answer(models):
    quiz = pipeline.suggest(sample_quiz(), models)
    assert len(set(quiz.spare_words) - set(answers(quiz))) >= 2


def test_focus_counts_what_the_video_holds(models):
    quiz = quiz_of("The bridge was built in May.", "It is painted every year.", "We had left by then.")
    counts = pipeline.structures_in(quiz, models)
    assert (counts["passive"], counts["passives"], counts["past perfect"]) == (2, 2, 1)
    assert "second conditional" not in counts
