"""Moodle XML: a cloze question for each sentence."""

import re
from functools import partial

from qgen_core.answers.questions import Question, lines, questions_in
from qgen_core.exports import losses
from qgen_core.exports.markup import as_entities, escape, question_html, render
from qgen_core.exports.options import Options
from qgen_core.records import Quiz


def write(quiz: Quiz, options: Options) -> tuple[bytes, list[str]]:
    asked = lines(quiz)
    questions = questions_in(asked)
    width = max(len(answer) for question in questions for answer in question.accepted)
    texts = [
        question_html(quiz, line, partial(_gap, width=width), partial(escape, also="{")) for line in asked
    ]
    # Moodle keeps 255 characters of a name, and reads a single "/" as a subcategory.
    title = quiz.transcript.video.title[:100]
    data = render(
        "moodle.xml",
        category=title.replace("/", "//"),
        title=title,
        questions=zip(asked, texts, strict=True),
    )
    return data, losses.missing_options(quiz, questions) + losses.missing_sound(quiz, questions)


def _gap(question: Question, width: int) -> str:
    if question.options:
        # Moodle shows a choice as HTML, but compares a typed answer as plain text.
        choices = (
            "=" * (each == question.right_option) + _encoded(escape(each)) for each in question.options
        )
        return f"{{1:MULTICHOICE:{'~'.join(choices)}}}"
    answers = ("=" + _encoded(answer).replace("*", r"\*") for answer in question.accepted)
    # Moodle sizes a box by its longest answer, so a wrong one gives all the boxes one width.
    return f"{{1:SHORTANSWER:{'~'.join(answers)}~{'_' * width}}}"


def _encoded(answer: str) -> str:
    """Moodle splits a gap, decodes its entities, then takes one backslash from before "}" and "#"."""
    return as_entities(re.sub(r"\\(?=[}#])", r"\\\\", answer), "&~#{}\\<>=%")
