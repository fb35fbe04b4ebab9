"""Each purpose's idea of a good gap, as log-odds. The shipped models start out by imitating these."""

from collections.abc import Callable

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.words import Word
from qgen_core.blanks.networks import Aim
from qgen_core.english.word_lists import ARTICLES, LIGHT_VERBS, LINKERS, VAGUE_WORDS

# How readily a grammar word is asked for, and the level at which it is taught.
GRAMMAR_WORTH = {
    word: (worth, level)
    for worth, level, words in (
        (0.6, 3, "which than been whose whom although despite unless whether such whereas nor"),
        (0.2, 3, "who what as how enough since being however spite rather no though"),
        (0.0, 2, "there if when where why up out more most able too"),
        (
            -0.3,
            3,
            "into so whatever itself themselves himself herself myself yourself without until least less",
        ),
        (-0.6, 2, "at for with on from by in not much one because while off about"),
        (
            -0.9,
            3,
            "all any few each every other another both either neither even only far well ever yet own same",
        ),
        (-0.9, 2, "have has had be would did do does many but away back ago during between against like"),
        (-1.2, 1, "is are was were am an it them us will can could to after before over through under"),
        (-1.4, 2, "nothing anything something those its their should must may might some never"),
        (-1.7, 1, "a of that him her me don't doesn't didn't isn't aren't"),
        (-2.3, 1, "the or they we his our your my this these"),
    )
    for word in words.split()
}
# Worth more when they are fixed by the words around them.
_BOUND_WORDS = {"fixed": 0.8, "prt": 0.4, "agent": 0.5, "aux": 0.3, "auxpass": 0.3, "expl": 0.2, "poss": -0.2}
_VOCABULARY_CLASSES = {"VERB": 0.0, "ADJ": 0.2, "NOUN": -0.3, "ADV": -0.8}
_LISTENING_CLASSES = {"NOUN": 0.0, "ADJ": -0.1, "VERB": -0.3, "ADV": -0.7, "NUM": -1.6}


def _vocabulary(sentence: Analysis, unit: Unit, level: int, bound: set[int]) -> float:
    word = _key_word(sentence, unit)
    if unit.kind in ("phrasal_verb", "collocation"):
        return 0.5 + _level_fit(sentence, unit, level)
    if unit.kind != "word":
        return {"compound": -2.0, "linker": -1.5}.get(unit.kind, -5.0) + _level_fit(sentence, unit, level)
    if not word.is_content:
        return -2.2 if word.text in LINKERS else -4.0
    worth = _VOCABULARY_CLASSES[word.pos] + _weakness(sentence, word) + _level_fit(sentence, unit, level)
    worth += 0.9 * (word.pos == "ADV" and (word.text.endswith("ly") or word.text in LINKERS))
    worth += 0.4 * (word.dep in ("acomp", "oprd")) - 0.3 * (word.dep in ("amod", "nsubj", "nsubjpass"))
    worth += 0.2 * _ends_clause(sentence, unit) - 1.5 * ("-" in word.text)
    worth -= 1.0 * (unit.positions[0] in bound)
    # Very common words teach nothing, and very rare ones are jargon.
    return worth - 1.0 * max(word.frequency - 5.1, 0) - 0.9 * max(3.2 - word.frequency, 0)


def _listening(sentence: Analysis, unit: Unit, level: int, bound: set[int]) -> float:
    word = _key_word(sentence, unit)
    rarity = 1.1 * (4.3 - max(word.frequency, 3.0)) - 1.5 * max(2.4 - word.frequency, 0)
    fit = 0.6 * _level_fit(sentence, unit, level - 0.5) + 0.3 * _ends_clause(sentence, unit)
    if unit.kind in ("phrasal_verb", "collocation"):
        return max(rarity, -0.2) + fit
    if unit.kind != "word":
        return rarity + fit - {"compound": 0.5, "linker": 0.0}.get(unit.kind, 3.0)
    return _LISTENING_CLASSES.get(word.pos, -1.8) + rarity + fit + 0.5 * _weakness(sentence, word)


