"""The controls for a quiz's settings. They always show what is saved, and save only what was changed."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from pages.parts.text import FORM_NAMES, LEVEL_NAMES, PURPOSE_NAMES, plain, problems_shown
from qgen_core.english.structures import STRUCTURES
from qgen_core.records import MOST_SPARE_WORDS, WORD_CLASSES, Quiz, Settings
from qgen_core.services import Teacher, edits
from qgen_core.services.settings import word_list
from qgen_core.wording import clock, counted

CHOOSING = "Choosing gaps… This takes longer just after QGen starts, while its models load."
_CHALLENGES = {-2: "Much easier", -1: "Easier", 0: "At level", 1: "Harder", 2: "Much harder"}
_MOST_GAPS = 200


def apply_changes(teacher: Teacher, quiz: Quiz) -> Quiz:
    """Act on what the controls asked for since the last run. Call it before drawing them."""
    asked = st.session_state.get("asked")
    with st.container(), problems_shown():
        if asked and asked.keys() == {"spare_count"}:
            quiz = teacher.quizzes.edit(quiz.id, edits.SetSpareWords(asked["spare_count"]))
        # An exam has gaps of its own kind. Any other form asks the same gaps in another way.
        elif (
            asked and asked.keys() == {"chosen_form"} and "exam" not in (*asked.values(), quiz.settings.form)
        ):
            quiz = teacher.quizzes.edit(quiz.id, edits.SetForm(asked["chosen_form"]))
        elif asked is not None:
            with st.spinner(CHOOSING):
                quiz = teacher.quizzes.suggest(quiz.id, _changed(quiz.settings, asked))
    st.session_state.asked = None
    return quiz


def _changed(settings: Settings, asked: dict[str, Any]) -> Settings:
    if "purpose" in asked:  # a grammar point means nothing to a vocabulary quiz, nor the other way round
        settings = replace(settings, focus=())
    return replace(settings, **asked)


def ask(**changes: object) -> None:
    """With no changes, this asks for fresh suggestions."""
    st.session_state.asked = (st.session_state.get("asked") or {}) | changes


def class_controls(settings: Settings) -> None:
    st.selectbox("Practise", width=130, **_choice("purpose", settings.purpose, PURPOSE_NAMES))
    st.selectbox("Class level", width=200, **_choice("level", settings.level, LEVEL_NAMES))
    st.number_input("Gaps", 1, max(_MOST_GAPS, settings.count), width=130, **_bound("count", settings.count))


def form_control(settings: Settings) -> None:
    st.selectbox("Question type", width=160, **_choice("chosen_form", settings.form, FORM_NAMES))


def challenge_control(settings: Settings) -> None:
    label = "Make the quiz easier or harder"
    st.radio(label, horizontal=True, **_choice("challenge", settings.challenge, _CHALLENGES))


def focus_control(teacher: Teacher, quiz: Quiz) -> None:
    settings = quiz.settings
    popover = st.popover("Focus", icon=":material/filter_list:", key="focus", on_change="rerun")
    # Out of sight, a control would miss an undo and later send its old value back.
    if not popover.open:
        return
    with popover:
        if settings.purpose == "grammar":
            _grammar_controls(settings.focus, teacher.quizzes.structures(quiz))
        else:
            _word_classes_control(settings.focus)
        st.text_area(
            "Your own word list",
            placeholder="give up, harvest, reliable",
            **_bound("word_list", ", ".join(settings.word_list), word_list),
        )
        time_range_control(quiz)
        _help_controls(settings)


def _word_classes_control(focus: tuple[str, ...]) -> None:
    st.pills(
        "Kinds of word",
        dict.fromkeys([*WORD_CLASSES, *focus]),
        format_func=plain,
        selection_mode="multi",
        width=420,
        **_bound("focus", list(focus), tuple, {"default": focus}),
    )


def _grammar_controls(focus: tuple[str, ...], counts: dict[str, int]) -> None:
    """A few broad topics in sight, and the dozens of single structures in a list."""

    def label(name: str) -> str:
        return f"{name[0].upper()}{name[1:]}: {counts.get(name, 0)}"

    offered = dict.fromkeys([*counts, *focus])
    topics = [name for name in focus if name not in STRUCTURES]
    structures = [name for name in focus if name in STRUCTURES]
    st.pills(
        "Grammar in this video",
        [name for name in offered if name not in STRUCTURES],
        format_func=lambda name: plain(label(name)),
        selection_mode="multi",
        help="The number of sentences that have it. Only those with one clear answer become gaps.",
        width=480,
        **_bound("focus", topics, lambda chosen: (*chosen, *structures), {"default": topics}, "topics"),
    )
    st.multiselect(
        "Particular structures",
        sorted(name for name in offered if name in STRUCTURES),
        format_func=label,
        placeholder="Choose from the list, or type a name",
        width=480,
        **_bound(
            "focus", structures, lambda chosen: (*topics, *chosen), {"default": structures}, "structures"
        ),
    )


def _help_controls(settings: Settings) -> None:
    if settings.form == "word_bank":
        st.number_input(
            "Spare words in the bank",
            0,
            MOST_SPARE_WORDS,
            width=200,
            **_bound("spare_count", settings.spare_count),
        )
    if settings.form not in ("exam", "first_letter"):
        about = "Without hints, QGen suggests only gaps that need none. Your own hints stay."
        st.toggle("Give hints where they are needed", help=about, **_bound("hints", settings.hints))


def focus_summary(settings: Settings) -> None:
    parts: list[str] = [*settings.focus]
    if settings.word_list:
        parts.append(f"your list of {counted(len(settings.word_list), 'word')}")
    if settings.time_range:
        parts.append(" to ".join(map(clock, settings.time_range)))
    if parts:
        st.badge(plain(f"Focus: {', '.join(parts)}"), icon=":material/filter_list:")


def time_range_control(quiz: Quiz) -> None:
    duration = math.ceil(max(sentence.end or 0 for sentence in quiz.transcript.sentences))
    if not duration:
        return
    whole = (0, duration)
    start, end = (min(round(seconds), duration) for seconds in quiz.settings.time_range or whole)
    st.select_slider(
        "Part of the video",
        sorted({*range(0, duration, 5 * math.ceil(duration / 1200)), start, end, duration}),
        format_func=clock,
        **_bound("time_range", (start, end), lambda chosen: None if chosen == whole else chosen),
    )


def _choice(field: str, shown: object, names: dict[Any, str]) -> dict[str, Any]:
    default = {"index": list(names).index(shown)}
    return _bound(field, shown, default=default) | {"options": names, "format_func": names.__getitem__}


def _bound(
    field: str,
    shown: object,
    read: Callable[[Any], object] = lambda value: value,
    default: dict[str, Any] | None = None,
    part: str = "",
) -> dict[str, Any]:
    """A widget's arguments, to show a saved value and to ask for a new one.

    The value is also the widget's `default`, which is all that it sees if the browser is slow to draw it.
    `part` tells apart the widgets that share a field.
    """
    key = f"setting-{part or field}"
    # Setting it needlessly would undo a click that is still on its way.
    if st.session_state.get(key) != shown:
        st.session_state[key] = shown
    return (default or {"value": shown}) | {
        "key": key,
        "on_change": lambda: ask(**{field: read(st.session_state[key])}),
    }
