"""Other words that fit a gap when the student cannot hear it."""

from collections.abc import Sequence

from torch import Tensor

from qgen_core.analysis.forms import has_form, lemmas
from qgen_core.answers.accepted import comparable, variants
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.english.word_lists import CONFUSED, GRAMMAR_WORDS, is_inoffensive

_MOST_PROPOSALS = 4
ENOUGH_SUPPORT = 0.04
_LIKENESS_WEIGHT = 6.0
_GRAMMAR_LIKE_FREQUENCY = 5.0
# Another tense may fit, but it must agree with the same subject.
_FINITE_FORMS = {"VBD": ("VBD", "VBP", "VBZ"), "VBP": ("VBD", "VBP"), "VBZ": ("VBD", "VBZ")}
_FITS, _FITS_BESIDE_A_DOUBTFUL_ANSWER = 0.02, 0.003


def support(chances: Tensor, likeness: Tensor) -> Tensor:
    """Knowing the answer helps: a word like it ("upon" for "on") is proposed at a much lower chance."""
    return chances * (_LIKENESS_WEIGHT * likeness).exp()


def alternatives(target: Target, chances: Tensor, likeness: Tensor) -> tuple[str, ...]:
    strongest, indices = support(chances, likeness).topk(3 * _MOST_PROPOSALS)
    words = [shared_guesser().words[index] for index in indices[strongest > ENOUGH_SUPPORT].tolist()]
    accepted = set(map(comparable, variants(target.answer)))
    proposals = [target.with_key(word) for word in words if _could_replace(word, target)]
    return tuple(proposal for proposal in proposals if comparable(proposal) not in accepted)[:_MOST_PROPOSALS]


def _could_replace(word: str, target: Target) -> bool:
    """Rules out the model's habitual slips: a misspelling, or a word of another class or form."""
    key = target.key
    if not is_inoffensive(word) or (len(word) == 1 and word != "a") or {word, key.text} in CONFUSED:
        return False
    # A participle on its own may be a linker, such as "provided".
    if key.pos == "VERB" and (key.tag in _FINITE_FORMS or target.unit.kind == "verb_group"):
        return any(has_form(word, "VERB", tag) for tag in _FINITE_FORMS.get(key.tag, [key.tag]))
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
