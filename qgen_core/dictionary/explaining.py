"""Gives a word one meaning for a whole video, in the teacher's own words where they have some."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import torch
from torch import Tensor

from qgen_core.blanks.exclusions import makes_a_question
from qgen_core.dictionary.context import odds_in_context
from qgen_core.dictionary.uses import Use
from qgen_core.english.dictionary import entries
from qgen_core.records import KeyWord, OwnMeaning, WordToLearn, level_band

_USES_READ = 3
_IDEAL_EXAMPLE_WORDS = 12
# A sense that the teacher chose for another video wins a close contest, but not a clear one.
_CHOSEN_ELSEWHERE = 1.0
_AS_CLEAR = 0.05


class Explained(NamedTuple):
    key_word: KeyWord
    confidence: float


class _Choice(NamedTuple):
    sense: str
    confidence: float
    example: Use


def explain(words: Sequence[Sequence[Use]], own: Sequence[OwnMeaning]) -> list[Explained]:
    """Each word is given as all its uses."""
    read = [sorted(uses, key=_awkwardness)[:_USES_READ] for uses in words]
    odds = iter(odds_in_context([use for uses in read for use in uses]))
    return [
        _explained(uses, examples, torch.stack([next(odds) for _ in examples]), own)
        for uses, examples in zip(words, read, strict=True)
    ]


def _explained(
    uses: Sequence[Use], examples: list[Use], odds: Tensor, all_own: Sequence[OwnMeaning]
) -> Explained:
    word, word_class, senses = uses[0][:3]
    own = {meaning.sense: meaning for meaning in all_own if meaning.word == word}
    sense, confidence, example = _chosen_by_the_teacher(uses, own) or _likeliest(examples, odds, own)
    # The other classes are offered too, in case the tagger slipped.
    listed = {
        entry.meaning: entry for entry in (*senses, *entries().get(senses[0].word if senses else word, ()))
    }
    choices = {sense: WordToLearn(word, word_class)} if sense not in listed else {}
    choices |= {meaning: WordToLearn(word, entry.word_class, meaning) for meaning, entry in listed.items()}
    for reworded in own.keys() & choices.keys():
        choices[reworded] = replace(
            choices[reworded], meaning=own[reworded].meaning, translation=own[reworded].translation
        )
    estimated = level_band(max(example.analysis.levels[index] for index in example.positions))
    level = listed[sense].level if sense in listed else estimated
    return Explained(KeyWord(choices[sense], level, len(uses), example.sentence, choices), confidence)


def _chosen_by_the_teacher(uses: Sequence[Use], own: dict[str, OwnMeaning]) -> _Choice | None:
    chosen = (
        _Choice(sense, 1.0, use) for use in uses for sense in own if use.sentence.text in own[sense].chosen_in
    )
    return next(chosen, None)


def _likeliest(examples: list[Use], odds: Tensor, own: dict[str, OwnMeaning]) -> _Choice:
    """`odds` is [examples, senses]. The example is the best one that shows the sense."""
    senses = [sense.meaning for sense in examples[0].senses]
    if not senses:
        return _Choice("", 1.0, examples[0])
    chances = (odds + _CHOSEN_ELSEWHERE * torch.tensor([sense in own for sense in senses])).softmax(-1)
    best = int(chances.mean(0).argmax())
    confidence = float(chances[:, best].mean())
    showing_it = (chances[:, best] > confidence - _AS_CLEAR).tolist()
    return _Choice(senses[best], confidence, examples[showing_it.index(True)])


def _awkwardness(use: Use) -> tuple[bool, int]:
    """As an example for a class."""
    words = use.analysis.words
    return not makes_a_question(use.analysis.text, words), abs(len(words) - _IDEAL_EXAMPLE_WORDS) // 6
