"""What a student can do with a link. Everything is read from the database, so any server can answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from qgen_core.answers.accepted import comparable
from qgen_core.classes import codes
from qgen_core.classes.records import LINK_ONLY, Assignment, Sitting, Student
from qgen_core.errors import NotFound, QGenError
from qgen_core.services.classes import work
from qgen_core.services.classes.names import students_called, tidy_name
from qgen_core.services.classes.work import Given, Work
from qgen_core.store import Store, connect
from qgen_core.store.classes import find_link
from qgen_core.store.tables import now

OWN_WORDS = "words"
_UNKNOWN_LINK = "This link does not work. Check each letter, or ask your teacher for a new one."
_CLOSED = "Your teacher has closed this exercise."
_USE_YOUR_LINK = "This name is already in use. If it is yours, ask your teacher for your personal link."


@dataclass(frozen=True)
class Door:
    """The class's link, on a device with no name yet. `names` says of each student whether theirs is free."""

    title: str
    names: list[tuple[Student, bool]]
    self_join: bool


@dataclass(frozen=True)
class Home:
    """The personal link: each assignment, its title and whether it is done; and how many words are due."""

    student: Student
    tasks: list[tuple[Assignment, str, bool]]
    word_count: int


class Visit:
    """A `device` is a digest of the browser's cookie. With a personal link, `task` says what is open."""

    def __init__(self, code: str, device: str, task: str = "") -> None:
        database, code = connect(), codes.as_meant(code)
        link = find_link(database.for_classes, code) if code.isascii() else None
        if not link or not re.fullmatch(r"\w*", task):
            raise NotFound(_UNKNOWN_LINK)
        self._store, self._link, self._device = Store(database, link.owner), link, device
        self._class = self._store.classes.open(link.class_id)
        self._task = task if link.is_personal else link.id
        self.is_personal = link.is_personal

    def look(self) -> Door | Home | Work:
        if self.is_personal:
            self._take_name()
        with self._class.reading():
            if student := self._student():
                return self._work(student, (), hand_in=False) if self._task else self._home(student)
            given = self._open_assignment()
            busy = {sitting.student_id for sitting in self._class.sittings(given.id)}
            names = [(each, not each.device and each.id not in busy) for each in self._class.students()]
            return Door(self._class.published(given).as_set.title, names, self._class.details().self_join)

    def answer(self, student_id: str, answers: Sequence[Given], hand_in: bool) -> Work:
        """The page says whose answers these are, as the device may have changed hands since it was opened."""
        with self._class.writing():
            student = self._student()
            if not student or student.id != student_id or not self._task:
                raise NotFound("This device is no longer on your name. Reload the page.")
            return self._work(student, answers, hand_in)

    def claim(self, student_id: str, new_name: str) -> None:
        with self._class.writing():
            if self.is_personal or self._class.student_on(self._device):
                return
            given = self._open_assignment()
            student = self._class.student(student_id) if student_id else self._newcomer(new_name)
            if student.device or self._class.sitting(given.id, student.id):
                raise QGenError(_USE_YOUR_LINK)
            self._class.save_student(replace(student, device=self._device, claimed_at=now()))

    def leave(self) -> None:
        """For a wrong tap or a shared device. A name that has been worked under stays locked."""
        with self._class.writing():
            if student := self._class.student_on(self._device):
                has_worked = any(
                    _may_see(student, each) for each in self._class.sittings(student_id=student.id)
                )
                self._class.save_student(replace(student, device=LINK_ONLY if has_worked else ""))

    def recording(self) -> Path | None:
        with self._class.reading():
            student = self._student()
            given = self._class.assignment(self._task)
            if not student or not self._work(student, (), hand_in=False).may_listen:
                return None
        return self._store.recordings.path(given.recording_id)

    def _student(self) -> Student | None:
        return (
            self._class.student(self._link.id) if self.is_personal else self._class.student_on(self._device)
        )

    def _work(self, student: Student, answers: Sequence[Given], hand_in: bool) -> Work:
        if self._task == OWN_WORDS:
            return work.own_words(self._class, student, answers)
        given, sitting = self._class.assignment(self._task), self._class.sitting(self._task, student.id)
        if sitting and not self.is_personal and not _may_see(student, sitting):
            raise QGenError(_USE_YOUR_LINK)
        if given.closed and not sitting:
            raise QGenError(_CLOSED)
        return work.on_assignment(self._class, student, given, sitting, answers, hand_in)

    def _home(self, student: Student) -> Home:
        sittings = {each.assignment_id: each for each in self._class.sittings(student_id=student.id)}
        tasks = [
            (
                given,
                self._class.published(given).as_set.title,
                given.closed or bool(sitting and sitting.handed_in),
            )
            for given in self._class.assignments()
            if (sitting := sittings.get(given.id)) or not given.closed
        ]
        return Home(student, tasks, len(work.own_words(self._class, student, ()).ids))

    def _take_name(self) -> None:
        """Opening the personal link ties the name to this device, unless either is tied already."""
        with self._class.writing():
            student = self._class.student(self._link.id)
            if student.device in ("", LINK_ONLY, self._device):
                other = self._class.student_on(self._device)
                device = LINK_ONLY if other and other.id != student.id else self._device
                self._class.save_student(replace(student, device=device, claimed_at=None))

    def _open_assignment(self) -> Assignment:
        given = self._class.assignment(self._link.id)
        if given.closed:
            raise QGenError(_CLOSED)
        return given

    def _newcomer(self, typed: str) -> Student:
        name = tidy_name(typed)
        if not self._class.details().self_join:
            raise QGenError("Choose your name from the list, or ask your teacher to add it.")
        if comparable(name) in (comparable(student.nickname) for student in self._class.students()):
            raise QGenError(
                "Someone in the class has that name. Choose it from the list, or add a letter to yours."
            )
        return students_called(self._class, [name])[name]


def _may_see(student: Student, sitting: Sitting) -> bool:
    return student.claimed_at is None or student.claimed_at <= sitting.began_at
