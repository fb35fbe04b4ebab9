import codecs
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qgen_core.difficulty.rating import rate
from qgen_core.exports import export, unguard
from qgen_core.exports.formulas import guard
from tests.exports.importers import csv_rows, xlsx_rows
from tests.exports.quizzes import VIDEO, awkward, build, with_first_gap

COLUMNS = (
    "number,question,answer,also_accept,hint,options,level,difficulty,start,end,sentence,title,url,licence"
    ",practises"
)


def test_the_csv_opens_with_a_byte_order_mark_and_the_promised_columns():
    assert export(awkward(), "csv").data.startswith(codecs.BOM_UTF8 + COLUMNS.encode() + b"\r\n")


def test_a_row_describes_its_gap():
    quiz = build("I ‹don't› like the ‹colour›.", video=replace(VIDEO, title="Paint", author="Ann"))
    quiz = with_first_gap(quiz, practises="present simple")
    rating = rate(quiz, quiz.gaps[0])
    assert csv_rows(export(quiz, "csv").data)[0] == {
        "number": "1",
        "question": "I _____ like the […].",
        "answer": "don't",
        "also_accept": "do not|don’t",
        "hint": "",
        "options": "",
        "level": rating.band,
        "difficulty": f"{rating.level:.2f}",
        "start": "0.50",
        "end": "3.50",
        "sentence": "I don't like the colour.",
        "title": "Paint",
        "url": VIDEO.url,
        "licence": "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/); by Ann",
        "practises": "present simple",
    }


def test_the_videos_page_is_credited_when_the_link_goes_to_its_media_file():
    video = replace(VIDEO, url="https://example.org/page", media_url="https://example.org/a.mp4")
    [row] = csv_rows(export(build("A ‹tree›.", video=video, purpose="listening"), "csv").data)
    assert row["url"] == "https://example.org/a.mp4#t=0"
    assert row["licence"].endswith("; from https://example.org/page")


def test_a_teachers_own_level_has_two_decimals_too():
    [row] = csv_rows(export(with_first_gap(build("A ‹tree›."), teacher_level="C1"), "csv").data)
    assert (row["level"], row["difficulty"]) == ("C1", "5.00")


def test_an_unrated_gap_is_exported_without_a_level():
    exported = export(with_first_gap(build("A ‹tree›."), description=None), "csv")
    assert [(row["level"], row["difficulty"]) for row in csv_rows(exported.data)] == [("", "")]
    assert exported.losses == ("Question 1: not rated yet, so level and difficulty are empty.",)


def test_a_table_keeps_a_giveaway_and_names_it():
    exported = export(build("A ‹volcano›.", "The volcano ‹erupted›."), "csv")
    assert csv_rows(exported.data)[1]["question"] == "The volcano _____."
    assert exported.losses[0].startswith("Question 2: the sentence shows")


def test_an_answer_with_the_list_separator_is_named():
    [loss] = export(with_first_gap(build("A ‹tree›."), also_accept=("a|b",)), "csv").losses
    assert "“|”" in loss


@given(st.text(alphabet="'=+-@\t\r a"))
def test_the_formula_guard_is_undone_exactly(cell):
    assert not guard(cell).lstrip().startswith(tuple("=+-@"))
    assert unguard(guard(cell)) == cell


@pytest.mark.parametrize(("format", "to"), [("csv", "xlsx"), ("xlsx", "csv")])
def test_libreoffice_shows_the_text_and_runs_no_formula(libreoffice, format, to):
    quiz = awkward()
    rows = {"csv": csv_rows, "xlsx": xlsx_rows}[to](libreoffice(export(quiz, format), to).read_bytes())
    assert [unguard(row["answer"]) for row in rows] == [gap.answer for gap in quiz.gaps]
    assert {unguard(row["title"]) for row in rows} == {VIDEO.title}
    assert unguard(rows[5]["question"]) == "=SUM(A1) is a _____."
