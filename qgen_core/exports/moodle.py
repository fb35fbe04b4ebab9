"""Moodle XML: a cloze question for each task, and an essay for an open question."""

import re
from functools import partial

from qgen_core.exercise import Exercise, Item, items_in
from qgen_core.exports import losses
from qgen_core.exports.markup import escape, question_html, render, typed_answers
from qgen_core.exports.setup import ExportSetup

# Moodle splits a gap at "~", "#" and "}", unless "\" or "&" comes before. It then decodes entities, and takes
# the backslash from "\}" and "\#". A revision splits at the "#" of a decimal entity, so few are used.
_IN_A_GAP = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "#": r"\#", "}": r"\}", "~": "&#126;", "\\": "&#92;"}
)


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    typed = (answer for item in exercise.items if not item.options for answer in typed_answers(item))
    gap_html, as_html = partial(_gap, width=max(map(len, typed), default=0)), partial(escape, also="{")
    questions = [
        (items_in(task)[0], question_html(exercise, part, task, gap_html, as_html))
        for part in exercise.parts
        for task in part.tasks
    ]
    # Moodle keeps 255 characters of a name, and reads a single "/" as a subcategory.
    title = exercise.video.title[:100]
    category = " ".join(filter(None, (title.replace("/", "//"), exercise.version)))
    return render("moodle.xml", category=category, title=title, questions=questions), losses.missing_sound(
        exercise
    )


def _gap(item: Item, width: int) -> str:
    if item.options:
        # Moodle shows a choice as HTML, but compares a typed answer as plain text.
        choices = (_mark(option, item) + _encoded(escape(option)) for option in item.options)
        return f"{{1:MULTICHOICE:{'~'.join(choices)}}}"
    answers = ["=" + _encoded(answer).replace("*", r"\*") for answer in typed_answers(item)]
    # Moodle sizes a box by its longest answer, so a wrong one gives all the boxes one width.
    return f"{{1:SHORTANSWER:{'~'.join(answers)}~{'_' * width}}}" if answers else ""


def _mark(option: str, item: Item) -> str:
    """A wrong option needs no mark, unless it starts like one."""
    return "=" if option in item.right_options else "%0%" * option.startswith(("=", "%"))


def _encoded(answer: str) -> str:
    return re.sub("&amp;$", "&#38;", answer.translate(_IN_A_GAP))
