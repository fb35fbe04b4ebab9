"""Answers that the teacher brings in. Each replaces what they entered before, so twice is as once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from qgen_core.answers.accepted import comparable
from qgen_core.classes import codes
from qgen_core.classes.records import Response, Sitting, Student
from qgen_core.errors import QGenError
from qgen_core.exercise import Exercise, Version
from qgen_core.services.classes.names import LONGEST_NAME, students_called
from qgen_core.services.classes.sheets import Row
from qgen_core.store.classes import ClassStore
from qgen_core.store.tables import now
from qgen_core.wording import counted, one_line

_LONGEST_LINE = 400


@dataclass(frozen=True)
class Entered:
    """`changed` counts the answers that are new or different. `refused` are lines that could not be used."""

    students: int
    changed: int
    notes: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.students and not self.changed:
            return "These answers were already here."
        return f"Added {counted(self.changed, 'answer')} from {counted(self.students, 'student')}."


def check_numbers(rows: Sequence[Row], exercise: Exercise) -> None:
    count = len(exercise.items)
    for row in rows:
        if row.answer and not 1 <= row.number <= count:
            raise QGenError(
                f"{row.place}: there is no question {row.number}. This quiz has {count}. Nothing was added."
            )


def enter_sheet(school_class: ClassStore, assignment_id: str, rows: Sequence[Row]) -> Entered:
    """A blank is no answer."""
    rows, notes = [row for row in rows if row.answer], []
    with school_class.writing():
        check_numbers(rows, school_class.published(school_class.assignment(assignment_id)).as_set)
        students = students_called(school_class, dict.fromkeys(row.student for row in rows))
        answers: dict[Student, dict[int, str | None]] = defaultdict(dict)
        for row in rows:
            own = answers[students[row.student]]
            if comparable(own.get(row.number) or row.answer) != comparable(row.answer):
                notes.append(
                    f"{row.place}: {row.student} answers question {row.number} again. This one counts."
                )
            own[row.number] = row.answer
        changed = sum(
            _enter(school_class, assignment_id, each, each.version, own) for each, own in answers.items()
        )
    return Entered(len(answers), changed, tuple(notes))


def enter_codes(school_class: ClassStore, assignment_id: str, pasted: str) -> Entered:
    """The sound codes are taken, and the rest handed back."""
    with school_class.writing():
        exercise = school_class.published(school_class.assignment(assignment_id)).as_set
        lines = list(filter(None, map(one_line, pasted.splitlines())))
        read = {line: codes.read_hand_in(line[-_LONGEST_LINE:], exercise) for line in lines}
        sound = {line: found for line, found in read.items() if found and len(found.name) <= LONGEST_NAME}
        students = students_called(school_class, (hand_in.name for hand_in in sound.values()))
        latest = {students[hand_in.name]: hand_in for hand_in in sound.values()}
        key = {item.number: item.answer for item in exercise.items}
        changed = 0
        for student, hand_in in latest.items():
            answers = {number: key[number] if right else None for number, right in hand_in.marks.items()}
            changed += _enter(school_class, assignment_id, student, hand_in.version, answers)
    return Entered(len(latest), changed, refused=tuple(line for line in read if line not in sound))


def _enter(
    school_class: ClassStore,
    assignment_id: str,
    student: Student,
    version: Version | None,
    answers: Mapping[int, str | None],
) -> int:
    sitting = school_class.sitting(assignment_id, student.id) or Sitting(
        assignment_id, student.id, version, now()
    )
    entered = {each.number: each.text for each in sitting.responses if each.source == "teacher"}
    new = {number: text for number, text in answers.items() if entered.get(number, "") != text}
    kept = (each for each in sitting.responses if each.source != "teacher" or each.number not in new)
    added = (Response(f"teacher {number}", number, text, "teacher", now()) for number, text in new.items())
    school_class.save_sitting(replace(sitting, handed_in=True, responses=(*kept, *added)))
    return len(new)
