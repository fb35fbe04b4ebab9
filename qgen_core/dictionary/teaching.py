"""The words to teach before a video: those that it leans on, just beyond the class's reach."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log

from qgen_core.analysis.words import frequency
from qgen_core.dictionary.context import usual_odds
from qgen_core.dictionary.explaining import explain
from qgen_core.dictionary.uses import PHRASE, Use
from qgen_core.english.word_lists import FILLERS, FUNCTION_WORDS, SWEARING, VAGUE_WORDS
from qgen_core.records import KeyWord, Level, OwnMeaning, level_band, level_number

# Below this many words above the class's level, some at its level are added.
_FEWEST = 8
_SHORTLISTED_PER_WORD = 3
_WORTH_BY_STEPS_ABOVE = {0: -1.5, 1: 0.0, 2: -0.2, 3: -0.8, 4: -1.4, 5: -2.0}
_KNOWN_ALREADY = -6.0
_WITHOUT_A_MEANING = -0.8
_PER_LOG_CONFIDENCE = 3.0
_SURE_ENOUGH = 0.8
# Zipf frequencies. The dictionary leaves out a very common word only because beginners know it.
_COMMON, _RARE, _TOO_RARE = 4.2, 3.5, 2.0
# Such a word has far more senses than the dictionary lists, so a hard one would often be the wrong one.
_EVERYDAY = 5.25
_PER_ZIPF_ABOVE_RARE = -0.6
_PHRASE_FREQUENCY = 4.5
_SHORTEST_STEM, _LONGEST_ENDING = 5, 2


def words_to_teach(uses: Iterable[Use], level: Level, own: Sequence[OwnMeaning], most: int) -> list[KeyWord]:
    """The most useful first."""
    by_word = defaultdict(list)
    for use in filter(_is_teachable, uses):
        by_word[use.word, use.word_class, use.senses].append(use)
    shortlist = sorted(by_word.values(), key=lambda said: -_weight(said) - _expected_worth(said[0], level))
    shortlist = shortlist[: _SHORTLISTED_PER_WORD * max(most, _FEWEST)]
    # Ranked without the teacher's meanings, so that changing one does not move its word or drop it.
    scored = [
        (_weight(said) + _worth(word.level, level) + _PER_LOG_CONFIDENCE * log(confidence), word.level, said)
        for said, (word, confidence) in zip(shortlist, explain(shortlist, ()), strict=True)
        if confidence >= _SURE_ENOUGH or not _seems_easy(said[0], word)
    ]
    scored.sort(key=lambda scored: -scored[0])
    above = _one_of_each_family(said for _, word_level, said in scored if word_level > level)
    at_the_level = (said for _, word_level, said in scored if word_level == level)
    chosen = _one_of_each_family([*above, *at_the_level])[: min(max(len(above), _FEWEST), most)]
    return [explained.key_word for explained in explain(chosen, own)]


def _is_teachable(use: Use) -> bool:
    texts = [word.text for word in use.words]
    if any(text in FILLERS or text in VAGUE_WORDS or SWEARING.fullmatch(text) for text in texts):
        return False
    if use.word_class == PHRASE:
        return bool(use.senses) and any(word.is_content for word in use.words) and texts[-1] != "to"
    if use.word in FUNCTION_WORDS or len(use.word) < 3 or frequency(use.word) > _EVERYDAY:
        return False
    return bool(use.senses) or _TOO_RARE < frequency(use.word) < _COMMON


def _seems_easy(use: Use, word: KeyWord) -> bool:
    """Whether only a less usual sense makes it hard. Easy words are many, so a slip in these is likely."""
    return bool(use.senses) and use.senses[0].level < word.level


def _weight(uses: Sequence[Use]) -> float:
    """How much the video leans on a word: it is said often, though it is not common."""
    use = uses[0]
    zipf = _PHRASE_FREQUENCY if use.word_class == PHRASE else frequency(use.word)
    weight = log(len(uses)) + _PER_ZIPF_ABOVE_RARE * max(zipf - _RARE, 0)
    return weight if use.senses else weight + _WITHOUT_A_MEANING


def _worth(level: Level, class_level: Level) -> float:
    return _WORTH_BY_STEPS_ABOVE.get(level_number(level) - level_number(class_level), _KNOWN_ALREADY)


def _expected_worth(use: Use, class_level: Level) -> float:
    """Before its sense is chosen."""
    if not use.senses:
        return _worth(level_band(use.analysis.levels[use.positions.start]), class_level)
    chances = usual_odds(use.senses).softmax(0).tolist()
    return max(
        _worth(sense.level, class_level) + log(chance)
        for sense, chance in zip(use.senses, chances, strict=True)
    )


def _one_of_each_family(words: Iterable[list[Use]]) -> list[list[Use]]:
    """With "animate", a class needs no "animation"."""
    kept: list[list[Use]] = []
    for said in words:
        if not any(_are_related(said[0].word, other[0].word) for other in kept):
            kept.append(said)
    return kept


def _are_related(one: str, other: str) -> bool:
    stem = max(_SHORTEST_STEM, min(len(one), len(other)) - _LONGEST_ENDING)
    return one[:stem] == other[:stem]
