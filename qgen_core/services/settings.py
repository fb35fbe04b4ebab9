"""Checking what a teacher or a program asked for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from qgen_core.errors import QGenError
from qgen_core.records import FORMS, LEVELS, PURPOSES, Settings
from qgen_core.wording import one_line

Choice = TypeVar("Choice", bound=str)

_NUMBER = r"^\s*(?:\d{1,3}\s+(?=\D)|\(?[a-z][.)]\s)|(?<![^\s,;])\(?\d{1,3}[.):](?!\d)"
# A meaning or a translation, a note such as "(n.)", and a dictionary's "sb" and "sth".
_ASIDE = r"(?<=[^\s\d])(?: +[-–—] | *[=:] ).*|\([^()]*\)|\[[^][]*\]|\b(?:sb|sth|smb|smth)\b"
_SEPARATOR = r"[,;/\t\n•]"


def word_list(typed: str) -> tuple[str, ...]:
    """The entries of a list as teachers paste it: numbered, bulleted, or with meanings."""
    bare = re.sub(_ASIDE, "", re.sub(_NUMBER, "\n", typed, flags=re.MULTILINE))
    entries = (one_line(entry).strip(" .*-–—·\"“”'‘’") for entry in re.split(_SEPARATOR, bare))
    return tuple(dict.fromkeys(filter(None, entries)))


def one_of(choices: Sequence[Choice], value: object, what: str) -> Choice:
    """The choice that the value spells, in whatever case."""
    for choice in choices:
        if str(value).strip().casefold() == choice.casefold():
            return choice
    raise QGenError(f"“{value}” is not a {what}. Choose one of: {', '.join(choices)}.")


def checked(settings: Settings) -> Settings:
    if isinstance(settings.count, bool) or not isinstance(settings.count, int) or settings.count < 1:
        raise QGenError(f"The number of gaps must be a whole number from 1 up, not {settings.count!r}.")
    if settings.time_range and settings.time_range[0] >= settings.time_range[1]:
        raise QGenError("The time range must end after it starts.")
    return replace(
        settings,
        purpose=one_of(PURPOSES, settings.purpose, "purpose"),
        level=one_of(LEVELS, settings.level, "level"),
        chosen_form=None if settings.chosen_form is None else one_of(FORMS, settings.chosen_form, "form"),
        focus=tuple(settings.focus),
        word_list=tuple(settings.word_list),
    )
