"""Finding what would tell a student an answer: the word elsewhere in the quiz, or its capital letter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from qgen_core.answers.accepted import comparable, variants
from qgen_core.answers.spellings import inflections
from qgen_core.english.word_lists import FUNCTION_WORDS
from qgen_core.records import Purpose, Quiz, Sentence, Span, Transcript, overlap, text_around

HIDDEN = "[…]"

# "Volcano's" gives away "volcano", but "won't" does not give away "won".
_WORD = re.compile(r"\w+(?:['’](?!s\b)\w+)*")
_ALWAYS_CAPITALISED = re.compile(
    r"I(['’]\w+)?|\w+[A-Z]\w*|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?|English"
    r"|January|February|April|June|July|August|September|October|November|December"
)


class Giveaways:
    """The answers of some quizzes, to be looked for in other text.

    They are the content words, and all listening answers. Grammar words may recur.
    """

    def __init__(self, quizzes: Iterable[Quiz]) -> None:
        gaps = [(gap, quiz.settings.purpose) for quiz in quizzes for gap in quiz.gaps]
        telling = (
            wording
            for gap, purpose in gaps
            if purpose == "listening" or _has_content_word(gap.answer)
            for wording in _telling_forms(gap.answer, purpose)
        )
        self._runs = set(filter(None, map(_words, telling)))
        self._lengths = sorted(set(map(len, self._runs)), reverse=True)
        self._places: dict[str, set[Span]] = defaultdict(set)
        for gap, _ in gaps:
            self._places[gap.sentence_id].add(gap.span)

    def is_in(self, text: str) -> bool:
        return any(self._spans(text))

    def text_around(self, sentence: Sentence, spans: Sequence[Span] = ()) -> list[str]:
        """The text round `spans`, with every answer hidden, and any word that is another gap's."""
        shown = list(spans)
        for place in sorted(self._places.get(sentence.id, ())):
            shown += [] if any(overlap(place, other) for other in shown) else [place]
        first, *texts = map(self.hide, text_around(sentence.text, sorted(shown)))
        found = [first]
        for span, text in zip(sorted(shown), texts, strict=True):
            if span in spans:
                found.append(text)
            else:
                found[-1] += HIDDEN + text
        return found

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
        words = wording.lower().split()
        for place, word in enumerate(words):
            if purpose != "grammar" and word.isalpha() and word not in FUNCTION_WORDS:
                for form in inflections(word) - FUNCTION_WORDS:
                    yield " ".join([*words[:place], form, *words[place + 1 :]])


def _words(text: str) -> tuple[str, ...]:
    return tuple(map(comparable, _WORD.findall(text)))


def _has_content_word(answer: str) -> bool:
    stems = (word.partition("'")[0] for word in _words(answer) if not word.endswith("n't"))
    return any(stem not in FUNCTION_WORDS for stem in stems)
