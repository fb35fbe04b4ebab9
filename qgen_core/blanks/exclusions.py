"""What is never suggested, whatever the models think: names, fillers, swearing and broken captions."""

import re
from collections.abc import Sequence
from itertools import pairwise

from qgen_core.analysis.forms import lemmas
from qgen_core.analysis.patterns import Pattern, features_of
from qgen_core.analysis.phrases import Unit, units
from qgen_core.analysis.words import Word, frequency
from qgen_core.blanks.networks import Aim
from qgen_core.english.word_lists import FILLERS, LOST_APOSTROPHE, LOST_APOSTROPHE_PATTERNS, SWEARING

_ORDINARY_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*|\d+(?:[,.]\d+)*")
_BROKEN_OFF = re.compile(r"^\W*(?:\.\.|…|[a-z])|\w[-–—]+(?:\s[a-z]+'|\W*$)|(?:\.\.|…|[,;:])\W*$|\[|\*|�")
_LOST_APOSTROPHE = [Pattern(text, {}) for text in LOST_APOSTROPHE_PATTERNS]
# In Zipf units: "Bowies" is this much rarer than "Bowie", and "James" is not than "Jame".
_RARER_THAN_ITS_OWNER, _RARER_THAN_ANY_PLURAL = 1.4, 2.1
_RAREST_REAL_WORD, _RAREST_SHORT_WORD = 1.5, 3.4
_LONGEST_NAME = 20
_FEWEST_WORDS, _MOST_WORDS = 4, 50


def candidates(words: tuple[Word, ...]) -> list[Unit]:
    """The units that may be suggested."""
    barred = {index for index in range(len(words)) if _is_barred(words, index)}
    return [unit for unit in units(words) if barred.isdisjoint(unit.positions)]


def suits(unit: Unit, aim: Aim) -> bool:
    """An exam gap is one word, and a chunk is for the ear alone."""
    return unit.kind == "word" if aim == "exam" else unit.kind != "chunk" or aim == "listening"


def is_name(words: Sequence[Word], index: int) -> bool:
    word = words[index]
    if not word.capitalised or word.text.partition("'")[0] == "i":
        return False
    opens = index == 0 or words[index - 1].text in ('"', "'", ":", ".", "!", "?", "-", "—", "...")
    # In a headline, or in shouting, a capital says nothing.
    if opens or all(other.capitalised for other in words if other.is_content or other.pos == "ADP"):
        return word.pos == "PROPN" or word.frequency < 2.5
    return True


def makes_a_question(text: str, words: tuple[Word, ...]) -> bool:
    """Whether a sentence is whole, clean and long enough to be set before a class."""
    spoken = [word for word in words if word.is_spoken and word.text not in FILLERS]
    stutters = any(
        a.text == b.text and not a.is_content and a.text not in ("had", "that") for a, b in pairwise(spoken)
    )
    return (
        _FEWEST_WORDS <= len(spoken) <= _MOST_WORDS
        and any(word.pos in ("VERB", "AUX") or "'" in word.text for word in spoken)
        and not any(SWEARING.fullmatch(word.text) for word in spoken)
        and not stutters
        and not any(pattern.starts(features_of(words)) for pattern in _LOST_APOSTROPHE)
        and not any(map(_is_a_slip, spoken))
        and not _BROKEN_OFF.search(text)
    )


def _is_a_slip(word: Word) -> bool:
    """A non-word, or one that has lost its apostrophe."""
    owner = word.text.removesuffix("s")
    rarer_by = frequency(owner) - word.frequency
    is_possessive = rarer_by > (_RARER_THAN_ANY_PLURAL if lemmas(word.text) else _RARER_THAN_ITS_OWNER)
    may_be_a_name = word.capitalised and len(word.text) < _LONGEST_NAME
    return (
        bool(LOST_APOSTROPHE.fullmatch(word.text))
        or (is_possessive and word.text.isalpha() and word.pos in ("NOUN", "PROPN", "ADJ"))
        or (_is_a_non_word(word) and not may_be_a_name)
    )


def _is_a_non_word(word: Word) -> bool:
    """Scraps such as "rst" are common enough on the web, so a short word must be well known."""
    is_a_scrap = len(word.text) <= 4 and word.frequency < _RAREST_SHORT_WORD and not lemmas(word.text)
    return word.text.isalpha() and (is_a_scrap or not word.frequency)


def _is_barred(words: Sequence[Word], index: int) -> bool:
    word = words[index]
    return (
        not _ORDINARY_WORD.fullmatch(word.text)
        or (word.frequency < _RAREST_REAL_WORD and not word.text[0].isdigit())
        or (len(word.text) == 1 and word.text not in "ai" and not word.text.isdigit())
        or word.text in FILLERS
        or bool(LOST_APOSTROPHE.fullmatch(word.text))
        or (word.pos == "INTJ" and word.text in ("like", "well", "right", "so"))
        or bool(SWEARING.fullmatch(word.text))
        or is_name(words, index)
    )
