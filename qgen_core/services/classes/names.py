"""Nicknames: how they are tidied, told apart and added to a class."""

from collections.abc import Iterable

from qgen_core.answers.accepted import comparable
from qgen_core.classes.codes import PERSONAL_LINK_LENGTH, new_link
from qgen_core.classes.records import Student
from qgen_core.errors import QGenError
from qgen_core.store.classes import ClassStore
from qgen_core.store.scope import new_id
from qgen_core.wording import one_line

LONGEST_NAME = 60
MOST_STUDENTS = 500


def tidy_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise QGenError("Type a name first.")
    if len(name) > LONGEST_NAME:
        raise QGenError(f"“{name[:30]}…” is too long for a name. The most is {LONGEST_NAME} characters.")
    return name


def students_called(school_class: ClassStore, names: Iterable[str]) -> dict[str, Student]:
    """The student of each name, added if they are not in the class yet."""
    with school_class.writing():
        school_class.details()
        known = {comparable(student.nickname): student for student in school_class.students()}
        found = {}
        for typed in names:
            name = tidy_name(typed)
            if comparable(name) not in known:
                if len(known) >= MOST_STUDENTS:
                    raise QGenError(f"A class can have {MOST_STUDENTS} students at most.")
                known[comparable(name)] = Student(new_id(), name, new_link(PERSONAL_LINK_LENGTH))
                school_class.save_student(known[comparable(name)])
            found[typed] = known[comparable(name)]
    return found
