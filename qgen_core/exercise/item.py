"""What every kind of item has, so that an output can show any of them as text round one blank."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import ClassVar, TypeVar

from qgen_core.answers.accepted import comparable, listed_once
from qgen_core.records import Level, Sentence

# One width for every answer.
BLANK = "_____"

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Item(ABC):
    """One numbered thing to answer. Its number is the same in every version.

    Students may see `before`, `after`, `hint` and `options`; all the rest can give the answer away.
    With no `options` the answer is written. `lettered` options are this item's own, and not its part's bank.
    `accepted` starts with the answer, and is empty where only the teacher can mark.
    """

    plural: ClassVar[str]
    number: int
    answer: str
    accepted: tuple[str, ...]
    before: str = ""
    after: str = ""
    hint: str = ""
    options: tuple[str, ...] = ()
    lettered: bool = False
    sentence: Sentence | None = None
    practises: str = ""
    reason: str = ""
    level: Level | None = None
    difficulty: float | None = None

    @abstractmethod
    def mark(self, response: str) -> bool | None:
        """Whether what a student typed or chose is right; None if the teacher must say."""

    @property
    def prompt(self) -> str:
        return self.before + BLANK + self.after

    @property
    def bracketed_hint(self) -> str:
        """What follows the blank."""
        return f" ({self.hint})" if self.hint else ""

    @property
    def right_options(self) -> tuple[str, ...]:
        return tuple(filter(self.mark, self.options))

    @property
    def right_letters(self) -> str:
        return ", ".join(letter(self.options.index(option)) for option in self.right_options if self.lettered)

    @property
    def other_answers(self) -> tuple[str, ...]:
        """What a key lists beside the answer."""
        return listed_once(self.accepted)[1:]

    def is_option(self, response: str, option: str) -> bool:
        """Whether a response names an option, in its words or, as on paper, by its letter."""
        if comparable(response) in map(comparable, self.options):
            return comparable(response) == comparable(option)
        return option in self.options and comparable(response) == letter(self.options.index(option)).lower()


def letter(index: int) -> str:
    return ascii_uppercase[index % len(ascii_uppercase)] * (index // len(ascii_uppercase) + 1)


def shuffled(things: Iterable[T], seed: object) -> tuple[T, ...]:
    """In an order that is the same each time."""
    order = list(things)
    random.Random(str(seed)).shuffle(order)
    return tuple(order)


def jumbled(count: int, seed: object) -> tuple[int, ...]:
    """The numbers below `count`, with as few as can be in their own place or beside a neighbour."""
    orders = (shuffled(range(count), (seed, attempt)) for attempt in range(50))
    return min(
        orders,
        key=lambda order: sum(
            3 * (n == at) + (at > 0 and abs(n - order[at - 1]) == 1) for at, n in enumerate(order)
        ),
    )


def about(items: Iterable[Item], remark: str) -> str:
    numbers = [str(item.number) for item in items]
    return f"Question{'s' * (len(numbers) > 1)} {', '.join(numbers)}: {remark}"
