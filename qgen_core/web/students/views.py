"""What a student's page is sent. Each field is named here, so that no answer travels by accident."""

from qgen_core.exercise import Item, Line, Part
from qgen_core.exports import credit
from qgen_core.services.classes.visits import Door, Home
from qgen_core.services.classes.work import Work
from qgen_core.sources.limits import MAX_RECORDING_SECONDS
from qgen_core.web import playback


def screen(seen: Door | Home | Work, sound_address: str) -> dict[str, object]:
    match seen:
        case Door():
            names = [{"id": each.id, "name": each.nickname, "free": free} for each, free in seen.names]
            return {"screen": "door", "title": seen.title, "names": names, "self_join": seen.self_join}
        case Home():
            tasks = [{"id": each.id, "title": title, "done": done} for each, title, done in seen.tasks]
            return {"screen": "home", "name": seen.student.nickname, "tasks": tasks, "words": seen.word_count}
    exercise = seen.exercise
    return {
        "screen": "work",
        "student": seen.student.id,
        "name": seen.student.nickname,
        "title": exercise.title,
        "credit": credit(exercise.shown) if exercise.video.licence.kind != "unknown" else "",
        "mode": seen.mode,
        "media": playback.media(exercise.video, sound_address) if seen.may_listen else {},
        "stretch": exercise.stretch or (0, MAX_RECORDING_SECONDS),
        "parts": [_part(part, seen) for part in exercise.parts],
        **progress(seen),
    }


def progress(work: Work) -> dict[str, object]:
    marks = {work.ids[number]: vars(feedback) for number, feedback in work.feedback.items()}
    return {"marks": marks, "handed_in": work.handed_in, "closed": work.closed}


def _part(part: Part, work: Work) -> dict[str, object]:
    return {
        "heading": part.heading,
        "instructions": part.instructions,
        "rule": part.rule,
        "bank": part.bank,
        "listen": part.listen,
        "watch": part.kind == "story",
        "passages": [[_line(line, work) for line in passage] for passage in part.passages],
    }


def _line(line: Line, work: Work) -> dict[str, object]:
    sentence = line.sentence if line.items and work.may_listen else None
    return {
        "pieces": [piece if isinstance(piece, str) else _item(piece, work) for piece in line.pieces],
        "clip": sentence and playback.clip(work.exercise.shown, sentence),
    }


def _item(item: Item, work: Work) -> dict[str, object]:
    shown = {"number": item.number, "hint": item.hint, "options": item.options}
    return {"id": work.ids[item.number], "open": not item.accepted, **shown}
