"""What is known of a gap beside its text, and the numbers that the rater reads for it."""

import math
import zlib
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import KINDS, units
from qgen_core.analysis.traits import TRAIT_WIDTH
from qgen_core.difficulty.reader import TEXT_SUMMARY_WIDTH, Cloze, Parts, text_summary
from qgen_core.english.structures import Structure
from qgen_core.records import Level, Purpose, level_number

# Names are hashed, so that a new structure moves no other's weight.
NAME_SLOTS = 512
SENTENCE_MEASURES = TRAIT_WIDTH + TEXT_SUMMARY_WIDTH + 2
ANSWER_MEASURES = TRAIT_WIDTH + len(KINDS) + 14
CERTAINTY_WIDTH = 7


class Certainty(NamedTuple):
    """The masked model's view. It has no `chance` for an answer that is not one of its words."""

    chance: float | None
    chance_given_first_letter: float | None
    best_chance: float
    entropy: float


@dataclass(frozen=True)
class RatedGap:
    """`sense_level` is the dictionary's. Without `certainty`, the masked model has not read the gap."""

    cloze: Cloze
    purpose: Purpose
    sense_level: Level | None = None
    certainty: Certainty | None = None
    options: tuple[Analysis, ...] = ()
    bank: tuple[Analysis, ...] = ()


class Features(NamedTuple):
    """Many `sparse` numbers that each say little, and a few `measures` that say much."""

    sparse: Tensor
    measures: Tensor


def of_sentence(sentence: Analysis, parts: Parts) -> Features:
    states, traits = sentence.features.float().mean(0).tensor_split([-TRAIT_WIDTH])
    measures = [
        *text_summary([sentence]),
        float(parts.sentence_level) - 3,
        _hardest_structure(sentence, range(len(sentence.words))) - 3,
    ]
    return Features(2 * states, torch.cat([3 * traits, torch.tensor(measures)]))


def of_answer(gap: RatedGap, parts: Parts) -> Features:
    cloze, unit = gap.cloze, gap.cloze.answer
    assert unit
    words = [cloze.sentence.words[index] for index in unit.positions]
    states, traits = answer_features(cloze).tensor_split([-TRAIT_WIDTH])
    structure = structure_level(unit.structure) - 3 if unit.structure else 0
    names = torch.zeros(NAME_SLOTS)
    if unit.structure:
        names[slot(unit.structure.name, NAME_SLOTS)] = 20
    measures = [
        float(parts.word_level) - 3,
        cloze.listed_level - 3,
        level_number(gap.sense_level) - 3 if gap.sense_level else cloze.listed_level - 3,
        bool(gap.sense_level),
        bool(unit.structure),
        structure,
        _hardest_structure(cloze.sentence, unit.positions) - 2,
        float(parts.sentence_level) - 3,
        3 * float(parts.clues) - 1,
        min(word.frequency for word in words) - 5,
        min(sum(len(word.text) for word in words), 20) / 4 - 1.5,
        min(len(words), 4) - 1,
        unit.level - 1,
        len(words) == len(cloze.sentence.words),
        *(unit.kind == kind for kind in KINDS),
    ]
    return Features(torch.cat([states, names]), torch.cat([traits, torch.tensor(measures)]))


def of_certainty(certainty: Certainty | None) -> list[float]:
    if certainty is None:
        return [0.0] * CERTAINTY_WIDTH
    chance, given_first_letter, best, entropy = certainty
    of_any_answer = [1, 2 * best - 1, entropy / 2 - 1]
    if chance is None or given_first_letter is None:
        return [*of_any_answer, 0, 0, 0, 0]
    return [*of_any_answer, 1, 2 * chance - 1, _surprise(chance) - 0.5, _surprise(given_first_letter) - 0.3]


def answer_features(cloze: Cloze) -> Tensor:
    return cloze.sentence.features[cloze.positions.start : cloze.positions.stop].float().mean(0)


def structure_level(structure: Structure) -> int:
    return level_number(structure.level)


def slot(name: str, slots: int) -> int:
    return zlib.crc32(name.encode()) % slots


def _surprise(chance: float) -> float:
    return -math.log(chance + 1e-4) / 3


def _hardest_structure(sentence: Analysis, positions: range) -> int:
    """Of those that these words take part in."""
    touching = (unit for unit in units(sentence.words) if not set(positions).isdisjoint(unit.positions))
    return max((structure_level(unit.structure) for unit in touching if unit.structure), default=1)
