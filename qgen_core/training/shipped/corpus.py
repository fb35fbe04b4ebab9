"""The unlabelled sentences, rebalanced away from Tatoeba's short ones, and the analyser that reads them."""

import random
from pathlib import Path

from qgen_core import hub, weights
from qgen_core.analysis.analyser import Analyser
from qgen_core.analysis.encoder import SHIPPED_LAYERS, Encoder
from qgen_core.training import datasets
from qgen_core.training.loop import DEVICE

_SHARES = {
    "onestop-BY-SA": 0.35,
    "storyweaver": 0.15,
    "common-voice": 0.15,
    "tatoeba-laser": 0.15,
    "tatoeba-proofread": 0.08,
    "zoom-meetings-BY-SA": 0.08,
    "hf-course-subtitles": 0.04,
}


def mixed_sentences(data: Path, count: int) -> list[str]:
    chosen = []
    for name, share in _SHARES.items():
        lines = [line for line in datasets.sentences(data, name) if 2 <= len(line.split()) <= 45]
        chosen += random.sample(lines, min(int(count * share), len(lines)))
    random.shuffle(chosen)
    return chosen


def all_sentences(data: Path) -> list[str]:
    return [line for name in _SHARES for line in datasets.sentences(data, name)]


def training_analyser(with_lexicon: bool = True) -> Analyser:
    """As in the app, but on a GPU if there is one."""
    analyser = Analyser(Encoder(hub.ENCODER, SHIPPED_LAYERS, DEVICE))
    if with_lexicon:
        weights.load(analyser.lexicon, "lexicon")
    return analyser
