"""Classes and their answers. Each class has its own lock, so no student waits for a teacher's editing."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter

from qgen_core.classes.codes import PERSONAL_LINK_LENGTH
from qgen_core.classes.records import Assignment, GapResult, Published, SchoolClass, Sitting, Student
from qgen_core.errors import NotFound
from qgen_core.store.database import Database
from qgen_core.store.scope import Condition, Scope
from qgen_core.store.tables import assignments, classes, deletions, kept_counts, sittings, students

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Link:
    """What a link's code stands for: a student if it `is_personal`, and else an assignment."""

    owner: str
    class_id: str
    id: str
    is_personal: bool


def find_link(database: Database, code: str) -> Link | None:
    """The one query across owners: a student has no account, so the code alone says whose class it is."""
    table = students if len(code) == PERSONAL_LINK_LENGTH else assignments
    with database.reading() as connection:
        row = connection.execute(
            sa.select(*table.c["owner", "class_id", "id"]).where(table.c.link == code)
        ).first()
    return Link(row.owner, row.class_id, row.id, table is students) if row else None


class _Records(Scope):
    """Tables that hold each record as JSON, beside the columns by which it is found."""

    def _load(self, kind: type[T], table: sa.Table, *where: Condition) -> list[T]:
        rows = self._rows(sa.select(table.c.value).where(*where))
        return [_adapter(kind).validate_json(row.value) for row in rows]

    def _save(self, table: sa.Table, record: Any, kind: Any = None, **columns: str) -> None:
        value = _adapter(kind or type(record)).dump_json(record).decode()
        keys = [column == columns[column.name] for column in table.primary_key if column.name != "owner"]
        with self.writing():
            if not self._update(table, *keys, value=value, **columns):
                self._insert(table, [{"value": value, **columns}])


class ClassList(_Records):
    def all(self) -> list[SchoolClass]:
        return sorted(self._load(SchoolClass, classes), key=lambda each: each.name.casefold())

    def ids(self) -> list[str]:
        return [row.id for row in self._rows(sa.select(classes.c.id))]

    def open(self, class_id: str) -> "ClassStore":
        return ClassStore(self.database, self.owner, class_id)

    def assignments(self) -> list[Assignment]:
        """Newest first."""
        return sorted(self._load(Assignment, assignments), key=lambda each: each.given_at, reverse=True)

    def class_of(self, assignment_id: str) -> "ClassStore":
        if row := self._row(sa.select(assignments.c.class_id).where(assignments.c.id == assignment_id)):
            return self.open(row.class_id)
        raise NotFound("Those results are no longer here. They may have been deleted.")

    def recording_ids(self) -> set[str]:
        return {row.recording_id for row in self._rows(sa.select(assignments.c.recording_id))}

    def kept_counts(self) -> list[GapResult]:
        """All that remains of the answers of students and classes that were deleted."""
        return [count for counts in self._load(list[GapResult], kept_counts) for count in counts]

    def deleted_ids(self) -> set[str]:
        return {row.id for row in self._rows(sa.select(deletions.c.id))}

    def note_deleted(self, ids: Iterable[str]) -> None:
        for id in set(ids) - self.deleted_ids():
            self._insert(deletions, [{"id": id}])


class ClassStore(_Records):
    """One class. Nothing reached from here is another's."""

    def __init__(self, database: Database, owner: str, class_id: str) -> None:
        super().__init__(database, owner)
        self.id = class_id

    def writing(self) -> AbstractContextManager[sa.Connection]:
        return self.database.writing(f"class {self.id}")

    def details(self) -> SchoolClass:
        return _only(self._load(SchoolClass, classes, classes.c.id == self.id), "class")

    def save_details(self, details: SchoolClass) -> None:
        self._save(classes, details, id=self.id)

    def delete(self) -> None:
        self._delete(classes, classes.c.id == self.id)

    def students(self, *where: Condition) -> list[Student]:
        found = self._load(Student, students, students.c.class_id == self.id, *where)
        return sorted(found, key=lambda student: student.nickname.casefold())

    def student(self, student_id: str) -> Student:
        return _only(self.students(students.c.id == student_id), "student")

    def student_on(self, device: str) -> Student | None:
        return next(iter(self.students(students.c.device == device)), None)

    def save_student(self, student: Student) -> None:
        self._save(
            students, student, id=student.id, class_id=self.id, link=student.link, device=student.device
        )

    def delete_student(self, student_id: str) -> None:
        self._delete(students, students.c.class_id == self.id, students.c.id == student_id)

    def assignments(self, *where: Condition) -> list[Assignment]:
        """Newest first."""
        found = self._load(Assignment, assignments, assignments.c.class_id == self.id, *where)
        return sorted(found, key=lambda assignment: assignment.given_at, reverse=True)

    def assignment(self, assignment_id: str) -> Assignment:
        return _only(self.assignments(assignments.c.id == assignment_id), "exercise")

    def add_assignment(self, assignment: Assignment, published: Published) -> None:
        columns = {"link": assignment.link, "recording_id": assignment.recording_id}
        frozen = _adapter(Published).dump_json(published).decode()
        self._save(assignments, assignment, id=assignment.id, class_id=self.id, published=frozen, **columns)

    def save_assignment(self, assignment: Assignment) -> None:
        self._save(assignments, assignment, id=assignment.id)

    def delete_assignment(self, assignment_id: str) -> None:
        with self.writing():
            self._delete(assignments, assignments.c.class_id == self.id, assignments.c.id == assignment_id)
            self._delete(kept_counts, kept_counts.c.assignment_id == assignment_id)

    def published(self, assignment: Assignment) -> Published:
        return _published(self.database, self.owner, assignment.id)

    def sittings(self, assignment_id: str | None = None, student_id: str | None = None) -> list[Sitting]:
        wanted = {"class_id": self.id, "assignment_id": assignment_id, "student_id": student_id}
        return self._load(Sitting, sittings, *(sittings.c[name] == id for name, id in wanted.items() if id))

    def sitting(self, assignment_id: str, student_id: str) -> Sitting | None:
        return next(iter(self.sittings(assignment_id, student_id)), None)

    def save_sitting(self, sitting: Sitting) -> None:
        ids = {"assignment_id": sitting.assignment_id, "student_id": sitting.student_id}
        self._save(sittings, sitting, class_id=self.id, **ids)

    def kept_counts(self, assignment_id: str) -> list[GapResult]:
        found = self._load(list[GapResult], kept_counts, kept_counts.c.assignment_id == assignment_id)
        return next(iter(found), [])

    def save_kept_counts(self, assignment_id: str, counts: list[GapResult]) -> None:
        self._save(kept_counts, counts, list[GapResult], assignment_id=assignment_id)


@lru_cache(maxsize=128)
def _published(database: Database, owner: str, assignment_id: str) -> Published:
    """It never changes, so no server's copy can be stale."""
    query = sa.select(assignments.c.published).where(assignments.c.id == assignment_id)
    return _adapter(Published).validate_json(
        _only(_Records(database, owner)._rows(query), "exercise").published
    )


def _only(found: Iterable[T], thing: str) -> T:
    for record in found:
        return record
    raise NotFound(f"That {thing} is no longer here. It may have been deleted.")
