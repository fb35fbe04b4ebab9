"""Which named structure each part of a sentence practises."""

from collections.abc import Sequence

from qgen_core.analysis.patterns import Pattern, features_of
from qgen_core.analysis.words import Word
from qgen_core.english.structures import STRUCTURES, WORD_SETS, Structure

_PATTERNS = [
    (structure, Pattern(text, WORD_SETS)) for structure in STRUCTURES.values() for text in structure.patterns
]


def structures_at(words: tuple[Word, ...], spans: Sequence[range]) -> list[Structure | None]:
    """For each run of words, the first structure that marks them all."""
    features = features_of(words)
    found = [(structure, marked) for structure, pattern in _PATTERNS if (marked := pattern.marked(features))]
    wanted = ((1 << span.stop) - (1 << span.start) for span in spans)
    return [next((structure for structure, marked in found if not bits & ~marked), None) for bits in wanted]
