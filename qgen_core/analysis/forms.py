"""Word forms, from LemmInflect's dictionary."""

from functools import lru_cache
from itertools import chain

from lemminflect import getAllInflections, getAllLemmas


@lru_cache(maxsize=50_000)
def lemmas(word: str, pos: str | None = None) -> frozenset[str]:
    """Empty for a word that the dictionary lacks, or lacks in that class."""
    return frozenset(chain.from_iterable(getAllLemmas(word, pos).values()))


@lru_cache(maxsize=50_000)
def inflections(lemma: str, pos: str) -> dict[str, tuple[str, ...]]:
    """By Penn tag."""
    forms = getAllInflections(lemma, pos)
    if "NNS" in forms:  # a noun that can be uncountable is also listed as its own plural
        forms["NNS"] = tuple(form for form in forms["NNS"] if form != lemma) or forms["NNS"]
    # A regular verb's participle is listed only as its past tense.
    return {"VBN": forms["VBD"]} | forms if "VBD" in forms else forms


def has_form(word: str, pos: str, tag: str) -> bool:
    return any(word in inflections(lemma, pos).get(tag, ()) for lemma in lemmas(word, pos))
