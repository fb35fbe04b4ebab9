"""What an edit tells us of the teacher's taste, read from the quiz before and after it."""

from collections.abc import Iterator

from qgen_core.records import Gap, Quiz
from qgen_core.services.edits import Action, Move, TooHard
from qgen_core.store.examples import Decision, Verdict
from qgen_core.store.tables import now


def decisions_in(action: Action, key: str, before: Quiz, after: Quiz) -> tuple[Decision, ...]:
    offered = {gap.id: gap.span for gap in before.gaps if gap.state == "suggested"}

    def decision(verdict: Verdict, gap: Gap, quiz: Quiz) -> Decision:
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
        )

    return tuple(decision(*found) for found in _verdicts(action, before, after))


def _verdicts(action: Action, before: Quiz, after: Quiz) -> Iterator[tuple[Verdict, Gap, Quiz]]:
    """Each verdict, with its gap and the revision of the quiz that holds the gap's text."""
    was, is_now = _judged(before), _judged(after)
    for id, (_, gap) in was.items():
        if id not in is_now:
            yield "withdrawn", gap, before
    for id, (verdict, gap) in is_now.items():
        old_verdict, old = was.get(id, (None, None))
        if verdict != old_verdict or (isinstance(action, Move) and gap != old):
            yield "too_hard" if isinstance(action, TooHard) else verdict, gap, after
        if verdict != "rejected" and gap.teacher_level != (old.teacher_level if old else None):
            yield "level", gap, after


def _judged(quiz: Quiz) -> dict[str, tuple[Verdict, Gap]]:
    kept: dict[str, tuple[Verdict, Gap]] = {
        gap.id: (gap.state, gap) for gap in quiz.gaps if gap.state != "suggested"
    }
    return kept | {gap.id: ("rejected", gap) for gap in quiz.rejected}
