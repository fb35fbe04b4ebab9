from dataclasses import replace

import pytest

from qgen_core.exercise import VERSIONS, freeze, from_json, to_json
from tests.exports.quizzes import awkward, build, with_first_gap


def questions(quiz, version=None):
    return freeze(quiz, version).items


def word_bank(quiz):
    return freeze(quiz).parts[0].bank


def instructions(quiz):
    return freeze(quiz).parts[0].instructions


def prompts(*marked, **settings):
    return [question.prompt for question in questions(build(*marked, **settings))]


def test_a_gap_is_a_span_and_not_a_search_for_its_word():
    assert prompts("The cat saw ‹the› dog.") == ["The cat saw _____ dog."]


def test_the_other_gap_of_a_sentence_is_hidden():
    assert prompts("A ‹big› ‹dog›.") == ["A _____ […].", "A […] _____."]


def test_a_content_word_answer_is_hidden_in_other_questions():
    assert (
        prompts("I ‹gave up› ‹tea›.", "Tea? She gave up teaching, ‹then›.")[2]
        == "[…]? She […] teaching, _____."
    )


def test_an_adverb_that_is_also_a_grammar_word_is_hidden():
    assert prompts("I ‹never› lie.", "We never ‹run›.")[1] == "We […] _____."


def test_an_answer_is_hidden_in_its_possessive_but_not_in_another_word():
    assert prompts("The ‹team› ‹won›.", "The team's fans won't ‹go›.")[2] == "The […]'s fans won't _____."


def test_a_function_word_answer_is_left_in_other_questions():
    assert prompts("It ‹isn't› ‹in› it.", "It isn't in ‹Rome›.")[2] == "It isn't in _____."


def test_questions_are_numbered_in_reading_order():
    quiz = build("‹Ants› and ‹bees›.", "‹Cats›.")
    asked = questions(replace(quiz, gaps=quiz.gaps[::-1]))
    assert [(each.number, each.answer) for each in asked] == [(1, "Ants"), (2, "bees"), (3, "Cats")]


def test_the_word_bank_is_alphabetical_and_only_names_keep_their_capitals():
    marked = (
        "‹Zebras› live in ‹Kenya›.",
        "‹I› said, “‹Look›!”",
        "‹Paris› is far.",
        "See Paris.",
        "‹NASA› knows.",
    )
    assert word_bank(build(*marked, chosen_form="word_bank")) == (
        "I",
        "Kenya",
        "look",
        "NASA",
        "Paris",
        "zebras",
    )


def test_the_word_bank_never_offers_an_accepted_answer_as_a_wrong_one():
    quiz = with_first_gap(build("A ‹big›, ‹large› ‹dog›.", chosen_form="word_bank"), also_accept=("large",))
    assert [question.options for question in questions(quiz)][:2] == [("big", "dog"), ("big", "dog", "large")]


def test_options_share_the_answers_capital_and_leave_out_accepted_answers():
    quiz = build("‹Colour› matters.", chosen_form="multiple_choice")
    [question] = questions(with_first_gap(quiz, distractors=("color", "size", "Size", "shape")))
    assert sorted(question.options) == ["Colour", "Shape", "Size"]


def test_the_right_option_moves_about_but_stays_put_for_a_quiz():
    first, second = (questions(awkward(chosen_form="multiple_choice")) for _ in range(2))
    assert {question.options.index(question.right_options[0]) for question in first} == {0, 1, 2, 3}
    assert first == second


@pytest.mark.parametrize(
    ("settings", "changes", "hint"),
    [
        ({"chosen_form": "first_letter"}, {}, "w…"),
        ({"chosen_form": "base_form"}, {"base_form": "go", "alternatives": ("ran",)}, "go"),
        ({"chosen_form": "base_form"}, {"alternatives": ("ran",)}, "w…"),
        ({}, {"base_form": "go"}, ""),
        ({}, {"alternatives": ("ran",)}, "w…"),
        ({}, {"alternatives": ("ran", "walked")}, "w…"),
        ({}, {"alternatives": ("ran", "wept")}, "w…"),
        ({"chosen_form": "first_letter"}, {"alternatives": ("walked",)}, "w…"),
        ({}, {"alternatives": ("ran",), "also_accept": ("Ran",)}, ""),
        ({"purpose": "listening"}, {"alternatives": ("ran",)}, ""),
        ({"chosen_form": "multiple_choice"}, {"alternatives": ("ran",)}, ""),
        ({"chosen_form": "exam"}, {"alternatives": ("ran",)}, ""),
    ],
)
def test_the_hint_follows_the_form_and_the_words_that_also_fit(settings, changes, hint):
    [question] = questions(with_first_gap(build("She ‹went› home.", **settings), **changes))
    assert question.hint == hint


