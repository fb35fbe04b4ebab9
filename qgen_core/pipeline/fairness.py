"""Keeping a word bank fair: no word in it should also fit another gap."""

import math

from qgen_core.answers.alternatives import bank_rivals
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.records import Settings
from qgen_core.selection import Proposal

# Each spare gap costs another run of the masked model. A clash beyond the spares gets a hint instead.
_GAPS_A_SPARE = 5


def with_spares(settings: Settings) -> int:
    """How many gaps to choose, so that enough are left when those that clash have gone."""
    can_clash = settings.form == "word_bank" and settings.purpose != "listening"
    return settings.count + can_clash * math.ceil(settings.count / _GAPS_A_SPARE)


def without_spares(
    targets: dict[Proposal, Target], kept: list[Proposal], settings: Settings
) -> list[Proposal]:
    """`targets` come best first, after those that the teacher has `kept`."""
    count = max(settings.count, len(kept))
    dropped = _clashing(targets, kept)[: len(targets) - count] if len(targets) > count else []
    return [option for option in targets if option not in dropped][:count]


def _clashing(targets: dict[Proposal, Target], kept: list[Proposal]) -> list[Proposal]:
    """The weaker of each two gaps where the answer to one also fits the other."""
    guesses = shared_guesser().guess([target.blank for target in targets.values()])
    bank = {option.answer: option for option in targets}
    clashing: list[Proposal] = []
    for (option, target), chances in zip(targets.items(), guesses, strict=True):
        for rival in map(bank.__getitem__, bank_rivals(target, chances, list(bank))):
            if option not in clashing and rival not in clashing:
                droppable = [either for either in targets if either in (option, rival) and either not in kept]
                clashing += droppable[-1:]
    return clashing
