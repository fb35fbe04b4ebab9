"""An Anki deck with a cloze note for each gap, so that no card shows another's answer."""

import json
import sqlite3
import time
from contextlib import closing
from hashlib import sha256
from itertools import count

import genanki

from qgen_core.exercise import BLANK, Exercise, GapItem, Item, Line, Part
from qgen_core.exercise.frozen import AnyItem
from qgen_core.exercise.kinds.wrong_word import WrongWordItem
from qgen_core.exports import losses
from qgen_core.exports.archives import zipped
from qgen_core.exports.clips import clips
from qgen_core.exports.markup import credit_html, escape, line_html, listen_html
from qgen_core.exports.setup import ExportSetup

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


def write(exercise: Exercise, setup: ExportSetup) -> tuple[bytes, list[str]]:
    heard = (line.sentence for part in exercise.parts for line in part.lines if part.listen and line.sentence)
    sounds = clips(heard, setup.recording)
    names = {key: f"qgen-{sha256(sound).hexdigest()[:16]}.mp3" for key, sound in sounds.items()}
    title = exercise.title.replace("::", ":").strip() or "Quiz"  # "::" would make a subdeck
    deck = genanki.Deck(int(sha256(title.encode()).hexdigest()[:10], 16), title)
    for part in exercise.parts:
        for line in part.lines:
            sound_name = names.get(line.sentence.id, "") if line.sentence and part.listen else ""
            for place, item in enumerate(line.items):
                fields = _fields(exercise, part, item, sound_name, setup)
                deck.add_note(genanki.Note(_NOTE_TYPE, fields, guid=_guid(exercise, part, item, place)))
    files = {
        "collection.anki2": _database(deck),
        "media": json.dumps(dict(enumerate(names.values()))).encode(),
    }
    files |= {str(number): sound for number, sound in enumerate(sounds.values())}
    return zipped(files), [
        "Anki does not mark answers: students turn the card, see the right answers and mark themselves.",
        *losses.missing_sound(exercise, sounds),
    ]


def _fields(exercise: Exercise, part: Part, item: AnyItem, sound_name: str, setup: ExportSetup) -> list[str]:
    is_word = item.kind == "match"
    meaning = setup.meanings.get(item.gap_id, "") if isinstance(item, GapItem | WrongWordItem) else ""
    others = ", ".join(item.other_answers)
    notes = [others and f"Also right: {others}", meaning and f"Meaning: {meaning}", item.reason]
    return [
        line_html(Line.of(item), _gap, _text),
        _text("What does it mean?" if is_word else part.instructions),
        "" if is_word else _text(" · ".join(item.options)),
        f"[sound:{sound_name}]" if sound_name else listen_html(exercise, part, item.sentence),
        "<br>".join(map(_text, filter(None, notes))),
        credit_html(exercise, _text),
    ]


def _gap(item: Item) -> str:
    return "{{c1::" + _text(item.answer) + "::" + BLANK + "}}"


def _text(text: str) -> str:
    return escape(text, also="{}:[")


def _guid(exercise: Exercise, part: Part, item: AnyItem, place: int) -> str:
    """The same for the same gap of the same video, so that importing again updates the note."""
    source = exercise.video.url or exercise.video.title
    if item.kind == "gap":
        return genanki.guid_for(source, part.purpose, item.position, place, item.answer)
    return genanki.guid_for(source, item.kind, item.before)


def _database(deck: genanki.Deck) -> bytes:
    """Built in memory, because genanki's own writer leaves a temporary file behind."""
    now = time.time()  # Anki updates a note only from a newer one
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
        database.commit()
        return database.serialize()
