"""The five or six sentences that carry a video's story."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from qgen_core import pipeline
from qgen_core.analysis.analyser import Analysis
from qgen_core.answers.giveaways import Giveaways
from qgen_core.blanks.exclusions import makes_a_question
from qgen_core.english.word_lists import FILLERS, POINTS_BACK, VAGUE_WORDS
from qgen_core.records import Quiz, level_number

_FEWEST, _MOST, _FEWEST_FOR_SIX, _LEFT_FOR_GAPS = 3, 6, 30, 2  # sentences
_SHORTEST, _LONGEST = 7, 18  # words that a student can find while watching
_COMMONEST_TELLING_WORD = 5.6  # on the Zipf scale
# Costs are in the unit of a topic score's logarithm.
_LENGTH_COST, _POINTS_BACK_COST, _HARD_WORD_COST, _FILLER_COST = 0.12, 0.5, 0.15, 0.3
_QUESTION_COST, _ODD_START_COST, _VAGUE_COST = 0.35, 0.4, 0.15
_GIVEAWAY_COST, _LIKENESS_COST, _NEIGHBOUR_COST = 2.0, 2.0, 0.7
_VAGUE = VAGUE_WORDS | {"it", "them", "that", "this"}


def story_sentences(
    quiz: Quiz, taken: Collection[str], answers: Giveaways, models: pipeline.Models
) -> list[str]:
    """One from each stretch of the text: on its topic, clear by itself, and unlike the others."""
    sentences = quiz.transcript.sentences
    covered = [at for at, sentence in enumerate(sentences) if quiz.settings.covers(sentence)]
    found = dict(zip(covered, models.analyser.analyse([sentences[at].text for at in covered]), strict=True))
    terms = {at: _telling_words(found[at]) for at in covered}
    mentions = Counter(term for at in covered for term in terms[at])
    everything = "|".join(_bare(found[at]) for at in covered)
    usable = [
        at
        for at in covered
        if sentences[at].id not in taken
        and not sentences[at].has_a_hole
        and everything.count(_bare(found[at])) == 1  # or it would have two places
        and makes_a_question(found[at].text, found[at].words)
    ]
    chosen: list[int] = []

    def merit(at: int) -> float:
        topic = sum(math.log(1 + mentions[term]) for term in terms[at]) / math.sqrt(len(found[at].words))
        shared = max((len(terms[at] & terms[other]) / (len(terms[at]) or 1) for other in chosen), default=0)
        return (
            math.log(topic + 0.1)
            - _unclearness(found[at], level_number(quiz.settings.level))
            - _GIVEAWAY_COST * answers.is_in(found[at].text)
            - _LIKENESS_COST * max(shared - 0.34, 0)
            - _NEIGHBOUR_COST * (at - 1 in chosen)
        )

    count = min(_MOST - (len(usable) < _FEWEST_FOR_SIX), len(usable) - _LEFT_FOR_GAPS)
    for stretch in _in_stretches(usable, count) if count >= _FEWEST else []:
        chosen.append(max(stretch, key=merit))
    return [sentences[at].id for at in chosen]


def _bare(sentence: Analysis) -> str:
    return f" {' '.join(word.text for word in sentence.words if word.is_spoken)} "


def _telling_words(sentence: Analysis) -> set[str]:
    return {
        word.lemma
        for word in sentence.words
        if word.pos in ("NOUN", "PROPN", "VERB", "ADJ") and word.frequency < _COMMONEST_TELLING_WORD
    }


def _unclearness(sentence: Analysis, class_level: int) -> float:
    length = len(sentence.text.split())
    return (
        _LENGTH_COST * max(_SHORTEST - length, length - _LONGEST, 0)
        + _POINTS_BACK_COST * bool(POINTS_BACK.match(sentence.text))
        + _QUESTION_COST * ("?" in sentence.text)
        + _ODD_START_COST * sentence.text[0].isdigit()
        + _VAGUE_COST * sum(word.text in _VAGUE and word.pos != "SCONJ" for word in sentence.words)
        + _HARD_WORD_COST * sum(level > class_level + 1.5 for level in sentence.levels)
        + _FILLER_COST * sum(word.text in FILLERS for word in sentence.words)
    )


def _in_stretches(positions: Sequence[int], count: int) -> list[Sequence[int]]:
    bounds = [len(positions) * index // count for index in range(count + 1)]
    return list(filter(None, (positions[bounds[index] : bounds[index + 1]] for index in range(count))))
