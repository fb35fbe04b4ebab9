"""Classes in a backup. Restoring adds answers that are missing, but never a student who was deleted here."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from qgen_core.answers.accepted import comparable
from qgen_core.classes import codes
from qgen_core.classes.records import Assignment, GapResult, Published, SchoolClass, Sitting, Student
from qgen_core.exercise import VERSIONS
from qgen_core.services.backups.checks import check_links, require
from qgen_core.store.classes import ClassList, ClassStore, find_link


@dataclass(frozen=True)
class SavedClass:
    details: SchoolClass
    students: list[Student]
    assignments: list[tuple[Assignment, Published]]
    sittings: list[Sitting]


@dataclass(frozen=True)
class Deletions:
    """The random ids of deleted classes and students, and the counts that they left."""

    ids: list[str]
    counts: list[GapResult]


_CLASS, _DELETIONS = TypeAdapter(SavedClass), TypeAdapter(Deletions)


def write_class(school_class: ClassStore) -> bytes:
    given = [(assignment, school_class.published(assignment)) for assignment in school_class.assignments()]
    text = _CLASS.dump_json(
        SavedClass(school_class.details(), school_class.students(), given, school_class.sittings())
    )
    _read_class(text)
    return text


def write_deletions(classes: ClassList) -> bytes | None:
    ids = sorted(classes.deleted_ids())
    return _DELETIONS.dump_json(Deletions(ids, classes.kept_counts())) if ids else None


def restore_deletions(classes: ClassList, text: bytes) -> None:
    """Counts are taken only for exercises that are not here, whose answers they cannot repeat."""
    saved, counts = _DELETIONS.validate_json(text), defaultdict(list)
    with classes.writing():
        here = {given.id for given in classes.assignments()} | {
            count.assignment_id for count in classes.kept_counts()
        }
        for count in saved.counts:
            require(
                0 <= count.right <= count.attempts
                and 0 <= count.asked.span[0] < count.asked.span[1] <= len(count.asked.text)
            )
            counts[count.class_id, count.assignment_id].append(count)
        for (class_id, assignment_id), of_one in counts.items():
            if assignment_id not in here:
                classes.open(class_id).save_kept_counts(assignment_id, of_one)
        classes.note_deleted(saved.ids)


def restore_class(classes: ClassList, text: bytes) -> tuple[bool, int]:
    """Whether anything was added, and how many students were left out because they had been deleted."""
    saved = _read_class(text)
    school_class = classes.open(saved.details.id)
    with school_class.writing():
        deleted, is_new = classes.deleted_ids(), saved.details.id not in classes.ids()
        if is_new and saved.details.id in deleted:
            return False, len(saved.students)
        if is_new:
            name = _free_name(saved.details.name, [each.name for each in classes.all()])
            school_class.save_details(replace(saved.details, name=name))
        students, given = (
            school_class.students(),
            {assignment.id for assignment in school_class.assignments()},
        )
        missing = [student for student in saved.students if student.id not in {each.id for each in students}]
        returning = [student for student in missing if student.id not in deleted]
        for student in returning:
            name = _free_name(student.nickname, [each.nickname for each in students])
            school_class.save_student(replace(student, nickname=name, link=_free_link(classes, student.link)))
        new = [
            (assignment, published)
            for assignment, published in saved.assignments
            if assignment.id not in given
        ]
        for assignment, published in new:
            school_class.add_assignment(
                replace(assignment, link=_free_link(classes, assignment.link)), published
            )
        present = {student.id for student in (*students, *returning)}
        answers = sum(
            _restore_sitting(school_class, each) for each in saved.sittings if each.student_id in present
        )
    return bool(is_new or returning or new or answers), len(missing) - len(returning)


def _restore_sitting(school_class: ClassStore, saved: Sitting) -> bool:
    here = school_class.sitting(saved.assignment_id, saved.student_id)
    restored = here.joined(saved) if here else saved
    if here and len(restored.responses) == len(here.responses):
        return False
    school_class.save_sitting(restored)
    return True


def _read_class(text: bytes) -> SavedClass:
    saved = _CLASS.validate_json(text)
    require(all(_is_link(student.link, codes.PERSONAL_LINK_LENGTH) for student in saved.students))
    for assignment, published in saved.assignments:
        require(
            _is_link(assignment.link, codes.CLASS_LINK_LENGTH) and assignment.class_id == saved.details.id
        )
        numbers = list(range(1, len(published.as_set.items) + 1))
        for exercise in map(published.exercise, (None, *VERSIONS)):
            require([item.number for item in exercise.items] == numbers)
            require(all(item.sentence.id in published.around for item in exercise.items if item.sentence))
            check_links(exercise.video)
            check_links(exercise.shown)
    given = {assignment.id for assignment, _ in saved.assignments}
    require(all(sitting.assignment_id in given for sitting in saved.sittings))
    return saved


def _is_link(code: str, length: int) -> bool:
    return bool(re.fullmatch(f"[{codes.ALPHABET}]{{{length}}}", code))


def _free_link(classes: ClassList, code: str) -> str:
    """Printed links go on working, unless a colleague's copy on this server already has them."""
    return codes.new_link(len(code)) if find_link(classes.database, code) else code


def _free_name(name: str, taken: list[str]) -> str:
    return f"{name} (from backup)" if comparable(name) in map(comparable, taken) else name
