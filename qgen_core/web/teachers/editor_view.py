"""A quiz as the editor's scripts read it."""

from dataclasses import replace
from typing import Any

from qgen_core.answers.accepted import comparable
from qgen_core.answers.closure import LETTERS_MARK, close
from qgen_core.captions.proofreading import slips
from qgen_core.difficulty.rating import rate
from qgen_core.exercise import GapItem, gap_items
from qgen_core.records import Gap, Quiz, Sentence, Video
from qgen_core.services.editing import Standing
from qgen_core.services.staging import open_stage_id
from qgen_core.store.history import Patch
from qgen_core.web import playback

Json = dict[str, Any]


def page_version(quiz: Quiz) -> str:
    """Stands for what the page shows around the editor, which an undo or another tab can change."""
    return str(hash((quiz.settings, quiz.transcript.video, open_stage_id(quiz))))


def view(standing: Standing, known_text: str | None) -> Json:
    """The text is left out if the editor has this version of it."""
    quiz = standing.quiz
    text_version, items = str(hash(quiz.transcript)), {item.gap_id: item for item in gap_items(quiz)}
    return {
        "revision": quiz.revision,
        "stage_id": open_stage_id(quiz),
        "described": all(gap.description for gap in quiz.gaps),
        "gaps": [_gap(gap) | _as_asked(quiz, gap, items[gap.id]) for gap in quiz.gaps],
        "unanchored": list(map(_gap, quiz.unanchored)),
        "approved_words": quiz.approved_words,
        **{direction: list(map(vars, steps)) for direction, steps in standing.steps.items()},
        "patches": {at: _patch(patch, quiz.transcript.video) for at, patch in standing.patches.items()},
        "page_version": page_version(quiz),
        "text_version": text_version,
        "text": None if known_text == text_version else _text(quiz),
    }


def _text(quiz: Quiz) -> Json:
    sentences = quiz.transcript.sentences
    return {
        "sentences": [_sentence(sentence, quiz.transcript.video) for sentence in sentences],
        "slips": [{"sentence_id": s.id, **slip._asdict()} for s in sentences for slip in slips(s.text)],
    }


def _sentence(sentence: Sentence, video: Video) -> Json:
    return {**playback.clip(video, sentence), "text": sentence.text}


def _gap(gap: Gap) -> Json:
    return {
        "id": gap.id,
        "sentence_id": gap.sentence_id,
        "start": gap.start,
        "end": gap.end,
        "answer": gap.answer,
        "state": gap.state,
        "also_accept": gap.also_accept,
        "ruled_out": gap.ruled_out,
        "own_hint": gap.own_hint,
        "options": gap.own_distractors or gap.distractors,
        "teacher_level": gap.teacher_level,
    }


def _as_asked(quiz: Quiz, gap: Gap, item: GapItem) -> Json:
    """`hinted` are the answers that may fit, and that only a hint of letters rules out."""
    rating, hinted = rate(quiz, gap), []
    if item.hint.endswith(LETTERS_MARK):
        bare = close(replace(gap, own_hint=""), item.sentence.text, quiz.settings, item.options)
        hinted = [word for word in bare.open_answers if word not in item.open_answers]
    own = set(map(comparable, gap.also_accept))
    return {
        "band": rating and rating.band,
        "band_reasons": rating.reasons if rating else (),
        "practises": item.practises,
        "reason": item.reason,
        "hint": item.hint,
        "keyed": [word for word in item.other_answers if comparable(word) not in own],
        "open": item.open_answers,
        "hinted": hinted,
    }


def _patch(patch: Patch, video: Video) -> Json:
    """What a step changes of all that the editor shows, so that Undo need not wait for the server."""
    shown: Json = {"sentence": {}, "gap": {}, "unanchored": {}}
    for name, part in patch.items():
        kind, _, id = name.partition(":")
        if kind in ("order", "approved_words"):
            shown[kind] = part or ()
        elif kind in shown:
            shown[kind][id] = part and (_sentence(part, video) if kind == "sentence" else _gap(part))
    return shown
