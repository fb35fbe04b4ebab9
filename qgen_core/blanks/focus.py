"""What a unit practises: a named structure, or a kind of word."""

from collections.abc import Sequence

from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.words import Word

_CLASSES = {"NOUN": "nouns", "VERB": "verbs", "ADJ": "adjectives", "ADV": "adverbs", "NUM": "numbers"}
_PHRASES = {
    "phrasal_verb": "phrasal verbs",
    "collocation": "set phrases",
    "linker": "set phrases",
    "compound": "nouns",
    "verb_group": "verb forms",
    "comparison": "adjectives",
    "chunk": "chunks",
}


def kind_of_word(words: Sequence[Word], unit: Unit) -> str:
    return _PHRASES.get(unit.kind) or _CLASSES.get(words[unit.positions[0]].pos, "grammar words")


def practises(words: Sequence[Word], unit: Unit) -> set[str]:
    """Every name by which Focus can ask for the unit."""
    names = {kind_of_word(words, unit), *["verbs"] * (unit.kind == "phrasal_verb")}
    return names | {unit.structure.name, *unit.structure.groups} if unit.structure else names
