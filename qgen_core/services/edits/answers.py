"""Actions on one gap's answers, hint, options and level.

Each changes one thing, so edits from two tabs add up. Each also accepts the gap, so that suggesting again
spares it.
"""

import re
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace

from qgen_core.answers.accepted import comparable
from qgen_core.answers.closure import close
from qgen_core.errors import QGenError
from qgen_core.records import Gap, Level, Quiz
from qgen_core.services.edits.action import Action, accepted, find_gap, with_gap
from qgen_core.wording import one_line

MAX_CHARACTERS = 200
MOST_OPTIONS = 3
# Not the comma of 1,000 or the stroke of 24/7.
_SEPARATOR = re.compile(r";|(?<!\d)[,/]|[,/](?!\d)")


@dataclass(frozen=True)
class _GapAction(Action):
    gap_id: str

    def apply(self, quiz: Quiz) -> Quiz:
        gap = accepted(find_gap(quiz, self.gap_id))
        return with_gap(quiz, self.changed(gap, quiz))

    @abstractmethod
    def changed(self, gap: Gap, quiz: Quiz) -> Gap: ...


@dataclass(frozen=True)
class AcceptAnswer(_GapAction):
    """`answer` may be a list, "set up, add", unless the gap's own words are written like one."""

    label = "accept an answer"
    answer: str

    def changed(self, gap: Gap, quiz: Quiz) -> Gap:
        typed = [self.answer] if _SEPARATOR.search(gap.answer) else _SEPARATOR.split(self.answer)
        words = _distinct(map(_tidied, typed))
        also_accept = _without(_distinct([*gap.also_accept, *words]), gap.answer)
        return replace(gap, also_accept=also_accept, ruled_out=_without(gap.ruled_out, *words))


@dataclass(frozen=True)
class RuleOut(_GapAction):
    """The word does not fit, whatever the models say."""

    label = "rule out an answer"
    answer: str

    def changed(self, gap: Gap, quiz: Quiz) -> Gap:
        word = _tidied(self.answer)
        if comparable(word) == comparable(gap.answer):
            raise QGenError(f"“{word}” is what the video says, so it is always right.")
        ruled_out = _distinct([*gap.ruled_out, word])
        return replace(gap, also_accept=_without(gap.also_accept, word), ruled_out=ruled_out)


@dataclass(frozen=True)
class Reconsider(_GapAction):
    """Take back `AcceptAnswer` or `RuleOut`."""

    label = "take back a decision on an answer"
    answer: str

    def changed(self, gap: Gap, quiz: Quiz) -> Gap:
        also_accept, ruled_out = (_without(words, self.answer) for words in (gap.also_accept, gap.ruled_out))
        return replace(gap, also_accept=also_accept, ruled_out=ruled_out)


@dataclass(frozen=True)
class SetHint(_GapAction):
    """An empty hint is none, and None goes back to QGen's."""

    label = "change a hint"
    hint: str | None

    def changed(self, gap: Gap, quiz: Quiz) -> Gap:
        return replace(gap, own_hint=None if self.hint is None else _tidied(self.hint))


@dataclass(frozen=True)
class SetDistractor(_GapAction):
    """Change or clear one wrong option, counted from 0. Clearing them all goes back to the models'.

    `shown` are the models' options as the teacher saw them, which the others stay as.
    """

    label = "change a wrong option"
    position: int
    word: str
    shown: tuple[str, ...] = ()

    def changed(self, gap: Gap, quiz: Quiz) -> Gap:
        word = _tidied(self.word)
        if not 0 <= self.position < MOST_OPTIONS:
            raise QGenError(f"A gap has {MOST_OPTIONS} wrong options at most.")
        key = close(gap, quiz.transcript.sentence(gap.sentence_id).text, quiz.settings).accepted
        if comparable(word) in map(comparable, key):
            raise QGenError(f"“{word}” is a right answer here, so it cannot be a wrong option.")
        others = gap.own_distractors or map(_tidied, self.shown or gap.distractors)
        options = [*others, *[""] * MOST_OPTIONS][:MOST_OPTIONS]
        options[self.position] = word
        return replace(gap, own_distractors=tuple(options) if any(options) else ())


@dataclass(frozen=True)
class SetLevel(_GapAction):
    """None goes back to the estimate."""

    label = "change a level"
    level: Level | None

    def changed(self, gap: Gap, quiz: Quiz) -> Gap:
        return replace(gap, teacher_level=self.level)


def _tidied(typed: str) -> str:
    if len(text := one_line(typed)) > MAX_CHARACTERS:
        raise QGenError(f"That has {len(text):,} characters. The most is {MAX_CHARACTERS}.")
    return text


def _distinct(words: Iterable[str]) -> tuple[str, ...]:
    first_seen: dict[str, str] = {}
    for word in filter(None, words):
        first_seen.setdefault(comparable(word), word)
    return tuple(first_seen.values())


def _without(words: Iterable[str], *unwanted: str) -> tuple[str, ...]:
    return tuple(word for word in words if comparable(word) not in map(comparable, unwanted))
