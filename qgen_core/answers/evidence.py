"""What the judge of fit is told about a gap, and about each word that might stand in it."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import torch
from rapidfuzz.distance import Levenshtein
from torch import Tensor

from qgen_core.analysis.forms import inflections, lemmas
from qgen_core.analysis.verbs import VerbForm
from qgen_core.analysis.words import CONTENT_CLASSES, frequency
from qgen_core.answers.guesser import Guesser, Reading
from qgen_core.answers.likeness import WordVectors
from qgen_core.answers.targets import Target
from qgen_core.english.verbs import STATE_VERBS, TENSE_CLUES
from qgen_core.english.word_lists import CONFUSED, FAMILIES, FUNCTION_WORDS, GRAMMAR_WORDS, INTERCHANGEABLE

GRAMMAR_IDS = {word: n for n, word in enumerate(sorted({*map(str.lower, GRAMMAR_WORDS), *FUNCTION_WORDS}), 1)}
_BEST_GUESSES = 40
_CLASSES = ("ADP", "DET", "PRON", "SCONJ", "CCONJ", "PART", "AUX", "NOUN", "VERB", "ADJ", "ADV")
_OPENINGS = ("present", "past", "will", "would", "can", "to", "ing", "participle", "bare")
_TAGS_OF_OPENINGS = {"past": ("VBD",), "present": ("VBZ", "VBP"), "ing": ("VBG",), "participle": ("VBN",)}
_CLAUSES = ("ROOT", "advcl", "relcl", "ccomp", "conj", "xcomp", "pcomp", "acl")


class Evidence(NamedTuple):
    measures: Tensor  # [words, width]
    grammar_ids: Tensor  # [words, 2]: the word's number in `GRAMMAR_IDS`, and the answer's; 0 for any other


class _Guesses(NamedTuple):
    """The masked model's best guesses at a gap, and how much of its belief goes to each form of word."""

    chances: Tensor
    indices: Tensor
    by_tag: Counter


def gather(
    target: Target, reading: Reading, words: Sequence[str], guesser: Guesser, vectors: Sequence[WordVectors]
) -> Evidence:
    guesses = _best_guesses(reading, guesser)
    everything = [target.answer, *words]
    beliefs = torch.cat(
        [_chances(everything, reading, guesser), *(_likenesses(everything, guesses, v) for v in vectors)],
        dim=1,
    )
    own, others = beliefs[:1], beliefs[1:]
    spread = -(guesses.chances * guesses.chances.clamp(min=1e-9).log()).sum()
    of_gap = torch.cat(
        [own[0], torch.stack([spread / 2, guesses.chances[0]]), torch.tensor(_of_gap(target, guesses))]
    )
    both_known = others[:, :1] * own[:, :1]
    measures = [
        others,
        both_known * (others[:, 1:2] - own[:, 1:2]),
        torch.tensor([[*_of_word(target, w, guesses), *_of_form(target, w, guesses)] for w in words]),
        of_gap.expand(len(words), -1),
    ]
    ids = [(GRAMMAR_IDS.get(word.lower(), 0), GRAMMAR_IDS.get(target.answer, 0)) for word in words]
    return Evidence(torch.cat(measures, dim=1), torch.tensor(ids))


def _best_guesses(reading: Reading, guesser: Guesser) -> _Guesses:
    chances, indices = reading.chances.topk(_BEST_GUESSES)
    by_tag: Counter = Counter()
    for chance, index in zip(chances.tolist(), indices.tolist(), strict=True):
        by_tag.update(dict.fromkeys(_tags(guesser.words[index]), chance))
    return _Guesses(chances, indices, by_tag)


def _chances(words: Sequence[str], reading: Reading, guesser: Guesser) -> Tensor:
    """A word that the model does not know gets noughts, and not a low chance: [words, 5]."""
    indices = torch.tensor([guesser.index.get(word.lower(), -1) for word in words])
    chances = reading.chances[indices].clamp(min=1e-10)
    ranks = (reading.chances > chances[:, None]).sum(1) + 1
    surprise = chances.log10() + 9 - guesser.frequencies[indices]
    measures = [
        torch.ones_like(chances),
        chances.log10() / 2 + 2,
        2 * chances.sqrt(),
        2 - ranks.log10(),
        surprise / 2,
    ]
    return torch.stack(measures, dim=1) * (indices >= 0)[:, None]


