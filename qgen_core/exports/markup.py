"""The HTML that several formats share, and the templates."""

from collections.abc import Callable
from html import escape as escape_html

from jinja2 import Environment, PackageLoader, StrictUndefined

from qgen_core.answers.questions import Line, Question, instructions
from qgen_core.exports.attribution import credit, listening_link, web_link
from qgen_core.records import Quiz, Sentence, Video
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
    return f'<a href="{target}" target="_blank" rel="noopener">{label}</a>'


def credit_html(video: Video, as_html: Callable[[str], str] = escape) -> str:
    text = as_html(credit(video))
    return f"{text} {link(video.url, 'Source')}" if web_link(video.url) else text


def listen_html(quiz: Quiz, sentence: Sentence) -> str:
    address = listening_link(quiz, sentence)
    label = "Listen" if sentence.start is None else f"Listen from {clock(sentence.start)}"
    return link(address, label) if address else ""


def line_html(line: Line, gap_html: Callable[[Question], str], as_html: Callable[[str], str] = escape) -> str:
    """The sentence, with each gap in the importer's own syntax and followed by its hint."""
    return "".join(
        as_html(part) if isinstance(part, str) else gap_html(part) + as_html(part.bracketed_hint)
        for part in line.parts
    )


def question_html(
    quiz: Quiz, line: Line, gap_html: Callable[[Question], str], as_html: Callable[[str], str]
) -> str:
    """A question that stands alone, as it must in a question bank."""
    paragraphs = [
        f"<em>{instructions(quiz)}</em>",
        listen_html(quiz, line.sentence),
        line_html(line, gap_html, as_html),
        f"<small>{credit_html(quiz.transcript.video, as_html)}</small>",
    ]
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs if paragraph)
