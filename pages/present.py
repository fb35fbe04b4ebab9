"""The quiz or the whole lesson on the projector, one task at a time."""

import streamlit as st

from pages.parts import addresses, hands
from pages.parts.components import component
from pages.parts.session import finished_quiz, signed_in_teacher, stop_without_gaps
from qgen_core.exercise import Exercise, Item, Part, freeze, items_in
from qgen_core.exports import credit
from qgen_core.exports.attribution import web_link
from qgen_core.records import Quiz
from qgen_core.web import playback


def slides(exercise: Exercise, part: Part, viewing: dict[str, object]) -> list[dict[str, object]]:
    """Two gaps of a sentence get a slide each; words to match and sentences to order share one."""
    found = []
    for task in part.tasks:
        items, sentence = items_in(task), task[0].sentence
        clip = playback.clip(exercise.video, sentence) if sentence else None
        for shown in [items] if len(task) > 1 else [[item] for item in items]:
            found.append(
                {
                    "part": part.id,
                    "kind": part.kind,
                    "heading": part.heading,
                    "instructions": part.instructions,
                    "rule": part.rule,
                    "needs_sound": part.listen or part.kind == "story",
                    "rows": list(map(row, shown)),
                    "options": () if part.kind == "story" else shown[0].options,
                    "lettered": shown[0].lettered,
                    "clip": viewing if part.kind == "story" else clip,
                }
            )
    return found


def row(item: Item) -> dict[str, object]:
    fields = ("number", "before", "after", "hint", "answer", "other_answers", "reason")
    return {name: getattr(item, name) for name in (*fields, "right_options", "right_letters")}


def whole_viewing(quiz: Quiz, exercise: Exercise) -> dict[str, object]:
    """The video, or the lesson's stretch of it, as one clip."""
    last_end = max(sentence.end or 0 for sentence in quiz.transcript.sentences)
    start, end = exercise.stretch or (0, last_end)
    return {
        "id": "viewing",
        "start": start if end else None,
        "end": end,
        "link": web_link(exercise.video.url),
    }


teacher = signed_in_teacher()
quiz = finished_quiz(teacher)
exercise = freeze(quiz, extent="questions")
stop_without_gaps(exercise)
viewing = whole_viewing(quiz, exercise)
data: dict[str, object] = {
    "quiz": quiz.id,
    "title": exercise.title,
    "credit": credit(exercise.shown),
    "media": addresses.media(teacher, quiz),
    "viewing": viewing,
    "slides": [slide for part in exercise.parts for slide in slides(exercise, part, viewing)],
}
key, presenter = f"presenter-{quiz.id}", st.container()
data["hands"] = hands.choose_class(teacher, quiz.id)
with presenter:
    component("presenter")(key=key, data=data, on_hands_change=lambda: hands.save(teacher, quiz.id, key))
