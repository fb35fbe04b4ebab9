"""The meaning of one word that the teacher names, or of a gap's answer."""

from collections.abc import Sequence

from qgen_core.analysis.analyser import Analysis
from qgen_core.dictionary.explaining import explain
from qgen_core.dictionary.uses import Use, uses_in
from qgen_core.records import KeyWord, OwnMeaning, Sentence, Span


def look_up(word: str, word_class: str, uses: Sequence[Use], own: Sequence[OwnMeaning]) -> KeyWord | None:
    """`word` is a headword or the form that is said. None if the video does not use it."""
    said = [use for use in uses if use.word == word]
    said = said or [use for use in uses if " ".join(part.text for part in use.words) == word]
    if not said:
        return None
    first = next((use for use in said if use.word_class == word_class), said[0])
    return explain([[use for use in said if use[:3] == first[:3]]], own)[0].key_word


def use_at(sentence: Sentence, analysis: Analysis, span: Span) -> Use | None:
    """None for a part of a phrase, whose usual meaning would mislead."""
    positions = analysis.positions(span)
    return next((use for use in uses_in(sentence, analysis) if use.positions == positions), None)
