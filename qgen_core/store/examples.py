"""What a teacher decided in one quiz or worksheet, and the training data that follows from it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Literal, Self, get_args

from qgen_core.records import (
    DEFAULT_LEVEL,
    ClassResult,
    Form,
    Level,
    Overrule,
    Pair,
    Purpose,
    Span,
    Suggestion,
)

OnTheGap = Literal["accepted", "added", "rejected", "too_hard", "withdrawn"]
Verdict = Literal[OnTheGap, "level", "fits", "does_not_fit", "undecided", "hint"]


@dataclass(frozen=True)
class Decision:
    """A teacher's verdict on a gap, with its own copy of the text.

    `suggested` is the span that the models offered. The verdict "level" sets or clears `teacher_level`,
    and "withdrawn" takes back whatever was decided about the gap. The last four verdicts are on `wording`:
    another answer, or the teacher's own hint.
    """

    edit_key: str
    made_at: datetime
    gap_id: str
    verdict: Verdict
    text: str
    span: Span
    before: str
    after: str
    purpose: Purpose
    level: Level
    form: Form
    weight: float = 1.0
    suggested: Span | None = None
    suggestion: Suggestion | None = None
    teacher_level: Level | None = None
    wording: str | None = None

    @property
    def keeps_the_gap(self) -> bool:
        return self.verdict in ("accepted", "added")

    @property
    def sentence(self) -> Pair:
        """The pair that it belongs to, as yet without spans."""
        pair = Pair(self.text, before=self.before, after=self.after, complete=False)
        return replace(pair, purpose=self.purpose, level=self.level, weight=self.weight)


@dataclass(frozen=True)
class Kept:
    """How many of the suggestions that the teacher reviewed in a quiz were kept."""

    title: str
    when: datetime
    version: int
    kept: int
    reviewed: int

    @property
    def share(self) -> float:
        return self.kept / self.reviewed


@dataclass(frozen=True)
class ExampleSet:
    """`decisions` are oldest first, without the undone ones."""

    id: str
    title: str
    when: datetime
    imported_pairs: tuple[Pair, ...] = ()
    decisions: tuple[Decision, ...] = ()

    @property
    def pair_count(self) -> int:
        return len(self.pairs)

    @cached_property
    def pairs(self) -> tuple[Pair, ...]:
        """One for each sentence and weight. A gap that was only too hard for the class teaches nothing."""
        sentences: dict[Pair, list[Decision]] = defaultdict(list)
        for made in self._final_verdicts():
            if made.keeps_the_gap or made.verdict == "rejected":
                sentences[made.sentence].append(made)
        return self.imported_pairs + tuple(
            replace(
                pair,
                gaps=tuple(sorted(made.span for made in decisions if made.keeps_the_gap)),
                rejected=tuple(sorted(made.span for made in decisions if not made.keeps_the_gap)),
            )
            for pair, decisions in sentences.items()
        )

    @property
    def overrules(self) -> tuple[Overrule, ...]:
        latest = {made.gap_id: made for made in self.decisions if made.verdict in ("level", "withdrawn")}
        return tuple(
            Overrule(
                made.text, made.span, made.teacher_level, made.purpose, made.form, made.before, made.after
            )
            for made in latest.values()
            if made.verdict == "level" and made.teacher_level
        )

    @property
    def class_results(self) -> tuple[ClassResult, ...]:
        """A file's lines at one level are taken to be one class's, and its gaps to have been typed."""
        return tuple(
            ClassResult(
                pair.text,
                span,
                pair.level or DEFAULT_LEVEL,
                pair.purpose or "vocabulary",
                "typed",
                f"{self.title} {pair.level or DEFAULT_LEVEL}",
                (("", right, attempts),),
                pair.before,
                pair.after,
            )
            for pair in self.imported_pairs
            for span, (right, attempts) in zip(pair.gaps, pair.results, strict=False)
            if attempts
        )

    @property
    def kept(self) -> Kept | None:
        reviewed = [
            made for made in self._final_verdicts() if made.verdict != "withdrawn" and made.suggestion
        ]
        if not reviewed:
            return None
        version = max(made.suggestion.model_version for made in reviewed if made.suggestion)
        kept = sum(made.keeps_the_gap for made in reviewed)
        return Kept(self.title, self.when, version, kept, len(reviewed))

    def _final_verdicts(self) -> list[Decision]:
        on_gaps = (made for made in self.decisions if made.verdict in get_args(OnTheGap))
        return list({made.gap_id: made for made in on_gaps}.values())


@dataclass(frozen=True)
class TrainingData:
    """`levels` is all that bears on the estimator."""

    pairs: tuple[Pair, ...]
    levels: tuple[Overrule | ClassResult, ...]

    @classmethod
    def of(cls, example_sets: list[ExampleSet], given: Iterable[ClassResult] = ()) -> Self:
        return cls(
            tuple(pair for examples in example_sets for pair in examples.pairs),
            (
                *(result for examples in example_sets for result in examples.class_results),
                *given,
                *(overrule for examples in example_sets for overrule in examples.overrules),
            ),
        )

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()
