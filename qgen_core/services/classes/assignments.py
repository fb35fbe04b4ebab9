"""Giving a quiz to a class, and all that the teacher then does with its results."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from qgen_core.answers.accepted import comparable
from qgen_core.classes.codes import CLASS_LINK_LENGTH, fingerprint, new_link
from qgen_core.classes.records import Accepted, Assignment, Count, Mode, Published
from qgen_core.classes.results import Results
from qgen_core.errors import Conflict, NotFound, QGenError
from qgen_core.exercise import Item, freeze
from qgen_core.records import Gap, Quiz
from qgen_core.services.classes import entering
from qgen_core.services.classes.names import MOST_STUDENTS
from qgen_core.services.classes.sheets import read_sheet
from qgen_core.services.edits import Action
from qgen_core.services.edits.action import accepted, changed_meanwhile
from qgen_core.services.quizzes import Quizzes
from qgen_core.store import Store
from qgen_core.store.classes import ClassStore
from qgen_core.store.scope import new_id
from qgen_core.store.tables import now


def results_of(school_class: ClassStore, assignment: Assignment, student_id: str | None = None) -> Results:
    with school_class.reading():
        sittings = {
            sitting.student_id: sitting for sitting in school_class.sittings(assignment.id, student_id)
        }
        return Results(assignment, school_class.published(assignment), school_class.students(), sittings)


class Assignments:
    def __init__(self, store: Store, quizzes: Quizzes) -> None:
        self._store = store
        self._quizzes = quizzes

    def all(self) -> list[Assignment]:
        """Newest first."""
        return self._store.classes.assignments()

    def publishable(self, quiz_id: str) -> Published:
        """The quiz as it would be given now."""
        published = Published.of(self._quizzes.describe(quiz_id))
        if not published.as_set.items:
            raise QGenError("This quiz has no gaps yet. Choose some in Review first.")
        return published

    def give(self, quiz_id: str, class_id: str, mode: Mode, closed: bool = False) -> Assignment:
        """Later edits to the quiz do not change what the class sees."""
        published, school_class = self.publishable(quiz_id), self._store.classes.open(class_id)
        video, link = published.as_set.video, new_link(CLASS_LINK_LENGTH)
        given = Assignment(
            new_id(), class_id, quiz_id, video.title, mode, link, now(), video.recording_id, closed
        )
        with school_class.writing():
            school_class.details()
            school_class.add_assignment(given, published)
        return given

    def as_it_is_now(self, quiz_id: str, class_id: str) -> Assignment | None:
        """The class's latest giving of the quiz, unless the quiz has had other gaps since."""
        school_class, today = (
            self._store.classes.open(class_id),
            fingerprint(freeze(self._quizzes.get(quiz_id))),
        )
        of_quiz = (given for given in school_class.assignments() if given.quiz_id == quiz_id)
        return next(
            (given for given in of_quiz if fingerprint(school_class.published(given).as_set) == today), None
        )

    def results(self, assignment_id: str) -> Results:
        school_class = self._store.classes.class_of(assignment_id)
        return results_of(school_class, school_class.assignment(assignment_id))

    def set_closed(self, assignment_id: str, closed: bool) -> None:
        self._change(assignment_id, lambda given: replace(given, closed=closed))

    def delete(self, assignment_id: str) -> None:
        school_class = self._store.classes.class_of(assignment_id)
        recording_id = school_class.assignment(assignment_id).recording_id
        with school_class.database.deleting():
            school_class.delete_assignment(assignment_id)
        self._store.release_recording(recording_id)

    def count_hands(self, assignment_id: str, counts: Mapping[int, Count]) -> None:
        """Each count replaces any earlier one for that number."""
        for count in counts.values():
            if not 0 <= count.right <= count.attempts <= MOST_STUDENTS:
                raise QGenError(f"{count.right} hands cannot be right out of {count.attempts}. Count again.")
        self._change(assignment_id, lambda given: replace(given, hands={**given.hands, **counts}))

    def accept(self, assignment_id: str, number: int, answer: str) -> bool:
        """Mark it right for everyone. Says whether it also joined the quiz's key: the gap may have gone."""
        entry = Accepted(number, answer, now())
        self._change(assignment_id, lambda given: replace(given, accepted=(*_others(given, entry), entry)))
        return self._change_key(assignment_id, entry, is_right=True)

    def take_back(self, assignment_id: str, entry: Accepted) -> None:
        self._change(assignment_id, lambda given: replace(given, accepted=_others(given, entry)))
        self._change_key(assignment_id, entry, is_right=False)

    def practice_page(self, assignment_id: str) -> bytes:
        """The offline page of these very questions, whose codes fit whatever became of the quiz."""
        from qgen_core.exports import html
        from qgen_core.exports.setup import ExportSetup

        exercise, recordings = self.results(assignment_id).published.as_set, self._store.recordings
        recording_id = exercise.video.recording_id
        recording = recordings.path(recording_id) if recordings.file_name(recording_id) else None
        return html.write(exercise, ExportSetup(recording=recording))[0]

    def add_sheet(self, assignment_id: str, data: bytes, name: str) -> entering.Entered:
        school_class = self._store.classes.class_of(assignment_id)
        return entering.enter_sheet(school_class, assignment_id, read_sheet(data, name))

    def add_codes(self, assignment_id: str, pasted: str) -> entering.Entered:
        return entering.enter_codes(self._store.classes.class_of(assignment_id), assignment_id, pasted)

    def _change(self, assignment_id: str, change: Callable[[Assignment], Assignment]) -> None:
        school_class = self._store.classes.class_of(assignment_id)
        with school_class.writing():
            school_class.save_assignment(change(school_class.assignment(assignment_id)))

    def _change_key(self, assignment_id: str, entry: Accepted, is_right: bool) -> bool:
        results = self.results(assignment_id)
        item = results.published.as_set.items[entry.number - 1]
        try:
            self._quizzes.edit(results.assignment.quiz_id, _JudgeAnswer(item, entry.answer, is_right))
        except (NotFound, Conflict):
            return False
        return True


def _others(assignment: Assignment, entry: Accepted) -> tuple[Accepted, ...]:
    same = entry.number, comparable(entry.answer)
    return tuple(each for each in assignment.accepted if (each.number, comparable(each.answer)) != same)


@dataclass(frozen=True)
class _JudgeAnswer(Action):
    """A student's answer is one even with a comma in it, and its gap may be in any part of a lesson."""

    label = "accept a student's answer"
    item: Item
    answer: str
    is_right: bool

    def apply(self, quiz: Quiz) -> Quiz:
        if not any(self._is_asked(gap) for part in quiz.gap_quizzes.values() for gap in part.gaps):
            raise changed_meanwhile("gap")
        stages = tuple(
            replace(stage, shelved=replace(stage.shelved, gaps=tuple(map(self._judged, stage.shelved.gaps))))
            if stage.shelved
            else stage
            for stage in quiz.stages
        )
        return replace(quiz, gaps=tuple(map(self._judged, quiz.gaps)), stages=stages)

    def _is_asked(self, gap: Gap) -> bool:
        return (gap.id, gap.answer) == (getattr(self.item, "gap_id", None), self.item.answer)

    def _judged(self, gap: Gap) -> Gap:
        if not self._is_asked(gap):
            return gap
        also_accept, ruled_out = (
            tuple(word for word in words if comparable(word) != comparable(self.answer))
            for words in (gap.also_accept, gap.ruled_out)
        )
        return replace(
            accepted(gap), also_accept=also_accept + (self.answer,) * self.is_right, ruled_out=ruled_out
        )
