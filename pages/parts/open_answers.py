"""Asks the teacher about words that may fit a gap, yet would be marked wrong."""

from collections.abc import Sequence
from uuid import uuid4

import streamlit as st

from pages.parts.text import plain
from qgen_core.exercise import Exercise, GapItem
from qgen_core.records import Quiz
from qgen_core.services import Teacher
from qgen_core.wording import counted

_MOST_SHOWN = 5


def ask(teacher: Teacher, quiz: Quiz, versions: Sequence[Exercise]) -> None:
    waiting = {
        (item.number, word): (part.id, item)
        for version in versions
        for part in version.parts
        for item in part.items
        if item.kind == "gap"
        for word in item.open_answers
    }
    if not waiting:
        return
    with st.container(border=True):
        st.subheader("Would these be right too?", anchor=False)
        st.caption(f"{counted(len(waiting), 'word')} to decide. Until you accept one, it is marked wrong.")
        for number, word in sorted(waiting)[:_MOST_SHOWN]:
            _row(teacher, quiz, *waiting[number, word], word)


def _row(teacher: Teacher, quiz: Quiz, stage_id: str, item: GapItem, word: str) -> None:
    def decide(action: str) -> None:
        edit = {
            "key": uuid4().hex,
            "stage_id": stage_id,
            "action": action,
            "gap_id": item.gap_id,
            "answer": word,
        }
        for refusal in filter(None, teacher.quizzes.receive(quiz.id, edit)):
            st.error(plain(refusal), icon=":material/error:")

    with st.container(horizontal=True, vertical_alignment="center"):
        before, after = item.before, item.after
        tried = (
            f"{plain(before)}{' ' * before.endswith(' ')}:blue[{plain(word)}]{' ' * after.startswith(' ')}"
        )
        st.markdown(
            f"**{item.number}** {tried}{plain(after)} :gray[{plain(f'(key: {item.answer})')}]",
            width="stretch",
        )
        for label, action in (("Accept", "AcceptAnswer"), ("Doesn’t fit", "RuleOut")):
            key = f"{label}-{stage_id}-{item.gap_id}-{word}"
            st.button(label, key=key, on_click=decide, args=(action,))
