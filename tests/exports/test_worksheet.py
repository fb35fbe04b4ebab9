import io
import re
import subprocess
from dataclasses import replace

import pytest
import segno
from lxml import etree

from qgen_core.exercise import VERSIONS
from qgen_core.exports import ExportSetup, export, page_pictures
from qgen_core.records import Video
from tests.exports.importers import pdf_pages, read_docx, unzip
from tests.exports.quizzes import VIDEO, awkward, build, with_first_gap


@pytest.mark.parametrize("format", ["pdf", "docx"])
def test_the_printed_key_starts_its_own_page_and_every_page_has_the_credit(libreoffice, format):
    exported = export(awkward(), format)
    pages = pdf_pages(exported.data if format == "pdf" else libreoffice(exported, "pdf").read_bytes())
    [key] = [number for number, page in enumerate(pages) if page.startswith("Answer key")]
    worksheet = " ".join(pages[:key])
    assert "Name:" in pages[0]
    assert re.findall(r"\((\d+)\)\s+_", worksheet) == [str(number) for number in range(1, 41)]
    assert "Signs like & < > * / : { } ~ # :: make" in worksheet
    assert "gave up" not in worksheet
    assert "gave up" in pages[key]
    assert all("Adapted from" in page for page in pages)


def test_text_is_never_read_as_typsts_markup():
    text = '#read("/x") *bold* $x$ @label <a> // no comment'
    [sheet, _] = pdf_pages(export(build(f"{text} ‹tree›.", video=replace(VIDEO, title=text)), "pdf").data)
    assert sheet.count(text) == 3


@pytest.mark.parametrize(("paper", "size"), [("A4", "595.276 x 841.89"), ("Letter", "612 x 792")])
def test_the_paper_is_the_one_chosen(paper, size):
    data = export(build("A ‹tree›."), "pdf", ExportSetup(paper=paper)).data
    assert size in subprocess.run(["pdfinfo", "-"], input=data, capture_output=True).stdout.decode()


def test_the_preview_of_a_page_with_timed_links_is_a_sound_picture():
    pictures, count = page_pictures(build("A ‹tree›.", purpose="listening"), ExportSetup(), most=1)
    assert ([etree.QName(etree.fromstring(picture)).localname for picture in pictures], count) == (["svg"], 2)


def test_the_key_says_what_a_gap_practises_and_why():
    quiz = with_first_gap(build("She ‹had left›."), practises="past perfect", reason="It happened first.")
    sheet, key = pdf_pages(export(quiz, "pdf").data)
    assert "past perfect: It happened first." in key
    assert "past perfect" not in sheet


def test_three_versions_share_one_key():
    quiz = with_first_gap(build("A ‹big› dog.", chosen_form="first_letter"), also_right=("large",))
    support, core, challenge, key = pdf_pages(export(quiz, "pdf", ExportSetup(versions=VERSIONS)).data)
    assert ("wrong" in support, "(b…)" in core, "(b…)" in challenge) == (True, True, False)
    [letter] = re.findall(r"([A-D]) big", support)
    assert f"{letter} big large (challenge)" in key


def test_other_formats_zip_the_three_versions():
    exported = export(build("A ‹tree›.", video=Video("Woods")), "html", ExportSetup(versions=VERSIONS))
    assert list(unzip(exported.data)) == ["Woods-support.html", "Woods-core.html", "Woods-challenge.html"]


def test_all_gaps_have_one_width():
    text = read_docx(export(build("‹A› ‹misunderstanding›."), "docx").data).text
    first, second = re.findall(r"\(\d\) (_+)", text)
    assert first == second


def printed(quiz, extent="needed"):
    return read_docx(export(quiz, "docx", ExportSetup(extent=extent)).data).text


def test_a_quiz_prints_only_the_text_that_it_needs_unless_asked():
    quiz = build("Far off.", "Tom came in.", "He was ‹tired› after such a long day.", "The end.")
    shown = {
        extent: [word in printed(quiz, extent) for word in ("Far", "Tom came", "The end")]
        for extent in ("questions", "needed", "whole")
    }
    assert shown == {"questions": [False] * 3, "needed": [False, True, False], "whole": [True] * 3}


def test_swearing_is_not_printed_as_context():
    assert "Damn" not in printed(build("Damn, Tom came in.", "He was ‹tired›."))


def test_the_whole_transcript_keeps_to_the_time_range():
    text = printed(build("Early.", "Middle.", "A ‹tree›.", "Late.", time_range=(4, 12)), "whole")
    assert [word in text for word in ("Early", "Middle", "Late")] == [False, True, False]


def test_an_exam_is_running_text_with_no_hints():
    quiz = build(
        "It was ‹so› cold.",
        "Snow fell.",
        "Wind blew.",
        "Ice grew.",
        "We stayed ‹at› home.",
        chosen_form="exam",
    )
    text = printed(with_first_gap(quiz, alternatives=("very",)))
    assert re.search(
        r"with one word. It was \(1\) _+ cold. Snow fell. Wind blew. Ice grew. We", " ".join(text.split())
    )


def test_an_answer_printed_in_the_running_text_is_hidden():
    assert "[…] song." in printed(build("A ‹tree› and a ‹bird›.", "Bird song."), "whole")


def test_the_key_gives_the_letter_of_the_right_choice():
    data = export(build("A ‹tree›.", chosen_form="multiple_choice"), "docx").data
    [letter] = re.findall(r"([A-D])  tree", read_docx(data).text)
    assert f"{letter}   tree".encode() in unzip(data)["word/document.xml"]


def test_the_qr_code_is_of_the_link_and_there_is_none_without_one():
    def pictures(video):
        files = unzip(export(build("A ‹tree›.", video=video), "docx").data)
        return [data for name, data in files.items() if name.startswith("word/media/")]

    expected = io.BytesIO()
    segno.make_qr(VIDEO.url).save(expected, kind="png", scale=10)
    assert pictures(VIDEO) == [expected.getvalue()]
    assert pictures(replace(VIDEO, url="")) == []
