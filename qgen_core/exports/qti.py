"""QTI 1.2 as Canvas reads it: a question with blanks or drop-downs for each sentence."""

import re
from hashlib import sha256

from qgen_core.answers.questions import Line, Question, lines, questions_in
from qgen_core.exports import losses
from qgen_core.exports.archives import zipped
from qgen_core.exports.markup import escape, question_html, render
from qgen_core.exports.options import Options
from qgen_core.records import Quiz


def write(quiz: Quiz, options: Options) -> tuple[bytes, list[str]]:
    asked = [part for line in lines(quiz) for part in _of_one_kind(line)]
    stems = [question_html(quiz, line, _gap, _text) for line in asked]
    questions = questions_in(asked)
    # Canvas overwrites what it has already imported under the same identifier.
    ident = (
        "q" + sha256(repr((stems, [(q.accepted, q.options) for q in questions])).encode()).hexdigest()[:32]
    )
    title = quiz.transcript.video.title[:200]
    files = {
        "imsmanifest.xml": render("imsmanifest.xml", ident=ident),
        f"{ident}/{ident}.xml": render(
            "qti.xml", ident=ident, title=title, items=zip(asked, stems, strict=True)
        ),
    }
    return zipped(files), losses.missing_options(quiz, questions) + losses.missing_sound(quiz, questions)


def _of_one_kind(line: Line) -> list[Line]:
    """A Canvas question cannot mix typed gaps with drop-downs, so such a sentence is asked once per gap."""
    is_mixed = len({bool(question.options) for question in line.questions}) > 1
    return [question.alone for question in line.questions] if is_mixed else [line]


def _gap(question: Question) -> str:
    return f"[b{question.number}]"


def _text(text: str) -> str:
    """An invisible joiner stops Canvas from taking a bracketed word for a blank."""
    return re.sub(r"\[(?=[\w.-]+\])", "[&#8288;", escape(text))
