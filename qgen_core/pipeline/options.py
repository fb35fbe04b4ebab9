"""The gaps that a quiz may choose from, given what the teacher asked for and has already decided."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from qgen_core.blanks.exclusions import candidates, makes_a_question
from qgen_core.blanks.focus import practises
from qgen_core.blanks.networks import Task
from qgen_core.blanks.scoring import rank
from qgen_core.language.analysis import Analysis
from qgen_core.language.phrases import Unit, unit_at
from qgen_core.language.words import plain
from qgen_core.pipeline.models import Models
from qgen_core.records import Quiz, Sentence, Settings, Span, level_number, overlap
from qgen_core.selection import Option

# Below this, both models think a word a poor gap, and a shorter quiz is better.
_GOOD_ENOUGH = 0.07
_OPTIONS_A_SENTENCE = 6


def class_level(settings: Settings) -> int:
    return min(max(level_number(settings.level) + settings.challenge, 1), 6)


def usable_positions(quiz: Quiz, sentences: list[Analysis]) -> list[int]:
    return [
        position
        for position, (sentence, found) in enumerate(zip(quiz.transcript.sentences, sentences, strict=True))
        if _in_range(sentence, quiz.settings.time_range) and makes_a_question(found.text, found.words)
    ]


def one_pass(
    quiz: Quiz, sentences: list[Analysis], positions: Iterable[int], taken: list[Option], models: Models
) -> list[Option]:
    """Run both models over the sentences at `positions`, telling them of the gaps already taken."""
    settings = quiz.settings
    blanked: dict[int, set[int]] = defaultdict(set)
    for option in taken:
        blanked[option.position].update(option.unit.positions)
    rejected: dict[int | None, list[Span]] = defaultdict(list)
    for gap in quiz.rejected:
        rejected[quiz.transcript.positions.get(gap.sentence_id)].append(gap.span)

    own_words = {
        position: list(listed_units(sentences[position], settings.word_list)) for position in positions
    }
    tasks = [
        Task(
            sentences[position],
            list(dict.fromkeys([*candidates(sentences[position].words), *listed])),
            settings.purpose,
            class_level(settings),
            frozenset(blanked[position]),
        )
        for position, listed in own_words.items()
    ]
    options = []
    for position, ranking in zip(
        own_words, rank(models.blanks, tasks, models.styles.get(settings.purpose)), strict=True
    ):
        sentence = sentences[position]
        wanted = [
            Option(position, sentence, candidate.unit, candidate.score, candidate.picked_by)
            for candidate in ranking
            if candidate.unit in own_words[position]
            or (settings.focus and practises(sentence.words, candidate.unit).intersection(settings.focus))
            or (not settings.focus and not settings.word_list and candidate.merit >= _GOOD_ENOUGH)
            if not any(overlap(sentence.span(candidate.unit.positions), span) for span in rejected[position])
        ]
        options += wanted[:_OPTIONS_A_SENTENCE]
    return options


def listed_units(sentence: Analysis, word_list: Iterable[str]) -> Iterator[Unit]:
    """Where a teacher's own words and phrases stand, in any of their forms."""
    words = sentence.words
    for entry in word_list:
        parts = plain(entry).lower().removeprefix("to ").split()
        for first in range(len(words) - len(parts) + 1 if parts else 0):
            if all(
                part in (word.text, word.lemma)
                for part, word in zip(parts, words[first : first + len(parts)], strict=True)
            ):
                yield unit_at(words, range(first, first + len(parts)))


def _in_range(sentence: Sentence, time_range: tuple[float, float] | None) -> bool:
    if time_range is None or sentence.start is None or sentence.end is None:
        return True
    return time_range[0] <= (sentence.start + sentence.end) / 2 <= time_range[1]
