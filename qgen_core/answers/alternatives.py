"""Other words that fit a gap when the student cannot hear it."""

from collections.abc import Sequence

from torch import Tensor

from qgen_core.answers.accepted import comparable, variants
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.language.forms import lemmas
from qgen_core.language.word_lists import CONFUSED, GRAMMAR_WORDS, is_inoffensive
from qgen_core.language.words import Word

_MOST_PROPOSALS = 4
# Knowing the answer helps: a word like it ("upon" for "on") is proposed at a much lower chance.
_LIKENESS_WEIGHT, _ENOUGH = 6.0, 0.025
_GRAMMAR_LIKE_FREQUENCY = 5.0
_FITS, _FITS_BESIDE_A_DOUBTFUL_ANSWER = 0.02, 0.003


def alternatives(target: Target, chances: Tensor, likeness: Tensor) -> tuple[str, ...]:
    support, indices = (chances * (_LIKENESS_WEIGHT * likeness).exp()).topk(3 * _MOST_PROPOSALS)
    words = [shared_guesser().words[index] for index in indices[support > _ENOUGH].tolist()]
    accepted = set(map(comparable, variants(target.answer)))
    proposals = [target.with_key(word) for word in words if _could_replace(word, target.key)]
    return tuple(proposal for proposal in proposals if comparable(proposal) not in accepted)[:_MOST_PROPOSALS]


def _could_replace(word: str, key: Word) -> bool:
    """Rules out the model's habitual slips: a misspelling, or a grammar word for a content word."""
    if not is_inoffensive(word) or (len(word) == 1 and word != "a") or {word, key.text} in CONFUSED:
        return False
    if key.pos not in ("NOUN", "VERB", "ADJ") or key.frequency > _GRAMMAR_LIKE_FREQUENCY:
        return True
    return word not in GRAMMAR_WORDS and bool(lemmas(word))


def chance_of(word: str, chances: Tensor) -> float:
    index = shared_guesser().index
    return float(chances[index[word]]) if word in index else 0.0


def bank_rivals(target: Target, chances: Tensor, bank: Sequence[str]) -> list[str]:
    """The other answers of a word bank that would also fit this gap."""
    if len(target.unit.positions) > 1:
        return []
    own = chance_of(target.answer, chances)
    enough = min(_FITS, max(own / 4, _FITS_BESIDE_A_DOUBTFUL_ANSWER))
    return [word for word in bank if word != target.answer and chance_of(word, chances) > enough]
