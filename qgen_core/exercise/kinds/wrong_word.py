"""Correct the wrong word: a sentence is printed with a sound-alike in place of what is said."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from qgen_core.answers.accepted import comparable, is_among, variants
from qgen_core.answers.giveaways import Giveaways
from qgen_core.exercise.item import Item
from qgen_core.exercise.kinds.gap import GapItem, gap_items, wrong_options
from qgen_core.exercise.versions import Version
from qgen_core.records import Gap, Quiz, Sentence

ARROW = " → "
_SHARED_STEM = 5  # letters


@dataclass(frozen=True, kw_only=True)
class WrongWordItem(Item):
    """`before` is the whole sentence, with `wrong_word` in it."""

    plural = "sentences with a wrong word"
    kind: Literal["wrong_word"] = "wrong_word"
    sentence: Sentence
    gap_id: str
    wrong_word: str

    def mark(self, response: str) -> bool:
        return is_among(response, self.accepted)


def instructions(items: Sequence[Item]) -> str:
    task = "Listen. Each sentence has one mistake. Find it, and write what you hear instead."
    return task + " Where there is a gap, fill it." * any(isinstance(item, GapItem) for item in items)


def wrong_word_items(
    quiz: Quiz, version: Version | None, giveaways: Giveaways, first_number: int
) -> list[WrongWordItem | GapItem]:
    """A gap that has no sound-alike stays a gap."""
    gaps = {gap.id: gap for gap in quiz.gaps}
    typed = gap_items(quiz, "challenge", giveaways, first_number)
    return [_with_a_mistake(item, gaps[item.gap_id], version, giveaways) for item in typed]


def _with_a_mistake(
    item: GapItem, gap: Gap, version: Version | None, giveaways: Giveaways
) -> WrongWordItem | GapItem:
    sound_alikes = wrong_options(gap, set(map(comparable, item.accepted)))
    usable = (word for word in sound_alikes if not giveaways.is_in(word))
    # "Challenger" for "challenge" is found without listening.
    wrong = min(usable, key=lambda word: word[:_SHARED_STEM] == item.answer[:_SHARED_STEM], default="")
    if not wrong:
        return item
    # Of "standing up", printed as "landing up", a student may well correct just the one word.
    changed = " ".join(word for word in item.answer.split() if word.lower() not in wrong.lower().split())
    return WrongWordItem(
        number=item.number,
        gap_id=gap.id,
        sentence=item.sentence,
        wrong_word=wrong,
        before=f"{item.before}{wrong}{item.after}{ARROW}",
        hint=f"not “{wrong}”" if version == "support" else "",
        answer=item.answer,
        accepted=tuple(
            dict.fromkeys([*item.accepted, *(variants(changed) if changed != item.answer else ())])
        ),
        practises=item.practises,
        reason=f"The sheet has “{wrong}”.",
        level=item.level,
        difficulty=item.difficulty,
    )
