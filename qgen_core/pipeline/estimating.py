"""What the estimator sees of a gap: its neighbours, sense and options, and how guessable it is."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

import torch
from torch import Tensor

from qgen_core.analysis.analyser import Analyser
from qgen_core.answers.guesser import Guesser
from qgen_core.answers.targets import Target
from qgen_core.dictionary.context import odds_in_context
from qgen_core.dictionary.looking_up import use_at
from qgen_core.difficulty.features import Certainty, RatedGap
from qgen_core.difficulty.reader import Cloze
from qgen_core.records import Level, Purpose, Sentence

_MOST_OPTIONS = 8


def rated_gaps(targets: Sequence[Target], purposes: Iterable[Purpose], analyser: Analyser) -> list[RatedGap]:
    """As far as can be told without the masked model, which is costly."""
    texts = [text for target in targets for text in (target.before, target.after)]
    found = dict(zip(texts, analyser.analyse(texts), strict=True))
    return [
        RatedGap(
            Cloze(
                t.sentence, t.unit, tuple(found[text] for text in (t.before, t.after) if found[text].words)
            ),
            purpose,
            level,
        )
        for t, level, purpose in zip(targets, _sense_levels(targets), purposes, strict=True)
    ]


def with_certainty(gaps: Sequence[RatedGap], targets: Sequence[Target], guesser: Guesser) -> list[RatedGap]:
    readings = guesser.read([target.blank for target in targets])
    found = []
    for gap, target, reading in zip(gaps, targets, readings, strict=True):
        chances, chance = reading.chances, guesser.chance(target.answer, reading)
        same_letter = float(chances[_initials(guesser) == ord(target.answer[0])].sum()) + 1e-9
        entropy = float(torch.special.entr(chances).sum())
        certainty = Certainty(chance, chance and chance / same_letter, float(chances.max()), entropy)
        found.append(replace(gap, certainty=certainty))
    return found


def with_options(
    gaps: Sequence[RatedGap],
    options: Sequence[Sequence[str]],
    banks: Iterable[Sequence[str]],
    analyser: Analyser,
) -> list[RatedGap]:
    """Each gap's wrong options, and the other words of its bank. With no bank, the options stand for one."""
    offered = [
        (own[:_MOST_OPTIONS], (bank or own)[:_MOST_OPTIONS]) for own, bank in zip(options, banks, strict=True)
    ]
    words = [word for own, bank in offered for word in (*own, *bank)]
    found = dict(zip(words, analyser.analyse(words), strict=True))
    return [
        replace(gap, options=tuple(found[word] for word in own), bank=tuple(found[word] for word in bank))
        for gap, (own, bank) in zip(gaps, offered, strict=True)
    ]


def _sense_levels(targets: Sequence[Target]) -> list[Level | None]:
    uses = [use_at(Sentence("", target.sentence.text), target.sentence, target.span) for target in targets]
    # Choosing a sense takes the encoder, so it is done only where the level turns on it.
    open_uses = [use for use in uses if use and len({sense.level for sense in use.senses}) > 1]
    chosen = {
        id(use): int(odds.argmax()) for use, odds in zip(open_uses, odds_in_context(open_uses), strict=True)
    }
    return [use.senses[chosen.get(id(use), 0)].level if use and use.senses else None for use in uses]


@cache
def _initials(guesser: Guesser) -> Tensor:
    return torch.tensor([ord(word[0]) for word in guesser.words])
