"""Three wrong options for a gap: real words in the answer's form and near its level, that do not fit."""

from collections.abc import Iterable, Iterator
from itertools import chain

import torch
from torch import Tensor

from qgen_core.analysis.forms import has_form, inflections, lemmas
from qgen_core.analysis.phrases import LISTED
from qgen_core.analysis.words import Word, frequency
from qgen_core.answers.accepted import comparable, variants
from qgen_core.answers.alternatives import chance_of
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.sounds import sound_alikes
from qgen_core.answers.targets import Target
from qgen_core.english.word_lists import FAMILIES, FILLERS, GRAMMAR_WORDS, INTERCHANGEABLE, is_inoffensive

_WANTED = 3
# Above this chance a word may be right. Where the answer itself is unlikely, the bar drops with it.
_MAY_BE_RIGHT, _GRAMMAR_WORD_MAY_BE_RIGHT, _SURELY_WRONG = 3e-4, 5e-5, 1e-5
_SYNONYM_LIKENESS = 0.28
_PLAUSIBILITY, _LEVEL_GAP, _EVERYDAY = 0.025, 0.12, 4.3
_NEAREST_FAMILIES = {
    "ADP": ("prepositions", "particles"),
    "SCONJ": ("conjunctions", "question words", "prepositions"),
    "CCONJ": ("conjunctions",),
    "DET": ("determiners", "quantifiers"),
    "PRON": ("pronouns", "question words"),
    "AUX": ("auxiliaries", "modals"),
}


def for_reading(target: Target, chances: Tensor, likeness: Tensor, verb_forms: bool) -> tuple[str, ...]:
    """With `verb_forms`, a verb is set against its own other forms, as a grammar quiz wants."""
    key = target.key
    highest = _MAY_BE_RIGHT if key.pos in ("NOUN", "VERB", "ADJ") else _GRAMMAR_WORD_MAY_BE_RIGHT
    bar = min(highest, max(chance_of(key.text, chances) / 100, _SURELY_WRONG))
    forms = verb_forms or target.unit.kind == "verb_group"
    words = chain(
        _other_forms(key.lemma) if forms and key.pos in ("VERB", "AUX") else (),
        _same_particle(target),
        _relations(key) if key.pos not in ("NOUN", "VERB", "ADJ") else (),
        _same_form(target, chances, likeness, bar),
    )
    wrong = (word for word in words if chance_of(word, chances) < bar and _is_offerable(target, word))
    return _first_three(target, chain(_other_set_phrases(target), map(target.with_key, wrong)))


def for_listening(target: Target) -> tuple[str, ...]:
    key = target.key
    if key.text.isdigit():
        digits = key.text
        nearby = (digits[:-1] + str((int(digits[-1]) + step) % 10) for step in (1, 5, 3, 8))
        return _first_three(target, map(target.with_key, nearby))

    def appeal(word: str) -> float:
        return alike[word] + 0.15 * _same_class(word, key) - 0.1 * max(key.frequency - frequency(word), 0)

    alike = sound_alikes(key.text)
    real = (word for word in alike if len(word) > 1 and (lemmas(word) or word in GRAMMAR_WORDS))
    distinct = (word for word in real if key.lemma not in lemmas(word) and is_inoffensive(word))
    return _first_three(target, map(target.with_key, sorted(distinct, key=appeal, reverse=True)))


def _same_class(word: str, key: Word) -> bool:
    return has_form(word, key.pos, key.tag) if key.is_content else word in GRAMMAR_WORDS


def _first_three(target: Target, options: Iterable[str]) -> tuple[str, ...]:
    taken = {target.answer}.union(*(group for group in INTERCHANGEABLE if target.answer in group))
    taken.update(map(comparable, variants(target.answer)))
    chosen: list[str] = []
    for option in options:
        if comparable(option) not in taken:
            taken.update(map(comparable, variants(option)))
            chosen.append(option)
            if len(chosen) == _WANTED:
                break
    return tuple(chosen)


def _is_offerable(target: Target, word: str) -> bool:
    """After "a" or "an", an option must not be ruled out by its first letter."""
    previous = target.sentence.words[target.key_position - 1].text if target.key_position else ""
    agrees = previous not in ("a", "an") or (word[0] in "aeiou") == (previous == "an")
    return agrees and is_inoffensive(word) and word not in FILLERS


def _other_forms(lemma: str) -> Iterator[str]:
    return (forms[0] for forms in inflections(lemma, "VERB").values())


def _relations(key: Word) -> Iterator[str]:
    """A grammar word's own families, then those that could at least stand in its place."""
    own = [family for family in FAMILIES.values() if key.text in map(str.lower, family)]
    return chain(*own, *(FAMILIES[name] for name in _NEAREST_FAMILIES.get(key.pos, ())))


def _same_particle(target: Target) -> Iterator[str]:
    """Verbs that make a real phrasal verb with the answer's particle."""
    if target.unit.kind == "phrasal_verb":
        for verb, *rest in _listed_beside(target):
            if rest == target.answer.split()[1:]:
                yield from inflections(verb, "VERB").get(target.key.tag, ())[:1]


def _other_set_phrases(target: Target) -> Iterator[str]:
    """Changing one word of "in spite of" makes nonsense, so such a phrase is set against whole others."""
    if target.unit.kind in ("linker", "collocation") and target.key.pos != "VERB":
        for phrase in _listed_beside(target):
            if not lemmas(phrase[0], "VERB") and phrase[-1] != target.answer.split()[-1]:
                yield " ".join(phrase)


def _listed_beside(target: Target) -> list[tuple[str, ...]]:
    """The listed phrases of the answer's kind, the nearest in level and length first."""
    unit = target.unit
    phrases = [
        (abs(level - unit.level), abs(len(rest) + 1 - len(unit.positions)), (first, *rest))
        for first, entries in LISTED.items()
        for rest, kind, level in entries
        if kind == unit.kind
    ]
    return [phrase for _, _, phrase in sorted(phrases)]


def _same_form(target: Target, chances: Tensor, likeness: Tensor, bar: float) -> Iterator[str]:
    """Words from the answer's field of meaning and about as common, but not its near synonyms."""
    key = target.key
    rarer_or_commoner = (shared_guesser().frequencies - max(key.frequency, _EVERYDAY)).abs()
    appeal = likeness + _PLAUSIBILITY * chances.clamp(min=1e-8).log() - _LEVEL_GAP * rarer_or_commoner
    appeal = appeal.masked_fill((likeness > _SYNONYM_LIKENESS) | (chances >= bar), -torch.inf)
    for index in appeal.topk(1500).indices.tolist():
        word = shared_guesser().words[index]
        if _is_unrelated_peer(word, key):
            yield word


def _is_unrelated_peer(word: str, key: Word) -> bool:
    """In the same class and form as the answer, but not from the same root."""
    if not key.is_content:
        return word in GRAMMAR_WORDS or (key.pos not in ("ADP", "PRON", "DET", "AUX") and bool(lemmas(word)))
    related = word[:4] == key.text[:4] or not lemmas(word).isdisjoint((key.lemma, "be"))
    return not related and word not in GRAMMAR_WORDS and has_form(word, key.pos, key.tag)
