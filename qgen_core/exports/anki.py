"""An Anki deck with a cloze note for each gap, so that no card shows another's answer."""

import json
import sqlite3
import time
from contextlib import closing
from hashlib import sha256
from itertools import count

import genanki

from qgen_core.answers.questions import BLANK, Question, instructions, lines, questions_in
from qgen_core.exports import losses
from qgen_core.exports.archives import zipped
from qgen_core.exports.clips import clips
from qgen_core.exports.markup import credit_html, escape, line_html, listen_html
from qgen_core.exports.options import Options
from qgen_core.records import Quiz

_FRONT = """<p class="aside">{{Instructions}}</p>
<p>{{cloze:Text}}</p><p>{{Listen}}</p><p class="aside">{{Options}}</p>"""
_BACK = '<p>{{cloze:Text}}</p><p>{{Also right}}</p><p>{{Listen}}</p><p class="aside">{{Credit}}</p>'
_NOTE_TYPE = genanki.Model(
    1_718_204_963,  # arbitrary, but fixed: Anki recognises the note type by it
    "QGen gap-fill",
    fields=[{"name": name} for name in ("Text", "Instructions", "Options", "Listen", "Also right", "Credit")],
    templates=[{"name": "Gap", "qfmt": _FRONT, "afmt": _BACK}],
    css=".card { font: 22px/1.5 sans-serif; text-align: center } .cloze { font-weight: bold; color: #1a7fd4 }"
    " .aside { font-size: 15px; opacity: 0.75 }",
    model_type=genanki.Model.CLOZE,
)


def write(quiz: Quiz, options: Options) -> tuple[bytes, list[str]]:
    asked = lines(quiz)
    questions = questions_in(asked)
    sounds = clips(questions, options) if quiz.settings.purpose == "listening" else {}
    names = {key: f"qgen-{sha256(sound).hexdigest()[:16]}.mp3" for key, sound in sounds.items()}
    title = quiz.transcript.video.title.replace("::", ":").strip() or "Quiz"  # "::" would make a subdeck
    deck = genanki.Deck(int(sha256(title.encode()).hexdigest()[:10], 16), title)
    for line in asked:
        for place, question in enumerate(line.questions):
            fields = _fields(quiz, question, names.get(line.sentence.id, ""))
            deck.add_note(genanki.Note(_NOTE_TYPE, fields, guid=_guid(quiz, question, place)))
    files = {
        "collection.anki2": _database(deck),
        "media": json.dumps(dict(enumerate(names.values()))).encode(),
    }
    files |= {str(number): sound for number, sound in enumerate(sounds.values())}
    return zipped(files), [
        "Anki does not mark answers: students turn the card, see the right answers and mark themselves.",
        *losses.missing_options(quiz, questions),
        *losses.missing_sound(
            quiz, [question for question in questions if question.sentence.id not in sounds]
        ),
    ]


def _fields(quiz: Quiz, question: Question, sound_name: str) -> list[str]:
    others = ", ".join(question.other_answers)
    return [
        line_html(question.alone, _gap, _text),
        instructions(quiz),
        _text(" · ".join(question.options)),
        f"[sound:{sound_name}]" if sound_name else listen_html(quiz, question.sentence),
        _text(f"Also right: {others}") if others else "",
        credit_html(quiz.transcript.video, _text),
    ]


def _gap(question: Question) -> str:
    return "{{c1::" + _text(question.gap.answer) + "::" + BLANK + "}}"


def _text(text: str) -> str:
    return escape(text, also="{}:[")


def _guid(quiz: Quiz, question: Question, place: int) -> str:
    """The same for the same gap of the same video, so that importing again updates the note."""
    video, position = quiz.transcript.video, quiz.transcript.positions[question.sentence.id]
    return genanki.guid_for(
        video.url or video.title, quiz.settings.purpose, position, place, question.gap.answer
    )


def _database(deck: genanki.Deck) -> bytes:
    """Built in memory, because genanki's own writer leaves a temporary file behind."""
    now = time.time()  # Anki updates a note only from a newer one
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        return database.serialize()