def _likenesses(words: Sequence[str], guesses: _Guesses, vectors: WordVectors) -> Tensor:
    """To the answer, which is the first word, and to the best guesses: all there is on an unknown word."""
    own = vectors.of(words)
    to_guesses = own @ vectors.known[guesses.indices].T
    shares = guesses.chances.sqrt() / guesses.chances.sqrt().sum()
    return 4 * torch.stack([own @ own[0], 2 * to_guesses @ shares, to_guesses.topk(3).values.mean(1)], dim=1)


def _of_gap(target: Target, guesses: _Guesses) -> list[float]:
    words, key, verb = target.sentence.words, target.key, target.verb
    texts = {word.text for word in words}
    following = words[target.unit.positions.stop :][:1]
    under_key = {word.dep for word in words if word.head == target.key_position}
    clauses = [
        word.tag for word in words if word.tag in ("VBD", "VBZ", "VBP") and word.head != target.key_position
    ]
    return [
        *(key.pos == name for name in _CLASSES),
        target.is_grammar_word,
        len(target.unit.positions) > 1,
        key.frequency - 5,
        math.log(len(words)) - 2.7,
        target.unit.positions[0] == 0,
        any(word.pos == "ADP" for word in following),
        any(not word.is_spoken for word in following),
        key.dep in ("amod", "compound"),
        bool(target.before),
        *_form_flags(verb.form if verb else None),
        *(bool(verb) and key.dep == name for name in _CLAUSES),
        *(bool(verb) and not texts.isdisjoint(clue) for clue in TENSE_CLUES),
        *(bool(verb) and name in under_key for name in ("dobj", "agent", "mark", "aux")),
        bool(verb) and key.lemma in STATE_VERBS,
        bool(verb) * min(clauses.count("VBD") - (key.tag == "VBD"), 1),
        bool(verb) * min(clauses.count("VBZ") + clauses.count("VBP") - (key.tag in ("VBZ", "VBP")), 1),
        _belief_in([key.tag], guesses),
    ]


def _of_word(target: Target, word: str, guesses: _Guesses) -> list[float]:
    key, first = target.key, word.lower().split()[0]
    pair = {word.lower(), target.answer}
    head = word.lower().split()[-1] if target.unit.kind == "compound" else first
    return [
        " " in word,
        min(map(frequency, word.split())) - 5,
        abs(frequency(head) - key.frequency),
        key.tag in _tags(head),
        bool(lemmas(head, key.pos)) if key.is_content else False,
        key.lemma in lemmas(head),
        _belief_in(_tags(head), guesses),
        word.lower() in GRAMMAR_IDS,
        any(pair.issubset(family) for family in FAMILIES.values()),
        any(pair <= group for group in INTERCHANGEABLE),
        pair in CONFUSED,
        target.follows_its_article(word),
        any(other.text == word for other in target.sentence.words),
        2 * Levenshtein.normalized_similarity(word, target.answer),
        word.split()[1:] == target.answer.split()[1:],
    ]


def _of_form(target: Target, word: str, guesses: _Guesses) -> list[float]:
    """For another form of the answer's own verb."""
    form = target.verb.forms.get(word) if target.verb else None
    own = target.verb.form if target.verb else None
    same = [mine == theirs for mine, theirs in zip(form, own, strict=True)] if form and own else [False] * 4
    belief = _belief_in(_TAGS_OF_OPENINGS.get(form.opening, ("VB",)), guesses) if form else 0.0
    return [*_form_flags(form), *same, belief]


def _form_flags(form: VerbForm | None) -> list[bool]:
    opening, *aspects = form or VerbForm("")
    return [form is not None, *(opening == name for name in _OPENINGS), *map(bool, aspects)]


def _belief_in(tags: Sequence[str] | frozenset[str], guesses: _Guesses) -> float:
    return math.log10(max((guesses.by_tag[tag] for tag in tags), default=0) + 1e-3) + 1.5


@lru_cache(maxsize=50_000)
def _tags(word: str) -> frozenset[str]:
    """Every Penn tag that a content word can have."""
    return frozenset(
        tag
        for pos in CONTENT_CLASSES
        for lemma in lemmas(word, pos)
        for tag, forms in inflections(lemma, pos).items()
        if word in forms
    )
