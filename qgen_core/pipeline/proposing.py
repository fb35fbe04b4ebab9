"""The gaps that a quiz may choose from, given what the teacher asked for and has already decided."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import Unit
from qgen_core.analysis.verbs import clitic
from qgen_core.analysis.words import straightened
from qgen_core.blanks.exclusions import candidates, makes_a_question, suits
from qgen_core.blanks.focus import practises
from qgen_core.blanks.networks import Task, aim_of
from qgen_core.blanks.ranking import Candidate, rank
from qgen_core.english.structures import STRUCTURES
from qgen_core.pipeline.models import Models
from qgen_core.pipeline.profiling import profile
from qgen_core.pipeline.word_list import listed_units
from qgen_core.records import Quiz, Settings, Span, Transcript, level_number, overlap
from qgen_core.selection import Proposal

# Below this, both models think a word a poor gap, and a shorter quiz is better.
_GOOD_ENOUGH = 0.06
_PROPOSALS_A_SENTENCE = 6
_LEVELS_A_CHALLENGE_STEP = 0.7
# A talk has little that is above this, so the most advanced classes get the hardest that there is.
_HIGHEST_USUAL_LEVEL = {"listening": 4.9, "vocabulary": 5.1, "grammar": 5.0, "exam": 3.6}
# How far a gap's level may be from the class's: at no cost, and at all.
_EASIER_BY, _HARDER_BY = (0.0, 0.95), (0.5, 1.2)
# In the unit of a score's logarithm. A repeat of an answer must be hidden wherever the text is printed.
_MISFIT_COST, _REPEAT_COST, _MOST_REPEATS_COUNTED = 0.9, 0.45, 4
_HARD_SENTENCE_COST, _HARD_WORD_COST, _LONG_SENTENCE_COST, _OPEN_QUOTATION_COST = 0.8, 0.3, 0.04, 0.5
# A sentence may be this many levels above the class, and this many words long, at no cost.
_SENTENCE_ABOVE, _USUAL_WORDS = 0.8, 26
_TOO_HEAVY = 1.8


def analysed(transcript: Transcript, models: Models) -> list[Analysis]:
    return models.analyser.analyse([sentence.text for sentence in transcript.sentences])


def propose(quiz: Quiz, sentences: list[Analysis], models: Models) -> dict[Proposal, float]:
    """Each sentence's best few gaps, with what each would gain the quiz if it passed its checks."""
    settings, positions = quiz.settings, _usable_positions(quiz, sentences)
    rejected: dict[int, list[Span]] = defaultdict(list)
    for gap in quiz.rejected:
        rejected[quiz.transcript.positions[gap.sentence_id]].append(gap.span)
    listed = [list(listed_units(sentences[position], settings.word_list)) for position in positions]
    tasks = [task_for(sentences[at], settings, own) for at, own in zip(positions, listed, strict=True)]
    sentence_levels = profile(quiz.transcript, models).sentence_levels
    repeats = _Repeats(quiz, sentences, models)

    gains: dict[Proposal, float] = {}
    rankings = rank(models.blanks, tasks, models.styles)
    for position, own, task, ranking in zip(positions, listed, tasks, rankings, strict=True):
        heaviness = _heaviness(task, sentence_levels[position])
        if heaviness > _TOO_HEAVY and not (own or settings.focus):
            continue
        wanted = (c for c in ranking if c.unit in own or _is_wanted(c, task, settings))
        free = (
            c
            for c in wanted
            if not any(overlap(task.sentence.span(c.unit.positions), s) for s in rejected[position])
        )
        for found in islice(free, _PROPOSALS_A_SENTENCE):
            proposal = Proposal(
                position,
                task.sentence,
                found.unit,
                found.score,
                found.picked_by,
                found.unit in own,
                math.log((found.merit + 1e-9) / (found.score + 1e-9)),
            )
            gains[proposal] = (
                math.log(found.score + 1e-9) - _misfit(found, task) - repeats.cost(proposal) - heaviness
            )
    return gains


def structures_in(quiz: Quiz, models: Models) -> dict[str, int]:
    """In how many usable sentences each named structure, and each group of them, could be practised."""
    sentences, counts = analysed(quiz.transcript, models), Counter[str]()
    for position in _usable_positions(quiz, sentences):
        found = filter(None, (unit.structure for unit in candidates(sentences[position].words)))
        counts.update({name for structure in found for name in (structure.name, *structure.groups)})
    groups = [group for structure in STRUCTURES.values() for group in structure.groups]
    in_order = [*sorted(groups), *sorted(STRUCTURES, key=lambda name: STRUCTURES[name].level)]
    return {name: counts[name] for name in in_order if counts[name]}


