"""Keeping gaps and word times on their words when the text around them changes."""

import re
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from qgen_core.answers.accepted import comparable
from qgen_core.records import Gap, Quiz, Sentence
from qgen_core.services.edits.action import undescribed, with_sentences

# A contraction is one word: a gap on "can" must not survive as "can't".
_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\S")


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
    old_tokens, new_tokens = _tokens(old), _tokens(new)
    matches = _matches([token.spelling for token in old_tokens], [token.spelling for token in new_tokens])
    rewritten = {sentence.id for sentence in old}

    def follow(gap: Gap) -> Gap | None:
        if gap.sentence_id not in rewritten:
            return gap
        own = [
            index
            for index, token in enumerate(old_tokens)
            if token.sentence.id == gap.sentence_id and gap.start <= token.start and token.end <= gap.end
        ]
        if not own or (old_tokens[own[0]].start, old_tokens[own[-1]].end) != gap.span:
            return None
        moved = [matches[index] for index in own if index in matches]
        if not moved or moved != list(range(moved[0], moved[0] + len(own))):
            return None
        first, last = new_tokens[moved[0]], new_tokens[moved[-1]]
        if first.sentence != last.sentence:
            return None
        answer = first.sentence.text[first.start : last.end]
        return undescribed(
            replace(gap, sentence_id=first.sentence.id, start=first.start, end=last.end, answer=answer)
        )

    followed = {gap: follow(gap) for gap in quiz.gaps}
    lost = quiz.unanchored + tuple(gap for gap, found in followed.items() if found is None)
    return replace(
        with_sentences(quiz, old, new),
        gaps=tuple(filter(None, followed.values())),
        rejected=tuple(filter(None, map(follow, quiz.rejected))),
        unanchored=tuple(
            replace(gap, sentence_id=new[0].id) if gap.sentence_id in rewritten else gap for gap in lost
        ),
    )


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
    """Where each old token went. One that occurs once on both sides is found even out of order."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    in_order = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    unique = {
        index: new.index(word) for index, word in enumerate(old) if old.count(word) == new.count(word) == 1
    }
    return unique | in_order
