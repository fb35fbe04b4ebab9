"""Suggesting a quiz's gaps: score, shortlist, rate, choose, and keep a word bank fair."""

from dataclasses import replace
from functools import partial

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import unit_at
from qgen_core.answers.targets import Target
from qgen_core.blanks.ranking import rank
from qgen_core.pipeline.describing import describe, estimates, target_in
from qgen_core.pipeline.fairness import with_spares, without_spares
from qgen_core.pipeline.models import Models
from qgen_core.pipeline.proposing import one_pass, task_for, usable_positions
from qgen_core.pipeline.word_list import unused_entries
from qgen_core.records import Gap, Picker, Quiz, Span, Suggestion
from qgen_core.selection import Proposal, filled
from qgen_core.wording import counted

_FURTHER_PASSES = 2


def suggest(quiz: Quiz, models: Models) -> Quiz:
    return describe(choose(quiz, models), models)


def choose(quiz: Quiz, models: Models) -> Quiz:
    """Replace the suggestions, and leave the teacher's decisions alone. The gaps are yet to be described."""
    settings, sentences = quiz.settings, _analysed(quiz, models)
    decided = [gap for gap in quiz.gaps if gap.state != "suggested"]
    kept = [_as_option(quiz, sentences, gap) for gap in decided]
    usable = usable_positions(quiz, sentences)
    options = one_pass(quiz, sentences, sorted(usable - _positions(kept)), kept, models)
    fill = partial(filled, sentences, settings)

    shortlist = fill(kept, options, (2 + abs(settings.challenge)) * settings.count)[len(kept) :]
    rated = estimates(list(_targets(quiz, shortlist, models).values()), models)
    levels = {option: estimate.level for option, estimate in zip(shortlist, rated, strict=True)}
    pool = fill(kept, options, with_spares(settings), levels)
    chosen = without_spares(_targets(quiz, pool, models), kept, settings)

    for _ in range(_FURTHER_PASSES):
        if len(chosen) < settings.count:
            further = one_pass(quiz, sentences, sorted(usable & _positions(chosen)), chosen, models)
            chosen = fill(chosen, further, settings.count)

    taken_ids = replace(quiz, gaps=tuple(decided)).gap_ids
    gaps = decided + [_as_gap(quiz, option, taken_ids, models.version) for option in chosen[len(kept) :]]
    quiz = replace(quiz, gaps=quiz.transcript.in_reading_order(gaps))
    return replace(quiz, notice=_notice(quiz, sentences, len(gaps)))


def picks(quiz: Quiz, models: Models) -> dict[str, dict[Picker, Span]]:
    """Each model's own first choice, in every sentence."""
    settings, sentences = quiz.settings, _analysed(quiz, models)
    tasks = [task_for(sentence, settings) for sentence in sentences]
    rankings = rank(models.blanks, tasks, models.styles.get(settings.purpose))
    return {
        sentence.id: {picker: found.span(c.unit.positions) for c in ranking for picker in c.picked_by}
        for sentence, found, ranking in zip(quiz.transcript.sentences, sentences, rankings, strict=True)
    }


def _notice(quiz: Quiz, sentences: list[Analysis], found: int) -> str:
    settings, notes = quiz.settings, []
    if found < settings.count:
        narrowed = settings.focus or settings.word_list or settings.time_range
        way_forward = "widen the focus or the time range" if narrowed else "try another level or purpose"
        notes.append(
            f"Only {counted(found, 'good gap')} of the {settings.count} could be found. "
            f"Add your own, {way_forward}, or use a longer video."
        )
    return " ".join([*notes, *unused_entries(quiz, sentences)])


def _analysed(quiz: Quiz, models: Models) -> list[Analysis]:
    return models.analyser.analyse([sentence.text for sentence in quiz.transcript.sentences])


def _positions(options: list[Proposal]) -> set[int]:
    return {option.position for option in options}


def _targets(quiz: Quiz, options: list[Proposal], models: Models) -> dict[Proposal, Target]:
    return {option: target_in(quiz.transcript, option.position, option.span, models) for option in options}


def _as_option(quiz: Quiz, sentences: list[Analysis], gap: Gap) -> Proposal:
    position = quiz.transcript.positions[gap.sentence_id]
    sentence = sentences[position]
    return Proposal(position, sentence, unit_at(sentence.words, sentence.positions(gap.span)))


def _as_gap(quiz: Quiz, option: Proposal, taken_ids: set[str], model_version: int) -> Gap:
    sentence, (start, end) = quiz.transcript.sentences[option.position], option.span
    gap_id = f"{sentence.id}:{start}-{end}"
    # A gap that the teacher moved has kept the id of the place where it was suggested.
    while gap_id in taken_ids:
        gap_id += "_"
    suggestion = Suggestion(round(option.score, 3), option.picked_by, model_version)
    return Gap(gap_id, sentence.id, start, end, sentence.text[start:end], suggestion=suggestion)
