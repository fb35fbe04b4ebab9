"""The judge of fit: is a word right in a gap, would it tempt a learner, and is the sentence sound?"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from qgen_core.analysis.encoder import Encoder
from qgen_core.answers import evidence, rivals
from qgen_core.answers.accepted import comparable, variants
from qgen_core.answers.evidence import GRAMMAR_IDS, Evidence
from qgen_core.answers.guesser import Guesser, Reading
from qgen_core.answers.likeness import WordVectors
from qgen_core.answers.targets import Target
from qgen_core.caching import Recent

_MEMBERS, _HIDDEN, _EMBEDDING = 5, 64, 12
_REMEMBERED_GAPS = 300


class Verdict(NamedTuple):
    """The chance that a word `fits`, and that it `tempts` a learner and is surely wrong.

    `likeness` to the answer runs from -1 to 1.
    """

    word: str
    fits: float
    tempts: float
    likeness: float


class FitNetwork(nn.Module):
    """Several small networks, whose mean is steadier than any one of them."""

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(len(GRAMMAR_IDS) + 1, _EMBEDDING, padding_idx=0)
        nn.init.normal_(self.embed.weight[1:], std=0.1)
        self.members = nn.ModuleList(
            nn.Sequential(
                nn.LazyLinear(_HIDDEN),
                nn.GELU(),
                nn.Dropout(0.2),
                nn.Linear(_HIDDEN, _HIDDEN),
                nn.GELU(),
                nn.Linear(_HIDDEN, 3),
            )
            for _ in range(_MEMBERS)
        )

    def forward(self, found: Evidence) -> Tensor:
        """The scores of "fits", "tempts" and "plainly wrong": [members, words, 3]."""
        word, answer = self.embed(found.grammar_ids).unbind(1)
        x = torch.cat([found.measures, word, answer, word * answer], dim=-1)
        return torch.stack([member(x) for member in self.members])


class JudgeNetworks(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fit = FitNetwork()
        self.soundness = nn.Sequential(nn.Dropout(0.3), nn.LazyLinear(1))


class Judge:
    def __init__(self, guesser: Guesser, encoder: Encoder, networks: JudgeNetworks) -> None:
        self.guesser, self.networks = guesser, networks
        self._vectors = [
            WordVectors(model.model.get_input_embeddings().weight, model.tokenizer, guesser.words)
            for model in (encoder, guesser)
        ]
        self._recent: Recent[Target, list[Verdict]] = Recent(_REMEMBERED_GAPS)

    def read(self, targets: Sequence[Target]) -> list[Reading]:
        return self.guesser.read([target.blank for target in targets])

    def soundness(self, target: Target) -> float:
        """The chance that the sentence is whole, and means something alone."""
        return float(self.networks.soundness(self.read([target])[0].gist).sigmoid())

    def weigh_rivals(self, target: Target) -> list[Verdict]:
        """On every word that may fit the gap, or tempt in it."""
        return self._recent.get([target], lambda missing: map(self._weigh_rivals, missing))[0]

    def weigh(self, target: Target, words: Iterable[str]) -> list[Verdict]:
        """On those of the words that are not just the answer, in one of its spellings."""
        own = set(map(comparable, variants(target.answer)))
        others = [word for word in dict.fromkeys(words) if comparable(word) not in own]
        if not others:
            return []
        found = self.evidence(target, self.read([target])[0], others)
        chances = self.networks.fit(found).softmax(-1).mean(0).tolist()
        vectors = self._vectors[1].of([target.answer, *others])
        figures = zip(others, chances, (vectors[1:] @ vectors[0]).tolist(), strict=True)
        return [Verdict(word, fits, tempts, likeness) for word, (fits, tempts, _), likeness in figures]

    def _weigh_rivals(self, target: Target) -> list[Verdict]:
        meanings, (reading,) = self._vectors[0], self.read([target])
        known = (target, self.guesser, reading.chances, meanings.known @ meanings.of([target.key.text])[0])
        return self.weigh(target, [*rivals.forms(target), *rivals.likely(*known), *rivals.peers(*known)])

    def evidence(self, target: Target, reading: Reading, words: Sequence[str]) -> Evidence:
        return evidence.gather(target, reading, words, self.guesser, self._vectors)
