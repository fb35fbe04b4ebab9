import io
import re
import subprocess
from dataclasses import replace

import segno

from qgen_core.exports import Options, export
from tests.exports.importers import read_docx, unzip
from tests.exports.quizzes import VIDEO, awkward, build


def test_the_printed_key_starts_its_own_page_and_every_page_has_the_credit(libreoffice):
    pdf = libreoffice(export(awkward(), "docx"), "pdf")
    pages = subprocess.run(["pdftotext", pdf, "-"], check=True, capture_output=True, text=True).stdout.split(
        "\f"
    )[:-1]
    [key] = [number for number, page in enumerate(pages) if page.startswith("Answer key")]
    worksheet = " ".join(pages[:key])
    assert "Name:" in pages[0]
    assert re.findall(r"\((\d+)\)\s+_", worksheet) == [str(number) for number in range(1, 41)]
    assert "gave up" not in worksheet
    assert "gave up" in pages[key]
    assert all("Adapted from" in page for page in pages)


def test_all_gaps_have_one_width():
    text = read_docx(export(build("‹A› ‹misunderstanding›."), "docx").data).text
    first, second = re.findall(r"\(\d\) (_+)", text)
    assert first == second


def test_the_running_text_has_the_sentences_without_gaps_and_the_questions_alone_do_not():
    running, alone = (
        read_docx(export(awkward(), "docx", Options(running_text=on)).data) for on in (True, False)
    )
    assert "A sentence with no gap" in running.text
    assert "A sentence with no gap" not in alone.text


def test_the_running_text_keeps_to_the_time_range():
    text = read_docx(
        export(build("Early.", "Middle.", "A ‹tree›.", "Late.", time_range=(4, 12)), "docx").data
    ).text
    assert [word in text for word in ("Early", "Middle", "Late")] == [False, True, False]


def test_an_answer_printed_in_the_running_text_is_hidden():
    assert "[…] song." in read_docx(export(build("A ‹tree› and a ‹bird›.", "Bird song."), "docx").data).text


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
