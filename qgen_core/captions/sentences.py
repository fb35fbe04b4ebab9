"""Cues become clean, whole, timed sentences. Only captions without punctuation or case need a model."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, pairwise

from qgen_core.captions import boundaries
from qgen_core.captions.cleaning import speech_only
from qgen_core.captions.loops import without_loops
from qgen_core.captions.omissions import omissions
from qgen_core.captions.timed_words import Break, TimedWord, spoken_words
from qgen_core.captions.turns import with_turns
from qgen_core.english.caption_words import SENTENCE_OPENERS
from qgen_core.errors import QGenError
from qgen_core.records import Sentence, Transcript
from qgen_core.sources import Captions

LEAD_IN = 0.3
LEAD_OUT = 0.5
# No one who punctuates goes on for this many words without a mark.
_RUN_ON_WORDS = 50


def build_transcript(captions: Captions) -> Transcript:
    cleaned, removed = speech_only("\n\n".join(cue.text for cue in captions.cues))
    words, loops = without_loops(spoken_words(captions.lines, cleaned))
    parts = [
        part
        for sentence in _readable_sentences(words)
        for part in boundaries.clauses(boundaries.without_joining_dots(sentence))
        if any(map(boundaries.letters, part))
    ]
    if not parts:
        raise QGenError(
            f"“{captions.video.title}” has no speech in it, only music or sounds. "
            "Choose another video, or paste a transcript."
        )
    sentences = (
        _sentence(f"s{n}", part, _has_a_hole(part, following))
        for n, (part, following) in enumerate(pairwise([*parts, []]), 1)
    )
    left_out = omissions(captions.lines, removed + loops, list(chain.from_iterable(parts)))
    turns = [part[0].opens == Break.TURN for part in parts]
    # Where each line is a sentence, that break says nothing of who speaks.
    has_turns = any(turns[1:]) and not any(cue.starts_a_sentence for cue in captions.cues)
    spoken = with_turns(list(sentences), [has_turns and turn for turn in turns], left_out)
    return Transcript(captions.video, spoken, left_out, captions.notes)


def split_prose(text: str) -> list[str]:
    """The sentences of punctuated text, whole and with nothing cleaned out."""
    words = [TimedWord(word, Break.SPACE, None) for word in text.split()]
    return [" ".join(word.text for word in sentence) for sentence in boundaries.split(words)]


def _readable_sentences(words: list[TimedWord]) -> Iterator[list[TimedWord]]:
    """The sentences, with punctuation and case restored throughout, or in the stretches that lack them."""
    if _in_capitals(words) or _is_unpunctuated(words):
        yield from boundaries.split(_restored(words))
        return
    for is_raw, group in groupby(boundaries.split(words), lambda part: _in_capitals(part) or _runs_on(part)):
        sentences = list(group)
        stretch = list(chain.from_iterable(sentences))
        yield from (
            boundaries.split(_restored(stretch)) if is_raw and len(stretch) > _RUN_ON_WORDS else sentences
        )


def _in_capitals(words: list[TimedWord]) -> bool:
    with_small_letters = sum(word.text != word.text.upper() for word in words)
    return sum(word.text.isupper() for word in words) > 6 * with_small_letters


def _is_unpunctuated(words: list[TimedWord]) -> bool:
    """Whether hardly anything, a mark or a capital, shows where sentences end."""
    marks = sum(map(boundaries.has_end_mark, words))
    capitals = sum(
        word.text.istitle() and (word.opens == Break.TURN or boundaries.letters(word) in SENTENCE_OPENERS)
        for word in words
    )
    return max(marks, capitals) * _RUN_ON_WORDS < len(words)


def _runs_on(sentence: list[TimedWord]) -> bool:
    return len(sentence) > _RUN_ON_WORDS + 15 * sum(word.text[-1] in ",;:" for word in sentence)


def _restored(words: list[TimedWord]) -> list[TimedWord]:
    from qgen_core.captions.restorer import restore  # loads torch

    timings = [word.timing for word in words if word.timing]
    pauses = None
    if sum(timing.measured for timing in timings) > len(words) / 2:
        pauses = [max(after.start - timing.start, 0) for timing, after in pairwise(timings)]
        pauses.append(timings[-1].latest - timings[-1].start)
    texts = restore([word.text for word in words], pauses)
    return [replace(word, text=text) for word, text in zip(words, texts, strict=True)]


def _has_a_hole(words: list[TimedWord], following: list[TimedWord]) -> bool:
    """Whether words that nobody made out were inside a sentence, or were its beginning or its end."""
    lacks_its_start = words[0].follows_a_hole and words[0].text[0].islower()
    lacks_its_end = bool(following) and following[0].follows_a_hole and not boundaries.has_end_mark(words[-1])
    return lacks_its_start or lacks_its_end or any(word.follows_a_hole for word in words[1:])


def _sentence(sentence_id: str, words: list[TimedWord], has_a_hole: bool) -> Sentence:
    text = " ".join(word.text for word in words)
    timings = [word.timing for word in words if word.timing]
    sentence = Sentence(sentence_id, text, has_a_hole=has_a_hole)
    if not timings:
        return sentence
    start = max(min(timing.earliest for timing in timings) - LEAD_IN, 0)
    end = max(timing.latest for timing in timings) + LEAD_OUT
    word_times = tuple(round(timing.start, 2) for timing in timings)
    return replace(sentence, start=round(start, 2), end=round(end, 2), word_times=word_times)