def _grammar_worth(sentence: Analysis, unit: Unit, bound: set[int]) -> tuple[float, int]:
    index = unit.positions[-1]
    word = sentence.words[index]
    if unit.kind == "verb_group":
        worth, taught_at = (-3.0 if sentence.words[unit.positions[0]].tag == "MD" else -1.6), 3
    elif unit.kind != "word":
        worth, taught_at = (-1.8 if unit.kind == "linker" else -5.0), unit.level
    elif word.text in GRAMMAR_WORTH:
        worth, taught_at = GRAMMAR_WORTH[word.text]
        worth += _BOUND_WORDS.get("fixed" if index in bound else word.dep, 0) + _role(sentence, index)
    elif word.pos == "VERB":
        worth, taught_at = _verb_form(sentence, index, bound)
    else:
        worth, taught_at = (-2.0 if index in bound else -4.5), 3
    return worth, taught_at


def _exam(sentence: Analysis, unit: Unit, level: int, bound: set[int]) -> float:
    return _grammar_worth(sentence, unit, bound)[0] if unit.kind == "word" else -6.0


def _grammar(sentence: Analysis, unit: Unit, level: int, bound: set[int]) -> float:
    word = sentence.words[unit.positions[-1]]
    worth, taught_at = _grammar_worth(sentence, unit, bound)
    # A class also practises verb forms, which the hint makes fair.
    worth += 1.8 * (word.pos == "VERB" or unit.kind == "verb_group") + 0.4
    worth += 0.5 * (word.text in ARTICLES)
    return worth - 0.7 * max(taught_at - level, 0) - 0.3 * max(min(level, 4) - taught_at, 0)


def _role(sentence: Analysis, index: int) -> float:
    word = sentence.words[index]
    head = sentence.words[word.head]
    if word.dep == "prep":
        return 0.4 * (word.head == index - 1 and head.pos in ("VERB", "ADJ"))
    if word.text == "it":
        return 0.8 * (
            word.dep == "nsubj" and any(w.dep == "acomp" for w in sentence.words[index : index + 4])
        )
    if word.text in ("that", "which", "who"):
        return 0.4 * (head.dep == "relcl")
    return 0.0


def _verb_form(sentence: Analysis, index: int, bound: set[int]) -> tuple[float, int]:
    word = sentence.words[index]
    if word.lemma in ("make", "take", "give"):
        return (-0.9 if index in bound else -1.5), 3
    if word.tag == "VBG" and word.dep in ("pcomp", "xcomp"):
        return -1.9, 3
    if word.tag in ("VBN", "VBG") and any(w.pos == "AUX" and w.head == index for w in sentence.words):
        return (-2.0, 3) if word.tag == "VBN" else (-2.5, 2)
    if word.tag == "VBD":
        return (-2.7 if word.text.endswith("ed") else -2.1), 2
    return (-2.7, 1) if word.tag == "VBZ" else (-4.5, 1)


def _key_word(sentence: Analysis, unit: Unit) -> Word:
    return min((sentence.words[index] for index in unit.positions), key=lambda word: word.frequency)


def _level_fit(sentence: Analysis, unit: Unit, level: float) -> float:
    """Nothing at or just above the class's level, and less the further from it."""
    above = max(unit.level, *(sentence.levels[index] for index in unit.positions)) - min(level, 5)
    return -1.1 * max(-above, 0) - 1.1 * max(above - 1, 0)


def _weakness(sentence: Analysis, word: Word) -> float:
    repeated = sum(other.lemma == word.lemma for other in sentence.words) > 1
    empty = word.lemma in LIGHT_VERBS or word.lemma in VAGUE_WORDS
    return (
        -1.0 * empty
        - 0.7 * repeated
        - 1.0 * (word.dep in ("compound", "npadvmod"))
        - 1.5 * ("'" in word.text)
    )


def _ends_clause(sentence: Analysis, unit: Unit) -> bool:
    return not any(word.is_spoken for word in sentence.words[unit.positions.stop :][:1])


_RULES: dict[Aim, Callable[[Analysis, Unit, int, set[int]], float]] = {
    "vocabulary": _vocabulary,
    "listening": _listening,
    "grammar": _grammar,
    "exam": _exam,
}


def rule_scores(sentence: Analysis, units: list[Unit], aim: Aim, level: int) -> list[float]:
    set_phrases = (unit for unit in units if unit.kind in ("phrasal_verb", "collocation", "linker"))
    bound = {index for unit in set_phrases for index in unit.positions}
    return [_RULES[aim](sentence, unit, level, bound) for unit in units]
