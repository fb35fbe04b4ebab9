"""Which of the judged words go into a gap's key, and which leave it in doubt."""

from collections.abc import Sequence

from qgen_core.answers.judge import Verdict
from qgen_core.answers.targets import Target
from qgen_core.english.word_lists import INTERCHANGEABLE, SYNONYMS

# On the judge's chance that a word fits. Less is needed to doubt what a student is all too likely to try:
# another form of the verb, or a word of the bank.
_SURE, _DOUBTFUL, _DOUBTFUL_GRAMMAR_WORD, _DOUBTFUL_FORM, _DOUBTFUL_IN_A_BANK = 0.9, 0.5, 0.68, 0.15, 0.35
_SAME_MEANING_GAIN = 0.25
# Where more words than this fit, so will some that were not judged, and a key cannot list them all.
_MOST_IN_A_KEY = 3


def alternatives(target: Target, rivals: Sequence[Verdict]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words that surely fit, and those that may."""
    alike = {word for group in INTERCHANGEABLE if target.answer in group for word in group}
    own_forms = target.verb.forms if target.verb and target.base_form else target.degrees

    def margin(verdict: Verdict) -> float:
        if verdict.word in own_forms:
            return verdict.fits - _DOUBTFUL_FORM + bool(target.verb and target.verb.is_plainer(verdict.word))
        needed = _DOUBTFUL_GRAMMAR_WORD if target.is_grammar_word else _DOUBTFUL
        return verdict.fits + _SAME_MEANING_GAIN * (verdict.word in alike) - needed

    fitting = sorted((verdict for verdict in rivals if margin(verdict) > 0), key=margin, reverse=True)
    sure = tuple(v.word for v in fitting if v.fits >= _SURE and len(fitting) <= _MOST_IN_A_KEY)
    if target.answer in SYNONYMS:
        sure = tuple(dict.fromkeys([SYNONYMS[target.answer], *sure]))
    if target.is_grammar_word:
        del fitting[_MOST_IN_A_KEY:]
    return sure, tuple(verdict.word for verdict in fitting if verdict.word not in sure)


def bank_rivals(bank: Sequence[Verdict], sure: Sequence[str]) -> tuple[str, ...]:
    return tuple(v.word for v in bank if v.fits >= _DOUBTFUL_IN_A_BANK and v.word not in sure)
