"""An exercise: parts, their lines and their items. It needs no quiz and no model, and is stored as JSON."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from typing import Annotated

from pydantic import Field, TypeAdapter

from qgen_core.exercise.item import BLANK, Item
from qgen_core.exercise.kinds.gap import GapItem
from qgen_core.exercise.kinds.match import MatchItem
from qgen_core.exercise.kinds.order import OrderItem
from qgen_core.exercise.kinds.own import ChoiceItem, OpenItem
from qgen_core.exercise.kinds.wrong_word import WrongWordItem
from qgen_core.exercise.versions import Version
from qgen_core.records import Level, Purpose, Sentence, StageKind, Video

AnyItem = Annotated[
    GapItem | WrongWordItem | MatchItem | OrderItem | ChoiceItem | OpenItem, Field(discriminator="kind")
]


@dataclass(frozen=True)
class Line:
    """A sentence with all its blanks open at once: text that students may see, and items, in turn.

    `sentence` is the one to play, where there is one. A line with no items is there as context.
    `speaker` is what is printed before it: a name and a colon, or a dash for a new voice with no name.
    """

    pieces: tuple[str | AnyItem, ...]
    sentence: Sentence | None = None
    speaker: str = ""

    @classmethod
    def of(cls, item: AnyItem, sentence: Sentence | None = None) -> "Line":
        """The item by itself."""
        return cls((item.before, item, item.after), sentence)

    @property
    def items(self) -> list[AnyItem]:
        return [piece for piece in self.pieces if isinstance(piece, Item)]

    @property
    def text(self) -> str:
        return "".join(piece if isinstance(piece, str) else BLANK for piece in self.pieces)


@dataclass(frozen=True)
class Part:
    """`passages` are its paragraphs. A single quiz is one part with no `heading`.

    Where students `listen`, a line's sound is the question. Elsewhere it would give the answer away.
    """

    id: str
    kind: StageKind
    heading: str
    instructions: str
    passages: tuple[tuple[Line, ...], ...]
    rule: str = ""
    bank: tuple[str, ...] = ()
    purpose: Purpose | None = None

    @property
    def listen(self) -> bool:
        return self.purpose == "listening"

    @property
    def lines(self) -> list[Line]:
        """Those that ask something."""
        return [line for passage in self.passages for line in passage if line.items]

    @property
    def items(self) -> list[AnyItem]:
        return items_in(self.lines)

    @property
    def tasks(self) -> list[list[Line]]:
        """The lines that must be seen together: all the words to match, but each sentence with gaps alone."""
        return [self.lines] if self.kind in ("words", "story") else [[line] for line in self.lines]

    def context(self, line: Line) -> tuple[str, str]:
        """The text that leads up to a line, and any that follows if no question does."""
        lines = [each for passage in self.passages for each in passage]
        at = lines.index(line)
        before = reversed(list(takewhile(lambda other: not other.items, reversed(lines[:at]))))
        after = [] if items_in(lines[at + 1 :]) else lines[at + 1 :]
        return " ".join(other.text for other in before), " ".join(other.text for other in after)


@dataclass(frozen=True)
class Exercise:
    """`shown` is `video` as students may read of it: with no answer in its title, author or address.

    `stretch` is the seconds to watch, where that is not all. `notes` tell the teacher what was left out.
    """

    video: Video
    shown: Video
    level: Level
    parts: tuple[Part, ...]
    version: Version | None = None
    stretch: tuple[float, float] | None = None
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.shown.title

    @property
    def items(self) -> list[AnyItem]:
        """Numbered from 1."""
        return [item for part in self.parts for item in part.items]

    def without(self, kinds: Collection[str]) -> "Exercise":
        """The other items keep their numbers."""

        def is_kept(passage: tuple[Line, ...]) -> bool:
            return not any(item.kind in kinds for item in items_in(passage))

        parts = (replace(part, passages=tuple(filter(is_kept, part.passages))) for part in self.parts)
        return replace(self, parts=tuple(part for part in parts if part.items))


def items_in(lines: Iterable[Line]) -> list[AnyItem]:
    return [item for line in lines for item in line.items]


def to_json(exercise: Exercise) -> str:
    return _adapter().dump_json(exercise).decode()


def from_json(text: str | bytes) -> Exercise:
    return _adapter().validate_json(text)


@cache
def _adapter() -> TypeAdapter[Exercise]:
    return TypeAdapter(Exercise)
