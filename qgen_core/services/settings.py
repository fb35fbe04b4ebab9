"""Checking what a teacher or a program asked for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from qgen_core.errors import QGenError
from qgen_core.records import FORMS, LEVELS, PURPOSES, Settings

Choice = TypeVar("Choice", bound=str)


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
