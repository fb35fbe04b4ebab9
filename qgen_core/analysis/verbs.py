"""A verb with its auxiliaries: the form that it is in, and how any other form would be written."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from qgen_core.analysis.forms import inflections
from qgen_core.analysis.words import Word
from qgen_core.english.verbs import CLITICS, FINITE, NEGATIVE_MODALS, PLURAL_SUBJECTS

_UNAIDED = {"VBD": "past", "VBZ": "present", "VBP": "present", "VBG": "ing", "VBN": "participle"}


class VerbForm(NamedTuple):
    """`opening` is present, past, to, ing, participle, bare, or a modal verb."""

    opening: str
    perfect: bool = False
    continuous: bool = False
    passive: bool = False

    @property
    def aspects(self) -> list[str]:
        return [name for name in ("perfect", "continuous", "passive") if getattr(self, name)]


class VerbGroup(NamedTuple):
    """`positions` are those of the auxiliaries and the verb, which other words may part."""

    verb: int
    positions: tuple[int, ...]
    form: VerbForm


def verb_groups(words: Sequence[Word]) -> list[VerbGroup]:
    auxiliaries = defaultdict(list)
    for index, word in enumerate(words):
        is_auxiliary = word.dep in ("aux", "auxpass") or (word.dep.startswith("nsubj") and clitic(word))
        if is_auxiliary and index < word.head:
            auxiliaries[word.head].append(index)
    return [
        VerbGroup(index, (*auxiliaries[index], index), form_of([words[i] for i in auxiliaries[index]], word))
        for index, word in enumerate(words)
        if word.pos in ("VERB", "AUX") and word.dep not in ("aux", "auxpass", "amod", "prep")
    ]


def clitic(word: Word) -> str:
    """The end of a contraction: "'ve", or "n't"."""
    return next((ending for ending in (*CLITICS, "n't") if word.text.endswith(ending)), "")


def form_of(auxiliaries: Sequence[Word], verb: Word) -> VerbForm:
    if not auxiliaries:
        return VerbForm(_UNAIDED.get(verb.tag, "bare"))
    chain = [*auxiliaries, verb]
    steps = [(_auxiliary(word, after), after) for word, after in pairwise(chain)]
    first = steps[0][0]
    if first not in ("be", "have", "do", "get"):
        opening = first
    elif clitic(auxiliaries[0]) in CLITICS:
        opening = "past" if clitic(auxiliaries[0]) == "'d" else "present"
    else:
        opening = _UNAIDED.get(auxiliaries[0].tag, "bare")
    return VerbForm(
        opening,
        perfect=any(lemma == "have" and after.tag in ("VBN", "VBD") for lemma, after in steps),
        continuous=any(lemma == "be" and after.tag == "VBG" for lemma, after in steps),
        passive=any(lemma in ("be", "get") and after.tag == "VBN" for lemma, after in steps),
    )


def _auxiliary(word: Word, after: Word) -> str:
    ending = clitic(word)
    if ending in CLITICS:
        takes_participle = after.tag == "VBN" and (word.dep != "nsubjpass" or after.lemma == "be")
        return "have" if takes_participle and ending in ("'s", "'d") else CLITICS[ending]
    return NEGATIVE_MODALS.get(word.text) or (
        word.text.removesuffix("n't") if word.tag == "MD" else word.lemma
    )


def person(words: Sequence[Word], verb: int) -> int:
    """Which of `FINITE`'s forms a verb takes: 0 after "I", 1 after a singular, 2 after a plural."""
    own = [word for index, word in enumerate(words) if index == verb or word.head == verb]
    shown = next((w for w in own if w.tag in ("VBZ", "VBP") or w.text in FINITE["be"]["past"]), None)
    subject = next((word for word in own if word.dep.startswith(("nsubj", "csubj"))), None)
    if subject is None and words[verb].dep == "conj":
        return person(words, words[verb].head)
    if subject and subject.tag[0] == "W" and words[verb].dep == "relcl":
        subject = words[words[verb].head]
    if subject and subject.text == "i":
        return 0
    if shown and (shown.head == verb or shown is words[verb]) and shown.dep not in ("conj", "advcl", "ccomp"):
        return 1 if shown.tag == "VBZ" or shown.text == "was" else 2
    joined = subject is not None and any(w.dep == "conj" and words[w.head] is subject for w in words)
    return (
        2 if subject and (subject.tag in ("NNS", "NNPS") or subject.text in PLURAL_SUBJECTS or joined) else 1
    )


def conjugate(lemma: str, form: VerbForm, subject: int, negative: bool = False) -> str:
    """Empty where the dictionary lacks the verb. `subject` is as `person` gives it."""
    helpers = [("have", "VBN")] * form.perfect + [("be", "VBG")] * form.continuous
    helpers += [("be", "VBN")] * form.passive
    is_finite = form.opening in ("present", "past")
    if negative and is_finite and not helpers and lemma != "be":
        helpers = [("do", "VB")]
    verbs = [helper for helper, _ in helpers] + [lemma]
    first_tag = {"past": "VBD", "ing": "VBG", "participle": "VBN"}.get(form.opening, "VB")
    if form.opening == "present" and subject == 1:
        first_tag = "VBZ"
    tags = [first_tag] + [tag for _, tag in helpers]
    written = [inflections(verb, "VERB").get(tag, ("",))[0] for verb, tag in zip(verbs, tags, strict=True)]
    if is_finite and verbs[0] in FINITE:
        written[0] = FINITE[verbs[0]][form.opening][subject]
    if form.opening not in (*_UNAIDED.values(), "bare"):
        written.insert(0, form.opening)
    if negative:
        written.insert(form.opening not in ("to", "ing", "participle", "bare"), "not")
    return " ".join(written) if all(written) else ""
