"""Classes and their students."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from qgen_core.answers.accepted import comparable
from qgen_core.classes.codes import PERSONAL_LINK_LENGTH, new_link
from qgen_core.classes.records import Count, GapResult, SchoolClass, Student
from qgen_core.errors import QGenError
from qgen_core.exercise import Version
from qgen_core.records import LEVELS, Level
from qgen_core.services.classes.assignments import results_of
from qgen_core.services.classes.names import students_called, tidy_name
from qgen_core.services.settings import one_of
from qgen_core.store import Store
from qgen_core.store.classes import ClassStore
from qgen_core.store.scope import new_id
from qgen_core.wording import one_line

_LIST_MARK = re.compile(r"^(\d+[.)\t]|[-•*])\s*(?=\D)")


class Classes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def all(self) -> list[SchoolClass]:
        return self._store.classes.all()

    def get(self, class_id: str) -> SchoolClass:
        return self._store.classes.open(class_id).details()

    def add(self, name: str, level: Level, nicknames: str = "") -> SchoolClass:
        """With no nicknames, the students type their own."""
        details = SchoolClass(
            new_id(), self._free_name(name), one_of(LEVELS, level, "level"), not nicknames.strip()
        )
        school_class = self._store.classes.open(details.id)
        with school_class.writing():
            school_class.save_details(details)
            self.add_students(details.id, nicknames)
        return details

    def change(self, class_id: str, name: str, level: Level, self_join: bool) -> None:
        school_class = self._store.classes.open(class_id)
        with school_class.writing():
            name = self._free_name(name, class_id)
            school_class.save_details(
                replace(school_class.details(), name=name, level=level, self_join=self_join)
            )

    def quiz_ids(self) -> dict[SchoolClass, set[str]]:
        """The quizzes that were given to each class, or made for it."""
        given = self._store.classes.assignments()
        return {
            each: {one.quiz_id for one in given if one.class_id == each.id}.union(each.revision_ids)
            for each in self.all()
        }

    def students(self, class_id: str) -> list[Student]:
        return self._store.classes.open(class_id).students()

    def add_students(self, class_id: str, nicknames: str) -> None:
        """One on each line, or all on one with commas between."""
        lines = nicknames.strip().splitlines()
        typed = re.split("[,;\t]", lines[0]) if len(lines) == 1 else lines
        names = [name for line in typed if (name := one_line(_LIST_MARK.sub("", line.strip())))]
        for name, count in Counter(map(comparable, names)).items():
            if count > 1:
                raise QGenError(f"“{name}” is in the list {count} times. Add a letter to tell them apart.")
        students_called(self._store.classes.open(class_id), names)

    def change_student(self, class_id: str, student_id: str, nickname: str, version: Version | None) -> None:
        """The version holds for whatever the student has not yet begun."""
        school_class, nickname = self._store.classes.open(class_id), tidy_name(nickname)
        with school_class.writing():
            others = (each.nickname for each in school_class.students() if each.id != student_id)
            if comparable(nickname) in map(comparable, others):
                raise QGenError(
                    f"“{nickname}” is already in this class. Choose another name, or merge the two."
                )
            school_class.save_student(
                replace(school_class.student(student_id), nickname=nickname, version=version)
            )

    def reset_link(self, class_id: str, student_id: str) -> None:
        """The old link and device stop working, and the name can be claimed again."""
        school_class = self._store.classes.open(class_id)
        with school_class.writing():
            student = school_class.student(student_id)
            school_class.save_student(replace(student, link=new_link(PERSONAL_LINK_LENGTH), device=""))

    def free_names(self, class_id: str) -> None:
        """For a class on other devices than last time. Earlier work stays behind the personal links."""
        school_class = self._store.classes.open(class_id)
        with school_class.writing():
            for student in school_class.students():
                school_class.save_student(replace(student, device=""))

    def merge(self, class_id: str, student_id: str, into_id: str) -> None:
        if student_id == into_id:
            raise QGenError("Choose two different students to merge.")
        with self._deleting(class_id) as school_class:
            gone, kept = school_class.student(student_id), school_class.student(into_id)
            for sitting in school_class.sittings(student_id=student_id):
                own = school_class.sitting(sitting.assignment_id, into_id)
                school_class.save_sitting(
                    own.joined(sitting) if own else replace(sitting, student_id=into_id)
                )
            self._store.classes.note_deleted([student_id])
            school_class.delete_student(student_id)
            if not kept.device:
                school_class.save_student(replace(kept, device=gone.device, claimed_at=gone.claimed_at))

    def remove_student(self, class_id: str, student_id: str) -> None:
        """Their answers go. Only counts of right and wrong remain, added to those of others who went."""
        with self._deleting(class_id) as school_class:
            school_class.student(student_id)
            _keep_counts(school_class, student_id)
            self._store.classes.note_deleted([student_id])
            school_class.delete_student(student_id)

    def delete(self, class_id: str) -> None:
        with self._deleting(class_id) as school_class:
            recording_ids = {assignment.recording_id for assignment in school_class.assignments()}
            _keep_counts(school_class, None)
            self._store.classes.note_deleted([class_id, *(student.id for student in school_class.students())])
            school_class.delete()
        for recording_id in recording_ids:
            self._store.release_recording(recording_id)

    def gap_results(self) -> list[GapResult]:
        """Every class's right and wrong on every gap, oldest first, then the counts left by deletions."""
        classes = self._store.classes
        with classes.reading():
            levels = {each.id: each.level for each in classes.all()}
            return [
                result
                for given in reversed(classes.assignments())
                for result in results_of(classes.open(given.class_id), given).gap_results(
                    levels[given.class_id]
                )
            ] + classes.kept_counts()

    @contextmanager
    def _deleting(self, class_id: str) -> Iterator[ClassStore]:
        school_class = self._store.classes.open(class_id)
        with school_class.database.deleting(), school_class.writing():
            yield school_class

    def _free_name(self, typed: str, own_id: str = "") -> str:
        name = tidy_name(typed)
        if any(comparable(each.name) == comparable(name) for each in self.all() if each.id != own_id):
            raise QGenError(f"You already have a class called “{name}”. Choose another name.")
        return name


def _keep_counts(school_class: ClassStore, student_id: str | None) -> None:
    """Of one student, or with None of the whole class."""
    level = school_class.details().level
    for assignment in school_class.assignments():
        kept = {result.asked: result for result in school_class.kept_counts(assignment.id)}
        results = results_of(school_class, assignment, student_id)
        if student_id:
            results = replace(results, assignment=replace(assignment, hands={}))
        for result in results.gap_results(level):
            both = [result, *([kept[result.asked]] if result.asked in kept else [])]
            count = Count(sum(each.right for each in both), sum(each.attempts for each in both))
            kept[result.asked] = replace(result, by_student={}, unnamed=count)
        if kept:
            school_class.save_kept_counts(assignment.id, list(kept.values()))
