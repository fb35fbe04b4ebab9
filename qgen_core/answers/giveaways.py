"""Finding what would tell a student an answer: the word elsewhere in the quiz, or its capital letter."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from qgen_core.answers.accepted import comparable, variants
from qgen_core.answers.spellings import inflections
from qgen_core.english.word_lists import FUNCTION_WORDS
from qgen_core.records import Purpose, Quiz, Span, Transcript

HIDDEN = "[…]"

# "Volcano's" gives away "volcano", but "won't" does not give away "won".
_WORD = re.compile(r"\w+(?:['’](?!s\b)\w+)*")
_ALWAYS_CAPITALISED = re.compile(
    r"I(['’]\w+)?|\w+[A-Z]\w*|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|English"
    r"|January|February|April|June|July|August|September|October|November|December"
)


class Giveaways:
    """Answers to be looked for in other text."""

    def __init__(self, answers: Iterable[str]) -> None:
        self._runs = set(filter(None, map(_words, answers)))
        self._lengths = sorted(set(map(len, self._runs)), reverse=True)

    @classmethod
    def of(cls, quizzes: Iterable[Quiz]) -> "Giveaways":
        """Content words, and all listening answers. Grammar words may recur."""
        return cls(
            wording
            for quiz in quizzes
            for gap in quiz.gaps
            if quiz.settings.purpose == "listening" or _has_content_word(gap.answer)
            for wording in _telling_forms(gap.answer, quiz.settings.purpose)
        )

    def hide(self, text: str) -> str:
        """`text` with each of the answers in it replaced by `HIDDEN`."""
        pieces, shown_from = [], 0
        for start, end in self._spans(text):
            if start >= shown_from:
                pieces += [text[shown_from:start], HIDDEN]
                shown_from = end
        return "".join([*pieces, text[shown_from:]])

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


def _telling_forms(answer: str, purpose: Purpose) -> Iterator[str]:
    """Its other spellings; and, unless the form is what is asked for, the same word with another ending."""
    for wording in variants(answer):
        if wording == answer or _has_content_word(wording):
            yield wording
    if purpose != "grammar" and answer.isalpha() and _has_content_word(answer):
        yield from (form for form in inflections(answer.lower()) if form not in FUNCTION_WORDS)


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(comparable, _WORD.findall(text)))


def _has_content_word(answer: str) -> bool:
    stems = (word.partition("'")[0] for word in _words(answer) if not word.endswith("n't"))
    return any(stem not in FUNCTION_WORDS for stem in stems)
