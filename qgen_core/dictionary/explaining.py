"""Gives a word one meaning for a whole video, in the teacher's own words where they have some."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from qgen_core.blanks.exclusions import makes_a_question
from qgen_core.dictionary.context import odds_in_context
from qgen_core.dictionary.uses import Use
from qgen_core.records import KeyWord, OwnMeaning, WordToLearn, level_band

_USES_READ = 3
_IDEAL_EXAMPLE_WORDS = 12
# A sense that the teacher chose for another video wins a close contest, but not a clear one.
_CHOSEN_ELSEWHERE = 1.0


class Explained(NamedTuple):
    key_word: KeyWord
    confidence: float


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
    """`odds` is [examples, senses]."""
    word, word_class, senses = uses[0][:3]
    own = {meaning.sense: meaning for meaning in all_own if meaning.word == word}
    choices = {sense.meaning: WordToLearn(word, word_class, sense.meaning) for sense in senses}
    choices = choices or {"": WordToLearn(word, word_class)}
    if senses:
        chances = (odds + _CHOSEN_ELSEWHERE * torch.tensor([sense in own for sense in choices])).softmax(-1)
        best = int(chances.mean(0).argmax())
        sense, confidence = senses[best].meaning, float(chances[:, best].mean())
        example = next(
            use for use, chance in zip(examples, chances[:, best], strict=True) if chance > confidence - 0.05
        )
    else:
        sense, confidence, example = "", 1.0, examples[0]
    for use in uses:
        if chosen := next(
            (meaning for meaning in own.values() if use.sentence.text in meaning.chosen_in), None
        ):
            sense, confidence, example = chosen.sense, 1.0, use
    for meaning in own.values():
        if meaning.sense in (*choices, sense):
            choices[meaning.sense] = WordToLearn(word, word_class, meaning.meaning, meaning.translation)
    estimated = level_band(max(example.analysis.levels[index] for index in example.positions))
    level = next((listed.level for listed in senses if listed.meaning == sense), estimated)
    return Explained(KeyWord(choices[sense], level, len(uses), example.sentence, choices), confidence)


def _awkwardness(use: Use) -> tuple[bool, int]:
    """As an example for a class."""
    words = use.analysis.words
    return not makes_a_question(use.analysis.text, words), abs(len(words) - _IDEAL_EXAMPLE_WORDS) // 6
