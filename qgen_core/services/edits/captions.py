"""Actions that change the text. Gaps follow their words, or are flagged as unanchored."""

from dataclasses import dataclass, replace
from uuid import uuid4

from qgen_core.errors import QGenError
from qgen_core.records import Quiz, Sentence
from qgen_core.services.edits.action import Action, changed_meanwhile, find_sentence
from qgen_core.services.edits.anchors import carried_word_times, rewrite
from qgen_core.wording import one_line

MAX_CHARACTERS = 2000
# Seconds by which the two halves' clips overlap, when the time of the cut is known and when it is guessed.
_PADDING, _PADDING_OF_A_GUESS = 0.3, 1.0


@dataclass(frozen=True)
class Correct(Action):
    label = "correct a caption"
    sentence_id: str
    old_text: str
    text: str

    def apply(self, quiz: Quiz) -> Quiz:
        text = one_line(self.text)
        if text == find_sentence(quiz, self.sentence_id).text:
            return quiz
        old = find_sentence(quiz, self.sentence_id, self.old_text)
        if not text:
            raise QGenError("A sentence cannot be empty. Type its words, or join it to the next one.")
        _check_length(text)
        new = replace(old, text=text, word_times=carried_word_times(old, text), has_a_hole=False)
        return rewrite(quiz, [old], [new])


@dataclass(frozen=True)
class Split(Action):
    """`at` is the offset at which the second sentence starts. The editor may choose its `new_id`."""

    label = "split a sentence"
    sentence_id: str
    old_text: str
    at: int
    new_id: str = ""

    def apply(self, quiz: Quiz) -> Quiz:
        old = find_sentence(quiz, self.sentence_id, self.old_text)
        if self.new_id in quiz.transcript.positions:
            raise changed_meanwhile("sentence")
        head, tail = (self.old_text[: max(self.at, 0)], self.old_text[max(self.at, 0) :])
        if not one_line(head) or not one_line(tail) or (head[-1] + tail[0]).isalnum():
            raise QGenError("A sentence can only be split between two of its words.")
        first = replace(old, text=one_line(head), word_times=())
        second = replace(
            first, id=self.new_id or f"s{uuid4().hex[:12]}", text=one_line(tail), starts_a_turn=False
        )
        if old.start is not None and old.end is not None:
            words = len(head.split())
            if len(old.word_times) == words + len(tail.split()):
                cut, padding = old.word_times[words], _PADDING
                first = replace(first, word_times=old.word_times[:words])
                second = replace(second, word_times=old.word_times[words:])
            else:
                cut = old.start + (old.end - old.start) * self.at / len(old.text)
                padding = _PADDING_OF_A_GUESS
            cut = min(max(cut, old.start), old.end)
            first = replace(first, end=round(min(cut + padding, old.end), 3))
            second = replace(second, start=round(max(cut - padding, old.start), 3))
        return rewrite(quiz, [old], [first, second])


@dataclass(frozen=True)
class Join(Action):
    """Join a sentence to the next. `next_id` is the one that the teacher saw there."""

    label = "join two sentences"
    sentence_id: str
    next_id: str | None = None

    def apply(self, quiz: Quiz) -> Quiz:
        first = find_sentence(quiz, self.sentence_id)
        if first == quiz.transcript.sentences[-1]:
            raise QGenError("This is the last sentence, so there is none to join it to.")
        second = quiz.transcript.sentences[quiz.transcript.positions[first.id] + 1]
        if self.next_id not in (None, second.id):
            raise changed_meanwhile("sentence")
        text = f"{first.text} {second.text}"
        _check_length(text)
        times = [time for time in (first.start, first.end, second.start, second.end) if time is not None]
        word_times = first.word_times + second.word_times if first.word_times and second.word_times else ()
        joined = Sentence(first.id, text, min(times, default=None), max(times, default=None), word_times)
        has_a_hole = first.has_a_hole or second.has_a_hole
        return rewrite(
            quiz,
            [first, second],
            [
                replace(
                    joined, has_a_hole=has_a_hole, speaker=first.speaker, starts_a_turn=first.starts_a_turn
                )
            ],
        )


@dataclass(frozen=True)
class ApproveWord(Action):
    """A word that looked misspelt or offensive may stand, wherever it occurs."""

    label = "keep a word"
    word: str

    def apply(self, quiz: Quiz) -> Quiz:
        words = (*quiz.approved_words, one_line(self.word).lower())
        return replace(quiz, approved_words=tuple(dict.fromkeys(words)))


def _check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise QGenError(f"That sentence would have {len(text):,} characters. The most is {MAX_CHARACTERS:,}.")
