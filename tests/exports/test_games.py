import io
from dataclasses import replace

import openpyxl
import pytest

from qgen_core.errors import QGenError
from qgen_core.exports import export
from qgen_core.records import Stage, WordToLearn
from tests.exports.quizzes import awkward, build, with_first_gap


def kahoot_rows(exported):
    rows = list(
        openpyxl.load_workbook(io.BytesIO(exported.data), data_only=True).active.iter_rows(
            min_row=8, values_only=True
        )
    )
    assert rows[0][1].startswith("Question")
    return rows[1:]


def test_every_gap_becomes_a_kahoot_question_with_its_right_answer():
    quiz = awkward()
    rows = kahoot_rows(export(quiz, "kahoot"))
    assert [row[1 + int(row[7])] for row in rows] == [gap.answer for gap in quiz.gaps]
    assert rows[5][1] == "=SUM(A1) is a _____."


def test_kahoot_shortens_a_long_sentence_round_its_gap_and_says_so():
    exported = export(build("Far " * 40 + "off a ‹tree› fell " + "down " * 40), "kahoot")
    [row] = kahoot_rows(exported)
    assert 110 < len(row[1]) <= 120
    assert "off a _____ fell" in row[1]
    assert exported.losses[0].startswith("Question 1: shortened")


def test_kahoot_names_what_it_leaves_out():
    words = tuple(
        WordToLearn(f"word{n}", meaning=f"meaning {n}" + " and more" * 9 * (n == 0)) for n in range(6)
    )
    quiz = with_first_gap(build("A ‹tree›.", "It fell.", "It lay."), distractors=())
    stages = (
        Stage("w", "words", words=words),
        Stage("s", "story", "First viewing", sentence_ids=("s2", "s3")),
    )
    exported = export(replace(quiz, stages=stages), "kahoot")
    assert [row[1 + int(row[7])] for row in kahoot_rows(exported)] == [f"meaning {n}" for n in range(1, 6)]
    order, typed, too_long, _ = exported.losses
    assert "cannot carry sentences to put in order, so those of “First viewing”" in order
    assert (typed[:20], too_long[:20]) == ("Question 9: left out", "Question 1: left out")


def test_a_kahoot_with_no_questions_is_refused():
    with pytest.raises(QGenError, match="wrong options"):
        export(with_first_gap(build("A ‹tree›."), distractors=()), "kahoot")


def test_quizlet_gets_one_card_a_line_whatever_the_text_holds():
    exported = export(build("A\t‹tall› tree\nfell.", "She ‹gave up›."), "quizlet")
    assert exported.data.decode() == "tall\tA _____ tree fell.\ngave up\tShe _____.\n"
    assert "CC BY-SA 4.0" in exported.losses[-1]
