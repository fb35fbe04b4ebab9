import io
from dataclasses import replace

import pytest

from qgen_core import services
from qgen_core.errors import QGenError
from qgen_core.records import Quiz, Sentence, Transcript, Video, WordToLearn
from tests.teaching import either_database, gap_on, home, postgres, store, teacher  # noqa: F401


def video(*texts):
    return Transcript(Video("A talk"), tuple(Sentence(f"s{n}", text) for n, text in enumerate(texts, 1)))


FACTORY = video("Two hundred workers make cars at the plant.")
GARDEN = video("Water the plant until its leaves turn green.")


@pytest.fixture
def words(teacher):  # noqa: F811
    return teacher.words


def taught(words, transcript, level):
    return {word.to_learn.word: word for word in words.to_teach(transcript, level)}


@pytest.mark.parametrize(
    ("text", "word", "part_of_the_meaning"),
    [
        (FACTORY.sentences[0].text, "plant", "factory"),
        (GARDEN.sentences[0].text, "plant", "leaves"),
        ("The judge gave the thief a long sentence in prison.", "sentence", "punishment"),
        ("Write a sentence with a verb in it.", "sentence", "words"),
        ("We left the waiter a generous tip.", "tip", "money"),
        ("She had noticed that her neighbours were getting rid of things.", "get rid of", "throw"),
        ("Tell me what month you were born in.", "born", "begin life"),
        ("She finally gave it up.", "give up", "stop"),
        ("They recognised his face at once.", "recognised", "know someone"),
    ],
)
def test_the_sense_follows_the_sentence(words, text, word, part_of_the_meaning):
    assert part_of_the_meaning in words.look_up(video(text), word)[0].meaning


def test_only_real_words_are_taught_and_one_without_an_entry_has_an_empty_meaning(words):
    transcript = video(
        "We installed the scaffolding, the drainage, et cetera.",
        "Then Professor Okonkwo blorfed the damn thing.",
        "The gargoyles looked down on us.",
    )

    found = taught(words, transcript, "A2")

    assert (
        {"install", "gargoyle"}
        <= found.keys()
        <= {"install", "gargoyle", "scaffolding", "drainage", "look down"}
    )
    assert found["gargoyle"].to_learn.meaning == "" != found["install"].to_learn.meaning
    assert found["install"].example == transcript.sentences[0]


def test_an_everyday_word_is_not_taught_by_a_rare_sense(words):
    assert (
        taught(words, video("At the left we can see a door.", "At the right we can see a tree."), "A2") == {}
    )


def test_a_word_said_often_comes_first_and_none_is_below_the_class(words):
    transcript = video("The hungry villagers abandoned the abbey.", *["The drought ruined our garden."] * 3)

    found = words.to_teach(transcript, "B1")

    assert found[0].count == 3
    assert min(word.level for word in found) >= "B1"


def test_switching_to_an_easy_sense_leaves_a_word_in_its_place(words):
    transcript = video("The judge gave the thief a long sentence in prison.", "The verdict shocked the jury.")
    before = taught(words, transcript, "B1")
    easy = next(choice for choice in before["sentence"].choices.values() if "words" in choice.meaning)
    words.remember(transcript, easy)

    after = taught(words, transcript, "B1")

    assert list(after) == list(before)
    assert after["sentence"].to_learn == easy


def test_a_sense_of_another_word_class_can_be_chosen(words):
    verb = next(choice for choice in words.look_up(GARDEN, "plant") if choice.word_class == "verb")
    words.remember(GARDEN, verb)

    assert words.look_up(GARDEN, "plant")[0] == verb


def test_a_switched_sense_holds_for_that_video_but_not_against_anothers_context(words):
    factory, living = words.look_up(FACTORY, "plant")[:2]
    words.remember(GARDEN, factory)

    assert words.look_up(GARDEN, "plant")[0] == factory
    assert (
        words.look_up(video("The plant has deep roots, green leaves and red flowers."), "plant")[0] == living
    )
    words.remember(GARDEN, living)
    assert words.look_up(GARDEN, "plant")[0] == living


@pytest.mark.usefixtures("either_database")
def test_a_rewritten_meaning_follows_its_sense_for_its_teacher_alone_and_survives_a_backup():
    anna, ben = services.teacher("anna@school.example"), services.teacher("ben@school.example")
    original = anna.words.look_up(FACTORY, "plant")[0]
    mine = replace(original, meaning="a big workshop", translation="Werk")
    anna.words.remember(FACTORY, mine)
    backup = io.BytesIO()
    anna.backups.write(backup)

    assert anna.words.look_up(video("The nuclear plant makes electricity."), "plant")[0] == mine
    assert anna.words.look_up(GARDEN, "plant")[0].translation == ""
    assert ben.words.look_up(FACTORY, "plant")[0] == original
    assert ben.backups.restore(backup).summary == "Restored 1 word meaning."
    assert ben.words.look_up(FACTORY, "plant")[0] == mine
    ben.words.remember(FACTORY, replace(mine, meaning=""))
    assert ben.backups.restore(backup).count == 0
    assert ben.words.look_up(FACTORY, "plant")[0] == replace(original, translation="Werk")


def test_a_word_that_is_in_neither_the_video_nor_the_dictionary_can_be_given_a_meaning(words):
    assert words.look_up(GARDEN, " Gargoyle ") == [WordToLearn("gargoyle")]
    words.remember(GARDEN, WordToLearn("gargoyle", meaning="an ugly stone face"))

    assert (
        taught(words, video("The gargoyles looked down."), "B1")["gargoyle"].to_learn.meaning
        == "an ugly stone face"
    )
    with pytest.raises(QGenError, match="200 characters"):
        words.remember(GARDEN, WordToLearn("gargoyle", meaning="long " * 50))


def test_a_gap_has_its_answers_meaning_but_half_a_phrasal_verb_has_none(words):
    quiz = Quiz(video("She gave up her job at the plant where they make cars.", "He never gave up."))
    gaps = [("s1", "gave up", "whole"), ("s1", "plant", "word"), ("s2", "gave", "half")]

    meanings = words.meanings(replace(quiz, gaps=tuple(gap_on(quiz, *gap) for gap in gaps)))

    assert meanings.keys() == {"whole", "word"}
    assert "factory" in meanings["word"]
