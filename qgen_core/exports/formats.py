"""The formats, as a teacher meets them."""

from dataclasses import dataclass

from qgen_core.exercise import Version

_OFFICE = "application/vnd.openxmlformats-officedocument"
_WORKBOOK = f"{_OFFICE}.spreadsheetml.sheet"
_ALL_BUT_GAPS = ("wrong_word", "match", "order", "choice", "open")


@dataclass(frozen=True)
class Format:
    """It cannot carry the kinds of item that it `leaves_out`. One that `prints` takes every version."""

    label: str
    extension: str
    mime: str
    how_to_import: str
    leaves_out: tuple[str, ...] = ()
    prints: bool = False
    only_version: Version | None = None


FORMATS = {
    "csv": Format(
        "CSV table",
        "csv",
        "text/csv",
        "Open it in any spreadsheet program; if it all lands in one column, use the Excel workbook.",
        _ALL_BUT_GAPS,
    ),
    "xlsx": Format(
        "Excel workbook", "xlsx", _WORKBOOK, "Open it in Excel, LibreOffice or Google Sheets.", _ALL_BUT_GAPS
    ),
    "pdf": Format(
        "PDF worksheet",
        "pdf",
        "application/pdf",
        "Ready to print; the answer key starts on a page of its own.",
        prints=True,
    ),
    "docx": Format(
        "Word worksheet",
        "docx",
        f"{_OFFICE}.wordprocessingml.document",
        "Open it in Word or LibreOffice and print it; the answer key starts on a page of its own.",
        prints=True,
    ),
    "html": Format(
        "Practice page",
        "html",
        "text/html",
        "Put the file on your class site or learning platform; students open it in a browser, with no login.",
    ),
    "moodle": Format(
        "Moodle XML",
        "xml",
        "application/xml",
        "In Moodle, open Question bank > Import, choose “Moodle XML format” and upload the file.",
    ),
    "h5p": Format(
        "H5P",
        "h5p",
        "application/zip",
        "Choose Upload in the H5P editor of a site that has Fill in the Blanks 1.14 "
        "(and Interactive Video 1.28, for a listening quiz with a link).",
        ("match", "open"),
    ),
    "qti": Format(
        "Canvas (QTI 1.2)",
        "zip",
        "application/zip",
        "In Canvas, open Settings > Import Course Content, choose “QTI .zip file” and upload the file.",
    ),
    "anki": Format(
        "Anki deck",
        "apkg",
        "application/octet-stream",
        "In Anki, choose File > Import and pick the file.",
        ("order", "open"),
    ),
    "kahoot": Format(
        "Kahoot",
        "xlsx",
        _WORKBOOK,
        "In Kahoot’s editor, choose Add question > Import spreadsheet. Every gap becomes multiple choice.",
        ("wrong_word", "order", "open"),
        only_version="support",
    ),
    "quizlet": Format(
        "Quizlet",
        "txt",
        "text/plain",
        "Open the file and copy all of it. In Quizlet, create a set, choose Import and paste.",
        ("wrong_word", "order", "open"),
    ),
}
