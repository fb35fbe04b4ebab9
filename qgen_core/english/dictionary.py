"""QGen's own learners' dictionary. Its definitions are model-written, and its levels model-labelled."""

from collections import defaultdict
from importlib.resources import files
from typing import NamedTuple, cast

from qgen_core.caching import once
from qgen_core.records import Level

WORD_CLASSES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}


class Sense(NamedTuple):
    """`word_class` is one of `WORD_CLASSES`' values, or "phrase"."""

    word: str
    word_class: str
    level: Level
    meaning: str


@once
def entries() -> dict[str, list[Sense]]:
    """Each headword's senses, the commonest first."""
    found = defaultdict(list)
    for line in files(__package__).joinpath("dictionary.tsv").read_text("utf-8").splitlines()[1:]:
        word, word_class, level, meaning = line.split("\t")
        found[word].append(Sense(word, word_class, cast(Level, level), meaning))
    return dict(found)


def senses(word: str, pos: str) -> list[Sense]:
    """Those in one of spaCy's word classes."""
    return [sense for sense in entries().get(word, ()) if sense.word_class == WORD_CLASSES.get(pos)]
