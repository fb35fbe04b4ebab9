from typing import get_args

import pytest
import torch

from qgen_core.blanks.exclusions import candidates, makes_a_question
from qgen_core.blanks.networks import Batch, BlankModels, Pooling, Shape, Task
from qgen_core.blanks.ranking import model_scores, rank

TEXTS = ["The old baker gave up after the flood destroyed his oven.", "Thank you."]


def tasks(models, texts=TEXTS, purpose="vocabulary", level=3):
    return [Task(s, candidates(s.words), purpose, level) for s in models.analyser.analyse(texts)]


def best(models, text, purpose, level=3):
    (task,) = tasks(models, [text], purpose, level)
    return text[slice(*task.sentence.span(rank(models.blanks, [task])[0][0].unit.positions))]


@pytest.mark.parametrize("pooling", get_args(Pooling))
def test_padding_changes_no_score(models, pooling):
    torch.manual_seed(0)
    networks = BlankModels(Shape(models.analyser.width, 16, pooling)).eval()
    long, short = tasks(models)
    assert torch.allclose(
        model_scores(networks, [long, short])[1].own, model_scores(networks, [short])[0].own, atol=1e-5
    )


def test_pooling_reaches_the_pointers_choice(models):
    chances = []
    for pooling in ("max", "mean"):
        torch.manual_seed(0)
        pointer = BlankModels(Shape(models.analyser.width, 16, pooling)).eval().pointer
        chances.append(pointer(Batch.of(tasks(models)[:1]))[0].softmax(2))
    assert not torch.allclose(*chances, atol=1e-7, rtol=0)


def test_a_tiny_sentence_does_not_win_by_having_no_rivals(models):
    long, short = rank(models.blanks, tasks(models))
    assert long[0].score > 2 * short[0].score


def test_each_purpose_has_its_own_idea_of_a_gap(models):
    text = "The village, which is very small, was destroyed last year."
    assert best(models, text, "grammar") in ("which", "was destroyed")
    assert best(models, text, "exam") in ("which", "was")
    assert best(models, text, "vocabulary", 3) == "destroyed"


def test_the_class_level_moves_the_choice(models):
    text = "The hungry children were reluctant to eat."
    assert best(models, text, "vocabulary", 1) in ("hungry", "children", "eat")
    assert best(models, text, "vocabulary", 5) == "reluctant"


def test_names_fillers_and_swearing_are_never_candidates(models):
    (sentence,) = models.analyser.analyse(["Um, Maria lost the damn xqzzy keys in Paris."])
    words = {sentence.words[index].text for unit in candidates(sentence.words) for index in unit.positions}
    assert words == {"lost", "the", "keys", "in"}


@pytest.mark.parametrize(
    ("text", "usable"),
    [
        ("We planted beans in the garden.", True),
        ("Thank you.", False),
        ("A very small green garden.", False),
        ("At the right we can see the...", False),
        ("We planted the the beans there.", False),
        ("Its a very small garden.", False),
        ("It is the worlds largest garden.", False),
        ("We planted the rst beans there.", False),
        ("We saw the countrys old flag.", False),
        ("Its leaves are very small.", True),
        ("We listened to Bowies last song.", False),
        ("We listened to James and the Beatles.", True),
        ("We planted the fucking beans there.", False),
    ],
)
def test_only_whole_clean_sentences_make_questions(models, text, usable):
    assert makes_a_question(text, models.analyser.analyse([text])[0].words) is usable
