"""Putting the models' results into a quiz that may have been edited while they ran. The edits win."""

from dataclasses import replace

from qgen_core.records import Gap, Quiz, Settings
from qgen_core.services.edits.action import undescribed
from qgen_core.services.edits.gaps import collide, new_gap_id


def with_settings(quiz: Quiz, settings: Settings) -> Quiz:
    """Distractors and alternatives depend on the purpose and the class, so a change there clears them."""
    gaps = quiz.gaps if _same_class(quiz.settings, settings) else tuple(map(undescribed, quiz.gaps))
    return replace(quiz, settings=settings, gaps=gaps)


def with_suggestions(latest: Quiz, suggested: Quiz) -> Quiz:
    decided = tuple(gap for gap in latest.gaps if gap.state != "suggested")
    quiz = with_settings(replace(latest, gaps=decided), suggested.settings)
    # A moved or re-anchored gap keeps the id of its first place, where a new suggestion may now stand.
    taken = quiz.gap_ids
    fresh = (
        replace(gap, id=new_gap_id()) if gap.id in taken else gap
        for gap in suggested.gaps
        if gap.state == "suggested"
        and _same_sentence(gap, latest, suggested)
        and not any(collide(gap, other) for other in decided + latest.rejected)
    )
    return replace(quiz, gaps=(*quiz.gaps, *fresh), notice=suggested.notice)


def with_descriptions(latest: Quiz, described: Quiz) -> Quiz:
    if not _same_class(latest.settings, described.settings):
        return latest
    known = {
        (gap.sentence_id, gap.span): gap for gap in described.gaps if _same_sentence(gap, latest, described)
    }

    def filled(gap: Gap) -> Gap:
        found = known.get((gap.sentence_id, gap.span))
        if not found:
            return gap
        if gap.estimate:
            return gap.with_alternatives(found.alternatives)
        return replace(
            gap,
            estimate=found.estimate,
            alternatives=found.alternatives,
            base_form=found.base_form,
            other_forms=found.other_forms,
            distractors=gap.distractors or found.distractors,
        )

    return replace(latest, gaps=tuple(map(filled, latest.gaps)))


def _same_class(one: Settings, other: Settings) -> bool:
    return (one.purpose, one.level) == (other.purpose, other.level)


def _same_sentence(gap: Gap, latest: Quiz, earlier: Quiz) -> bool:
    return (
        gap.sentence_id in latest.transcript.positions
        and latest.transcript.sentence(gap.sentence_id).text
        == earlier.transcript.sentence(gap.sentence_id).text
    )
