"""Suggesting a quiz's gaps: score, choose, rate, check for fairness, describe."""

from dataclasses import replace

from qgen_core.answers.alternatives import bank_rivals, chance_of
from qgen_core.answers.guesser import shared_guesser
from qgen_core.answers.targets import Target
from qgen_core.blanks.exclusions import candidates
from qgen_core.blanks.networks import Task
from qgen_core.blanks.scoring import rank
from qgen_core.language.analysis import Analysis
from qgen_core.language.phrases import unit_at
from qgen_core.pipeline.describing import describe, estimates, target_in
from qgen_core.pipeline.models import Models
from qgen_core.pipeline.options import class_level, listed_units, one_pass, usable_positions
from qgen_core.records import Gap, Picker, Quiz, Span, Suggestion
from qgen_core.selection import Option, Selection

_FURTHER_PASSES = 2
# Each swap costs another run of the masked model. What stays doubtful gets a hint instead.
_GAPS_A_SWAP = 4
_DECIDED_BY_CONTEXT = 0.8


def suggest(quiz: Quiz, models: Models) -> Quiz:
    """Replace the suggestions, and leave the teacher's decisions alone."""
    sentences = _analysed(quiz, models)
    decided = [gap for gap in quiz.gaps if gap.state != "suggested"]
    kept = [_as_option(quiz, sentences, gap) for gap in decided]
    usable = set(usable_positions(quiz, sentences))
    options = one_pass(quiz, sentences, sorted(usable - {option.position for option in kept}), kept, models)

    def choose(
        taken: list[Option], among: list[Option], count: int, levels: dict | None = None
    ) -> list[Option]:
        selection = Selection(sentences, quiz.settings, taken)
        selection.fill(among, count, levels)
        return selection.taken

    count = quiz.settings.count
    shortlist = choose(kept, options, (2 + abs(quiz.settings.challenge)) * count)[len(kept) :]
    rated = estimates([_target(quiz, option, models) for option in shortlist], models)
    levels = {option: found.level for option, found in zip(shortlist, rated, strict=True)}
    chosen = choose(kept, options, count, levels)

    if unfair := _least_fair(quiz, chosen, kept, models):
        fair = [option for option in chosen if option not in unfair]
        used = {option.position for option in fair}
        spare = [option for option in options if option.position not in used and option not in unfair]
        chosen = choose(choose(fair, spare, count, levels), unfair, count)
    for _ in range(_FURTHER_PASSES):
        if len(chosen) < count:
            gapped = sorted(usable.intersection(option.position for option in chosen))
            chosen = choose(chosen, one_pass(quiz, sentences, gapped, chosen, models), count)

    gaps = [replace(gap, estimate=None) for gap in decided]
    gaps += [_as_gap(quiz, option, models) for option in chosen[len(kept) :]]
    gaps.sort(key=lambda gap: (quiz.transcript.positions[gap.sentence_id], gap.start))
    return describe(replace(quiz, gaps=tuple(gaps), notice=_notice(quiz, sentences, len(gaps))), models)


def picks(quiz: Quiz, models: Models) -> dict[str, dict[Picker, Span]]:
    """Each model's own first choice, in every sentence."""
    settings, sentences = quiz.settings, _analysed(quiz, models)
    tasks = [
        Task(found, candidates(found.words), settings.purpose, class_level(settings)) for found in sentences
    ]
    rankings = rank(models.blanks, tasks, models.styles.get(settings.purpose))
    return {
        sentence.id: {picker: found.span(c.unit.positions) for c in ranking for picker in c.picked_by}
        for sentence, found, ranking in zip(quiz.transcript.sentences, sentences, rankings, strict=True)
    }


def _least_fair(quiz: Quiz, chosen: list[Option], kept: list[Option], models: Models) -> list[Option]:
    """Suggestions that share a word bank with a word that fits them too, or that context leaves open."""
    settings, fresh = quiz.settings, chosen[len(kept) :]
    if settings.purpose == "listening" or settings.form in ("multiple_choice", "first_letter"):
        return []
    targets = {option: _target(quiz, option, models) for option in chosen}
    guesses = dict(zip(chosen, shared_guesser().guess([t.blank for t in targets.values()]), strict=True))
    if settings.form == "word_bank":
        unfair: list[Option] = []
        for option in chosen:
            others = {other.answer: other for other in chosen if other not in unfair}
            rivals = (
                bank_rivals(targets[option], guesses[option], list(others)) if option not in unfair else []
            )
            if rivals:
                unfair += [option] if option in fresh else [others[r] for r in rivals if others[r] in fresh]
        return unfair
    unhinted = [
        option for option in fresh if not (settings.form == "base_form" and targets[option].base_form)
    ]
    sureness = {option: chance_of(targets[option].key.text, guesses[option]) for option in unhinted}
    doubtful = sorted((o for o in unhinted if sureness[o] < _DECIDED_BY_CONTEXT), key=sureness.__getitem__)
    return doubtful[: 1 + len(fresh) // _GAPS_A_SWAP]


def _notice(quiz: Quiz, sentences: list[Analysis], found: int) -> str:
    settings, notes = quiz.settings, []
    if found < settings.count:
        narrowed = settings.focus or settings.word_list or settings.time_range
        way_forward = "widen the focus or the time range" if narrowed else "try another level or purpose"
        notes.append(
            f"Only {found} good {'gap' if found == 1 else 'gaps'} of the {settings.count} could be found. "
            f"Add your own, {way_forward}, or use a longer video."
        )
    absent = [
        entry for entry in settings.word_list if not any(any(listed_units(s, [entry])) for s in sentences)
    ]
    if absent:
        notes.append(f"Not in this video: {', '.join(absent)}.")
    return " ".join(notes)


def _analysed(quiz: Quiz, models: Models) -> list[Analysis]:
    return models.analyser.analyse([sentence.text for sentence in quiz.transcript.sentences])


def _target(quiz: Quiz, option: Option, models: Models) -> Target:
    return target_in(quiz.transcript, option.position, option.sentence.span(option.unit.positions), models)


def _as_option(quiz: Quiz, sentences: list[Analysis], gap: Gap) -> Option:
    position = quiz.transcript.positions[gap.sentence_id]
    sentence = sentences[position]
    return Option(position, sentence, unit_at(sentence.words, sentence.positions(gap.span)))


def _as_gap(quiz: Quiz, option: Option, models: Models) -> Gap:
    sentence = quiz.transcript.sentences[option.position]
    start, end = option.sentence.span(option.unit.positions)
    suggestion = Suggestion(round(option.score, 3), option.picked_by, models.version)
    gap_id = f"{sentence.id}:{start}-{end}"
    # A gap that the teacher moved has kept the id of the place where it was suggested.
    while any(
        gap.id == gap_id
        for gap in (*quiz.rejected, *quiz.unanchored, *(g for g in quiz.gaps if g.state != "suggested"))
    ):
        gap_id += "_"
    return Gap(gap_id, sentence.id, start, end, sentence.text[start:end], suggestion=suggestion)