def task_for(sentence: Analysis, settings: Settings, own_units: Iterable[Unit] = ()) -> Task:
    units = list(dict.fromkeys([*candidates(sentence.words), *own_units]))
    level = level_number(settings.level) + _LEVELS_A_CHALLENGE_STEP * settings.challenge
    return Task(sentence, units, aim_of(settings.purpose, settings.form), level)


def _usable_positions(quiz: Quiz, sentences: list[Analysis]) -> list[int]:
    return [
        position
        for position, (sentence, found) in enumerate(zip(quiz.transcript.sentences, sentences, strict=True))
        if quiz.settings.covers(sentence)
        and not sentence.has_a_hole
        and makes_a_question(found.text, found.words)
    ]


def _is_wanted(candidate: Candidate, task: Task, settings: Settings) -> bool:
    words, unit = task.sentence.words, candidate.unit
    if settings.focus or settings.word_list:
        return _can_be_asked(unit, task) and not practises(words, unit).isdisjoint(settings.focus)
    easier_by, harder_by = _distances(candidate, task)
    is_named = task.aim != "grammar" or unit.structure is not None
    is_at_level = easier_by <= _EASIER_BY[1] + 1.5 * (task.aim == "exam") and harder_by <= _HARDER_BY[1]
    return candidate.merit >= _GOOD_ENOUGH and is_at_level and is_named and _can_be_asked(unit, task)


def _can_be_asked(unit: Unit, task: Task) -> bool:
    if task.aim != "grammar" or unit.kind != "word":
        return suits(unit, task.aim)
    words, index = task.sentence.words, unit.positions[0]
    # A verb that is its own base form can have no cue, and then tests vocabulary.
    is_bare = words[index].text == words[index].lemma
    # After a printed auxiliary, a regular verb only needs its ending.
    is_aided = any(word.head == index and (word.pos == "AUX" or clitic(word)) for word in words[:index])
    is_too_easy = is_aided and task.level > level_number("B1") and words[index].text.endswith(("ed", "ing"))
    return words[index].pos != "VERB" or not (is_bare or is_too_easy)


def _heaviness(task: Task, sentence_level: float) -> float:
    """A gap at the class's level is no use in a sentence that they cannot follow."""
    sentence = task.sentence
    words = zip(sentence.words, sentence.levels, strict=True)
    return (
        _HARD_SENTENCE_COST * max(sentence_level - task.level - _SENTENCE_ABOVE, 0)
        + _HARD_WORD_COST * sum(level > task.level + 2 and not word.capitalised for word, level in words)
        + _LONG_SENTENCE_COST * max(len(sentence.words) - _USUAL_WORDS, 0)
        + _OPEN_QUOTATION_COST * (straightened(sentence.text).count('"') % 2)
    )


def _misfit(candidate: Candidate, task: Task) -> float:
    easier_by, harder_by = _distances(candidate, task)
    return _MISFIT_COST * max(
        (easier_by - _EASIER_BY[0]) * (task.aim != "exam"), harder_by - _HARDER_BY[0], 0
    )


def _distances(candidate: Candidate, task: Task) -> tuple[float, float]:
    """How much too easy a gap is for the class, and how much too hard."""
    return min(task.level, _HIGHEST_USUAL_LEVEL[task.aim]) - candidate.level, candidate.level - max(
        task.level, 1.2
    )


class _Repeats:
    """Where else an answer would be printed: in the title, or in the text."""

    def __init__(self, quiz: Quiz, sentences: list[Analysis], models: Models) -> None:
        covered = zip(quiz.transcript.sentences, sentences, strict=True)
        words = (
            word for sentence, found in covered if quiz.settings.covers(sentence) for word in found.words
        )
        self._text = f" {' '.join(word.text for word in words)} "
        (title,) = models.analyser.analyse([quiz.transcript.video.title.lower()])
        self._title = {form for word in title.words for form in (word.text, word.lemma)}
        self._is_listening = quiz.settings.purpose == "listening"

    def cost(self, proposal: Proposal) -> float:
        if not (proposal.stems or self._is_listening):
            return 0.0
        in_title = _MOST_REPEATS_COUNTED * (not self._title.isdisjoint(proposal.stems))
        in_text = min(self._text.count(f" {proposal.answer} ") - 1, _MOST_REPEATS_COUNTED)
        return _REPEAT_COST * (in_title + in_text + (in_text > 0))
