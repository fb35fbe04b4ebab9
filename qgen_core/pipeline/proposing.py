"""The gaps that a quiz may choose from, given what the teacher asked for and has already decided."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.blanks.exclusions import candidates, makes_a_question
from qgen_core.blanks.focus import practises
from qgen_core.blanks.networks import Task
from qgen_core.blanks.ranking import Candidate, rank
from qgen_core.pipeline.models import Models
from qgen_core.pipeline.word_list import listed_units
from qgen_core.records import Quiz, Settings, Span, level_number, overlap
from qgen_core.selection import Proposal

# Below this, both models think a word a poor gap, and a shorter quiz is better.
_GOOD_ENOUGH = 0.07
_OPTIONS_A_SENTENCE = 6


def usable_positions(quiz: Quiz, sentences: list[Analysis]) -> set[int]:
    return {
        position
        for position, (sentence, found) in enumerate(zip(quiz.transcript.sentences, sentences, strict=True))
        if quiz.settings.covers(sentence)
        and not sentence.has_a_hole
        and makes_a_question(found.text, found.words)
    }


def one_pass(
    quiz: Quiz, sentences: list[Analysis], positions: list[int], taken: list[Proposal], models: Models
) -> list[Proposal]:
    """Run both models over the sentences at `positions`, telling them of the gaps already taken."""
    settings = quiz.settings
    blanked: dict[int, set[int]] = defaultdict(set)
    for option in taken:
        blanked[option.position].update(option.unit.positions)
    rejected: dict[str, list[Span]] = defaultdict(list)
    for gap in quiz.rejected:
        rejected[gap.sentence_id].append(gap.span)

    listed = [list(listed_units(sentences[position], settings.word_list)) for position in positions]
    tasks = [
        task_for(sentences[position], settings, own, blanked[position])
        for position, own in zip(positions, listed, strict=True)
    ]
    rankings = rank(models.blanks, tasks, models.styles.get(settings.purpose))
    options: list[Proposal] = []
    for position, own, ranking in zip(positions, listed, rankings, strict=True):
        sentence, barred = sentences[position], rejected[quiz.transcript.sentences[position].id]
        wanted = (c for c in ranking if c.unit in own or _is_wanted(c, sentence, settings))
        found = (Proposal(position, sentence, c.unit, c.score, c.picked_by) for c in wanted)
        options += islice(
            (o for o in found if not any(overlap(o.span, s) for s in barred)), _OPTIONS_A_SENTENCE
        )
    return options


def task_for(
    sentence: Analysis, settings: Settings, own_units: Iterable[Unit] = (), blanked: Iterable[int] = ()
) -> Task:
    units = list(dict.fromkeys([*candidates(sentence.words), *own_units]))
    level = min(max(level_number(settings.level) + settings.challenge, 1), 6)
    return Task(sentence, units, settings.purpose, level, frozenset(blanked))


def _is_wanted(candidate: Candidate, sentence: Analysis, settings: Settings) -> bool:
    if settings.focus or settings.word_list:
        return not practises(sentence.words, candidate.unit).isdisjoint(settings.focus)
    return candidate.merit >= _GOOD_ENOUGH
