"""The quiz as a table, one row per gap, for the spreadsheet formats."""

from qgen_core.answers.giveaways import HIDDEN
from qgen_core.answers.questions import BLANK, Line, Question, lines
from qgen_core.difficulty.rating import rate
from qgen_core.exports import losses
from qgen_core.exports.attribution import licence, listening_link, web_link
from qgen_core.records import Quiz, Video, text_around

Row = dict[str, str | int | float | None]


def table(quiz: Quiz) -> tuple[list[Row], list[str]]:
    """The rows, and what they do not carry."""
    asked = [(question, _whole_prompt(question, line)) for line in lines(quiz) for question in line.questions]
    questions = [question for question, _ in asked]
    return [_row(quiz, question, prompt) for question, prompt in asked], [
        *losses.missing_options(quiz, questions),
        *losses.missing_sound(quiz, questions),
        *losses.about(
            (question for question, prompt in asked if prompt != question.prompt),
            "the sentence shows a word that is also an answer. The other formats hide it; a table keeps it.",
        ),
        *losses.about(
            (question for question in questions if "|" in "".join(question.accepted[1:] + question.options)),
            "an answer or option contains “|”, which also separates the items of a list.",
        ),
        *losses.about(
            (question for question in questions if rate(quiz, question.gap) is None),
            "not rated yet, so level and difficulty are empty.",
        ),
    ]


def _whole_prompt(question: Question, line: Line) -> str:
    """The sentence with only its gaps taken out, so that the row can be read back."""
    spans = [each.gap.span for each in line.questions]
    texts, cut = text_around(line.sentence.text, spans), spans.index(question.gap.span) + 1
    return HIDDEN.join(texts[:cut]) + BLANK + HIDDEN.join(texts[cut:])


def _row(quiz: Quiz, question: Question, prompt: str) -> Row:
    video, sentence = quiz.transcript.video, question.sentence
    rating = rate(quiz, question.gap)
    address = listening_link(quiz, sentence) or web_link(video.url)
    return {
        "number": question.number,
        "question": prompt,
        "answer": question.gap.answer,
        "also_accept": "|".join(question.accepted[1:]),
        "hint": question.hint,
        "options": "|".join(question.options),
        "level": rating.band if rating else None,
        "difficulty": float(rating.level) if rating else None,
        "start": sentence.start,
        "end": sentence.end,
        "sentence": sentence.text,
        "title": video.title,
        "url": address,
        "licence": _licence_cell(video, address),
    }


def _licence_cell(video: Video, address: str) -> str:
    """The licence, with the parts of the credit that have no column."""
    author = f"; by {video.author}" if video.author else ""
    source = "" if web_link(video.url) in address else f"; from {video.url}"
    return licence(video) + author + source
