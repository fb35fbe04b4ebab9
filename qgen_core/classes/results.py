"""How a class did on one assignment."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import OSA

from qgen_core.answers.accepted import comparable
from qgen_core.answers.closure import LETTERS_MARK
from qgen_core.classes.marking import Answer, counted_answer
from qgen_core.classes.records import Asked, Assignment, Count, GapResult, Published, Sitting, Student
from qgen_core.exercise import GapItem, Version
from qgen_core.exercise.frozen import AnyItem
from qgen_core.records import Form, Level

# What fewer than this share of a class got right counts as missed.
KNOWN_SHARE = 0.75
# The letters that a word needs for one slip of spelling, and for two.
_LETTERS_FOR_SLIPS = (4, 8)


@dataclass(frozen=True)
class ItemResult:
    """`answers` are by student's id."""

    item: AnyItem
    answers: dict[str, Answer]
    hands: Count

    @property
    def attempts(self) -> int:
        return len(self.answers) + self.hands.attempts

    @property
    def right(self) -> int:
        return sum(bool(answer.right) for answer in self.answers.values()) + self.hands.right

    @property
    def share(self) -> float | None:
        """None with no answers, or for an open question."""
        return self.right / self.attempts if self.attempts and self.item.accepted else None

    @property
    def wrong_answers(self) -> list[tuple[str, int]]:
        """Each with its count, the commonest first."""
        wrong = [answer.text for answer in self.answers.values() if answer.right is False and answer.text]
        spellings = {comparable(text): text for text in sorted(wrong)}
        counts = Counter(spellings[comparable(text)] for text in wrong)
        return sorted(counts.items(), key=lambda counted: (-counted[1], counted[0]))

    def is_near_miss(self, text: str) -> bool:
        """Whether it is the right word, misspelt. Another form of the word, or another option, is not."""
        typed = comparable(text)
        if typed in map(comparable, self.item.options):
            return False
        return any(
            OSA.distance(typed, right) <= sum(len(right) >= letters for letters in _LETTERS_FOR_SLIPS)
            and typed not in _real_forms(right)
            for right in map(comparable, self.item.accepted)
            if not any(map(str.isdigit, right))
        )


@dataclass(frozen=True)
class Results:
    """`sittings` are by student's id."""

    assignment: Assignment
    published: Published
    students: Sequence[Student]
    sittings: dict[str, Sitting]

    @cached_property
    def items(self) -> list[ItemResult]:
        answers: dict[int, dict[str, Answer]] = defaultdict(dict)
        for student_id, sitting in self.sittings.items():
            for item in self.published.exercise(sitting.version).items:
                if answer := counted_answer(item, sitting, self.assignment):
                    answers[item.number][student_id] = answer
        return [
            ItemResult(item, answers[item.number], self.assignment.hands.get(item.number, Count(0, 0)))
            for item in self.published.as_set.items
        ]

    def score(self, student_id: str) -> Count:
        """Out of all that can be marked, answered or not."""
        marked = [result for result in self.items if result.item.accepted]
        answers = (result.answers.get(student_id) for result in marked)
        return Count(sum(bool(answer and answer.right) for answer in answers), len(marked))

    def weak_points(self) -> list[tuple[str, float]]:
        """The structures and kinds of word that were missed, each with its share right, the weakest first."""
        groups: dict[str, list[ItemResult]] = defaultdict(list)
        for result in self.items:
            if result.item.practises and result.share is not None:
                groups[result.item.practises].append(result)
        shares = {
            name: sum(each.right for each in group) / sum(each.attempts for each in group)
            for name, group in groups.items()
        }
        return sorted(
            (point for point in shares.items() if point[1] < KNOWN_SHARE), key=lambda point: point[1]
        )

    def gap_results(self, level: Level) -> list[GapResult]:
        """For learning: one for each gap, in each form in which it was answered."""
        named: dict[Asked, dict[str, bool]] = defaultdict(dict)
        hands: dict[Asked, Count] = {}
        by_number = {result.item.number: result for result in self.items}
        for version in (None, *self.published.versions):
            sitters = [id for id, sitting in self.sittings.items() if sitting.version == version]
            for number, asked in self._asked(version, level):
                answers = by_number[number].answers
                named[asked] |= {id: bool(answers[id].right) for id in sitters if id in answers}
                hands |= {} if version else {asked: by_number[number].hands}
        ids = self.assignment.id, self.assignment.class_id
        found = (GapResult(*ids, asked, named[asked], hands.get(asked, Count(0, 0))) for asked in named)
        return [result for result in found if result.attempts]

    def _asked(self, version: Version | None, level: Level) -> Iterator[tuple[int, Asked]]:
        for part in self.published.exercise(version).parts:
            for item in part.items:
                if isinstance(item, GapItem) and part.purpose:
                    before, after = self.published.around[item.sentence.id]
                    where = item.sentence.text, item.span, before, after
                    yield (
                        item.number,
                        Asked(*where, part.purpose, _form(item), item.options, level, item.difficulty),
                    )


def _form(item: GapItem) -> Form:
    if item.options:
        return "multiple_choice" if item.lettered else "word_bank"
    if item.cues_a_verb:
        return "base_form"
    return "first_letter" if item.hint.endswith(LETTERS_MARK) else "typed"


def _real_forms(words: str) -> set[str]:
    """The phrase with one of its words in another form."""
    from lemminflect import getAllInflections, getAllLemmas

    return {
        words.replace(word, form, 1)
        for word in words.split()
        for lemmas in getAllLemmas(word).values()
        for lemma in lemmas
        for forms in getAllInflections(lemma).values()
        for form in forms
    }
