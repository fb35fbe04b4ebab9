"""Words of a caption that a teacher should see before the students do: misspelt ones, and offensive ones."""

import re
from functools import lru_cache
from typing import NamedTuple

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS
from spellchecker import SpellChecker
from wordfreq import zipf_frequency

from qgen_core.caching import once
from qgen_core.english.word_lists import FILLERS, FUNCTION_WORDS, SWEARING, is_inoffensive, word_set

# Not a piece of an address, a code, or a word that was broken off or starred out.
_WORD = re.compile(r"(?<![\w'’*@/#-])(?<!\w\.)[^\W\d_]+(?:['’][^\W\d_]+)*(?![\w'’*@/–—-]|\.\w)")
_ANY_WORD = re.compile(r"[^\W\d_]+(?:\*+[^\W\d_]+|\*\*+)*")
_LONGEST_WORD = 24
# Zipf frequencies: 6 is once in a thousand words, and 3 once in a million.
_COMMONEST_SLIP = 3.4
_RAREST_CORRECTION = 3.0
_LEAST_LEAD = 1.3
_RAREST_CONTRACTION = 4.0
_RAREST_SECOND_WORD = 5.2
_WITHOUT_THEIR_ACCENTS = word_set("cafe cliche creche decor entree facade fiance fiancee naive puree saute")
_RUN_ON = ("and", "as", "at", "a", "each", "in", "no", "of", "the", "to")


class Slip(NamedTuple):
    """An offensive word has no `correction`."""

    start: int
    end: int
    word: str
    correction: str = ""


@lru_cache(maxsize=20_000)
def slips(text: str) -> tuple[Slip, ...]:
    offensive = [Slip(*m.span(), m[0]) for m in _ANY_WORD.finditer(text) if SWEARING.fullmatch(m[0].lower())]
    starts = {slip.start for slip in offensive}
    misspelt = (Slip(*m.span(), m[0], _correction(m[0])) for m in _WORD.finditer(text))
    return tuple(sorted([*offensive, *(s for s in misspelt if s.correction and s.start not in starts)]))


@once
def dictionary() -> SpellChecker:
    checker = SpellChecker(distance=1)
    checker.word_frequency.load_words([*BRITISH_ENGLISH_SPELLINGS, *FILLERS, *_WITHOUT_THEIR_ACCENTS])
    return checker


@lru_cache(maxsize=20_000)
def _correction(written: str) -> str:
    """The common word that an unknown one is a slip away from, if there is one."""
    word = written.lower()
    is_plain = word.isalpha() and word.isascii() and written[1:].islower() and len(word) <= _LONGEST_WORD
    if not is_plain or word in dictionary() or _is_plural(word):
        return ""
    near = sorted(dictionary().known(dictionary().edit_distance_1(word)))
    for other in near:
        if other.replace("'", "") == word and _frequency(other) >= _RAREST_CONTRACTION:
            return other.capitalize() if written != word or other.startswith("i'") else other
    if written != word:  # most likely a name
        return ""
    return _respelt(word, near) or _taken_apart(word)


def _is_plural(word: str) -> bool:
    """The dictionary lacks the rarer plurals. "Thats" and "countrys" are none."""
    stem = word.removesuffix("s")
    return stem in dictionary() and stem not in FUNCTION_WORDS and not stem.endswith(("y", "s", "h", "x"))


def _respelt(word: str, near: list[str]) -> str:
    if len(word) < 3 or _frequency(word) > _COMMONEST_SLIP:  # a word that is newer than the dictionary
        return ""
    least = max(_frequency(word) + _LEAST_LEAD, _RAREST_CORRECTION)
    likely = (o for o in near if o.isalpha() and o[0] == word[0] and _frequency(o) >= least)
    # Letters are dropped, doubled or swapped more often than they are replaced: "wich" is "which".
    return max(
        filter(is_inoffensive, likely),
        key=lambda other: _frequency(other) + _LEAST_LEAD * (set(word) <= set(other)),
        default="",
    )


def _taken_apart(word: str) -> str:
    for first in _RUN_ON:
        if word.startswith(first) and _frequency(rest := word.removeprefix(first)) >= _RAREST_SECOND_WORD:
            return f"{first} {rest}" if len(rest) > 2 else ""
    return ""


def _frequency(word: str) -> float:
    return zipf_frequency(word, "en")
