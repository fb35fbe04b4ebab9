"""Putting the models' results into a quiz that may have been edited while they ran. The edits win."""

from dataclasses import replace

from qgen_core.records import Gap, Quiz, Settings, Span
from qgen_core.services.edits.action import undescribed
from qgen_core.services.edits.gaps import collide, new_gap_id


def with_settings(quiz: Quiz, settings: Settings) -> Quiz:
    """Distractors and alternatives depend on the purpose and the class, so a change there clears them."""
    gaps = quiz.gaps if _same_class(quiz.settings, settings) else tuple(map(undescribed, quiz.gaps))
    return replace(quiz, settings=settings, gaps=gaps)


def with_changed_settings(quiz: Quiz, earlier: Settings, latest: Settings) -> Quiz:
    """Keeps the settings that an edit can change without the models."""
    changed = {
        name: getattr(latest, name)
        for name in ("chosen_form", "spare_count")
        if getattr(latest, name) != getattr(earlier, name)
    }
    return replace(quiz, settings=replace(quiz.settings, **changed))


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
    merged = replace(quiz, gaps=(*quiz.gaps, *map(undescribed, fresh)), notice=suggested.notice)
    # A word bank's answers are checked against each other, so the descriptions hold only for the whole set.
    is_whole = _places(merged) <= _places(suggested)
    return with_descriptions(merged, suggested) if is_whole else merged


def with_descriptions(latest: Quiz, described: Quiz) -> Quiz:
    if not _same_class(latest.settings, described.settings):
        return latest
    known = {
        (gap.sentence_id, gap.span): gap for gap in described.gaps if _same_sentence(gap, latest, described)
    }

    def with_description(gap: Gap) -> Gap:
        found = known.get((gap.sentence_id, gap.span))
        return replace(gap, description=found.description) if found else gap

    gaps = tuple(map(with_description, latest.gaps))
    return replace(latest, gaps=gaps, spare_words=described.spare_words)


def _places(quiz: Quiz) -> set[tuple[str, Span]]:
    return {(gap.sentence_id, gap.span) for gap in quiz.gaps}


def _same_class(one: Settings, other: Settings) -> bool:
    return (one.purpose, one.level) == (other.purpose, other.level)


def _same_sentence(gap: Gap, latest: Quiz, earlier: Quiz) -> bool:
    return (
        gap.sentence_id in latest.transcript.positions
        and latest.transcript.sentence(gap.sentence_id).text
        == earlier.transcript.sentence(gap.sentence_id).text
    )
