"""The worksheet as a Word file, for a teacher who wants to change it."""

import io
from collections.abc import Sequence

import segno
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm
from docx.text.paragraph import Paragraph

from qgen_core.exercise import Exercise
from qgen_core.exercise.item import letter
from qgen_core.exports import losses
from qgen_core.exports.docx_layout import WIDTH, add_link, add_table, new_document, start_pages
from qgen_core.exports.setup import ExportSetup
from qgen_core.exports.worksheet import Block, Choices, Key, Run, Section, Sheet, key, sheet

_NO_BREAK = "\u00a0"
_BOX = "____  "
_LONGEST_IN_A_ROW = 20  # characters of an option


def write(versions: Sequence[Exercise], setup: ExportSetup) -> tuple[bytes, list[str]]:
    document = new_document(versions[0].title, setup.paper, is_compact=len(versions[0].parts) > 1)
    for index, version in enumerate(versions):
        _add_sheet(document, sheet(version), is_first=not index)
    _add_key(document, key(versions))
    file = io.BytesIO()
    document.save(file)
    return file.getvalue(), losses.missing_sound(versions[0])


def _add_sheet(document: Document, given: Sheet, is_first: bool) -> None:
    start_pages(document, given.footer, is_first)
    cells = add_table(document, [WIDTH - 2.6, 2.6] if given.address else [WIDTH]).add_row().cells
    cells[0].paragraphs[0].text = f"Name: {'_' * 26}   Date: {'_' * 10}   Score: ____ / {given.marks}"
    cells[0].add_paragraph(given.title, "Title")
    if given.subtitle:
        cells[0].add_paragraph(given.subtitle)
    if given.address:
        picture = io.BytesIO()
        segno.make_qr(given.address).save(picture, kind="png", scale=10)
        paragraph = cells[1].paragraphs[0]
        paragraph.style, paragraph.alignment = "Aside", WD_ALIGN_PARAGRAPH.CENTER
        paragraph.add_run().add_picture(picture, width=Cm(2.2))
        paragraph.add_run().add_break()
        add_link(paragraph, "Watch the video", given.address)
    for index, section in enumerate(given.sections):
        _add_section(document, section, letter(index), "_" * given.blank_length)


def _add_section(document: Document, section: Section, label: str, blank: str) -> None:
    if section.heading:
        document.add_paragraph(f"{label}   {section.heading}", "Heading 2")
    if section.rule:
        document.add_paragraph(section.rule, "Rule")
    document.add_paragraph(section.instructions, "Instructions")
    if section.bank:
        words = (word.replace(" ", _NO_BREAK) for word in section.bank)
        document.add_paragraph(f"{_NO_BREAK * 2}•  ".join(words), "Word Bank")
    if section.blocks[0].beside:
        _add_columns(document, section.blocks)
        return
    has_margin = any(block.margin for block in section.blocks)
    for block in section.blocks:
        paragraph = document.add_paragraph(style="Item" if has_margin else "Passage")
        _add_runs(paragraph, [*block.margin, Run("text", "\t" * has_margin), *block.runs], blank)
        if block.has_a_blank_beside:
            paragraph.add_run(f"\t{blank}")
        for choices in block.choices:
            paragraph.paragraph_format.keep_with_next = True
            paragraph = _add_choices(document, choices)
        for _ in range(block.writing_lines):
            paragraph.paragraph_format.keep_with_next = True
            paragraph = document.add_paragraph("\t", "Writing Line")


def _add_columns(document: Document, blocks: list[Block]) -> None:
    table, style = add_table(document, [1, 6, 0.8, WIDTH - 7.8]), document.styles["Cell"]
    for block in blocks:
        label, meaning = block.beside or ("", "")
        columns = [block.margin, block.runs, [Run("bold", label)], [Run("text", meaning)]]
        for cell, runs in zip(table.add_row().cells, columns, strict=True):
            cell.paragraphs[0].style = style
            _add_runs(cell.paragraphs[0], runs, "")


def _add_runs(paragraph: Paragraph, runs: list[Run], blank: str) -> None:
    for run in runs:
        match run.style:
            case "text":
                paragraph.add_run(run.text)
            case "bold":
                paragraph.add_run(run.text).bold = True
            case "blank":
                paragraph.add_run(run.text).bold = True
                paragraph.add_run(_NO_BREAK * bool(run.text) + blank)
            case "box":
                paragraph.add_run(_BOX)
            case "hint":
                paragraph.add_run(run.text.replace(" ", _NO_BREAK)).italic = True
            case "small" if run.link:
                add_link(paragraph, run.text, run.link)
            case "small":
                paragraph.add_run(run.text, "Small")


def _add_choices(document: Document, choices: Choices) -> Paragraph:
    paragraph = document.add_paragraph(style="Choices")
    paragraph.add_run(choices.label).bold = True
    in_a_row = all(len(option) <= _LONGEST_IN_A_ROW for _, option in choices.options)
    for index, (label, option) in enumerate(choices.options):
        paragraph.add_run(("\t" if in_a_row or not index else "\n\t") + label + _NO_BREAK * 2).bold = True
        paragraph.add_run(option)
    return paragraph


def _add_key(document: Document, given: Key) -> None:
    start_pages(document, given.footer, is_first=False)
    document.add_paragraph("Answer key", "Heading 1")
    document.add_paragraph(given.note, "Cell")
    table, style = add_table(document, [1.1, 4.4, 3.5, WIDTH - 9], "Table Grid"), document.styles["Key"]

    def add_row(texts: Sequence[str], is_heading: bool = False) -> None:
        cells = table.add_row().cells
        if len(texts) == 1:
            cells[0].merge(cells[-1])
        for cell, text in zip(cells, texts, strict=False):
            cell.paragraphs[0].style = style
            cell.paragraphs[0].add_run(text).bold = is_heading

    add_row(["No.", "Answer", "Also right", "What it practises"], is_heading=True)
    for index, (heading, rows) in enumerate(given.sections):
        if heading:
            add_row([f"{letter(index)}   {heading}"], is_heading=True)
        for row in rows:
            add_row([*row[:3], ": ".join(filter(None, (row.practises, row.reason)))])
