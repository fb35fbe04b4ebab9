"""Suggesting a quiz's gaps: propose, then check and select in turn until every chosen gap is checked."""

import math
from collections import defaultdict
from dataclasses import replace

from qgen_core.analysis.analyser import Analysis
from qgen_core.analysis.phrases import unit_at
from qgen_core.answers.targets import Target
from qgen_core.blanks.ranking import rank
from qgen_core.pipeline import checking
from qgen_core.pipeline.challenge import stepped, target_of
from qgen_core.pipeline.describing import describe
from qgen_core.pipeline.models import Models
from qgen_core.pipeline.profiling import too_hard_notice
from qgen_core.pipeline.proposing import analysed, propose, task_for
from qgen_core.pipeline.word_list import unused_entries
from qgen_core.records import Gap, Picker, Quiz, Span, Suggestion
from qgen_core.selection import Proposal, select
from qgen_core.wording import counted

# What a check usually costs a gap. One that fared worse makes way for an unchecked one.
_USUAL_COSTS, _USUAL_SENTENCE_COST = {"listening": 0.0, "vocabulary": 0.45, "grammar": 0.5}, 0.45
# For each gap asked for. After the first number, more are checked only in place of a poor gap, or of none.
_CHECKS_TO_IMPROVE, _CHECKS_TO_FILL, _FEWEST_CHECKS = 1.5, 4, 32
_POOR_GAP_COST, _LAST_RESORT_COST = 1.6, 20.0
# A shorter quiz is better than one filled up with gaps that gain less than this, once checked.
# A style reorders the gaps, and takes none below it.
_LEAST_NET_GAIN = -4.2


def suggest(quiz: Quiz, models: Models) -> Quiz:
    return describe(choose(quiz, models), models)


def choose(quiz: Quiz, models: Models) -> Quiz:
    """Replace the suggestions, and leave the teacher's decisions alone. The gaps are yet to be described."""
    sentences = analysed(quiz.transcript, models)
    decided = [gap for gap in quiz.gaps if gap.state != "suggested"]
    kept = [_as_proposal(quiz, sentences, gap) for gap in decided]
    at_level = replace(quiz, settings=replace(quiz.settings, challenge=0))
    is_narrowed = quiz.settings.focus or quiz.settings.word_list or quiz.settings.form == "exam"
    least = -math.inf if is_narrowed else _LEAST_NET_GAIN
    chosen = _checked_choice(quiz, sentences, kept, propose(at_level, sentences, models), least, models)

    def fill(staying: list[Proposal], gains: dict[Proposal, float]) -> list[Proposal]:
        return _checked_choice(quiz, sentences, kept + staying, gains, -math.inf, models)

    side = 1 if quiz.settings.challenge > 0 else -1
    for step in range(side, quiz.settings.challenge + side, side):
        chosen = stepped(quiz, sentences, chosen, step, fill, models)
    taken_ids = replace(quiz, gaps=tuple(decided)).gap_ids
    gaps = decided + [_as_gap(quiz, proposal, taken_ids, models.version) for proposal in chosen]
    quiz = replace(quiz, gaps=quiz.transcript.in_reading_order(gaps))
    notices = too_hard_notice(quiz, models), _notice(quiz, sentences, len(gaps))
    return replace(quiz, notice=" ".join(filter(None, notices)))


def _checked_choice(
    quiz: Quiz,
    sentences: list[Analysis],
    kept: list[Proposal],
    gains: dict[Proposal, float],
    least: float,
    models: Models,
) -> list[Proposal]:
    """The masked model is costly, so it reads only the gaps that a draft of the quiz wants."""
    settings = quiz.settings
    costs: dict[Proposal, float] = {}
    sentence_costs: dict[int, float] = {}
    clashes: dict[Proposal, dict[str, float]] = defaultdict(dict)
    while True:
        unchecked_cost = _unchecked_cost(quiz, len(costs))
        known = {
            p: gain - costs.get(p, 0) - sentence_costs.get(p.position, _USUAL_SENTENCE_COST)
            for p, gain in gains.items()
        }
        net = {
            p: gain - (0 if p in costs else unchecked_cost)
            for p, gain in known.items()
            if gain + p.style_cost > least
        }
        draft = select(sentences, settings, kept, {p: n for p, n in net.items() if n > -math.inf}, clashes)
        targets = {proposal: target_of(proposal, quiz) for proposal in kept + draft}
        unchecked = [proposal for proposal in draft if proposal not in costs]
        checks = checking.check([targets[proposal] for proposal in unchecked], settings, models)
        for proposal, (of_sentence, of_gap) in zip(unchecked, checks, strict=True):
            # The teacher's own words are wanted even where they make doubtful gaps.
            most = _LAST_RESORT_COST if proposal.listed else math.inf
            costs[proposal], sentence_costs[proposal.position] = min(of_gap, most), min(of_sentence, most)
        if not (_weigh_bank(quiz, targets, clashes, models) or unchecked):
            return draft


def _unchecked_cost(quiz: Quiz, checked: int) -> float:
    count = quiz.settings.count
    if checked < max(_CHECKS_TO_IMPROVE * count, _FEWEST_CHECKS * (quiz.settings.form == "exam")):
        return _USUAL_COSTS[quiz.settings.purpose]
    return _POOR_GAP_COST if checked < max(_CHECKS_TO_FILL * count, _FEWEST_CHECKS) else math.inf


def _weigh_bank(
    quiz: Quiz, targets: dict[Proposal, Target], clashes: dict[Proposal, dict[str, float]], models: Models
) -> bool:
    """Judge each answer in the other gaps, and say whether a new clash was found."""
    if quiz.settings.form != "word_bank" or quiz.settings.purpose == "listening":
        return False
    found = False
    for proposal, target in targets.items():
        new = [other.answer for other in targets if other.answer not in clashes[proposal]]
        costs = checking.clashes(target, new, models)
        clashes[proposal] |= costs
        found |= any(costs.values())
    return found


def picks(quiz: Quiz, models: Models) -> dict[str, dict[Picker, Span]]:
    """Each model's own first choice, in every sentence."""
    settings, sentences = quiz.settings, analysed(quiz.transcript, models)
    tasks = [task_for(sentence, settings) for sentence in sentences]
    rankings = rank(models.blanks, tasks, models.styles)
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


def _as_proposal(quiz: Quiz, sentences: list[Analysis], gap: Gap) -> Proposal:
    position = quiz.transcript.positions[gap.sentence_id]
    sentence = sentences[position]
    return Proposal(position, sentence, unit_at(sentence.words, sentence.positions(gap.span)))


def _as_gap(quiz: Quiz, proposal: Proposal, taken_ids: set[str], model_version: int) -> Gap:
    sentence, (start, end) = quiz.transcript.sentences[proposal.position], proposal.span
    gap_id = f"{sentence.id}:{start}-{end}"
    # A gap that the teacher moved has kept the id of the place where it was suggested.
    while gap_id in taken_ids:
        gap_id += "_"
    suggestion = Suggestion(round(proposal.score, 3), proposal.picked_by, model_version)
    return Gap(gap_id, sentence.id, start, end, sentence.text[start:end], suggestion=suggestion)
