"""Other ways to spell the same word: British and American, compounds, plurals, accents."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from itertools import permutations

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

from qgen_core.english.spellings import TABLES, entries
from qgen_core.english.word_lists import word_set

_PREFIXES = word_set(TABLES["prefixes"])
_SAME_IN_BRITAIN = {word: word_set(words) for word, words in TABLES["same_in_britain"].items()}
# Britain spells only the verb "practise", so the American "practice" becomes it only after these.
_BEFORE_A_VERB = word_set(
    "to i you we they he she can could must should will would don't let's please always often"
)
_ENDINGS = (
    ("(?<!s)s", ""),
    ("(?<=[hosxz])es", ""),
    ("ie[sd]", "y"),
    ("(ed|ing)", ""),
    ("(ed|ing)", "e"),
    (r"(.)\1(ed|ing)", r"\1"),
)


def other_spellings(word: str, previous_word: str = "") -> list[str]:
    """The twins of a word or a compound, in lower case."""
    stem, apostrophe, ending = word.lower().partition("'")
    if stem in ("practice", "practices") and previous_word not in _BEFORE_A_VERB:
        return []
    if previous_word in _SAME_IN_BRITAIN.get(stem.removesuffix("s"), ()):
        return []
    return [twin + apostrophe + ending for twin in _twins().get(stem, ())]


def inflections(word: str) -> set[str]:
    """The word with each regular ending, as near as spelling tells. Some of these are no words at all."""
    stems = {word} | {re.sub(f"{ending}$", instead, word) for ending, instead in _ENDINGS}
    forms = set()
    for stem in (stem for stem in stems if len(stem) > 3 or stem == word):
        forms |= {stem, stem + "s", stem + "es", re.sub("y$", "ies", stem), re.sub("y$", "ied", stem)}
        if len(stem) > 3:
            forms |= {
                base + end for base in (stem.removesuffix("e"), stem + stem[-1]) for end in ("ed", "ing")
            }
    return forms


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


def without_hyphens(text: str) -> str:
    """`well known` for `well-known`; `3-4` and `re-sign` keep their hyphens."""
    return re.sub(
        r"(\w+)-(?=[^\W\d])",
        lambda found: found[0] if found[1].lower() in _PREFIXES else found[1] + " ",
        text,
    )


@cache
def _twins() -> dict[str, list[str]]:
    one_way = [(first, other) for first, *others in entries(TABLES["one_way"]) for other in others]
    faulty = tuple(TABLES["not_the_same"].split())
    groups = [list(pair) for pair in BRITISH_ENGLISH_SPELLINGS.items() if not pair[0].startswith(faulty)]
    groups += entries(TABLES["same"])
    for [compound] in entries(TABLES["solid_or_open"]):
        groups += [
            [compound.replace(" ", joint) + end for joint in ("", " ", "-")] for end in ("", "s", "es")
        ]
    groups += [[word, word.replace("-", "")] for [word] in entries(TABLES["solid_or_hyphened"])]
    groups += [[words, words.replace(" ", "-")] for [words] in entries(TABLES["open_or_hyphened"])]
    twins = defaultdict(list)
    for word, twin in [pair for group in groups for pair in permutations(group, 2)] + one_way:
        if (twin, word) not in one_way:
            twins[word].append(twin)
    return twins
