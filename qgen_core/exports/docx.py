"""A worksheet for the photocopier: black on white, with the key on a page of its own."""

import io
from string import ascii_uppercase

import segno
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm
from docx.text.paragraph import Paragraph

from qgen_core.answers.giveaways import Giveaways
from qgen_core.answers.questions import Line, Question, instructions, lines, questions_in, word_bank
from qgen_core.exports import losses
from qgen_core.exports.attribution import credit, listening_link, web_link
from qgen_core.exports.docx_layout import add_link, add_table, new_document
from qgen_core.exports.options import Options
from qgen_core.records import Quiz, Sentence
from qgen_core.wording import clock

_PARAGRAPH_LENGTH = 350  # characters; subtitles have no paragraphs of their own
_NO_BREAK = "\u00a0"


def write(quiz: Quiz, options: Options) -> tuple[bytes, list[str]]:
    video, asked = quiz.transcript.video, lines(quiz)
    questions = questions_in(asked)
    shown = _running_text(quiz, asked) if options.running_text else asked
    # One width for all, with room to write the longest answer by hand.
    blank = "_" * min(max(14, *(len(question.gap.answer) * 3 // 2 for question in questions)), 24)
    document = new_document(video.title, credit(video))
    _add_heading(document, quiz, len(questions))
    for passage in _paragraphs(shown) if options.running_text else [[line] for line in shown]:
        _add_passage(document, quiz, passage, blank)
    _add_key(document, quiz, questions)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue(), [
        *losses.missing_options(quiz, questions),
        *losses.missing_sound(quiz, questions),
    ]


def _running_text(quiz: Quiz, asked: list[Line]) -> list[Line]:
    hide = Giveaways.of([quiz]).hide
    with_gaps = {line.sentence.id: line for line in asked}
    return [
        with_gaps.get(sentence.id) or Line(sentence, (hide(sentence.text),))
        for sentence in quiz.transcript.sentences
        if sentence.id in with_gaps or quiz.settings.covers(sentence)
    ]


def _paragraphs(shown: list[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    for line in shown:
        if not paragraphs or sum(len(each.sentence.text) for each in paragraphs[-1]) > _PARAGRAPH_LENGTH:
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _add_heading(document: Document, quiz: Quiz, marks: int) -> None:
    video = quiz.transcript.video
    address = web_link(video.url)
    cells = add_table(document, [14, 3] if address else [17]).add_row().cells
    cells[0].paragraphs[0].text = f"Name: {'_' * 26}   Date: {'_' * 10}   Score: ____ / {marks}"
    cells[0].add_paragraph(video.title, "Title")
    cells[0].add_paragraph(instructions(quiz), "Instructions")
    if address:
        picture = io.BytesIO()
        segno.make_qr(address).save(picture, kind="png", scale=10)
        paragraph = cells[1].paragraphs[0]
        paragraph.style, paragraph.alignment = "Aside", WD_ALIGN_PARAGRAPH.CENTER
        paragraph.add_run().add_picture(picture, width=Cm(2.6))
        paragraph.add_run().add_break()
        add_link(paragraph, "Watch the video", address)
    if bank := word_bank(quiz):
        words = (word.replace(" ", _NO_BREAK) for word in bank)
        document.add_paragraph(f"{_NO_BREAK * 2}•  ".join(words), "Word Bank")


def _add_passage(document: Document, quiz: Quiz, passage: list[Line], blank: str) -> None:
    paragraph = document.add_paragraph(style="Passage")
    for line in passage:
        if not line.questions:
            paragraph.add_run(f"{line.parts[0]} ")
            continue
        if quiz.settings.purpose == "listening":
            _add_time(paragraph, quiz, line.sentence)
        for part in line.parts:
            if isinstance(part, str):
                paragraph.add_run(part)
            else:
                paragraph.add_run(f"({part.number})").bold = True
                paragraph.add_run(_NO_BREAK + blank)
                paragraph.add_run(part.bracketed_hint.replace(" ", _NO_BREAK)).italic = True
        paragraph.add_run(" ")
    if quiz.settings.form == "multiple_choice":
        for question in filter(lambda question: question.options, questions_in(passage)):
            paragraph.paragraph_format.keep_with_next = True
            paragraph = _add_choices(document, question)


def _add_time(paragraph: Paragraph, quiz: Quiz, sentence: Sentence) -> None:
    if sentence.start is None:
        return
    label = f"[{clock(sentence.start)}]"
    if address := listening_link(quiz, sentence):
        add_link(paragraph, label, address)
    else:
        paragraph.add_run(label, "Small")
    paragraph.add_run(_NO_BREAK)


def _add_choices(document: Document, question: Question) -> Paragraph:
    paragraph = document.add_paragraph(style="Choices")
    paragraph.add_run(f"({question.number})").bold = True
    for index, option in enumerate(question.options):
        paragraph.add_run(f"\t{_letter(index)}{_NO_BREAK * 2}").bold = True
        paragraph.add_run(option)
    return paragraph


def _letter(index: int) -> str:
    return ascii_uppercase[index % len(ascii_uppercase)]


def _add_key(document: Document, quiz: Quiz, questions: list[Question]) -> None:
    document.add_paragraph("Answer key", "Heading 1").paragraph_format.page_break_before = True
    document.add_paragraph(f"{quiz.transcript.video.title}. Capital letters do not matter.", "Instructions")
    rows = [("No.", "Answer", "Also right")]
    for question in questions:
        answer = question.gap.answer
        if quiz.settings.form == "multiple_choice" and question.options:
            answer = f"{_letter(question.options.index(question.right_option))}   {answer}"
        rows.append((str(question.number), answer, "; ".join(question.other_answers)))
    table, key_style = add_table(document, [1.3, 6, 9.7], "Table Grid"), document.styles["Key"]
    for number, row in enumerate(rows):
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.paragraphs[0].style = key_style
            cell.paragraphs[0].add_run(text).bold = number == 0
