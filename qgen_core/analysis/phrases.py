"""The spans of a sentence that could be gaps: each word, and the phrases that are learnt as a unit."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple, cast, get_args

from qgen_core import english
from qgen_core.analysis.patterns import Pattern, features_of
from qgen_core.analysis.structures import structures_at
from qgen_core.analysis.words import Word
from qgen_core.english.structures import Structure
from qgen_core.records import level_number

Kind = Literal[
    "word", "phrasal_verb", "collocation", "linker", "compound", "verb_group", "comparison", "chunk"
]
KINDS: tuple[Kind, ...] = get_args(Kind)
# A phrasal verb that is not listed is still harder than its words.
_UNLISTED_PHRASAL_VERB_LEVEL = 3


class Unit(NamedTuple):
    """`level` is that of the phrase as a whole, where its words alone would understate it."""

    positions: range
    kind: Kind = "word"
    level: int = 1
    structure: Structure | None = None


_PHRASES = tomllib.loads(files(english).joinpath("phrases.toml").read_text("utf-8"))
_SHAPES: list[tuple[Kind, Pattern]] = [
    (kind, Pattern(text, {})) for kind, texts in _PHRASES.pop("shapes").items() for text in texts
]


def _listed_phrases() -> dict[str, list[tuple[tuple[str, ...], Kind, int]]]:
    by_first_word = defaultdict(list)
    for kind, levels in _PHRASES.items():
        for level, phrases in levels.items():
            for first, *rest in map(str.split, phrases.split(",")):
                by_first_word[first].append((tuple(rest), cast(Kind, kind), level_number(level)))
    return dict(by_first_word)


LISTED = _listed_phrases()


@lru_cache(maxsize=4096)
def units(words: tuple[Word, ...]) -> tuple[Unit, ...]:
    found = {range(i, i + 1): Unit(range(i, i + 1)) for i, word in enumerate(words) if word.is_spoken}
    for phrase in (*_listed(words), *_parsed(words), *_shaped(words)):
        found.setdefault(phrase.positions, phrase)
    structures = zip(found.values(), structures_at(words, list(found)), strict=True)
    return tuple(unit._replace(structure=structure) for unit, structure in structures)


def unit_at(words: tuple[Word, ...], positions: range) -> Unit:
    """The unit that a teacher's span is; any other run of words is a chunk."""
    return next((unit for unit in units(words) if unit.positions == positions), Unit(positions, "chunk"))


def _listed(words: Sequence[Word]) -> Iterator[Unit]:
    for first, word in enumerate(words):
        forms = dict.fromkeys((word.lemma, word.text))
        for rest, kind, level in (entry for form in forms for entry in LISTED.get(form, ())):
            stop = first + 1 + len(rest)
            if tuple(w.text for w in words[first + 1 : stop]) != rest:
                continue
            if kind != "phrasal_verb" or _is_phrasal(words, first, stop):
                yield Unit(range(first, stop), kind, level)


def _is_phrasal(words: Sequence[Word], first: int, stop: int) -> bool:
    # "Go on foot", "came in the morning" and "weigh up to 2 kg" only look like phrasal verbs.
    particle = words[stop - 1]
    literal = particle.dep == "prep" and particle.text in ("in", "on") and words[first].frequency > 5
    is_a_limit = [word.pos for word in words[stop : stop + 2]][1:] == ["NUM"] and words[stop].text == "to"
    return words[first].pos in ("VERB", "AUX") and not (literal or is_a_limit)


def _parsed(words: Sequence[Word]) -> Iterator[Unit]:
    for index, word in enumerate(words):
        previous = words[index - 1]
        if word.dep == "prt" and word.head == index - 1:
            yield Unit(range(index - 1, index + 1), "phrasal_verb", _UNLISTED_PHRASAL_VERB_LEVEL)
        elif word.pos == "NOUN" and word.dep != "compound" and index and previous.head == index:
            if previous.pos == "NOUN" and previous.dep == "compound":
                yield Unit(range(index - 1, index + 1), "compound")
        elif word.pos in ("VERB", "AUX"):
            first = index
            while first and _is_auxiliary_of(words[first - 1], index):
                first -= 1
            if first < index:
                yield Unit(range(first, index + 1), "verb_group")


def _is_auxiliary_of(word: Word, verb: int) -> bool:
    return word.dep in ("aux", "auxpass") and word.head == verb


def _shaped(words: tuple[Word, ...]) -> Iterator[Unit]:
    for kind, pattern in _SHAPES:
        for first in pattern.starts(features_of(words)):
            yield Unit(range(first, first + len(pattern.steps)), kind)
