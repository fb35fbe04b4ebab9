"""A quiz as a file for the classroom. Each format is a module of the same name, with a `write` function."""

import re
from dataclasses import dataclass, is_dataclass, replace
from importlib import import_module
from typing import Any

from pathvalidate import sanitize_filename

from qgen_core.errors import QGenError
from qgen_core.exports.attribution import credit
from qgen_core.exports.formulas import unguard
from qgen_core.exports.options import Options
from qgen_core.records import Quiz

__all__ = ["FORMATS", "Export", "Format", "Options", "credit", "export", "unguard"]

_OFFICE = "application/vnd.openxmlformats-officedocument"
# XML forbids most of these, and a line break inside a gap breaks the cloze formats.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Format:
    label: str
    extension: str
    mime: str
    how_to_import: str


@dataclass(frozen=True)
class Export:
    """`losses` tells the teacher, a sentence each, what the file does not carry."""

    data: bytes
    file_name: str
    mime: str
    losses: tuple[str, ...]


FORMATS = {
    "csv": Format(
        "CSV table",
        "csv",
        "text/csv",
        "Open it in any spreadsheet program; if it all lands in one column, use the Excel workbook.",
    ),
    "xlsx": Format(
        "Excel workbook",
        "xlsx",
        f"{_OFFICE}.spreadsheetml.sheet",
        "Open it in Excel, LibreOffice or Google Sheets.",
    ),
    "docx": Format(
        "Word worksheet",
        "docx",
        f"{_OFFICE}.wordprocessingml.document",
        "Open it in Word or LibreOffice and print it; the answer key starts on a page of its own.",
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
    ),
    "qti": Format(
        "Canvas (QTI 1.2)",
        "zip",
        "application/zip",
        "In Canvas, open Settings > Import Course Content, choose “QTI .zip file” and upload the file.",
    ),
    "anki": Format(
        "Anki deck", "apkg", "application/octet-stream", "In Anki, choose File > Import and pick the file."
    ),
}


def export(quiz: Quiz, format: str, options: Options | None = None) -> Export:
    if format not in FORMATS:
        raise QGenError(f"There is no format called “{format}”. Choose one of: {', '.join(FORMATS)}.")
    if not quiz.gaps:
        raise QGenError("This quiz has no gaps, so there is nothing to export. Add a gap first.")
    quiz = _printable(quiz)
    # Imported only now, because the libraries behind the formats are slow to load.
    data, losses = import_module(f"{__name__}.{format}").write(quiz, options or Options())
    if quiz.unanchored:
        words = ", ".join(f"“{gap.answer}”" for gap in quiz.unanchored)
        losses.append(f"Left out, because their captions were changed: {words}. Place these gaps again.")
    return Export(data, _file_name(quiz, FORMATS[format]), FORMATS[format].mime, tuple(losses))


def _file_name(quiz: Quiz, format: Format) -> str:
    words = re.findall(r"\w+", re.sub("['’]", "", quiz.transcript.video.title))
    stem = sanitize_filename("-".join(words)[:60].strip("-"), max_len=200)
    return f"{stem or 'quiz'}.{format.extension}"


def _printable(value: Any) -> Any:
    """A record with a space for each control character in it, so that gaps keep their places."""
    if isinstance(value, str):
        return _UNPRINTABLE.sub(" ", value)
    if isinstance(value, tuple) and value and not isinstance(value[0], float):
        return tuple(map(_printable, value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{name: _printable(getattr(value, name)) for name in value.__dataclass_fields__}
        )
    return value
