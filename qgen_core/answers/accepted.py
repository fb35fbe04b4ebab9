"""The one list of right answers for a gap, which every form and export marks by."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from qgen_core.answers.abbreviations import other_abbreviations
from qgen_core.answers.contractions import other_contractions
from qgen_core.answers.numbers import other_numerals
from qgen_core.answers.spellings import other_spellings, without_accents, without_hyphens
from qgen_core.records import Gap

_WORD = re.compile(r"[$£€]?\w+(?:'\w+|(?<=\d)[.,:/]\d\w*)*%?")
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ´`", "'"))
_OUTER_PUNCTUATION = re.compile(r'^[ "“”„«(]+|(?<![ "“”»).,;:!?…])[ "“”»).,;:!?…]+$')
_LONGEST_NUMBER = 12  # words
# Each variable word doubles a phrase's wordings. Those with the fewest changes are kept.
_MOST_WORDINGS = 32


def accepted_answers(gap: Gap, sentence: str = "") -> tuple[str, ...]:
    """The answer, then all else that is right. The gap's `sentence` tells "he is" from "he has"."""
    before, after = sentence[: gap.start], sentence[gap.end :]
    given = [text.strip() for text in (gap.answer, *gap.also_accept)]
    return _distinct([*given, *(variant for text in given for variant in variants(text, before, after))])


def is_accepted(gap: Gap, typed: str, sentence: str = "") -> bool:
    return is_among(typed, accepted_answers(gap, sentence))


def is_among(typed: str, accepted: Iterable[str]) -> bool:
    """The one test of a written answer. The practice page's script repeats it."""
    return bool(typed.strip()) and _as_marked(typed) in map(_as_marked, accepted)


def listed_once(accepted: Iterable[str]) -> tuple[str, ...]:
    """Without mere changes of apostrophe, accent, stop, hyphen or spacing."""
    first_seen: dict[str, str] = {}
    for answer in accepted:
        if not first_seen or not re.search("[a-z] ?[%°]", answer):  # "fifty %" is right, but no model
            first_seen.setdefault(re.sub(r"[-. :]", "", without_accents(comparable(answer))), answer)
    return tuple(first_seen.values())


def comparable(text: str) -> str:
    """The text without what never matters in an answer: case, spacing and the kind of apostrophe."""
    return _tidy(text).lower()


@lru_cache(maxsize=4096)
def variants(text: str, before: str = "", after: str = "") -> tuple[str, ...]:
    """`text`, then the other ways to write it between `before` and `after`."""
    wordings = _wordings(_tidy(text), _tidy(before), after.translate(_APOSTROPHES))
    wordings += map(without_hyphens, wordings.copy())
    wordings += map(without_accents, wordings.copy())
    # Moodle, Canvas and H5P tell the two apostrophes apart, and phones type the curly one.
    return _distinct([text.strip(), *wordings, *(wording.replace("'", "’") for wording in wordings)])


def _as_marked(text: str) -> str:
    """Also without the sentence's punctuation. An apostrophe, or the point of ".5", is part of the answer."""
    plain = re.sub("[‐‑–]", "-", comparable(text))
    return _OUTER_PUNCTUATION.sub("", plain).replace(", ", " ") or plain


def _wordings(text: str, before: str, after: str) -> list[str]:
    """Everything that rewording reaches, step by step: "it is not", "it isn't", "it's not"."""
    found = {text.lower(): text}
    waiting = [text]
    for wording in waiting:
        for other in _rewordings(wording, before, after):
            if other.lower() not in found and len(found) < _MOST_WORDINGS:
                found[other.lower()] = other
                waiting.append(other)
    # The time 7.30 is not "seven point three zero".
    is_time = any(re.search(r"\d:\d\d", wording) for wording in waiting)
    return [wording for wording in waiting if not is_time or " point " in text or " point " not in wording]


def _rewordings(text: str, before: str, after: str) -> Iterator[str]:
    """`text` with one word, or one run of words, written another way."""
    words = list(_WORD.finditer(text))
    number_end = 0
    for position, first in enumerate(words):
        head = text[: first.start()]
        previous_word = (before + " " + head).lower().split()[-1:]
        for last in reversed(words[position : position + _LONGEST_NUMBER]):
            run, tail = text[first.start() : last.end()], text[last.end() :]
            others = other_spellings(run, *previous_word)
            others += other_contractions(run, tail + after, *previous_word)
            # Only a whole number is reworded: "twenty-one" is never "20-one".
            if first.start() >= number_end and (numerals := other_numerals(run, *previous_word)):
                others += numerals
                number_end = last.end()
            yield from (head + _cased_like(run, other) + tail for other in others)
    yield from other_abbreviations(text, before, after)
    if possessive := re.fullmatch(r"([A-Z]\w+s)'s", text):
        yield possessive[1] + "'"


def _cased_like(model: str, text: str) -> str:
    return text[0].upper() + text[1:] if model[0].isupper() else text


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_APOSTROPHES).split())


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    first_seen: dict[str, str] = {}
    for text in filter(None, texts):
        first_seen.setdefault(text.lower(), text)
    return tuple(first_seen.values())
