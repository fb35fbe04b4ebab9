"""Keeping gaps and word times on their words when the text around them changes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import TypeVar

from rapidfuzz.distance import OSA

from qgen_core.answers.accepted import comparable
from qgen_core.records import Gap, Quiz, Sentence, Shelved, overlap
from qgen_core.services.edits.action import undescribed, with_sentences

# A contraction is one word: a gap on "can" must not survive as "can't".
_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\S")

Holder = TypeVar("Holder", Quiz, Shelved)


@dataclass(frozen=True)
class _Token:
    sentence: Sentence
    start: int
    end: int

    @property
    def spelling(self) -> str:
        return comparable(self.sentence.text[self.start : self.end])


def rewrite(quiz: Quiz, old: list[Sentence], new: list[Sentence]) -> Quiz:
    """Replace a run of sentences. A gap whose words are gone is flagged, for the teacher to place again."""
    rewritten, follow = {sentence.id for sentence in old}, follower(old, new)

    def moved(held: Holder) -> Holder:
        followed = {gap: follow(gap) if gap.sentence_id in rewritten else gap for gap in held.gaps}
        rejected = (follow(gap) if gap.sentence_id in rewritten else gap for gap in held.rejected)
        lost = held.unanchored + tuple(gap for gap, found in followed.items() if found is None)
        return replace(
            held,
            gaps=tuple(filter(None, followed.values())),
            rejected=tuple(filter(None, rejected)),
            unanchored=tuple(replace(gap, sentence_id=renamed(gap.sentence_id)) for gap in lost),
        )

    def renamed(sentence_id: str) -> str:
        return new[0].id if sentence_id in rewritten else sentence_id

    stages = (
        replace(
            stage,
            sentence_ids=tuple(dict.fromkeys(map(renamed, stage.sentence_ids))),
            shelved=moved(stage.shelved) if stage.shelved else None,
        )
        for stage in quiz.stages
    )
    return replace(moved(with_sentences(quiz, old, new)), stages=tuple(stages))


def follower(old: list[Sentence], new: list[Sentence]) -> Callable[[Gap], Gap | None]:
    """A function that gives a gap of the old sentences its place in the new ones, if it has one."""
    old_tokens, new_tokens = _tokens(old), _tokens(new)
    matches = _matches([token.spelling for token in old_tokens], [token.spelling for token in new_tokens])

    def follow(gap: Gap) -> Gap | None:
        own = [
            index
            for index, token in enumerate(old_tokens)
            if token.sentence.id == gap.sentence_id and overlap(gap.span, (token.start, token.end))
        ]
        moved = [matches[index] for index in own if index in matches]
        if not moved or moved != list(range(moved[0], moved[0] + len(own))):
            return None
        first, last = new_tokens[moved[0]], new_tokens[moved[-1]]
        # A gap may hold only part of a word, as the 've of I've.
        start = first.start + gap.start - old_tokens[own[0]].start
        end = last.end + gap.end - old_tokens[own[-1]].end
        answer = first.sentence.text[start:end]
        is_whole = (start, end) == (first.start, last.end)
        if first.sentence != last.sentence or not (is_whole or comparable(answer) == comparable(gap.answer)):
            return None
        return undescribed(replace(gap, sentence_id=first.sentence.id, start=start, end=end, answer=answer))

    return follow


def carried_word_times(old: Sentence, text: str) -> tuple[float, ...]:
    """Unchanged words keep their times, and a new word takes that of the word before it."""
    words = text.casefold().split()
    if not old.word_times or len(words) == len(old.word_times):
        return old.word_times
    blocks = SequenceMatcher(None, old.text.casefold().split(), words, autojunk=False).get_opcodes()
    last = len(old.word_times) - 1
    return tuple(
        old.word_times[max(min(old_start + step, old_end - 1, last), 0)]
        for _, old_start, old_end, start, end in blocks
        for step in range(end - start)
    )


def _tokens(sentences: list[Sentence]) -> list[_Token]:
    return [
        _Token(sentence, *match.span()) for sentence in sentences for match in _TOKEN.finditer(sentence.text)
    ]


def _matches(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each old token went, even if respelt, or out of order where it occurs once on both sides."""
    matches = {
        index: new.index(word) for index, word in enumerate(old) if old.count(word) == new.count(word) == 1
    }
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for kind, old_start, old_end, start, end in blocks:
        if old_end - old_start == end - start:
            for was, now in zip(range(old_start, old_end), range(start, end), strict=True):
                is_free = was not in matches and now not in matches.values()
                if kind == "equal" or (is_free and _is_respelt(old[was], new[now])):
                    matches[was] = now
    return matches


def _is_respelt(old: str, new: str) -> bool:
    """Whether the words differ by one letter, or by the order of two."""
    return len(old) > 2 and OSA.distance(old, new) == 1
