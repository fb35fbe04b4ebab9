"""Closing a gap in its form: each other right answer is in the key, or the hint rules it out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from qgen_core.answers.accepted import accepted_answers, comparable, variants
from qgen_core.english.word_lists import ARTICLES
from qgen_core.records import Description, Gap, Settings

ARTICLE_HINT = "a, an or the"
LETTERS_MARK = "…"


class Closure(NamedTuple):
    """`accepted` starts with the answer. `open_answers` may be right too, yet would be marked wrong."""

    hint: str
    accepted: tuple[str, ...]
    open_answers: tuple[str, ...]

    @property
    def gives_letters(self) -> bool:
        return self.hint.endswith(LETTERS_MARK)


def close(gap: Gap, sentence: str, settings: Settings, options: Sequence[str] = ()) -> Closure:
    """`options` are the word bank or the choices, where the student picks and does not type."""
    keyed = accepted_answers(gap, sentence)
    said = gap.description
    sure: list[str] = []
    doubtful: list[str] = []
    # A student who hears the clip has no doubt which word it is.
    if said and settings.purpose != "listening":
        decided = set(map(comparable, (*keyed, *gap.ruled_out)))
        offered = set(map(comparable, options))
        sure, doubtful = (
            [w for w in words if comparable(w) not in decided and (not offered or comparable(w) in offered)]
            for words in (
                said.also_right,
                dict.fromkeys(said.alternatives + said.bank_rivals * bool(options)),
            )
        )
    hint = _hint(gap, keyed, doubtful, settings) if gap.own_hint is None else gap.own_hint
    before, after = sentence[: gap.start], sentence[gap.end :]
    wordings = (w for word in _allowed(sure, hint, said) for w in variants(word, before, after))
    refused = set(map(comparable, gap.ruled_out)) - {comparable(gap.answer)}
    key = tuple(word for word in dict.fromkeys([*keyed, *wordings]) if comparable(word) not in refused)
    return Closure(hint, key, _allowed(doubtful, hint, said))


def _hint(gap: Gap, keyed: Sequence[str], doubtful: list[str], settings: Settings) -> str:
    # The letter of "five", because the first character of "5" is the whole answer.
    spelt = next((answer for answer in keyed if answer[0].isalpha()), gap.answer)
    if settings.form == "first_letter":
        return spelt[0] + LETTERS_MARK if len(spelt) > 1 else _article_hint(gap)
    if not settings.hints or settings.form == "exam":
        return ""
    said = gap.description
    if settings.form == "base_form" and said and said.base_form:
        needs_more = said.full_cue and _allowed(doubtful, said.base_form, said)
        return said.full_cue if needs_more else said.base_form
    hints = ["", _article_hint(gap), *_openings(spelt)]
    return min(hints, key=lambda hint: len(_allowed(doubtful, hint, said)))


def _article_hint(gap: Gap) -> str:
    return ARTICLE_HINT if comparable(gap.answer) in ARTICLES else ""


def _openings(answer: str) -> list[str]:
    """Shortest first, and always less than half of the answer."""
    openings = (answer[:length] for length in range(1, (len(answer) + 1) // 2))
    return [opening + LETTERS_MARK for opening in openings if opening.isalpha()]


def _allowed(words: Iterable[str], hint: str, said: Description | None) -> tuple[str, ...]:
    """The words that a hint does not rule out. One in the teacher's own words may rule out none."""
    if hint.endswith(LETTERS_MARK):
        return tuple(word for word in words if comparable(word).startswith(comparable(hint[:-1])))
    if hint == ARTICLE_HINT:
        return tuple(word for word in words if comparable(word) in ARTICLES)
    if hint and said and hint in (said.base_form, said.full_cue):
        return tuple(word for word in words if hint == said.base_form and word in said.other_forms)
    return tuple(words)
