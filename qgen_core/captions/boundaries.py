"""Decides where sentences end, and where to cut one that is too long for a question."""

import re
from collections.abc import Iterator
from dataclasses import replace

from qgen_core.captions.timed_words import Break, TimedWord, silence
from qgen_core.english import caption_words as known

LONGEST_SENTENCE = 40
_SHORTEST_CLAUSE = 6
_PAUSE = 1.5
_LONG_PAUSE = 8.0

_CLOSERS = "\"'”’»)]"
_OPENERS = "\"'“‘«([.…"
_ELLIPSES = ("..", "…")
_DASHES = ("-", "–", "—")
_DOTTED = re.compile(r"(?:[^\W\d_]\.){2,}")


def letters(word: TimedWord) -> str:
    """A word's first run of letters in lower case, so that "It's" is "it"."""
    found = re.search(r"[^\W_]+", word.text)
    return found[0].lower() if found else ""


def _initial(word: TimedWord) -> str:
    return word.text.lstrip(_OPENERS)[:1]


def has_end_mark(word: TimedWord) -> bool:
    return word.text.rstrip(_CLOSERS).endswith((".", "?", "!", "…"))


def split(words: list[TimedWord]) -> list[list[TimedWord]]:
    by_capitals = _is_divided_by_capitals(words)
    sentences: list[list[TimedWord]] = []
    for position, word in enumerate(words):
        ahead = words[position + 1 : position + 2]
        if not position or _ends(sentences[-1], word, ahead, by_capitals):
            sentences.append([word])
        else:
            sentences[-1].append(word)
    return sentences


def _is_divided_by_capitals(words: list[TimedWord]) -> bool:
    """Whether, as in lyrics, most cues start with a capital and few end with a mark."""
    starts = [word for word in words if word.opens >= Break.CUE]
    capitals = sum(word.text[0].isupper() for word in starts)
    return capitals > max(0.6 * len(starts), 4 * sum(map(has_end_mark, words)), 2)


def _ends(sentence: list[TimedWord], word: TimedWord, ahead: list[TimedWord], by_capitals: bool) -> bool:
    """Whether the sentence so far ends before this word."""
    last = sentence[-1]
    if word.opens == Break.TURN or silence(last, word) > _LONG_PAUSE:
        return True
    if not word.opens and last.text[-1].isalnum():  # as between nearly all words
        return False
    ending, initial = last.text.rstrip(_CLOSERS), _initial(word)
    if not any(map(str.isalnum, word.text)) and not word.opens:
        return False
    if ending.endswith(_ELLIPSES) and not ending.rstrip(".…").endswith(("?", "!")):
        if word.text.startswith(_ELLIPSES) or not initial.isupper():
            return False
        return word.opens >= Break.LINE or letters(word) in known.SENTENCE_OPENERS
    if ending.endswith(".") and not ending.endswith(_ELLIPSES):
        return _stop_ends(sentence, word, initial)
    if has_end_mark(last):
        is_quoted = ending != last.text  # “Why?” she asked.
        return not initial.islower() or word.text[0] == "(" or (word.opens >= Break.CUE and not is_quoted)
    if last.text[-1] == ")" and sentence[0].text[0] == "(":  # someone else's answer
        return not initial.islower()
    return _ends_unmarked(last, word, ahead, by_capitals)


def _ends_unmarked(last: TimedWord, word: TimedWord, ahead: list[TimedWord], by_capitals: bool) -> bool:
    """A title, a line of a song or a careless caption ends where a capital starts a new line."""
    if (
        last.text.endswith((",", ";"))
        or last.text.lower() in known.UNFINISHED
        or not _initial(word).isupper()
    ):
        return False
    if word.opens == Break.CUE and (
        by_capitals or silence(last, word) > _PAUSE or word.timing is None or last.text.endswith(_DASHES)
    ):
        return True
    if word.opens and last.text[-1] in '"”' and letters(word) != "i":
        return True
    is_opener = letters(word) in known.SENTENCE_OPENERS and word.text[1:] == word.text[1:].lower()
    opens_a_name = letters(word) in ("the", "a") and any(after.text.istitle() for after in ahead)
    if not (word.opens or last.text[-1] == ")"):
        return False
    return is_opener and not opens_a_name and not last.text.endswith((":", *_DASHES))


def _stop_ends(sentence: list[TimedWord], word: TimedWord, initial: str) -> bool:
    text = sentence[-1].text.lstrip(_OPENERS)
    stem = text[:-1].lower()
    if stem in known.TITLES or (
        stem in known.BEFORE_NUMBERS and initial.isdigit() and word.opens < Break.CUE
    ):
        return False
    is_initial = len(stem) == 1 and text[0].isupper() and stem != "i"
    if is_initial or stem in known.ABBREVIATIONS or _DOTTED.fullmatch(text):
        if stem in ("a.m", "p.m", "etc") or (
            is_initial and word.opens == Break.CUE and word.text[1:2] != "."
        ):
            return initial.isupper()
        return initial.isupper() and letters(word) in known.SENTENCE_OPENERS | {"i"} and word.text[1:2] != "."
    # Before a small letter, a stop after only a word or two was meant as a comma.
    return not initial.islower() or len(sentence) > 2 or word.opens == Break.CUE


def without_joining_dots(sentence: list[TimedWord]) -> list[TimedWord]:
    """Takes out the dots with which subtitlers carry a sentence from one cue... ...to the next."""
    kept: list[TimedWord] = []
    for word in sentence:
        if word.opens and word.text.startswith(_ELLIPSES):
            if kept and kept[-1].text.endswith(_ELLIPSES) and _flows(kept[-1], word):
                kept[-1] = replace(kept[-1], text=kept[-1].text.rstrip(".…"))
            word = replace(word, text=word.text.lstrip(".…"))
        kept.append(word)
    return [word for word in kept if word.text]


def _flows(last: TimedWord, word: TimedWord) -> bool:
    """Whether two words read on with no mark between. If not, one set of dots stands in for a comma."""
    before, after = letters(last), letters(word)
    return before != after and (before in known.UNFINISHED or after in known.JOINERS)


def clauses(sentence: list[TimedWord]) -> Iterator[list[TimedWord]]:
    """The sentence whole or, if it is too long, in parts cut at the likeliest starts of clauses."""
    start = 0
    while (left := len(sentence) - start) > LONGEST_SENTENCE:
        middle = start + min(left / 2, 0.7 * LONGEST_SENTENCE)
        cuts = range(start + _SHORTEST_CLAUSE, start + min(LONGEST_SENTENCE, left - _SHORTEST_CLAUSE) + 1)
        _, cut = max((_cut_quality(*sentence[n - 1 : n + 2]) - abs(n - middle) / 8, n) for n in cuts)
        yield sentence[start:cut]
        start = cut
    yield sentence[start:]


def _cut_quality(last: TimedWord, word: TimedWord, following: TimedWord) -> float:
    ending = last.text.rstrip(_CLOSERS)
    quality = 7.0 if ending.endswith((";", ":", *_ELLIPSES)) else 3 if ending.endswith((",", *_DASHES)) else 0
    if opener := known.CLAUSE_OPENERS.get(letters(word), 0):
        quality += opener + 2 * (letters(following) in known.SUBJECTS)
    elif letters(word) in known.SUBJECTS:
        quality += 1.5
    if (
        last.text.lower() in known.UNFINISHED
        or last.text.lower() in known.CLAUSE_OPENERS
        or not letters(word)
    ):
        quality -= 6
    return quality + 1.5 * (word.opens >= Break.CUE) + 2 * min(silence(last, word), 1)
