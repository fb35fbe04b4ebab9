from dataclasses import replace

import pytest
from lxml import etree

from qgen_core.errors import QGenError
from qgen_core.exercise import freeze
from qgen_core.exports import FORMATS, export
from tests.exports import importers
from tests.exports.quizzes import lesson

LEFT_OUT = {
    "csv": ["Before watching", "First viewing", "Questions"],
    "h5p": ["Before watching", "Questions"],
    "anki": ["First viewing", "Questions"],
}
LEFT_OUT |= {"xlsx": LEFT_OUT["csv"], "kahoot": LEFT_OUT["anki"], "quizlet": LEFT_OUT["anki"]}


@pytest.mark.parametrize("format", FORMATS)
def test_a_format_names_the_parts_that_it_cannot_carry(format):
    losses = " ".join(export(lesson(), format).losses)
    assert [stage.heading for stage in lesson().stages if f"“{stage.heading}”" in losses] == LEFT_OUT.get(
        format, []
    )


@pytest.mark.parametrize("format", ["csv", "html", "moodle", "h5p", "qti", "anki"])
def test_all_the_rest_arrives_with_its_answers(format):
    items = freeze(lesson()).without(FORMATS[format].leaves_out).items
    right = importers.IMPORTERS[format](export(lesson(), format).data).right
    assert [answers[0] for answers in right if answers] == [item.answer for item in items if item.accepted]


def test_an_open_question_is_an_essay_in_moodle_and_canvas(shared):
    [essay] = etree.fromstring(export(lesson(), "moodle").data).xpath(
        "question[@type='essay']/questiontext/text"
    )
    assert "Talk in pairs." in essay.text
    assessment = importers.qti_assessment(export(lesson(), "qti").data)
    assert assessment.xpath("//fieldentry/text()").count("essay_question") == 1
    etree.DTD(shared / "formats/qti12/ims_qtiasiv1p2p1.dtd").assertValid(assessment)


def test_both_worksheets_print_every_part_in_order_and_keep_the_answers_for_the_key():
    *sheets, key = importers.pdf_pages(export(lesson(), "pdf").data)
    for text in (" ".join(sheets), importers.read_docx(export(lesson(), "docx").data).text):
        places = [text.index(stage.heading) for stage in lesson().stages]
        assert places == sorted(places)
        assert all(words in text for words in ("too much water", "Talk in pairs.", "Bob", "Why did she go?"))
        assert not any(answer in text for answer in ("bakery", "loved", "The flood."))
    assert all(answer in key for answer in ("B flood", "bakery", "The flood."))


def test_a_format_that_can_carry_nothing_says_what_can():
    with pytest.raises(QGenError, match="PDF"):
        export(replace(lesson(), gaps=(), stages=lesson().stages[1:2]), "quizlet")
