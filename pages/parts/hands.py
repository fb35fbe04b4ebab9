"""The presenter's count of hands, which goes into a class's results."""

from typing import Any

import streamlit as st

from pages.parts.text import plain, problems_shown
from qgen_core.classes.records import Count
from qgen_core.services import Teacher


def choose_class(teacher: Teacher, quiz_id: str) -> dict[str, object] | None:
    """What the presenter needs to count, if the teacher wants to."""
    names = {each.id: each.name for each in teacher.classes.all()}
    if not names:
        return None
    class_id = st.pills(
        "Count hands for",
        names,
        format_func=lambda id: plain(names[id]),
        key="hands_class",
        persist_state="session",
    )
    if class_id not in names:
        return None
    given = teacher.assignments.as_it_is_now(quiz_id, class_id)
    counts = {
        number: (count.right, count.attempts) for number, count in (given.hands if given else {}).items()
    }
    return {"class": class_id, "size": len(teacher.classes.students(class_id)), "counts": counts}


def save(teacher: Teacher, quiz_id: str, component_key: str) -> None:
    sent: dict[str, Any] = st.session_state[component_key].get("hands") or {}
    counts = {int(number): Count(*count) for number, count in sent.get("counts", {}).items()}
    if counts:
        with problems_shown():
            given = teacher.assignments.as_it_is_now(quiz_id, sent["class"])
            given = given or teacher.assignments.give(quiz_id, sent["class"], "test", closed=True)
            teacher.assignments.count_hands(given.id, counts)
