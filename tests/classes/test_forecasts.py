import json

import pytest

from qgen_core.classes.records import Count
from qgen_core.errors import QGenError
from qgen_core.jobs.retraining import training_data
from qgen_core.records import Pair
from tests.marked import scored

LATIN = "information tradition solution population situation education invention decision".split()
NATIVE = "knife shelf sheep thumb cloth fence wheel roof".split()


def results_file(easy, hard):
    lines = (
        {"text": f"The {word} is here.", "gaps": [[4, 4 + len(word)]], "results": [[right, 25]], "weight": 0}
        for words, right in ((easy, 24), (hard, 6))
        for word in words
    )
    return "\n".join(map(json.dumps, lines)).encode()


def test_a_class_that_did_badly_is_forecast_to_do_worse_but_not_in_hindsight(
    teacher, quiz, school_class, given
):
    def forecast(assignment):
        return teacher.forecasts.for_assignment(teacher.assignments.results(assignment.id))[1]

    before = forecast(given)
    assert str(before) == "about 3 of your 3"
    teacher.assignments.add_sheet(
        given.id, b"student,1,2\nAna,no,no\nBen,no,no\nZo\xc3\xab,no,no\n", "answers.csv"
    )
    assert forecast(given) == before
    assert forecast(teacher.assignments.give(quiz.id, school_class.id, "test")).right < before.right


def test_stored_results_are_learnt_from_and_exported_once(teacher, store, given):
    teacher.assignments.add_sheet(given.id, b"student,1\nAna,gave\nBen,give\n", "answers.csv")
    teacher.assignments.count_hands(given.id, {1: Count(4, 10)})
    assert [(each.right, each.attempts) for each in training_data(store).levels] == [(5, 12)]
    exported = teacher.learning.export_pairs()
    assert json.loads(exported)["results"] == [[5, 12]]
    assert teacher.learning.import_pairs(exported, "pairs.jsonl", "vocabulary") == 0
    assert teacher.learning.retrain_if_new()


def test_results_carry_over_to_other_words_and_roll_back(teacher):
    def lead_of_the_latin_word():
        models = teacher.learning.models()
        latin, native = (scored(f"The {{{word}}} is here.", models) for word in ("celebration", "spoon"))
        return latin["difficulty"] - native["difficulty"]

    shipped = lead_of_the_latin_word()
    teacher.learning.import_pairs(results_file(LATIN, NATIVE), "7B.jsonl", "vocabulary", "B1")
    assert "results on 16 gaps" in teacher.learning.retrain_and_wait()
    assert lead_of_the_latin_word() < shipped - 0.5
    assert json.loads(teacher.learning.export_pairs().splitlines()[0])["results"] == [[24, 25]]
    teacher.learning.reset()
    assert lead_of_the_latin_word() == shipped


@pytest.mark.parametrize("results", [[[26, 25]], [[-1, 5]], [[1, 2], [1, 2]], [14, 25], [[0.5, 1]], "14/25"])
def test_impossible_results_are_refused_by_line(teacher, results):
    line = json.dumps({"text": "She gave up.", "gaps": [[4, 11]], "results": results}).encode()
    with pytest.raises(QGenError, match=r"line 1: .*\[right, attempts\]"):
        teacher.learning.import_pairs(line, "7B.jsonl", "vocabulary")


def test_a_pair_is_written_as_released_styles_knew_it():
    assert ascii(Pair("Go.")) == (
        "Pair(text='Go.', gaps=(), rejected=(), before='', after='', purpose=None, level=None, weight=1.0, "
        "complete=True)"
    )
