"""Saving a student's answers, to an assignment or to their own missed words, and saying how they stand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from qgen_core.classes import marking, schedule
from qgen_core.classes.marking import Feedback
from qgen_core.classes.records import Assignment, Mode, Response, Sitting, Source, Student
from qgen_core.classes.schedule import Meeting
from qgen_core.errors import QGenError
from qgen_core.exercise import Exercise, Item, Line, Part
from qgen_core.records import Video
from qgen_core.store.classes import ClassStore
from qgen_core.store.tables import now
from qgen_core.wording import one_line

# A test keeps each change of mind, so that a request that arrives late cannot undo a later one.
_MOST_RESPONSES_TO_AN_ITEM = 200
# Tries at one's own words that are closer together than this are one practice.
_ONE_PRACTICE = timedelta(hours=12)


@dataclass(frozen=True)
class Given:
    """An answer from the page. `item` is one of `Work.ids`."""

    key: str
    item: str
    text: str


@dataclass(frozen=True)
class Work:
    """`ids` and `feedback` are by the item's number. Once it is `closed`, no answer is taken."""

    student: Student
    exercise: Exercise
    mode: Mode
    ids: dict[int, str]
    feedback: dict[int, Feedback]
    handed_in: bool = False
    closed: bool = False

    @property
    def may_listen(self) -> bool:
        """The sound would give a reading test's answers away."""
        is_needed = any(part.listen or part.kind == "story" for part in self.exercise.parts)
        return is_needed or self.mode == "practice" or self.closed


def on_assignment(
    school_class: ClassStore,
    student: Student,
    assignment: Assignment,
    stored: Sitting | None,
    answers: Sequence[Given],
    hand_in: bool,
) -> Work:
    sitting = begun = stored or Sitting(
        assignment.id, student.id, student.version, max(now(), student.claimed_at or now())
    )
    exercise = school_class.published(assignment).exercise(sitting.version)
    items = {str(item.number): item for item in exercise.items}
    if not assignment.closed:
        for given in answers:
            item = items.get(given.item)
            if (
                item
                and not marking.feedback(item, sitting, assignment).is_final
                and not _is_over(sitting, assignment)
            ):
                sitting = _with_answer(sitting, item, given, "phone", keeps_blanks=assignment.mode == "test")
        sitting = replace(sitting, handed_in=True) if hand_in else sitting
        if sitting != begun:
            school_class.save_sitting(sitting)
    ids = {item.number: id for id, item in items.items()}
    feedback = {item.number: marking.feedback(item, sitting, assignment) for item in items.values()}
    return Work(
        student, exercise, assignment.mode, ids, feedback, _is_over(sitting, assignment), assignment.closed
    )


def own_words(school_class: ClassStore, student: Student, answers: Sequence[Given]) -> Work:
    """The words that are due, each in the question in which it was missed."""
    assignments = {given.id: given for given in school_class.assignments()}
    sittings = {each.assignment_id: each for each in school_class.sittings(student_id=student.id)}
    began = now() - _ONE_PRACTICE

    def feedback(miss: Meeting) -> Feedback:
        tries = sittings[miss.assignment_id].to(miss.item.number, "revision")
        today = [each for each in tries if each.given_at > began]
        return marking.practice_feedback(miss.item, today, assignments[miss.assignment_id])

    meetings = (
        each for id, sitting in sittings.items() for each in _meetings(school_class, assignments[id], sitting)
    )
    misses = {f"{miss.assignment_id}-{miss.item.number}": miss for miss in schedule.due(meetings, now())}
    for given in answers:
        if (miss := misses.get(given.item)) and not feedback(miss).is_final:
            sitting = sittings[miss.assignment_id] = _with_answer(
                sittings[miss.assignment_id], miss.item, given, "revision"
            )
            school_class.save_sitting(sitting)
    ids = dict(enumerate(list(misses)[: schedule.MOST_WORDS], 1))
    lines = tuple((Line.of(replace(misses[id].item, number=number)),) for number, id in ids.items())
    video = Video("Your words")
    part = Part("words", "gaps", "", "You missed these before. Try them again.", lines)
    exercise = Exercise(video, video, school_class.details().level, (part,))
    return Work(
        student, exercise, "practice", ids, {number: feedback(misses[id]) for number, id in ids.items()}
    )


def _is_over(sitting: Sitting, assignment: Assignment) -> bool:
    return sitting.handed_in and assignment.mode == "test"


def _with_answer(
    sitting: Sitting, item: Item, given: Given, source: Source, keeps_blanks: bool = False
) -> Sitting:
    text, key = one_line(given.text), f"{source} {given.key}"
    if any(response.key == key for response in sitting.responses) or not (text or keeps_blanks):
        return sitting
    if len(sitting.to(item.number, source)) >= _MOST_RESPONSES_TO_AN_ITEM:
        raise QGenError(f"Answer {item.number} has been changed too many times. Tell your teacher.")
    return replace(sitting, responses=(*sitting.responses, Response(key, item.number, text, source, now())))


def _meetings(school_class: ClassStore, assignment: Assignment, sitting: Sitting) -> Iterator[Meeting]:
    """Each time a word was asked before the present practice. An open test's key stays hidden."""
    if assignment.mode == "test" and not assignment.closed:
        return
    published = school_class.published(assignment)
    with_options = published.exercise("support").items
    for part in published.exercise(sitting.version).parts:
        for item in part.items:
            answer = marking.counted_answer(item, sitting, assignment)
            if item.kind == "wrong_word" or not (answer or sitting.handed_in):
                continue
            # Without its sound, a listening gap needs options.
            asked = with_options[item.number - 1] if part.listen else item
            yield Meeting(assignment.id, asked, sitting.began_at, float(bool(answer and answer.right)))
            last = None
            for response in sitting.to(item.number, "revision"):
                if response.given_at < now() - _ONE_PRACTICE and (
                    not last or response.given_at - last > _ONE_PRACTICE
                ):
                    last, right = response.given_at, marking.marked(asked, response.text, assignment).right
                    yield Meeting(assignment.id, asked, last, float(bool(right)))
