"""Finding a teacher's own words and phrases in the text, and naming those that did not become gaps."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit, unit_at
from qgen_core.analysis.words import Word, straightened
from qgen_core.answers.spellings import other_spellings, without_accents, without_hyphens
from qgen_core.records import Quiz, overlap


def listed_units(sentence: Analysis, word_list: Iterable[str]) -> Iterator[Unit]:
    """Where the entries stand, in any of their forms and spellings."""
    words = sentence.words
    for entry in word_list:
        for parts in _readings(entry):
            for first in range(len(words) - len(parts) + 1):
                if all(map(_is_form_of, parts, words[first : first + len(parts)])):
                    yield unit_at(words, range(first, first + len(parts)))


def unused_entries(quiz: Quiz, sentences: Sequence[Analysis]) -> Iterator[str]:
    """What to tell the teacher of each entry that has no gap."""
    absent, unused = [], []
    for entry in quiz.settings.word_list:
        places = [
            (sentence.id, found.span(unit.positions))
            for sentence, found in zip(quiz.transcript.sentences, sentences, strict=True)
            for unit in listed_units(found, [entry])
        ]
        if not places and not any(_stands_apart(found.words, entry) for found in sentences):
            absent.append(entry)
        elif not any(g.sentence_id == id and overlap(g.span, span) for g in quiz.gaps for id, span in places):
            unused.append(entry)
    if unused:
        is_full = len(quiz.gaps) >= quiz.settings.count
        way_forward = "Ask for more gaps, or click" if is_full else "Click"
        yield f"In the video, but not blanked: {', '.join(unused)}. {way_forward} a word to blank it."
    if absent:
        yield f"Not in this video: {', '.join(absent)}."


@lru_cache(maxsize=2048)
def _readings(entry: str) -> tuple[tuple[frozenset[str], ...], ...]:
    """The entry as runs of words, each with its spellings: "well known" may be one word or two."""
    first, *rest = without_hyphens(straightened(entry).lower()).split() or [""]
    parts = rest if rest and first in ("to", "a", "an") else [first, *rest]
    runs = dict.fromkeys([tuple(parts), ("-".join(parts),)])
    return tuple(
        tuple(frozenset(map(without_accents, (part, *other_spellings(part, "to")))) for part in run)
        for run in runs
    )


def _is_form_of(spellings: frozenset[str], word: Word) -> bool:
    return not spellings.isdisjoint(_forms(word.text, word.lemma))


@lru_cache(maxsize=20_000)
def _forms(text: str, lemma: str) -> frozenset[str]:
    return frozenset(map(without_accents, (text, lemma)))


def _stands_apart(words: Sequence[Word], entry: str) -> bool:
    """As "give up" does in "gave it up", where it cannot be one gap."""
    parts = _readings(entry)[0]
    return len(parts) == 2 and any(
        _is_form_of(parts[1], word) and _is_form_of(parts[0], words[word.head]) for word in words
    )
