"""Contractions and their full forms, where the words that follow allow them."""

import re

from qgen_core.english.word_lists import word_set

_NEGATIVES = {
    f"{verb}n't": f"{verb} not"
    for verb in "are could did do does had has have is might must need should was were would".split()
} | {"can't": "cannot", "shan't": "shall not", "won't": "will not"}
_MODAL_PERFECTS = {f"{modal}'ve": f"{modal} have" for modal in "could might must should would".split()}
_EXPANDED = _NEGATIVES | _MODAL_PERFECTS
_CONTRACTED = {full: short for short, full in _EXPANDED.items()}
# "Let us go" may mean "release us", and nobody should be taught "gonna".
_ONE_WAY = {
    "let's": "let us",
    "gonna": "going to",
    "wanna": "want to",
    "gotta": "got to",
    "can not": "cannot",
}
_REWORDED = _EXPANDED | _CONTRACTED | _ONE_WAY

# Only these take a contracted verb, so the possessive in "Tom's" or "the dog's" is never read as "is".
_SINGULAR = "he she it that there here who what where when why how".split()
_PLURAL = "you we they who".split()
_ANYONE = "i you he she it we they that there who".split()
_VERBS = {
    "am": ("m", ["i"]),
    "are": ("re", _PLURAL),
    "is": ("s", _SINGULAR),
    "has": ("s", _SINGULAR),
    "have": ("ve", ["i", *_PLURAL]),
    "had": ("d", _ANYONE),
    "would": ("d", _ANYONE),
    "will": ("ll", _ANYONE),
}
_SUBJECTS = {"i", "you", "he", "she", "it", "we", "they", "there"}
_ADVERBS = word_set("not never just already always ever also only still often all once really actually")
_OBJECTS = word_set("a an the my your his her its our their me him it us them this that some")
_ONLY_PERFECT = {"been", "got", "gotten", "had", "become", "come", "happened", "arrived"}
# Participles that mostly follow "is": "it's made of wood", "she's worried that...".
_STATES = word_set(
    """allowed based bored called closed considered done excited interested known located made married named
    pleased scared supposed surprised tired used worried"""
)
_AFTER_STATES = {"about", "as", "from", "in", "of", "on", "to"}
_SAME_AS_BASE = word_set("become come cost cut hit hurt let put read run set shut spread")
_PARTICIPLES = _SAME_AS_BASE | word_set(
    """been begun bought brought broken built caught chosen done drawn driven drunk eaten fallen felt flown
    forgotten found given gone got gotten grown had heard held hidden kept known learnt led left lost made
    meant met paid ridden risen said sat seen sent shown slept sold spent spoken stolen stood sung swum taken
    taught thought thrown told understood woken won worn written beaten bitten blown dealt dug fed fought
    forgiven frozen hung laid lent lit rung shaken shot struck stuck sunk sworn torn"""
)


def other_contractions(words: str, after: str, previous_word: str = "") -> list[str]:
    """What may replace `words` (one or two, with straight apostrophes) before the text `after`."""
    words, after = words.lower(), after.lower()
    if words in _NEGATIVES and _is_inverted(previous_word, after):
        return []
    if _CONTRACTED.get(words) in _MODAL_PERFECTS and not _is_perfect(after):
        return []
    if words in _REWORDED:
        return [_REWORDED[words]]
    subject, _, ending = words.partition("'")
    if ending:
        return [
            f"{subject} {verb}"
            for verb, (short, subjects) in _VERBS.items()
            if short == ending and subject in subjects and _could_mean(verb, after)
        ]
    subject, _, verb = words.partition(" ")
    short, subjects = _VERBS.get(verb, ("", []))
    return [f"{subject}'{short}"] if subject in subjects and _can_shorten(verb, after) else []


def _is_inverted(previous_word: str, after: str) -> bool:
    """As in "Don't you know?" or "Why isn't Tom here?", which is never "Why is not Tom here?"."""
    if previous_word.endswith(",") and after.strip(" .!") in _SUBJECTS:  # a tag that asks nothing
        return True
    next_word = next(iter(re.findall(r"\w+", after)), "")
    opens_a_question = not previous_word and "," not in after  # but "Don't go, will you?" is an order
    return "?" in after and (next_word in _SUBJECTS or previous_word == "why" or opens_a_question)


def _clause(after: str) -> list[str]:
    """The rest of the clause, from where its main verb would be."""
    words = re.findall(r"[\w']+", re.split(r"[.,;:!?]", after, maxsplit=1)[0])
    skipped = _ADVERBS | _SUBJECTS if "?" in after else _ADVERBS
    while words and (words[0] in skipped or words[0].endswith("ly")):
        words.pop(0)
    return words


def _is_participle(word: str) -> bool:
    return word in _PARTICIPLES or bool(re.fullmatch(r"\w{2,}[^e]ed|used|agreed", word))


def _is_perfect(after: str) -> bool:
    """Whether a modal's "have" is an auxiliary: not in "would have to try" or "would have a go"."""
    clause = _clause(after)
    return not clause or _is_participle(clause[0])


def _could_mean(verb: str, after: str) -> bool:
    """Tells "is" from "has" and "would" from "had". Where the words leave it open, both are right."""
    if not after.strip():
        return True
    first, second, *_ = [*_clause(after), "", ""]
    if verb == "has":
        is_passive = second == "by" or (first in _STATES and second in _AFTER_STATES)
        return _is_participle(first) and not is_passive
    if verb == "is":
        is_perfect = first in _ONLY_PERFECT or (_is_participle(first) and second in _OBJECTS)
        return first in _STATES or not is_perfect
    if verb == "had":
        return first == "better" or _is_participle(first)
    if verb == "would":
        return first in _SAME_AS_BASE or not _could_mean("had", after)
    return True


def _can_shorten(verb: str, after: str) -> bool:
    """Not at the end of a clause ("Yes, I am."), nor "have" as a main verb ("I have to go")."""
    if re.match(r"\s*[.,;:!?]", after):
        return False
    return _could_mean("has" if verb == "have" else verb, after) if verb in ("have", "has", "had") else True
