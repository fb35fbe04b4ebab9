"""Which of a quiz's suggestions would let a right answer be marked wrong."""

import math

from torch import Tensor

from qgen_core.answers.alternatives import bank_rivals, chance_of
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.records import Settings
from qgen_core.selection import Option

# Each swap costs another run of the masked model. What stays doubtful gets a hint instead.
_GAPS_A_SWAP = 5
_DECIDED_BY_CONTEXT = 0.8


def worth_swapping(targets: dict[Option, Target], kept: list[Option], settings: Settings) -> list[Option]:
    """`targets` are all the quiz's gaps, best first. Those that the teacher has `kept` are never swapped."""
    if settings.purpose == "listening" or settings.form in ("multiple_choice", "first_letter"):
        return []
    chances = dict(zip(targets, shared_guesser().guess([t.blank for t in targets.values()]), strict=True))
    if settings.form == "word_bank":
        unfair = _clashing(targets, chances, kept)
    else:
        hinted = {option for option in targets if settings.form == "base_form" and targets[option].base_form}
        sureness = {option: chance_of(targets[option].key.text, chances[option]) for option in targets}
        doubtful = (option for option in targets if sureness[option] < _DECIDED_BY_CONTEXT)
        unfair = sorted((o for o in doubtful if o not in kept and o not in hinted), key=sureness.__getitem__)
    return unfair[: math.ceil(len(targets) / _GAPS_A_SWAP)]


def _clashing(
    targets: dict[Option, Target], chances: dict[Option, Tensor], kept: list[Option]
) -> list[Option]:
    """One of each two gaps where the answer to one also fits the other."""
    bank = {option.answer: option for option in targets}
    clashing: list[Option] = []
    for option, target in targets.items():
        for rival in map(bank.__getitem__, bank_rivals(target, chances[option], list(bank))):
            if option not in clashing and rival not in clashing:
                clashing += [either for either in (option, rival) if either not in kept][:1]
    return clashing
