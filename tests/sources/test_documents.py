"""Word, PDF, RTF, Excel and zip files, and those that swell."""

import io
import zipfile

import docx
import openpyxl
import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from qgen_core.captions.sentences import build_transcript
from qgen_core.errors import QGenError
from qgen_core.services import worksheets
from qgen_core.sources import read_file

SRT = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"


def read(data):
    return [sentence.text for sentence in build_transcript(read_file(data, "old")).sentences]


def saved(write):
    write(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def pdf(*pages, padding=b""):
    writer = pypdf.PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for lines in pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        page["/Resources"][NameObject("/Font")] = DictionaryObject({NameObject("/F"): font})
        shown = "".join(f"({line}) Tj T* " for line in lines)
        stream.set_data(f"BT /F 11 Tf 14 TL 50 800 Td {shown}ET".encode() + padding)
        page.replace_contents(stream.flate_encode())
    return saved(writer.write)


def test_a_pdfs_sentences_run_on_past_its_page_numbers_and_running_heads():
    first = ["River Tales", "The old ferry crossed the wide river twice a day, until the govern-", "1"]
    second = ["River Tales", "ment built a bridge. Nobody misses it.", "2"]
    assert read(pdf(first, second)) == [
        "The old ferry crossed the wide river twice a day, until the government built a bridge.",
        "Nobody misses it.",
    ]


def test_word_gives_its_lists_and_a_tables_speech():
    document = docx.Document()
    document.add_heading("At the station")
    for item in ("Buy a ticket", "Find the train"):
        document.add_paragraph(item, "List Number")
    table = document.add_table(0, 2)
    for turn in (("Tom", "Is it late?"), ("Ana", "It always is."), ("Tom", "Oh dear.")):
        for cell, text in zip(table.add_row().cells, turn, strict=True):
            cell.text = text
    expected = [
        "At the station",
        "Buy a ticket",
        "Find the train",
        "Is it late?",
        "It always is.",
        "Oh dear.",
    ]
    assert read(saved(document.save)) == expected


def test_rtf_and_excel_are_read():
    workbook = openpyxl.Workbook()
    for row in (("Start", "Text"), (1.5, 'We left "the café".'), (4, "It rained.")):
        workbook.active.append(row)
    expected = ['We left "the café".', "It rained."]
    assert read(saved(workbook.save)) == expected
    assert read(rb"""{\rtf1\ansi We left "the caf\'e9".\par It {\b rained}.}""") == expected


def test_a_zip_gives_its_english_subtitles_and_says_which():
    spanish = SRT.format("No sé si va a llover mañana, pero me llevo el paraguas.")
    members = {
        "readme.txt": "Enjoy it.",
        "__MACOSX/._a.srt": "x",
        "a.srt": spanish,
        "b.srt": SRT.format("We left."),
    }
    captions = read_file(zipped(members), "film.zip")
    assert captions.cues[0].text == "We left."
    assert "“b.srt” was read" in captions.notes[0]


REFUSALS = {
    "scan": (lambda: pdf([]), "only pictures"),
    "swelling PDF": (lambda: pdf(["We left."], padding=b" " * 11_000_000), "too large"),
    "swelling zip": (lambda: zipped({"a.srt": "a" * 11_000_000}), "too large"),
    "swelling Word": (
        lambda: zipped({"[Content_Types].xml": "", "word/a.xml": " " * 11_000_000}),
        "too large",
    ),
    "no subtitles": (lambda: zipped({"a.png": "x"}), "no subtitle file"),
    "slides": (lambda: zipped({"[Content_Types].xml": "", "ppt/a.xml": ""}), "cannot read"),
    "cut zip": (lambda: zipped({"a.srt": "We left."})[:40], "damaged"),
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_a_document_that_cannot_be_read_is_refused_with_its_cause(kind):
    make, cause = REFUSALS[kind]
    with pytest.raises(QGenError, match=f"“old”.*{cause}"):
        read(make())


def test_a_swelling_word_file_is_refused_for_learning_too():
    with pytest.raises(QGenError, match="too large"):
        worksheets.read(REFUSALS["swelling Word"][0](), "old", "grammar", None)
