"""The words worth judging in a gap: those that may fit it, and those that may tempt a learner."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

import torch
from torch import Tensor

from qgen_core.analysis.forms import has_form, inflections, lemmas
from qgen_core.analysis.phrases import LISTED, Unit
from qgen_core.analysis.words import Word
from qgen_core.answers.guesser import Guesser
from qgen_core.answers.targets import Target
from qgen_core.english.word_lists import (
    FAMILIES,
    FILLERS,
    FUNCTION_WORDS,
    GRAMMAR_WORDS,
    INTERCHANGEABLE,
    NEAREST_FAMILIES,
    is_inoffensive,
)

_GUESSES, _LIKELY, _SAME_INITIAL, _PEERS, _PHRASES = 80, 8, 3, 28, 14
_FAINTEST_SUPPORT = 0.001
# Knowing the answer helps: a word like it ("upon" for "on") is judged at a much lower chance.
_LIKENESS_WEIGHT = 6.0
_PEER_CHANCE, _PEER_PLAUSIBILITY, _PEER_RARITY_COST, _EVERYDAY = 1e-3, 0.015, 0.1, 3.9


def likely(target: Target, guesser: Guesser, chances: Tensor, likeness: Tensor) -> list[str]:
    """`chances` and `likeness` to the answer are those of each known word."""
    support, indices = (chances * (_LIKENESS_WEIGHT * likeness).exp()).topk(_GUESSES)
    guessed = (guesser.words[index] for index in indices[support > _FAINTEST_SUPPORT].tolist())
    real = [word for word in guessed if word != target.answer and _is_offerable(word)]
    # A letter hint would not rule these out.
    same_initial = [word for word in real if word[0] == target.answer[0]][:_SAME_INITIAL]
    alike = (word for group in INTERCHANGEABLE if target.answer in group for word in sorted(group))
    return list(dict.fromkeys([*real[:_LIKELY], *same_initial, *alike]))


def forms(target: Target) -> list[str]:
    """The answer's own word, in its other forms."""
    if target.verb:
        return list(target.verb.forms)
    return [*target.degrees, f"as {target.base_form}"] if target.base_form else []


def peers(target: Target, guesser: Guesser, chances: Tensor, likeness: Tensor) -> list[str]:
    """Words of the answer's kind that the model does not expect here."""
    if target.is_grammar_word:
        return list(dict.fromkeys(_relations(target.key)))
    phrases = _listed_beside(target)[:_PHRASES] if target.unit.kind != "chunk" else []
    if target.unit.kind in ("linker", "phrasal_verb", "collocation") and len(phrases) == _PHRASES:
        return phrases
    rarer_or_commoner = (guesser.frequencies - max(target.key.frequency, _EVERYDAY)).abs()
    appeal = (
        likeness + _PEER_PLAUSIBILITY * chances.clamp(min=1e-8).log() - _PEER_RARITY_COST * rarer_or_commoner
    )
    nearest = appeal.masked_fill(chances >= _PEER_CHANCE, -torch.inf).topk(1500).indices.tolist()
    words = (guesser.words[index] for index in nearest)
    alike = (target.with_key(word) for word in words if _is_unrelated_peer(word, target.key))
    return phrases + list(islice(filter(target.follows_its_article, alike), _PEERS))


def _is_offerable(word: str) -> bool:
    is_real = word in FUNCTION_WORDS or word in GRAMMAR_WORDS or bool(lemmas(word)) or len(word) > 4
    return is_real and (len(word) > 1 or word == "a") and is_inoffensive(word) and word not in FILLERS


def _relations(key: Word) -> Iterator[str]:
    """A grammar word's own families, or else those that could at least stand in its place."""
    own = [family for family in FAMILIES.values() if key.text in map(str.lower, family)]
    return chain(*(own or (FAMILIES[name] for name in NEAREST_FAMILIES.get(key.pos, ("degree words",)))))


def listed_phrases(first: Word) -> dict[str, Unit]:
    """The listed phrases that open as another does: with a verb in the same form, or with no verb."""
    return _listed_phrases(first.tag if first.pos == "VERB" else "")


@cache
def _listed_phrases(verb_tag: str) -> dict[str, Unit]:
    found: dict[str, Unit] = {}
    for first, entries in LISTED.items():
        written = inflections(first, "VERB").get(verb_tag, ())[:1] if verb_tag else (first,)
        if (first in lemmas(first, "VERB")) == bool(verb_tag):
            found |= {
                " ".join((w, *rest)): Unit(range(0), kind, level)
                for w in written
                for rest, kind, level in entries
            }
    return found


def _listed_beside(target: Target) -> list[str]:
    """Listed phrases of the answer's kind and form: those that share a word, then those near in level."""
    own, unit = target.answer.split(), target.unit
    listed = listed_phrases(target.sentence.words[unit.positions[0]])

    def distance(phrase: str) -> tuple[object, ...]:
        shares = (set(own).isdisjoint(phrase.split()), own[0] != phrase.split()[0])
        return *shares, abs(listed[phrase].level - unit.level), phrase[::-1]

    return sorted((phrase for phrase in listed if listed[phrase].kind == unit.kind), key=distance)


def _is_unrelated_peer(word: str, key: Word) -> bool:
    """In the same class and form as the answer, but not from the same root."""
    if word[:4] == key.text[:4] or word in FUNCTION_WORDS or not _is_offerable(word):
        return False
    if key.lemma in lemmas(word):
        return False
    return has_form(word, key.pos, key.tag) if key.is_content else bool(lemmas(word))
