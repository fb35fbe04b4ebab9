"""Which of a quiz's suggestions would let a right answer be marked wrong."""

import math

from torch import Tensor

from qgen_core.answers.alternatives import bank_rivals, chance_of
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.records import Settings
from qgen_core.selection import Option

# Each spare gap costs another run of the masked model. What stays doubtful gets a hint instead.
_GAPS_A_SPARE = 5
_DECIDED_BY_CONTEXT = 0.8


def with_spares(count: int) -> int:
    return count + math.ceil(count / _GAPS_A_SPARE)


def fairest(targets: dict[Option, Target], kept: list[Option], settings: Settings) -> list[Option]:
    """The quiz without its spare gaps. `targets` come best first, after those that the teacher has `kept`."""
    count = max(settings.count, len(kept))
    dropped = _unfair(targets, kept, settings)[: len(targets) - count] if len(targets) > count else []
    return [option for option in targets if option not in dropped][:count]


def _unfair(targets: dict[Option, Target], kept: list[Option], settings: Settings) -> list[Option]:
    if settings.purpose == "listening" or settings.form in ("multiple_choice", "first_letter"):
        return []
    chances = dict(zip(targets, shared_guesser().guess([t.blank for t in targets.values()]), strict=True))
    if settings.form == "word_bank":
        return _clashing(targets, chances, kept)
    hinted = {option for option in targets if settings.form == "base_form" and targets[option].base_form}
    sureness = {option: chance_of(targets[option].key.text, chances[option]) for option in targets}
    doubtful = (option for option in targets if sureness[option] < _DECIDED_BY_CONTEXT)
    return sorted((o for o in doubtful if o not in kept and o not in hinted), key=sureness.__getitem__)


def _clashing(
    targets: dict[Option, Target], chances: dict[Option, Tensor], kept: list[Option]
) -> list[Option]:
    """The weaker of each two gaps where the answer to one also fits the other."""
    bank = {option.answer: option for option in targets}
    clashing: list[Option] = []
    for option, target in targets.items():
        for rival in map(bank.__getitem__, bank_rivals(target, chances[option], list(bank))):
            if option not in clashing and rival not in clashing:
                clashing += [
                    either for either in targets if either in (option, rival) and either not in kept
                ][-1:]
    return clashing
