import pytest

from qgen_core import pipeline
from qgen_core.services.settings import word_list
from tests.marked import answers, quiz_of


@pytest.mark.parametrize(
    "typed",
    [
        "give up, harvest; well-known",
        "1. give up\r\n2. harvest\r\n3. well-known\r\n",
        "1) give up 2) harvest 3) well-known",
        "1\tgive up\n2\tharvest\n3\twell-known",
        "a) give up\nb) harvest\nc) well-known.",
        "- give up\n• harvest\n* “well-known”\u200b",
        "1. give sth up (v) - stop, quit\n2. harvest [n]: la cosecha\n3. well-known = famous",
    ],
)
def test_a_list_is_read_however_it_is_laid_out(typed):
    assert word_list(typed) == ("give up", "harvest", "well-known")


def test_an_entry_is_found_in_its_other_spellings(models):
    texts = ("They sell licenses every day.", "We met in a small café.", "She is a well-known writer.")
    quiz = pipeline.choose(quiz_of(*texts, word_list=("licence", "cafe", "well known"), count=3), models)
    assert (answers(quiz), quiz.notice) == (["licenses", "café", "well-known"], "")


def test_every_entry_without_a_gap_is_named(models):
    texts = (
        "The farmer sold the harvest.",
        "He gave it up last year.",
        "A goose!",
        "We need a ladder today.",
    )
    listed = ("harvest", "ladder", "give up", "goose", "volcano")
    quiz = pipeline.choose(quiz_of(*texts, word_list=listed, count=1), models)
    [crowded_out] = {"harvest", "ladder"} - set(answers(quiz))
    assert quiz.notice == (
        f"In the video, but not blanked: {crowded_out}, give up, goose. "
        "Ask for more gaps, or click a word to blank it. Not in this video: volcano."
    )
