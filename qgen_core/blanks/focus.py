"""Which grammar points and word classes a unit practises."""

from collections.abc import Sequence

from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.words import Word
from qgen_core.english.word_lists import ARTICLES, CONDITIONS, LINKERS, MODALS, RELATIVES
from qgen_core.records import GrammarPoint, WordClass

_CLASSES: dict[str, WordClass] = {"NOUN": "nouns", "VERB": "verbs", "ADJ": "adjectives", "ADV": "adverbs"}


def practises(words: Sequence[Word], unit: Unit) -> set[GrammarPoint | WordClass]:
    first, last = words[unit.positions[0]], words[unit.positions[-1]]
    if unit.kind == "phrasal_verb":
        return {"phrasal verbs", "verbs"}
    if unit.kind == "linker":
        return {"prepositions"} if last.dep == "prep" or first.text == "next" else {"linkers"}
    if unit.kind == "compound":
        return {"nouns"}
    if unit.kind == "verb_group":
        return _verb_points(words, unit.positions[-1], unit)
    if unit.kind != "word":
        return set()
    head = words[last.head]
    joins = last.dep in ("mark", "cc") or last.pos == "SCONJ" or last.text == "despite"
    tests: dict[GrammarPoint | WordClass, bool] = {
        "articles": last.text in ARTICLES,
        "prepositions": last.pos == "ADP" and last.dep != "prt",
        "modals": last.text in MODALS and last.pos == "AUX",
        "relative pronouns": last.text in RELATIVES
        and last.tag[0] == "W"
        and _in_relative_clause(words, last),
        "linkers": last.text in LINKERS and (joins or (last.pos == "ADV" and head.pos in ("VERB", "AUX"))),
        "conditionals": last.text in CONDITIONS and head.dep == "advcl",
    }
    points = {point for point, passed in tests.items() if passed}
    if last.is_content:
        points.add(_CLASSES[last.pos])
    if last.pos in ("VERB", "AUX"):
        points |= _verb_points(words, last.head if last.dep.startswith("aux") else unit.positions[0], unit)
    return points


def _in_relative_clause(words: Sequence[Word], word: Word) -> bool:
    head = words[word.head]
    return "relcl" in (head.dep, words[head.head].dep)


def _verb_points(words: Sequence[Word], verb: int, unit: Unit) -> set[GrammarPoint | WordClass]:
    auxiliaries = [word for word in words if word.head == verb and word.dep.startswith("aux")]
    first = words[unit.positions[0]]
    if first.tag == "VB" and unit.positions[0] == verb:
        return set()  # after "to" or a modal, the hint would be the answer
    conditions = {word.head for word in words if word.text in CONDITIONS and words[word.head].dep == "advcl"}
    passive = any(word.dep == "auxpass" for word in auxiliaries)
    finite = words[verb].tag in ("VBD", "VBZ", "VBP") or any(word.pos == "AUX" for word in auxiliaries)
    tests: dict[GrammarPoint | WordClass, bool] = {
        "passives": passive and (verb in unit.positions or first.dep == "auxpass"),
        "tenses": finite and not passive and first.text not in MODALS,
        "conditionals": any(verb in (clause, words[clause].head) for clause in conditions),
    }
    return {point for point, passed in tests.items() if passed}
