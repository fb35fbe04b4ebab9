"""Support, core and challenge: the same gaps with options, with cues, or with neither."""

from dataclasses import replace
from typing import Literal, get_args

from qgen_core.records import Form, Settings

Version = Literal["support", "core", "challenge"]
VERSIONS: tuple[Version, ...] = get_args(Version)

_WITH_CUES: tuple[Form, ...] = ("word_bank", "first_letter", "base_form")
_USUAL_CUES: dict[str, Form] = {
    "listening": "first_letter",
    "vocabulary": "word_bank",
    "grammar": "base_form",
}


def forms_to_try(settings: Settings, version: Version | None) -> list[Settings]:
    """The version's own form, then more helpful ones, for a gap that it would leave open."""
    if version is None:
        return [settings]

    def in_form(form: Form, hints: bool = True) -> Settings:
        return replace(settings, chosen_form=form, hints=hints)

    cues = settings.form if settings.form in _WITH_CUES else _USUAL_CUES[settings.purpose]
    choices, bare = in_form("multiple_choice"), in_form("exam" if settings.form == "exam" else "typed", False)
    return {
        "support": [choices, in_form("base_form" if cues == "base_form" else "first_letter")],
        "core": [in_form(cues), choices],
        "challenge": [bare, in_form("base_form" if cues == "base_form" else "typed"), choices],
    }[version]
