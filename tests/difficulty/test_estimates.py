from dataclasses import replace

import pytest
import torch

from qgen_core import pipeline
from qgen_core.difficulty.duma import Duma, Tokens
from qgen_core.difficulty.rating import rate
from qgen_core.records import (
    Description,
    Estimate,
    Gap,
    Pair,
    Quiz,
    Sentence,
    Settings,
    Transcript,
    Video,
    level_band,
)
from tests.marked import pair, sample_quiz, scored


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        ("I have two cats.", {"A1"}),
        ("My sister goes to school by bus.", {"A1"}),
        ("If I had known about the meeting, I would have prepared a short report.", {"B1", "B2"}),
        (
            "The committee's reluctance to scrutinise these fiscal anomalies has undermined its credibility.",
            {"C1", "C2"},
        ),
    ],
)
def test_sentences_get_sensible_bands(models, text, bands):
    assert level_band(pipeline.score([Pair(text)], "vocabulary", None, models)[0]["sentence_level"]) in bands


def test_rarer_words_are_harder(models):
    gaps = [
        scored(f"It was a {{{word}}} house.", models, "listening")
        for word in ("big", "massive", "dilapidated")
    ]
    assert [level_band(gap["word_level"])[0] for gap in gaps] == ["A", "B", "C"]
    assert gaps[0]["difficulty"] < gaps[1]["difficulty"] < gaps[2]["difficulty"]


def test_a_phrase_is_rated_as_a_unit(models):
    phrase, word = (scored(text, models, "listening") for text in ("She {gave up}.", "She {gave} it to me."))
    assert phrase["word_level"] > word["word_level"] + 1


def test_the_samples_are_rated_in_order(models):
    keys = ("market", "repair-cafe", "night-sky")
    easy, middle, hard = (pipeline.profile(sample_quiz(key).transcript, models).level for key in keys)
    assert easy < middle < hard


@pytest.mark.parametrize("parts", [{}, {"co_attention": False}, {"transformer": False}])
def test_padding_changes_no_output(parts):
    torch.manual_seed(0)
    network = Duma(8, outputs=2, **parts).eval()
    short, long = ([torch.randn(length, 8) for length in lengths] for lengths in ((2, 3, 1), (5, 9, 4)))
    alone = [Tokens.of([part]) for part in short]
    together = [Tokens.of(both) for both in zip(short, long, strict=True)]
    assert torch.allclose(network(alone[0], alone[1:])[0], network(together[0], together[1:])[0], atol=1e-5)


def rating(seconds=4.0, teacher_level=None, hint=None, **settings):
    sentence = Sentence("s1", "We planted ten rows of beans behind the old shed.", 0, seconds)
    gap = Gap(
        "g",
        "s1",
        3,
        10,
        "planted",
        description=Description(Estimate(3.0, 3.6, 2.0, 0.05, (2.2, 2.1, 2.6, 2.8), "B2")),
        teacher_level=teacher_level,
        own_hint=hint,
    )
    return rate(
        Quiz(Transcript(Video("t"), (sentence,)), replace(Settings(chosen_form="typed"), **settings)), gap
    )


def test_the_reasons_name_what_moves_the_level():
    assert rating().reasons == ("B2 word", "simpler words around it")
    assert rating(chosen_form="word_bank").reasons[-1] == "the word bank helps"


def test_a_gap_is_rated_in_its_form_and_with_its_hint():
    forms = ("typed", "exam", "word_bank", "multiple_choice", "first_letter")
    assert [rating(chosen_form=form).level for form in forms] == [3.0, 3.0, 2.2, 2.1, 2.6]
    assert rating(hint="pl…").level == 2.6


def test_the_estimator_finds_that_options_help(models):
    typed, with_options = (
        pipeline.score([pair("He was {reluctant} to admit his mistake.")], "vocabulary", "B1", models, form)[
            0
        ]
        for form in ("typed", "multiple_choice")
    )
    assert with_options["gaps"][0]["difficulty"] < typed["gaps"][0]["difficulty"] - 0.3


def test_an_easy_word_in_a_hard_structure_is_a_hard_gap(models):
    plain, third_conditional = (
        scored(text, models, "grammar")["difficulty"]
        for text in ("My sister {is} ten.", "If it had fallen, the car would have {been} crushed.")
    )
    assert (level_band(plain), level_band(third_conditional) >= "B1") == ("A1", True)


def test_speech_rate_counts_only_for_listening():
    assert rating(seconds=2).level == rating().level == rating(purpose="listening").level
    assert rating(seconds=2, purpose="listening").level > rating().level
    assert "fast speech" in rating(seconds=2, purpose="listening").reasons


def test_the_teachers_level_wins():
    assert rating(teacher_level="C1", chosen_form="word_bank").band == "C1"
