"""The app's words for things, and the showing of other people's text as text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone

import streamlit as st

from qgen_core.errors import QGenError, explain
from qgen_core.records import Form, Level, Purpose

PURPOSE_NAMES: dict[Purpose, str] = {
    "listening": "Listening",
    "vocabulary": "Vocabulary",
    "grammar": "Grammar",
}
LEVEL_NAMES: dict[Level, str] = {
    "A1": "A1 Beginner",
    "A2": "A2 Elementary",
    "B1": "B1 Intermediate",
    "B2": "B2 Upper intermediate",
    "C1": "C1 Advanced",
    "C2": "C2 Proficient",
}
FORM_NAMES: dict[Form, str] = {
    "typed": "Typed",
    "word_bank": "Word bank",
    "multiple_choice": "Multiple choice",
    "first_letter": "First letter given",
    "base_form": "Base form given",
    "exam": "Exam style",
}

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, :emoji: and arrows even in escaped text, but not across an empty directive.
_FOUND_ANYWAY = re.compile(r"(?:(?<=\\[:@<>~-])|(?<=www))(?=\S)", re.IGNORECASE)


def plain(text: str) -> str:
    """Markdown that shows `text` exactly as it is."""
    return _FOUND_ANYWAY.sub(":small[]", _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split())))


def local_time(moment: datetime) -> str:
    local = moment.astimezone(timezone(-timedelta(minutes=st.context.timezone_offset or 0)))
    return f"{local.day} {local:%b %Y, %H:%M}"


def show_error(error: Exception) -> bool:
    """True tells Streamlit that it need not show its own."""
    st.error(plain(explain(error)), icon=":material/error:")
    return True


@contextmanager
def problems_shown() -> Iterator[None]:
    """Show a refusal where it happened, and go on with the rest of the page."""
    try:
        yield
    except QGenError as error:
        show_error(error)
