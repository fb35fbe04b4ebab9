"""Three wrong options for a gap: real English that would tempt a learner, and is surely wrong there."""

import math
import random
import re
from collections.abc import Iterable, Iterator, Sequence

from qgen_core.analysis.forms import has_form, lemmas
from qgen_core.analysis.words import frequency
from qgen_core.answers import rivals
from qgen_core.answers.accepted import comparable, variants
from qgen_core.answers.guesser import Guesser, Reading
from qgen_core.answers.judge import Verdict
from qgen_core.answers.sounds import by_sound, sound_alikes
from qgen_core.answers.targets import Target
from qgen_core.english.word_lists import GRAMMAR_WORDS, INTERCHANGEABLE, SYNONYMS, is_inoffensive

WANTED = 3
_MAY_FIT, _WELL_KNOWN = 0.4, 4.8
# A second right option is a worse fault than a dull one.
_FIT_COST, _SYNONYM_COST, _SYNONYM_LIKENESS = 7.0, 0.5, 0.26
_OWN_FORM_GAIN, _OWN_FORM_COST, _VARIETY = 0.35, 2.0, 0.08
_SAME_FORM_GAIN, _RARITY_COST, _PLAUSIBILITY = 0.25, 0.14, 0.045


def for_reading(target: Target, verdicts: Sequence[Verdict], tests_grammar: bool) -> tuple[str, ...]:
    """A grammar question sets a word against its own other forms, and a vocabulary question does not."""
    own_forms = {*rivals.forms(target), *(v.word for v in verdicts if target.key.lemma in lemmas(v.word))}
    gain = _OWN_FORM_GAIN if tests_grammar or target.unit.kind == "verb_group" else -_OWN_FORM_COST
    chance = random.Random(f"{target.sentence.text}{target.span}")

    def appeal(verdict: Verdict) -> float:
        worth = verdict.tempts - _FIT_COST * verdict.fits + _VARIETY * chance.random()
        if verdict.word in own_forms or target.is_grammar_word:
            return worth + gain * (verdict.word in own_forms and not target.is_grammar_word)
        # The masked model underrates a synonym of the answer.
        is_a_synonym = verdict.likeness > _SYNONYM_LIKENESS and " " not in verdict.word
        return worth - _SYNONYM_COST * is_a_synonym - _RARITY_COST * _rarer_by(verdict.word, target)

    # Many verbs have no passive: "were slept" is no English.
    forms = target.verb.forms if target.verb and not target.verb.form.passive else {}
    passives = {wording for wording, form in forms.items() if form.passive}
    appeals = {v.word: appeal(v) for v in verdicts if v.fits < _MAY_FIT and v.word not in passives}
    return _first_three(target, sorted(appeals, key=appeals.__getitem__, reverse=True))


def for_listening(target: Target, guesser: Guesser, reading: Reading) -> tuple[str, ...]:
    """What sounds like the answer, and could stand in its place."""
    key = target.key
    if key.text[0].isdigit():
        return _first_three(target, map(target.with_key, _misheard_numbers(key.text)))
    # Changing one word of "such as" or "rely on" makes no English, so these are set against whole phrases.
    words = [target.sentence.words[index] for index in target.unit.positions]
    if len(words) > 1 and (target.unit.level > 1 or not words[-1].is_content):
        return _first_three(target, by_sound(target.answer, rivals.listed_phrases(words[0])))

    def appeal(word: str) -> float:
        same_form = has_form(word, key.pos, key.tag) if key.is_content else word in GRAMMAR_WORDS
        plausibility = math.log((guesser.chance(word, reading) or 0) + 1e-7)
        fits_its_article = target.follows_its_article(target.with_key(word))
        gains = _SAME_FORM_GAIN * (same_form + fits_its_article) + _PLAUSIBILITY * plausibility
        return alike[word] + gains - _RARITY_COST * _rarer_by(word, target)

    alike = sound_alikes(key.text)
    real = (word for word in alike if len(word) > 1 and (lemmas(word) or word in GRAMMAR_WORDS))
    distinct = (word for word in real if key.lemma not in lemmas(word) and is_inoffensive(word))
    return _first_three(target, map(target.with_key, sorted(distinct, key=appeal, reverse=True)))


def _rarer_by(option: str, target: Target) -> float:
    """A class that is learning the answer will not know a much rarer word."""
    return max(min(target.key.frequency, _WELL_KNOWN) - min(map(frequency, option.split())), 0)


def _misheard_numbers(number: str) -> Iterator[str]:
    """317 for 370 and 40 for 14, then two digits changed over, then one digit wrong."""
    yield re.sub(r"([3-9])0(?!\d)", r"1\1", number, count=1)
    yield re.sub(r"1([3-9])(?!\d)", r"\g<1>0", number, count=1)
    yield re.sub(r"([1-9])([1-9])(?=[0,.]*$)", r"\2\1", number, count=1)
    last = max((index for index, digit in enumerate(number) if digit in "123456789"), default=0)
    for step in (4, 1, 7):
        yield f"{number[:last]}{(int(number[last]) + step - 1) % 9 + 1}{number[last + 1 :]}"


def _first_three(target: Target, options: Iterable[str]) -> tuple[str, ...]:
    taken = {target.answer, SYNONYMS.get(target.answer)}.union(
        *(group for group in INTERCHANGEABLE if target.answer in group)
    )
    taken.update(map(comparable, variants(target.answer)))
    chosen: list[str] = []
    for option in options:
        if comparable(option) not in taken:
            taken.update(map(comparable, variants(option)))
            chosen.append(option)
            if len(chosen) == WANTED:
                break
    return tuple(chosen)
