"""`qgen results` names a quiz. This finds which giving of it is meant, and makes whatever is missing."""

from collections.abc import Sequence

from qgen_core.answers.accepted import comparable
from qgen_core.classes.codes import fingerprint
from qgen_core.classes.records import Assignment, SchoolClass
from qgen_core.classes.results import Results
from qgen_core.errors import NotFound
from qgen_core.exercise import Exercise
from qgen_core.services import Teacher
from qgen_core.services.classes import entering
from qgen_core.services.classes.sheets import Row, read_sheet
from qgen_core.store.tables import now

FIRST_CLASS = "My class"


def results(teacher: Teacher, quiz_id: str, class_name: str | None) -> Results:
    """Those of the latest giving. A quiz that was never given has its questions, and no answers."""
    named = _class_called(teacher, class_name) if class_name else None
    if class_name and not named:
        raise NotFound(f"You have no class called “{class_name}”.")
    if given := _latest(teacher, quiz_id, named):
        return teacher.assignments.results(given.id)
    ungiven = Assignment("", "", quiz_id, "", "test", "", now())
    return Results(ungiven, teacher.assignments.publishable(quiz_id), [], {})


def add_sheet(
    teacher: Teacher, quiz_id: str, class_name: str | None, data: bytes, name: str
) -> tuple[Results, entering.Entered]:
    rows = read_sheet(data, name)
    school_class = _class_called(teacher, class_name) if class_name else _class_with(teacher, rows)
    given = _latest(teacher, quiz_id, school_class) if school_class or not class_name else None
    if not given or _fits_the_edited_quiz_better(teacher, given, rows):
        exercise = teacher.assignments.publishable(quiz_id).as_set
        entering.check_numbers(rows, exercise)
        wanted = class_name or FIRST_CLASS
        school_class = (
            school_class or _class_called(teacher, wanted) or teacher.classes.add(wanted, exercise.level)
        )
        given = teacher.assignments.give(quiz_id, school_class.id, "test", closed=True)
    entered = teacher.assignments.add_sheet(given.id, data, name)
    return teacher.assignments.results(given.id), entered


def _latest(teacher: Teacher, quiz_id: str, school_class: SchoolClass | None) -> Assignment | None:
    of_quiz = (given for given in teacher.assignments.all() if given.quiz_id == quiz_id)
    return next((given for given in of_quiz if not school_class or given.class_id == school_class.id), None)


def _class_called(teacher: Teacher, name: str) -> SchoolClass | None:
    return next((each for each in teacher.classes.all() if comparable(each.name) == comparable(name)), None)


def _class_with(teacher: Teacher, rows: Sequence[Row]) -> SchoolClass | None:
    """The class that has most of the sheet's names, if one has over half."""
    names = {comparable(row.student) for row in rows}
    shared = {
        each: len(names & {comparable(student.nickname) for student in teacher.classes.students(each.id)})
        for each in teacher.classes.all()
    }
    best = max(shared, key=shared.__getitem__, default=None)
    return best if best and shared[best] > len(names) / 2 else None


def _fits_the_edited_quiz_better(teacher: Teacher, given: Assignment, rows: Sequence[Row]) -> bool:
    """Editing renumbers a quiz, and the sheet may have been printed before that or after."""
    if not any(quiz.id == given.quiz_id and quiz.gap_count for quiz in teacher.quizzes.library()):
        return False
    then = teacher.assignments.results(given.id).published.as_set
    today = teacher.assignments.publishable(given.quiz_id).as_set
    return fingerprint(then) != fingerprint(today) and _right_in(today, rows) > _right_in(then, rows)


def _right_in(exercise: Exercise, rows: Sequence[Row]) -> int:
    items = {item.number: item for item in exercise.items}
    return sum(bool(row.number in items and items[row.number].mark(row.answer)) for row in rows)
