"""Other ways to spell the same word: British and American, without accents, without hyphens."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

from qgen_core.english.word_lists import word_set

# Entries of the library that pair different words, or a word with a misspelling.
_NOT_THE_SAME = re.compile(
    r"(pummell|snowploughs|tranquilly|tonne|philtre|groyne|edoema|gauge|gauging|gases|(mini)?buses|licencing)"
)

_ALSO_THE_SAME = """
    burnt/burned dreamt/dreamed leant/leaned leapt/leaped learnt/learned spelt/spelled spoilt/spoiled
    afterwards/afterward towards/toward amongst/among maths/math mum/mom mums/moms ok/okay
    doughnut/donut doughnuts/donuts whisky/whiskey speciality/specialty specialities/specialties
    enquire/inquire enquired/inquired enquires/inquires enquiring/inquiring enquiry/inquiry
    enquiries/inquiries adviser/advisor advisers/advisors acknowledgement/acknowledgment
    judgements/judgments pummelled/pummeled pummelling/pummeling snowploughs/snowplows
    focussed/focused focussing/focusing fuelled/fueled email/e-mail emails/e-mails
    cooperate/co-operate cooperation/co-operation percent/per_cent
"""

# The second is also a different word: a "tyre" is a "tire", but to "tire" is never to "tyre".
_ONE_WAY = """
    tyre/tire tyres/tires cheque/check cheques/checks storey/story storeys/stories kerb/curb kerbs/curbs
    draught/draft draughts/drafts gaol/jail mummy/mommy smelt/smelled
"""

# After these, Britain too writes the American way: a "gas meter" is no "metre".
_SAME_IN_BRITAIN = {
    "meter": word_set("parking gas water electric electricity smart taxi light"),
    "program": word_set("computer software"),
}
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
    """The word's British or American twins, in lower case."""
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
    """`well known` for `well-known`; a range such as `3-4` keeps its hyphen."""
    return re.sub(r"(?<=\w)-(?=[^\W\d])", " ", text)


@cache
def _twins() -> dict[str, list[str]]:
    one_way = _pairs(_ONE_WAY)
    from_library = [pair for pair in BRITISH_ENGLISH_SPELLINGS.items() if not _NOT_THE_SAME.match(pair[0])]
    twins = defaultdict(list)
    for british, american in from_library + _pairs(_ALSO_THE_SAME) + one_way:
        twins[british].append(american)
        if (british, american) not in one_way:
            twins[american].append(british)
    return twins


def _pairs(table: str) -> list[tuple[str, str]]:
    pairs = (entry.replace("_", " ").split("/") for entry in table.split())
    return [(british, american) for british, american in pairs]
