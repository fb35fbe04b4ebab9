"""The blank models: they imitate the rules, with a few model-labelled sentences mixed in."""

import random
from pathlib import Path

import torch
from torch import Tensor, nn

from qgen_core.analysis.analyser import Analyser, Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import BlankModels, Shape, Task
from qgen_core.records import PURPOSES, Purpose
from qgen_core.training import choices, datasets
from qgen_core.training.rules import GRAMMAR_WORTH, rule_scores
from qgen_core.training.shipped import certainty
from qgen_core.training.shipped.corpus import mixed_sentences

_LABELLED_REPEATS = 2
_CERTAINTY_WEIGHT = 0.7
# The nearer a gap that is already there, the less of the sentence is left to go on.
_CROWDING = {0: 8.0, 1: 5.0, 2: 2.5, 3: 1.0}


def train(analyser: Analyser, data: Path) -> BlankModels:
    sentences = [
        found for found in analyser.analyse(mixed_sentences(data, 20_000)) if candidates(found.words)
    ]
    judge = certainty.train(sentences)
    pairs, _ = datasets.model_labelled(data)
    analysed = zip(pairs, analyser.analyse([pair.text for pair in pairs]), strict=True)
    labelled = [found for p, s in analysed if p.purpose and (found := choices.example(p, s, p.purpose))]

    def examples() -> list[choices.Example]:
        return [
            _imitation(sentence, random.choice(PURPOSES), judge) for sentence in sentences
        ] + _LABELLED_REPEATS * labelled

    networks = BlankModels(Shape(analyser.width))
    choices.fit_networks(networks, examples, epochs=4, batch_size=32, rate=0.0015)
    return networks


def _imitation(sentence: Analysis, purpose: Purpose, judge: nn.Module) -> choices.Example:
    level = random.choice((None, None, None, None, 1, 2, 3, 4, 5, 6))
    units = candidates(sentence.words)
    scores = torch.tensor(rule_scores(sentence, units, purpose, level))
    if purpose == "grammar" and level:
        scores += _fairness(sentence, units, judge)
    blanked: frozenset[int] = frozenset()
    if len(units) > 8 and random.random() < 0.2:
        blanked = frozenset(random.choices(units, scores.exp().tolist())[0].positions)
        distances = (min(abs(a - b) for a in unit.positions for b in blanked) for unit in units)
        scores -= torch.tensor([_CROWDING.get(distance, 0.0) for distance in distances])
    marks = torch.stack([scores.sigmoid(), torch.ones_like(scores), torch.zeros_like(scores)], dim=-1)
    return choices.Example(Task(sentence, units, purpose, level, blanked), marks)


def _fairness(sentence: Analysis, units: list[Unit], judge: nn.Module) -> Tensor:
    """An exam's key can list several answers, but a class's typed quiz wants the gaps that have only one."""
    first = [unit.positions[0] for unit in units]
    judged = [u.kind == "word" and sentence.words[u.positions[0]].text in GRAMMAR_WORTH for u in units]
    odds = judge(sentence.features[first].float()).squeeze(-1)
    return _CERTAINTY_WEIGHT * (odds.clamp(-4, 1.5) + 1) * torch.tensor(judged)
