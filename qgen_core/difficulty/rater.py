"""The estimator's second network: the level of a sentence, of an answer, and of the whole question."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.traits import TRAIT_WIDTH
from qgen_core.difficulty import features
from qgen_core.difficulty.duma import Duma, Tokens
from qgen_core.difficulty.features import Features, RatedGap
from qgen_core.difficulty.reader import Parts, cut_out
from qgen_core.records import PURPOSES, RATED_FORMS, Form

_SUMMARY_WIDTH = 16 + features.CERTAINTY_WIDTH + len(PURPOSES) + len(RATED_FORMS)
_SPARSE_SCALE = 0.05
# The reader learnt from people's ratings, and the heads from model labels. These are the heads' shares: the
# most that cost no agreement with people.
_SENTENCE_SHARE, _WORD_SHARE = 0.2, 0.4


class Head(nn.Module):
    """Levels from a line through all the features, and a small network on the measures."""

    def __init__(self, sparse_width: int, measures_width: int, outputs: int) -> None:
        super().__init__()
        self.sparse = nn.Linear(sparse_width, outputs, bias=False)
        self.linear = nn.Linear(measures_width, outputs)
        self.deep = nn.Sequential(
            nn.Linear(measures_width, 64), nn.GELU(), nn.Dropout(0.1), nn.Linear(64, outputs)
        )

    def forward(self, batch: Sequence[Features]) -> Tensor:
        sparse, measures = (
            torch.stack(rows).to(self.linear.bias.device) for rows in zip(*batch, strict=True)
        )
        return 3 + self.sparse(_SPARSE_SCALE * sparse) + self.linear(measures) + self.deep(measures)


class Levels(NamedTuple):
    """`suited` has, for each purpose, the level of the class that would want this gap."""

    word: float
    sentence: float
    passage: float
    suited: tuple[float, ...]


class Posed(NamedTuple):
    """A gap in one form. `options` is one row of nothing where the answer is written."""

    gapped: Tensor
    answer: Tensor
    options: Tensor
    summary: Tensor


class WholeQuestion(nn.Module):
    """`attention` can be switched off, to measure what it adds."""

    def __init__(self, feature_width: int, attention: bool = True) -> None:
        super().__init__()
        self.linear = nn.Linear(_SUMMARY_WIDTH, 1)
        self.deep = nn.Sequential(nn.Linear(_SUMMARY_WIDTH, 48), nn.GELU(), nn.Linear(48, 1))
        self.duma = Duma(feature_width, 1, _SUMMARY_WIDTH, width=32) if attention else None

    def forward(self, batch: Sequence[Posed]) -> tuple[Tensor, Tensor]:
        """The level, and the part of it that the attention branch gives: each [batch]."""
        device = self.linear.bias.device
        *rows, summaries = zip(*batch, strict=True)
        summary = torch.stack(summaries).to(device)
        level = 3 + (self.linear(summary) + self.deep(summary)).squeeze(-1)
        if not self.duma:
            return level, torch.zeros_like(level)
        gapped, *components = (Tokens.of(part, device) for part in rows)
        attended = self.duma(gapped, components, summary).squeeze(-1)
        return level + attended, attended


class Rater(nn.Module):
    def __init__(self, feature_width: int) -> None:
        super().__init__()
        states = feature_width - TRAIT_WIDTH
        self.sentence = Head(states, features.SENTENCE_MEASURES, 1)
        self.answer = Head(states + features.NAME_SLOTS, features.ANSWER_MEASURES, len(PURPOSES))
        self.question = WholeQuestion(feature_width)

    @torch.no_grad()
    def sentence_levels(self, sentences: Sequence[Analysis], parts: Sequence[Parts]) -> list[float]:
        own = self.sentence(list(map(features.of_sentence, sentences, parts)))[:, 0].tolist()
        return [
            _mixed(read.sentence_level, level, _SENTENCE_SHARE)
            for read, level in zip(parts, own, strict=True)
        ]

    @torch.no_grad()
    def levels(self, gaps: Sequence[RatedGap], parts: Sequence[Parts]) -> list[Levels]:
        sentences = self.sentence_levels([gap.cloze.sentence for gap in gaps], parts)
        answers = self.answer(list(map(features.of_answer, gaps, parts))).tolist()
        return [
            Levels(
                _mixed(read.word_level, suited[PURPOSES.index("vocabulary")], _WORD_SHARE),
                sentence,
                float(read.passage_level),
                tuple(suited),
            )
            for sentence, suited, read in zip(sentences, answers, parts, strict=True)
        ]


def _mixed(readers: Tensor, own: float, own_share: float) -> float:
    return (1 - own_share) * float(readers) + own_share * own


def pose(gap: RatedGap, levels: Levels, forms: Sequence[Form]) -> list[Posed]:
    cloze, rows = gap.cloze, gap.cloze.sentence.features
    gapped, answer = cut_out(rows, cloze.positions, torch.zeros_like(rows[:1]))
    words = [cloze.sentence.words[index] for index in cloze.positions]
    is_heard = gap.purpose == "listening"
    listening, vocabulary, grammar = (level - 3 for level in levels.suited)
    is_content = any(word.is_content for word in words)
    shared = [
        levels.word - 3,
        levels.passage - 3,
        levels.suited[PURPOSES.index(gap.purpose)] - 3,
        listening,
        vocabulary * is_content,
        grammar * bool(cloze.answer and cloze.answer.structure),
        is_heard * (levels.passage - 3),
        is_content,
        min(len(words), 4) - 1,
        min(word.frequency for word in words) - 5,
        min(sum(len(word.text) for word in words), 20) / 4 - 1.5,
        words[0].capitalised and cloze.positions.start > 0,
        words[-1].text != words[-1].lemma,
        _is_shown_elsewhere(gap),
        # Hearing the clip leaves nothing to guess.
        *features.of_certainty(None if is_heard else gap.certainty),
        *(gap.purpose == purpose for purpose in PURPOSES),
    ]

    def posed(form: Form) -> Posed:
        offered = {"multiple_choice": gap.options, "word_bank": gap.bank}.get(form, ())
        rows = [option.features.float().mean(0) for option in offered if option.words]
        options = torch.stack(rows) if rows else torch.zeros(1, answer.shape[1])
        likeness = torch.cosine_similarity(options, answer.float().mean(0), dim=-1)
        summary = [*shared, 3 * likeness.max(), 3 * likeness.mean(), *(form == each for each in RATED_FORMS)]
        return Posed(gapped, answer, options, torch.tensor(summary, dtype=torch.float))

    return list(map(posed, forms))


def _is_shown_elsewhere(gap: RatedGap) -> bool:
    cloze = gap.cloze
    answer = cloze.sentence.words[cloze.positions[-1]].text
    return sum(word.text == answer for each in (cloze.sentence, *cloze.neighbours) for word in each.words) > 1
