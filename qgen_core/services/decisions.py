"""What an edit tells us of the teacher's taste, read from the quiz before and after it."""

from collections.abc import Iterator

from qgen_core.records import Gap, Quiz
from qgen_core.services.edits import Action, Move, TooHard
from qgen_core.services.edits.gaps import collide
from qgen_core.store.examples import Decision, Verdict
from qgen_core.store.tables import now


def decisions_in(action: Action, key: str, before: Quiz, after: Quiz) -> tuple[Decision, ...]:
    if not action.weight:
        return ()
    offered = {gap.id: gap.span for gap in before.gaps if gap.state == "suggested"}

    def decision(verdict: Verdict, gap: Gap, quiz: Quiz, wording: str | None = None) -> Decision:
        text_before, text_after = quiz.transcript.neighbours(quiz.transcript.positions[gap.sentence_id])
        return Decision(
            edit_key=key,
            made_at=now(),
            gap_id=gap.id,
            verdict=verdict,
            text=quiz.transcript.sentence(gap.sentence_id).text,
            span=gap.span,
            before=text_before,
            after=text_after,
            purpose=quiz.settings.purpose,
            level=quiz.settings.level,
            form=quiz.settings.form,
            weight=action.weight,
            suggested=offered.get(gap.id, gap.span) if gap.suggestion else None,
            suggestion=gap.suggestion,
            teacher_level=gap.teacher_level,
            wording=wording,
        )

    was = {gap.id: gap for gap in before.gaps}
    on_answers = (
        decision(verdict, gap, after, wording)
        for gap in after.gaps
        if gap.id in was and not isinstance(action, Move)
        for verdict, wording in _verdicts_on_answers(was[gap.id], gap)
    )
    return (*(decision(*found) for found in _verdicts_on_gaps(action, before, after)), *on_answers)


def _verdicts_on_gaps(action: Action, before: Quiz, after: Quiz) -> Iterator[tuple[Verdict, Gap, Quiz]]:
    """Each verdict, with its gap and the revision of the quiz that holds the gap's text."""
    was, is_now = _judged(before), _judged(after)
    rejected_before = {gap.id for gap in before.rejected}
    for id, (_, gap) in was.items():
        if id not in is_now:
            yield "withdrawn", gap, before
    for id, (verdict, gap) in is_now.items():
        old_verdict, old = was.get(id, (None, None))
        moved = isinstance(action, Move) and gap != old
        if (verdict != old_verdict or moved) and id not in rejected_before:
            yield "too_hard" if isinstance(action, TooHard) else verdict, gap, after
        old_level = old.teacher_level if old else None
        if verdict != "rejected" and (gap.teacher_level != old_level or (moved and old_level)):
            yield "level", gap, after


def _judged(quiz: Quiz) -> dict[str, tuple[Verdict, Gap]]:
    """A rejection says nothing while the teacher has blanked those words after all."""
    kept: dict[str, tuple[Verdict, Gap]] = {
        gap.id: (gap.state, gap) for gap in quiz.gaps if gap.state != "suggested"
    }
    standing = (gap for gap in quiz.rejected if not any(collide(gap, other) for _, other in kept.values()))
    return kept | {gap.id: ("rejected", gap) for gap in standing}


def _verdicts_on_answers(old: Gap, new: Gap) -> Iterator[tuple[Verdict, str | None]]:
    was, is_now = _judged_answers(old), _judged_answers(new)
    for word in was | is_now:
        if was.get(word) != is_now.get(word):
            yield is_now.get(word, "undecided"), word
    if new.own_hint != old.own_hint:
        yield "hint", new.own_hint


def _judged_answers(gap: Gap) -> dict[str, Verdict]:
    return {**dict.fromkeys(gap.also_accept, "fits"), **dict.fromkeys(gap.ruled_out, "does_not_fit")}
