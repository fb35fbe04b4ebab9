"""The judge of fit, and of sentences, from the model-labelled judgements."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from qgen_core.analysis.analyser import Analyser
from qgen_core.answers.evidence import Evidence
from qgen_core.answers.guesser import shipped_guesser
from qgen_core.answers.judge import Judge, JudgeNetworks
from qgen_core.answers.targets import Target
from qgen_core.blanks.exclusions import candidates
from qgen_core.training import labels
from qgen_core.training.loop import fit

# The share that goes to "fits", "tempts" and "plainly wrong".
_SHARES = {"fits": (1, 0, 0), "may": (0.35, 0.25, 0.4), "tempts": (0, 1, 0), "wrong": (0, 0, 1)}
_EMBEDDING_COST, _SOUNDNESS_WEIGHT_COST = 2e-4, 0.002


class JudgedWords(NamedTuple):
    evidence: Evidence
    shares: Tensor  # [words, 3]


def train(analyser: Analyser, data: Path) -> JudgeNetworks:
    judge = Judge(shipped_guesser(), analyser.encoder, JudgeNetworks())
    teach_fit(judge.networks, judged_words(judge, analyser, labels.judgements(data)))
    teach_soundness(judge.networks, gists(judge, analyser, labels.sentences(data)))
    return judge.networks


def judged_words(judge: Judge, analyser: Analyser, gaps: Sequence[labels.JudgedGap]) -> list[JudgedWords]:
    sentences = analyser.analyse([gap.passage.text for gap in gaps])
    targets = [Target(s, gap.span, *gap.passage[1:]) for gap, s in zip(gaps, sentences, strict=True)]
    return [
        JudgedWords(
            judge.evidence(target, reading, list(gap.verdicts)),
            torch.tensor([_SHARES[verdict] for verdict in gap.verdicts.values()], dtype=torch.float),
        )
        for gap, target, reading in zip(gaps, targets, judge.read(targets), strict=True)
    ]


def gists(
    judge: Judge, analyser: Analyser, labelled: Sequence[labels.LabelledSentence]
) -> list[tuple[Tensor, bool]]:
    """Each sentence is read with some word gapped, as it is when a gap is checked."""
    targets, sound = [], []
    for each, sentence in zip(labelled, analyser.analyse([s.passage.text for s in labelled]), strict=True):
        if words := [unit.positions for unit in candidates(sentence.words) if unit.kind == "word"]:
            targets.append(Target(sentence, sentence.span(random.choice(words)), *each.passage[1:]))
            sound.append(each.sound)
    return list(zip((reading.gist for reading in judge.read(targets)), sound, strict=True))


def teach_fit(networks: JudgeNetworks, examples: Sequence[JudgedWords], epochs: int = 20) -> None:
    def loss(batch: list[JudgedWords]) -> Tensor:
        found = Evidence(*map(torch.cat, zip(*(example.evidence for example in batch), strict=True)))
        log_p = networks.fit(found).log_softmax(-1)
        shares = torch.cat([example.shares for example in batch])
        return -(shares * log_p).sum(-1).mean() + _EMBEDDING_COST * networks.fit.embed.weight.square().sum()

    networks.fit(examples[0].evidence)  # which settles the width of its input
    fit(networks.fit, lambda: examples, loss, epochs, batch_size=16, rate=0.002)


def teach_soundness(networks: JudgeNetworks, examples: Sequence[tuple[Tensor, bool]]) -> None:
    def loss(batch: list[tuple[Tensor, bool]]) -> Tensor:
        states, sound = zip(*batch, strict=True)
        odds = networks.soundness(torch.stack(states)).squeeze(-1)
        size = sum(weights.square().sum() for weights in networks.soundness.parameters())
        return (
            binary_cross_entropy_with_logits(odds, torch.tensor(sound).float())
            + _SOUNDNESS_WEIGHT_COST * size
        )

    networks.soundness(examples[0][0])
    fit(networks.soundness, lambda: examples, loss, epochs=30, rate=0.002)
