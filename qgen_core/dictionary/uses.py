"""Finds the headwords in a sentence: "gave it up" is a use of "give up", and "colours" of "colour"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.forms import lemmas
from qgen_core.analysis.phrases import units
from qgen_core.analysis.words import Word
from qgen_core.answers.spellings import other_spellings
from qgen_core.blanks.exclusions import is_name
from qgen_core.english.dictionary import WORD_CLASSES, Sense, entries, senses
from qgen_core.records import Sentence

PHRASE = "phrase"


class Use(NamedTuple):
    """`senses` are those that it may have here: none, if the dictionary lacks it."""

    word: str
    word_class: str
    senses: tuple[Sense, ...]
    sentence: Sentence
    analysis: Analysis
    positions: range

    @property
    def words(self) -> Sequence[Word]:
        return self.analysis.words[self.positions.start : self.positions.stop]


def uses_in(sentence: Sentence, analysis: Analysis) -> list[Use]:
    """Phrases, and the real words outside them, without names."""
    found: list[Use] = []
    taken: set[int] = set()
    for phrase, positions, own in sorted(_phrases(analysis.words), key=lambda found: -len(found[2])):
        if taken.isdisjoint(own):
            taken.update(own)
            found.append(Use(phrase, PHRASE, tuple(entries().get(phrase, ())), sentence, analysis, positions))
    for index, word in enumerate(analysis.words):
        if index not in taken and not is_name(analysis.words, index) and (entry := headword(word)):
            found.append(Use(*entry, sentence, analysis, range(index, index + 1)))
    return found


def headword(word: Word) -> tuple[str, str, tuple[Sense, ...]] | None:
    """Its base form in the video's own spelling, its class and its senses. None unless it is a real word."""
    if not word.is_content:
        return None
    # spaCy's lemmas come from rules, which make "instal" of "installed".
    known = lemmas(word.text, word.pos)
    bases = sorted(
        known | {word.lemma},
        key=lambda base: (base not in entries(), base not in known, base != word.lemma, base),
    )
    readings = [(base, word.pos) for base in (*bases, word.text)]
    if word.pos == "VERB" and word.text not in known:  # "born" has an entry of its own
        readings.insert(0, (word.text, "VERB"))
    if word.pos == "VERB" and word.dep in ("amod", "acomp"):
        readings.insert(0, (word.text, "ADJ"))
    if word.pos == "ADJ" and word.text.endswith(("ed", "ing")):
        readings += [(base, "VERB") for base in sorted(lemmas(word.text, "VERB"))]
    if not known:  # the tagger has given it a class that it never has
        readings += [(word.text, pos) for pos in WORD_CLASSES]
    for base, pos in readings:
        for spelling in (base, *other_spellings(base)):
            if listed := senses(spelling, pos):
                return base, WORD_CLASSES[pos], tuple(listed)
    return (bases[0], WORD_CLASSES[word.pos], ()) if known else None


def _phrases(words: tuple[Word, ...]) -> Iterator[tuple[str, range, Sequence[int]]]:
    """Each with the words that it spans, and those that belong to it."""
    # Two words may only look like a phrase, as in "go on foot". Three need no parser to vouch for them.
    threes = (range(first, first + 3) for first in range(len(words) - 2))
    for positions in (*(unit.positions for unit in units(words) if unit.positions[1:]), *threes):
        first, *rest = (words[index] for index in positions)
        for start in (first.text, first.lemma, *lemmas(first.text, "VERB")):
            if (phrase := " ".join([start, *(word.text for word in rest)])) in entries():
                yield phrase, positions, positions
    for index, word in enumerate(words):
        if word.dep == "prt" and word.head < index and (verb := headword(words[word.head])):
            yield f"{verb[0]} {word.text}", range(word.head, index + 1), (word.head, index)
