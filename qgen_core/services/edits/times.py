"""Actions that change when sentences are heard."""

import math
from dataclasses import dataclass, replace

from qgen_core.errors import QGenError
from qgen_core.records import Omission, Quiz, Sentence
from qgen_core.services.edits.action import Action, find_sentence, with_sentences


@dataclass(frozen=True)
class Nudge(Action):
    label = "nudge a clip"
    sentence_id: str
    start_by: float = 0.0
    end_by: float = 0.0

    def apply(self, quiz: Quiz) -> Quiz:
        old = find_sentence(quiz, self.sentence_id)
        if old.start is None or old.end is None:
            raise QGenError("This sentence has no times, so it has no clip to change.")
        start, end = _moved(old.start, self.start_by), _moved(old.end, self.end_by)
        if end <= start:
            raise QGenError("That would make the clip end before it starts.")
        return with_sentences(quiz, [old], [replace(old, start=start, end=end)])


@dataclass(frozen=True)
class Shift(Action):
    label = "shift all the times"
    seconds: float

    def apply(self, quiz: Quiz) -> Quiz:
        sentences = list(quiz.transcript.sentences)
        ends = [sentence.end for sentence in sentences if sentence.end is not None]
        if not ends:
            raise QGenError("This text has no times to shift.")
        if _moved(min(ends), self.seconds) == 0 and self.seconds < 0:
            raise QGenError(
                f"A shift of {self.seconds:g} seconds would put the first sentence before the video starts. "
                f"It ends at {min(ends):g} seconds."
            )
        left_out = tuple(map(self._shifted_omission, quiz.transcript.left_out))
        quiz = replace(quiz, transcript=replace(quiz.transcript, left_out=left_out))
        return with_sentences(quiz, sentences, [self._shifted(sentence) for sentence in sentences])

    def _shifted_omission(self, omission: Omission) -> Omission:
        if omission.start is None or omission.end is None:
            return omission
        return replace(
            omission, start=_moved(omission.start, self.seconds), end=_moved(omission.end, self.seconds)
        )

    def _shifted(self, sentence: Sentence) -> Sentence:
        if sentence.start is None or sentence.end is None:
            return sentence
        start, end, *words = (
            _moved(t, self.seconds) for t in (sentence.start, sentence.end, *sentence.word_times)
        )
        return replace(sentence, start=start, end=end, word_times=tuple(words))


def _moved(time: float, seconds: float) -> float:
    if not math.isfinite(seconds):
        raise QGenError(f"“{seconds}” is not a number of seconds.")
    return max(round(time + seconds, 3), 0.0)