def test_a_longer_answer_shows_the_letters_that_set_it_apart():
    [question] = questions(with_first_gap(build("She ‹walked› home."), alternatives=("ran", "went")))
    assert question.hint == "wa…"


def test_a_word_bank_gap_gets_a_hint_only_if_another_word_of_the_bank_fits():
    quiz = build("A ‹big›, ‹old› dog.", chosen_form="word_bank")
    hints = [questions(with_first_gap(quiz, alternatives=(word,)))[0].hint for word in ("old", "large")]
    assert hints == ["b…", ""]


def test_a_word_bank_hint_tells_two_words_of_one_initial_apart():
    quiz = build("A ‹strange›, ‹stupid› idea.", chosen_form="word_bank")
    assert questions(with_first_gap(quiz, alternatives=("stupid",)))[0].hint == "str…"


def test_a_digit_is_not_its_own_hint():
    assert questions(build("I have ‹5› cats.", chosen_form="first_letter"))[0].hint == "f…"


def test_a_key_lists_other_wordings_but_not_other_apostrophes():
    [question] = questions(build("I ‹don't› know."))
    assert question.other_answers == ("do not",)


def test_the_instructions_follow_the_purpose_and_the_form():
    quiz = build("A ‹tree›.", purpose="listening", chosen_form="word_bank")
    assert instructions(quiz) == "Listen and fill each gap from the word bank."


@pytest.mark.parametrize("version", [None, *VERSIONS])
def test_an_exercise_is_read_back_from_json_and_still_marks(version):
    exercise = freeze(awkward(), version)
    read_back = from_json(to_json(exercise))
    assert read_back == exercise
    assert all(item.mark(item.answer) and not item.mark("zebra") for item in read_back.items)


def test_a_listening_answer_is_hidden_even_if_it_is_a_grammar_word():
    marked = ("I ‹should have› gone.", "You should have ‹stayed›.")
    assert prompts(*marked, purpose="listening")[1] == "You […] _____."
    assert prompts(*marked, purpose="grammar")[1] == "You should have _____."


def test_other_endings_and_spellings_of_an_answer_are_hidden():
    [*_, last] = prompts("A ‹volcano› of one ‹colour› ‹stopped›.", "Volcanoes stop, and colors ‹fade›.")
    assert last == "[…] […], and […] _____."


def test_the_bank_takes_as_many_spare_words_as_were_asked_for_and_none_that_is_right():
    quiz = with_first_gap(build("A ‹big› ‹dog›.", chosen_form="word_bank"), also_accept=("huge",))
    quiz = replace(quiz, spare_words=("huge", "dogs", "cup", "sing", "zoo"))
    assert word_bank(quiz) == ("big", "cup", "dog", "sing")
    assert instructions(quiz).endswith("You do not need 2 of the words.")
    assert word_bank(replace(quiz, settings=replace(quiz.settings, spare_count=0))) == ("big", "dog")


@pytest.mark.parametrize(
    ("said", "explained"),
    [
        ({}, []),
        ({"alternatives": ("can help",)}, ["Letters"]),
        ({"base_form": "undermine"}, ["verb"]),
        (
            {"base_form": "undermine", "full_cue": "may + undermine"}
            | dict.fromkeys(["alternatives", "other_forms"], ("undermines",)),
            ["verb", "joined by +"],
        ),
    ],
)
def test_the_instructions_explain_just_the_hints_that_the_quiz_has(said, explained):
    text = instructions(
        with_first_gap(build("It ‹may undermine› us.", purpose="grammar", chosen_form=None), **said)
    )
    assert [word for word in ("Letters", "verb", "joined by +") if word in text] == explained


def versions(**said):
    quiz = with_first_gap(
        build("She ‹went› home.", purpose="grammar", chosen_form=None), base_form="go", **said
    )
    return [questions(quiz, version)[0] for version in VERSIONS]


def test_the_versions_have_options_cues_or_neither():
    assert [(len(item.options), item.hint) for item in versions()] == [(4, ""), (0, "go"), (0, "")]


def test_the_challenge_extends_the_key_for_a_sure_word_and_keeps_the_cue_for_a_doubtful_one():
    _, core, challenge = versions(also_right=("walked",))
    assert (core.mark("walked"), challenge.mark("walked"), challenge.hint) == (False, True, "")
    assert versions(alternatives=("ran",))[2].hint == "go"


def test_a_choice_may_be_answered_by_its_letter():
    support = versions()[0]
    assert [letter for letter in "ABCD" if support.mark(letter)] == [support.right_letters]
