"""Everything a teacher can do to a quiz, as small named actions. They are pure: nothing here saves."""

from collections.abc import Mapping
from functools import cache

from pydantic import TypeAdapter, ValidationError

from qgen_core.errors import QGenError
from qgen_core.services.edits.action import Action
from qgen_core.services.edits.answers import (
    AcceptAnswer,
    Reconsider,
    RuleOut,
    SetDistractor,
    SetHint,
    SetLevel,
)
from qgen_core.services.edits.captions import ApproveWord, Correct, Join, Split
from qgen_core.services.edits.details import SetDetails, SetForm, SetSpareWords
from qgen_core.services.edits.gaps import Accept, AcceptAll, AddGap, Move, Reject, TooHard
from qgen_core.services.edits.omissions import PutBack
from qgen_core.services.edits.stages import OpenStage
from qgen_core.services.edits.times import Nudge, Shift

ACTIONS: dict[str, type[Action]] = {
    action.__name__: action
    for action in (
        *(AddGap, Accept, AcceptAll, Reject, TooHard, Move),
        *(AcceptAnswer, RuleOut, Reconsider, SetHint, SetDistractor, SetLevel),
        *(Correct, Split, Join, PutBack, ApproveWord, Nudge, Shift, OpenStage),
        *(SetForm, SetSpareWords, SetDetails),
    )
}


def parse(message: Mapping[str, object]) -> Action:
    """An action from the editor's JSON, such as {"action": "Accept", "gap_id": "g1"}."""
    name = str(message.get("action"))
    if name not in ACTIONS:
        raise QGenError(f"“{name}” is not something that can be done to a quiz. Reload the page.")
    try:
        return _reader(name).validate_python(dict(message))
    except ValidationError as error:
        problem = error.errors()[0]
        raise QGenError(f"That edit was not understood ({problem['loc'][0]}: {problem['msg']}).") from error


def label_of(message: Mapping[str, object]) -> str:
    name = str(message.get("action"))
    return ACTIONS[name].label if name in ACTIONS else name.lower()


@cache
def _reader(name: str) -> TypeAdapter[Action]:
    return TypeAdapter(ACTIONS[name])
