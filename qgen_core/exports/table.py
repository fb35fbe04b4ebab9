"""The gaps as a table, one row for each, for the spreadsheet formats."""

from qgen_core.answers.giveaways import HIDDEN
from qgen_core.exercise import BLANK, Exercise, GapItem, Part
from qgen_core.exports import losses
from qgen_core.exports.attribution import licence, listening_link, web_link
from qgen_core.records import Video, text_around

Row = dict[str, str | int | float | None]


def table(exercise: Exercise) -> tuple[list[Row], list[str]]:
    """The rows, and what they do not carry."""
    asked = [(part, item) for part in exercise.parts for item in part.items if item.kind == "gap"]
    items = [item for _, item in asked]
    return [_row(exercise, part, item) for part, item in asked], [
        *losses.missing_sound(exercise),
        *losses.about(
            (item for part, item in asked if _whole_prompt(item, part) != item.prompt),
            "the sentence shows a word that is also an answer. The other formats hide it; a table keeps it.",
        ),
        *losses.about(
            (item for item in items if "|" in "".join(item.accepted[1:] + item.options)),
            "an answer or option contains “|”, which also separates the items of a list.",
        ),
        *losses.about(
            (item for item in items if item.level is None),
            "not rated yet, so level and difficulty are empty.",
        ),
    ]


def _whole_prompt(item: GapItem, part: Part) -> str:
    """The sentence with only its gaps taken out, so that the row can be read back."""
    spans = [each.span for each in part.items if each.kind == "gap" and each.position == item.position]
    texts, cut = text_around(item.sentence.text, spans), spans.index(item.span) + 1
    return HIDDEN.join(texts[:cut]) + BLANK + HIDDEN.join(texts[cut:])


def _row(exercise: Exercise, part: Part, item: GapItem) -> Row:
    video, sentence = exercise.video, item.sentence
    address = listening_link(exercise, part, sentence) or web_link(video.url)
    return {
        "number": item.number,
        "question": _whole_prompt(item, part),
        "answer": item.answer,
        "also_accept": "|".join(item.accepted[1:]),
        "hint": item.hint,
        "options": "|".join(item.options),
        "level": item.level,
        "difficulty": item.difficulty,
        "start": sentence.start,
        "end": sentence.end,
        "sentence": sentence.text,
        "title": video.title,
        "url": address,
        "licence": _licence_cell(video, address),
        "practises": item.practises,
    }


def _licence_cell(video: Video, address: str) -> str:
    """The licence, with the parts of the credit that have no column."""
    author = f"; by {video.author}" if video.author else ""
    source = "" if web_link(video.url) in address else f"; from {video.url}"
    return licence(video) + author + source
