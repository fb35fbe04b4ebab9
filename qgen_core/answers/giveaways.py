"""Finding what would tell a student an answer: the word elsewhere in the quiz, or its capital letter."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from qgen_core.answers.accepted import comparable
from qgen_core.english.word_lists import FUNCTION_WORDS
from qgen_core.records import Span, Transcript

HIDDEN = "[…]"

# "Volcano's" gives away "volcano", but "won't" does not give away "won".
_WORD = re.compile(r"\w+(?:['’](?!s\b)\w+)*")
_ALWAYS_CAPITALISED = re.compile(
    r"I(['’]\w+)?|\w+[A-Z]\w*|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|English"
    r"|January|February|April|June|July|August|September|October|November|December"
)


class Giveaways:
    """The content-word answers of a quiz, to be looked for in other text."""

    def __init__(self, answers: Iterable[str]) -> None:
        self._answers = [answer for answer in answers if _has_content_word(answer)]
        self._runs = set(map(_words, self._answers))
        self._lengths = sorted(set(map(len, self._runs)), reverse=True)

    def hide(self, text: str) -> str:
        """`text` with each of the answers in it replaced by `HIDDEN`."""
        pieces, shown_from = [], 0
        for start, end in self._spans(text):
            if start >= shown_from:
                pieces += [text[shown_from:start], HIDDEN]
                shown_from = end
        return "".join([*pieces, text[shown_from:]])

    def found_in(self, texts: Iterable[str]) -> set[str]:
        found = {_words(text[start:end]) for text in texts for start, end in self._spans(text)}
        return {answer for answer in self._answers if _words(answer) in found}

    def _spans(self, text: str) -> Iterator[Span]:
        """Where the answers stand, in order, and the longest first."""
        matches, words = list(_WORD.finditer(text)), _words(text)
        for first, length in product(range(len(words)), self._lengths):
            if first + length <= len(words) and words[first : first + length] in self._runs:
                yield matches[first].start(), matches[first + length - 1].end()


def names_in(transcript: Transcript) -> set[str]:
    """The words that have a capital letter in the middle of a sentence."""
    return {
        name for sentence in transcript.sentences for name in re.findall(r"(?<=\w )[A-Z]\w*", sentence.text)
    }


def without_opening_capital(answer: str, before: str, names: set[str]) -> str:
    """The answer as it would be written in mid-sentence."""
    first_word = next(iter(_WORD.findall(answer)), "")
    is_name = first_word in names or _ALWAYS_CAPITALISED.fullmatch(first_word)
    opens_sentence = not re.search(r"[\w,] $", before)
    if opens_sentence and (not is_name or first_word.lower() in FUNCTION_WORDS - {"i", "us"}):
        return answer[:1].lower() + answer[1:]
    return answer


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(comparable, _WORD.findall(text)))


def _has_content_word(answer: str) -> bool:
    stems = (word.partition("'")[0] for word in _words(answer) if not word.endswith("n't"))
    return any(stem not in FUNCTION_WORDS for stem in stems)
