"""In Review: what was guessed in reading the source, and what was left out, which a click puts back."""

from collections import defaultdict

import streamlit as st

from pages.parts.text import plain, problems_shown
from qgen_core.captions.omissions import KIND_NAMES, summary
from qgen_core.records import Omission, Quiz
from qgen_core.services import Teacher, edits
from qgen_core.services.sources import warnings_about
from qgen_core.wording import clock

_ROWS_AT_ONCE = 20
_ROWS_WITHOUT_SCROLLING = 4


def show(teacher: Teacher, quiz: Quiz) -> Quiz:
    """The quiz, with whatever the last click put back."""
    with st.container():
        if wanted := st.session_state.pop("put_back", None):
            with problems_shown():
                quiz = teacher.quizzes.edit(quiz.id, edits.PutBack(wanted))
        for warning in warnings_about(quiz.transcript):
            st.warning(plain(warning), icon=":material/warning:")
        if left_out := quiz.transcript.left_out:
            label = plain(f"Left out {summary(left_out)}")
            panel = st.expander(label, key=f"left-out-{quiz.id}", type="compact", on_change="rerun")
            if panel.open:
                with panel:
                    _by_kind(left_out, quiz.id)
    return quiz


def _by_kind(left_out: tuple[Omission, ...], key: str) -> None:
    kinds = list(dict.fromkeys(omission.kind for omission in left_out))
    with st.container(horizontal=True, vertical_alignment="center"):
        kind = st.pills(
            "What to show",
            kinds,
            default=kinds[0],
            required=True,
            format_func=lambda kind: KIND_NAMES[kind].capitalize(),
            label_visibility="collapsed",
            key=f"left-out-kind-{key}-{len(kinds)}",
        )
        of_the_kind = [omission for omission in left_out if omission.kind == kind]
        _put_back_button("Put all these back", of_the_kind, "all")
    alike: dict[str, list[Omission]] = defaultdict(list)
    for omission in of_the_kind:
        alike[omission.text].append(omission)
    shown = st.session_state.get("left_out_rows", _ROWS_AT_ONCE)
    with st.container(
        height=240 if len(alike) > _ROWS_WITHOUT_SCROLLING else "content", gap="xsmall", border=True
    ):
        for same in list(alike.values())[:shown]:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                _put_back_button("Put back", same, same[0].id)
                st.markdown(f"**{plain(same[0].text[:300])}** &ensp; :gray[{plain(_where(same))}]")
        if len(alike) > shown:
            st.button(
                "Show more", on_click=st.session_state.update, kwargs={"left_out_rows": shown + _ROWS_AT_ONCE}
            )


def _where(same: list[Omission]) -> str:
    first = same[0]
    place = f"before “{first.after}…”" if first.after else "at the end"
    place = place if first.start is None else f"at {clock(first.start)}, {place}"
    return place if len(same) == 1 else f"{len(same)} times, first {place}"


def _put_back_button(label: str, omissions: list[Omission], key: str) -> None:
    wanted = {"put_back": tuple(omission.id for omission in omissions)}
    st.button(
        label, icon=":material/undo:", key=f"put-back-{key}", on_click=st.session_state.update, kwargs=wanted
    )
