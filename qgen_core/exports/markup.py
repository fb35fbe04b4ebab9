"""The HTML that several formats share, and the templates."""

from collections.abc import Callable
from dataclasses import replace
from html import escape as escape_html

from jinja2 import Environment, PackageLoader, StrictUndefined

from qgen_core.exercise import Exercise, Item, Line, Part
from qgen_core.exports.attribution import credit, listening_link, web_link
from qgen_core.records import Sentence
from qgen_core.wording import clock

_TEMPLATES = Environment(
    loader=PackageLoader("qgen_core.exports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(template).render(values).encode()


def escape(text: str, also: str = "") -> str:
    """Text as HTML. `also` names the characters that mean something to the importer."""
    return as_entities(escape_html(text, quote=False), also)


def as_entities(text: str, characters: str) -> str:
    return text.translate({ord(character): f"&#{ord(character)};" for character in characters})


def link(address: str, label: str) -> str:
    """A link around `label`, which is HTML already."""
    # No importer may read a gap, or a sound, into the address.
    target = escape_html(address).translate({ord(mark): f"%{ord(mark):02X}" for mark in "{}"})
    # The classes stop Moodle and Canvas from turning the link into a player, with the video's own captions.
    classes = "nomediaplugin inline_disabled"
    return f'<a href="{target}" class="{classes}" target="_blank" rel="noopener">{label}</a>'


def credit_html(exercise: Exercise, as_html: Callable[[str], str] = escape) -> str:
    """The address is only in the link: a platform would make a player of one in the text."""
    text = as_html(credit(replace(exercise.shown, url="")))
    return f"{text} {link(exercise.video.url, 'Source')}" if web_link(exercise.video.url) else text


def listen_html(exercise: Exercise, part: Part, sentence: Sentence | None) -> str:
    address = listening_link(exercise, part, sentence)
    label = f"Listen from {clock(sentence.start)}" if sentence and sentence.start is not None else "Listen"
    return link(address, label) if address else ""


def line_html(line: Line, gap_html: Callable[[Item], str], as_html: Callable[[str], str] = escape) -> str:
    """The sentence, with each gap in the importer's own syntax and followed by its hint."""
    return "".join(
        as_html(piece) if isinstance(piece, str) else gap_html(piece) + as_html(piece.bracketed_hint)
        for piece in line.pieces
    )


def question_html(
    exercise: Exercise,
    part: Part,
    task: list[Line],
    gap_html: Callable[[Item], str],
    as_html: Callable[[str], str],
) -> str:
    """A question that stands alone, as it must in a question bank."""
    paragraphs = [
        as_html(part.rule),
        f"<em>{as_html(part.instructions)}</em>",
        listen_html(exercise, part, task[0].sentence),
        *(line_html(line, gap_html, as_html) for line in task),
        f"<small>{credit_html(exercise, as_html)}</small>",
    ]
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph)


def typed_answers(item: Item) -> list[str]:
    """For a platform that matches letter for letter: each answer, then each with the mark that follows it."""
    mark = item.after[:1] if item.after[:1] in ".,;!?" else ""
    marked = (answer + mark for answer in item.accepted if not answer.endswith(mark))
    return list(dict.fromkeys([*item.accepted, *marked]))
