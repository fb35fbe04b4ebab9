"""Asks the teacher about words that may fit a gap, yet would be marked wrong."""

from collections.abc import Sequence

import streamlit as st

from pages.parts.text import plain, problems_shown
from qgen_core.exercise import Exercise, GapItem
from qgen_core.records import Quiz
from qgen_core.services import Teacher, edits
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
    def decide(action: edits.Action) -> None:
        with problems_shown():
            teacher.quizzes.edit(quiz.id, edits.OpenStage(stage_id))
            teacher.quizzes.edit(quiz.id, action)

    with st.container(horizontal=True, vertical_alignment="center"):
        before, after = item.before, item.after
        tried = (
            f"{plain(before)}{' ' * before.endswith(' ')}:blue[{plain(word)}]{' ' * after.startswith(' ')}"
        )
        st.markdown(
            f"**{item.number}** {tried}{plain(after)} :gray[{plain(f'(key: {item.answer})')}]",
            width="stretch",
        )
        for label, action in (("Accept", edits.AcceptAnswer), ("Doesn’t fit", edits.RuleOut)):
            key = f"{label}-{stage_id}-{item.gap_id}-{word}"
            st.button(label, key=key, on_click=decide, args=(action(item.gap_id, word),))
