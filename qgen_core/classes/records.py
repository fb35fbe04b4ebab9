"""What is kept of a class. Of a student that is a nickname, a link, a device and their answers."""

from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import AwareDatetime

from qgen_core.exercise import VERSIONS, Exercise, Version, freeze
from qgen_core.records import ClassResult, Form, Level, Purpose, Quiz, Span

Mode = Literal["practice", "test"]
# "teacher" is a spreadsheet or a hand-in code. "revision" is the student's later practice of a missed word.
Source = Literal["phone", "teacher", "revision"]

# A student's `device` where the name is taken, but only the personal link opens it.
LINK_ONLY = "-"


@dataclass(frozen=True)
class SchoolClass:
    """With `self_join`, students may add their own nicknames. `revision_ids` are its revision quizzes."""

    id: str
    name: str
    level: Level
    self_join: bool = False
    revision_ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Student:
    """`device` is a digest of the cookie of the browser that claimed the name, or empty while it is free.

    Anyone in the room can claim a free name, so that browser sees only work that began after `claimed_at`.
    """

    id: str
    nickname: str
    link: str
    version: Version | None = None
    device: str = ""
    claimed_at: AwareDatetime | None = None


@dataclass(frozen=True)
class Accepted:
    number: int
    answer: str
    accepted_at: AwareDatetime


@dataclass(frozen=True)
class Count:
    right: int
    attempts: int


@dataclass(frozen=True)
class Assignment:
    """A quiz as given to a class. `hands` has the teacher's count for each item's number."""

    id: str
    class_id: str
    quiz_id: str
    title: str
    mode: Mode
    link: str
    given_at: AwareDatetime
    recording_id: str = ""
    closed: bool = False
    accepted: tuple[Accepted, ...] = ()
    hands: dict[int, Count] = field(default_factory=dict)


@dataclass(frozen=True)
class Published:
    """An assignment's questions, which never change. `around` has the text before and after each sentence."""

    as_set: Exercise
    versions: dict[Version, Exercise]
    around: dict[str, tuple[str, str]]

    @classmethod
    def of(cls, quiz: Quiz) -> "Published":
        as_set, transcript = freeze(quiz), quiz.transcript
        asked = (item.sentence.id for item in as_set.items if item.sentence)
        around = {id: transcript.neighbours(transcript.positions[id]) for id in asked}
        return cls(as_set, {version: freeze(quiz, version) for version in VERSIONS}, around)

    def exercise(self, version: Version | None) -> Exercise:
        return self.versions[version] if version else self.as_set


@dataclass(frozen=True)
class Response:
    """`key` makes it count once, however often it is sent. No `text` is a wrong answer in unknown words."""

    key: str
    number: int
    text: str | None
    source: Source
    given_at: AwareDatetime


@dataclass(frozen=True)
class Sitting:
    """One student's work on one assignment. `responses` are in the order given."""

    assignment_id: str
    student_id: str
    version: Version | None
    began_at: AwareDatetime
    handed_in: bool = False
    responses: tuple[Response, ...] = ()

    def to(self, number: int, source: Source) -> list[Response]:
        return [each for each in self.responses if (each.number, each.source) == (number, source)]

    def joined(self, other: "Sitting") -> "Sitting":
        """With the other's responses too, each once."""
        responses = {response.key: response for response in (*other.responses, *self.responses)}
        return replace(
            self if self.responses else other,
            student_id=self.student_id,
            began_at=min(self.began_at, other.began_at),
            handed_in=self.handed_in or other.handed_in,
            responses=tuple(sorted(responses.values(), key=lambda response: response.given_at)),
        )


@dataclass(frozen=True)
class Asked:
    """A gap as a class met it, with its own copy of the text. `predicted` is the level shown, from 1 to 6."""

    text: str
    span: Span
    before: str
    after: str
    purpose: Purpose
    form: Form
    options: tuple[str, ...]
    level: Level
    predicted: float | None


@dataclass(frozen=True)
class GapResult:
    """Who got a gap right, by student's id. `unnamed` counts hands, and students who have been deleted."""

    assignment_id: str
    class_id: str
    asked: Asked
    by_student: dict[str, bool] = field(default_factory=dict)
    unnamed: Count = Count(0, 0)

    @property
    def right(self) -> int:
        return sum(self.by_student.values()) + self.unnamed.right

    @property
    def attempts(self) -> int:
        return len(self.by_student) + self.unnamed.attempts

    def as_class_result(self) -> ClassResult:
        asked, tallies = self.asked, [(id, int(right), 1) for id, right in sorted(self.by_student.items())]
        if self.unnamed.attempts:
            tallies.append(("", self.unnamed.right, self.unnamed.attempts))
        gap = asked.text, asked.span, asked.level, asked.purpose, asked.form
        return ClassResult(*gap, self.class_id, tuple(tallies), asked.before, asked.after)
