"""QTI 1.2 as Canvas reads it: a question with blanks or drop-downs for each task, or an essay."""

import re
from hashlib import sha256

from qgen_core.exercise import Exercise, Item, Line, items_in
from qgen_core.exports import losses
from qgen_core.exports.archives import zipped
from qgen_core.exports.markup import escape, question_html, render, typed_answers
from qgen_core.exports.setup import ExportSetup


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    questions = [
        (items_in(lines), question_html(exercise, part, lines, _gap, _text))
        for part in exercise.parts
        for task in part.tasks
        for lines in _of_one_kind(task)
    ]
    # Canvas overwrites what it has already imported under the same identifier.
    content = [(stem, [(item.accepted, item.options) for item in items]) for items, stem in questions]
    ident = "q" + sha256(repr(content).encode()).hexdigest()[:32]
    assessment = render(
        "qti.xml", ident=ident, title=exercise.title[:200], questions=questions, typed_answers=typed_answers
    )
    files = {"imsmanifest.xml": render("imsmanifest.xml", ident=ident), f"{ident}/{ident}.xml": assessment}
    return zipped(files), losses.missing_sound(exercise)


def _of_one_kind(task: list[Line]) -> list[list[Line]]:
    """A Canvas question cannot mix typed gaps with drop-downs, so such a sentence is asked once per gap."""
    is_mixed = len({bool(item.options) for item in items_in(task)}) > 1
    return [[Line.of(item, item.sentence)] for item in items_in(task)] if is_mixed else [task]


def _gap(item: Item) -> str:
    return f"[b{item.number}]" if item.accepted else ""


def _text(text: str) -> str:
    """An invisible joiner stops Canvas from taking a bracketed word for a blank."""
    return re.sub(r"\[(?=[\w.-]+\])", "[&#8288;", escape(text))
